"""Generated artwork whose regions are known: shapes, strokes, gratings and lettering, as scanners and codecs leave them."""
import string

import numpy as np
import scenes
from photographs import Example, as_bytes, through_jpeg
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

OVERSAMPLE = 4
Rng = np.random.Generator


def _log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def _points(places: np.ndarray) -> list[tuple[float, float]]:
    return [(place.real, place.imag) for place in places]


def _draw(pen: ImageDraw.ImageDraw, kind: str, side: int, finest: float, rng: Rng) -> None:
    """One figure, with no part much thinner than `finest`."""
    centre, reach = complex(*rng.uniform(0, side, 2)), _log_uniform(rng, 0.06, 0.35) * side
    turn = np.exp(2j * np.pi * rng.random()) if rng.random() < 0.8 else 1
    width = finest * _log_uniform(rng, 1, 3.5)
    if kind == "shape":
        reach = reach if rng.random() < 0.85 else 1.5 * width
        angles: np.ndarray = np.linspace(0, 2 * np.pi, rng.choice([3, 4, 4, 5, 10, 120, 120, 120]), endpoint=False) + np.pi / 4
        radii = 1 + rng.choice([0, 0, 0.3]) * np.cos(rng.integers(2, 6) * angles)
        pen.polygon(_points(centre + reach * turn * radii * (np.cos(angles) + 1j * rng.uniform(0.4, 1) * np.sin(angles))), fill=1)
    elif kind == "stroke":
        bends = np.cumsum(np.full(60, rng.normal(0, 0.06)) + np.repeat(rng.normal(0, 0.05, 6), 10))
        pen.line(_points(centre + np.cumsum(turn * np.exp(1j * bends)) * reach / 20), fill=1, width=round(width), joint="curve")
    elif kind == "spiral":
        angles = np.arange(0, 2 * np.pi * min(3 * reach / width / 2, 60), 0.08)
        pen.line(_points(centre + angles * width / np.pi * np.exp(1j * angles) * 1.1), fill=1, width=round(width), joint="curve")
    elif kind == "grating":
        for bar in range(rng.integers(1, 12)):
            corners = np.array([-1, 1, 1, -1]) * reach * 0.6 + 1j * width * (2 * bar + np.array([0, 0, 1, 1]))
            pen.polygon(_points(centre + turn * corners), fill=1)
    elif kind == "checks":
        cell, count = 2 * width, min(int(reach / width), 24)
        for x, y in np.argwhere(np.indices((2 * count, 2 * count)).sum(0) % 2) - count:
            pen.polygon(_points(centre + turn * cell * (complex(x, y) + np.array([0, 1, 1 + 1j, 1j]))), fill=1)
    else:
        size = min(finest * _log_uniform(rng, 8, 40), side)
        letters = list(string.ascii_letters + "0123456789      ")
        lines = ["".join(rng.choice(letters, int(1.5 * side / size))) for _ in range(rng.integers(1, int(2 + 0.7 * side / size)))]
        pen.multiline_text((centre.real - side / 2, centre.imag - side / 2), "\n".join(lines), fill=1,
                           font=ImageFont.load_default(size), stroke_width=round(rng.choice([0, 0, 0.03]) * size))


def _layers(side: int, finest: float, aliased: bool, inked: bool, rng: Rng) -> tuple[np.ndarray, int]:
    """A map of paints, and their number. Figures cover each other, or add up like tints."""
    factor = 1 if aliased else OVERSAMPLE
    paints = np.zeros((side * factor,) * 2, np.uint8)
    kinds = ["shape", "stroke", "spiral", "grating", "checks", "lettering"]
    odds = rng.dirichlet([0.5, 0.4, 0.05, 0.2, 0.07, 1] if inked else [2, 0.3, 0.05, 0.5, 0.07, 0.3])
    count, tints = 0 if rng.random() < 0.05 else round(_log_uniform(rng, 1, 24)), rng.random() < 0.5
    for _ in range(count):
        sheet = Image.new("1", paints.shape)
        kind = rng.choice(kinds, p=odds)
        _draw(ImageDraw.Draw(sheet), kind, side * factor, finest * factor, rng)
        covered = np.asarray(sheet)
        paints[covered] = (paints[covered] + rng.choice([1, 6])) % 7 if tints else rng.integers(7)
    return paints, factor


def _palette(step: float, rng: Rng) -> np.ndarray:
    """Seven colours, any two about `step` or more apart."""
    tint = rng.normal(size=3)
    direction = [np.ones(3), tint, tint - tint @ [0.299, 0.587, 0.114]][rng.choice(3, p=[0.53, 0.35, 0.12])]
    direction /= np.abs(direction).max()
    gaps = step * np.exp(rng.random(7) * rng.choice([0, 0, 1, 2.5]))
    ladder = np.cumsum(gaps * min(1, 250 / gaps.sum()))
    ladder = np.roll(ladder - (ladder[0] + ladder[-1]) / 2, -3)
    colours = 128 + ladder[:, None] * direction + rng.uniform(-1, 1, 3 if rng.random() < 0.4 else 1) * (126 - ladder.max())
    if rng.random() < 0.25:
        colours += rng.normal(0, 1.5 * step, (7, 3))
    return np.clip(colours, 0, 255).astype(np.float32)


def _inks(rng: Rng) -> np.ndarray:
    """A light colour and a dark one, in either order."""
    inks = np.array([rng.uniform(170, 255, 3), rng.uniform(0, 80, 3)], np.float32)[::rng.choice([1, -1])]
    return inks if rng.random() < 0.4 else inks[:, [0, 0, 0]]


def _light(side: int, rng: Rng) -> np.ndarray:
    """From 0 to 1 and smooth: a ramp, a vignette or broad swells."""
    y, x = np.indices((side, side), np.float32) / side - rng.random((2, 1, 1))
    along = x * rng.normal() + y * rng.normal() * rng.integers(2)
    field = [along, along, x * x + y * y, np.sqrt(x * x + y * y + 0.01), np.sin(4 * along) + np.sin(rng.uniform(2, 9) * y)]
    chosen = field[rng.integers(5)]
    return ((chosen - chosen.min()) / np.ptp(chosen))[..., None]


def scene(rng: Rng, side: int = 256, blur: float | None = None) -> tuple[Example, float]:
    """A picture with its regions, and the blur of its edges."""
    if blur is None:
        blur = rng.choice([0, 0.5, _log_uniform(rng, 0.4, 4)], p=[0.25, 0.35, 0.4])
    inked = rng.random() < 0.28
    step = 120 if inked else _log_uniform(rng, 9, 60)
    noise = 0 if rng.random() < 0.27 else (25 if inked else step) * rng.uniform(0.03, 0.9) ** 1.5
    jpeg = rng.integers(35, 98) if rng.random() < 0.33 else 0
    finest = max(1, 2.5 * blur, 6 * noise / step + 1.2 * (noise > 0), 2 * bool(jpeg and not inked))
    palette = _inks(rng) if inked else _palette(step, rng)
    if jpeg and np.diff(np.sort(palette @ [0.299, 0.587, 0.114])).min() < step / 2:
        finest = max(finest, 6)  # JPEG keeps no thin figure that differs in colour alone
    paints, factor = _layers(side, finest, blur == 0 and rng.random() < 0.6, inked, rng)
    paints = np.minimum(paints, len(palette) - 1)
    indexed = Image.fromarray(paints)
    indexed.putpalette(as_bytes(palette).tobytes())
    picture = np.asarray(indexed.convert("RGB").reduce(factor), np.float32)
    segments = paints[factor // 2::factor, factor // 2::factor].copy()
    if rng.random() < 0.12:
        picture += (segments == rng.integers(2))[..., None] * (_light(side, rng) - 0.5) * min(step, 60)
    picture = ndimage.gaussian_filter(picture, (blur, blur, 0))
    if rng.random() < 0.4:
        picture *= 1 - _light(side, rng) * rng.uniform(0.1, 0.8)
        noise *= 0.5
    grain = rng.standard_normal((side, side, rng.choice([1, 3])), np.float32)
    if rng.random() < 0.15:
        grain = ndimage.gaussian_filter(grain, (*[rng.uniform(0.4, 1)] * 2, 0))
    if rng.random() < 0.15:
        grain *= 0.6 + 0.7 * _light(side, rng)
    picture += noise * grain
    if rng.random() < 0.05:
        margin = np.s_[:, :rng.integers(10, side // 2)]
        picture[margin], segments[margin] = rng.choice([0, 255]), 7
    pixels = as_bytes(picture)
    return Example(through_jpeg(pixels, int(jpeg)) if jpeg else pixels, segments[None]), max(blur, 0.5)


def yardstick_scene(rng: Rng) -> Example:
    """Part of one of the yardstick's scenes, from a seed far from those that figures are reported on."""
    pixels, level = scenes.scene(rng.choice([*scenes.FAMILIES, "shaded-jpeg", "noisy-fine"]), int(rng.integers(10**6, 10**9)))
    step = rng.choice([1, 8], p=[0.3, 0.7])  # most JPEGs still have their blocks in place
    x, y = rng.integers(scenes.SIZE - 255, size=2) // step * step
    return Example(pixels[y:y + 256, x:x + 256], (level[None, y:y + 256, x:x + 256] - level.min()).astype(np.uint8))
