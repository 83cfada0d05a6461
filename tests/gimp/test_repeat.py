"""Repeating the filter while its own result is selected."""

import numpy as np
import pytest
from harness import in_gimp
from images import Gimp, add_layer, call, new_image, read, relax, write
from pictures import shapes, square


def repeat(image):
    status, made = call(image, image.get_selected_drawables(), "WITH_LAST_VALS")
    assert status == "success", made
    return made


@pytest.mark.parametrize("kind", ["layer", "mask", "channel", "visible", "group"])
@in_gimp
def test_repeat_goes_back_to_any_kind_of_source(kind):
    image, source = new_image(shapes())
    if kind == "mask":
        source.add_mask(source.create_mask(Gimp.AddMaskType.WHITE))
        write(source := source.get_mask(), square((150, 200)))
    elif kind == "channel":
        image.insert_channel(source := Gimp.Channel.new_from_component(image, Gimp.ChannelType.RED, "red"), None, 0)
    elif kind == "visible":
        add_layer(image, np.full((40, 40, 3), 250, np.uint8), "patch").set_offsets(100, 105)
    first = relax(source, source="visible" if kind == "visible" else "layer", compare=kind == "group")
    if kind == "group":
        image.set_selected_layers([first.get_parent().get_children()[-1]])
    for _ in range(2):
        again = repeat(image)
        assert (read(again) == read(first)).all() and read(first).max() > 128
        assert image.get_layers()[0] == again


@in_gimp
def test_a_script_gets_the_edges_of_the_result_that_it_passes_and_so_does_a_copy():
    image, source = new_image(shapes())
    first = relax(source)
    second = read(relax(first))
    assert (second != read(first)).any()
    image.insert_layer(first.copy(), None, 0)
    assert (read(repeat(image)) == second).all()


@in_gimp
def test_the_source_is_found_in_a_duplicated_image_and_under_a_new_name():
    image, source = new_image(shapes())
    first = read(relax(source))
    copy = image.duplicate()
    source.set_name("renamed")
    assert (read(repeat(image)) == first).all() and (read(repeat(copy)) == first).all()
