"""The live filter's entry in the menu, and the dialog that GIMP makes for it."""

import images
import numpy as np
import pytest
from command import assert_same, edges_of, filter_presets, link_operation, noisy, read, scene
from desktop import Desktop, descendants, find, has_state, name_of
from gi.repository import Gimp, Gio
from harness import wait_for


def show(pixels):
    Gimp.Display.new(images.new_image(pixels)[0])


def filter_and_view():
    image = Gimp.get_images()[0]
    (effect,) = image.get_layers()[0].get_filters()
    config = effect.get_config()
    values = {name: config.get_property(name) for name in ("method", "result", "iterations", "noise")}
    return values, images.read(Gimp.Layer.new_from_visible(image, image, "seen"), 3)


def exported(path):
    assert Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, Gimp.get_images()[0], Gio.File.new_for_path(str(path)), None)
    return path


class FilterDialog:
    TITLE = "^Live Edge Relaxation"

    def __init__(self, desktop, gimp):
        self.desktop, self.gimp = desktop, gimp
        gimp.call(show, noisy(scene()))
        application = desktop.application("gimp")
        menu = find(application, "menu", "Edge-Detect", hidden_too=True)
        find(menu, "menu item", "Live Edge Relaxation...", hidden_too=True).do_action(0)
        desktop.focus(self.TITLE)
        self.root = find(application, "dialog", "Live Edge Relaxation (relax:edges)")

    def shown(self, role):
        return [widget for widget in descendants(self.root) if widget.get_role_name() == role]

    def numbers(self):
        return [slider.get_current_value() for slider in self.shown("spin button")]

    def count_choices(self, now):
        return find(self.root, "combo box", now).get_child_at_index(0).get_child_count()

    def choose(self, now, choice):
        """GIMP's lists are named only by what they show, and their items not at all."""
        box = find(self.root, "combo box", now)
        for index in range(self.count_choices(now)):
            box.select_child(index)
            box.clear_cache()
            if name_of(box) == choice:
                return
        pytest.fail(f"{choice} is not offered")

    def slider_of(self, switch):
        """Turns off an automatic switch, and gives the slider that appears."""
        before = self.shown("spin button")
        find(self.root, "check box", switch).do_action(0)
        (slider,) = wait_for(lambda: [w for w in self.shown("spin button") if w not in before], "the slider")
        return slider

    def accept(self):
        find(self.root, "button", "OK").do_action(0)
        wait_for(lambda: not self.desktop.windows(self.TITLE), "the dialog to close")
        assert "relax" not in self.gimp.log.read_text().lower()
        return self.gimp.call(filter_and_view)


@pytest.fixture(scope="module")
def windowed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desktop")
    link_operation(folder / "home/.local/share")
    with Desktop(folder) as desktop, desktop.start_gimp() as gimp:
        yield desktop, gimp


@pytest.fixture
def dialog(windowed):
    return FilterDialog(*windowed)


def wanted(*options):
    return np.broadcast_to(np.atleast_3d(edges_of(noisy(scene()), *options))[..., :3], scene().shape)


def test_from_the_menu_to_lines_that_survive_export(dialog, tmp_path):
    dialog.choose("Probability", "Lines")
    find(dialog.root, "combo box", "Transparent")
    _, view = dialog.accept()
    assert_same(view, wanted("--result", "lines", "--background", "paper"))
    assert_same(read(dialog.gimp.call(exported, tmp_path / "exported.png"))[..., :3], view)


def test_presets_fill_in_the_controls_which_can_then_be_changed(dialog):
    assert dialog.count_choices("Custom") == 1 + len(filter_presets())
    dialog.choose("Custom", "Flat colours")
    find(dialog.root, "combo box", "Distinct")
    dialog.choose("Flat colours", "Colouring page")
    dialog.choose("Lines", "Probability")
    find(dialog.root, "combo box", "Custom")
    dialog.choose("Probability", "Lines")
    assert_same(dialog.accept()[1], wanted("--preset", "colouring-page"))


def test_automatic_numbers_are_switches(dialog):
    assert has_state(find(dialog.root, "check box", "Iterations: automatic"), "CHECKED")
    assert min(dialog.numbers()) >= 0
    dialog.choose("Custom", "Hanson, Riseman and Glazer")
    assert not has_state(find(dialog.root, "check box", "Smoothing: automatic"), "CHECKED")
    dialog.slider_of("Noise level: automatic").set_current_value(30)
    iterations = dialog.slider_of("Iterations: automatic")
    assert min(dialog.numbers()) >= 0
    iterations.set_current_value(3)
    find(dialog.root, "check box", "Noise level: automatic").do_action(0)
    wait_for(lambda: 30 not in dialog.numbers(), "the slider to go")
    values, view = dialog.accept()
    assert values == {"method": "crack", "result": "probability", "iterations": 3, "noise": -1}
    assert_same(view, wanted("--preset", "hanson-riseman-glazer", "--iterations", 3))


def test_reset_makes_all_automatic_again(dialog):
    dialog.choose("Custom", "Hancock and Kittler")
    dialog.slider_of("Iterations: automatic").set_current_value(2)
    find(dialog.root, "button", "Reset").do_action(0)
    wait_for(lambda: has_state(find(dialog.root, "check box", "Iterations: automatic"), "CHECKED"), "the switch")
    assert_same(dialog.accept()[1], wanted())


def test_gimps_own_list_brings_back_the_last_settings(dialog, windowed):
    """GIMP sets them all at once, so no switch or preset may undo a number."""
    dialog.choose("Custom", "Hanson, Riseman and Glazer")
    dialog.slider_of("Iterations: automatic").set_current_value(3)
    values, view = dialog.accept()
    again = FilterDialog(*windowed)
    again.shown("combo box")[0].select_child(0)
    wait_for(lambda: 3 in again.numbers(), "the last settings")
    values_again, view_again = again.accept()
    assert values_again == values
    assert_same(view_again, view)
