"""The live filter and the command give the plug-in's pixels, in a real GIMP."""

import subprocess
from pathlib import Path

import cv2
import images
import numpy as np
import pytest
from command import agreement, assert_same, edges, grey_scene, link_operation, noisy, read, run, scene, window_scene, write
from gi.repository import Babl, Gegl, Gimp, Gio
from harness import Session, in_gimp

RESULTS = [
    (1, {}),
    (1, {"method": "crack", "iterations": 2}),
    (1, {"method": "discrete", "gradient": "2x2", "discrete-rule": "geman", "seed": 7}),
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


def reopened(image, path):
    assert Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, Gio.File.new_for_path(str(path)), None)
    return Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(str(path)))


@pytest.mark.parametrize("way", ["export", "reopen and export", "merge", "merge at once", "flatten"])
@pytest.mark.parametrize("source", ["rgb", "grey", "float", "under another filter"])
@in_gimp
def test_lines_on_a_layer_without_alpha_survive(way, source, tmp_path):
    pixels = grey_scene() if source == "grey" else scene()
    image, layer = images.new_image(pixels, "FLOAT_LINEAR" if source == "float" else "U8_NON_LINEAR")
    wanted = made_by_plug_in(layer, result="lines", background="paper")
    if source == "under another filter":
        images.add_filter(layer, "gegl:brightness-contrast")
    images.add_filter(layer, "relax:edges", merge=way == "merge at once", result="lines")
    shown = seen(image, 2)
    if way == "reopen and export":
        image = reopened(image, tmp_path / "saved.xcf")
    if way == "merge":
        layer.merge_filters()
    if way == "flatten":
        image.flatten()
    kept = seen(reopened(image, tmp_path / "exported.png"), 2)
    assert agreement(255 - kept[..., 0], 255 - wanted) > 0.95
    assert abs(kept.astype(int) - shown).max() <= 1


@in_gimp
def test_white_lines_on_a_layer_without_alpha_lie_on_black():
    _, layer = images.new_image(scene())
    wanted = made_by_plug_in(layer, 4, result="lines")[..., 3]
    images.add_filter(layer, "relax:edges", merge=True, result="lines", **{"line-colour": Gegl.Color.new("white")})
    assert_same(images.read(layer, 3)[..., 0], wanted)


@in_gimp
def test_lines_are_on_transparency_once_the_layer_has_alpha():
    image, layer = images.new_image(scene())
    wanted = made_by_plug_in(layer, 4, result="lines")
    images.add_filter(layer, "relax:edges", result="lines")
    assert seen(image, 4)[..., 3].all()
    layer.add_alpha()
    assert_same(seen(image, 4)[..., 3], wanted[..., 3])


@pytest.mark.parametrize("precision", ["FLOAT_NON_LINEAR", "FLOAT_LINEAR", "HALF_LINEAR"])
@pytest.mark.parametrize("route", ["layer", "visible", "masked", "filter"])
@in_gimp
def test_highlights_keep_their_edges(precision, route):
    tones, twin = window_scene()
    wanted = made_by_plug_in(images.new_image(twin)[1])
    image, layer = images.new_image(tones, precision)
    if route == "masked":
        layer.add_mask(layer.create_mask(Gimp.AddMaskType.WHITE))
    if route == "filter":
        images.add_filter(layer, "relax:edges")
    found = seen(image) if route == "filter" else made_by_plug_in(layer, **({"source": route} if route == "visible" else {}))
    assert agreement(found, wanted) > 0.9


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
    again = reopened(image, path)
    (effect,) = again.get_layers()[0].get_filters()
    assert effect.get_operation_name() == "relax:edges"
    assert {name: effect.get_config().get_property(name) for name in settings} == settings
    assert_same(seen(again, 3), seen(image, 3))
    assert (seen(again, 3)[..., 0] == 255).all()


def test_the_filter_survives_saving_and_reopening(gimp, tmp_path):
    gimp.call(save_and_reopen, str(tmp_path / "saved.xcf"))


def as_in_a_preset(value):
    if isinstance(value, Gegl.Color):
        return "#" + value.get_bytes(Babl.format("R'G'B' u8")).get_data().hex()
    return ("no", "yes")[value] if isinstance(value, bool) else value if isinstance(value, str) else f"{value:g}"


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("saved").glob("*.xcf")), ids=lambda path: path.name)
@in_gimp
def test_the_filters_that_every_release_saved_open_whole(path, tmp_path):
    """The hidden layer's filter has the settings of that release's preset. The other's is the manual's example."""
    preset = (path.parents[1] / "presets" / f"{path.stem}.preset").read_text().splitlines()[1:]
    saved = dict(line.split("=") for line in preset if not line.startswith("path-tolerance"))
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(str(path)))
    (effect,) = image.get_layer_by_name("every setting").get_filters()
    assert {name: as_in_a_preset(effect.get_config().get_property(name)) for name in saved} == saved
    wanted = made_by_plug_in(images.new_image(scene())[1], result="lines", background="paper", **{"line-width": 2.0})
    assert_same(seen(reopened(image, tmp_path / "exported.png")), wanted)


def open_and_relax(path, channels, settings):
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(path))
    return made_by_plug_in(image.get_layers()[0], channels, **settings)


@pytest.mark.parametrize(("channels", "settings"), RESULTS)
@pytest.mark.parametrize("name", ["in.png", "alpha.png"])
def test_the_command_gives_the_plug_ins_pixels(gimp, name, channels, settings):
    write("alpha.png", np.dstack([noisy(scene()), grey_scene()[::-1]]))
    channels += name == "alpha.png" and settings.get("result") == "regions"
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
