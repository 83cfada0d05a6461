"""--hints, with the files that people will hand over."""

import os

import cv2
import numpy as np
import pytest
from command import agreement, assert_same, edges, read, refusal, run, scene, write
from PIL import Image


def painted(ground=(0, 0, 0, 0), ink=(0, 0, 0, 255)):
    """A stroke that splits the red rectangle of scene(), and falls short of its outline at both ends."""
    hints = np.full((100, 150, 4), ground, np.uint8)
    return cv2.line(hints, (36, 26), (40, 54), ink, 3)


def fills(lines):
    return cv2.connectedComponents((lines < 128).astype(np.uint8), connectivity=4)[0] - 1


@pytest.fixture
def split():
    write("scene.png", scene())
    found = edges("scene.png", "--hints", write("hints.png", painted()))
    assert fills(found) == fills(edges("scene.png")) + 1
    return found


def test_any_kind_of_file_gives_the_same_line(split):
    on_white = painted((255, 255, 255, 255))
    Image.fromarray(painted()).quantize(2).save("indexed.png")
    cv2.imwrite("deep.png", painted().astype(np.uint16) * 257)
    for name in ("indexed.png", "deep.png", write("grey-alpha.png", painted()[..., 2:]), write("grey.png", on_white[..., 0])):
        assert_same(edges("scene.png", "--hints", name), split)
    on_scene = np.where(painted()[..., 3:], 0, scene())
    soft = cv2.GaussianBlur(painted(ink=(40, 30, 50, 255)), (0, 0), 1)
    for name in (write("white.jpg", on_white[..., :3]), write("copy.jpg", on_scene, quality=90), write("soft.png", soft)):
        found = edges("scene.png", "--hints", name)
        assert fills(found) == fills(split) and agreement(found, split) > 0.97, name


def test_the_fringe_of_a_jpeg_draws_no_line():
    write("scene.png", scene())
    blue = cv2.line(np.full((100, 150, 3), 255, np.uint8), (8, 66), (68, 92), (0, 0, 255), 2)
    assert_same(edges("scene.png", "--hints", write("blue.jpg", blue, quality=60)), edges("scene.png"))


@pytest.mark.usefixtures("split")
def test_every_result_follows_them():
    hinted = ("scene.png", "--hints", "hints.png")
    regions = edges(*hinted, "--result", "regions", "--region-colours", "distinct")
    assert (regions[40, 25] != regions[40, 50]).any()
    selection = edges(*hinted, "--result", "selection", "--point", "25,40")
    assert (selection[40, 25], selection[40, 50]) == (255, 0)
    assert edges(*hinted, "--result", "lines")[40, 34:43, 3].max() > 128
    assert run(*hinted, "-o", "-", "-f", "svg").count(b"M") > run("scene.png", "-o", "-", "-f", "svg").count(b"M")


def test_a_batch_shares_them_and_newer_hints_are_unfinished_work(split):
    write("other.png", scene())
    batch = ("scene.png", "other.png", "-o", "out/", "--skip-finished")
    run(*batch)
    os.utime("hints.png", (2**32, 2**32))
    run(*batch, "--hints", "hints.png")
    assert_same(read("out/scene.png"), split)
    assert_same(read("out/other.png"), split)


@pytest.mark.usefixtures("split")
def test_wrong_hints_are_refused():
    small = write("small.png", painted()[:90])
    message = refusal(1, "scene.png", "--hints", small, "-o", "x.png")
    assert "150 x 100 pixels, and the hints in small.png have 150 x 90" in message
    assert "absent.png: No such file" in refusal(1, "scene.png", "--hints", "absent.png", "-o", "x.png")
    assert "contours or centre-lines" in refusal(2, "scene.png", "--hints", "hints.png", "--method", "canny", "-o", "x.png")
    assert "would overwrite" in refusal(2, "scene.png", "--hints", "hints.png", "-o", "hints.png")
