"""The procedure's `hints` argument."""

import numpy as np
from harness import in_gimp
from images import add_layer, new_image, read, relax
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
    assert_refused(image, [source], "has 100 × 150 pixels, and the source has 200 × 150", hints=add_layer(image, white_dab(width=100)))
    assert_refused(image, [source], "contours or centre-lines", hints=add_layer(image, white_dab()), method="canny")


@in_gimp
def test_a_layer_with_no_paint_changes_nothing():
    image, source = new_image(shapes())
    plain = read(relax(source))
    for blank in (np.zeros((150, 200, 4), np.uint8), np.full((150, 200, 3), 255, np.uint8)):
        assert (read(relax(source, hints=add_layer(image, blank))) == plain).all()
