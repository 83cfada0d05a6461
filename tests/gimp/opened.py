"""What the dialog's tests do inside GIMP, to the one picture that is open there."""

import numpy as np
from images import Gimp, add_layer, call, new_image, read, relax, selection_of, strokes_of, write
from pictures import shapes

opened = {}


def open_picture(pixels, precision="U8_NON_LINEAR", prepare=None):
    if opened:
        opened["display"].delete()
    Gimp.detach_parasite("edge-relax-more-settings")
    image, source = new_image(pixels, precision)
    if prepare:
        prepare(image, source)
    image.clean_all()
    opened.update(image=image, source=source, display=Gimp.Display.new(image))


def run_dialog():
    status, opened["made"] = call(opened["image"], [opened["source"]], "INTERACTIVE")
    return status, opened["made"] if isinstance(opened["made"], str) else None


def made_pixels(channels=3):
    return read(opened["made"], channels)


def scripted_pixels(channels=3, **settings):
    return read(relax(opened["source"], **settings), channels)


def made_strokes():
    return strokes_of(opened["made"])


def selected():
    return selection_of(opened["image"])


def layer_names():
    return [layer.get_name() for layer in opened["image"].get_layers()]


def is_dirty():
    return opened["image"].is_dirty()


def select_left_and_add_a_patch(image, _):
    add_layer(image, np.full((100, 100, 3), 250, np.uint8), "patch").set_offsets(100, 200)
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, 140, 380)


def add_other_layer(image, source):
    add_layer(image, shapes(), "other")
    image.set_selected_layers([source])


def delete_source():
    opened["image"].remove_layer(opened["source"])
    opened["image"].clean_all()


def paint_over_source():
    write(opened["source"], np.full_like(read(opened["source"], 3), 90))


def top_layer():
    return read(opened["image"].get_layers()[0], 3)


def wide_gamut_profile():
    return bytes(Gimp.ColorProfile.new_rgb_adobe().get_icc_profile())
