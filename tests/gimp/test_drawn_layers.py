"""Text, vector and link layers give the edges of what they show, and stay what they are."""

import numpy as np
import pytest
from gi.repository import Gio
from harness import in_gimp
from images import Gegl, Gimp, add_filter, new_image, read, relax, strokes_of, write
from pictures import agreement, shapes
from PIL import Image


def text_layer(image, folder):
    return Gimp.TextLayer.new(image, "Ox", Gimp.context_get_font(), 80, Gimp.Unit.pixel())


def vector_layer(image, folder):
    path = Gimp.Path.new(image, "ellipse")
    path.bezier_stroke_new_ellipse(90, 70, 50, 35, 0)
    image.insert_path(path, None, 0)
    layer = Gimp.VectorLayer.new(image, path)
    layer.set_fill_color(Gegl.Color.new("red"))
    layer.set_enable_stroke(False)
    return layer


def link_layer(image, folder):
    Image.fromarray(shapes()[20:120, 10:190]).save(folder / "linked.png")
    return Gimp.LinkLayer.new(image, Gio.File.new_for_path(str(folder / "linked.png")))


@pytest.fixture(params=[text_layer, vector_layer, link_layer])
def make(request, gimp):
    if request.param != text_layer and not gimp.call(has_newer_layers):
        pytest.skip("there are vector and link layers from GIMP 3.2 on")
    return request.param


def has_newer_layers():
    return hasattr(Gimp, "LinkLayer")


def inserted(make, folder):
    image, _ = new_image(np.full((150, 200, 3), 255, np.uint8))
    layer = make(image, folder)
    image.insert_layer(layer, None, 0)
    layer.set_offsets(17, 9)
    return image, layer


def is_still_drawn(layer):
    return not layer.is_rasterized() if has_newer_layers() else layer.is_text_layer()


def edges_of(pixels):
    return read(relax(new_image(pixels)[1]))


@in_gimp
def test_the_result_lies_over_the_layer(make, tmp_path):
    image, source = inserted(make, tmp_path)
    made = relax(source)
    assert image.get_layers()[:2] == [made, source] and made.get_offsets() == source.get_offsets()
    assert read(made).max() >= 128 and agreement(read(made), edges_of(read(source, 4))) > 0.98
    assert strokes_of(relax(source, result="paths"))
    assert is_still_drawn(source)


@pytest.mark.parametrize("changed_by", ["mask", "filter"])
@in_gimp
def test_its_mask_and_filters_count(make, changed_by, tmp_path):
    image, source = inserted(make, tmp_path)
    plain, seen = read(relax(source)), read(source, 4).copy()
    if changed_by == "mask":
        source.add_mask(mask := source.create_mask(Gimp.AddMaskType.WHITE))
        seen[:, seen.shape[1] // 3 :, 3] = 0
        write(mask, np.where(np.indices(plain.shape)[1] < plain.shape[1] // 3, 255, 0).astype(np.uint8))
    else:
        twin = new_image(seen)[1]
        for layer in source, twin:
            add_filter(layer, "gegl:pixelize", merge=layer == twin)
        seen = read(twin, 4)
    found = read(relax(source))
    assert agreement(found, edges_of(seen)) > 0.95 and agreement(found, plain) < 0.8
    assert is_still_drawn(source)


@in_gimp
def test_it_counts_in_the_visible_image(make, tmp_path):
    image, source = inserted(make, tmp_path)
    wanted = edges_of(read(Gimp.Layer.new_from_visible(image, image, "seen"), 4))
    assert wanted.max() >= 128 and agreement(read(relax(source, source="visible")), wanted) > 0.98
