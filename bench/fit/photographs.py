"""BSDS500 `train`, varied as photographs vary, with what each person drew."""
import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage
from scipy.io import loadmat


@dataclass
class Example:
    pixels: np.ndarray
    segments: np.ndarray  # a map of region numbers for each person


def training_set(data: Path) -> list[Example]:
    """All in landscape: no cue can tell a picture from its transpose."""
    examples = []
    for file in sorted((data / "images" / "train").glob("*.jpg")):
        pixels = np.asarray(Image.open(file))
        drawings = loadmat(data / "groundTruth" / "train" / f"{file.stem}.mat")["groundTruth"][0]
        segments = np.array([drawing["Segmentation"][0, 0] for drawing in drawings], np.uint8)
        upright = pixels.shape[0] > pixels.shape[1]
        examples.append(Example(pixels.transpose(1, 0, 2), segments.transpose(0, 2, 1)) if upright else Example(pixels, segments))
    if not examples:
        raise SystemExit(f"no photographs in {data / 'images' / 'train'}")
    return examples


def as_bytes(picture: np.ndarray) -> np.ndarray:
    return np.clip(np.rint(picture), 0, 255).astype(np.uint8)


def through_jpeg(pixels: np.ndarray, quality: int) -> np.ndarray:
    stored = io.BytesIO()
    Image.fromarray(pixels).save(stored, "JPEG", quality=quality)
    return np.asarray(Image.open(stored))


def varied(example: Example, rng: np.random.Generator) -> Example:
    """480 by 320 pixels of it, moved, zoomed a little, and with other tones, colours and noise."""
    zoom = rng.uniform(1, 1.25) if rng.random() < 0.4 else 1
    size = round(481 * zoom), round(321 * zoom)
    x, y = rng.integers(size[0] - 479), rng.integers(size[1] - 319)
    window = np.s_[y:y + 320, x:x + 480]
    picture: np.ndarray = np.asarray(Image.fromarray(example.pixels).resize(size, Image.Resampling.LANCZOS))[window]
    picture = picture.astype(np.float32)
    segments = np.array([np.asarray(Image.fromarray(s).resize(size, Image.Resampling.NEAREST))[window] for s in example.segments])
    grey = picture.mean(2, keepdims=True)
    picture = grey + (picture - grey) * (0 if rng.random() < 0.05 else rng.uniform(0.75, 1.3))
    picture = 255 * np.clip(picture / 255, 0, 1) ** rng.uniform(0.8, 1.25)
    picture = grey.mean() + (picture - grey.mean()) * rng.uniform(0.75, 1.1)
    if rng.random() < 0.15:
        picture += rng.normal(0, rng.uniform(0, 14), (320, 480, rng.choice([1, 3])))
    return Example(as_bytes(picture), segments)


def distances(segments: np.ndarray, scale: int) -> np.ndarray:
    """From each pixel of the working picture to each person's nearest boundary, in the picture's pixels."""
    edges = np.zeros(segments.shape, bool)
    edges[:, :, :-1] |= segments[:, :, :-1] != segments[:, :, 1:]
    edges[:, :-1] |= segments[:, :-1] != segments[:, 1:]
    start = (scale - 1) // 2
    return np.array([ndimage.distance_transform_edt(~edge)[start::scale, start::scale] for edge in edges], np.float32)


def worth(marked: np.ndarray) -> np.ndarray:
    """Of a boundary that each person marks or not: one person's mark serves precision, and everyone's serves recall."""
    return 0.35 * marked.max(0) + 0.65 * marked.mean(0)
