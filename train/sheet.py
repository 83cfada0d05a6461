"""A picture that knows its own lines, painted one shape at a time."""
from dataclasses import dataclass

import cv2
import numpy as np

SIDE = 272
OVERSAMPLE = 4
FINE = SIDE * OVERSAMPLE
# A line's label falls with the distance from it. People trace less exactly than a generated line is known.
TRACED_SIGMA, EXACT_REACH = 0.85, 0.76


@dataclass
class Photograph:
    """Pixels from 0 to 255. Each label has two planes: the cracks to the right of the pixels, and those below."""
    pixels: np.ndarray
    edges: np.ndarray
    things: np.ndarray


def ridge(distance: np.ndarray, sigma: float) -> np.ndarray:
    return np.exp(-0.5 * (np.minimum(distance, 6) / sigma) ** 2)


def boundary(mask: np.ndarray) -> np.ndarray:
    """Marks each sample whose top left corner touches both the mask and its ground."""
    return cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))


def coverage(mask: np.ndarray) -> np.ndarray:
    return cv2.resize(mask, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def at_cracks(distance: np.ndarray) -> np.ndarray:
    """Oversampled distances, in pixels at the middle of each crack."""
    distance, step, half = np.pad(distance, (0, 1), "edge"), OVERSAMPLE, OVERSAMPLE // 2
    return np.stack([distance[half::step, step::step], distance[step::step, half::step]]) / step


def ridges_on_cracks(lines: np.ndarray) -> np.ndarray:
    if not lines.any():
        return np.zeros((2, SIDE, SIDE), np.float32)
    distance = at_cracks(cv2.distanceTransform(~lines, cv2.DIST_L2, 5))
    # A Gaussian's tails would fill the gap between two letters, or between a stroke's two sides.
    return np.exp(-np.minimum(distance / EXACT_REACH, 4) ** 3)


class Sheet:
    """Masks and lines are oversampled, and hold 0 or 255."""

    def __init__(self, ground: Photograph | np.ndarray, aliased: bool = False) -> None:
        self.aliased = aliased
        self.pixels: np.ndarray = np.zeros((SIDE, SIDE, 3), np.float32)
        self.traced = np.zeros((2, 2, SIDE, SIDE), np.float32)  # what people drew: edges, then things
        self.photographic = np.zeros((SIDE, SIDE), np.float32)
        self.lines = np.zeros((FINE, FINE), np.uint8)
        self.outlines = np.zeros((FINE, FINE), np.uint8)  # of things, which lettering and strokes are not
        self.areas: np.ndarray = np.zeros((SIDE, SIDE), np.int32)
        self.too_small = np.zeros((SIDE, SIDE), bool)  # marks that only a closer look can resolve
        self.crowded = np.zeros((SIDE, SIDE), bool)  # marks whose lines run close together
        self._cover(np.ones((SIDE, SIDE), np.float32), ground)

    def _cover(self, cover: np.ndarray, paint: Photograph | np.ndarray) -> None:
        box = cv2.boundingRect((cover > 0).view(np.uint8))
        rows, columns = slice(box[1], box[1] + box[3]), slice(box[0], box[0] + box[2])
        part = cover[rows, columns]
        pixels = paint.pixels if isinstance(paint, Photograph) else np.broadcast_to(paint, self.pixels.shape)
        self.pixels[rows, columns] += part[..., None] * (pixels[rows, columns] - self.pixels[rows, columns])
        self.traced[..., rows, columns] *= 1 - part
        self.photographic[rows, columns] *= 1 - part
        if isinstance(paint, Photograph):
            self.traced += cover * np.stack([paint.edges, paint.things])
            self.photographic += cover

    def _on_lattice(self, mask: np.ndarray) -> np.ndarray:
        if not self.aliased:
            return mask
        half = OVERSAMPLE // 2
        return cv2.resize(mask[half::OVERSAMPLE, half::OVERSAMPLE], (FINE, FINE), interpolation=cv2.INTER_NEAREST)

    def _outline(self, mask: np.ndarray, thing: bool) -> None:
        rim = boundary(mask)
        self.lines |= rim
        if thing:
            self.outlines |= rim

    def fill(self, mask: np.ndarray, paint: Photograph | np.ndarray, thing: bool = True) -> None:
        """An opaque area, whose line is its rim."""
        mask = self._on_lattice(mask)
        cover = coverage(mask)
        self._cover(cover, paint)
        self.lines &= ~mask
        self.outlines &= ~mask
        self._outline(mask, thing)
        self.areas[cover >= 0.5] = self.areas.max() + 1

    def tint(self, mask: np.ndarray, change: np.ndarray) -> None:
        """A translucent area, through which earlier lines go on."""
        mask = self._on_lattice(mask)
        cover = coverage(mask)
        self.pixels += cover[..., None] * change
        self._outline(mask, True)
        self.areas = np.unique(2 * self.areas + (cover >= 0.5), return_inverse=True)[1].reshape(SIDE, SIDE)

    def stroke(self, mask: np.ndarray, line: np.ndarray, paint: np.ndarray) -> None:
        """Ink that is too thin for its rim to be its line."""
        cover = coverage(self._on_lattice(mask))
        self._cover(cover, paint)
        self.lines |= line
        self.areas[(cover >= 0.5) | (coverage(line) > 0.12) & (cover > 0.2)] = self.areas.max() + 1

    def fluff(self, mask: np.ndarray, cover: np.ndarray, paint: np.ndarray, thing: bool) -> None:
        """Paint whose rim is only roughly the mask's, and is known no better than a traced line."""
        distance = cv2.distanceTransform(~boundary(mask), cv2.DIST_L2, 5)
        self._cover(cover, paint)
        self.photographic += cover
        self.traced[:1 + thing] = np.maximum(self.traced[:1 + thing], ridge(at_cracks(distance), TRACED_SIGMA))

    def smudge(self, mask: np.ndarray, paint: np.ndarray) -> None:
        """Ink that is too small to have any line."""
        cover = coverage(mask)
        self._cover(cover, paint)
        self.too_small |= cover > 0

    def sides(self) -> np.ndarray:
        """The exact cracks between areas, with a lower flank that leads to them."""
        areas = np.pad(self.areas, (0, 1), "edge")
        cracks = np.stack([areas[:-1, :-1] != areas[:-1, 1:], areas[:-1, :-1] != areas[1:, :-1]]).astype(np.float32)
        flanks = [cv2.dilate(cracks[0], np.ones((1, 3))), cv2.dilate(cracks[1], np.ones((3, 1)))]
        return np.maximum(cracks, 0.25 * np.stack(flanks))
