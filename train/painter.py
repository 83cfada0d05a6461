"""Generated content: shapes, strokes, gratings, fur, eyes, lettering, frames and halftones."""
import string
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from sheet import FINE, OVERSAMPLE, SIDE, Sheet, boundary, coverage
from skimage.morphology import skeletonize

LETTERS = list(string.ascii_lowercase * 4 + string.ascii_uppercase * 2 + string.digits * 2 + ".,-&?!%()")
GRID = np.mgrid[:SIDE, :SIDE].astype(np.float32)
PLACES = GRID[::-1].transpose(1, 2, 0).copy()  # each pixel's x and y
LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def log_uniform(rng: np.random.Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def smooth_noise(rng: np.random.Generator, cell: float, channels: int = 1) -> np.ndarray:
    cells = int(SIDE / cell) + 2
    coarse = rng.standard_normal((cells, cells, channels), np.float32)
    return cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC).reshape(SIDE, SIDE, channels)


def screened(tone: np.ndarray, period: float, angle: float) -> np.ndarray:
    """A tone from 0 (ink) to 1 (paper), printed as dots."""
    y, x = np.mgrid[:2 * SIDE, :2 * SIDE].astype(np.float32) * np.float32(np.pi / period)
    cos, sin = np.float32(np.cos(angle)), np.float32(np.sin(angle))
    screen = 0.5 + (np.cos(x * cos + y * sin) + np.cos(y * cos - x * sin)) / 4
    dots = cv2.resize(tone, (2 * SIDE, 2 * SIDE)) > screen
    return cv2.resize(dots.astype(np.float32), (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def blank() -> np.ndarray:
    return np.zeros((FINE, FINE), np.uint8)


def fixed_point(points: np.ndarray) -> list[np.ndarray]:
    """Complex positions in pixels, as OpenCV takes oversampled ones with 4 fractional bits."""
    return [np.rint(np.column_stack([points.real, points.imag]) * OVERSAMPLE * 16).astype(np.int32)]


def filled(points: np.ndarray, mask: np.ndarray | None = None) -> np.ndarray:
    return cv2.fillPoly(blank() if mask is None else mask, fixed_point(points), 255, shift=4)


def pen_marks(curves: list[np.ndarray], width: float, closed: bool) -> np.ndarray:
    """OpenCV's own thick lines come only in steps of half a pixel."""
    mask, radius = blank(), max(width * OVERSAMPLE - 1, 0.1) / 2 / OVERSAMPLE  # a filled polygon includes its rim
    for curve in curves:
        starts, ends = (curve, np.roll(curve, -1)) if closed else (curve[:-1], curve[1:])
        aside = 1j * radius * np.exp(1j * np.angle(ends - starts))
        boxes = np.column_stack([starts + aside, ends + aside, ends - aside, starts - aside])
        for box in fixed_point(boxes.ravel())[0].reshape(-1, 4, 2):
            cv2.fillConvexPoly(mask, box, 255, shift=4)
        for joint in fixed_point(curve)[0].tolist():
            cv2.circle(mask, joint, int(radius * OVERSAMPLE * 16) - 4 * (radius > 0.1), 255, -1, shift=4)
    return mask


def upright(left: float, top: float, right: float, bottom: float) -> np.ndarray:
    """A rectangle of whole pixels."""
    mask = blank()
    x0, y0, x1, y1 = (OVERSAMPLE * max(round(value), 0) for value in (left, top, right, bottom))
    mask[y0:y1, x0:x1] = 255
    return mask


class Painter:
    """Paints nothing finer or fainter than the blur and noise to come would leave visible."""

    def __init__(self, sheet: Sheet, fonts: list[Path], rng: np.random.Generator, blur: float, contrast: float) -> None:
        self.sheet, self.fonts, self.rng, self.contrast = sheet, fonts, rng, contrast
        self.finest = max(1.0, blur / 0.8)
        self.widest_thin = 2.5 * self.finest
        self.hue = [None, np.ones(3), np.cross(LUMA, rng.standard_normal(3))][rng.choice(3, p=[0.55, 0.35, 0.1])]
        self.shaded = rng.random() < 0.3

    def anywhere(self) -> complex:
        return complex(*self.rng.uniform(0, SIDE, 2))

    def turn(self) -> complex:
        return 1j ** int(self.rng.integers(4)) * (1 if self.rng.random() < 0.3 else np.exp(1j * self.rng.uniform(0, 1.6)))

    def change(self, least: float) -> np.ndarray:
        direction = self.rng.standard_normal(3) + self.rng.standard_normal() if self.hue is None else self.hue
        return direction / abs(direction).max() * least * self.rng.choice([-1, 1]) * self.rng.uniform(1, 2)

    def paint_over(self, mask: np.ndarray, boldness: float = 1) -> np.ndarray:
        """The best of a few colours at standing out from what lies under the mask."""
        under = self.sheet.pixels[coverage(mask) > 0]
        under = under[self.rng.integers(len(under), size=40)] if len(under) else self.sheet.pixels[0]
        wanted = min(self.contrast * boldness, 150)
        colours = np.clip([under[i] + self.change(wanted) for i in range(8)], 0, 255)
        gaps = np.quantile(abs(colours[:, None] - under).max(2), 0.1, axis=1)
        return colours[np.minimum(gaps, wanted).argmax()].astype(np.float32)

    def area_paint(self, mask: np.ndarray) -> np.ndarray:
        colour, choice = self.paint_over(mask), self.rng.random()
        if self.shaded and choice < 0.7:
            return colour + 0.2 * self.contrast * smooth_noise(self.rng, log_uniform(self.rng, 60, 300))
        if self.shaded and choice < 0.85:
            return colour + 0.12 * self.contrast * smooth_noise(self.rng, log_uniform(self.rng, 1, 3))
        return colour

    def ink_over(self, mask: np.ndarray) -> np.ndarray:
        if self.contrast < 25 or self.rng.random() < 0.5:
            return self.paint_over(mask, 2)
        dark = self.rng.uniform(0, 55, 3).astype(np.float32)
        return dark if (self.sheet.pixels.mean(2) - 115)[coverage(mask) > 0].sum() > 0 else 255 - dark

    def outline(self, radius: float) -> np.ndarray:
        """A polygon, box, star, ellipse or blob."""
        rng, form = self.rng, self.rng.integers(6)
        count = [rng.integers(3, 8), 4, 2 * rng.integers(4, 8), 120, 120, 120][form]
        angles = np.linspace(0, 2 * np.pi, count, endpoint=False) + np.pi / 4
        radii = np.ones(count)
        if form == 2 and radius > 12:
            radii[::2] = rng.uniform(0.45, 0.8)
        elif form > 3:
            radii += sum(rng.normal(0, 0.35 / k ** 1.3) * np.cos(k * angles + rng.uniform(0, 7)) for k in range(2, 9))
        squash = rng.uniform(0.35 if radius > 8 else 0.6, 1)
        return self.anywhere() + radius * self.turn() * radii * (np.cos(angles) + 1j * squash * np.sin(angles))

    def curve(self) -> np.ndarray:
        rng, t = self.rng, np.linspace(0, 1, 80)
        start, reach = self.anywhere(), log_uniform(rng, 12, 400) * self.turn()
        bends = (rng.standard_normal(2) + 1j * rng.standard_normal(2)) * rng.choice([0, 0.3, 1])
        return start + reach * (t - 0.5 + t * (1 - t) * (bends[0] * t + bends[1] * (1 - t)))

    def pen_width(self) -> float:
        if self.rng.random() < 0.45:
            return self.rng.uniform(1 if self.sheet.aliased else 0.6, 2) * self.finest
        return log_uniform(self.rng, 2, self.rng.choice([3.3, 9])) * self.finest

    def draw(self, curves: list[np.ndarray], width: float, closed: bool = False) -> None:
        points = [fixed_point(curve)[0] for curve in curves]
        mask = pen_marks(curves, width, closed)
        if 2 < width < 4:
            self.sheet.crowded |= coverage(mask) > 0
        if width <= self.widest_thin:
            self.sheet.stroke(mask, cv2.polylines(blank(), points, closed, 255, shift=4), self.ink_over(mask))
        else:
            self.sheet.fill(mask, self.ink_over(mask), thing=width > 5)

    def shapes(self, count: int) -> None:
        """Clip art, flat or shaded, sometimes inked."""
        ink = self.pen_width() if self.rng.random() < 0.3 else 0
        for radius in sorted((log_uniform(self.rng, 7 * self.finest, 150) for _ in range(count)), reverse=True):
            outline = self.outline(radius)
            mask = filled(outline)
            if self.rng.random() < 0.15:
                left, top = outline.real.min(), outline.imag.min()
                mask, outline = upright(left, top, left + radius, top + radius * self.rng.uniform(0.4, 2)), outline[:0]
            self.sheet.fill(mask, self.area_paint(mask))
            if ink and len(outline) and radius > 3 * ink:
                self.draw([outline], ink, closed=True)

    def bars(self, width: float, spacing: float) -> list[np.ndarray]:
        centre, turn, length = self.anywhere(), self.turn(), self.rng.uniform(15, 90)
        count = self.rng.integers(3, 12)
        box = np.array([-length, length, length + 1j * width, -length + 1j * width])
        return [centre + turn * (box + 1j * spacing * (n - count / 2)) for n in range(count)]

    def grating(self) -> np.ndarray:
        mask, width = blank(), log_uniform(self.rng, 2.8, 6) * self.finest
        for bar in self.bars(width - 1 / OVERSAMPLE, width * self.rng.uniform(2, 2.3)):
            filled(bar, mask)
        self.sheet.crowded |= coverage(mask) > 0
        return mask

    def hatching(self) -> None:
        """Bars too close together to tell apart."""
        mask, spacing = blank(), self.rng.uniform(1.2, 3.8)
        for bar in self.bars(spacing / 2 - 1 / OVERSAMPLE, spacing):
            filled(bar, mask)
        self.sheet.smudge(mask, self.paint_over(mask))

    def glazes(self, count: int) -> None:
        """Translucent shapes and gratings, whose outlines cross."""
        step = self.change(min(self.contrast, 40))
        for _ in range(count):
            grated = self.rng.random() < 0.33
            mask = self.grating() if grated else filled(self.outline(log_uniform(self.rng, 20, 90)))
            self.sheet.tint(mask, (step * self.rng.choice([-1, 1])).astype(np.float32))

    def strokes(self, count: int) -> None:
        for _ in range(count):
            if self.rng.random() < 0.15:
                width = self.pen_width()
                rules = [bar[:2] for bar in self.bars(0, width + log_uniform(self.rng, 3, 30) * self.finest)]
                middle = np.mean(rules)
                self.draw(rules + [middle + 1j * (rule - middle) for rule in rules] * int(self.rng.random() < 0.6), width)
            else:
                self.draw([self.curve() for _ in range(self.rng.integers(1, 4))], self.pen_width())

    def spots(self, count: int) -> None:
        for _ in range(count):
            mask = filled(self.outline(log_uniform(self.rng, 2.8, 9) * self.finest))
            self.sheet.fill(mask, self.ink_over(mask), thing=False)

    def strands(self) -> np.ndarray:
        """Noise combed along a smooth flow, with a deviation of 1."""
        rng = self.rng
        noise = smooth_noise(rng, log_uniform(rng, 1, 3))[..., 0] + 0.5 * smooth_noise(rng, rng.uniform(4, 10))[..., 0]
        angle = rng.uniform(0, 7) + smooth_noise(rng, rng.uniform(50, 150))[..., 0] + 0.3 * smooth_noise(rng, 9)[..., 0]
        flow = np.dstack([np.cos(angle), np.sin(angle)]).astype(np.float32)
        for reach in (1, -2, 4, -8)[:rng.integers(2, 5)]:
            noise += cv2.remap(noise, PLACES + reach * flow, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        return noise / noise.std()

    def ragged(self, mask: np.ndarray, strands: np.ndarray, depth: float) -> np.ndarray:
        """The cover of a mask whose rim the strands cross."""
        soft = cv2.GaussianBlur(coverage(mask), (0, 0), depth)
        return np.clip(0.5 + self.rng.uniform(1, 2) * (soft - 0.5 + soft * (1 - soft) * strands), 0, 1).astype(np.float32)

    def fur(self) -> None:
        """A fluffy thing with eyes."""
        rng, strands = self.rng, self.strands()
        outline = self.outline(rng.uniform(45, 130))
        mask = filled(outline)
        shades = rng.uniform(0.05, 0.22) * strands[..., None] + 0.2 * smooth_noise(rng, rng.uniform(30, 90))
        coat = np.maximum(0.5 * self.paint_over(mask) + rng.uniform(0, 0.5) * self.paint_over(mask).mean(), 35)
        self.sheet.fluff(mask, self.ragged(mask, strands, rng.uniform(0.7, 3)), coat * np.exp(shades), thing=True)
        self.eyes(rng.integers(2, 5), outline)

    def eyes(self, count: int, face: np.ndarray | None = None) -> None:
        """Dark ovals in soft, dark sockets, some with a glint."""
        rng, strands = self.rng, self.strands()
        for _ in range(count):
            centre = self.anywhere() if face is None else face.mean() + rng.uniform(0, 0.7) * (rng.choice(face) - face.mean())
            radius, angles = log_uniform(rng, 3, 18), np.linspace(0, 2 * np.pi, 40, endpoint=False)
            lids = np.sin(angles) * abs(np.sin(angles)) ** rng.uniform(0, 0.7) * rng.uniform(0.6, 1)
            mask = filled(centre + radius * self.turn() * (np.cos(angles) + 1j * lids))
            inside = coverage(mask) > 0.5
            if not inside.any() or self.sheet.pixels[inside].mean() < 30:
                continue
            nearness = np.exp(-0.5 * (abs(GRID[1] + 1j * GRID[0] - centre) / (radius * rng.uniform(1, 2.5))) ** 2)
            self.sheet.pixels *= (1 - rng.uniform(0, 0.65) * nearness[..., None]).astype(np.float32)
            iris = self.sheet.pixels[inside].mean(0).clip(0, 90) * rng.uniform(0.05, 0.45) * rng.uniform(0.8, 1.2, 3)
            glint = centre + radius * rng.uniform(0, 0.35) * self.turn()
            glow = np.exp(-(abs(GRID[1] + 1j * GRID[0] - glint) / (radius * rng.uniform(0.08, 0.2))) ** 2)
            paint = iris + (glow * log_uniform(rng, 10, 220) * (rng.random() < 0.6))[..., None]
            self.sheet.fluff(mask, self.ragged(mask, strands, rng.uniform(0.5, 0.6 + radius / 8)), paint, thing=False)

    def pixel_art(self) -> None:
        """Rules, frames and chequers that lie exactly on the pixels."""
        for _ in range(self.rng.integers(2, 7)):
            x, y, width = *self.rng.integers(-40, SIDE, 2), int(self.rng.integers(1, 5))
            length = self.rng.integers(1, 300) if self.rng.random() < 0.8 else width
            box = (x, y, x + width, y + length) if self.rng.random() < 0.5 else (x, y, x + length, y + width)
            mask = upright(*box)
            if width > 2:
                self.sheet.fill(mask, self.ink_over(mask), thing=False)
            else:
                inset, middle = width * OVERSAMPLE // 2, blank()
                corners = OVERSAMPLE * np.array(box) + [inset, inset, -inset, -inset]
                cv2.line(middle, corners[:2].tolist(), corners[2:].tolist(), 255)
                self.sheet.stroke(mask, middle & mask, self.ink_over(mask))
        if self.rng.random() < 0.4:
            cell, (x, y) = OVERSAMPLE * int(log_uniform(self.rng, 4, 30)), self.rng.integers(-200, SIDE - 40, 2)
            cells = (np.arange(FINE) + OVERSAMPLE * self.rng.integers(30)) // cell % 2 == 0
            board = upright(x, y, x + 280, y + 280)
            self.sheet.fill(board, self.paint_over(board))
            mask = board * (cells[:, None] ^ cells)
            self.sheet.fill(mask, self.paint_over(mask))

    def _text(self, size: float, rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
        """The mask of some lines of nonsense, and that of a sign behind them."""
        rng = self.rng
        font = ImageFont.truetype(self.fonts[rng.integers(len(self.fonts))], max(round(size * OVERSAMPLE), 6))
        row = "".join(" " if rng.random() < 0.13 else rng.choice(LETTERS) for _ in range(columns)) + "e"
        weight, margin = int(rng.random() < 0.25) * round(size * rng.uniform(0.03, 0.12)), int(size * 2) + 4
        strip = Image.new("L", (int(font.getlength(row)) + 2 * margin, int(font.size * rng.uniform(1.15, 1.6))))
        ImageDraw.Draw(strip).text((margin, 0), row, 255, font, stroke_width=weight)
        shifts = rng.integers(strip.width, size=rows) * (rows > 1)
        block = np.pad(np.vstack([np.roll(np.asarray(strip), shift, 1) for shift in shifts]), margin)
        angle = rng.choice([0, rng.normal(0, 3), rng.uniform(-180, 180), 90], p=[0.4, 0.25, 0.25, 0.1])
        placing = cv2.getRotationMatrix2D((block.shape[1] / 2, block.shape[0] / 2), angle, 1)
        placing[:, 2] += rng.uniform(0.15, 0.85, 2) * FINE - np.array(block.shape[::-1]) / 2
        text, sign = (cv2.threshold(cv2.warpAffine(plane, placing, (FINE, FINE)), 127, 255, cv2.THRESH_BINARY)[1]
                      for plane in (block, np.full_like(block, 255)))
        return text, sign

    def lettering(self, page: bool, on_sign: bool) -> None:
        size = log_uniform(self.rng, 9, self.rng.choice([20, 36, 90])) * self.finest
        if self.finest == 1 and self.rng.random() < 0.13:
            size = self.rng.uniform(1.8, 5)
        rows = int(self.rng.uniform(0.3, 1) * SIDE / size / 1.3) + 1 if page else 1
        mask, sign = self._text(size, rows, int(self.rng.uniform(0.5, 1) * SIDE / size * 2 if page else self.rng.integers(2, 10)))
        if on_sign:
            self.sheet.fill(sign, self.ink_over(sign))
        ink = self.ink_over(mask)
        if size < 6:
            self.sheet.smudge(mask, ink)
            return
        self.sheet.crowded |= coverage(mask) > 0
        rim = boundary(mask)
        stroke_width = 2.55 * np.count_nonzero(mask) / max(np.count_nonzero(rim), 1) / OVERSAMPLE
        if stroke_width > self.widest_thin:
            self.sheet.fill(mask, ink, thing=size > 40)
            return
        x, y, width, height = cv2.boundingRect(mask)
        skeleton = blank()
        skeleton[y:y + height, x:x + width] = 255 * skeletonize(mask[y:y + height, x:x + width] > 0)
        self.sheet.stroke(mask, skeleton, ink)

    def frame(self) -> None:
        """A narrow border, or the margins of a page."""
        widths = 8 + self.rng.integers(3, 12) + np.zeros(4) if self.rng.random() < 0.4 else self.rng.uniform(-60, 100, 4)
        mask = ~upright(widths[0], widths[1], SIDE - widths[2], SIDE - widths[3])
        plain = self.rng.random() < 0.7
        self.sheet.fill(mask, np.full(3, self.rng.choice([255, 255, 0]), np.float32) if plain else self.paint_over(mask, 2))

    def screentones(self, count: int) -> None:
        paper, ink = self.sheet.pixels[0, 0].copy(), self.ink_over(~blank())
        for _ in range(count):
            outline = self.outline(log_uniform(self.rng, 40, 160))
            tone = np.clip(self.rng.uniform(0.25, 0.78) + self.shaded * 0.06 * smooth_noise(self.rng, 200)[..., 0], 0.2, 0.8)
            dots = screened(tone, log_uniform(self.rng, 3, 10), self.rng.choice([np.pi / 4, self.rng.uniform(0, 1.6)]))
            self.sheet.fill(filled(outline), ink + dots[..., None] * (paper - ink))
            if self.rng.random() < 0.7:
                self.draw([outline], self.pen_width(), closed=True)

    def halftone(self) -> None:
        """Reprints the whole sheet in black or in three inks."""
        period, angle = self.rng.uniform(2.8, 9), self.rng.choice([np.pi / 4, self.rng.uniform(0, 1.6)])
        tones = self.sheet.pixels / 255
        if self.rng.random() < 0.6:
            dots = [screened(tones @ LUMA, period, angle)] * 3
        else:
            dots = [screened(tones[..., c].copy(), period, angle + c * np.pi / 6) for c in range(3)]
        ink, paper = self.rng.uniform(0, 50), self.rng.uniform(210, 255)
        self.sheet.pixels = np.float32(ink) + np.float32(paper - ink) * np.dstack(dots)
