"""The preview of the real dialog, in a real GIMP."""


import numpy as np
import pytest
from desktop import box_of
from harness import wait_for
from looking import HIGHLIGHT, NOISY, accept, corner_of, drawn_result, is_colour, main_window, picture_in, wait_until_shown
from opened import (
    canvas_pixels,
    is_dirty,
    made_pixels,
    made_strokes,
    scripted_pixels,
    select_left_and_add_a_patch,
    selected,
)
from pictures import shapes, square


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


@pytest.mark.parametrize(("ink", "paper"), [([0] * 3, [255] * 3), ([255] * 3, [0] * 3), ([90, 20, 0, 255], [0] * 4)])
def test_flats_show_with_their_ink_as_on_the_canvas(show, gimp, ink, paper):
    y, x = np.indices(NOISY.shape[:2])
    distance = np.hypot(x - 150, y - 120)
    on_ink, inside = abs(distance - 80) < 3, distance < 70
    picture = np.where(on_ink[..., None], ink, paper).astype(np.uint8)
    dialog = show(picture)
    dialog.preset("Flat colours")
    dialog.wait_for_choice("Result", "Regions")
    dialog.settle()
    dialog.view("Result")
    wait_for(lambda: np.ptp(picture_in(dialog)[120, 150]) > 10, "the flats")
    seen = picture_in(dialog).astype(int)
    accept(dialog, gimp)
    canvas = gimp.call(canvas_pixels)
    assert (seen[on_ink] == ink[:3]).all() and np.abs(seen - canvas[..., :3])[canvas[..., 3] == 255].max() <= 1
    assert (canvas[inside, 3] == 255).all()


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


@pytest.mark.parametrize("result", ["Probability", "Lines"])
def test_zoomed_out_a_line_has_the_light_that_the_canvas_gives_it(show, result):
    dialog = show(square((3000, 4000), (701, 903, 2302, 3105)))
    dialog.choose("Result", result)
    if result == "Lines":
        dialog.expand()
        dialog.choose("Background", "Paper")
        dialog.set("Line width", 2)
    dialog.settle()
    _, _, width, height = box_of(dialog.preview)
    zoom = min(width / 4000, height / 3000)
    left = round(width / 2 - (2000 - 903) * zoom)

    def pixels_of_line():
        light = (dialog.pixels()[height // 2, left - 5 : left + 6, 0] / 255) ** 2
        return (light if result == "Probability" else 1 - light).sum() / zoom

    wait_for(lambda: abs(pixels_of_line() - {"Probability": 1, "Lines": 2.2}[result]) < 0.3, "a line of its true weight")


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
