"""The experiments of "Edge Relaxation and Boundary Continuity", 1980, and a trial of what it proposes."""
import string
import tempfile

import boundaries
import cv2
import numpy as np
import scenes
from laboratory import Laboratory, as_picture, astronaut, print_table
from matplotlib.figure import Figure
from scipy import ndimage

PAPER = "--preset hanson-riseman-glazer"
RULES = {
    "Basic rule": "--rule basic --suppress no",
    "A": "--rule a --suppress no",
    "B, as in fig. 23(a)": "--collect no --suppress no",
    "B": "",
}
SHOWN = (0, 2, 5, 20)
CHANGES = (
    "", "--v01 0.5", "--v01 0.6", "--v01 0.67", "--contrast-scale 1", "--contrast-scale 0.25", "--collect no --suppress no",
    "--suppress no", "--collect no", "--restart 10", "--width-support 1", "--region-support 1", "--rule prager --sensitivity 50",
)


def subject() -> np.ndarray:
    """A detail of the size that the paper shows."""
    return as_picture(astronaut()[50:178, 160:288].reshape(64, 2, 64, 2).mean((1, 3)))


def rules(lab: Laboratory) -> None:
    """Figures 14, 16, 19 and 23."""
    square = np.zeros((24, 24))
    square[8:16, 8:16] = 255
    # With K = 1.25 the square's cracks start at 0.8, as in figure 14.
    runs = [("Loop, basic, V01 .5", as_picture(square), f"{RULES['Basic rule']} --contrast-scale 1.25 --v01 0.5")]
    runs += [(name, subject(), options) for name, options in RULES.items()]
    rows = [
        [(name, pixels), *(lab.panel(f"Iteration {n}", pixels, f"{PAPER} {options} --iterations {n}") for n in SHOWN)]
        for name, pixels, options in runs
    ]
    lab.save_panels("rules", rows, 192)


def controls(lab: Laboratory) -> None:
    """Figure 24, and the K that section VI.5 proposes beside it."""
    by_v01 = [lab.panel(f"V01 = {v01}", subject(), f"{PAPER} --v01 {v01}") for v01 in (0.25, 0.5, 0.67)]
    by_k = [lab.panel(f"K = {k}", subject(), f"{PAPER} --contrast-scale {k}") for k in (1, 0.5, 0.25, 0.125)]
    lab.save_panels("controls", [[("Picture", subject()), *by_v01], by_k], 192)


def measures(lab: Laboratory) -> None:
    """Section V.2, which defines the measures and shows none."""
    figure = Figure(figsize=(11, 3), layout="constrained")
    tables = {name: lab.measures(subject(), f"{PAPER} {options}") for name, options in RULES.items()}
    for index, measure in enumerate(("entropy", "inconsistency", "drift")):
        axes = figure.add_subplot(1, 3, index + 1, title=measure.capitalize(), xlabel="Iteration", xticks=range(0, 21, 5))
        for name, table in tables.items():
            axes.plot(table[measure], label=name)
    figure.axes[1].legend()
    lab.save_plot("measures", figure)


def options_of_crack(lab: Laboratory) -> None:
    clean = [scenes.scene("clean", seed) for seed in lab.seeds]
    soft = [(ndimage.gaussian_filter(pixels, (1, 1, 0)), level) for pixels, level in clean]
    noisy = [(pixels, boundaries.outline(level)) for pixels, level in (scenes.scene("noisy", seed) for seed in lab.seeds)]

    def f_and_sealed(pictures: list[tuple[np.ndarray, np.ndarray]], options: str) -> str:
        sealed, regions = np.sum([boundaries.sealed(lab.edges(pixels, options), level) for pixels, level in pictures], 0)
        score = lab.f_score([(pixels, boundaries.outline(level)) for pixels, level in pictures], options)
        return f"{score:.3f}, {sealed / regions:.2f}"

    def row(change: str) -> list[str]:
        options = f"{PAPER} {change}"
        return [
            f"`{change}`" if change else "The preset",
            f_and_sealed(clean, options),
            f_and_sealed(soft, options),
            f"{lab.f_score(noisy, f'{options} --smoothing auto --noise-units yes'):.3f}",
            f"{lab.edges(subject(), options).mean():.0%}",
        ]

    header = ["Options", "F and sealed, `clean`", "The same, blurred", "F, `noisy`, in noise units", "Marked in the face"]
    print_table("Options of crack", header, map(row, CHANGES))


def counted_conditionals(lab: Laboratory) -> None:
    """Section II.6 proposes to count what figure 12 estimates."""
    names = ("v00", "v01", "v02", "v11", "v12", "v22")
    outlines = np.hstack([boundaries.outline(scenes.scene("noisy-fine", seed)[1]) for seed in lab.seeds])
    page = as_picture(np.full((400, 1400), 255))
    for line, text in enumerate((string.ascii_uppercase, string.ascii_lowercase, string.digits)):
        cv2.putText(page, text, (20, 100 + 120 * line), cv2.FONT_HERSHEY_SIMPLEX, 2.4, (0, 0, 0), 3)
    rows = [["Figure 12", "0", ".25", "0", "1", "1", ".1"]]
    with tempfile.TemporaryDirectory() as folder:
        for title, pixels in ("The scenes' outlines", as_picture(255 * ~outlines)), ("Lettering", page):
            cv2.imwrite(path := f"{folder}/drawing.png", pixels)
            counted = lab.settings("--method", "crack", "--conditionals-from", path)
            rows.append([title, *(f"{float(counted[name]):.3f}" for name in names)])
    print_table("Conditionals", ["Source", *map(str.upper, names)], rows)


def repeat(lab: Laboratory) -> None:
    rules(lab)
    controls(lab)
    measures(lab)
    options_of_crack(lab)
    counted_conditionals(lab)
