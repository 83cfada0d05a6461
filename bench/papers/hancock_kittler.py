"""Hancock and Kittler's comparison of edge labellers in noise, unsmoothed as in the paper and at our defaults."""
import numpy as np
import scenes
import scores
from laboratory import Laboratory, Scene, as_picture, astronaut, print_table
from matplotlib.figure import Figure

METHODS = ("dictionary", "discrete", "pairwise", "canny", "maxima", "spacek", "skeleton")
STEP, NOISE, NOISES = 25, 8, (2, 4, 8, 12, 16, 24)
SENSITIVITIES = (30, 40, 50, 60, 70, 80)

Settings = dict[str, str]


def with_noise(grey: np.ndarray, noise: float, seed: int) -> np.ndarray:
    return as_picture(grey + np.random.default_rng([seed, 1990]).normal(0, noise, grey.shape))


def sharp_scenes(lab: Laboratory, noise: float) -> list[Scene]:
    """The yardstick's shapes without their blur, so that a first difference sees the whole step."""
    levels = [scenes.scene("noisy", seed)[1] for seed in lab.seeds]
    return [(with_noise(128.0 + STEP * level, noise, seed), level) for seed, level in enumerate(levels)]


def best_unsmoothed(lab: Laboratory, method: str, pictures: list[Scene]) -> tuple[float, str]:
    tried = [f"--method {method} --smoothing 0 --sensitivity {sensitivity}" for sensitivity in SENSITIVITIES]
    return max((lab.f_score(pictures, options), options) for options in tried)


def side_by_side(lab: Laboratory, name: str, pixels: np.ndarray, unsmoothed: Settings) -> None:
    panels = [("Picture", pixels)]
    panels += [lab.panel(f"{method}, unsmoothed", pixels, unsmoothed[method]) for method in METHODS]
    panels += [lab.panel("crack, noise units", pixels, "--method crack --noise-units yes")]
    panels += [lab.panel(f"{method}, defaults", pixels, f"--method {method}") for method in METHODS]
    lab.save_panels(name, [panels[first:first + 4] for first in range(0, len(panels), 4)], len(pixels))


def across_noise(lab: Laboratory, unsmoothed: Settings) -> None:
    figure = Figure(figsize=(11, 3.6), layout="constrained")
    defaults = {method: f"--method {method}" for method in METHODS}
    pictures = [sharp_scenes(lab, noise) for noise in NOISES]
    for index, (title, settings) in enumerate({"Unsmoothed": unsmoothed, "Defaults": defaults}.items()):
        axes = figure.add_subplot(1, 2, index + 1, title=title, xlabel=f"Noise, for a step of {STEP}", ylabel="F", xticks=NOISES)
        for method, options in settings.items():
            axes.plot(NOISES, [lab.f_score(each, options) for each in pictures], marker=".", label=method)
    figure.axes[0].legend()
    lab.save_plot("noise-levels", figure)


def repeat(lab: Laboratory) -> None:
    pictures = sharp_scenes(lab, NOISE)
    best = {method: best_unsmoothed(lab, method, pictures) for method in METHODS}

    def at_25_to_8(method: str) -> list[str]:
        unsmoothed, defaults = (lab.f_score(pictures, f"--method {method} {options}") for options in ("--smoothing 0", ""))
        score, options = best[method]
        return [f"`{method}`", f"{unsmoothed:.3f}", f"{score:.3f}", options.split()[-1], f"{defaults:.3f}"]

    print_table(
        f"F on sharp scenes at {STEP}:{NOISE}",
        ["Method", "Unsmoothed, sensitivity 50", "Unsmoothed, best", "Best sensitivity", "Defaults"],
        map(at_25_to_8, METHODS),
    )

    def at_defaults(method: str) -> list[str]:
        detect = lab.detector(f"--method {method}")
        table = scores.on_scenes(detect, ["clean", "noisy", "very-noisy"], lab.seeds)
        return [f"`{method}`", *(f"{row[2]:.3f}" for row in table.values()), f"{scores.on_noise(detect, lab.seeds):.3%}"]

    header = ["Method", "F, `clean`", "F, `noisy`", "F, `very-noisy`", "Marked in noise alone"]
    print_table("The yardstick's scenes at the defaults", header, map(at_defaults, ("crack", *METHODS)))

    unsmoothed = {method: options for method, (_, options) in best.items()}
    side_by_side(lab, "noisy-scene", pictures[0][0][:240, :240], unsmoothed)
    side_by_side(lab, "noisy-photograph", with_noise(astronaut()[10:250, 110:350], NOISE, 0), unsmoothed)
    across_noise(lab, unsmoothed)
