"""The default method on real photographs. One is cut out and laid on another, so the cut is a true outline."""

import io
import os
import subprocess
from pathlib import Path

import boundaries
import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

COMMAND = Path(os.environ["EDGE_RELAX_BUILD"], "cli", "edge-relax")
FOLDER = Path(__file__).with_name("photographs")
THINGS = ("astronaut", "cat", "cup")
# These are grey, so each is given its colour.
GROUNDS = {"grass": (0.85, 1, 0.6), "gravel": (1, 0.92, 0.8)}
SENSITIVITIES = (30, 50, 70)


def photograph(name):
    return np.asarray(Image.open(FOLDER / f"{name}.jpg").convert("RGB"))


def alphas():
    oval = Image.new("L", (1920, 1280))
    ImageDraw.Draw(oval).ellipse((400, 160, 1480, 1120), 255)
    return [np.asarray(alpha) / 255 for alpha in (Image.open(FOLDER / "horse.png"), oval.reduce(4))]


def collages():
    """Each in colour and in grey, with where its thing lies."""
    for i, thing in enumerate(THINGS):
        for j, (ground, tint) in enumerate(GROUNDS.items()):
            alpha = alphas()[(i + j) % 2][..., None]
            mixed = alpha * photograph(thing) + (1 - alpha) * np.minimum(photograph(ground) * tint, 255)
            picture = Image.fromarray(np.rint(mixed).astype(np.uint8))
            yield {"colour": picture, "grey": picture.convert("L")}, alpha[..., 0] >= 0.5


def edges(picture, *options):
    file = io.BytesIO()
    picture.save(file, "PPM")
    output = subprocess.check_output([COMMAND, "-", "-o", "-", "-f", "pgm", *map(str, options)], input=file.getvalue())
    return np.asarray(Image.open(io.BytesIO(output))) >= 128


def score(tone, *options):
    """Precision, recall and F within 3 pixels. Edges inside a thing are its own, and count neither way."""
    counts = np.zeros(4)
    for pictures, inside in collages():
        found = edges(pictures[tone], *options) & ~ndimage.binary_erosion(inside, iterations=3)
        counts += boundaries.counts(found, [boundaries.outline(inside)], 3.0)
    return boundaries.prf(counts)


@pytest.mark.parametrize(("tone", "least_recall"), [("colour", 0.9), ("grey", 0.65)])
def test_things_are_outlined(tone, least_recall):
    assert score(tone)[1] >= least_recall


@pytest.mark.parametrize(("tone", "least_f"), [("colour", 0.83), ("grey", 0.52)])
def test_the_best_sensitivity_for_photographs(tone, least_f):
    assert max(score(tone, "--kind", "photograph", "--sensitivity", level)[2] for level in SENSITIVITIES) >= least_f


@pytest.mark.parametrize("name", THINGS)
def test_a_photograph_is_neither_blank_nor_scribbled_over(name):
    assert 0.005 <= edges(Image.fromarray(photograph(name))).mean() <= 0.09
