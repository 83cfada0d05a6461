"""Times the procedure, and filters, inside one gimp-console.

    with Timer(pixels) as timer:
        timer.procedure(method="crack"), timer.filter("gegl:edge-neon"), timer.filter("relax:edges", method="crack")

EDGE_RELAX_BUILD names the build folder, and tests/gimp must be on the module path. As a program, this prints those times
for a picture: PYTHONPATH=tests/gimp EDGE_RELAX_BUILD=build python3 bench/gimp/procedure.py PICTURE
"""

import shutil
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from harness import Session, build_folder
from images import Gimp, add_filter, new_image, relax
from PIL import Image


def _load(file: Path) -> int:
    return new_image(np.load(file))[0].get_id()


def _run(image_id: int, operation: str | None, settings: dict[str, object]) -> float:
    image = Gimp.Image.get_by_id(image_id).duplicate()
    layer = image.get_layers()[0]
    start = time.perf_counter()
    if operation:
        add_filter(layer, operation, merge=True, **settings)
    else:
        relax(layer, **settings)
    seconds = time.perf_counter() - start
    image.delete()
    return seconds


class Timer(ExitStack):
    """Each time is in seconds, from the call to the finished layer, and the best of `repeats` runs on fresh copies."""

    def __init__(self, pixels: np.ndarray, repeats: int = 3) -> None:
        super().__init__()
        self.repeats = repeats
        folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        operations = folder / ".local/share/gegl-0.4/plug-ins"
        operations.mkdir(parents=True)
        for module in build_folder().glob("gegl/*.so"):
            shutil.copy(module, operations)
        self.gimp = self.enter_context(Session(folder))
        np.save(folder / "picture.npy", pixels)
        self.image_id = self.gimp.call(_load, folder / "picture.npy")

    def procedure(self, **settings: object) -> float:
        return self.filter(None, **settings)

    def filter(self, operation: str | None, **settings: object) -> float:
        """Merges a GEGL operation into the layer."""
        return min(self.gimp.call(_run, self.image_id, operation, settings) for _ in range(self.repeats))


if __name__ == "__main__":
    import procedure  # GIMP finds functions by their module's name, which cannot be __main__

    with procedure.Timer(np.asarray(Image.open(sys.argv[1]).convert("RGB"))) as timer:
        for name in None, "relax:edges", "gegl:edge-neon":
            print(f"{name or 'plug-in-edge-relax':20}{timer.filter(name) * 1000:8.0f} ms")
