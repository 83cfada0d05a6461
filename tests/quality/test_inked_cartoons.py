"""Line art of pictures that have ink lines already."""

import io

import pytest
from PIL import Image
from scipy import ndimage
from test_line_art import PAGE, drawn, ink, mean_width


def crossings(row):
    return ndimage.label(row > 0.4)[1]


def areas(lines):
    return ndimage.label(lines < 0.4)[1]


def as_jpeg(picture):
    file = io.BytesIO()
    picture.save(file, "JPEG")
    return Image.open(file)


@pytest.mark.parametrize(("width", "zoom"), [(3, 1), (6, 1), (16, 1), (5, 4)])
def test_a_line_of_ink_is_drawn_once_beside_an_area_that_has_none(width, zoom):
    def paint(pen):
        pen.ellipse((200, 300, 1200, 1300), "#f8d0a0", "#101010", 4 * width)
        pen.rectangle((1500, 400, 2100, 1200), "#e05050")

    lines = ink(drawn(paint, zoom=zoom), *PAGE)
    assert [crossings(lines[y * zoom]) for y in (150, 200, 250)] == [4, 4, 4]
    assert areas(lines) == 3


@pytest.mark.parametrize(
    ("colour", "fill", "width", "zoom"),
    [
        ("#909090", "#f8d0a0", 4, 1),
        ("#8c6440", "#f8d0a0", 3, 1),
        ("#909090", "#f8d0a0", 3, 4),
        ("#909090", "#f8d0a0", 11, 1),
        ("#f096aa", "#f8d0a0", 7, 4),
        ("#969696", "#78aadc", 7, 1),
        ("#8a5a38", "#e01000", 6, 1),
    ],
)
def test_pale_ink_in_a_jpeg_is_drawn_once_even_beside_a_fill_as_dark(colour, fill, width, zoom):
    def paint(pen):
        pen.ellipse((200, 300, 1200, 1300), fill, colour, 4 * width)
        pen.line((1500, 400, 1900, 1200), colour, 4 * width)

    lines = ink(as_jpeg(drawn(paint, ground="white", zoom=zoom)), *PAGE)
    assert [crossings(lines[y * zoom]) for y in (150, 200, 250)] == [3, 3, 3]
    assert areas(lines) == 2


@pytest.mark.parametrize("width", [2, 3, 4])
def test_a_hairline_in_a_large_picture_is_one_bold_line_without_slivers(width):
    def paint(pen):
        pen.ellipse((200, 300, 1200, 1300), "#f8d0a0", "black", width)
        pen.polygon((1400, 400, 2200, 400, 2200, 1200), "#78aadc", "black", width)
        pen.polygon((1400, 400, 1400, 1200, 2200, 1200), "#78aadc", "black", width)

    lines = ink(drawn(paint, ground="white", zoom=4), *PAGE)
    assert areas(lines) == 4
    assert mean_width(lines) > 2400 / 500


def test_ink_with_small_breaks_still_closes_its_area():
    def paint(pen):
        pen.ellipse((600, 200, 1800, 1400), "#f8d0a0")
        for start in range(0, 360, 30):
            pen.arc((600, 200, 1800, 1400), start, start + 28, "black", 10)

    labels = ndimage.label(ink(drawn(paint, ground="white"), *PAGE) < 0.4)[0]
    assert labels[200, 300] != labels[5, 5]


def test_the_stripes_of_a_rainbow_are_left_to_be_coloured():
    def paint(pen):
        for i, colour in enumerate(["#f0f060", "#f0b040", "#60b060", "#4070d0", "#502880", "#201030"]):
            pen.ellipse((500 + 40 * i, 100 + 40 * i, 1900 - 40 * i, 1500 - 40 * i), colour)

    lines = ink(drawn(paint, ground="white"), *PAGE)
    assert lines[200, 130:175:10].max() < 0.1


def test_a_net_of_coloured_outlines_is_drawn_once_though_its_pens_differ():
    def paint(pen):
        pen.ellipse((100, 500, 700, 1100), "#ffe8b0", "#d06080", 64)
        pen.ellipse((1700, 500, 2300, 1100), "#ffe8b0", "#d06080", 64)
        pen.ellipse((500, 100, 1900, 1500), "#b04000", "#d06080", 44)
        pen.ellipse((800, 600, 1600, 1500), "#ffe8b0", "#d06080", 24)

    assert crossings(ink(drawn(paint, ground="white"), *PAGE)[200]) == 6
