"""What scripts/run does inside GIMP. It names the files in DEMO_FROM and DEMO_TO."""

import os

from gi.repository import Gimp, Gio, GObject


def call(name: str, **arguments: object) -> GObject.Object:
    procedure = Gimp.get_pdb().lookup_procedure(name)
    config = procedure.create_config()
    for key, value in {"run-mode": Gimp.RunMode.NONINTERACTIVE, **arguments}.items():
        config.set_property(key, value)
    values = procedure.run(config)
    if values.index(0) != Gimp.PDBStatusType.SUCCESS:
        raise RuntimeError(Gimp.get_pdb().get_last_error())
    return values.index(1) if values.length() > 1 else None


def load(loader: str) -> Gimp.Image:
    return call(loader, file=Gio.File.new_for_path(os.environ["DEMO_FROM"]))


def save(image: Gimp.Image, extension: str = "") -> None:
    call("gimp-file-save", image=image, file=Gio.File.new_for_path(os.environ["DEMO_TO"] + extension))


def make_sample() -> None:
    """A drawing, with enough noise to fool a plain edge detector."""
    image = load("file-svg-load")
    layer = image.flatten()
    noise = Gimp.DrawableFilter.new(layer, "gegl:noise-rgb", "")
    for name, value in {"linear": False, "red": 0.06, "green": 0.06, "blue": 0.06}.items():
        noise.get_config().set_property(name, value)
    layer.merge_filter(noise)
    save(image)


def find_edges() -> None:
    image = load("gimp-file-load")
    Gimp.Selection.none(image)
    layer = call("plug-in-edge-relax", image=image, source="visible")
    for extension in ".xcf", ".png":
        save(layer.get_image(), extension)
