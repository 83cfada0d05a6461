"""A name that the command makes up replaces only the command's own work."""

import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import cv2
import pytest
from command import assert_same, attempt, edges, read, refusal, run, scene, write
from PIL import Image

TYPES = ["png", "tif", "jpg", "webp", "gif", "pgm", "ppm", "svg"]
NOT_OURS = "which edge-relax did not write"


@pytest.mark.parametrize("folder", ["scans", "elsewhere"])
@pytest.mark.parametrize("threads", [1, 3])
def test_another_file_is_kept_and_the_batch_goes_on(folder, threads):
    for name in ("scans", "elsewhere"):
        Path(name).mkdir()
    inputs = [write(f"scans/{name}.jpg", scene()) for name in ("ant", "cat", "dog")]
    unrelated = Path(write(f"{folder}/cat.png", scene(40, 30))).read_bytes()
    done = attempt(*inputs, "-o", f"{folder}/", "--threads", threads)
    failure, count = done.stderr.decode().splitlines()
    assert done.returncode == 1
    assert all(words in failure for words in ("scans/cat.jpg: ", f"{folder}/cat.png", NOT_OURS))
    assert "1 of 3 files failed" in count
    assert Path(f"{folder}/cat.png").read_bytes() == unrelated
    assert_same(read(f"{folder}/dog.png"), edges("scans/dog.jpg"))


@pytest.mark.parametrize("extension", TYPES)
def test_a_batch_rewrites_its_own_outputs(extension):
    run("in.png", "-o", "out/", "--format", extension)
    write("in.png", scene(90, 60))
    run("in.png", "-o", "out/", "--format", extension)
    assert Path(f"out/in.{extension}").read_bytes() == run("in.png", "-o", "-", "--format", extension)
    assert os.listdir("out") == [f"in.{extension}"]


@pytest.mark.parametrize("extension", TYPES)
def test_a_result_that_has_been_worked_on_is_kept_though_it_still_has_the_mark(extension):
    run("in.png", "-o", "out/", "--format", extension)
    output = Path(f"out/in.{extension}")
    changed = bytearray(output.read_bytes())
    changed[len(changed) // 2] ^= 1
    output.write_bytes(changed)
    assert NOT_OURS in refusal(1, "in.png", "-o", "out/", "--format", extension)


@pytest.mark.parametrize("make", [Path.touch, Path.mkdir, os.mkfifo, lambda path: path.symlink_to("nowhere")])
def test_whatever_else_has_the_name_is_kept(make):
    Path("out").mkdir()
    make(Path("out/in.png"))
    assert NOT_OURS in refusal(1, "in.png", "-o", "out")


def test_a_file_that_is_named_is_replaced():
    write("mine.png", scene(40, 30))
    run("in.png", "-o", "mine.png")
    assert_same(read("mine.png"), edges("in.png"))


@pytest.mark.parametrize("extension", TYPES)
def test_the_mark_troubles_no_reader(extension):
    output = f"out.{extension}"
    run("in.png", "-o", output)
    done = subprocess.run(["vips", "avg", f"{output}[fail_on=warning]"], capture_output=True, check=True)
    assert not done.stderr
    if extension == "svg":
        ElementTree.parse(output)
        return
    Image.open(output).verify()
    assert read(output).shape[:2] == (100, 150)
    assert extension == "gif" or cv2.imread(output).shape == (100, 150, 3)
