"""Hancock and Kittler's comparison of edge labellers in noise: unsmoothed, on one gradient, and each at its best."""
from collections.abc import Sequence
from functools import cache

import boundaries
import numpy as np
import scenes
import scores
import search
from laboratory import Laboratory, Scene, as_picture, astronaut, print_table
from matplotlib.figure import Figure
from scipy import ndimage

STEP, NOISE, NOISES = 25, 8, (4, 6, 8, 10, 12, 16)
GRADIENTS = ("differences", "2x2", "sobel", "facet", "step")
SHARED_GRADIENT = "2x2"

ITERATIONS = ("--iterations 4", "--iterations 20")
ERRORS = ("--first-error 0.35", "--first-error 0.1", "--last-error 0.003", "--last-error 0.08")
WEAK_SHARES = ("--weak-share 0.4", "--weak-share 0.6", "--weak-share 0.7", "--weak-share 0.8")
# Each labeller's options, and the alternatives that the search tries beside them.
LABELLERS = {
    "dictionary": ("dictionary", ITERATIONS),
    "discrete": ("discrete", ERRORS),
    "discrete, geman": ("discrete --discrete-rule geman", ERRORS),
    "pairwise": ("pairwise", ITERATIONS),
    "pairwise, peleg": ("pairwise --pairwise-rule peleg", ITERATIONS),
    "pairwise, berthod-faugeras": ("pairwise --pairwise-rule berthod-faugeras", ITERATIONS),
    "canny": ("canny", WEAK_SHARES),
    "maxima": ("maxima", ()),
    "spacek": ("spacek", WEAK_SHARES),
    "spacek, one threshold": ("spacek --hysteresis no", ()),
    "skeleton": ("skeleton", ()),
}
IN_THE_PAPER = ("dictionary", "discrete", "canny", "maxima", "spacek", "spacek, one threshold")


def with_noise(grey: np.ndarray, noise: float, seed: int) -> np.ndarray:
    return as_picture(grey + np.random.default_rng([seed, 1990]).normal(0, noise, grey.shape))


@cache
def pictures(seeds: range, noise: float | None) -> list[Scene]:
    """The `noisy` scenes, or with a noise level their shapes unblurred, so that a first difference sees a whole step."""
    made = [(seed, *scenes.scene("noisy", seed)) for seed in seeds]
    return [
        (with_noise(128.0 + STEP * level, noise, seed) if noise else pixels, boundaries.outline(level))
        for seed, pixels, level in made
    ]


@cache
def best(lab: Laboratory, name: str, gradient: str, noise: float | None) -> str:
    method, alternatives = LABELLERS[name]
    unsmoothed = f"--method {method} --smoothing 0 --gradient {gradient}"
    return search.best_options(lambda options: lab.f_score(pictures(lab.search_seeds, noise), options), unsmoothed, alternatives)


def best_score(lab: Laboratory, name: str, gradient: str, noise: float | None) -> float:
    return lab.f_score(pictures(lab.seeds, noise), best(lab, name, gradient, noise))


def by_gradient(lab: Laboratory, title: str, names: Sequence[str], noise: float | None) -> None:
    rows = ([name, *(f"{best_score(lab, name, gradient, noise):.3f}" for gradient in GRADIENTS)] for name in names)
    print_table(title, ["Method", *(f"`{gradient}`" for gradient in GRADIENTS)], rows)


def faults(edges: np.ndarray, truth: np.ndarray) -> tuple[int, int, int]:
    """The pieces that lie wholly off the outlines, the stray pixels of the rest, and how many those are."""
    pieces, count = ndimage.label(edges, np.ones((3, 3)))
    near = ndimage.distance_transform_edt(~truth) <= 2
    touching = np.unique(pieces[edges & near])
    return count - len(touching), np.count_nonzero(np.isin(pieces, touching) & ~near), len(touching)


def artefacts(lab: Laboratory) -> None:
    """Figures 1 to 10. A photograph has no truth, so its edges in noise are scored against its edges without."""
    photograph = astronaut()[10:250, 110:350]
    noisy, scene = with_noise(photograph, NOISE, 0), pictures(lab.seeds, NOISE)[0][0][:240, :240]
    chosen = {name: f"{best(lab, name, SHARED_GRADIENT, NOISE)} --noise {NOISE}" for name in IN_THE_PAPER}

    def row(name: str) -> list[str]:
        counts = np.mean([faults(lab.edges(pixels, chosen[name]), truth) for pixels, truth in pictures(lab.seeds, NOISE)], 0)
        steadiness = lab.f_score([(noisy, lab.edges(as_picture(photograph), chosen[name]))], chosen[name])
        return [name, *(f"{count:.0f}" for count in counts), f"{steadiness:.3f}"]

    header = ["Method", "Specks", "Pixels of spurs", "Pieces of outline", "F, photograph"]
    print_table(f"Faults for each scene, on {SHARED_GRADIENT}", header, map(row, IN_THE_PAPER))
    for title, pixels in ("noisy-scene", scene), ("noisy-photograph", noisy):
        panels = [("Picture", pixels), *(lab.panel(name, pixels, options) for name, options in chosen.items())]
        panels.append(lab.panel("Preset hancock-kittler", pixels, "--preset hancock-kittler"))
        lab.save_panels(title, [panels[:4], panels[4:]], len(pixels))


def across_noise(lab: Laboratory) -> None:
    figure = Figure(figsize=(7, 3.4), layout="constrained")
    axes = figure.add_subplot(xlabel=f"Noise, for a step of {STEP}", ylabel=f"Best F, on {SHARED_GRADIENT}", xticks=NOISES)
    for name in IN_THE_PAPER:
        axes.plot(NOISES, [best_score(lab, name, SHARED_GRADIENT, noise) for noise in NOISES], marker=".", label=name)
    axes.legend()
    lab.save_plot("noise-levels", figure)


def untuned(lab: Laboratory) -> None:
    def row(options: str) -> list[str]:
        detect = lab.detector(options)
        table = scores.on_scenes(detect, ["clean", "noisy", "very-noisy"], lab.seeds)
        return [f"`{options}`", *(f"{each[2]:.3f}" for each in table.values()), f"{scores.on_noise(detect, lab.seeds):.3%}"]

    setups = ["--preset hancock-kittler", "--method crack", *(f"--method {method}" for method, _ in LABELLERS.values())]
    header = ["Options", "F, `clean`", "F, `noisy`", "F, `very-noisy`", "Marked in noise alone"]
    print_table("The yardstick's scenes, with nothing tuned", header, map(row, setups))


def repeat(lab: Laboratory) -> None:
    by_gradient(lab, f"Best F on sharp scenes at {STEP}:{NOISE}", list(LABELLERS), NOISE)
    by_gradient(lab, "Best F on the `noisy` scenes", ["dictionary", "canny"], None)
    artefacts(lab)
    across_noise(lab)
    untuned(lab)
