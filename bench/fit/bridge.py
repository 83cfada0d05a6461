"""Builds bridge.c with the core's present sources and constants, and calls it."""
import ctypes
import functools
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

CORE = Path(__file__).resolve().parents[2] / "core"
ARC_CUES, ARC_BATCH, ITERATIONS, TILE = 32, 64, 20, 256


def rebuild() -> None:
    """After a fit has written new constants."""
    library.cache_clear()


@functools.cache
def library() -> ctypes.CDLL:
    sources = [Path(__file__).with_name("bridge.c"), CORE / "job.c", *CORE.glob("picture*.c"), *CORE.glob("contours/**/*.c")]
    flags = "-std=c11 -O3 -ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd -shared -fPIC".split()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", *flags, f"-I{CORE}", *map(str, sources), "-lm", "-o", f"{folder}/bridge.so"], check=True)
        return ctypes.CDLL(f"{folder}/bridge.so")


def pointer(array: np.ndarray) -> ctypes.c_void_p:
    assert array.flags.c_contiguous
    return ctypes.c_void_p(array.ctypes.data)


def context_cues(pixels: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
    """The working picture at scale 2, and the cues of each level. The picture's sides are multiples of 32."""
    pixels = np.ascontiguousarray(pixels)
    height, width = pixels.shape[:2]
    colours = np.zeros((3, height // 2, width // 2), np.float32)
    levels = [np.zeros((10, height // step + 4, width // step + 4), np.float32) for step in (4, 8, 16, 32)]
    library().open_picture(pointer(pixels), width, height, 2)
    library().working_colours(pointer(colours))
    library().context_cues((ctypes.c_void_p * 4)(*map(pointer, levels)))
    return colours, levels


def _open(pixels: np.ndarray) -> None:
    library().open_picture(pointer(pixels), pixels.shape[1], pixels.shape[0], 1)


def survey(pixels: np.ndarray) -> np.ndarray:
    """The survey's cues, and then its three answers."""
    pixels, out = np.ascontiguousarray(pixels), np.zeros(28, np.float32)
    _open(pixels)
    library().survey_cues(pointer(out))
    return out


def basins(pixels: np.ndarray, photograph: bool) -> tuple[np.ndarray, int]:
    """Each working pixel's basin, and the scale."""
    pixels, labels = np.ascontiguousarray(pixels), np.zeros((TILE, TILE), np.uint16)
    _open(pixels)
    scale = library().gather_as(photograph)
    height, width = (-(-side // scale) for side in pixels.shape[:2])
    assert max(height, width) <= TILE
    library().find_basins(pointer(labels))
    return labels[:height, :width].astype(np.int64), scale


def iterations(model: np.ndarray | None, basin_count: int) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Relaxes the last basins. Yields each basin's region, and each arc's two regions and cues, while they change."""
    regions, before = np.arange(basin_count), 0
    for iteration in range(ITERATIONS):
        count = library().arc_count()
        sides, successors = np.zeros((count, 2), np.int32), np.zeros(basin_count, np.int32)
        cues = np.zeros((-(-count // ARC_BATCH), ARC_CUES, ARC_BATCH), np.float32)
        library().iterate(None if model is None else pointer(model), iteration, *map(pointer, (sides, cues, successors)))
        if count not in (0, before):
            yield regions, sides.astype(np.int64), cues.transpose(0, 2, 1).reshape(-1, ARC_CUES)[:count]
        regions, before = successors[regions].astype(np.int64), count


def strengths(pixels: np.ndarray, photograph: bool, model: np.ndarray) -> np.ndarray:
    pixels, out = np.ascontiguousarray(pixels), np.zeros(pixels.shape[:2], np.uint8)
    _open(pixels)
    library().gather_as(photograph)
    library().find_strengths(pointer(model), pointer(out))
    return out
