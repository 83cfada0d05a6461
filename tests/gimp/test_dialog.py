"""The real dialog, in a real GIMP."""

import contextlib
import os
import signal

import numpy as np
import pytest
from conftest import assert_no_complaints
from desktop import Desktop, box_of, children, descendants, find, has_state, name_of, text_of
from dialog import Dialog
from harness import wait_for
from opened import (
    add_other_layer,
    delete_source,
    is_dirty,
    layer_names,
    made_pixels,
    made_strokes,
    open_picture,
    paint_over_source,
    run_dialog,
    scripted_pixels,
    select_left_and_add_a_patch,
    selected,
    top_layer,
)
from pictures import shapes, square
from scipy import ndimage

HIGHLIGHT = (255, 222, 25)
NOISY = shapes(500, 380, noise=6)  # fits the preview at 100%


@pytest.fixture(scope="module")
def desktop(tmp_path_factory):
    with Desktop(tmp_path_factory.mktemp("desktop")) as made:
        yield made


@pytest.fixture(scope="module")
def windowed(desktop):
    with desktop.start_gimp() as session:
        yield session


@pytest.fixture
def gimp(desktop, windowed, request):
    start, failures = windowed.log.stat().st_size, request.session.testsfailed
    yield windowed
    if request.session.testsfailed == failures and desktop.windows("^Edge Relaxation$"):
        Dialog(desktop).close("Cancel")
    elif request.session.testsfailed > failures:
        abandon(desktop, windowed)
    wait_for(lambda: not windowed.plug_in_id(), "the plug-in to end")
    if windowed.calling:
        windowed.finish()
    assert_no_complaints(windowed, start)


def abandon(desktop, windowed):
    """A failed test may leave the dialog in any state."""
    desktop.xdotool("keyup", "shift", "keyup", "ctrl")
    if process := windowed.plug_in_id():
        with contextlib.suppress(ProcessLookupError):
            os.kill(process, signal.SIGKILL)


@pytest.fixture
def show(desktop, gimp):
    """Opens the dialog on a picture, with the factory's settings."""

    def opener(*picture, **options):
        gimp.call(open_picture, *picture, **options)
        gimp.forget_last_values()
        gimp.start(run_dialog)
        dialog = Dialog(desktop)
        dialog.settle()
        return dialog

    return opener


def accept(dialog, gimp):
    dialog.close()
    assert gimp.finish() == ("success", None)


def corner_of(dialog, shape):
    """Where a picture of this shape starts when it is centred in the preview."""
    _, _, width, height = box_of(dialog.preview)
    return (width - shape[1]) // 2, (height - shape[0]) // 2


def picture_in(dialog, shape=NOISY.shape):
    left, top = corner_of(dialog, shape)
    return dialog.pixels()[top : top + shape[0], left : left + shape[1]]


def wait_until_shown(dialog, wanted, what):
    wait_for(lambda: (picture_in(dialog, wanted.shape) == wanted).all(), what)


def drawn_result(dialog):
    """The result view once the work is done. Coming from the original proves that it has been drawn afresh."""
    dialog.settle()
    dialog.view("Original")
    wait_until_shown(dialog, NOISY, "the original")
    dialog.view("Result")
    wait_for(lambda: (picture_in(dialog) != NOISY).any(axis=2)[[0, -1]].mean() > 0.9, "the result")
    return picture_in(dialog)


def is_colour(pixels, colour):
    return (np.abs(pixels.astype(int) - colour) <= 1).all(axis=-1)


def main_window(desktop):
    return desktop.focus("– GIMP$")


def open_from_menu(desktop):
    main_window(desktop)
    menus = find(desktop.application("gimp"), "menu", "Filters")
    find(find(menus, "menu", "Edge-Detect", True), "menu item", "Edge Relaxation...", True).do_action(0)
    dialog = Dialog(desktop)
    dialog.settle()
    return dialog


def test_from_the_menu_to_a_layer_then_undo_repeat_and_re_show(desktop, gimp):
    gimp.call(open_picture, NOISY)
    dialog = open_from_menu(desktop)
    _, _, width, height = box_of(dialog.root)
    assert width <= 1366 and height <= 700
    assert dialog.names("combo box", "spin button", "check box") == ["Method", "Sensitivity", "Result"]
    dialog.choose("Method", "Crack relaxation (1980)")
    before = drawn_result(dialog)
    dialog.keys("alt+n", "9", "5", "Tab")
    wait_for(lambda: (picture_in(dialog) != before).any(), "the preview to follow")
    dialog.keys("alt+n", "8", "0", "alt+o")
    dialog.wait_until_closed()
    name = "Edges: crack, sensitivity 80"
    wait_for(lambda: gimp.call(layer_names) == [name, "source"], "the layer")

    def command(keys, layers):
        main_window(desktop)
        desktop.xdotool("key", keys)
        wait_for(lambda: gimp.call(layer_names) == layers, keys)

    wait_for(lambda: not gimp.plug_in_id(), "the plug-in to end")
    command("ctrl+z", ["source"])
    assert not gimp.call(is_dirty)
    command("ctrl+f", [name, "source"])
    wait_for(lambda: not gimp.plug_in_id(), "the plug-in to end")
    command("ctrl+shift+f", [name, "source"])
    dialog = Dialog(desktop)
    assert dialog.value("Sensitivity") == 80
    dialog.press("Reset")
    dialog.press("Reset to Factory Defaults")
    wait_for(lambda: dialog.value("Sensitivity") == 50, "the reset")


@pytest.mark.parametrize(
    ("result", "precision"),
    [("Probability", "U8_NON_LINEAR"), ("Probability", "U16_LINEAR"), ("Lines", "U8_NON_LINEAR"), ("Regions", "U8_NON_LINEAR")],
)
def test_the_preview_equals_the_layer_and_a_script_gives_the_same(show, gimp, result, precision):
    dialog = show(NOISY, precision)
    dialog.set("Sensitivity", 70)
    dialog.choose("Result", result)
    settings = {"sensitivity": 70.0, "result": result.lower()}
    if result == "Lines":
        dialog.expand()
        dialog.choose("Background", "Paper")
        dialog.set("Line width", 2.5)
        settings |= {"background": "paper", "line-width": 2.5}
    seen = drawn_result(dialog)
    accept(dialog, gimp)
    layer = gimp.call(made_pixels)
    assert np.abs(seen.astype(int) - layer).max() <= (precision != "U8_NON_LINEAR") and len(np.unique(layer)) > 1
    assert (gimp.call(scripted_pixels, **settings) == layer).all()


def test_the_four_views_and_cancel(show, gimp):
    dialog = show(NOISY)
    result = drawn_result(dialog)
    dialog.view("Overlay")
    certain, clear = result[..., 0] == 255, result[..., 0] == 0
    wait_for(lambda: is_colour(picture_in(dialog), HIGHLIGHT)[certain].all(), "the overlay")
    assert certain.any() and np.abs(picture_in(dialog) - 0.6 * NOISY)[clear].max() <= 2

    def wait_for_split_at(x):
        column = x - corner_of(dialog, NOISY.shape)[0]
        left, right = np.s_[:, : column - 20], np.s_[:, column + 20 :]
        wait_for(
            lambda: ((shown := picture_in(dialog))[left] == NOISY[left]).all() and (shown[right] == result[right]).all(),
            "the split",
        )

    middle = box_of(dialog.preview)[2] // 2
    dialog.view("Split")
    wait_for_split_at(middle)
    dialog.drag((middle, 100), (middle - 150, 120))
    wait_for_split_at(middle - 150)
    dialog.close("Cancel")
    assert gimp.finish()[0] == "cancel" and not gimp.call(is_dirty)


def test_zoom_and_pan_show_the_real_pixels_and_the_pointer_reads_them(show):
    dialog = show(NOISY)
    result = drawn_result(dialog)
    left, top = corner_of(dialog, NOISY.shape)
    y, x = np.argwhere(result[..., 0] >= 128)[0]
    dialog.point_at(left + x, top + y)
    assert dialog.wait_for_label(f"{x}, {y}:") == f"{x}, {y}: probability {result[y, x, 0] / 255:.2f}"

    dialog.point_at(300, 200, "click", 1, "key", "3")
    dialog.wait_for_label("400%")
    _, _, width, height = box_of(dialog.preview)
    enlarged = result.repeat(4, 0).repeat(4, 1)

    def wait_for_view_from(x, y):
        """The keyboard's focus draws a frame."""
        wait_for(lambda: (dialog.pixels() == enlarged[y : y + height, x : x + width])[3:-3, 3:-3].all(), "the view to move")

    dialog.drag((5, 5), (width - 5, height - 5))
    dialog.drag((5, 5), (width - 5, height - 5))
    wait_for_view_from(0, 0)
    dialog.drag((200, 200), (150, 170))
    wait_for_view_from(50, 30)
    dialog.keys("Right")
    wait_for_view_from(82, 30)
    dialog.point_at(0, 0, "click", 5)
    dialog.wait_for_label("300%")
    dialog.press("Fit in the window")
    wait_until_shown(dialog, result, "the whole picture")


def test_far_in_the_cracks_lie_between_the_pixels(show):
    dialog = show(square((12, 16), (3, 4, 9, 12)))
    dialog.choose("Method", "Crack relaxation (1980)")
    dialog.settle()
    dialog.point_at(5, 5, "click", 1, "key", "5")
    dialog.wait_for_label("1600%")
    wanted = np.zeros((12 * 16, 16 * 16), bool)
    wanted[47:146, 63:194] = True
    wanted[50:143, 66:191] = False
    wait_for(lambda: ((picture_in(dialog, wanted.shape)[..., 0] > 128) == wanted).all(), "the cracks")


def test_thin_lines_stay_visible_when_zoomed_out(show):
    dialog = show(square((3000, 4000), (701, 903, 2302, 3105)))

    def outline_is_closed():
        pixels = dialog.pixels()
        return ndimage.label(pixels[..., 0] < 70)[1] == 2 and pixels.max() > 128

    wait_for(outline_is_closed, "a closed outline")


def test_the_iterations_can_be_stepped_through_and_are_plotted(show, gimp):
    dialog = show(NOISY)
    dialog.choose("Method", "Crack relaxation (1980)")
    dialog.expand()
    final = drawn_result(dialog)
    assert dialog.ticked("Iterations: automatic") and dialog.value("Iterations") == 20

    def drift():
        return next(
            w for w in reversed(list(descendants(dialog.root))) if w.get_relation_set() and "Drift" in name_of(w)
        ).get_name()

    assert float(drift()) > 0
    plot = box_of(dialog.find("drawing area", "Plot of the iterations"))
    for colour in (0x2F, 0x8F, 0xDD), (0xE0, 0x8A, 0), (0xC7, 0x65, 0xA5):
        assert is_colour(dialog.desktop.screenshot(plot), colour).sum() > 20
    dialog.desktop.xdotool("mousemove", plot[0] + 2, plot[1] + 20, "click", 1)
    wait_for(lambda: dialog.value("Iterations") == 0 and float(drift()) == 0, "the evidence")
    assert not dialog.ticked("Iterations: automatic")
    dialog.press("Iterations: automatic", "check box")
    wait_until_shown(dialog, final, "the method's own number")
    dialog.set("Iterations", 2)
    dialog.press("Add a comparison group", "check box")
    for text, accepted in ("1 two", False), ("1 2", True):
        dialog.find("text", "Iterations to compare").set_text_contents(text)
        wait_for(lambda: has_state(dialog.find("button", "OK"), "SENSITIVE") == accepted, "the list to be checked")  # noqa: B023
    seen = drawn_result(dialog)
    accept(dialog, gimp)
    assert gimp.call(layer_names) == ["Comparison (Edges: crack, iterations 2)", "source"]
    assert (seen == gimp.call(made_pixels)).all() and (seen != final).any()
    main_window(dialog.desktop)
    dialog.keys("ctrl+z")
    wait_for(lambda: gimp.call(layer_names) == ["source"], "one undo to take the group away")


def test_only_what_applies_is_shown_and_typing_turns_auto_off(show):
    dialog = show(NOISY)
    methods = [item.get_name() for item in dialog.choices("Method")]
    assert methods.index("From the research papers:") == 2
    dialog.expand()
    assert not {"Update rule", "Line width"} & set(dialog.names("combo box", "spin button"))
    noise = dialog.find("spin button", "Noise level")
    assert text_of(noise) == "" and dialog.ticked("Noise level: automatic")
    noise.grab_focus()
    dialog.keys("Tab", "shift+Tab")
    dialog.choose("Result", "Lines")
    dialog.find("spin button", "Line width")
    assert dialog.ticked("Noise level: automatic")
    dialog.keys("7", "Tab")
    wait_for(lambda: not dialog.ticked("Noise level: automatic") and text_of(noise) == "7.0", "the typed number")
    dialog.press("Noise level: automatic", "check box")
    wait_for(lambda: text_of(noise) == "", "the number to be automatic again")
    dialog.choose("Method", "Crack relaxation (1980)")
    dialog.find("combo box", "Update rule")


def test_paths_are_previewed_and_counted(show, gimp):
    dialog = show(shapes(500, 380))
    dialog.choose("Result", "Paths")
    status = dialog.settle()
    wait_for(lambda: (shown := picture_in(dialog))[29:31, 40].min() < 128 and (shown[60, 50] == 255).all(), "the strokes")
    accept(dialog, gimp)
    strokes = gimp.call(made_strokes)
    assert status == f"Strokes: 2, anchors: {sum(len(anchors) for anchors, _ in strokes)}"


def test_regions_are_selected_by_clicking_them(show, gimp):
    picture = shapes(500, 380)
    dialog = show(picture)
    dialog.choose("Result", "Selection")
    dialog.settle()
    assert dialog.ticked("Overlay", "radio button")
    left, top = corner_of(dialog, picture.shape)

    def wait_until_lit(*wanted):
        places = [(40, 30), (90, 140), (300, 400)]
        wait_for(lambda: [(picture_in(dialog)[at] == picture[at]).all() for at in places] == list(wanted), "the choice")

    for (x, y), lit in [((50, 60), (1, 0, 0)), ((140, 60), (1, 1, 0)), ((65, 85), (0, 1, 0))]:
        dialog.point_at(left + x, top + y, "click", 1)
        wait_until_lit(*lit)
    dialog.keys("space")
    wait_until_lit(0, 1, 1)
    dialog.press("Choose none")
    wait_until_lit(0, 0, 0)
    dialog.desktop.xdotool("keydown", "shift")
    dialog.drag((left + 50, top + 60), (left + 140, top + 60))
    dialog.desktop.xdotool("keyup", "shift", "keydown", "ctrl")
    wait_until_lit(1, 1, 1)
    dialog.drag((left + 300, top + 200), (left + 320, top + 200))
    dialog.desktop.xdotool("keyup", "ctrl")
    wait_until_lit(1, 1, 0)
    accept(dialog, gimp)
    assert ((gimp.call(selected) >= 128) != (picture[..., 0] > 100)).mean() < 0.001
    main_window(dialog.desktop)
    dialog.keys("ctrl+z")
    wait_for(lambda: not gimp.call(selected).any() and not gimp.call(is_dirty), "one undo to take the selection away")


def test_the_preview_follows_the_source_and_the_selection(show):
    dialog = show(NOISY, prepare=select_left_and_add_a_patch)
    wait_for(
        lambda: (shown := picture_in(dialog))[:, 140:].tolist() == NOISY[:, 140:].tolist() and shown[60, 50].max() < 128,
        "the limit",
    )
    assert picture_in(dialog)[195:205, 120].max() < 128
    dialog.expand()
    dialog.choose("Source", "All visible layers")
    wait_for(lambda: (shown := picture_in(dialog))[195:205, 120].max() > 128 > shown[250, 120].max(), "the patch's edge")


def test_presets_are_ready_and_can_be_saved_and_deleted(show, gimp):
    dialog = show(NOISY)
    dialog.preset("Colouring page")
    dialog.wait_for_choice("Result", "Lines")
    dialog.set("Sensitivity", 33)
    dialog.preset("Save as a preset…")
    dialog.desktop.focus("^Presets$")
    dialog.desktop.xdotool("type", "my_own/1")
    dialog.keys("Return")
    (saved,) = wait_for(lambda: list(gimp.folder.glob(".config/edge-relax/presets/*.preset")), "the file")
    assert "sensitivity=33" in saved.read_text()
    wait_for(lambda: not dialog.desktop.windows("^Presets$"), "the question to close")
    dialog.set("Sensitivity", 60)
    dialog.preset("my_own/1")
    wait_for(lambda: dialog.value("Sensitivity") == 33, "the saved preset")
    dialog.preset("Delete a preset", "my_own/1")
    dialog.desktop.focus("^Presets$")
    dialog.keys("alt+o")
    wait_for(lambda: not saved.exists(), "the file to go")


def test_a_layer_deleted_meanwhile_gets_a_message_and_nothing_changes(desktop, gimp):
    gimp.call(open_picture, NOISY, prepare=add_other_layer)
    dialog = open_from_menu(desktop)
    gimp.call(delete_source)
    dialog.close()
    application = desktop.application("gimp")
    message = wait_for(lambda: [w for w in children(application) if w.get_name() == "GIMP Message"], "the message")[0]
    assert any("The source layer has been deleted" in widget.get_name() for widget in descendants(message))
    find(message, "button", "OK").do_action(0)
    assert gimp.call(layer_names) == ["other"] and not gimp.call(is_dirty)


def test_painting_meanwhile_is_taken_into_account(desktop, gimp):
    gimp.call(open_picture, NOISY)
    dialog = open_from_menu(desktop)
    dialog.choose("Result", "Regions")
    gimp.call(paint_over_source)
    dialog.close()
    wait_for(lambda: len(gimp.call(layer_names)) == 2, "the layer")
    assert (gimp.call(top_layer) == 90).all()


def test_the_line_colour_is_chosen_in_gimps_own_colour_dialog(show, gimp):
    dialog = show(NOISY)
    dialog.choose("Result", "Lines")
    dialog.expand()
    dialog.set("Line width", 4)
    dialog.press("Line colour")
    dialog.desktop.focus("^Line colour$")
    chooser = find(dialog.application, "dialog", "Line colour")
    find(chooser, "text", "HTML notation:").grab_focus()
    dialog.desktop.xdotool("key", "ctrl+a", "type", "c02010\t")
    find(chooser, "button", "OK").do_action(0)
    wait_for(lambda: is_colour(picture_in(dialog)[30, 50], (0xC0, 0x20, 0x10)), "the colour")
    accept(dialog, gimp)
    assert gimp.call(made_pixels, 4)[30, 50].tolist() == [0xC0, 0x20, 0x10, 255]


def test_in_german_with_a_light_theme_on_a_hidpi_screen(desktop, monkeypatch, tmp_path):
    desktop.run("localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8")
    monkeypatch.setitem(desktop.variables, "DISPLAY", desktop.new_display("2732x1536"))
    environment = {"LANG": "de_DE.UTF-8", "LOCPATH": str(tmp_path), "GDK_SCALE": "2"}
    with desktop.start_gimp("german", environment, "(theme-color-scheme light)") as gimp:
        picture = shapes(1000, 700)
        gimp.call(open_picture, picture)
        gimp.start(run_dialog)
        dialog = Dialog(desktop, "Kantenrelaxation", "Vorschau")
        assert dialog.settle() == "1000 × 700 Pixel"
        assert dialog.names("combo box", "spin button") == ["Methode", "Empfindlichkeit", "Ergebnis"]
        _, _, width, height = box_of(dialog.root)
        assert width <= 1366 and height <= 700
        dialog.keys("alt+n", "6", "2", "comma", "5", "Tab")
        wait_for(lambda: dialog.value("Empfindlichkeit") == 62.5, "the number")
        dialog.view("Original")

        x, y, width, height = (2 * logical for logical in box_of(dialog.preview))
        box = (x + (width - 1000) // 2, y + (height - 700) // 2, 1000, 700)
        wait_for(lambda: (desktop.screenshot(box) == picture).all(), "one pixel of the picture on each of the screen")
        assert desktop.screenshot((2, 2, 8, 8)).min() > 180
        dialog.choose("Ergebnis", "Pfade")
        dialog.press("OK")
        assert gimp.finish() == ("success", None) and len(gimp.call(made_strokes)) == 2
        assert_no_complaints(gimp, 0)
