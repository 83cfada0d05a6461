"""Fits an arc's update, on the graphs that the update itself leads to: relax, label the arcs, fit, and again."""
from collections.abc import Iterator

import bridge
import constants
import numpy as np
import photographs
import torch
import training
from photographs import Example
from scipy import sparse
from torch import nn
from torch.nn import functional

HIDDEN, DEEPER = 20, 8


def _grouped(groups: np.ndarray, count: int, rows: np.ndarray) -> np.ndarray:
    return sparse.csc_array((np.ones(len(groups), np.float32), groups, np.arange(len(groups) + 1)), (count, len(groups))) @ rows


def _basin_arcs(labels: np.ndarray, near: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each touching pair of basins, with its length and then its length near each person's boundaries."""
    keys, sums = [], []
    for one, other in (np.s_[..., :-1], np.s_[..., 1:]), (np.s_[..., :-1, :], np.s_[..., 1:, :]):
        crack = labels[one] != labels[other]
        a, b = labels[one][crack], labels[other][crack]
        keys.append(np.minimum(a, b) << 16 | np.maximum(a, b))
        sums.append(np.vstack([np.ones(len(a)), np.maximum(near[one][:, crack], near[other][:, crack])]).T)
    pairs, which = np.unique(np.concatenate(keys), return_inverse=True)
    return pairs >> 16, pairs & 0xFFFF, _grouped(which, len(pairs), np.concatenate(sums).astype(np.float32))


def _parted(shares: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """How wrong one person would find it to join each arc's sides. A sliver that straddles a boundary may go either way."""
    a, b = shares[sides[:, 0]], shares[sides[:, 1]]
    rows, major_a, major_b = np.arange(len(sides)), a.argmax(1), b.argmax(1)
    return 1 - np.maximum(a[rows, major_b] / a[rows, major_a], b[rows, major_a] / b[rows, major_b])


def labelled_arcs(example: Example, photograph: bool, model: np.ndarray | None, most: int,
                  rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Rows of cues, then the worth of a boundary there, then the row's weight."""
    labels, scale = bridge.basins(example.pixels, photograph)
    count, start = labels.max() + 1, (scale - 1) // 2
    size = (labels.shape[0] * scale - example.segments.shape[1], labels.shape[1] * scale - example.segments.shape[2])
    segments = np.pad(example.segments, ((0, 0), (0, size[0]), (0, size[1])), "edge")
    basin_a, basin_b, basin_sums = _basin_arcs(labels, np.clip((5.5 - photographs.distances(segments, scale)) / 3, 0, 1))
    kinds = int(segments.max()) + 1
    people = [np.bincount((labels * kinds + person[start::scale, start::scale]).ravel(), minlength=count * kinds)
              .reshape(count, kinds)[:, :int(person.max()) + 1].astype(np.float32) for person in segments]
    for regions, sides, cues in bridge.iterations(model, count):
        a, b = regions[basin_a], regions[basin_b]
        keys = sides[:, 0] << 16 | sides[:, 1]
        order = keys.argsort()
        which = order[np.searchsorted(keys[order], (np.minimum(a, b) << 16 | np.maximum(a, b))[a != b])]
        sums = _grouped(which, len(keys), basin_sums[a != b])
        # Long arcs count for more, and the rare strong ones of the first iterations must not be sampled away.
        weights = sums[:, 0] ** 0.75
        interest = weights * (1 + 2 * sums[:, 1:].mean(1) / sums[:, 0])
        chances = np.minimum(interest * most / interest.sum(), 1)
        kept = rng.random(len(keys)) < chances
        marked = np.array([_parted(_grouped(regions, regions.max() + 1, person), sides[kept]) for person in people])
        marked *= np.minimum((1 if photograph else 1.6) * sums[kept, 1:] / sums[kept, :1], 1).T
        # The few late decisions are the ones that show, and no crowded picture may outweigh the rest.
        crowd = max(1, len(keys) / 1000) ** 0.5 if photograph else (weights.sum() + 300) ** 0.7
        yield np.column_stack([cues[kept], photographs.worth(marked), (weights / chances)[kept] / crowd])


class Update:
    """The model in training. `silenced` cues are held at their mean, to measure what they contribute."""

    def __init__(self, slope: float, offset: float, silenced: tuple[int, ...] = ()) -> None:
        self.model = nn.Sequential(nn.Linear(bridge.ARC_CUES, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, DEEPER), nn.ReLU(),
                                   nn.Linear(DEEPER, 1))
        self.slope, self.offset, self.silenced = slope, offset, silenced
        self.standard: tuple[torch.Tensor, torch.Tensor] | None = None
        self.tables: list[torch.Tensor] = []

    def layers(self) -> list[np.ndarray]:
        assert self.standard
        last = self.slope * constants.layer(self.model[4])
        last[-1] += self.offset
        return [constants.layer(self.model[0], *self.standard), constants.layer(self.model[2]), last]

    def flat(self) -> np.ndarray:
        return np.concatenate([layer.ravel() for layer in self.layers()])

    def learn(self, examples: list[Example], photograph: bool, most: int, steps: int, rate: float,
              rng: np.random.Generator) -> float:
        model = self.flat() if self.standard else None
        rows = [table for example in examples for table in labelled_arcs(example, photograph, model, most, rng)]
        self.tables = [*self.tables[-3:], torch.from_numpy(np.concatenate(rows, dtype=np.float32))]
        table = torch.cat(self.tables)
        if not self.standard:
            deviation, mean = torch.std_mean(table[:, :-2], 0)
            deviation[list(self.silenced)] = torch.inf
            self.standard = mean, deviation
            self.tables = []  # the evidence alone leads to other graphs than any model does
        table[:, :-2] = (table[:, :-2] - self.standard[0]) / self.standard[1]
        table[:, -1] /= table[:, -1].mean()

        def loss_of(batch: torch.Tensor) -> torch.Tensor:
            rows = table[batch]
            return functional.binary_cross_entropy_with_logits(self.model(rows[:, :-2])[:, 0], rows[:, -2], rows[:, -1])

        return training.descend(self.model, loss_of, len(table), 2048, steps, rate)
