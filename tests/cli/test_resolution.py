"""A result is as large on paper as its source."""

import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest
import tifffile
from command import run, scene, write
from PIL import Image

OUTPUTS = ["png", "tif", "jpg", "webp", "svg"]


def dots_per_inch(path):
    """As the file states them, or None."""
    if path.endswith("svg"):
        svg = ElementTree.parse(path).getroot()
        sides, pixels = (svg.get("width"), svg.get("height")), svg.get("viewBox").split()[2:]
        if list(sides) == pixels:
            return None
        assert all(side.endswith("mm") for side in sides)
        return tuple(int(count) / float(side[:-2]) * 25.4 for count, side in zip(pixels, sides, strict=True))
    picture = Image.open(path)
    if path.endswith(("tif", "webp")):
        tags = picture.getexif()
        return tuple(float(tags[tag]) * {2: 1, 3: 2.54}[tags[296]] for tag in (282, 283)) if tags[296] != 1 else None
    return picture.info.get("dpi")


def kept(source, extension):
    run(source, "-o", f"out.{extension}")
    return dots_per_inch(f"out.{extension}")


@pytest.mark.parametrize("extension", OUTPUTS)
@pytest.mark.parametrize("source", ["a.png", "a.jpg", "a.tif", "a.bmp"])
@pytest.mark.parametrize("dpi", [(300, 300), (204, 98)], ids=str)
def test_the_resolution_is_kept(source, extension, dpi):
    assert kept(write(source, scene(), dpi=dpi), extension) == pytest.approx(dpi, abs=0.02)


@pytest.mark.parametrize("extension", OUTPUTS)
@pytest.mark.parametrize("source", ["a.png", "a.jpg", "a.tif", "a.gif", "a.webp", "a.ppm"])
def test_none_is_made_up(source, extension):
    assert kept(write(source, scene()), extension) is None


@pytest.mark.parametrize("extension", OUTPUTS)
def test_dots_to_the_centimetre(extension):
    tifffile.imwrite("a.tif", scene(), resolution=(40, 120), resolutionunit="centimeter")
    assert kept("a.tif", extension) == pytest.approx((101.6, 304.8), abs=0.02)


def test_a_bare_ratio_is_no_resolution():
    tifffile.imwrite("a.tif", scene(), resolution=(300, 300), resolutionunit="none")
    assert kept("a.tif", "svg") is None
    bmp = bytearray(Path(write("a.bmp", scene())).read_bytes())
    struct.pack_into("<2i", bmp, 38, 0, 0)
    Path("a.bmp").write_bytes(bmp)
    assert kept("a.bmp", "svg") is None


def test_the_resolution_turns_with_the_picture():
    tifffile.imwrite("a.tif", scene(), resolution=(200, 100), resolutionunit="inch", extratags=[(274, 3, 1, 6, True)])
    assert kept("a.tif", "png") == pytest.approx((100, 200), abs=0.02)


def test_an_svg_is_in_millimetres_and_fills_them():
    svg = ElementTree.fromstring(run(write("a.png", scene(600, 300), dpi=(300, 100)), "-o", "-", "-f", "svg"))
    assert svg.attrib == {"width": "50.8mm", "height": "76.2mm", "viewBox": "0 0 600 300", "preserveAspectRatio": "none"}
