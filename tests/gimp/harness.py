"""Runs Python functions inside a real GIMP that has a private profile.

    with Session(folder) as gimp:
        width = gimp.call(function, argument)

The function must stand at the top level of a module, which GIMP imports too. Arguments and results are pickled.
"""

import contextlib
import functools
import importlib
import inspect
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Mapping
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

PATIENCE = int(os.environ.get("EDGE_RELAX_PATIENCE", 300))  # seconds; only a hang takes this long, even on a loaded machine
GIMPRC = """(config-version "3.0.4") (show-welcome-dialog no) (color-profile-policy keep) (check-updates no)
(save-session-info no) (save-document-history no) (debug-policy never)
"""


def build_folder() -> Path:
    return Path(os.environ["EDGE_RELAX_BUILD"]).resolve()


def wait_for(condition: Callable[[], Any], what: str, patience: float = PATIENCE) -> Any:
    """Returns the condition's first true value."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return value


def install_plug_in(profile: Path) -> None:
    folder = profile / "plug-ins/edge-relax"
    (folder / "locale").mkdir(parents=True)
    shutil.copy(build_folder() / "plug-in/edge-relax", folder)
    for messages in build_folder().glob("po/*/LC_MESSAGES"):
        shutil.copytree(messages, folder / "locale" / messages.parent.name / messages.name)


class Session:
    """One GIMP process. Its home is `folder`, and its profile `folder`/profile, where things may be put beforehand."""

    def __init__(self, folder: Path, plug_in: bool = True, environment: Mapping[str, str] | None = None,
                 windows: bool = False, gimprc: str = "") -> None:  # fmt: skip
        self.folder, self.profile, self.log = folder, folder / "profile", folder / "gimp.log"
        self.calling = False
        self.profile.mkdir(parents=True, exist_ok=True)
        (self.profile / "gimprc").write_text(GIMPRC + gimprc)
        if plug_in:
            install_plug_in(self.profile)
        private = ("XDG_", "DBUS_", "DISPLAY", "WAYLAND_", "LANG", "LC_")
        variables = {name: value for name, value in os.environ.items() if not name.startswith(private)}
        variables |= {"HOME": str(folder), "GIMP3_DIRECTORY": str(self.profile), "LANG": "C.UTF-8"}
        variables |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "PYTHONDONTWRITEBYTECODE": "1", **(environment or {})}
        # Asking GIMP's own plug-ins about themselves is most of a first start. It asks again of any that has changed.
        known_plug_ins = build_folder() / "tests-pluginrc"
        if known_plug_ins.exists():
            shutil.copy(known_plug_ins, self.profile / "pluginrc")
        self._start(["gimp", "-n", "-s", "-f"] if windows else ["gimp-console", "-i"], variables)
        if not known_plug_ins.exists() and variables["LANG"] == "C.UTF-8":
            os.replace(shutil.copy(self.profile / "pluginrc", f"{known_plug_ins}.{self.process.pid}"), known_plug_ins)

    def _start(self, program: list[str], variables: dict[str, str]) -> None:
        address = str(self.folder / "calls")
        script = f"import sys; sys.path += {[str(Path(__file__).parent), *sys.path]}; import harness; harness.serve({address!r})"
        with socket.socket(socket.AF_UNIX) as listener, self.log.open("w") as log:
            listener.bind(address)
            listener.listen()
            listener.settimeout(PATIENCE)
            self.process = subprocess.Popen(
                [*program, "--batch-interpreter=python-fu-eval", "-b", script, "--quit"],
                env=variables, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True,
            )  # fmt: skip
            try:
                self._connection = Connection(listener.accept()[0].detach())
            except TimeoutError:
                os.killpg(self.process.pid, signal.SIGKILL)
                raise TimeoutError(f"GIMP did not start:\n{self.log.read_text()}") from None
            finally:
                os.unlink(address)

    def start(self, function: Callable[..., Any], *arguments: Any, **keywords: Any) -> None:
        """Begins a call; finish() gives its result."""
        assert not self.calling, "the last call has not finished"
        self._connection.send((function.__module__, function.__name__, arguments, keywords))
        self.calling = True

    def finish(self) -> Any:
        if not self._connection.poll(PATIENCE):
            raise TimeoutError(f"GIMP did not answer:\n{self.log.read_text()[-2000:]}")
        failure, result = self._connection.recv()
        self.calling = False
        if failure:
            raise AssertionError(f"in GIMP:\n{failure}\n{self.log.read_text()[-2000:]}")
        return result

    def call(self, function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        self.start(function, *arguments, **keywords)
        return self.finish()

    def forget_last_values(self) -> None:
        (self.profile / "plug-in-settings/GimpProcedureConfigRun-plug-in-edge-relax.last").unlink(missing_ok=True)

    def plug_in_id(self, seconds_of_work: int = 0) -> int | None:
        """The process of this GIMP's plug-in, if it is running and has used so much processor time."""
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with contextlib.suppress(OSError):  # the process has just ended
                process, name, _, parent, *fields = stat.read_text().split()
                if (name, parent) == ("(edge-relax)", str(self.process.pid)):
                    return int(process) if int(fields[9]) >= seconds_of_work * os.sysconf("SC_CLK_TCK") else None
        return None

    def close(self) -> None:
        self._connection.close()
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def in_gimp(test: Callable[..., None]) -> Callable[..., None]:
    """Makes a pytest test run inside the Session that the fixture `gimp` gives."""

    @functools.wraps(test)
    def outside(gimp: Session, **arguments: Any) -> None:
        gimp.call(test, **arguments)

    own = inspect.signature(test).parameters.values()
    fixture = inspect.Parameter("gimp", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    outside.__signature__ = inspect.Signature([fixture, *own])  # type: ignore[attr-defined]
    return outside


def serve(address: str) -> None:
    """GIMP's end: answers calls until the Session closes."""
    link = socket.socket(socket.AF_UNIX)
    link.connect(address)
    connection = Connection(link.detach())
    while True:
        try:
            module, name, arguments, keywords = connection.recv()
        except EOFError:
            return
        try:
            function = inspect.unwrap(getattr(importlib.import_module(module), name))
            connection.send((None, function(*arguments, **keywords)))
        except BaseException as error:  # pytest's own failures are no Exception
            connection.send(("".join(traceback.TracebackException.from_exception(error, capture_locals=True).format()), None))
