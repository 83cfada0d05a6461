"""The default method on generated pictures, scored as the yardstick scores them."""

import os
import shlex
from pathlib import Path

import boundaries
import detectors
import numpy as np
import pytest
import scenes
import scores
from PIL import Image, ImageDraw, ImageFont

PROGRAM = shlex.quote(str(Path(os.environ["EDGE_RELAX_BUILD"], "cli", "edge-relax")))
SEEDS = range(20, 24)
Family = scenes.Family
OTHER_FAMILIES = {
    "faint": Family(10, 3),
    "strong": Family(60, 20),
    "soft": Family(25, 2, blur=3),
    "coarse-jpeg": Family(40, 2, fine=True, jpeg=50),
    "fine-jpeg": Family(25, 6, jpeg=90),
}


def detector(options=""):
    return detectors.command(f"{PROGRAM} {{in}} -o {{out}} {options}")


@pytest.fixture(scope="module")
def table():
    return np.array(list(scores.on_scenes(detector(), scenes.FAMILIES, SEEDS).values()))


def test_scenes_are_outlined(table):
    assert table[:, 2].mean() >= 0.98 and table[:, 2].min() >= 0.93


def test_regions_are_sealed(table):
    assert table[:, 3].mean() >= 0.95


def test_relaxation_halves_the_error(table):
    evidence = np.array(list(scores.on_scenes(detector("--iterations 0"), scenes.FAMILIES, SEEDS).values()))
    assert 1 - table[:, 2].mean() <= (1 - evidence[:, 2].mean()) / 2


def test_noise_alone_is_blank():
    assert scores.on_noise(detector(), SEEDS) <= 0.0001


@pytest.mark.parametrize("name", OTHER_FAMILIES)
def test_other_contrasts_blurs_and_qualities(name, monkeypatch):
    monkeypatch.setitem(scenes.FAMILIES, name, OTHER_FAMILIES[name])
    assert scores.on_scenes(detector(), [name], SEEDS)[name][2] >= 0.95


@pytest.mark.parametrize(("size", "noise"), [(16, 0), (28, 0), (28, 10), (70, 20)])
def test_lettering(size, noise):
    sheet = Image.new("1", (1600, 1000))
    lines = "\n".join(["Quick zephyrs blow, vexing 0123456789 daft Jim"] * 12)
    ImageDraw.Draw(sheet).multiline_text((20, 20), lines, fill=1, font=ImageFont.truetype("DejaVuSerif-Bold.ttf", 4 * size))
    ink = np.asarray(sheet)
    grey = 220 - 170 * ink.reshape(250, 4, 400, 4).mean((1, 3)) + np.random.default_rng(size).normal(0, noise, (250, 400))
    found = detector()(np.repeat(np.clip(grey, 0, 255).astype(np.uint8)[..., None], 3, 2)) >= 0.5
    assert boundaries.prf(boundaries.counts(found, [boundaries.outline(ink[2::4, 2::4])], 2.0))[2] >= 0.95
