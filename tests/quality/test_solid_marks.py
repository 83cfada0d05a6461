"""The small dark marks that line art fills."""

import numpy as np
from PIL import ImageFilter, ImageFont
from test_line_art import PAGE, drawn, ink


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

    lines = ink(drawn(paint).filter(ImageFilter.GaussianBlur(1.6)), *PAGE, "--accents", 0)
    assert lines[185, 135] == 1 and lines[180, 359] < 0.5
