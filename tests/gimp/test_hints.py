"""The procedure's `hints` argument."""

import numpy as np
from harness import in_gimp
from images import Gimp, add_layer, call, new_image, read, relax
from pictures import shapes
from test_faults import assert_refused


def white_dab(height=150, width=200, x=20, y=60):
    """By default, on the left side of the rectangle in shapes()."""
    hints = np.zeros((height, width, 4), np.uint8)
    hints[y - 6 : y + 6, x - 6 : x + 6] = 255
    return hints


@in_gimp
def test_hints_of_the_wrong_size_or_for_the_wrong_method_are_refused():
    image, source = new_image(shapes())
    narrow = add_layer(image, white_dab(width=100))
    assert_refused(image, [source], "has 100 × 150 pixels, and the source has 200 × 150", hints=narrow)
    assert_refused(image, [source], "contours or centre-lines", hints=add_layer(image, white_dab()), method="canny")


@in_gimp
def test_a_layer_with_no_paint_changes_nothing():
    image, source = new_image(shapes())
    plain = read(relax(source))
    for blank in (np.zeros((150, 200, 4), np.uint8), np.full((150, 200, 3), 255, np.uint8)):
        assert (read(relax(source, hints=add_layer(image, blank))) == plain).all()


def has_gap(result):
    """Where white_dab() lies, and nowhere else on that side."""
    side = read(result)[:, 17:23].max(axis=1) >= 128
    assert side[35:50].all() and side[70:95].all()
    return not side[56:64].any()


@in_gimp
def test_a_hidden_layer_counts_and_is_left_as_it_was():
    image, source = new_image(shapes())
    hints = add_layer(image, white_dab())
    hints.set_visible(False)
    assert has_gap(relax(source, hints=hints))
    assert not hints.get_visible() and (read(hints, 4) == white_dab()).all()
    assert not has_gap(relax(source))


@in_gimp
def test_a_layer_of_the_sources_size_or_the_canvass_lines_up_with_a_moved_source():
    image, source = new_image(shapes())
    image.resize(260, 200, 40, 30)
    own = add_layer(image, white_dab())
    assert has_gap(relax(source, hints=own))
    own.set_offsets(40, 30)
    assert has_gap(relax(source, hints=own))
    assert has_gap(relax(source, hints=add_layer(image, white_dab(200, 260, 60, 90))))


@in_gimp
def test_visible_hints_are_no_part_of_the_visible_image():
    image, source = new_image(shapes())
    hints = add_layer(image, white_dab())
    wanted = relax(source, hints=hints)
    wanted.set_visible(False)
    images = Gimp.get_images()
    assert (read(relax(source, hints=hints, source="visible")) == read(wanted)).all()
    assert hints.get_visible() and Gimp.get_images() == images


@in_gimp
def test_each_layer_of_a_comparison_follows_them():
    image, source = new_image(shapes())
    layers = relax(source, hints=add_layer(image, white_dab()), compare=True).get_parent().get_children()
    assert len(layers) == 4 and all(has_gap(layer) for layer in layers)


@in_gimp
def test_the_last_values_bring_no_hints_to_another_image():
    image, source = new_image(shapes())
    assert has_gap(relax(source, hints=add_layer(image, white_dab())))
    image.delete()
    image, source = new_image(shapes())
    status, made = call(image, [source], "WITH_LAST_VALS")
    assert status == "success" and not has_gap(made)
