"""What line art and cut-outs make of a photograph's subject, and of its background."""

import subprocess

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage
from test_faces import CHEEKS, astronaut
from test_inked_cartoons import crossings
from test_line_art import PAGE, PLAIN, drawn, ink, mean_width
from test_photographs import COMMAND, FOLDER, alphas, photograph

HORSE = ndimage.gaussian_filter(alphas()[0], 0.7)
# Positive outside the horse, in pixels.
AWAY = ndimage.distance_transform_edt(HORSE < 0.5) - ndimage.distance_transform_edt(HORSE >= 0.5)
STRIPES = range(170, 291, 15)
ACCENTED = (*PLAIN, "--sensitivity", 5, "--accents", 60)  # so low that no line follows a stripe


def horse_on(ground, striped=False):
    coat = photograph("grass")[::-1] * 0.1 + (185, 115, 50)
    for x in STRIPES if striped else ():
        coat *= (1 - 0.13 * np.exp(-((np.arange(480) - x) / 2) ** 2))[:, None]
    return Image.fromarray(np.uint8(HORSE[..., None] * coat + (1 - HORSE[..., None]) * ground))


def stones():
    """Sharp, and each large enough for a crayon."""
    return np.asarray(Image.fromarray(photograph("gravel")[:160, :240]).resize((480, 320), Image.LANCZOS))


def meadow():
    ground = photograph("grass") * 0.6 + (20, 70, 10)
    ground[:150] = ground[:150] * 0.1 + (160, 190, 225)
    ground = ndimage.gaussian_filter(ground, (0.7, 0.7, 0))
    return ground


@pytest.mark.parametrize("zoom", [1, 5])
def test_a_busy_background_is_cleared_round_a_closed_subject(zoom):
    picture = horse_on(stones()).resize((480 * zoom, 320 * zoom), Image.BICUBIC)
    page, everything = (ink(picture, *PAGE, "--declutter", amount)[::zoom, ::zoom] for amount in (50, 0))
    assert page[AWAY > 45].sum() < everything[AWAY > 45].sum() / 5
    assert ndimage.maximum_filter(page, 7)[np.abs(AWAY) <= 1].mean() > 0.9


def test_the_horizon_stays_and_is_finer_than_the_subject():
    lines = ink(horse_on(meadow()), *PAGE)
    assert all(lines[145:155, x].max() > 0.4 for x in (2, 40, 420, 477))
    assert mean_width(lines * (np.abs(AWAY) < 4)) > 1.4 * mean_width(lines * (AWAY > 15))


def test_a_horizon_that_fades_runs_on_to_the_border_but_not_through_white_paint(tmp_path):
    y, x = np.mgrid[:320, :480]
    land = np.tanh((y - 149.5) / np.exp(np.maximum(x - 380, 0) / 16))[..., None]
    ground = photograph("grass") * 0.17 + (100, 140, 130) - land * (25, 20, 40)
    picture = Image.fromarray(np.uint8(ground))
    picture.paste(horse_on(ground[:, :1]).resize((240, 160)), (20, 75), Image.open(FOLDER / "horse.png").resize((240, 160)))
    assert ink(picture, *PAGE)[135:165, 478].max() > 0.4
    hints = Image.new("RGBA", (480, 320))
    ImageDraw.Draw(hints).rectangle((455, 100, 475, 200), "white")
    hints.save(tmp_path / "hints.png")
    lines = ink(picture, *PAGE, "--hints", tmp_path / "hints.png")
    assert lines[100:200, 457:473].max() == 0 < lines[135:165, 330].max()


@pytest.mark.parametrize("radius", [60, 90])
def test_a_subject_is_closed_where_it_melts_into_its_ground(radius, tmp_path):
    y, x = np.mgrid[:320, :480]
    sharp = np.asarray(horse_on(meadow()), float)
    melted = np.clip(3 - 3 * np.hypot(x - 200, y - 90) / radius, 0, 1)[..., None]
    picture = Image.fromarray(np.uint8(melted * ndimage.gaussian_filter(sharp, (28, 28, 0)) + (1 - melted) * sharp))
    faint = (*PAGE, "--declutter", 15)  # so that no faint edge closes it
    areas = ndimage.label(ink(picture, *faint) < 0.3)[0]
    assert 0 < areas[150, 205] != areas[3, 200]
    hints = Image.new("RGBA", (480, 320))
    ImageDraw.Draw(hints).rectangle((195, 40, 205, 170), "white")
    hints.save(tmp_path / "hints.png")
    assert ink(picture, *faint, "--hints", tmp_path / "hints.png")[43:168, 198:203].max() == 0


def test_a_line_of_the_background_does_not_end_in_the_open_unless_it_is_painted(tmp_path):
    y, x = np.mgrid[:320, :480]
    bank = np.tanh(np.hypot(x - 560, y - 330) - 190) * np.clip((y - 135) / 30, 0, 1) * np.clip((255 - y) / 30, 0, 1)
    picture = horse_on(photograph("grass") * 0.2 + (100, 140, 90) + 40 * bank[..., None])
    assert ink(picture, *PAGE)[AWAY > 20].sum() < 5
    assert ink(picture, "--preset", "photo-outlines", "--background", "paper")[AWAY > 20].sum() > 50
    hints = Image.new("RGBA", (480, 320))
    ImageDraw.Draw(hints).line((430, 20, 460, 90), "black", 2)
    hints.save(tmp_path / "hints.png")
    assert ink(picture, *PAGE, "--hints", tmp_path / "hints.png")[55, 441:450].max() > 0.3


def test_faint_stripes_get_one_accent_each_on_the_subject_alone():
    ground = meadow()
    ground[240:, 400:470:12] *= 0.75
    picture = horse_on(ground, striped=True)
    accented, plain = ink(picture, *ACCENTED), ink(picture, *ACCENTED, "--accents", 0)
    flank = np.s_[140, STRIPES.start - 5:STRIPES.stop + 5]
    assert (crossings(2 * accented[flank]), crossings(2 * plain[flank])) == (len(STRIPES), 0)
    assert all(accented[140, x - 1:x + 2].max() > 0.2 for x in STRIPES)
    assert (accented - plain)[AWAY > 15].max() < 0.01


def test_white_paint_erases_accents(tmp_path):
    hints = Image.new("RGBA", (480, 320))
    ImageDraw.Draw(hints).rectangle((160, 130, 235, 150), "white")
    hints.save(tmp_path / "hints.png")
    lines = ink(horse_on(meadow(), striped=True), *ACCENTED, "--hints", tmp_path / "hints.png")
    assert lines[133:148, 163:233].max() == 0 < lines[140, 240:280].max()


def test_hair_has_accents_and_skin_has_none():
    accents = ink(astronaut(2), *PAGE, "--accents", 100) - ink(astronaut(2), *PAGE, "--accents", 0)
    assert accents[50:130, 340:480].sum() > 100
    assert accents[190:310, 2 * CHEEKS[0][0]:2 * CHEEKS[1][0]].max() == 0


def test_a_cartoon_has_no_background_and_gets_no_accents():
    def paint(pen):
        pen.ellipse((700, 300, 1700, 1300), "#f8d0a0", "#101010", 12)
        pen.arc((900, 500, 1500, 1100), 30, 150, "#d8b488", 14)
        for x in range(60, 500, 150):
            for y in range(60, 1500, 150):
                pen.rectangle((x, y, x + 90, y + 90), "#f8f0c0")

    lines = ink(drawn(paint), *PAGE)
    assert ndimage.label(lines[:, :140] < 0.4)[1] == 31
    assert (lines == ink(drawn(paint), *PAGE, "--accents", 0)).all()


def test_a_frame_does_not_make_a_photograph_a_drawing():
    picture = ImageOps.expand(ImageOps.expand(Image.fromarray(photograph("cat")), 6, "black"), 10, "white")
    assert (ink(picture, *PAGE) - ink(picture, *PAGE, "--accents", 0)).sum() > 300


def test_black_hair_on_a_black_ground_gets_a_crown():
    y, x = np.mgrid[:320, :480]
    lit = np.clip(12 * (1 - np.hypot((x - 204) / 52, (y - 125) / 62)), 0, 1)[..., None]
    lines = ink(Image.fromarray(np.uint8(lit * photograph("astronaut") + (1 - lit) * 12)), *PAGE)
    assert all(lines[15:50, column].max() > 0.9 for column in (180, 205, 230))


def test_a_cut_out_with_no_paint_takes_a_person_who_reaches_the_border(tmp_path):
    astronaut(1).save(tmp_path / "in.png")
    subprocess.check_call([COMMAND, "in.png", "--result", "cut-out", "-o", "out.png"], cwd=tmp_path)
    alpha = np.asarray(Image.open(tmp_path / "out.png"))[..., 3]
    assert [alpha[y, x] for x, y in ((204, 50), (204, 130), (90, 290), (110, 60), (320, 120))] == [255, 255, 255, 0, 0]
