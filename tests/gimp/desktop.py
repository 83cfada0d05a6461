"""GIMP with its windows, on a private display and bus, driven as a user would drive it.

Widgets are found through AT-SPI, whose library binds a process to one bus, so a process can have only one Desktop.
"""

import io
import os
import signal
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import gi
import numpy as np
from harness import PATIENCE, Session, wait_for
from PIL import ImageGrab

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib  # noqa: E402

BUS_CONFIGURATION = """<busconfig><type>session</type><listen>unix:dir={}</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""


class Desktop(ExitStack):
    def __init__(self, folder: Path, size: str = "1366x768") -> None:
        super().__init__()
        self.folder = folder
        self.variables: dict[str, str] = {}
        self.variables["DISPLAY"] = self.new_display(size)
        (folder / "bus.conf").write_text(BUS_CONFIGURATION.format(folder))
        bus = self._serve("dbus-daemon", f"--config-file={folder}/bus.conf", "--print-address")
        self.variables |= {"DBUS_SESSION_BUS_ADDRESS": bus, "AT_SPI_BUS_ADDRESS": bus}
        self._spawn("/usr/libexec/at-spi2-registryd")
        wait_for(self._has_registry, "the accessibility registry")
        os.environ["AT_SPI_BUS_ADDRESS"] = bus
        Atspi.init()
        Atspi.set_timeout(1000 * PATIENCE, 1000 * PATIENCE)

    def new_display(self, size: str) -> str:
        return ":" + self._serve("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", f"{size}x24")

    def _spawn(self, *command: str) -> io.TextIOBase:
        process = subprocess.Popen(
            command, env=os.environ | self.variables, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        self.enter_context(process)
        self.callback(process.send_signal, signal.SIGTERM)
        assert isinstance(process.stdout, io.TextIOBase)
        return process.stdout

    def _serve(self, *command: str) -> str:
        """Starts a server, and returns the address that it prints once it is ready."""
        address = self._spawn(*command).readline().strip()
        assert address, f"{command[0]} did not start"
        return address

    def _has_registry(self) -> bool:
        question = ["--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.NameHasOwner"]
        return "true" in self.run("dbus-send", *question, "string:org.a11y.atspi.Registry")

    def start_gimp(self, name: str = "home", environment: Mapping[str, str] | None = None, gimprc: str = "") -> Session:
        return Session(self.folder / name, environment={**self.variables, **(environment or {})}, windows=True, gimprc=gimprc)

    def run(self, *command: object) -> str:
        return subprocess.run(
            list(map(str, command)), env=os.environ | self.variables, capture_output=True, text=True, timeout=PATIENCE
        ).stdout

    def xdotool(self, *arguments: object) -> str:
        return self.run("xdotool", *arguments)

    def windows(self, title: str) -> list[str]:
        return self.xdotool("search", "--onlyvisible", "--name", title).split()

    def focus(self, title: str) -> str:
        """Waits for a window whose title matches, and does what a window manager would."""
        window = wait_for(lambda: self.windows(title), f"the window {title}")[0]
        self.xdotool("windowraise", window, "windowfocus", "--sync", window)
        return window

    def screenshot(self, box: tuple[int, int, int, int] | None = None) -> np.ndarray:
        """The box is x, y, width, height."""
        corners = box and (box[0], box[1], box[0] + box[2], box[1] + box[3])
        return np.asarray(ImageGrab.grab(corners, xdisplay=self.variables["DISPLAY"]))

    def application(self, name: str) -> Any:
        def newest() -> Any:
            for application in reversed(list(children(Atspi.get_desktop(0)))):
                with suppress(GLib.Error):  # it has just ended
                    if application.get_name().startswith(name) and application.get_child_count() > 0:
                        return application
            return None

        return wait_for(newest, f"{name} to appear on the bus")


def children(widget: Any) -> Iterator[Any]:
    return filter(None, (widget.get_child_at_index(i) for i in range(widget.get_child_count())))


def has_state(widget: Any, state: str) -> bool:
    widget.clear_cache()
    return widget.get_state_set().contains(getattr(Atspi.StateType, state))


def descendants(widget: Any, hidden_too: bool = False) -> Iterator[Any]:
    for child in children(widget):
        if hidden_too or has_state(child, "VISIBLE"):
            yield child
            if child.get_role_name() != "combo box" and (not has_state(child, "EXPANDABLE") or has_state(child, "EXPANDED")):
                yield from descendants(child, hidden_too)


def name_of(widget: Any) -> str:
    """What a screen reader calls it: its label, or else its own name."""
    for relation in widget.get_relation_set():
        if relation.get_relation_type() == Atspi.RelationType.LABELLED_BY:
            return relation.get_target(0).get_name()
    return widget.get_name()


def find(root: Any, role: str, name: str, hidden_too: bool = False) -> Any:
    def first() -> Any:
        return next((w for w in descendants(root, hidden_too) if w.get_role_name() == role and name_of(w) == name), None)

    return wait_for(first, f"the {role} '{name}'")


def box_of(widget: Any) -> tuple[int, int, int, int]:
    box = widget.get_extents(Atspi.CoordType.SCREEN)
    return box.x, box.y, box.width, box.height


def text_of(widget: Any) -> str:
    return Atspi.Text.get_text(widget, 0, -1)
