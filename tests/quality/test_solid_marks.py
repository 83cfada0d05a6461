"""The small dark marks that line art fills."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from scipy import ndimage
from test_faces import IRISES, astronaut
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


def on_a_head(paint, blur=0.8):
    """`paint` works four times as large, on a smooth, round subject that lies on grass."""
    subject = Image.new("L", (600, 400))
    ImageDraw.Draw(subject).ellipse((130, 40, 470, 360), 255)
    coat = np.asarray(drawn(paint, ground="#d8b890").filter(ImageFilter.GaussianBlur(blur)), float)
    coat += np.random.default_rng(2).normal(0, 3, (400, 600, 1))
    grass = np.asarray(Image.fromarray(photograph("grass")).resize((600, 400))) * (0.6, 0.8, 0.4)
    return Image.composite(Image.fromarray(np.uint8(coat.clip(0, 255))), Image.fromarray(np.uint8(grass)), subject)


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
        pen.ellipse((900, 500, 980, 580), "#201810")
        pen.line((1400, 450, 1440, 520, 1420, 620), "#201810", 34)

    marks = filled(on_a_head(paint, 1.6))
    assert marks[135, 235] and not marks[110:160, 340:370].any()


def test_a_large_spot_is_solid_if_it_is_crisp_and_black_but_not_if_it_is_a_soft_shadow():
    def spot(colour, blur):
        return filled(on_a_head(lambda pen: pen.ellipse((1140, 500, 1250, 610), colour), blur))[125:152, 285:312]

    assert spot("#181008", 0.8).mean() > 0.7 and spot("#604830", 3).mean() < 0.25


def test_a_painted_number_is_solid_and_a_lone_crack_is_not():
    def paint(pen):
        pen.text((900, 600), "96", "#403830", ImageFont.truetype("DejaVuSans-Bold.ttf", 170))
        pen.line((1500, 1000, 1540, 1060, 1500, 1100, 1560, 1160), "#403830", 26)

    picture = on_a_head(paint, 1)
    dark, marks = np.asarray(picture.convert("L")) < 100, filled(picture)
    number, crack = np.s_[150:200, 220:290], np.s_[245:295, 365:400]
    assert marks[number][dark[number]].mean() > 0.85 and marks[crack][dark[crack]].mean() < 0.5


def test_stripes_are_not_filled_where_they_happen_to_be_short():
    def paint(pen):
        for i in range(9):
            pen.line((900 + 70 * i, 500, 900 + 70 * i, 620 + 40 * i), "#181008", 36)

    assert ink(on_a_head(paint), *PAGE, "--accents", 0)[135:145, 225:366:35].mean() < 0.2


def test_a_dark_roof_beside_print_is_not_ink():
    def paint(pen):
        pen.rectangle((700, 500, 1700, 560), "#181818")
        pen.text((750, 800), "Station Hotel", "black", ImageFont.truetype("DejaVuSans-Bold.ttf", 120))

    assert ink(on_a_head(paint), *PAGE, "--accents", 0)[131:134, 200:400].max() < 0.1


@pytest.mark.parametrize(("zoom", "light"), [(0.7, 1), (1, 0.6), (1.5, 1)])
def test_the_flecks_in_a_cats_fur_are_not_taken_for_eyes(zoom, light):
    picture = Image.fromarray(np.uint8(light * photograph("cat"))).resize((int(480 * zoom), int(320 * zoom)), Image.BICUBIC)
    marks, count = ndimage.label(ink(picture, *PAGE, "--accents", 0, "--line-width", 0.25) > 0.65)
    assert all(marks[int(y * zoom), int(x * zoom)] for x, y in ((179, 125), (333, 144)))
    assert count <= 4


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


def test_a_halftone_portrait_gets_its_features_and_not_its_dots():
    tones = np.asarray(astronaut(2).convert("L")) / 255
    y, x = np.mgrid[:640, :960]
    screen = 0.5 + 0.25 * (np.cos((x + y) * 0.7) + np.cos((x - y) * 0.7))
    picture = Image.fromarray(np.uint8(np.where(tones > screen, 235, 20))).convert("RGB")
    lines = ink(picture, *PAGE, "--accents", 0)
    assert all(lines[2 * y - 3:2 * y + 4, 2 * x - 3:2 * x + 4].max() > 0.9 for x, y in IRISES)
    assert ndimage.label(lines > 0.5)[1] < 400
