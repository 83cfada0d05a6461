"""Large pictures of artwork, which `contours` takes at full resolution."""
import cv2
import numpy as np


def cartoon(width: int, height: int) -> np.ndarray:
    """Flat colours with dark outlines."""
    rng = np.random.default_rng(2)
    pixels = np.full((height, width, 3), 245, np.uint8)
    for _ in range(width * height // 48000):
        shape = (rng.integers(0, (width, height)).tolist(), rng.integers(20, 500, 2).tolist(), rng.uniform(0, 180), 0, 360)
        cv2.ellipse(pixels, *shape, rng.integers(60, 255, 3).tolist(), cv2.FILLED, cv2.LINE_AA)
        cv2.ellipse(pixels, *shape, (20, 20, 20), 5, cv2.LINE_AA)
    return pixels


def lettering(width: int, height: int) -> np.ndarray:
    """Small print from edge to edge: the hard case."""
    pixels = np.full((height, width, 3), 255, np.uint8)
    text = "The quick brown fox jumps over the lazy dog 0123456789 " * (width // 450 + 1)
    for y in range(20, height, 22):
        cv2.putText(pixels, text, (y % 37, y), cv2.FONT_HERSHEY_SIMPLEX, 0.55, (0, 0, 0), 1, cv2.LINE_AA)
    return pixels


def stripes(width: int, height: int) -> np.ndarray:
    """Black and white, two pixels wide."""
    return np.tile((np.arange(width) // 2 % 2 * 255).astype(np.uint8)[:, None], (height, 1, 3))


def checks(width: int, height: int) -> np.ndarray:
    return stripes(width, height) ^ (np.arange(height) // 2 % 2 * 255).astype(np.uint8)[:, None, None]


def halftone(width: int, height: int) -> np.ndarray:
    """The cartoon in black dots, on a slanting screen."""
    y, x = (places.astype(np.float32) for places in np.ogrid[:height, :width])
    screen = 128 + 64 * (np.cos(0.6 * (x + y)) + np.cos(0.6 * (x - y)))
    return np.dstack([255 * (cartoon(width, height)[..., 1] > screen).view(np.uint8)] * 3)
