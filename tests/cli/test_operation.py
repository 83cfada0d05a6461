"""relax:edges in GEGL alone: from the gegl command, and in a graph that changes."""

import itertools
import os
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from command import assert_same, edges, grey_scene, link_operation, noisy, read, scene, settings, write
from PIL import Image


@pytest.fixture(autouse=True)
def operation(private_folder, tmp_path, monkeypatch):
    link_operation(tmp_path / "data")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def gegl(source, *chain, **options):
    done = subprocess.run(["gegl", source, "-o", "gegl.png", "--", *chain], capture_output=True, text=True, check=True, **options)
    # On leaving, the gegl command complains of the cache of any operation that has one.
    return "".join(line for line in done.stderr.splitlines() if "cache_queue" not in line and "1 GeglBuffers" not in line)


def saved(mode):
    """The gegl command saves 16 bits."""
    subprocess.run(["vips", "colourspace", "gegl.png", "8.png", "srgb"], check=True)
    return np.asarray(Image.open("8.png").convert(mode))


def filtered(source, mode, *chain):
    assert gegl(source, *chain) == ""
    return saved(mode)


@pytest.mark.parametrize(
    ("mode", "values"),
    [
        ("L", ""),
        ("L", "method=crack sensitivity=70.5 iterations=3 rule=a collect=false"),
        ("RGBA", "result=lines line-width=2.5 line-colour=#ff8000"),
        ("RGB", "result=regions region-colours=distinct"),
    ],
)
def test_the_gegl_command_gives_the_pixels_of_ours(mode, values):
    wanted = edges("in.png", *(f"--{value}" for value in values.split()))
    assert_same(filtered("in.png", mode, "relax:edges", *values.split()), wanted)


@pytest.mark.parametrize("variables", [{"GEGL_CHUNK_SIZE": "1024"}, {"GEGL_THREADS": "5"}, {"GEGL_TILE_SIZE": "32x16"}])
def test_however_the_request_is_cut_up(variables, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    write("large.png", noisy(scene(700, 500)))
    wanted = edges("large.png")
    assert_same(filtered("large.png", "L", "relax:edges"), wanted)
    assert_same(
        filtered("large.png", "L", "relax:edges", "gegl:crop", "x=100", "y=90", "width=400", "height=99"), wanted[90:189, 100:500]
    )


def test_a_picture_away_from_the_origin():
    assert_same(filtered("in.png", "L", "gegl:translate", "x=-37", "y=205", "relax:edges"), edges("in.png"))


def test_too_large_a_picture_passes_through_with_a_message():
    chain = ["gegl:crop", "width=30000", "height=20000", "relax:edges", "gegl:crop", "width=150", "height=100"]
    message = gegl(
        write("grey.png", grey_scene()), *chain, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
    )
    assert "30000 x 20000 pixels needs" in message
    assert_same(saved("L"), grey_scene())


def in_python(script):
    start = """
import gi, numpy as np
gi.require_version("Gegl", "0.4")
from gi.repository import Gegl
Gegl.init(None)
"""
    environment = os.environ | {"G_MESSAGES_DEBUG": "GEGL"}
    done = subprocess.run(
        [sys.executable, "-u", "-c", start + script], capture_output=True, text=True, env=environment, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_properties_are_the_parameters_of_the_raster_results():
    names = in_python('print(*(p.name for p in Gegl.Operation.list_properties("relax:edges")))').splitlines()[-1].split()
    names = [name for name in names if name != "preset" and not name.endswith("-auto")]
    assert names == [name for name in settings() if name not in ("path-tolerance", "stacked", "offset", "ink-colours")]


def test_a_choice_keeps_the_number_that_saved_files_hold():
    script = """
node = Gegl.Node().create_child("relax:edges")
node.set_property("method", "crack")
print(int(node.get_property("method")))
"""
    assert in_python(script).splitlines()[-1] == "255764233"


def test_only_changed_tiles_are_looked_at_afresh():
    Path("pixels").write_bytes(read("in.png").tobytes())
    script = """
whole = Gegl.Rectangle.new(0, 0, 150, 100)
picture = Gegl.Buffer.new("R'G'B' u8", 0, 0, 150, 100)
picture.set(whole, "R'G'B' u8", open("pixels", "rb").read())
graph = Gegl.Node()
source, node = graph.create_child("gegl:buffer-source"), graph.create_child("relax:edges")
source.set_property("buffer", picture)
source.link(node)

def show(name):
    out = Gegl.Buffer.new("Y' u8", 0, 0, 150, 100)
    for row in range(0, 100, 20):
        node.blit_buffer(out, Gegl.Rectangle.new(0, row, 150, 20), 0, Gegl.AbyssPolicy.NONE)
    open(name, "wb").write(out.get(whole, 1, "Y' u8", Gegl.AbyssPolicy.NONE))
    print("shown", name)

show("first")
node.set_property("sensitivity", 80)
show("keener")
picture.set(Gegl.Rectangle.new(10, 70, 20, 20), "R'G'B' u8", bytes(1200))
show("painted")
"""
    lines = in_python(script).splitlines()
    events = [line.split()[-1] for line in lines if "shown" in line or "new picture" in line or "changed tile" in line]
    assert [event for event, _ in itertools.groupby(events)] == ["picture", "first", "keener", "tile", "painted"]
    painted = read("in.png").copy()
    painted[70:90, 10:30] = 0
    for name, source, sensitivity in [
        ("first", "in.png", 50),
        ("keener", "in.png", 80),
        ("painted", write("p.png", painted), 80),
    ]:
        assert_same(np.fromfile(name, np.uint8).reshape(100, 150), edges(source, "--sensitivity", sensitivity))
