"""A labelled head in grey, with its relief. Points are complex numbers."""
import dataclasses
from pathlib import Path

import cv2
import landmarks
import numpy as np
from landmarks import BROWS, CHIN, EYES, FOREHEAD, JAWS, LABELLED, PARTS
from scipy.interpolate import griddata

SIDE, UNIT = 208, 38
MIDDLE = (SIDE - 1) / 2 * (1 + 1j)
Y, X = np.mgrid[:SIDE, :SIDE].astype(np.float32)
PLACES = X + 1j * Y
FACE_RIM = np.array([FOREHEAD, *JAWS[0], CHIN, *JAWS[1][::-1]])


@dataclasses.dataclass
class Head:
    tone: np.ndarray  # from 0 to 1
    cover: np.ndarray
    depth: np.ndarray  # in pixels, away from the viewer
    points: np.ndarray  # NaN where unknown
    depths: np.ndarray  # of the points
    attributes: np.ndarray


def noise(rng: np.random.Generator, cell: float, side: int = SIDE) -> np.ndarray:
    cells = int(side / cell) + 2
    return cv2.resize(rng.standard_normal((cells, cells), np.float32), (side, side), interpolation=cv2.INTER_CUBIC)


def fetched(plane: np.ndarray, places: np.ndarray, border: int = cv2.BORDER_REFLECT) -> np.ndarray:
    return cv2.remap(plane, places.astype(np.complex64)[..., None].view(np.float32), None, cv2.INTER_LINEAR, borderMode=border)


def at_points(plane: np.ndarray, points: np.ndarray) -> np.ndarray:
    return fetched(plane, np.nan_to_num(points)[None])[0]


def polygon(points: np.ndarray) -> np.ndarray:
    return np.rint(16 * np.column_stack([points.real, points.imag])).astype(np.int32)


def hull_of(points: np.ndarray, growth: float, softness: float) -> np.ndarray:
    outside = cv2.fillConvexPoly(np.ones((SIDE, SIDE), np.uint8), cv2.convexHull(polygon(points)), 0, shift=4)
    return np.clip(1 - (cv2.distanceTransform(outside, cv2.DIST_L2, 5) - growth) / softness, 0, 1)


def read_tones(file: Path) -> np.ndarray:
    """Two planes: a grey, and the alpha."""
    pixels = np.atleast_3d(cv2.imread(str(file), cv2.IMREAD_UNCHANGED)).astype(np.float32) / 255
    grey = pixels[..., 0] if pixels.shape[2] == 1 else cv2.cvtColor(pixels[..., :3], cv2.COLOR_BGR2GRAY)
    return np.dstack([grey, pixels[..., 3] if pixels.shape[2] == 4 else np.ones_like(grey)])


def relief(points: np.ndarray, depths: np.ndarray, shown: np.ndarray) -> np.ndarray:
    """Through the points that show, and falling away round them."""
    ring = points[FACE_RIM].mean() + 1.75 * UNIT * np.exp(1j * np.arange(16) * np.pi / 8)
    known = np.concatenate([points[shown], ring])
    far = depths[FACE_RIM].max() + 0.5 * UNIT
    coarse = griddata(np.column_stack([known.real, known.imag]), np.append(depths[shown], np.full(len(ring), far)),
                      (X[::2, ::2] + 0.5, Y[::2, ::2] + 0.5), fill_value=far)
    return cv2.GaussianBlur(cv2.resize(coarse.astype(np.float32), (SIDE, SIDE)), (0, 0), 1.2)


def labelled_head(file: Path, label: np.ndarray, attributes: np.ndarray) -> Head:
    """A label has a row for each point: x, y, depth, and whether it shows."""
    points = label[:, 0] + 1j * label[:, 1]
    middle, unit = landmarks.frame_of(points)
    step, planes = unit / UNIT, read_tones(file)
    if abs(step) > 1.2:
        planes = cv2.GaussianBlur(planes, (0, 0), 0.4 * abs(step))
    places = middle + (PLACES - MIDDLE) * step
    tone, cover = fetched(planes[..., 0].copy(), places), fetched(planes[..., 1].copy(), places, cv2.BORDER_CONSTANT)
    cover *= np.minimum(cv2.distanceTransform((cover > 0).view(np.uint8), cv2.DIST_L2, 3) / 5, 1)
    points, depths = (points - middle) / step + MIDDLE, (label[:, 2] - label[EYES[0][0], 2]) / abs(step)
    unknown = np.full(landmarks.POINTS - LABELLED, np.nan)
    return Head(tone, cover, relief(points, depths, label[:, 3] > 0), np.append(points, unknown), np.append(depths, unknown),
                attributes)


def mirrored(head: Head) -> Head:
    order = landmarks.MIRRORED_POINTS
    return Head(head.tone[:, ::-1].copy(), head.cover[:, ::-1].copy(), head.depth[:, ::-1].copy(),
                SIDE - 1 - head.points[order].conj(), head.depths[order], head.attributes[landmarks.MIRRORED_ATTRIBUTES])


def turn_of(head: Head) -> float:
    """In radians, to the right."""
    return float(np.arctan2(head.depths[EYES[1][0]] - head.depths[EYES[0][0]],
                            (head.points[EYES[1][0]] - head.points[EYES[0][0]]).real))


def extent_of(head: Head) -> np.ndarray:
    """Points whose hull is the face, with its forehead."""
    return np.append(head.points[:LABELLED], head.points[np.r_[BROWS[0], BROWS[1], JAWS[0][0], JAWS[1][0]]] - 0.6j * UNIT)


def refetch(head: Head, places: np.ndarray) -> None:
    head.tone, head.depth = fetched(head.tone, places), fetched(head.depth, places)
    head.cover = fetched(head.cover, places, cv2.BORDER_CONSTANT)


def displace(head: Head, shift: np.ndarray) -> None:
    """Each pixel comes from `shift` before it."""
    refetch(head, PLACES - shift)
    points, across, down = head.points, shift.real.astype(np.float32), shift.imag.astype(np.float32)
    for _ in range(12):
        head.points = (head.points + points + at_points(across, head.points) + 1j * at_points(down, head.points)) / 2


def hide_parts(head: Head, hidden: np.ndarray) -> None:
    for attribute, part in PARTS.items():
        head.attributes[attribute] *= hidden[part].mean() < 0.6
