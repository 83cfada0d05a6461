"""The papers' methods at their defaults, scored as the yardstick scores them."""
import os
import shlex
from pathlib import Path

import detectors
import pytest
import scores

PROGRAM = shlex.quote(str(Path(os.environ["EDGE_RELAX_BUILD"], "cli", "edge-relax")))
SEEDS = range(10, 12)
PIXEL_METHODS = ["dictionary", "discrete", "pairwise", "canny", "maxima", "spacek", "skeleton"]


def f_score(options, family):
    detect = detectors.command(f"{PROGRAM} {{in}} -o {{out}} {options}")
    return scores.on_scenes(detect, [family], SEEDS)[family][2]


def test_crack_outlines_clean_scenes():
    assert f_score("--method crack", "clean") >= 0.98


@pytest.mark.parametrize("method", PIXEL_METHODS)
def test_outlines_are_found_at_25_to_8(method):
    assert f_score(f"--method {method}", "noisy") >= 0.96


@pytest.mark.parametrize("method", ["dictionary", "discrete", "pairwise"])
def test_relaxation_improves_on_its_evidence(method):
    assert f_score(f"--method {method}", "noisy") > f_score(f"--method {method} --iterations 0", "noisy") + 0.01


def test_noise_units_mend_crack_on_noisy_scenes():
    assert f_score("--method crack", "noisy") < 0.2
    assert f_score("--method crack --noise-units yes --sensitivity 100", "noisy") >= 0.95
