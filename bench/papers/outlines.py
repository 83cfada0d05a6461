"""What dictionary relaxation makes of perfect outlines: at every angle, and after many iterations."""
import boundaries
import numpy as np
from laboratory import Laboratory, as_picture, print_table
from scipy import special

SETUPS = ("--preset hancock-kittler", "--method dictionary --smoothing 0", "--method dictionary")
BLURS = (0.3, 0.6, 1.0, 1.5)


def soft_step(distance: np.ndarray, blur: float) -> np.ndarray:
    return as_picture(60 + 130 * special.ndtr(distance / blur))


def recall(lab: Laboratory, options: str, degrees: int, blur: float) -> float:
    y, x = np.mgrid[:96, :96] - 47.8
    distance = x * np.cos(np.radians(degrees)) + y * np.sin(np.radians(degrees))
    truth = boundaries.outline(distance > 0) & (np.hypot(x, y) < 40)
    return float(boundaries.prf(boundaries.counts(lab.edges(soft_step(distance, blur), options), [truth], 2.0))[1])


def kept(lab: Laboratory, options: str, radius: int, blur: float) -> float:
    y, x = np.mgrid[:128, :128] - 63.7
    distance = radius - np.hypot(x, y)
    edges = lab.edges(soft_step(distance, blur), f"{options} --iterations 200")
    return float(boundaries.prf(boundaries.counts(edges, [boundaries.outline(distance > 0)], 2.0))[1])


def repeat(lab: Laboratory) -> None:
    def row(options: str) -> list[str]:
        least_recall = min(recall(lab, options, degrees, blur) for degrees in range(0, 180, 5) for blur in BLURS)
        least_kept = min(kept(lab, options, radius, blur) for radius in (10, 25, 40, 55) for blur in BLURS)
        return [f"`{options}`", f"{least_recall:.2f}", f"{least_kept:.2f}"]

    print_table("Perfect outlines", ["Options", "Least recall of a step", "Least of a disc after 200"], map(row, SETUPS))
