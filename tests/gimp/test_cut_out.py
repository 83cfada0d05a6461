"""A cut-out arrives as a layer with a layer mask."""

import numpy as np
from harness import in_gimp
from images import Gegl, Gimp, add_layer, new_image, read, relax

THING, GROUND = np.array([0.94, 0.8, 0.2]), np.array([0.1, 0.25, 0.85])


def two_discs():
    """The picture, and how much of each pixel the left disc covers."""
    y, x = np.mgrid[:120, :220]
    left, right = (np.clip((36 - np.hypot(x - middle, y - 60)) / 3, 0, 1) for middle in (55, 160))
    return GROUND + (left + right)[..., None] * (THING - GROUND), left


def stored(drawable, dtype):
    area = Gegl.Rectangle.new(0, 0, drawable.get_width(), drawable.get_height())
    samples = np.frombuffer(drawable.get_buffer().get(area, 1, None, Gegl.AbyssPolicy.NONE), dtype)
    return samples.reshape(area.height, area.width, -1)


@in_gimp
def test_a_green_dab_gives_a_masked_copy_whose_rim_has_no_fringe():
    colours, cover = two_discs()
    picture = np.rint(65535 * colours).astype(np.uint16)
    image, source = new_image(picture, "U16_NON_LINEAR")
    dab = np.zeros((120, 220, 4), np.uint8)
    dab[55:65, 50:60] = 0, 255, 0, 255
    hints = add_layer(image, dab)
    for layer in (source, hints):
        layer.set_offsets(7, -5)
    made = relax(source, result="cut-out", hints=hints)
    assert made.get_name().startswith("Cut-out") and made.get_offsets()[1:] == (7, -5)
    assert image.get_item_position(made) == image.get_item_position(source) - 1
    mask, pixels = stored(made.get_mask(), np.uint16)[..., 0] / 65535, read(made, 4, "uint16")
    assert np.abs(mask - cover).max() < 0.1 and (pixels[..., 3] == 65535).all()
    rim = (mask > 0) & (mask < 1)
    assert rim.sum() > 300 and np.abs(pixels[rim, :3] / 65535 - THING).max() < 0.05
    assert (pixels[~rim, :3] == picture[~rim]).all() and (read(source, 3, "uint16") == picture).all()


@in_gimp
def test_colours_beyond_srgb_stay_and_the_selection_bounds_the_mask():
    picture = np.rint(255 * two_discs()[0]).astype(np.uint8)
    picture[:8] = 0, 255, 0
    image, source = new_image(picture)
    image.set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, 160, 120)
    made = relax(source, result="cut-out", points="150,60")
    mask = stored(made.get_mask(), np.uint8)[..., 0]
    assert (mask[60, 55], mask[60, 150], mask[60, 170]) == (0, 255, 0)
    assert (stored(made, np.uint8)[:20, :, :3] == picture[:20]).all()
