"""The help, man page, completion and reference follow the table of parameters."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from command import BUILD, COMMAND, SOURCE, run, settings


def test_help_names_every_parameter_and_fits_a_terminal():
    text = run("--help").decode()
    assert set(settings()) <= set(re.findall(r"^  --([\w-]+) ", text, re.MULTILINE))
    assert max(map(len, text.splitlines())) <= 80


def test_the_examples_in_the_help_run():
    for name in ("photo.jpg", "scan.tif"):
        Path(name).write_bytes(Path("in.png").read_bytes())
    examples = re.findall(r"^  edge-relax (.*)", run("--help").decode(), re.MULTILINE)
    for example in examples:
        subprocess.run(f'"{COMMAND}" {example}', shell=True, check=True)
    assert len(examples) >= 4


def test_the_man_page_renders_every_option():
    done = subprocess.run(["man", "--warnings", "-E", "ascii", "-l", BUILD / "cli/edge-relax.1"], capture_output=True,
                          text=True, check=True, env=os.environ | {"LC_ALL": "C.UTF-8"})  # fmt: skip
    assert done.stderr == ""
    options = set(re.findall(r"--[a-z][\w-]+", run("--help").decode()))
    assert options <= set(re.findall(r"--[a-z][\w-]+", done.stdout))


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        (["--sens"], ["--sensitivity"]),
        (["--skip"], ["--skip-finished"]),
        (["--method", "cr"], ["crack"]),
        (["--result", "=", "p"], ["probability", "paths"]),
        (["--collect", ""], ["yes", "no"]),
        (["--format", "t"], ["tif", "tiff"]),
        (["--preset", "col"], ["colouring-page", "colour-trace"]),
        (["-o", "in"], []),
    ],
)
def test_completion(words, offered):
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _edge_relax "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    assert (
        subprocess.check_output(["bash", "-c", script, BUILD / "cli/edge-relax.bash", COMMAND, *words], text=True).split()
        == offered
    )


def test_the_reference_is_current():
    subprocess.run([BUILD / "cli/manuals", "reference", "reference.md"], check=True)
    current = Path("reference.md").read_text() == (SOURCE / "docs/parameters.md").read_text()
    assert current, "run: meson compile -C build update-reference"
