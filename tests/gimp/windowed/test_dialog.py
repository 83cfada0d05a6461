"""The real dialog, in a real GIMP: its menu, controls, presets and languages."""


import numpy as np
from complaints import assert_no_complaints
from desktop import box_of, children, descendants, find, has_state, name_of, text_of
from dialog import Dialog
from harness import wait_for
from looking import NOISY, accept, drawn_result, is_colour, main_window, open_from_menu, picture_in, wait_until_shown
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
    top_layer,
    wide_gamut_profile,
)
from pictures import shapes
from PIL import Image, ImageCms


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
    dialog.find("check box", "Add a comparison group").grab_focus()  # which scrolls to the end
    area = dialog.find("drawing area", "Plot of the iterations")
    plot = wait_for(lambda: (box := box_of(area))[1] in range(500) and box, "the plot")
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


def test_what_only_shapes_a_file_of_vectors_is_left_out(show):
    dialog = show(NOISY)
    dialog.expand()
    dialog.choose("Result", "Paths")
    dialog.find("spin button", "Path tolerance")
    assert "Line width" not in dialog.names("spin button")
    for result, own in ("Selection", "Offset"), ("Regions", "Colours"):
        dialog.choose("Result", result)
        dialog.find("spin button", own)
        assert "Path tolerance" not in dialog.names("spin button")
    dialog.press("Add a path for each colour", "check box")
    dialog.find("spin button", "Path tolerance")


def test_auto_counts_the_colours_and_the_pens(show):
    pixels = np.full((200, 300, 3), 255, np.uint8)
    pixels[50:56, 30:270], pixels[140:146, 30:270] = (220, 20, 20), (20, 20, 220)
    dialog = show(pixels)
    dialog.expand()
    dialog.choose("Result", "Regions")
    dialog.press("Colours: automatic", "check box")
    wait_for(lambda: dialog.value("Colours") == 3, "red, blue and white")
    dialog.choose("Method", "Centre lines")
    dialog.choose("Result", "Paths")
    dialog.press("Ink colours: automatic", "check box")
    wait_for(lambda: dialog.value("Ink colours") == 2, "red and blue")
    assert dialog.ticked("Ink colours: automatic")


def test_each_auto_shows_what_it_chose_and_starts_from_there(show):
    dialog = show(NOISY)
    dialog.expand()
    assert dialog.find("check box", "Noise level: automatic").get_description() == "Varies across the picture"
    assert text_of(dialog.find("spin button", "Scale")) == "1"
    dialog.choose("Method", "Canny")
    dialog.wait_for_label("Chosen: Sobel")
    assert 3 < dialog.value("Noise level") < 7 and dialog.ticked("Noise level: automatic")
    threshold = dialog.value("Threshold")
    dialog.set("Sensitivity", 25)
    wait_for(lambda: abs(dialog.value("Threshold") - 2 * threshold) < 0.2, "the threshold to follow the sensitivity")
    automatic = drawn_result(dialog)
    dialog.press("Threshold: automatic", "check box")
    dialog.set("Sensitivity", 90)
    assert (drawn_result(dialog) != automatic).mean() < 0.001 and not dialog.ticked("Threshold: automatic")
    dialog.choose("Gradient", "Sobel")
    wait_for(lambda: "Chosen: Sobel" not in dialog.names("label"), "the remark to go")
    dialog.choose("Method", "Centre lines")
    dialog.wait_for_label("Chosen: ")


def test_more_settings_stays_as_it_was_left_and_ends_with_the_plot(show, desktop, gimp):
    dialog = show(NOISY)
    for expanded in True, False:
        dialog.press("More settings", "toggle button")
        dialog.close("Cancel")
        gimp.finish()
        gimp.start(run_dialog)
        dialog = Dialog(desktop)
        assert has_state(dialog.find("toggle button", "More settings"), "EXPANDED") == expanded
    dialog.expand()
    assert dialog.names("combo box", "spin button", "drawing area")[-3:] == ["Source", "Iterations", "Plot of the iterations"]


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


def test_the_preview_goes_through_the_monitors_profile(desktop, gimp, tmp_path):
    profile = tmp_path / "wide.icc"
    profile.write_bytes(gimp.call(wide_gamut_profile))
    settings = f'(color-management (display-profile "{profile}") (display-profile-from-gdk no))'
    with desktop.start_gimp("calibrated", gimprc=settings) as calibrated:
        calibrated.call(open_picture, NOISY)
        calibrated.start(run_dialog)
        dialog = Dialog(desktop)
        dialog.view("Original")
        wanted = np.asarray(ImageCms.profileToProfile(Image.fromarray(NOISY), ImageCms.createProfile("sRGB"), str(profile)), int)
        assert np.abs(wanted - NOISY).max() > 20
        wait_for(lambda: np.abs(picture_in(dialog) - wanted).max() <= 2, "the monitor's colours")
        dialog.close("Cancel")
        assert_no_complaints(calibrated, 0)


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
