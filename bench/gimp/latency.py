"""Measures how soon the real dialog answers."""

import ctypes
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np
from desktop import Desktop, box_of
from dialog import Dialog
from harness import PATIENCE
from images import Gimp, call
from procedure import open_picture
from timing import JOBS, METHODS, RESULTS, Column, best_in_turns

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


def _run_dialog(image_id: int) -> None:
    image = Gimp.Image.get_by_id(image_id)
    call(image, image.get_layers(), "INTERACTIVE")


@contextmanager
def opened(desktop: Desktop, pixels: np.ndarray) -> Iterator[tuple[Dialog, Screen, float]]:
    """The dialog once it is at rest, and the seconds until its window appeared."""
    with desktop.start_gimp(f"home-{time.monotonic_ns()}") as gimp:
        image_id = open_picture(gimp, pixels)
        screen = Screen(desktop.variables["DISPLAY"])
        # With no window manager the dialog opens in the middle of the screen or over GIMP; this strip crosses both.
        seconds = screen.time_until_change((0, 300, 1366, 4), lambda: gimp.start(_run_dialog, image_id))
        dialog = Dialog(desktop)
        dialog.settle()
        yield dialog, screen, seconds
        dialog.close("Cancel")
        gimp.finish()


def time_previews(desktop: Desktop, pixels: np.ndarray, rounds: int) -> Column:
    """From the choice of a method until the dialog says that its preview is whole."""
    with opened(desktop, pixels) as (dialog, _, _):
        methods, results = dialog.find("combo box", "Method"), dialog.find("combo box", "Result")
        rows = [i for i, item in enumerate(dialog.choices("Method")) if not item.get_name().endswith(":")]

        def run(method: str, result: str) -> float:
            # Another method comes first, so that none of this one's stages is kept.
            methods.select_child(rows[METHODS.index("maxima" if method == "canny" else "canny")])
            results.select_child(0)
            dialog.settle()
            results.select_child(RESULTS.index(result))  # its work is cancelled at once
            start = time.perf_counter()
            methods.select_child(rows[METHODS.index(method)])
            while dialog.status().endswith("…"):
                time.sleep(0.003)
            return time.perf_counter() - start

        return best_in_turns({name: partial(run, **job) for name, job in JOBS.items()}, rounds)


def time_responses(desktop: Desktop, pixels: np.ndarray) -> dict[str, Column]:
    """From an X input event to changed pixels on the screen."""
    with opened(desktop, pixels) as (dialog, screen, appearing):
        times = {"The window appears": [appearing]}
        left, top, width, height = box_of(dialog.preview)
        middle = (left + 4, top + height // 2 - 30, width - 8, 60)

        def time_keys(name: str, keys: list[str], box: Box = middle) -> None:
            for key in keys:
                dialog.settle()
                time.sleep(0.3)  # as a user would, so that each event is timed from rest
                times.setdefault(name, []).append(screen.time_until_change(box, partial(screen.key, key)))

        dialog.view("Overlay")  # the slowest view, and one in which every move shows
        for index, result in enumerate(RESULTS[:4]):
            dialog.choose("Result", index)
            dialog.point_at(5, 5, "click", 1, "key", "0")
            time_keys("Zoom", ["equal"] * 14 + ["minus"] * 9)
            time_keys("Pan", ["Right", "Down", "Left", "Up"] * 3)
            dialog.keys("0", "alt+n")
            time_keys(f"Sensitivity, {result}", ["Prior", "Next"] * 4)
        dialog.expand()
        dialog.find("spin button", "Noise level").grab_focus()
        time_keys("Another setting, until progress shows", ["Prior", "Next"] * 2, (left, top + height + 2, 300, 30))
    summaries: dict[str, Callable[[list[float]], float]] = {"Median": statistics.median, "Worst": max}
    return {title: {name: 1000 * summary(each) for name, each in times.items()} for title, summary in summaries.items()}
