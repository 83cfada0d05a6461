"""The papers' methods at their defaults, scored as the yardstick scores them."""
import os
import shlex
from pathlib import Path

import detectors
import pytest
import scenes
import scores

PROGRAM = shlex.quote(str(Path(os.environ["EDGE_RELAX_BUILD"], "cli", "edge-relax")))
SEEDS = range(10, 12)
PIXEL_METHODS = ["dictionary", "discrete", "pairwise", "canny", "maxima", "spacek", "skeleton"]
VARIANTS = [
    "pairwise --pairwise-rule peleg",
    "pairwise --pairwise-rule berthod-faugeras",
    "discrete --discrete-rule geman",
    "canny --gradient facet",
    "dictionary --gradient step",
]


def detector(options):
    return detectors.command(f"{PROGRAM} {{in}} -o {{out}} {options}")


def f_score(options, family):
    return scores.on_scenes(detector(options), [family], SEEDS)[family][2]


def test_crack_outlines_and_seals_clean_scenes():
    _, _, f, sealed = scores.on_scenes(detector("--method crack"), ["clean"], range(10, 18))["clean"]
    assert f >= 0.98 and sealed >= 0.9


def test_the_1980_preset_has_the_conditionals_of_figure_12():
    pixels = scenes.scene("clean", SEEDS[0])[0]
    preset = detector("--preset hanson-riseman-glazer")(pixels)
    assert (preset == detector("--method crack --v01 0.25")(pixels)).all()


def test_the_dictionary_needs_no_smoothing_at_25_to_8():
    assert f_score("--preset hancock-kittler", "noisy") >= 0.92


@pytest.mark.parametrize("gradient", ["differences", "2x2", "sobel"])
def test_the_dictionary_beats_canny_on_the_same_raw_gradient(gradient):
    def best(method, sensitivities):
        options = f"--method {method} --smoothing 0 --gradient {gradient}"
        return max(f_score(f"{options} --sensitivity {sensitivity}", "noisy") for sensitivity in sensitivities)

    assert best("dictionary", (50, 54)) > best("canny --weak-share 0.65", (56, 60, 64, 68)) + 0.02


@pytest.mark.parametrize("method", PIXEL_METHODS + VARIANTS)
def test_outlines_are_found_at_25_to_8(method):
    assert f_score(f"--method {method}", "noisy") >= 0.96


@pytest.mark.parametrize("method", ["dictionary", "discrete", "pairwise"])
def test_relaxation_improves_on_its_evidence(method):
    assert f_score(f"--method {method}", "noisy") > f_score(f"--method {method} --iterations 0", "noisy") + 0.01


@pytest.mark.parametrize("rule", ["b", "prager"])
def test_noise_units_mend_crack_on_noisy_scenes(rule):
    assert f_score(f"--method crack --rule {rule}", "noisy") < 0.2
    assert f_score(f"--method crack --rule {rule} --noise-units yes", "noisy") >= 0.95
