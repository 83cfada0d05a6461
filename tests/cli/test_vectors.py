"""SVG files of filled shapes, as librsvg draws them."""

import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from command import read, run, scene, write
from PIL import Image, ImageDraw


def drawn(path, zoom=1):
    subprocess.run(["rsvg-convert", "--zoom", str(zoom), path, "-o", "drawn.png"], check=True)
    return np.asarray(Image.open("drawn.png").convert("RGBA")).astype(int)


def fills(path):
    return [group.get("fill") for group in ElementTree.parse(path).getroot() if group.get("fill") != "none"]


def pie(ground):
    """Three dark slices, between which any ground would show."""
    picture = Image.new("RGBA", (480, 480), ground)
    for start, colour in (10, "#800000"), (130, "#000090"), (250, "#006000"):
        ImageDraw.Draw(picture).pieslice((40, 40, 440, 440), start, start + 120, colour)
    return write("pie.png", np.asarray(picture.reduce(4)))


@pytest.mark.parametrize("stacked", ["yes", "no"])
@pytest.mark.parametrize("ground", ["#ffffffff", "#00000000"])
def test_no_hairline_shows_between_neighbours(ground, stacked):
    run(pie(ground), "-o", "out.svg", "--result", "regions", "--stacked", stacked)
    for zoom in 1, 3:
        pixels = drawn("out.svg", zoom)
        middle = pixels[int(30 * zoom) : int(90 * zoom), int(30 * zoom) : int(90 * zoom)]
        assert middle[..., 3].min() >= 245 and middle[..., :3].min(2).max() <= 12
        assert pixels[1, 1, 3] == int(ground[-2:], 16)


@pytest.mark.parametrize("method", ["contours", "crack", "canny"])
def test_the_shapes_look_like_the_regions(method):
    options = [write("in.png", scene()), "--result", "regions", "--method", method]
    run(*options, "-o", "out.svg")
    run(*options, "-o", "out.png")
    assert np.mean(abs(drawn("out.svg")[..., :3] - read("out.png")).max(2) > 8) < 0.05
    assert len(fills("out.svg")) == len(np.unique(read("out.png").reshape(-1, 3), axis=0)) > 1


def test_colours_limits_the_groups():
    run(pie("#ffffffff"), "-o", "out.svg", "--result", "regions", "--colours", 2)
    assert len(fills("out.svg")) == 2


def test_a_cut_line_may_reach_beyond_the_picture():
    points = [word for point in ("60,90", "30,50", "80,40") for word in ("--point", point)]
    run(pie("#ffffffff"), "-o", "out.svg", "--result", "selection", *points, "--offset", 20)
    assert drawn("out.svg")[..., 3].sum() / 255 == pytest.approx(np.pi * 70**2, rel=0.02)


def test_what_hints_drop_is_left_out():
    hints = np.zeros((120, 120, 4), np.uint8)
    hints[85:91, 57:63], hints[47:53, 27:33], hints[2:8, 2:8] = (0, 255, 0, 255), (255, 0, 0, 255), (255, 0, 0, 255)
    options = [pie("#ffffffff"), "--result", "regions", "--hints", write("hints.png", hints)]
    run(*options, "-o", "out.svg")
    run(*options, "-o", "out.png")
    opacity = drawn("out.svg")[..., 3]
    assert opacity[88, 60] == 255 and opacity[50, 30] == 0
    assert np.mean(abs(opacity - read("out.png")[..., 3]) > 128) < 0.01


def test_the_preset_traces_a_logo_in_its_own_colours():
    run(pie("#00000000"), "-o", "out.svg", "--preset", "colour-trace")
    assert sorted(fills("out.svg")) == ["#000090", "#006000", "#800000"]
