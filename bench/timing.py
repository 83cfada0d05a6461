"""What the benchmarks of speed time, and how."""
import time
from collections.abc import Callable, Mapping

METHODS = [
    "contours", "centre-lines", "crack", "dictionary", "discrete", "pairwise", "canny", "maxima", "spacek", "skeleton", "palette"]
RESULTS = ["probability", "lines", "regions", "paths", "selection", "cut-out"]
Settings = dict[str, str | float]
JOBS: dict[str, Settings] = {method: {"method": method, "result": "probability"} for method in METHODS}
JOBS |= {f"contours, {result}": {"method": "contours", "result": result} for result in RESULTS[1:]}
JOBS["centre-lines, regions"] = {"method": "centre-lines", "result": "regions"}
# As in `colouring-page`.
LINE_ART: Settings = {"result": "lines", "line-width": 26.0, "line-variety": 85.0, "calm": 50.0, "declutter": 50.0,
                      "solid-marks": True, "accents": 25.0}

Column = dict[str, float]


def seconds_of(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def best_in_turns(jobs: Mapping[str, Callable[[], float]], rounds: int) -> Column:
    """Each job gives its own seconds. They take turns, so that a slow spell of the machine meets them all. In ms."""
    turns = [{name: job() for name, job in jobs.items()} for _ in range(rounds)]
    return {name: 1000 * min(turn[name] for turn in turns) for name in jobs}
