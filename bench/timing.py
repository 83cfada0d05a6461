"""What the benchmarks of speed time, and how."""
import time
from collections.abc import Callable, Mapping

METHODS = ["contours", "centre-lines", "crack", "dictionary", "discrete", "pairwise", "canny", "maxima", "spacek", "skeleton"]
RESULTS = ["probability", "lines", "regions", "paths", "selection"]
JOBS = {method: {"method": method, "result": "probability"} for method in METHODS} | {
    f"contours, {result}": {"method": "contours", "result": result} for result in RESULTS[1:]}

Column = dict[str, float]


def seconds_of(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def best_in_turns(jobs: Mapping[str, Callable[[], float]], rounds: int) -> Column:
    """Each job gives its own seconds. They take turns, so that a slow spell of the machine meets them all. In ms."""
    turns = [{name: job() for name, job in jobs.items()} for _ in range(rounds)]
    return {name: 1000 * min(turn[name] for turn in turns) for name in jobs}
