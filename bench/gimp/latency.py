"""Measures how soon the real dialog answers, from an X input event to changed pixels on the screen.

PYTHONPATH=tests/gimp EDGE_RELAX_BUILD=build python3 bench/gimp/latency.py PICTURE [--size 6000x4000]
"""

import argparse
import ctypes
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from desktop import Desktop, box_of
from dialog import Dialog
from harness import PATIENCE
from images import Gimp, call, new_image
from PIL import Image

Box = tuple[int, int, int, int]


class XImage(ctypes.Structure):
    _fields_ = [("size_and_format", ctypes.c_int * 4), ("data", ctypes.c_void_p)]


class Screen:
    """Input and screenshots through Xlib itself, as starting xdotool takes as long as what is measured."""

    def __init__(self, name: str) -> None:
        self.x, self.test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.x.XOpenDisplay.restype = ctypes.c_void_p
        self.x.XGetImage.restype = ctypes.POINTER(XImage)
        self.display = ctypes.c_void_p(self.x.XOpenDisplay(name.encode()))

    def key(self, name: str) -> None:
        code = self.x.XKeysymToKeycode(self.display, self.x.XStringToKeysym(name.encode())) & 0xFF
        for down in 1, 0:
            self.test.XTestFakeKeyEvent(self.display, code, down, 0)

    def pixels(self, box: Box) -> bytes:
        all_planes, z_pixmap = ctypes.c_long(-1), 2
        image = self.x.XGetImage(self.display, self.x.XDefaultRootWindow(self.display), *box, all_planes, z_pixmap)
        data = ctypes.string_at(image.contents.data, box[2] * box[3] * 4)
        self.x.XDestroyImage(image)
        return data

    def time_until_change(self, box: Box, act: Callable[[], object]) -> float:
        before, start = self.pixels(box), time.perf_counter()
        act()
        while self.pixels(box) == before:
            if time.perf_counter() - start > PATIENCE:
                raise TimeoutError("the screen did not change")
            time.sleep(0.002)
        return time.perf_counter() - start


def load(file: Path) -> int:
    return new_image(np.load(file))[0].get_id()


def run_dialog(image_id: int) -> None:
    image = Gimp.Image.get_by_id(image_id)
    call(image, image.get_layers(), "INTERACTIVE")


def report(name: str, seconds: list[float]) -> None:
    print(f"{name:44}{statistics.median(seconds) * 1000:8.0f}{max(seconds) * 1000:8.0f}", flush=True)


def measure(dialog: Dialog, screen: Screen) -> None:
    left, top, width, height = box_of(dialog.preview)
    middle = (left + 4, top + height // 2 - 30, width - 8, 60)
    status_line = (left, top + height + 2, 300, 30)

    def time_keys(name: str, keys: list[str], box: Box = middle) -> None:
        seconds = []
        for key in keys:
            dialog.settle()
            time.sleep(0.3)  # as a user would, so that each event is timed from rest
            seconds.append(screen.time_until_change(box, lambda: screen.key(key)))  # noqa: B023
        report(name, seconds)

    def time_view(result: str) -> None:
        dialog.point_at(5, 5, "click", 1, "key", "0")
        time_keys(f"zoom, {result}", ["equal"] * 14 + ["minus"] * 9)
        time_keys(f"pan, {result}", ["Right", "Down", "Left", "Up"] * 3)
        dialog.keys("0")

    dialog.view("Overlay")  # the slowest view, and one in which every move shows
    time_view("probability")
    dialog.keys("alt+n")
    time_keys("sensitivity, probability", ["Prior", "Next"] * 6)
    dialog.expand()
    dialog.find("spin button", "Noise level").grab_focus()
    time_keys("noise level, until progress shows", ["Prior", "Next"] * 2, status_line)
    dialog.press("Noise level: automatic", "check box")
    dialog.press("More settings", "toggle button")
    for result in "Lines", "Regions", "Paths":
        dialog.choose("Result", result)
        time_view(result.lower())
        dialog.keys("alt+n")
        time_keys(f"sensitivity, {result.lower()}", ["Prior", "Next"] * 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("picture", type=Path, help="it is repeated to fill the size")
    parser.add_argument("--size", default="6000x4000")
    parser.add_argument("--screen", default="1920x1080")
    arguments = parser.parse_args()
    width, height = map(int, arguments.size.split("x"))
    tile = np.asarray(Image.open(arguments.picture).convert("RGB"))
    pixels = np.tile(tile, (-(-height // tile.shape[0]), -(-width // tile.shape[1]), 1))[:height, :width]

    with (
        tempfile.TemporaryDirectory() as folder,
        Desktop(Path(folder), arguments.screen) as desktop,
        desktop.start_gimp() as gimp,
    ):
        np.save(Path(folder) / "picture.npy", pixels)
        image_id = gimp.call(load, Path(folder) / "picture.npy")
        screen = Screen(desktop.variables["DISPLAY"])
        print(f"{'ms':44}{'median':>8}{'worst':>8}")
        # With no window manager the dialog opens in the middle of the screen or over GIMP; this strip crosses both.
        strip = (0, 300, int(arguments.screen.split("x")[0]), 4)
        report("the window appears", [screen.time_until_change(strip, lambda: gimp.start(run_dialog, image_id))])
        dialog = Dialog(desktop)
        dialog.settle()
        measure(dialog, screen)
        dialog.close("Cancel")
        gimp.finish()


if __name__ == "__main__":
    import latency  # GIMP finds functions by their module's name, which cannot be __main__

    latency.main()
