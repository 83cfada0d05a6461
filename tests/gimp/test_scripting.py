"""The examples of docs/scripting.md, run as they are printed."""

import contextlib
import re
from pathlib import Path

import numpy as np
from harness import in_gimp
from images import Gimp, new_image, read, relax, selection_of, strokes_of
from pictures import shapes
from PIL import Image

MANUAL = Path(__file__).parents[2] / "docs/scripting.md"


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL.read_text(), re.DOTALL)


def run_scheme(script):
    procedure = Gimp.get_pdb().lookup_procedure("plug-in-script-fu-eval")
    config = procedure.create_config()
    config.set_property("script", script)
    assert procedure.run(config).index(0) == Gimp.PDBStatusType.SUCCESS, Gimp.get_pdb().get_last_error()


def assert_outlined_and_cut_out(image, source):
    layer = image.get_layers()[0]
    assert len(image.get_layers()) == 2 and layer.get_name() == "Outlines"
    assert len(strokes_of(image.get_paths()[0])) == 2
    assert selection_of(image)[60, 50] == selection_of(image)[70, 140] == 255 and selection_of(image)[5, 5] == 0
    Gimp.Selection.none(image)
    assert (read(layer, 4) == read(relax(source, result="lines", **LINES), 4)).all()


LINES = {"sensitivity": 40.0, "line-width": 2.0}


@in_gimp
def test_the_python_examples(tmp_path):
    image, source = new_image(shapes())
    Image.fromarray(shapes()).save(tmp_path / "photo.png")
    names = {}
    with contextlib.chdir(tmp_path):
        for example in examples("python"):
            exec(example, names)
    assert_outlined_and_cut_out(image, source)
    page = np.asarray(Image.open(tmp_path / "photo-page.png").convert("L"))
    assert page[5, 5] == page[60, 50] == 255 and page[29:31, 50].min() < 64


@in_gimp
def test_the_script_fu_example():
    image, source = new_image(shapes())
    (example,) = examples("scheme")
    run_scheme(example)
    assert_outlined_and_cut_out(image, source)
