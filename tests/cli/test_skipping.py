"""A suite that cannot run is reported as skipped."""

import json
import os
import subprocess
from pathlib import Path

from command import BUILD, SOURCE


def meson(*arguments):
    return subprocess.run(["meson", *arguments], capture_output=True, text=True, check=True).stdout


def python_suites(build):
    return {test["name"] for test in json.loads(meson("introspect", "--tests", build)) if "EDGE_RELAX_BUILD" in test["env"]}


def test_without_pytest(monkeypatch):
    Path("bin").mkdir()
    programs = {path.name: path for folder in reversed(os.get_exec_path()) for path in Path(folder).glob("*")}
    for name in programs.keys() - {"pytest", "pytest-3"}:
        Path("bin", name).symlink_to(programs[name])
    monkeypatch.setenv("PATH", str(Path("bin").resolve()))
    meson("setup", "build", SOURCE)
    assert python_suites("build") == python_suites(BUILD) >= {"files", "quality", "procedure", "dialog"}
    meson("test", "-C", "build", "--no-rebuild", "--suite", "cli", "--suite", "gimp")
    results = [json.loads(line) for line in Path("build/meson-logs/testlog.json").read_text().splitlines()]
    assert len(results) == len(python_suites(BUILD))
    assert all(result["result"] == "SKIP" and "pytest" in result["stdout"] for result in results)
