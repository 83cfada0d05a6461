"""A face's landmarks and attributes, in the order of core/faces/face.h."""
import numpy as np


def _pair(first: int, count: int) -> tuple[np.ndarray, np.ndarray]:
    return np.arange(first, first + count), np.arange(first + count, first + 2 * count)


# Left and right are the viewer's. An eye and a lens go round from the outer corner, over the top.
EYES, IRISES, BROWS, WINGS = _pair(0, 8), _pair(16, 1), _pair(18, 4), _pair(26, 4)
NOSE_BASE, BRIDGE = 34, np.arange(35, 38)
LIPS, OPENING = np.arange(38, 48), np.arange(48, 54)  # clockwise from the left
JAWS, CHIN, FOREHEAD = _pair(54, 4), 62, 63
LENSES = _pair(64, 8)
LABELLED, POINTS = 64, 80

# Whether there is a face, whether each of its parts shows, and what it wears.
IS_FACE, GLASSES, DARK_GLASSES, MOUSTACHE, BEARD, ATTRIBUTES = 0, 10, 11, 12, 13, 16
PARTS = dict(enumerate([*EYES, *BROWS, *WINGS, *JAWS, LIPS], 1))
MIRRORED_ATTRIBUTES = [0, 2, 1, 4, 3, 6, 5, 8, 7, *range(9, ATTRIBUTES)]

MIRRORED_POINTS = np.arange(POINTS)
for left, right in (EYES, IRISES, BROWS, WINGS, JAWS, LENSES, (LIPS[[0, 1, 2, 9]], LIPS[[6, 5, 4, 7]]),
                    (OPENING[[0, 5]], OPENING[[2, 3]])):
    MIRRORED_POINTS[left], MIRRORED_POINTS[right] = right, left


def frame_of(points: np.ndarray) -> tuple[complex, complex]:
    """The middle of a face, and its unit: across it, and about as long as from eye to eye."""
    left, right, mouth = points[EYES[0]].mean(), points[EYES[1]].mean(), points[LIPS].mean()
    down = mouth - (left + right) / 2
    return complex(mouth - down / 2), complex(-1j * down * max(abs(right - left) / abs(down), 1))
