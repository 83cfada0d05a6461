"""Training pictures with their labels. A seed and a number give the same one every time."""
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import photographs
from painter import PLACES, Painter, blank, filled, log_uniform, smooth_noise
from sheet import SIDE, Photograph, Sheet, coverage, ridges_on_cracks

# What the network is asked for, on two planes of cracks, and how much each counts. The first four are the overview's.
HEADS = {"edges": 1, "things": 1.3, "sides": 0.25, "print nearby": 0.04, "print": 1.2, "print's sides": 0.6}
WEIGHT_UNIT, CROWDED_WEIGHT = 60, 3
TRANSPARENT = np.float32(-127.5)  # as the core reads it
MIX = {"photograph": 0.45, "marked": 0.11, "furry": 0.07, "halftone": 0.045, "artwork": 0.10, "glazes": 0.09, "page": 0.09,
       "tones": 0.02, "nothing": 0.025}
PRINT_MIX = {"photograph": 0.14, "marked": 0.12, "halftone": 0.05, "artwork": 0.17, "glazes": 0.12, "page": 0.3, "tones": 0.1}


@dataclass
class Flaws:
    blur: float
    noise: float


def as_jpeg(pixels: np.ndarray, quality: int) -> np.ndarray:
    stored = cv2.imencode(".jpg", pixels[..., ::-1].astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return cv2.imdecode(stored, cv2.IMREAD_COLOR)[..., ::-1].astype(np.float32)


def spoiled(pixels: np.ndarray, flaws: Flaws, rng: np.random.Generator, drawn: bool) -> np.ndarray:
    """What lenses, scanners and files do to a picture."""
    if drawn and flaws.noise and rng.random() < 0.15:
        ragged = PLACES + rng.uniform(0.1, 0.4) * smooth_noise(rng, 2, 2)
        pixels = cv2.remap(pixels, ragged.astype(np.float32), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    if flaws.blur:
        pixels = cv2.GaussianBlur(pixels, (0, 0), flaws.blur)
    if rng.random() < 0.25:
        pixels = pixels * np.exp(np.minimum(0, smooth_noise(rng, rng.uniform(200, 500)) * (0.4 if drawn else 0.3)))
    if flaws.noise:
        channels = rng.choice([1, 3])
        grain = rng.standard_normal((SIDE, SIDE, channels), np.float32)
        pixels = pixels + flaws.noise * (0.5 * smooth_noise(rng, rng.uniform(1.2, 3), channels) if rng.random() < 0.2 else grain)
    if rng.random() < 0.15:
        pixels = pixels + rng.uniform(0.3, 1.2) * (pixels - cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.7, 1.5)))
    stored = np.clip(np.rint(pixels), 0, 255).astype(np.float32)
    return as_jpeg(stored, int(rng.integers(40, 96))) if rng.random() < 0.3 else stored


def widened(mask: np.ndarray, radius: int) -> np.ndarray:
    return cv2.dilate(mask.astype(np.uint8), np.ones((2 * radius + 1, 2 * radius + 1), np.uint8)) > 0


def labels_of(sheet: Sheet, flaws: Flaws, contrast: np.ndarray, dotted: bool) -> tuple[np.ndarray, np.ndarray]:
    """Each head's two planes, and how much each of its pixels counts."""
    lines, sides = ridges_on_cracks(sheet.lines), sheet.sides()
    outlines = ridges_on_cracks(sheet.outlines)
    near_line = lines.max(0) > 0.01
    nearby = widened(near_line | sheet.too_small, 2) * (flaws.blur < 1)
    sharp = flaws.blur < 2
    labels = np.stack([np.maximum(lines, sheet.traced[0]), np.maximum(outlines, sheet.traced[1]),
                       np.maximum(sides, sheet.traced[0]), [nearby, nearby], lines * sharp, sides * sharp])
    weights = np.ones((len(HEADS), SIDE, SIDE), np.float32)
    # A false link between two letters does more harm than a weak stroke.
    weights[[0, 4]] += widened(sheet.crowded, 2) * (CROWDED_WEIGHT - 1) * (1 - 0.7 * lines.max(0))
    weights[1] -= 0.8 * widened(near_line & (outlines.max(0) < 0.01), 1)
    weights[2] -= 0.7 * sheet.photographic
    weights[[2, 5]] *= ~widened(sheet.too_small, 1) & (not dotted)
    weights[3] *= not 0.7 < flaws.blur < 1.3
    weights[4:] *= not 1.7 < flaws.blur < 2.4
    # Where paint happened to match its ground, there is nothing to see.
    weights *= ~(near_line & (contrast < np.maximum(2, 20 * sheet.photographic)))
    return labels, weights


class Samples:
    def __init__(self, data: Path, fonts: Path, seed: int, mix: dict[str, float]) -> None:
        self.photographs, self.seed, self.mix = photographs.load(data, "train"), seed, mix
        self.fonts = sorted(fonts.rglob("*.[ot]tf"))
        if not self.fonts:
            raise SystemExit(f"no fonts in {fonts}")

    def _photographic(self, kind: str, rng: np.random.Generator) -> tuple[Sheet, Flaws]:
        flaws = Flaws(rng.uniform(0.3, 1.1) * (rng.random() < 0.15), log_uniform(rng, 1, 10) * (rng.random() < 0.2))
        sheet = Sheet(photographs.random_view(self.photographs, rng, rng.uniform(1.2, 3) * (kind == "halftone")))
        painter = Painter(sheet, self.fonts, rng, flaws.blur, rng.uniform(40, 110))
        if kind == "halftone":
            painter.halftone()
            flaws.blur = rng.uniform(0.3, 1)
        elif kind == "furry":
            if rng.random() < 0.4:
                painter.fur()
            painter.eyes(rng.integers(1, 6))
        elif kind == "marked":
            flaws.blur = rng.choice([flaws.blur, rng.uniform(0.3, 0.7), rng.uniform(0.3, 1.7)])
            painter = Painter(sheet, self.fonts, rng, flaws.blur, painter.contrast)
            if rng.random() < 0.15:
                sheet.fill(filled(painter.outline(rng.uniform(40, 150))), photographs.random_view(self.photographs, rng))
            if rng.random() < 0.3:
                painter.frame()
            painter.shapes(int(rng.random() < 0.15))
            painter.strokes(rng.integers(3))
            painter.spots(rng.integers(7))
            for _ in range(rng.integers(3)):
                painter.lettering(page=rng.random() < 0.1, on_sign=rng.random() < 0.6)
        return sheet, flaws

    def _drawn(self, kind: str, rng: np.random.Generator) -> tuple[Sheet, Flaws]:
        blur = [0, rng.uniform(0.3, 0.8), log_uniform(rng, 0.8, 3.6)][rng.choice(3, p=[0.3, 0.45, 0.25])]
        least_noise, noisy_share = (2.5, 0.85) if kind in ("glazes", "nothing") else (1, 0.55)
        noise = log_uniform(rng, least_noise, 32) * (rng.random() < noisy_share)
        faintest = max(5, noise * (0.9 if kind == "glazes" else 1.6), 4 * blur)
        contrast = faintest * log_uniform(rng, 1, 4) if kind == "glazes" else log_uniform(rng, faintest, 160)
        paper = kind in ("page", "tones") and rng.random() < 0.75
        ground = rng.uniform(200, 260) + rng.normal(0, 6, 3) if paper else rng.uniform(20, 235) + rng.normal(0, 25, 3)
        ground = np.full(3, ground[0]) if rng.random() < 0.4 else ground
        ground = rng.uniform(90, 165) + 0.3 * (ground - ground.mean()) if kind == "glazes" else ground
        sheet = Sheet(np.clip(ground, 0, 255).astype(np.float32), aliased=blur == 0 and rng.random() < 0.4)
        painter = Painter(sheet, self.fonts, rng, blur, max(contrast, 60 * (kind == "tones" or paper and rng.random() < 0.8)))
        if painter.shaded or kind == "nothing":
            sheet.pixels += rng.uniform(0, 14) * smooth_noise(rng, log_uniform(rng, 70, 400), rng.choice([1, 3]))
        if kind == "glazes":
            painter.glazes(rng.integers(2, 11))
        elif kind == "tones":
            painter.screentones(rng.integers(1, 4))
        elif kind == "artwork":
            painter.shapes(int(log_uniform(rng, 1, 22)))
            if rng.random() < 0.15:
                mask = painter.grating()
                sheet.fill(mask, painter.paint_over(mask))
            if blur < 0.8 and rng.random() < (0.8 if sheet.aliased else 0.1):
                painter.pixel_art()
        if kind in ("artwork", "glazes") and blur < 0.8 and rng.random() < 0.4:
            painter.hatching()
        if kind in ("artwork", "page", "tones"):
            painter.strokes(rng.integers(7 if kind == "page" else 3))
            painter.spots(rng.integers(3))
            for _ in range(rng.integers(3) if kind == "page" else rng.random() < 0.3):
                painter.lettering(page=kind == "page" and rng.random() < 0.7, on_sign=kind != "page" or rng.random() < 0.3)
        return sheet, Flaws(blur, noise)

    def __getitem__(self, number: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Two copies of the pixels (copy, channel, y, x), labels of 255 (head, plane, y, x), and weights (head, y, x)."""
        rng = np.random.default_rng([self.seed, number])
        kind = str(rng.choice(list(self.mix), p=list(self.mix.values())))
        drawn = kind not in ("photograph", "marked", "furry", "halftone")
        sheet, flaws = self._drawn(kind, rng) if drawn else self._photographic(kind, rng)
        contrast = cv2.morphologyEx(np.clip(sheet.pixels, 0, 255), cv2.MORPH_GRADIENT, np.ones((5, 5))).max(2)
        sheet.pixels = spoiled(sheet.pixels, flaws, rng, drawn)
        if kind in ("artwork", "marked") and rng.random() < 0.1:
            painter, opaque = Painter(sheet, self.fonts, rng, 0, 0), blank()
            for _ in range(rng.integers(2, 9)):
                filled(painter.outline(log_uniform(rng, 20, 150)), opaque)
            sheet.fill(~opaque, np.array(TRANSPARENT))
            contrast[widened(coverage(opaque) < 1, 2)] = 255
        labels, weights = labels_of(sheet, flaws, contrast, kind in ("halftone", "tones"))
        resaved = kind == "photograph" and rng.random() < 0.5
        copies = np.stack([sheet.pixels, as_jpeg(sheet.pixels, int(rng.integers(75, 96))) if resaved else sheet.pixels])
        return (copies.transpose(0, 3, 1, 2).astype(np.float16), np.rint(255 * labels).astype(np.uint8),
                np.rint(WEIGHT_UNIT * weights).astype(np.uint8))


def validation(data: Path) -> list[Photograph]:
    """The `val` photographs as they are, to watch for overfitting."""
    def on_cracks(label: np.ndarray) -> np.ndarray:
        return np.stack([cv2.blur(label, size, anchor=(0, 0)) for size in ((2, 1), (1, 2))])

    return [Photograph(pixels.astype(np.float32), on_cracks(labels[..., 0]), on_cracks(labels[..., 1]))
            for pixels, labels in photographs.load(data, "val")]
