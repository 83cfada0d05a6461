"""The hint brushes in the real dialog, and the layer that keeps their paint."""

import numpy as np
import pytest
from desktop import box_of, has_state
from harness import wait_for
from looking import accept, corner_of, main_window, open_from_menu, picture_in, reopen
from opened import (
    airbrush_hint,
    hints,
    is_dirty,
    layer_names,
    made_pixels,
    make_indexed,
    move_source,
    run_on_selected,
    save_and_reopen,
    select_layer,
    select_left_and_add_a_patch,
    selected,
)
from pictures import shapes, square

PICTURE = shapes(500, 380)
COLOURS = {"Keep": (0, 255, 0), "Drop": (255, 0, 0), "Line": (0, 0, 0), "No line": (255, 255, 255),
           "More detail": (255, 255, 0), "Less detail": (0, 0, 255)}  # fmt: skip
LEFT_SIDE = np.s_[55:70, 17:23]  # a stretch of the rectangle's outline


def stroke(dialog, tool, start, end=None):
    """In the picture's coordinates."""
    dialog.take(tool)
    left, top = corner_of(dialog, PICTURE.shape)
    end = end or start
    dialog.drag((left + start[0], top + start[1]), (left + end[0], top + end[1]))
    dialog.point_at(2, 2)


def wait_for_side(dialog, shown):
    """Whether the result, which paint never makes this bright, has the rectangle's left side."""
    dialog.view("Result")
    wait_for(lambda: ((seen := picture_in(dialog)[..., 2])[LEFT_SIDE].max() > 128) == shown and seen[60, 50] < 5, "the side")


def wait_for_paint(dialog, *places):
    """Waits until just these places, of some on the bare ground, show paint."""
    dialog.view("Original")
    watched = [(250, 250), (300, 250), (350, 250)]

    def painted():
        seen = picture_in(dialog)
        return [(x, y) for x, y in watched if (seen[y, x] != PICTURE[y, x]).any()]

    wait_for(lambda: painted() == list(places), f"paint at {places}")


def test_a_stroke_acts_survives_other_settings_and_can_be_undone_and_erased(show):
    dialog = show(PICTURE)
    assert dialog.names("radio button") == ["Result", "Original", "Overlay", "Split"]
    wait_for_side(dialog, True)
    stroke(dialog, "No line", (20, 40), (20, 90))
    wait_for_side(dialog, False)
    dialog.choose("Method", "Canny")
    dialog.wait_for_label("This method does not follow hints")
    wait_for_side(dialog, True)
    dialog.choose("Method", "Contours")
    dialog.set("Sensitivity", 70)
    wait_for_side(dialog, False)
    dialog.expand()
    dialog.choose("Source", "All visible layers")
    for keys, shown in ("ctrl+z", True), ("ctrl+y", False), ("ctrl+z", True), ("ctrl+shift+z", False):
        dialog.settle()
        dialog.keys(keys)
        wait_for_side(dialog, shown)
    stroke(dialog, "Eraser", (20, 40), (20, 90))
    wait_for_side(dialog, True)
    dialog.press("Undo")
    wait_for_side(dialog, False)
    dialog.press("Erase all hints")
    wait_for_side(dialog, True)
    assert not has_state(dialog.find("button", "Redo"), "SENSITIVE")


def test_ok_keeps_each_brush_in_a_hidden_layer_in_one_undo_step(show, gimp):
    dialog = show(PICTURE)
    for row, tool in enumerate(COLOURS):
        dialog.take(tool)
        dialog.set("Size", 20)
        stroke(dialog, tool, (250, 140 + 40 * row), (400, 140 + 40 * row))
    dialog.settle()
    accept(dialog, gimp)
    assert gimp.call(layer_names) == ["Hints", "Edges: contours", "source"]
    paint = gimp.call(hints)
    for row, colour in enumerate(COLOURS.values()):
        assert (paint[140 + 40 * row, 250:400] == (*colour, 255)).all()
    assert np.count_nonzero(paint[..., 3]) == pytest.approx(6 * (150 * 20 + np.pi * 10**2), rel=0.06)
    main_window(dialog.desktop)
    dialog.keys("ctrl+z")
    wait_for(lambda: gimp.call(layer_names) == ["source"] and not gimp.call(is_dirty), "one undo to take both away")


@pytest.mark.parametrize("grey", [False, True])
def test_hints_come_back_from_the_file_and_from_gimps_brushes_in_one_layer(show, desktop, gimp, tmp_path, grey):
    dialog = show(PICTURE[..., 0] if grey else PICTURE)
    stroke(dialog, "No line", (20, 40), (20, 90))
    stroke(dialog, "Less detail", (250, 250))
    wait_for_side(dialog, False)
    accept(dialog, gimp)
    assert gimp.call(made_pixels)[LEFT_SIDE].max() < 128
    gimp.call(save_and_reopen, tmp_path / "saved.xcf")
    gimp.call(airbrush_hint, "yellow", 300, 250, 300, 260)
    gimp.call(select_layer, "Hints")

    dialog = reopen(desktop, gimp)
    dialog.wait_for_label("Working on the selected layer's source")
    wait_for_side(dialog, False)
    seen = picture_in(dialog).astype(int)
    assert seen[250, 250, 2] > seen[250, 250, 0] + 20 and seen[250, 300, 0] > seen[250, 300, 2] + 20
    assert dialog.ticked("Pointer", "radio button")
    stroke(dialog, "Eraser", (20, 40), (20, 90))
    wait_for_side(dialog, True)
    accept(dialog, gimp)
    assert gimp.call(layer_names) == ["Hints", "Edges: contours #1", "Edges: contours", "source"]
    paint = gimp.call(hints)[..., 3]
    assert paint[250, 250] == paint[250, 300] == 255 and not paint[:150].any()

    dialog = reopen(desktop, gimp)
    dialog.press("Erase all hints")
    accept(dialog, gimp)
    assert "Hints" not in gimp.call(layer_names)


def test_repeat_follows_the_hints_of_a_moved_source_and_a_script_does_not(show, gimp):
    dialog = show(PICTURE)
    stroke(dialog, "No line", (20, 40), (20, 90))
    wait_for_side(dialog, False)
    accept(dialog, gimp)
    gimp.call(move_source, 40, -25)
    for mode, shown in ("WITH_LAST_VALS", False), ("NONINTERACTIVE", True):
        gimp.call(select_layer, "source")
        assert gimp.call(run_on_selected, mode) == ("success", None)
        assert (gimp.call(made_pixels)[LEFT_SIDE].max() > 128) == shown
    assert gimp.call(layer_names).count("Hints") == 1


def test_what_is_painted_on_the_layer_meanwhile_is_kept_too(show, desktop, gimp):
    dialog = show(PICTURE)
    stroke(dialog, "More detail", (250, 250))
    wait_for_paint(dialog, (250, 250))
    accept(dialog, gimp)
    dialog = open_from_menu(desktop)
    stroke(dialog, "Line", (300, 250))
    wait_for_paint(dialog, (250, 250), (300, 250))
    gimp.call(airbrush_hint, "blue", 350, 250, 350, 260)
    dialog.close()
    wait_for(lambda: not gimp.plug_in_id(), "the plug-in to end")
    assert gimp.call(hints)[250, [250, 300, 350]].tolist() == [[255, 255, 0, 255], [0, 0, 0, 255], [0, 0, 255, 255]]


def test_a_click_still_picks_and_undo_covers_picks_and_strokes_in_their_order(show, gimp):
    dialog = show(PICTURE)
    dialog.choose("Result", "Selection")
    dialog.settle()
    left, top = corner_of(dialog, PICTURE.shape)

    def wait_until_lit(*wanted):
        dialog.view("Overlay")
        places = [(80, 40), (90, 140)]
        wait_for(lambda: [(picture_in(dialog)[at] == PICTURE[at]).all() for at in places] == list(wanted), "the choice")

    dialog.point_at(left + 50, top + 60, "click", 1)
    wait_until_lit(1, 0)
    stroke(dialog, "Less detail", (300, 250))
    stroke(dialog, "Pointer", (140, 60))
    wait_until_lit(1, 1)
    dialog.press("Choose none")
    wait_until_lit(0, 0)
    dialog.keys("ctrl+z")
    wait_until_lit(1, 1)
    dialog.keys("ctrl+z")
    wait_until_lit(1, 0)
    wait_for_paint(dialog, (300, 250))
    dialog.keys("ctrl+z")
    wait_for_paint(dialog)
    accept(dialog, gimp)
    chosen = gimp.call(selected)
    assert chosen[60, 50] == 255 and chosen[60, 140] == 0 and gimp.call(layer_names) == ["source"]


def test_the_keyboard_paints_straight_lines_in_screen_pixels(show, gimp):
    dialog = show(PICTURE)
    dialog.unfold("Correct by painting")
    assert dialog.ticked("Line", "radio button")
    dialog.set("Size", 16)
    dialog.preview.grab_focus()
    dialog.keys("3", "bracketright")
    wait_for(lambda: dialog.value("Size") == 21, "the larger brush")
    dialog.keys("space", *["Right"] * 5, "shift+space")
    dialog.wait_for_label("290, 190:")
    wait_for(lambda: has_state(dialog.find("button", "Undo"), "SENSITIVE"), "the stroke")
    accept(dialog, gimp)
    paint = gimp.call(hints)[..., 3] > 0
    assert paint[190, 250:290].all() and paint[:, 270].sum() in (5, 6) and paint[190].sum() in (45, 46)


def test_the_right_button_pans_while_a_brush_is_in_hand(show):
    dialog = show(PICTURE)
    dialog.take("Keep")
    dialog.point_at(box_of(dialog.preview)[2] // 2, 200, "click", "--repeat", 2, 4)
    dialog.wait_for_label("200%")
    before = dialog.wait_for_label("250, ")
    dialog.desktop.xdotool("mousedown", 3, "mousemove_relative", 100, 0, "mouseup", 3, "mousemove_relative", "--", -100, 0)
    assert dialog.wait_for_label("200, ")[:8] == "200" + before[3:8]
    assert not has_state(dialog.find("button", "Undo"), "SENSITIVE")


def test_an_indexed_image_follows_hints_and_says_that_it_cannot_keep_them(show, gimp):
    dialog = show(PICTURE, prepare=make_indexed)
    stroke(dialog, "No line", (20, 40), (20, 90))
    dialog.wait_for_label("An indexed image cannot keep hints")
    dialog.choose("Result", "Selection")
    accept(dialog, gimp)
    outline = gimp.call(selected)
    assert outline[LEFT_SIDE].max() == 0 < outline.max() and gimp.call(layer_names) == ["source"]


def test_the_visible_image_keeps_its_hints_outside_a_selection_too(show, desktop, gimp):
    dialog = show(PICTURE, prepare=select_left_and_add_a_patch)
    dialog.expand()
    dialog.choose("Source", "All visible layers")
    for places in [(250, 250)], [(250, 250), (300, 250)]:
        stroke(dialog, "Line", places[-1])
        wait_for_paint(dialog, *places)
        accept(dialog, gimp)
        dialog = reopen(desktop, gimp)
        dialog.wait_for_label("Working on the selected layer's source: the other visible layers")
    dialog.view("Original")
    wait_for(lambda: (picture_in(dialog)[:150] == PICTURE[:150]).all(), "the picture without its results")
    dialog.close("Cancel")
    gimp.finish()
    assert gimp.call(layer_names) == ["Hints", "Edges: contours #1", "Edges: contours", "patch", "source"]


def test_a_dab_cuts_a_thing_out_and_the_cut_out_leads_back_to_it(show, desktop, gimp):
    dialog = show(PICTURE)
    dialog.choose("Result", "Cut-out")
    dialog.settle()
    dialog.unfold("Correct by painting")
    assert dialog.ticked("Keep", "radio button")
    stroke(dialog, "Keep", (140, 70))

    def wait_for_the_disc_alone():
        places = [(90, 140), (60, 50), (300, 300)]
        wait_for(lambda: [(picture_in(dialog)[at] == PICTURE[at]).all() for at in places] == [True, False, False], "the disc")

    wait_for_the_disc_alone()
    accept(dialog, gimp)
    dialog = reopen(desktop, gimp)
    dialog.wait_for_label("Working on the selected layer's source, “source”")
    wait_for_the_disc_alone()


def test_zoomed_out_the_overlay_shows_thin_lines_clearly_while_painting(show):
    dialog = show(square((2400, 3000), (500, 600, 1900, 2400), inside=250, outside=200))
    dialog.choose("Result", "Lines")
    dialog.view("Overlay")
    _, _, width, height = box_of(dialog.preview)

    def darkest():
        return dialog.pixels()[height // 2, width // 2 - 220 : width // 2].min()

    dialog.settle()
    pale = wait_for(lambda: 140 < (level := darkest()) < 218 and level, "a pale line")
    dialog.take("Line")
    wait_for(lambda: darkest() < pale - 40, "a bolder line")
