"""What the experiments share: running the command, scoring its edges, and laying out figures and tables."""
import io
import shlex
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import boundaries
import detectors
import numpy as np
from matplotlib.figure import Figure
from PIL import Image, ImageDraw, ImageFont
from skimage import color, data

Panel = tuple[str, np.ndarray]
Scene = tuple[np.ndarray, np.ndarray]  # a picture and its true boundary

GAP, CAPTION = 6, 20


def as_picture(grey: np.ndarray) -> np.ndarray:
    return np.repeat(np.clip(np.rint(grey), 0, 255).astype(np.uint8)[..., None], 3, 2)


def astronaut() -> np.ndarray:
    """Levels of grey of NASA's portrait of Eileen Collins, which is in the public domain."""
    return color.rgb2gray(data.astronaut()) * 255


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"{title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)


@dataclass(frozen=True)
class Laboratory:
    program: str
    folder: Path
    seeds: range
    search_seeds: range  # settings are chosen on these, and scored on the others

    def detector(self, options: str) -> detectors.Detector:
        return detectors.command(f"{shlex.quote(self.program)} {{in}} -o {{out}} --threads 1 {options}")

    def panel(self, caption: str, pixels: np.ndarray, options: str) -> Panel:
        """The probabilities, dark on white."""
        return caption, as_picture(255 * (1 - self.detector(options)(pixels)))

    def measures(self, pixels: np.ndarray, options: str) -> np.ndarray:
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder, "measures.csv")
            self.detector(f"{options} --measures {shlex.quote(str(table))}")(pixels)
            return np.genfromtxt(table, delimiter=",", names=True)

    def settings(self, *options: str) -> dict[str, str]:
        shown = subprocess.run([self.program, *options, "--show-settings"], capture_output=True, text=True, check=True)
        return dict(line.split("=") for line in shown.stdout.splitlines() if "=" in line)

    def edges(self, pixels: np.ndarray, options: str) -> np.ndarray:
        return self.detector(options)(pixels) >= 0.5

    def f_score(self, scenes: Iterable[Scene], options: str) -> float:
        """As the yardstick scores its scenes."""
        counts = [boundaries.counts(self.edges(pixels, options), [truth], 2.0) for pixels, truth in scenes]
        return float(boundaries.prf(np.sum(counts, 0))[2])

    def save_panels(self, name: str, rows: Sequence[Sequence[Panel]], side: int) -> None:
        across, down = side + GAP, side + CAPTION + GAP
        sheet = Image.new("L", (max(map(len, rows)) * across + GAP, len(rows) * down), 238)
        pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(13)
        for y, row in enumerate(rows):
            for x, (caption, pixels) in enumerate(row):
                pen.text((GAP + x * across, y * down + 3), caption, 0, font)
                panel = Image.fromarray(pixels[..., 0]).resize((side, side), Image.Resampling.NEAREST)
                sheet.paste(panel, (GAP + x * across, y * down + CAPTION))
        sheet.point(lambda level: round(level / 17) * 17).quantize(16).save(self.folder / f"{name}.png", optimize=True)

    def save_plot(self, name: str, figure: Figure) -> None:
        stored = io.BytesIO()
        figure.savefig(stored, format="png", dpi=90)
        plot = Image.open(stored).convert("RGB")
        plot.quantize(128, Image.Quantize.FASTOCTREE).save(self.folder / f"{name}.png", optimize=True)
