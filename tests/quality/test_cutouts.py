"""Floors on cutting out. One photograph is laid on another, so its true opacity is known."""

import subprocess

import cutouts
import cv2
import numpy as np
import photos
import pytest
from PIL import Image
from test_photographs import COMMAND, FOLDER, GROUNDS, collages, photograph

select = cutouts.command(f"{COMMAND} {{in}} -o {{out}} --result selection --hints {{hints}}")


def horse_of(name, factor=1):
    thing = Image.fromarray(photograph(name))
    thing.putalpha(Image.open(FOLDER / "horse.png"))
    return thing.resize((thing.width * factor, thing.height * factor), Image.Resampling.BICUBIC)


def ground(name):
    return np.minimum(photograph(name) * GROUNDS[name], 255).astype(np.uint8)


def test_a_few_dabs_choose_a_thing():
    found = np.mean([cutouts.overlaps(select, np.asarray(pictures["colour"]), inside) for pictures, inside in collages()], 0)
    assert found[0] >= 0.65 and found[4] >= 0.88 and found[9] >= 0.95


@pytest.mark.parametrize("rim", ["sharp", "blurred 2.5", "furry"])
def test_the_rim_is_as_soft_as_the_picture_s(rim):
    error = cutouts.rim_errors(select, *cutouts.collage(horse_of("cup"), ground("grass"), rim))[0]
    assert error <= 0.14


def test_a_large_picture_s_rim_is_found_at_full_size_whatever_the_threads():
    pixels, alpha = cutouts.collage(horse_of("cup", 4), photos.enlarged(ground("grass"), 4), "furry")
    hints = cutouts.painted_round(alpha >= 0.5, 30)
    found = select(pixels, hints)
    assert np.abs(found - alpha)[np.abs(alpha - 0.5) < 0.45].mean() <= 0.14
    alone = cutouts.command(f"{COMMAND} {{in}} -o {{out}} --result selection --hints {{hints}} --threads 1")
    assert (alone(pixels, hints) == found).all()


@pytest.mark.parametrize(("level", "shadow", "quality"), [(240, 90, 85), (243, 50, 92), (244, 90, 87), (240, 30, 70)])
def test_a_pale_thing_with_a_shadow_is_picked_alone(level, shadow, quality, tmp_path):
    y, x = np.mgrid[:400, :500]
    cover = np.clip(120.5 - np.hypot(x - 250, y - 200), 0, 1)
    paper = 250 - shadow / (1 + np.exp((np.hypot(x - 290, y - 240) - 115) / 8))
    noise = np.random.default_rng(level).normal(0, 1, cover.shape)
    picture = Image.fromarray(np.rint(level * cover + paper * (1 - cover) + noise).astype(np.uint8))
    picture.save(tmp_path / "pale.jpg", quality=quality)
    pixels = np.asarray(Image.open(tmp_path / "pale.jpg").convert("RGB"))
    hints = np.zeros((400, 500, 4), np.uint8)
    for point, wanted in ("250,200", cover), ("30,30", None):
        found = cutouts.command(f"{COMMAND} {{in}} -o {{out}} --result selection --point {point}")(pixels, hints)
        assert found[[5, -5], [-5, 5]].all() if wanted is None else np.abs(found - wanted).sum() <= 0.025 * cover.sum()
    hints[195:205, 245:255] = cutouts.KEEP
    assert np.abs(select(pixels, hints) - cover).sum() <= 0.025 * cover.sum()


def test_the_command_writes_a_cut_out_in_each_type_and_depth(tmp_path):
    pixels, alpha = cutouts.collage(horse_of("cup"), ground("grass"), "sharp")
    Image.fromarray(pixels).save(tmp_path / "in.png")
    Image.fromarray(cutouts.painted_round(alpha >= 0.5, 4)).save(tmp_path / "hints.png")

    def written(name, *options):
        words = ["in.png", "--hints", "hints.png", "--result", "cut-out", "-o", name, *options]
        subprocess.run([COMMAND, *words], cwd=tmp_path, check=True)
        return cv2.imread(str(tmp_path / name), cv2.IMREAD_UNCHANGED)

    plain = written("out.png")
    solid, clear = plain[..., 3] == 255, plain[..., 3] == 0
    assert np.abs(plain[..., 3] / 255 - alpha).mean() < 0.01
    assert (plain[solid, 2::-1] == pixels[solid]).all() and not plain[clear].any()
    assert np.abs(written("deep.png", "--depth", "16") / 257 - plain).max() <= 0.51
    assert (written("mask.pgm") == plain[..., 3]).all() and (written("paper.ppm")[clear] == 255).all()
