"""The lines of `colouring-page`, and each parameter that makes them."""

import io
import subprocess

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage
from skimage.morphology import skeletonize
from test_photographs import COMMAND, photograph

PAGE = ("--preset", "colouring-page")
PLAIN = ("--result", "lines", "--background", "paper")


def ink(picture, *options):
    file = io.BytesIO()
    picture.save(file, "PPM")
    output = subprocess.check_output([COMMAND, "-", "-o", "-", "-f", "pgm", *map(str, options)], input=file.getvalue())
    return 1 - np.asarray(Image.open(io.BytesIO(output))) / 255


def drawn(paint, size=(600, 400), ground="#b8d8f0", zoom=1):
    """`paint` works on a picture four times as large."""
    picture = Image.new("RGB", (4 * size[0], 4 * size[1]), ground)
    paint(ImageDraw.Draw(picture))
    return picture.resize((zoom * size[0], zoom * size[1]), Image.BOX if zoom < 4 else Image.BICUBIC)


def mean_width(lines):
    return lines.sum() / skeletonize(lines > 0.4).sum() / 1.1


@pytest.mark.parametrize("zoom", [1, 6])
def test_automatic_lines_are_bold_at_any_size(zoom):
    picture = Image.fromarray(photograph("cup")).resize((480 * zoom, 320 * zoom), Image.BICUBIC)
    lines = ink(picture, *PAGE, "--solid-marks=false")
    assert 1 / 700 < mean_width(lines) / picture.width < 1 / 200


def test_outlines_are_bold_and_open_ends_taper():
    def paint(pen):
        pen.ellipse((200, 200, 1400, 1400), "#f0c080")
        pen.line((500, 800, 1100, 800), "#b08050", 5)

    options = (*PLAIN, "--line-width", 6)
    even, varied = ink(drawn(paint), *options), ink(drawn(paint), *options, "--line-variety", 80)
    inner = np.s_[190:210]
    assert abs(even[inner, 200].sum() - 6) < 0.3 and abs(even[inner, 131].sum() - 6) < 0.3
    assert varied[200, 40:60].sum() > 1.4 * varied[inner, 200].sum() > 1.4**2 * varied[inner, 129].sum() > 0


def test_a_ragged_outline_flows_and_a_square_keeps_its_corners():
    angles = np.linspace(0, 2 * np.pi, 160, endpoint=False)
    radii = 500 + np.random.default_rng(1).uniform(-22, 22, len(angles))

    def paint(pen):
        pen.polygon(list(zip(700 + radii * np.cos(angles), 800 + radii * np.sin(angles), strict=True)), "#804020")
        pen.rectangle((1500, 400, 2199, 1199), "#804020")

    def raggedness(lines):
        outline = max(cv2.findContours((lines[:, :340] > 0.4).view(np.uint8), cv2.RETR_EXTERNAL, 1)[0], key=len)
        return cv2.arcLength(cv2.approxPolyDP(outline, 0.8, True), True) / cv2.arcLength(cv2.convexHull(outline), True) - 1

    options = (*PLAIN, "--line-width", 2)
    rough, calm = ink(drawn(paint), *options), ink(drawn(paint), *options, "--calm", 70)
    assert raggedness(calm) < raggedness(rough) / 3
    assert np.abs(calm - rough)[:, 340:].max() < 0.5 < calm[100, 375]


def test_calm_rounds_the_blunt_corners_of_a_small_shape_and_not_of_a_large_one():
    def paint(pen):
        pen.regular_polygon((400, 800, 130), 6, fill="#804020")
        pen.regular_polygon((1600, 800, 600), 6, fill="#804020")

    options = (*PLAIN, "--line-width", 2)
    rough, calm = ink(drawn(paint), *options), ink(drawn(paint), *options, "--calm", 70)
    areas = [ndimage.binary_fill_holes(lines[:, :200] > 0.4).sum() for lines in (rough, calm)]
    assert areas[1] > 1.04 * areas[0]
    assert np.abs(calm - rough)[:, 200:].max() < 0.5


def test_a_blurred_background_is_left_out_and_the_subject_stays_closed():
    rng = np.random.default_rng(2)
    clutter = ndimage.zoom(rng.integers(40, 230, (8, 12, 3)).astype(float), (50, 50, 1), order=0)
    y, x = np.mgrid[:400, :600]
    radius = np.hypot(x - 300, y - 200)
    alpha = np.clip(110.5 - radius, 0, 1)[..., None]
    picture = Image.fromarray(np.uint8(alpha * (255, 250, 240) + (1 - alpha) * ndimage.gaussian_filter(clutter, (5, 5, 0))))
    page, everything = ink(picture, *PAGE), ink(picture, *PAGE, "--declutter", 0)
    assert page[radius > 150].sum() < everything[radius > 150].sum() / 10
    areas = ndimage.label(page < 0.4)[0]
    assert abs((areas == areas[200, 300]).sum() / (np.pi * 110**2) - 1) < 0.05


def test_declutter_closes_a_gap_in_an_outline():
    def paint(pen):
        pen.ellipse((600, 200, 1800, 1400), None, "#202020", 6)
        pen.rectangle((1175, 150, 1225, 250), "white")

    picture = drawn(paint, ground="white")
    assert [ndimage.label(ink(picture, *PAGE, "--declutter", amount) < 0.3)[1] for amount in (0, 70)] == [1, 2]


def test_white_and_red_hints_erase_solid_marks(tmp_path):
    def paint(pen):
        for x in (300, 1100, 1900):
            pen.ellipse((x, 700, x + 90, 790), "#201810")

    hints = Image.new("RGBA", (600, 400))
    ImageDraw.Draw(hints).ellipse((60, 160, 112, 212), "white")
    ImageDraw.Draw(hints).ellipse((481, 181, 491, 191), "red")
    hints.save(tmp_path / "hints.png")
    lines = ink(drawn(paint), *PAGE, "--hints", tmp_path / "hints.png")
    assert [lines[186, x] for x in (86, 286, 486)] == [0, 1, 0]
