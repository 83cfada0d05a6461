"""BSDS500's photographs with the lines that people drew, turned, scaled, bent and recoloured at random."""
from pathlib import Path

import cv2
import numpy as np
from painter import PLACES, smooth_noise
from scipy.io import loadmat
from sheet import SIDE, TRACED_SIGMA, Photograph, ridge

Labelled = tuple[np.ndarray, np.ndarray]  # pixels, and the two labels at the pixels' centres


def soft_label(drawing: np.ndarray) -> np.ndarray:
    return ridge(cv2.distanceTransform((drawing == 0).view(np.uint8), cv2.DIST_L2, 5), TRACED_SIGMA)


def load(data: Path, split: str) -> list[Labelled]:
    files = sorted((data / "images" / split).glob("*.jpg"))
    if not files:
        raise SystemExit(f"no photographs in {data / 'images' / split}")
    photographs = []
    for file in files:
        edges = soft_label(cv2.imread(str(data / "edges" / split / f"{file.stem}.png"), cv2.IMREAD_GRAYSCALE))
        drawings = loadmat(data / "groundTruth" / split / f"{file.stem}.mat")["groundTruth"][0]
        things = np.mean([soft_label(drawing["Boundaries"][0, 0]) for drawing in drawings], 0)
        # An outline is stored in the pixel above and to the left of where it runs.
        things = cv2.blur(things, (2, 2))
        photographs.append((cv2.imread(str(file))[..., ::-1].copy(), np.dstack([edges, things]).astype(np.float32)))
    return photographs


def recoloured(pixels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    if rng.random() < 0.15:
        pixels = pixels[..., rng.permutation(3)]
    saturation = 0 if rng.random() < 0.1 else np.exp(rng.normal(0, 0.3))
    mixing = saturation * np.eye(3) + (1 - saturation) * np.array([[0.3, 0.59, 0.11]])
    gain = np.exp(rng.normal(-0.05, 0.2) + rng.normal(0, 0.06, (3, 1)))
    lift = rng.uniform(0, 1) * 255 * (1 - gain.mean()) + rng.normal(0, 6)
    pixels = np.clip(cv2.transform(np.ascontiguousarray(pixels), gain * mixing) + np.float32(lift), 0, 255)
    pixels = 255 * cv2.pow(pixels / 255, float(np.exp(rng.normal(0, 0.2))))
    return 255 - pixels if rng.random() < 0.04 else pixels


def random_view(photographs: list[Labelled], rng: np.random.Generator, least_zoom: float = 0) -> Photograph:
    pixels, labels = photographs[rng.integers(len(photographs))]
    zoom = np.exp(rng.uniform(*np.log([(0.85, 1.2), (0.6, 1.0), (1.1, 3)][rng.choice(3, p=[0.6, 0.17, 0.23])])))
    zoom = 1.0 if rng.random() < 0.15 else zoom
    stretch = max(zoom, least_zoom) * np.exp(np.array([1, -1]) * rng.normal(0, 0.07) * (zoom != 1)) * rng.choice([-1, 1], 2)
    angle = rng.integers(4) * np.pi / 2 + (zoom != 1) * (rng.uniform(-0.8, 0.8) if rng.random() < 0.6 else 0)
    to_source = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]) / stretch
    size = np.array(pixels.shape[1::-1])
    room = np.maximum(size - 0.85 * SIDE / zoom, 1)
    origin = np.rint(size / 2 + rng.uniform(-0.5, 0.5, 2) * room - to_source @ [SIDE / 2, SIDE / 2])

    bent = PLACES + np.float32(rng.uniform(0, 7) * (zoom != 1) * (rng.random() < 0.6)) * smooth_noise(rng, 80, 2)

    def warp(planes: np.ndarray, shift: tuple[float, float], interpolation: int) -> np.ndarray:
        places = cv2.transform(bent, np.column_stack([to_source, origin + to_source @ shift]))
        return cv2.remap(planes, places, None, interpolation, borderMode=cv2.BORDER_REFLECT)

    if zoom < 0.85:
        pixels = cv2.GaussianBlur(pixels, (3, 3), 0.33 / zoom)
    cracks = np.stack([warp(labels, shift, cv2.INTER_LINEAR) for shift in ((0.5, 0), (0, 0.5))])
    return Photograph(recoloured(warp(pixels, (0, 0), cv2.INTER_CUBIC).astype(np.float32), rng), cracks[..., 0], cracks[..., 1])
