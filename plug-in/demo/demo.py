"""What scripts/run does inside GIMP. It names the files in DEMO_FROM and DEMO_TO."""

import os

from gi.repository import Gimp, Gio


def load() -> Gimp.Image:
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(os.environ["DEMO_FROM"]))
    if not image:
        raise OSError(Gimp.get_pdb().get_last_error())
    return image


def save(image: Gimp.Image, extension: str = "") -> None:
    if not Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, Gio.File.new_for_path(os.environ["DEMO_TO"] + extension), None):
        raise OSError(Gimp.get_pdb().get_last_error())


def make_sample() -> None:
    """A drawing, with enough noise to fool a plain edge detector."""
    image = load()
    layer = image.flatten()
    noise = Gimp.DrawableFilter.new(layer, "gegl:noise-rgb", "")
    for name, value in {"linear": False, "red": 0.06, "green": 0.06, "blue": 0.06}.items():
        noise.get_config().set_property(name, value)
    layer.merge_filter(noise)
    save(image)


def find_edges() -> None:
    image = load()
    Gimp.Selection.none(image)
    procedure = Gimp.get_pdb().lookup_procedure("plug-in-edge-relax")
    config = procedure.create_config()
    config.set_property("image", image)
    config.set_property("source", "visible")
    values = procedure.run(config)
    if values.index(0) != Gimp.PDBStatusType.SUCCESS:
        raise RuntimeError(Gimp.get_pdb().get_last_error())
    for extension in ".xcf", ".png":
        save(values.index(1).get_image(), extension)
