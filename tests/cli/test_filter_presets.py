"""The live filter's presets and automatic switches, from scripts and in saved files."""

import images
import numpy as np
import pytest
from command import assert_same, edges_of, filter_presets, link_operation, noisy, scene
from gi.repository import Gimp, Gio
from harness import Session, in_gimp

PICTURE = np.dstack([noisy(scene()), np.full((100, 150), 255, np.uint8)])


@pytest.fixture(scope="module")
def gimp(tmp_path_factory):
    home = tmp_path_factory.mktemp("gimp")
    link_operation(home / ".local/share")
    with Session(home, plug_in=False) as session:
        yield session


def reopened(image, path):
    file = Gio.File.new_for_path(str(path))
    assert Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, file, None)
    return Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file)


def filtered_and_reopened(path, channels, values):
    image, layer = images.new_image(PICTURE)
    images.add_filter(layer, "relax:edges", **values).update()
    again = reopened(image, path)
    return [images.read(Gimp.Layer.new_from_visible(each, each, "seen"), channels) for each in (image, again)]


@pytest.mark.parametrize(
    "values", [*({"preset": name} for name in filter_presets()), {"preset": "colouring-page", "line-width": 7.0}], ids=str
)
def test_a_preset_gives_the_commands_pixels(gimp, values, tmp_path):
    wanted = edges_of(PICTURE, *(f"--{name}={value}" for name, value in values.items()))
    for found in gimp.call(filtered_and_reopened, tmp_path / "saved.xcf", np.atleast_3d(wanted).shape[2], values):
        assert_same(found, wanted)


@in_gimp
def test_a_switch_follows_its_number(tmp_path):
    image, layer = images.new_image(PICTURE)
    images.add_filter(layer, "relax:edges", iterations=2).update()
    (effect,) = reopened(image, tmp_path / "saved.xcf").get_layers()[0].get_filters()
    names = "iterations", "iterations-auto", "noise", "noise-auto"
    assert [effect.get_config().get_property(name) for name in names] == [2, False, -1, True]


@pytest.mark.parametrize(("paper", "mode"), [([255] * 4, "MULTIPLY"), ([0] * 4, "BEHIND")])
@in_gimp
def test_the_filters_blend_mode_lets_the_ink_show_with_its_flats(paper, mode):
    y, x = np.mgrid[:120, :140]
    on_ink = abs(np.hypot(x - 70, y - 60) - 40) < 2.5
    image, layer = images.new_image(np.where(on_ink[..., None], [0, 0, 0, 255], paper).astype(np.uint8))
    effect = images.add_filter(layer, "relax:edges", preset="flat-colours")
    effect.set_blend_mode(getattr(Gimp.LayerMode, mode))
    effect.update()
    seen = images.read(Gimp.Layer.new_from_visible(image, image, "seen"), 4)
    assert (seen[on_ink] == [0, 0, 0, 255]).all()
    assert np.ptp(seen[60, 70, :3]) > 10 and seen[60, 70, 3] == 255 and seen[5, 5, 3] == paper[3]
