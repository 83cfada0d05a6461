"""The experiments of "Edge Relaxation and Boundary Continuity", 1980, and a trial of what it proposes."""
import numpy as np
import scenes
import scores
from laboratory import Laboratory, as_picture, astronaut, print_table
from matplotlib.figure import Figure

RULES = {
    "Basic rule": "--rule basic --suppress no",
    "A": "--rule a --suppress no",
    "B, unsuppressed": "--suppress no",
    "B": "",
}
SHOWN = (0, 2, 5, 20)
PROPOSALS = ("", "--sensitivity 100", "--suppress no", "--collect no", "--restart 10", "--width-support 1", "--region-support 1")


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
        [(name, pixels), *(lab.panel(f"Iteration {n}", pixels, f"--method crack {options} --iterations {n}") for n in SHOWN)]
        for name, pixels, options in runs
    ]
    lab.save_panels("rules", rows, 192)


def line_ends(lab: Laboratory) -> None:
    """Figure 24."""
    panels = [lab.panel(f"V01 = {v01}", subject(), f"--method crack --v01 {v01}") for v01 in (0.25, 0.5, 0.67)]
    lab.save_panels("line-ends", [[("Picture", subject()), *panels]], 192)


def measures(lab: Laboratory) -> None:
    """Section V.2, which defines the measures and shows none."""
    figure = Figure(figsize=(11, 3), layout="constrained")
    tables = {name: lab.measures(subject(), f"--method crack {options}") for name, options in RULES.items()}
    for index, measure in enumerate(("entropy", "inconsistency", "drift")):
        axes = figure.add_subplot(1, 3, index + 1, title=measure.capitalize(), xlabel="Iteration", xticks=range(0, 21, 5))
        for name, table in tables.items():
            axes.plot(table[measure], label=name)
    figure.axes[1].legend()
    lab.save_plot("measures", figure)


def proposals(lab: Laboratory) -> None:
    def row(options: str) -> list[str]:
        plain = scores.on_scenes(lab.detector(f"--method crack {options}"), ["clean"], lab.seeds)["clean"]
        noisy = lab.f_score((scenes.scene("noisy", seed) for seed in lab.seeds), f"--method crack --noise-units yes {options}")
        return [f"`{options}`" if options else "The paper's settings", f"{plain[2]:.3f}", f"{plain[3]:.2f}", f"{noisy:.3f}"]

    header = ["Option", "F, `clean`", "Sealed, `clean`", "F, `noisy`, with `--noise-units yes`"]
    print_table("Options of crack", header, map(row, PROPOSALS))


def repeat(lab: Laboratory) -> None:
    rules(lab)
    line_ends(lab)
    measures(lab)
    proposals(lab)
