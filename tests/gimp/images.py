"""Moves pixels between NumPy and GIMP, and runs the procedure. These work only inside GIMP; see harness.py."""

from typing import Any

import gi
import numpy as np

gi.require_version("Gimp", "3.0")
gi.require_version("Gegl", "0.4")
from gi.repository import Gegl, Gimp  # noqa: E402

MODELS = {1: "Y'", 2: "Y'A", 3: "R'G'B'", 4: "R'G'B'A"}
TYPES = {"uint8": "u8", "uint16": "u16", "float32": "float"}


def channels_of(pixels: np.ndarray) -> int:
    return 1 if pixels.ndim == 2 else pixels.shape[2]


def write(drawable: Gimp.Drawable, pixels: np.ndarray) -> None:
    buffer = drawable.get_buffer()
    buffer.set(buffer.get_extent(), f"{MODELS[channels_of(pixels)]} {TYPES[pixels.dtype.name]}", pixels.tobytes())
    buffer.flush()
    drawable.update(0, 0, drawable.get_width(), drawable.get_height())


def read(drawable: Gimp.Drawable, channels: int = 1, dtype: str = "uint8") -> np.ndarray:
    """Perceptual sRGB samples; one channel gives a flat array of rows."""
    buffer = drawable.get_buffer()
    data = buffer.get(buffer.get_extent(), 1, f"{MODELS[channels]} {TYPES[dtype]}", Gegl.AbyssPolicy.NONE)
    pixels = np.frombuffer(data, dtype).reshape(drawable.get_height(), drawable.get_width(), channels)
    return pixels[..., 0] if channels == 1 else pixels


def add_layer(image: Gimp.Image, pixels: np.ndarray, name: str = "source", parent: Gimp.Layer | None = None) -> Gimp.Layer:
    kind = Gimp.ImageType(2 * int(image.get_base_type()) + (channels_of(pixels) in (2, 4)))
    layer = Gimp.Layer.new(image, name, pixels.shape[1], pixels.shape[0], kind, 100, Gimp.LayerMode.NORMAL)
    image.insert_layer(layer, parent, 0)
    write(layer, pixels)
    return layer


def new_image(pixels: np.ndarray, precision: str = "U8_NON_LINEAR") -> tuple[Gimp.Image, Gimp.Layer]:
    Gegl.init(None)
    base = Gimp.ImageBaseType.RGB if channels_of(pixels) > 2 else Gimp.ImageBaseType.GRAY
    image = Gimp.Image.new_with_precision(pixels.shape[1], pixels.shape[0], base, getattr(Gimp.Precision, precision))
    return image, add_layer(image, pixels)


def set_properties(config: Any, settings: dict[str, Any]) -> None:
    """GIMP only warns of a value that it refuses, so each is read back."""
    for name, value in settings.items():
        config.set_property(name, value)
        if isinstance(value, str | int | float):
            assert config.get_property(name) == value, name


def call(image: Gimp.Image, drawables: list[Gimp.Drawable], mode: str = "NONINTERACTIVE", **settings: Any) -> tuple[str, Any]:
    """The procedure's status, such as "success", and what it made or its message."""
    procedure = Gimp.get_pdb().lookup_procedure("plug-in-edge-relax")
    config = procedure.create_config()
    set_properties(config, {"run-mode": getattr(Gimp.RunMode, mode), "image": image, **settings})
    config.set_core_object_array("drawables", drawables)
    values = procedure.run(config)
    return Gimp.PDBStatusType(values.index(0)).value_nick, values.index(1) if values.length() > 1 else None


def relax(drawable: Gimp.Drawable, **settings: Any) -> Gimp.Item:
    status, made = call(drawable.get_image(), [drawable], **settings)
    assert status == "success", made
    return made


def add_filter(drawable: Gimp.Drawable, operation: str, merge: bool = False, **settings: Any) -> Gimp.DrawableFilter:
    effect = Gimp.DrawableFilter.new(drawable, operation, operation)
    set_properties(effect.get_config(), settings)
    effect.update()
    (drawable.merge_filter if merge else drawable.append_filter)(effect)
    return effect


def selection_of(image: Gimp.Image) -> np.ndarray:
    buffer = image.get_selection().get_buffer()
    data = buffer.get(buffer.get_extent(), 1, "Y u8", Gegl.AbyssPolicy.NONE)
    return np.frombuffer(data, np.uint8).reshape(image.get_height(), image.get_width())


def strokes_of(path: Gimp.Path) -> list[tuple[np.ndarray, bool]]:
    """Each stroke's anchors, without their handles, and whether it is closed."""
    points = [path.stroke_get_points(stroke) for stroke in path.get_strokes()]
    return [(np.reshape(numbers, (-1, 3, 2))[:, 1], closed) for _, numbers, closed in points]
