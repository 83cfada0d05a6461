"""One GIMP with its windows, for all the tests of the dialog."""

import contextlib
import os
import signal

import pytest
from complaints import assert_no_complaints
from desktop import Desktop
from dialog import Dialog
from harness import wait_for
from opened import open_picture, run_dialog


@pytest.fixture(scope="session")
def desktop(tmp_path_factory):
    with Desktop(tmp_path_factory.mktemp("desktop")) as made:
        yield made


@pytest.fixture(scope="session")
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
