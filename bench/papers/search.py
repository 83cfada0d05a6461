"""Finds a method's best setting: the sensitivity to the nearest 1, for each value of a second parameter."""
from collections.abc import Callable, Sequence
from functools import cache

Score = Callable[[str], float]


def climb(score: Callable[[int], float], start: int, steps: Sequence[int]) -> int:
    best = start
    for step in steps:
        while (better := max(best, max(best - step, 0), min(best + step, 100), key=score)) != best:
            best = better
    return best


def best_options(score: Score, method: str, alternatives: Sequence[str] = ()) -> str:
    score = cache(score)

    def along(options: str) -> Callable[[int], float]:
        return lambda sensitivity: score(f"{options} --sensitivity {sensitivity}")

    usual = climb(along(method), max(range(10, 100, 10), key=along(method)), (4, 2, 1))
    tried = [method, *(f"{method} {alternative}" for alternative in alternatives)]
    return max((f"{options} --sensitivity {climb(along(options), usual, (2, 1))}" for options in tried), key=score)
