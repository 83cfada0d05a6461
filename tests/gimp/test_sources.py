"""Any drawable gives the edges of what the user sees of it."""

from pathlib import Path

import numpy as np
import pytest
from gi.repository import Gio
from harness import in_gimp
from images import Gegl, Gimp, add_filter, add_layer, new_image, read, relax, selection_of, strokes_of, write
from pictures import agreement, shapes, square, with_alpha
from scipy import ndimage

PRECISIONS = [f"{kind}_{curve}" for kind in ("U8", "U16", "U32", "HALF", "FLOAT") for curve in ("LINEAR", "NON_LINEAR")]


def edges_of(pixels, **settings):
    return read(relax(new_image(pixels)[1], **settings))


@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("grey", [False, True])
@in_gimp
def test_every_precision_gives_the_same_edges(precision, grey):
    picture = shapes()[..., 0] if grey else shapes()
    assert agreement(read(relax(new_image(picture, precision)[1])), edges_of(picture)) > 0.98


@in_gimp
def test_a_linear_image_shows_the_tones_of_its_perceptual_twin():
    image, source = new_image(shapes(noise=6))
    twin = read(relax(source, method="crack", iterations=0))
    image.convert_precision(Gimp.Precision.FLOAT_LINEAR)
    assert np.abs(read(relax(source, method="crack", iterations=0)).astype(int) - twin).mean() < 0.5
    assert ((twin > 60) & (twin < 200)).mean() > 0.05


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "U16_NON_LINEAR"])
@in_gimp
def test_a_profile_changes_neither_edges_nor_colours(precision):
    image, source = new_image(shapes(), precision)
    image.convert_color_profile(Gimp.ColorProfile.new_rgb_adobe(), Gimp.ColorRenderingIntent.RELATIVE_COLORIMETRIC, False)
    assert agreement(read(relax(source)), edges_of(shapes())) > 0.98
    assert np.abs(read(relax(source, result="regions"), 3)[60, 50].astype(int) - shapes()[60, 50]).max() <= 4


@pytest.mark.parametrize(("result", "base"), [("probability", "GRAY"), ("regions", "RGB")])
@in_gimp
def test_an_indexed_image_gets_its_layer_in_a_new_image(result, base):
    image, source = new_image(shapes())
    image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 8, False, False, "")
    image.clean_all()
    made = relax(source, result=result)
    assert made.get_image().get_base_type() == getattr(Gimp.ImageBaseType, base) and made.get_image().get_layers() == [made]
    assert (read(made, 3) == read(relax(new_image(read(source, 3))[1], result=result), 3)).all()
    assert not image.is_dirty() and made.get_image().undo_is_enabled()
    assert relax(source, result="paths").get_image() == image


@in_gimp
def test_a_black_shape_on_transparency_gives_its_silhouette_whatever_is_hidden():
    alpha = square(inside=255, outside=0)
    black = np.zeros((*alpha.shape, 3), np.uint8)
    hidden = np.where(alpha[..., None] == 0, np.random.default_rng(0).integers(0, 256, black.shape), 0).astype(np.uint8)
    edges = edges_of(with_alpha(black, alpha))
    assert ndimage.label(edges < 128)[1] == 2
    assert (edges == edges_of(with_alpha(hidden, alpha))).all()


@pytest.mark.parametrize("offsets", [(30, 17), (-45, -20), (500, 500)])
@in_gimp
def test_the_result_lies_exactly_over_a_layer_that_is_off_the_canvas(offsets):
    _, source = new_image(shapes())
    source.set_offsets(*offsets)
    made = relax(source)
    assert made.get_offsets()[1:] == offsets and (read(made) == edges_of(shapes())).all()


@in_gimp
def test_live_filters_count_and_stay_live():
    image, source = new_image(shapes())
    source.set_offsets(13, -7)
    images = len(Gimp.get_images())
    add_filter(source, "gegl:pixelize", **{"size-x": 10, "size-y": 10})
    source.set_opacity(30)
    source.set_visible(False)
    edges = read(relax(source))
    assert len(source.get_filters()) == 1 and len(Gimp.get_images()) == images
    source.merge_filters()
    assert agreement(edges, edges_of(read(source, 3))) > 0.98 and agreement(edges, edges_of(shapes())) < 0.7


@in_gimp
def test_a_filter_made_in_a_selection_counts_only_there():
    image, source = new_image(np.full((60, 80, 3), 40, np.uint8))
    source.set_offsets(5, 5)
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 25, 20, 40, 30)
    add_filter(source, "gegl:invert-gamma")
    Gimp.Selection.none(image)
    assert agreement(read(relax(source)), edges_of(square(inside=215, outside=40))) > 0.98


def masked_layer():
    image, source = new_image(np.full((60, 80, 3), 200, np.uint8))
    source.set_offsets(7, 9)
    source.add_mask(mask := source.create_mask(Gimp.AddMaskType.WHITE))
    write(mask, square(inside=255, outside=0))
    return image, source, mask


@in_gimp
def test_a_layers_mask_shapes_it_unless_disabled():
    _, source, _ = masked_layer()
    assert agreement(read(relax(source)), edges_of(square())) > 0.98
    source.set_apply_mask(False)
    assert read(relax(source)).max() < 128


@pytest.mark.parametrize("changed_by", ["mask", "filter"])
@pytest.mark.parametrize("grouped", [False, True])
@in_gimp
def test_a_hidden_layer_is_read_though_its_visibility_is_locked(changed_by, grouped):
    image, source = new_image(square())
    if grouped:
        layer, source = source, group_in(image)
        image.reorder_item(layer, source, 0)
    if changed_by == "mask":
        source.add_mask(source.create_mask(Gimp.AddMaskType.WHITE))
    else:
        add_filter(source, "gegl:invert-gamma")
    assert source.set_visible(False) and source.set_lock_visibility(True)
    assert agreement(read(relax(source)), edges_of(square())) > 0.98
    assert source.get_lock_visibility() and not source.get_visible()


def version():
    return Gimp.version()


def read_the_filtered_channel(precision):
    """A script cannot give a channel a filter, so the file was saved from GIMP 3.2's window, after Pixelize."""
    path = Path(__file__).with_name("filtered-channel.xcf")
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(str(path)))
    if precision != "U8_NON_LINEAR":
        image.convert_precision(getattr(Gimp.Precision, precision))
    (channel,) = image.get_channels()
    twin = new_image(read(channel), precision)[1]
    plain = read(relax(twin))
    add_filter(twin, "gegl:pixelize")
    found = read(relax(channel))
    assert agreement(found, read(relax(twin))) > 0.98 and agreement(found, plain) < 0.7
    assert len(channel.get_filters()) == 1


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "FLOAT_LINEAR"])
def test_the_live_filters_of_a_channel_count(gimp, precision):
    if gimp.call(version).startswith("3.0."):
        pytest.skip("a channel has live filters from GIMP 3.2 on")
    gimp.call(read_the_filtered_channel, precision)


@in_gimp
def test_a_masks_result_goes_above_its_layer():
    image, source, mask = masked_layer()
    cover = add_layer(image, shapes(), "cover")
    made = relax(mask)
    assert image.get_layers() == [cover, made, source] and made.get_offsets()[1:] == (7, 9)
    assert (read(made) == edges_of(square(inside=255, outside=0))).all()


@in_gimp
def test_a_channels_result_goes_on_top():
    image, source = new_image(np.zeros((60, 80, 3), np.uint8))
    channel = Gimp.Channel.new(image, "channel", 80, 60, 50, Gegl.Color.new("black"))
    image.insert_channel(channel, None, 0)
    write(channel, square())
    made = relax(channel)
    assert image.get_layers() == [made, source] and (read(made) == edges_of(square())).all()
    relax(channel, result="selection", points="40,30")
    assert selection_of(image)[30, 40] == 255 and image.get_channels() == [channel]


def group_in(image):
    group = Gimp.GroupLayer.new(image, "group")
    image.insert_layer(group, None, 0)
    return group


@in_gimp
def test_a_group_gives_the_edges_of_its_composite_and_its_layer_stays_inside():
    image, background = new_image(shapes())
    group = group_in(image)
    inner = add_layer(image, shapes(noise=0)[::-1].copy(), "inner", group)
    inner.set_offsets(12, 3)
    made = relax(group)
    assert image.get_layers() == [made, group, background] and made.get_offsets()[1:] == (12, 3)
    assert agreement(read(made), edges_of(shapes()[::-1].copy())) > 0.98
    add_filter(group, "gegl:brightness-contrast", contrast=0.0)
    assert read(relax(group)).max() < 128
    assert [relax(inner), inner] == group.get_children()


@in_gimp
def test_an_empty_group_gives_an_empty_result():
    assert read(relax(group_in(new_image(shapes())[0]))).max() < 128


@in_gimp
def test_a_text_layer_is_outlined_and_stays_text():
    image, _ = new_image(shapes())
    text = Gimp.TextLayer.new(image, "O", Gimp.context_get_font(), 100, Gimp.Unit.pixel())
    image.insert_layer(text, None, 0)
    assert ndimage.label(read(relax(text)) < 128)[1] >= 3 and text.is_text_layer()


@in_gimp
def test_a_floating_selection_gets_its_result():
    image, source = new_image(shapes())
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 10, 20, 80, 90)
    floating = Gimp.Selection.float(image, [source], 0, 0)
    made = relax(floating)
    assert made.get_offsets() == floating.get_offsets() and read(made).max() >= 128 and image.get_floating_sel() == floating


@in_gimp
def test_locks_do_not_matter():
    image, _ = new_image(shapes())
    group = group_in(image)
    source = add_layer(image, shapes(), "locked", group)
    source.set_offsets(4, 4)
    add_filter(source, "gegl:invert-gamma")
    for item in source, group:
        assert item.set_lock_content(True) and item.set_lock_position(True) and item.set_lock_visibility(True)
    made = relax(source)
    assert made.get_offsets()[1:] == (4, 4) and agreement(read(made), edges_of(255 - shapes())) > 0.98


@in_gimp
def test_all_visible_layers_can_be_the_source():
    image, background = new_image(np.full((60, 80, 3), 30, np.uint8))
    add_layer(image, np.full((30, 40, 3), 220, np.uint8), "patch").set_offsets(20, 15)
    add_layer(image, shapes(), "hidden").set_visible(False)
    made = relax(background, source="visible")
    assert image.get_layers()[0] == made and agreement(read(made), edges_of(square())) > 0.98


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "FLOAT_LINEAR"])
@pytest.mark.parametrize("feather", [0, 20])
@in_gimp
def test_a_selection_limits_the_result_and_its_border_is_no_edge(precision, feather):
    image, source = new_image(shapes(), precision)
    source.set_offsets(-10, 5)
    whole = read(relax(source))
    image.select_ellipse(Gimp.ChannelOps.REPLACE, 30, 10, 110, 120)
    Gimp.Selection.feather(image, feather)
    selected = selection_of(image)
    made = read(relax(source), 2)
    wanted = np.zeros_like(selected)
    wanted[:-5, 10:] = selected[5:, :-10]
    assert np.abs(made[..., 1].astype(int) - wanted).max() <= 1 and (selection_of(image) == selected).all()
    assert (made[..., 0] == whole)[wanted > 0].all()


@in_gimp
def test_paths_and_selections_stop_at_the_selections_border():
    image, source = new_image(shapes())
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, 140, 150)
    strokes = strokes_of(relax(source, result="paths"))
    assert [len(anchors) for anchors, closed in strokes if closed] == [4]
    cut = np.concatenate([anchors for anchors, closed in strokes if not closed])
    assert abs(cut[:, 0].max() - 140) <= 1 and np.abs(np.hypot(*(cut - (140.5, 70.5)).T) - 35).max() < 1
    relax(source, result="selection", points="130,70")
    assert selection_of(image)[70, 110:140].all() and not selection_of(image)[:, 140:].any()


@pytest.mark.parametrize("size", [(1, 1), (1, 5000), (5000, 1), (129, 2049)])
@in_gimp
def test_flat_pictures_of_any_size_have_no_edges(size):
    edges = edges_of(np.zeros(size, np.uint8))
    assert edges.shape == size and edges.max() < 128
