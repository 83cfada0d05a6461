"""Flats arrive ready to paint: the ink still shows, and the paper outside has no colour."""

import numpy as np
import pytest
from harness import in_gimp
from images import Gimp, add_layer, new_image, read, relax

FLATS = {"method": "centre-lines", "result": "regions", "region_colours": "distinct"}
INSIDE, ON_INK, OUTSIDE = (60, 70), (60, 110), (5, 5)


def drawing(ink, inside, outside):
    """A ring, with the given samples on it, in it and around it."""
    y, x = np.mgrid[:120, :140]
    distance = np.hypot(x - 70, y - 60)[..., None]
    return np.where(abs(distance - 40) < 2.5, ink, np.where(distance < 40, inside, outside)).astype(np.uint8)


def visible(image):
    pixels = read(Gimp.Layer.new_from_visible(image, image, "visible"), 4).astype(int)
    return pixels * (pixels[..., 3:] > 0)


@pytest.mark.parametrize(
    ("ink", "inside", "outside", "mode", "under"),
    [
        ([0, 0, 0], [255] * 3, [255] * 3, "MULTIPLY", False),
        ([0, 0, 0, 255], [255] * 4, [255] * 4, "MULTIPLY", False),
        ([0, 0, 0, 255], [255] * 4, [0] * 4, "MULTIPLY", False),
        ([255] * 3, [0] * 3, [0] * 3, "SCREEN", False),
        ([0, 0, 0, 255], [0] * 4, [0] * 4, "NORMAL", True),
    ],
)
@in_gimp
def test_the_ink_shows_and_its_layer_is_unchanged(ink, inside, outside, mode, under):
    picture = drawing(ink, inside, outside)
    image, source = new_image(picture)
    before = visible(image)
    flats = relax(source, **FLATS)
    assert flats.get_mode() == getattr(Gimp.LayerMode, mode)
    assert image.get_item_position(flats) - image.get_item_position(source) == (1 if under else -1)
    assert (read(source, len(ink)) == picture).all() and source.get_mode() == Gimp.LayerMode.NORMAL
    colours, after = read(flats, 4), visible(image)
    assert colours[OUTSIDE][3] == 0 and colours[INSIDE][3] == 255
    assert np.abs(after[INSIDE] - colours[INSIDE]).max() <= 1
    assert (after[ON_INK] == before[ON_INK]).all() and (after[OUTSIDE] == before[OUTSIDE]).all()


@in_gimp
def test_flats_go_between_the_ink_and_the_paper_or_under_all_that_is_visible():
    image, paper = new_image(np.full((120, 140, 3), 255, np.uint8))
    ink = add_layer(image, drawing([0, 0, 0, 255], [0] * 4, [0] * 4), "ink")
    flats = relax(ink, **FLATS)
    assert image.get_layers() == [ink, flats, paper]
    image.remove_layer(flats)
    paper.set_visible(False)
    flats = relax(ink, source="visible", **FLATS)
    assert image.get_layers() == [ink, paper, flats]


@in_gimp
def test_a_comparison_group_takes_the_mode():
    image, source = new_image(drawing([0, 0, 0], [255] * 3, [255] * 3))
    flats = relax(source, compare=True, **FLATS)
    assert flats.get_parent().get_mode() == Gimp.LayerMode.MULTIPLY
    shown = visible(image)
    assert shown[ON_INK][:3].max() == 0 and np.abs(shown[INSIDE] - read(flats, 4)[INSIDE]).max() <= 1
