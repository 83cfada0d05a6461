"""Measures how soon the real dialog answers."""

import ctypes
import math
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
QUIET = 0.15  # seconds without a change, after which the screen is at rest
SLIDERS = {"Lines": ["Line width", "Shortest line"], "Paths": ["Path tolerance"], "Selection": ["Offset"]}
BRUSHES = {
    "Lines": ["Line", "No line", "More detail", "Less detail"],
    "Regions": ["Line", "No line"],
    "Selection": ["Keep", "Drop"],
}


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

    def release(self) -> None:
        self.test.XTestFakeButtonEvent(self.display, 1, 0, 0)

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

    def time_until_still(self, box: Box, act: Callable[[], object], busy: Callable[[], bool]) -> float:
        """Until the last change, as a first drawing may be of the old result. NaN if nothing changes."""
        seen, start, changed = self.pixels(box), time.perf_counter(), math.nan
        act()
        for _ in range(2):  # the dialog is idle a little before its drawing shows
            since = time.perf_counter()
            while time.perf_counter() - since < QUIET / 2 or busy():
                if (now := self.pixels(box)) != seen:
                    seen, since = now, time.perf_counter()
                    changed = since - start
                time.sleep(0.002)
        return changed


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
            while dialog.busy():
                time.sleep(0.003)
            return time.perf_counter() - start

        times = best_in_turns({name: partial(run, str(job["method"]), str(job["result"])) for name, job in JOBS.items()}, rounds)
        dialog.preset("Colouring page")
        return times | best_in_turns({"contours, line art": partial(run, "contours", "lines")}, rounds)


def _time_keys(dialog: Dialog, screen: Screen, box: Box, keys: list[str]) -> list[float]:
    return [screen.time_until_still(box, partial(screen.key, key), dialog.busy) for key in keys]


def _time_stroke(dialog: Dialog, screen: Screen, box: Box, start: float) -> float:
    """From lifting the brush, whose paint shows at once, until its effect shows. `start` is a share of the width."""
    _, _, width, height = box_of(dialog.preview)
    dialog.point_at(int(start * width), height // 2 - 10, "mousedown", 1, "mousemove_relative", width // 8, 20)
    time.sleep(QUIET)
    return screen.time_until_still(box, screen.release, dialog.busy)


def time_responses(desktop: Desktop, pixels: np.ndarray) -> dict[str, Column]:
    """From an X input event until the screen has changed for the last time."""
    with opened(desktop, pixels) as (dialog, screen, appearing):
        times = {"The window appears": [appearing], "Zoom": [], "Pan": []}
        dialog.expand()
        dialog.view("Overlay")  # the slowest view, and one in which every move shows
        left, top, width, height = box_of(dialog.preview)
        middle = (left + 4, top + height // 2 - 30, width - 8, 60)
        time_keys = partial(_time_keys, dialog, screen, middle)
        results = [item.get_name() for item in dialog.choices("Result")]

        def come_to_rest(*keys: str) -> None:
            dialog.keys(*keys)
            dialog.settle()
            time.sleep(QUIET)

        for result in results:
            dialog.choose("Result", result)
            dialog.preview.grab_focus()
            come_to_rest("0")
            times["Zoom"] += time_keys(["equal", "1", "3", "minus"])
            times["Pan"] += time_keys(["Right", "Down"])
            come_to_rest("0", "alt+n")
            times[f"Sensitivity, {result.lower()}"] = time_keys(["Prior", "Next"] * 3)
            for slider in SLIDERS.get(result, []):
                dialog.find("spin button", slider).grab_focus()
                times[slider] = time_keys(["Prior", "Next"] * 3)

        for result, brushes in BRUSHES.items():
            dialog.choose("Result", result)
            for index, brush in enumerate(brushes):
                dialog.take(brush)
                starts = [0.1 + 0.13 * index, 0.5 + 0.13 * index]
                times[f"Stroke of {brush}, {result.lower()}"] = [_time_stroke(dialog, screen, middle, start) for start in starts]
                if result != "Selection":
                    dialog.press("Erase all hints")

        dialog.press("Erase all hints")
        dialog.preset("Colouring page")
        come_to_rest("alt+n")
        times["Sensitivity, line art"] = time_keys(["Prior", "Next"] * 3)
    # An event that changed nothing in view has no time.
    times = {name: [seconds for seconds in each if not math.isnan(seconds)] or [math.nan] for name, each in times.items()}
    summaries: dict[str, Callable[[list[float]], float]] = {"Median": statistics.median, "Worst": max}
    return {title: {name: 1000 * summary(each) for name, each in times.items()} for title, summary in summaries.items()}
