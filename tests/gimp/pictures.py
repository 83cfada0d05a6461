"""Small pictures with known edges."""

import numpy as np


def square(size=(60, 80), box=(15, 20, 45, 60), inside=220, outside=30):
    """Grey; the box is top, left, bottom, right."""
    pixels = np.full(size, outside, np.uint8)
    pixels[box[0] : box[2], box[1] : box[3]] = inside
    return pixels


def shapes(width=200, height=150, noise=0):
    """In colour, and with no symmetry: a rectangle from (20, 30) to (80, 100), and a disc of radius 35 at (140, 70)."""
    y, x = np.mgrid[:height, :width]
    pixels = np.full((height, width, 3), (40, 60, 90), float)
    pixels[30:100, 20:80] = (230, 200, 60)
    pixels[np.hypot(x - 140, y - 70) < 35] = (220, 120, 130)
    pixels += np.random.default_rng(1).normal(0, noise, pixels.shape)
    return np.clip(np.rint(pixels), 0, 255).astype(np.uint8)


def with_alpha(pixels, alpha):
    return np.dstack([pixels, np.broadcast_to(alpha, pixels.shape[:2]).astype(np.uint8)])


def agreement(first, second):
    """The share of the edge pixels of either picture that both have."""
    a, b = first >= 128, second >= 128
    return (a & b).sum() / (a | b).sum()
