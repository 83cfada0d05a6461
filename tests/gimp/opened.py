"""What the dialog's tests do inside GIMP, to the one picture that is open there."""

import numpy as np
from gi.repository import Gio
from images import Gegl, Gimp, add_layer, call, new_image, read, relax, selection_of, strokes_of, write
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


def run_on(drawables, mode, **settings):
    status, opened["made"] = call(opened["image"], drawables, mode, **settings)
    return status, opened["made"] if isinstance(opened["made"], str) else None


def run_dialog():
    return run_on([opened["source"]], "INTERACTIVE")


def run_on_selected(mode, **settings):
    return run_on(opened["image"].get_selected_drawables(), mode, **settings)


def made_pixels(channels=3):
    return read(opened["made"], channels)


def canvas_pixels():
    return read(Gimp.Layer.new_from_visible(opened["image"], opened["image"], "visible"), 4)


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


def layer_named(name):
    return opened["image"].get_layer_by_name(name)


def select_layer(name):
    opened["image"].set_selected_layers([layer_named(name)])


def hints():
    """The pixels of the layer of hints, which must be hidden."""
    assert not layer_named("Hints").get_visible()
    return read(layer_named("Hints"), 4)


def airbrush_hint(colour, *stroke):
    """With a soft brush of GIMP's own."""
    Gimp.context_set_foreground(Gegl.Color.new(colour))
    Gimp.context_set_brush_size(24)
    Gimp.paintbrush_default(layer_named("Hints"), stroke)


def save_and_reopen(path):
    file = Gio.File.new_for_path(str(path))
    Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, opened["image"], file, None)
    opened["display"].delete()
    opened["image"] = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file)
    opened.update(source=layer_named("source"), display=Gimp.Display.new(opened["image"]))


def move_source(x, y):
    opened["source"].set_offsets(x, y)


def make_indexed(image, _):
    image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 16, False, False, "")
