"""The small dark marks that line art fills."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from scipy import ndimage
from test_line_art import PAGE, drawn, ink
from test_photographs import photograph


def filled(picture):
    """What is too broad to be a line."""
    return ndimage.binary_opening(ink(picture, *PAGE, "--accents", 0) > 0.5, np.ones((4, 4)))


def furry_head(eye_radius):
    """With two ragged eyes, at (260, 170) and (340, 170), and a glint in each."""
    rng = np.random.default_rng(3)
    y, x = np.mgrid[:400, :600]
    fur = ndimage.gaussian_filter(rng.normal(0, 1, y.shape), 1.2)
    from_eye = np.hypot(np.abs(x - 300) - 40, y - 170)
    tone = np.clip(from_eye / eye_radius + 0.7 * fur - 0.8, 0.03, 0.4) * 2.5 * (1 + 0.3 * fur)
    tone[from_eye < eye_radius / 5] = 1.3
    head = np.clip((130 - np.hypot(x - 300, y - 200)) / 3 + 3 * fur, 0, 1)[..., None]
    ground = np.add((70, 100, 60), 40 * fur[..., None])
    return Image.fromarray(np.uint8(np.clip(head * tone[..., None] * (200, 160, 110) + (1 - head) * ground, 0, 255)))


def photographed(picture, blur):
    """With a texture along the foot, so that it is no drawing."""
    soft = picture.filter(ImageFilter.GaussianBlur(blur))
    soft.paste(Image.fromarray(photograph("grass")).resize((600, 400)), (0, 340))
    return soft


def test_pupils_and_bold_letters_are_solid_and_large_shapes_are_not():
    def paint(pen):
        pen.ellipse((300, 300, 390, 390), "#201810")
        pen.ellipse((1400, 200, 2200, 1000), "#201810")
        pen.text((200, 1200), "OPEN HOUSE", "#101010", ImageFont.truetype("DejaVuSans-Bold.ttf", 150))

    picture = drawn(paint)
    dark = np.asarray(picture.convert("L")) < 60
    solid, hollow = ink(picture, *PAGE), ink(picture, *PAGE, "--solid-marks=false")
    assert solid[80:92, 80:92].min() > 0.9 > 0.1 > hollow[83:89, 83:89].max()
    assert solid[290:][dark[290:]].mean() > 0.95
    assert solid[120:180, 420:480].max() == 0


def test_a_soft_streak_of_shadow_is_no_solid_mark_and_a_soft_eye_is():
    def paint(pen):
        pen.ellipse((500, 700, 580, 780), "#201810")
        pen.line((1400, 650, 1440, 720, 1420, 820), "#201810", 34)

    lines = ink(photographed(drawn(paint), 1.6), *PAGE, "--accents", 0, "--declutter", 0)
    assert lines[185, 135] == 1 and lines[180, 359] < 0.5


def test_both_pupils_of_a_cat_are_solid_and_little_else_is():
    marks = ndimage.label(filled(Image.fromarray(photograph("cat"))))[0]
    pupils = [marks[125, 179], marks[144, 333]]
    assert all(pupils) and np.isin(marks, pupils).sum() > 0.7 * (marks > 0).sum()


def test_an_eye_in_fur_is_round_and_keeps_its_glint():
    eye = ink(furry_head(13), *PAGE, "--accents", 0)[145:195, 235:285] > 0.5
    outline = max(cv2.findContours(eye.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)
    assert cv2.contourArea(outline) > 0.95 * cv2.contourArea(cv2.convexHull(outline)) > 250
    assert 10 < (ndimage.binary_fill_holes(eye) & ~eye).sum() < 60


@pytest.mark.parametrize("name", ["grass", "gravel"])
def test_few_shadows_in_a_texture_are_marks(name):
    picture = Image.fromarray(photograph(name)).convert("RGB")
    assert ndimage.label(filled(picture.crop((0, 0, 120, 120)).resize((480, 480), Image.BICUBIC)))[1] < 12


def test_small_and_coloured_letters_are_all_solid_and_a_coloured_spot_is_not():
    def paint(pen):
        pen.text((100, 200), "Happy birthday, Lily", "#203080", ImageFont.truetype("DejaVuSans.ttf", 76))
        pen.text((100, 400), "Happy birthday, Lily", "#208030", ImageFont.truetype("DejaVuSans-Bold.ttf", 140))
        pen.ellipse((1000, 1000, 1100, 1100), "#c02020")

    picture = drawn(paint, ground="#ffe8c0", zoom=2)
    lines = ink(picture, *PAGE)
    letters, count = ndimage.label(np.asarray(picture.convert("L"))[:400] < 130)
    assert ndimage.mean(lines[:400], letters, range(1, count + 1)).min() > 0.5
    assert lines[520:530, 520:530].max() == 0


def test_dark_grass_round_a_page_of_print_is_not_ink():
    picture = Image.fromarray(photograph("grass") // 5).convert("RGB").resize((800, 600), Image.BICUBIC)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((250, 150, 550, 450), "white")
    for y in range(170, 420, 24):
        pen.text((265, y), "Once upon a time there was", "black", ImageFont.truetype("DejaVuSans.ttf", 19))
    assert ink(picture, *PAGE)[:140].mean() < 0.03


def test_stark_spots_on_a_coat_are_solid():
    spots = [(x, y) for x in range(240, 361, 24) for y in range(200, 273, 24)]
    head, (y, x) = np.asarray(furry_head(1), float), np.mgrid[:400, :600]
    for across, down in spots:
        head *= np.clip(0.55 + (np.hypot(x - across, y - down) - 4) / 3, 0.1, 1)[..., None]
    marks = filled(Image.fromarray(np.uint8(head)))
    assert sum(marks[down, across] for across, down in spots) > 0.8 * len(spots)
