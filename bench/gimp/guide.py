"""Does the five jobs of docs/guide.md in the real dialog, and saves the manual's screenshots.

PYTHONPATH=tests/gimp EDGE_RELAX_BUILD=build python3 bench/gimp/guide.py docs/pictures [USR]

The bird comes from Debian's lomiri-wallpapers-20.04, installed or unpacked under USR.
"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from desktop import Desktop, box_of
from dialog import Dialog
from harness import Session
from images import Gimp, call, new_image, read
from PIL import Image, ImageDraw
from scipy import ndimage
from skimage import data

DABS = ("Keep", 2680, 1800), ("Keep", 2850, 2060), ("Drop", 2250, 1750)


def scanned_fish() -> np.ndarray:
    """A pen drawing with breaks in its lines, on grainy paper that is lit from one side."""
    sheet = Image.new("L", (2400, 1600), 255)
    pen = ImageDraw.Draw(sheet)
    for box, start, end in [
        ((300, 380, 1800, 1220), 17, 250), ((300, 380, 1800, 1220), 252, 343), ((20, 380, 900, 1220), -53, 50),
        ((540, 650, 660, 770), 0, 360), ((500, 300, 1200, 1300), -57, 57), ((800, 330, 1500, 1270), -53, 51),
        ((850, 170, 1550, 750), 196, 360), ((150, 300, 290, 440), 0, 345), ((290, 110, 390, 210), 0, 360),
    ]:  # fmt: skip
        pen.arc(box, start, end, 40, 13)
    pen.line([(1745, 675), (2200, 420), (2060, 800), (2200, 1180), (1765, 930)], 40, 13, "curve")
    pen.line([(1760, 680), (1790, 800), (1760, 925)], 40, 13, "curve")
    ink = np.asarray(sheet.resize((600, 400), Image.Resampling.LANCZOS), float)
    paper = np.linspace(0.95, 0.65, 600)[None, :, None] * (1, 0.97, 0.88)
    return with_noise(ndimage.gaussian_filter(ink, 0.5)[..., None] * paper, 4)


def with_noise(pixels: np.ndarray, sigma: float) -> np.ndarray:
    return np.clip(pixels + np.random.default_rng(0).normal(0, sigma, (*pixels.shape[:2], 1)), 0, 255).astype(np.uint8)


def run_dialog(pixels: np.ndarray, afterwards: Callable[[Gimp.Item], None] | None) -> np.ndarray:
    """The image as it looks at the end of the job, on white."""
    image, source = new_image(pixels)
    status, made = call(image, [source], "INTERACTIVE")
    assert status == "success", made
    if afterwards:
        afterwards(made)
    return read(image.flatten(), 3)


def hide_source(layer: Gimp.Layer) -> None:
    layer.get_image().get_layers()[-1].set_visible(False)


class Studio:
    def __init__(self, desktop: Desktop, gimp: Session, folder: Path) -> None:
        self.desktop, self.gimp, self.folder = desktop, gimp, folder
        self.finished = np.empty(0)

    @contextmanager
    def job(self, pixels: np.ndarray, afterwards: Callable[[Gimp.Item], None] | None = None) -> Iterator[Dialog]:
        self.gimp.forget_last_values()
        self.gimp.start(run_dialog, pixels, afterwards)
        dialog = Dialog(self.desktop)
        dialog.settle()
        yield dialog
        dialog.close()
        self.finished = self.gimp.finish()

    def look(self, dialog: Dialog, whole: bool = False) -> np.ndarray:
        """The dialog, or the middle of its preview."""
        dialog.settle()
        self.desktop.xdotool("mousemove", 2, 2)
        time.sleep(1.5)  # for the theme's animations, which nothing signals
        x, y, width, height = box_of(dialog.preview)
        return self.desktop.screenshot(
            box_of(dialog.root) if whole else (x + (width - 600) // 2, y + (height - 400) // 2, 600, 400)
        )

    def save(self, name: str, *pictures: np.ndarray) -> None:
        gap = np.full((len(pictures[0]), 8, 3), 255, np.uint8)
        row = np.hstack([part for picture in pictures for part in (gap, picture)][1:])
        Image.fromarray(row).save(self.folder / name, optimize=True, quality=82)


def cut_out_bird(studio: Studio, usr: Path) -> None:
    bird = np.asarray(Image.open(usr / "share/backgrounds/Kleiber_by_Lukas_Baubkus.jpg"))
    with studio.job(bird, hide_source) as dialog:
        dialog.choose("Result", "Cut-out")
        dialog.take("Keep")
        _, _, width, height = box_of(dialog.preview)
        zoom = min(width / bird.shape[1], height / bird.shape[0])

        def place(x: int, y: int) -> tuple[int, int]:
            return round(width / 2 + zoom * (x - bird.shape[1] / 2)), round(height / 2 + zoom * (y - bird.shape[0] / 2))

        for tool, x, y in DABS:
            dialog.take(tool)
            dialog.point_at(*place(x, y), "click", 1)
            dialog.settle()
        dialog.point_at(*place(2700, 1800), "click", "--repeat", 2, 4)
        choosing = studio.look(dialog)
    finished = Image.fromarray(studio.finished).resize((600, 400), Image.Resampling.LANCZOS, (1950, 1120, 3675, 2270))
    studio.save("guide-cut-out.jpg", choosing, np.asarray(finished))


def do_jobs(studio: Studio) -> None:
    with studio.job(data.coffee()) as dialog:
        dialog.preset("Photo outlines")
        dialog.wait_for_choice("Result", "Lines")
        dialog.view("Split")
        studio.save("dialog.png", studio.look(dialog, whole=True))

    portrait = np.asarray(Image.fromarray(data.astronaut()).resize((760, 760), Image.Resampling.LANCZOS, (20, 10, 400, 390)))
    with studio.job(portrait) as dialog:
        dialog.preset("Colouring page")
        dialog.wait_for_choice("Result", "Lines")
    studio.save("guide-colouring.jpg", portrait, studio.finished)

    with studio.job(scanned_fish()) as dialog:
        dialog.preset("Flat colours")
        dialog.wait_for_choice("Result", "Regions")
        dialog.expand()
        dialog.set("Widest gap", 30)
    studio.save("guide-flats.jpg", scanned_fish(), studio.finished)

    with studio.job(scanned_fish()) as dialog:
        dialog.preset("Scanned drawing")
        dialog.wait_for_choice("Result", "Lines")
        dialog.choose("Result", "Paths")
        whole = studio.look(dialog)
        dialog.view("Overlay")
        dialog.point_at(250, 200, "click", "--repeat", 3, 4)
        studio.save("guide-plotter.jpg", whole, studio.look(dialog))

    with studio.job(with_noise(data.coffee(), 20)) as dialog:
        dialog.view("Overlay")
        first = studio.look(dialog)
        dialog.choose("Method", "Canny")
        studio.save("guide-methods.jpg", first, studio.look(dialog))
        dialog.choose("Method", "Dictionary relaxation")
        dialog.expand()
        dialog.settle()
        dialog.set("Iterations", 2)
        studio.save("dialog-settings.jpg", studio.look(dialog, whole=True))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Desktop(Path(folder), "1200x730") as desktop, desktop.start_gimp() as gimp:
        studio = Studio(desktop, gimp, Path(sys.argv[1]))
        do_jobs(studio)
        cut_out_bird(studio, Path(sys.argv[2] if sys.argv[2:] else "/usr"))


if __name__ == "__main__":
    import guide  # GIMP finds functions by their module's name, which cannot be __main__

    guide.main()
