"""BSDS500 photographs with the boundaries that people drew on them, and large pictures made from them."""
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.io import loadmat


def photos(data: Path, split: str, truth: str = "things") -> Iterator[tuple[np.ndarray, list[np.ndarray]]]:
    """Each photograph with its drawings: several people's outlines of "things", or one tracing of all its "edges"."""
    files = sorted((data / "images" / split).glob("*.[jp][pn]g"))
    if not files:
        raise SystemExit(f"no photographs in {data / 'images' / split}")
    for file in files:
        if truth == "edges":
            drawings = [np.asarray(Image.open(data / "edges" / split / f"{file.stem}.png"))]
        else:
            people = loadmat(data / "groundTruth" / split / f"{file.stem}.mat")["groundTruth"][0]
            drawings = [person["Boundaries"][0, 0] for person in people]
        yield np.asarray(Image.open(file).convert("RGB")), [drawing > 0 for drawing in drawings]


def enlarged(pixels: np.ndarray, factor: int) -> np.ndarray:
    """Soft edges and correlated noise, as in a camera's full-size picture."""
    size = (pixels.shape[1] * factor, pixels.shape[0] * factor)
    return np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.BICUBIC))


def mosaic(data: Path, width: int, height: int, factor: int = 1, split: str = "train") -> np.ndarray:
    """Landscape photographs side by side. At factor 1 there is detail at every pixel: the hard case for speed."""
    across, down = -(-width // (481 * factor)), -(-height // (321 * factor))
    tiles = [pixels for pixels, _ in photos(data, split) if pixels.shape[1] == 481]
    rows = [np.hstack([enlarged(tiles[(y * across + x) % len(tiles)], factor) for x in range(across)]) for y in range(down)]
    return np.ascontiguousarray(np.vstack(rows)[:height, :width])
