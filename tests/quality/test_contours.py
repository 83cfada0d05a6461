"""The default method on generated pictures and a few real ones, scored as the yardstick scores them."""

import os
import shlex
from pathlib import Path

import boundaries
import cv2
import detectors
import drawings
import numpy as np
import pytest
import scenes
import scores
from PIL import Image, ImageDraw, ImageFont
from skimage.morphology import skeletonize

PROGRAM = shlex.quote(str(Path(os.environ["EDGE_RELAX_BUILD"], "cli", "edge-relax")))
PHOTOGRAPHS = Path(__file__).with_name("photographs")
FEATURES_OF_THE_CAT = ((180, 122), (338, 145), (278, 258))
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


def test_relaxation_seals_what_the_evidence_leaves_open(table):
    evidence = np.array(list(scores.on_scenes(detector("--iterations 0"), scenes.FAMILIES, SEEDS).values()))
    assert table[:, 2].mean() > evidence[:, 2].mean() and 1 - table[:, 3].mean() <= (1 - evidence[:, 3].mean()) / 2


def test_noise_alone_is_blank():
    assert scores.on_noise(detector(), SEEDS) <= 0.0001


@pytest.mark.parametrize("name", OTHER_FAMILIES)
def test_other_contrasts_blurs_and_qualities(name, monkeypatch):
    monkeypatch.setitem(scenes.FAMILIES, name, OTHER_FAMILIES[name])
    assert scores.on_scenes(detector(), [name], SEEDS)[name][2] >= 0.95


def grey_picture(grey):
    return np.repeat(np.clip(np.rint(grey), 0, 255).astype(np.uint8)[..., None], 3, 2)


def lettering(size, font):
    """Oversampled four times. The network is not trained on this typeface."""
    sheet = Image.new("1", (1600, 1000))
    lines = "\n".join(["Quick zephyrs blow, vexing 0123456789 daft Jim"] * 12)
    ImageDraw.Draw(sheet).multiline_text((20, 20), lines, fill=1, font=ImageFont.truetype(font, 4 * size))
    ink = np.asarray(sheet)
    return ink, ink.reshape(250, 4, 400, 4).mean((1, 3))


def f_against(found, truth, radius=2.0):
    return boundaries.prf(boundaries.counts(found, [truth], radius))[2]


@pytest.mark.parametrize(("size", "noise", "options"), [(16, 0, "--kind artwork"), (28, 0, ""), (28, 10, ""), (70, 20, "")])
def test_bold_lettering_is_outlined(size, noise, options):
    ink, cover = lettering(size, "DejaVuSerif-Bold.ttf")
    found = detector(options)(grey_picture(220 - 170 * cover + np.random.default_rng(size).normal(0, noise, cover.shape)))
    assert f_against(found >= 0.5, boundaries.outline(ink[2::4, 2::4])) >= 0.93


def test_thin_lettering_is_drawn_once():
    _, cover = lettering(18, "DejaVuSans.ttf")
    assert f_against(detector()(grey_picture(230 - 200 * cover)) >= 0.5, skeletonize(cover > 0.4)) >= 0.9


def test_a_large_scan_keeps_its_small_lettering():
    ink, cover = lettering(28, "DejaVuSerif-Bold.ttf")
    page = np.pad(np.tile(cover, (2, 3)), ((500, 1400), (300, 1700)))
    grey = 235 - 200 * cv2.GaussianBlur(page, (0, 0), 0.6) + np.random.default_rng(1).normal(0, 3, page.shape)
    truth = np.pad(boundaries.outline(np.tile(ink[2::4, 2::4], (2, 3))), ((500, 1400), (300, 1700)))
    assert f_against(detector()(grey_picture(grey)) >= 0.5, truth) >= 0.93


@pytest.mark.parametrize("kind", ["auto", "artwork"])
def test_large_artwork_keeps_its_exact_outlines_and_corners(kind):
    level = np.zeros((2000, 3000), np.uint8)
    level[301:1503, 404:1707] = 1
    level[900:1801, 1200:2605] += 2
    found = detector(f"--kind {kind}")(grey_picture(240 - 60.0 * level)) >= 0.5
    assert f_against(found, boundaries.outline(level), 0.5) >= 0.998
    assert boundaries.sealed(found, level).tolist() == [4, 4]


@pytest.mark.parametrize("name", ["noisy", "equal-luma", "shaded-jpeg"])
def test_large_scenes_are_sealed_too(name, monkeypatch):
    monkeypatch.setattr(scenes, "SIZE", 1200)
    monkeypatch.setattr(scenes, "OVERSAMPLE", 2)
    _, _, f, sealed = scores.on_scenes(detector(), [name], SEEDS[:2])[name]
    assert f >= 0.98 and sealed >= 0.88


def test_large_artwork_keeps_both_sides_of_a_faint_stripe():
    grey = np.full((1500, 2000), 200)
    grey[:, 1000] = 185
    found = detector("--kind artwork")(grey_picture(grey)) >= 0.5
    assert found[:, 999:1001].all() and np.count_nonzero(found) == 3000


def test_a_page_of_tiny_print_has_no_holes():
    """Its lines of text are three of the overview's pixels apart, and look much like a halftone there."""
    found = detector()(drawings.lettering(6000, 4000)) >= 0.5
    assert (found.reshape(40, 100, 60, 100).mean((1, 3)) > 0.04).mean() >= 0.99


def dots(tone, period):
    """Black dots on white at 45 degrees, whose mean is the tone."""
    y, x = np.mgrid[:3 * tone.shape[0], :3 * tone.shape[1]] * (2 * np.pi / 3 / period / np.sqrt(2))
    paper = cv2.resize(tone, None, fx=3, fy=3) > 0.5 + (np.cos(x + y) + np.cos(x - y)) / 4
    return 255 * paper.reshape(tone.shape[0], 3, -1, 3).mean((1, 3))


@pytest.mark.parametrize(("side", "period"), [(400, 4), (400, 7), (1600, 8)])
def test_a_screentone_gives_its_outline_alone(side, period):
    radius = np.hypot(*(np.mgrid[:side, :side] - side / 2))
    grey = np.where(radius < side * 0.38, dots(np.full(radius.shape, 0.65), period), 255)
    rim = abs(radius - side * 0.38)
    found = detector()(grey_picture(grey * np.clip(rim - 0.4, 0, 1))) >= 0.5
    assert np.count_nonzero(found & (rim > 4)) <= 0.03 * np.count_nonzero(found)
    assert boundaries.near(rim < 0.5, found, 2.0) @ (1, -0.99) >= 0


def test_a_halftone_gives_its_picture_without_the_dots():
    photograph = Image.open(PHOTOGRAPHS / "astronaut.jpg").convert("L")
    grey = np.asarray(photograph.resize((2 * photograph.width, 2 * photograph.height)), float)
    plain, printed = (detector()(grey_picture(each)) >= 0.5 for each in (grey, dots(grey / 255, 5)))
    assert printed.mean() <= 1.3 * plain.mean() and scores.agreement(plain, printed, 4) >= 0.6


@pytest.fixture(scope="module")
def photographs():
    return [np.asarray(Image.open(PHOTOGRAPHS / f"{name}.jpg").convert("RGB")) for name in ("astronaut", "cat", "cup")]


def test_marks_in_a_photograph_are_found(photographs):
    assert min(scores.on_marks(detector(), photographs, 1).values()) >= 0.93


def test_slight_changes_change_little(photographs):
    assert min(row.mean() for row in scores.on_changes(detector(), photographs).values()) >= 0.88


def test_a_transposed_photograph_gives_the_same_drawing(photographs):
    for pixels in photographs:
        assert scores.agreement(detector()(pixels) >= 0.5, detector()(pixels.swapaxes(0, 1)).T >= 0.5, 2) >= 0.8


def test_a_frame_adds_only_itself(photographs):
    for pixels in photographs:
        framed = detector()(np.pad(pixels, ((4, 4), (4, 4), (0, 0)), constant_values=255)) >= 0.5
        assert scores.agreement(detector()(pixels)[8:-8, 8:-8] >= 0.5, framed[12:-12, 12:-12], 2) >= 0.85
        assert framed[2:6, 4:-4].any(0).mean() >= 0.9


def test_a_large_photograph_gives_the_drawing_of_its_reduction(photographs):
    grain = np.random.default_rng(2).normal(0, 5, (2240, 3360, 1))
    large = np.clip(cv2.resize(photographs[2], (3360, 2240), interpolation=cv2.INTER_CUBIC) + grain, 0, 255).astype(np.uint8)
    assert scores.against_a_third(detector(), large) >= 0.85


def test_a_face_has_its_eyes_and_nose(photographs):
    found = detector()(photographs[1]) >= 0.5
    for x, y in FEATURES_OF_THE_CAT:
        assert np.count_nonzero(found[y - 35:y + 35, x - 35:x + 35]) >= 100


def test_relaxation_halves_the_loose_ends(photographs):
    assert scores.loose_ends(detector(), photographs) <= scores.loose_ends(detector("--iterations 0"), photographs) / 2
