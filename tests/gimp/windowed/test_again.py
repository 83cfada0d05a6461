"""Opening the dialog while its own result is selected."""

from looking import NOISY, accept, drawn_result, reopen, wait_until_shown
from opened import delete_source, layer_names, made_pixels, open_picture, run_on_selected, save_and_reopen


def test_the_dialog_says_that_it_works_on_the_source_and_can_use_the_result_instead(show, desktop, gimp, tmp_path):
    dialog = show(NOISY)
    assert not any(text.startswith("Working on") for text in dialog.names("label"))
    edges = drawn_result(dialog)
    accept(dialog, gimp)
    gimp.call(save_and_reopen, tmp_path / "saved.xcf")
    dialog = reopen(desktop, gimp)
    assert dialog.wait_for_label("Working on") == "Working on the selected layer's source, “source”"
    assert (drawn_result(dialog) == edges).all()
    dialog.view("Original")
    for original in edges, NOISY:
        dialog.press("Use the selected layer itself", "check box")
        wait_until_shown(dialog, original, "the other source")
    dialog.set("Sensitivity", 51)
    accept(dialog, gimp)
    assert gimp.call(layer_names) == ["Edges: contours, sensitivity 51", "Edges: contours", "source"]


def test_without_its_source_a_result_is_used_itself_and_the_dialog_says_so(desktop, gimp):
    gimp.call(open_picture, NOISY)
    gimp.call(run_on_selected, "NONINTERACTIVE")
    edges = gimp.call(made_pixels)
    gimp.call(delete_source)
    dialog = reopen(desktop, gimp)
    assert "its source has been deleted" in dialog.wait_for_label("Working on")
    dialog.view("Original")
    wait_until_shown(dialog, edges, "the result")
