"""The live filter and the command give the plug-in's pixels, in a real GIMP."""

import subprocess
from pathlib import Path

import cv2
import images
import numpy as np
import pytest
from command import agreement, assert_same, edges, grey_scene, link_operation, noisy, read, run, scene, write
from gi.repository import Gegl, Gimp, Gio
from harness import Session, in_gimp

RESULTS = [
    (1, {}),
    (1, {"method": "crack", "iterations": 2}),
    (4, {"result": "lines", "line-width": 2.0}),
    (3, {"result": "regions"}),
]


@pytest.fixture(scope="module")
def gimp(tmp_path_factory):
    home = tmp_path_factory.mktemp("gimp")
    link_operation(home / ".local/share")
    with Session(home) as session:
        yield session


def seen(image, channels=1):
    return images.read(Gimp.Layer.new_from_visible(image, image, "seen"), channels)


def made_by_plug_in(layer, channels=1, dtype="uint8", **settings):
    made = images.relax(layer, **settings)
    pixels = images.read(made, channels, dtype)
    layer.get_image().remove_layer(made)
    return pixels


@pytest.mark.parametrize(("channels", "settings"), RESULTS)
@in_gimp
def test_the_live_filter_gives_the_plug_ins_pixels(channels, settings):
    pixels = np.dstack([noisy(scene(400, 300)), np.full((300, 400), 255, np.uint8)])
    image, layer = images.new_image(pixels)
    wanted = made_by_plug_in(layer, channels, **settings)
    images.add_filter(layer, "relax:edges", **settings)
    assert_same(seen(image, channels), wanted)
    assert_same(images.read(layer, 4), pixels)


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "U16_NON_LINEAR", "U16_LINEAR", "FLOAT_LINEAR"])
@pytest.mark.parametrize("grey", [False, True])
@in_gimp
def test_the_merged_filter_at_each_precision(precision, grey):
    _, layer = images.new_image(noisy(grey_scene() if grey else scene()), precision)
    layer.set_offsets(-30, 17)
    wanted = made_by_plug_in(layer, dtype="uint16")
    images.add_filter(layer, "relax:edges", merge=True)
    assert_same(images.read(layer, dtype="uint16"), wanted)


@in_gimp
def test_lines_on_a_layer_without_alpha_can_be_seen():
    image, layer = images.new_image(scene())
    images.add_layer(image, np.full((100, 150, 3), 255, np.uint8), "paper")
    image.raise_item_to_top(layer)
    wanted = made_by_plug_in(layer)
    images.add_filter(layer, "relax:edges", result="lines", **{"line-width": 2.0})
    assert agreement(255 - seen(image), wanted) > 0.95


@in_gimp
def test_the_filter_follows_paint_and_settings():
    image, layer = images.new_image(scene())
    effect = images.add_filter(layer, "relax:edges")
    before = seen(image)
    painted = cv2.circle(noisy(scene()), (30, 80), 12, (0, 0, 0), -1)
    images.write(layer, painted)
    twin = images.new_image(painted)[1]
    assert_same(seen(image), made_by_plug_in(twin))
    assert (seen(image) != before).any()
    images.set_properties(effect.get_config(), {"method": "crack", "iterations": 0})
    effect.update()
    assert_same(seen(image), made_by_plug_in(twin, method="crack", iterations=0))
    images.set_properties(effect.get_config(), {"result": "regions"})
    effect.update()
    assert_same(seen(image, 3), made_by_plug_in(twin, 3, method="crack", iterations=0, result="regions"))


def save_and_reopen(path):
    image, layer = images.new_image(noisy(scene()))
    settings = {
        "method": "crack",
        "sensitivity": 35.5,
        "collect": False,
        "result": "lines",
        "background": "paper",
        "iterations": 9,
    }
    images.add_filter(layer, "relax:edges", **settings, **{"line-colour": Gegl.Color.new("#ff8000")})
    assert Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, Gio.File.new_for_path(path), None)
    reopened = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(path))
    (effect,) = reopened.get_layers()[0].get_filters()
    assert effect.get_operation_name() == "relax:edges"
    assert {name: effect.get_config().get_property(name) for name in settings} == settings
    assert_same(seen(reopened, 3), seen(image, 3))
    assert (seen(reopened, 3)[..., 0] == 255).all()


def test_the_filter_survives_saving_and_reopening(gimp, tmp_path):
    gimp.call(save_and_reopen, str(tmp_path / "saved.xcf"))


def open_and_relax(path, channels, settings):
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(path))
    return made_by_plug_in(image.get_layers()[0], channels, **settings)


@pytest.mark.parametrize(("channels", "settings"), RESULTS)
@pytest.mark.parametrize("name", ["in.png", "alpha.png"])
def test_the_command_gives_the_plug_ins_pixels(gimp, name, channels, settings):
    write("alpha.png", np.dstack([noisy(scene()), grey_scene()[::-1]]))
    wanted = gimp.call(open_and_relax, str(Path(name).resolve()), channels, settings)
    assert_same(edges(name, *(f"--{key}={value}" for key, value in settings.items())), wanted)


def test_the_command_gives_the_plug_ins_deep_pixels(gimp):
    cv2.imwrite("deep.tif", noisy(scene()).astype(np.uint16) * 250)
    wanted = gimp.call(open_and_relax, str(Path("deep.tif").resolve()), 1, {"dtype": "uint16"})
    assert_same(edges("deep.tif", "--depth", 16), wanted)


def test_the_command_and_the_plug_in_agree_on_a_jpeg(gimp):
    """GIMP's decoder rounds otherwise than libvips'."""
    wanted = gimp.call(open_and_relax, str(Path(write("in.jpg", noisy(scene()), quality=90)).resolve()), 1, {})
    assert agreement(edges("in.jpg"), wanted) > 0.98


def test_the_command_and_the_plug_in_agree_on_a_wide_gamut_picture(gimp):
    subprocess.run(["vips", "icc_transform", write("clean.png", scene()), "p3.png", "p3", "--input-profile", "srgb"], check=True)
    wanted = gimp.call(open_and_relax, str(Path("p3.png").resolve()), 3, {"result": "regions"})
    run("p3.png", "-o", "out.png", "--result", "regions")
    assert abs(read("out.png").astype(int) - wanted).max() <= 2
