"""What the dialog's tests look at."""

import numpy as np
from desktop import box_of, find
from dialog import Dialog
from harness import wait_for
from opened import run_on_selected
from pictures import shapes

HIGHLIGHT = (255, 222, 25)
NOISY = shapes(500, 380, noise=6)  # fits the preview at 100%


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


def reopen(desktop, gimp, **settings):
    """Opens the dialog on whatever is selected."""
    gimp.start(run_on_selected, "INTERACTIVE", **settings)
    dialog = Dialog(desktop)
    dialog.settle()
    return dialog
