"""Times the procedure, and filters, inside one gimp-console, from the call to the finished layer."""

import shutil
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from harness import Session, build_folder
from images import Gimp, add_filter, new_image, relax
from timing import JOBS, LINE_ART, Column, Settings, best_in_turns, seconds_of


def _load(file: Path) -> int:
    return new_image(np.load(file))[0].get_id()


def open_picture(gimp: Session, pixels: np.ndarray) -> int:
    """Gives the image's id."""
    with tempfile.NamedTemporaryFile(suffix=".npy") as file:
        np.save(file.name, pixels)
        return int(gimp.call(_load, Path(file.name)))


def _run_on_copy(image_id: int, operation: str | None, settings: Settings) -> float:
    image = Gimp.Image.get_by_id(image_id).duplicate()
    layer = image.get_layers()[0]
    seconds = seconds_of(lambda: add_filter(layer, operation, True, **settings) if operation else relax(layer, **settings))
    image.delete()
    return seconds


def time_jobs(operation: str | None, peer_name: str, pixels: np.ndarray, rounds: int) -> Column:
    """Through an operation, merged into the layer, or else through the procedure; and Neon beside them."""
    with tempfile.TemporaryDirectory() as folder:
        operations = Path(folder, ".local/share/gegl-0.4/plug-ins")
        operations.mkdir(parents=True)
        for module in build_folder().glob("gegl/*.so"):
            shutil.copy(module, operations)
        with Session(Path(folder)) as gimp:
            run = partial(gimp.call, _run_on_copy, open_picture(gimp, pixels))
            # The job after Neon is slowed by the memory that it gave back, so that one is not counted.
            jobs = {peer_name: partial(run, "gegl:edge-neon", {}), "spare": partial(run, operation, {})}
            for name, job in (JOBS | {"contours, line art": LINE_ART}).items():
                if not operation or job["result"] not in ("paths", "selection", "cut-out"):
                    jobs[name] = partial(run, operation, job)
            return {name: time for name, time in best_in_turns(jobs, rounds).items() if name != "spare"}
