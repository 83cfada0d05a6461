"""Line art of pictures that have ink lines already."""

import io

import numpy as np
import pytest
from PIL import Image, ImageFilter
from scipy import ndimage
from test_faces import astronaut
from test_line_art import PAGE, drawn, ink, mean_width
from test_photographs import photograph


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


def as_scan(picture):
    """Soft and grainy, on cream paper."""
    soft = np.asarray(picture.filter(ImageFilter.GaussianBlur(1.2)), float)
    grain = np.random.default_rng(1).normal(0, 4, (*soft.shape[:2], 1))
    return as_jpeg(Image.fromarray(np.uint8(np.clip((28 + 0.8 * soft) * (1, 0.97, 0.9) + grain, 0, 255))))


@pytest.mark.parametrize("copy", [Image.Image.copy, as_jpeg, as_scan])
@pytest.mark.parametrize("width", [6, 14])
def test_ink_and_pupils_that_run_into_a_black_area_are_solid_and_it_is_not(copy, width):
    def paint(pen):
        pen.ellipse((600, 200, 1800, 1400), "#f8d0a0", "black", 4 * width)
        pen.chord((600, 200, 1800, 1400), 190, 350, "black")
        pen.ellipse((1150, 680, 1250, 800), "black")
        pen.line((1780, 800, 2300, 800), "black", 8 * width)

    lines = ink(copy(drawn(paint, ground="white")), *PAGE)
    assert crossings(lines[260]) == 2 and crossings(lines[:, 520]) == 1
    assert lines[182:195, 295:305].min() > 0.9 > 0.1 > lines[80:150, 270:330].max()
    assert areas(lines) == 3


def test_a_fine_light_line_on_black_is_drawn_once():
    def paint(pen):
        pen.ellipse((600, 200, 1800, 1400), "black")
        pen.line((1200, 400, 1200, 1200), "white", 6)

    assert crossings(ink(drawn(paint, ground="white"), *PAGE)[200]) == 3


def test_the_ink_of_a_cartoon_with_a_textured_fill_is_drawn_once():
    def paint(pen):
        for left in (200, 1300):
            pen.ellipse((left, 300, left + 900, 1300), "#f8d0a0", "black", 20)

    flat = np.asarray(drawn(paint, ground="white"), float)
    texture = np.asarray(Image.fromarray(photograph("grass")).resize((600, 400))) / 255
    picture = np.where(flat[..., 2:] == 0xA0, flat * (0.8 + 0.2 * texture), flat)
    assert crossings(ink(Image.fromarray(np.uint8(picture)), *PAGE, "--accents", 0)[200]) == 4


def test_a_face_in_flat_colours_keeps_its_own_features():
    photo = astronaut(1)
    cel = np.array(photo)
    tones = np.asarray(photo.convert("L"))[75:165, 165:245]
    skin = cel[75:165, 165:245]
    skin[tones > np.percentile(tones, 40)] = 225, 190, 165
    picture = Image.fromarray(cel)
    assert (ink(picture, *PAGE) == ink(picture, *PAGE, "--faces=no")).all()
