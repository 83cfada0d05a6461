"""People's faces, in the default result and in line art."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage
from test_line_art import PAGE, ink
from test_photographs import edges, photograph

# In the astronaut's picture, as x and y. Model-labelled.
IRISES, MOUTH_CORNERS, TEETH, NOSE = [(183, 101), (227, 103)], [(185, 141), (222, 142)], (203, 146), (204, 130)
CHEEKS = [(176, 126), (233, 128)]


def astronaut(zoom, canvas=None):
    picture = Image.fromarray(photograph("astronaut")).resize((round(480 * zoom), round(320 * zoom)), Image.LANCZOS)
    page = Image.new("RGB", canvas or picture.size, "#c8c0b8")
    page.paste(picture)
    return page


def distances(lines, points, zoom):
    """To the nearest line, in the pixels of the astronaut's own picture."""
    away = ndimage.distance_transform_edt(~lines[:round(200 * zoom), :round(300 * zoom)])
    return [away[int(y * zoom), int(x * zoom)] / zoom for x, y in points]


@pytest.mark.parametrize(("zoom", "canvas"), [(0.2, (480, 320)), (0.3, (480, 320)), (1, (3000, 2000)), (1.6, (6000, 4000))])
def test_a_small_face_has_its_features(zoom, canvas):
    picture, features = astronaut(zoom, canvas), [*IRISES, *MOUTH_CORNERS, NOSE]
    assert max(distances(edges(picture), features, zoom)) < max(4.5, 1.5 / zoom)
    assert max(distances(edges(picture, "--faces=no"), features, zoom)) > 10


def test_eyes_and_a_smile_are_closed_and_the_cheeks_are_clear():
    lines = edges(astronaut(2))
    areas = ndimage.label(~lines)[0]
    for x, y in [*IRISES, TEETH]:
        assert 20 < (areas == areas[2 * y, 2 * x]).sum() < 1200
    assert min(distances(lines, CHEEKS, 2)) > 3


@pytest.mark.parametrize("name", ["cat", "cup", "grass", "gravel"])
def test_other_things_get_no_features(name):
    picture = Image.fromarray(photograph(name))
    assert (edges(picture) == edges(picture, "--faces=no")).all()


def test_a_drawing_of_a_face_keeps_the_artists_lines():
    grey = np.asarray(astronaut(2).convert("L"), float)
    shade = ndimage.gaussian_filter(grey, 1.5) / (ndimage.gaussian_filter(grey, 8) + 1)
    drawing = Image.fromarray(np.uint8(np.where(shade < 0.9, 0, 255))).convert("RGB")
    assert (edges(drawing) == edges(drawing, "--faces=no")).all()


@pytest.mark.parametrize("options", [("--min-region", 150), ("--kind", "photograph"), ("--iterations", 0)])
def test_settings_that_features_would_break_get_none(options):
    picture = astronaut(1)
    assert (edges(picture, *options) == edges(picture, *options, "--faces=no")).all()


@pytest.mark.parametrize("zoom", [1, 4])
def test_a_colouring_page_has_dark_eyes_white_teeth_and_a_closed_face(zoom):
    lines = ink(astronaut(zoom), *PAGE)

    def around(x, y, reach):
        return lines[zoom * (y - reach):zoom * (y + reach + 1), zoom * (x - reach):zoom * (x + reach + 1)]

    assert min(around(*iris, 2).mean() for iris in IRISES) > 0.7
    assert around(203, 145, 0).max() < 0.3
    assert max(around(*cheek, 4).max() for cheek in CHEEKS) == 0
    areas = ndimage.label(lines < 0.3)[0]
    assert 5000 < (areas == areas[zoom * CHEEKS[0][1], zoom * CHEEKS[0][0]]).sum() / zoom**2 < 9000


def test_a_face_in_a_blurred_background_is_left_out_of_a_page():
    picture = astronaut(1, (960, 320)).filter(ImageFilter.GaussianBlur(3))
    picture.paste(astronaut(1), (480, 0))
    lines = ink(picture, *PAGE)
    assert lines[90:160, 165:245].max() == 0 < lines[101, 480 + 183]


@pytest.mark.parametrize("options", [PAGE, ("--result", "lines", "--background", "paper")])
def test_white_paint_erases_a_feature(options, tmp_path):
    hints = Image.new("RGBA", (480, 320))
    ImageDraw.Draw(hints).rectangle((168, 92, 198, 110), "white")
    hints.save(tmp_path / "hints.png")
    lines = ink(astronaut(1), *options, "--hints", tmp_path / "hints.png")
    assert lines[95:108, 172:195].max() == 0
    assert lines[97:110, 216:239].max() > 0.5
