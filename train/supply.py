"""Keeps a pool of samples on the training device, and renews it as fast as other processes can make them."""
import mmap
import multiprocessing
import os
import sys
from collections.abc import Iterator
from itertools import count
from typing import Protocol

import numpy as np
import torch

LOT = 8  # samples that travel together
LOTS_PER_WORKER = 3


class Source(Protocol):
    def __getitem__(self, number: int) -> tuple[np.ndarray, ...]: ...


def shared_like(part: np.ndarray, lots: int) -> np.ndarray:
    return np.frombuffer(mmap.mmap(-1, lots * LOT * part.nbytes), part.dtype).reshape(lots, LOT, *part.shape)


class Supply:
    """Make it before the first use of a GPU, as it forks."""

    def __init__(self, source: Source, first: int, workers: int, size: int, device: torch.device) -> None:
        context, lots = multiprocessing.get_context("fork"), workers * LOTS_PER_WORKER
        self.source, self.made, self.size = source, 0, size - size % LOT
        self.numbers: Iterator[int] = count(first, LOT)
        self.trays = [shared_like(part, lots) for part in source[0]]
        self.orders, self.filled = context.SimpleQueue(), context.SimpleQueue()
        for _ in range(workers):
            context.Process(target=self._work, daemon=True).start()
        for tray in range(lots):
            self.orders.put((tray, next(self.numbers)))
        self.pool = [torch.from_numpy(trays[0, 0]).new_empty((self.size, *trays.shape[2:]), device=device)
                     for trays in self.trays]

    def _work(self) -> None:
        os.nice(10)
        while True:
            tray, first = self.orders.get()
            for i in range(LOT):
                for trays, part in zip(self.trays, self._sample(first + i), strict=True):
                    trays[tray, i] = part
            self.filled.put(tray)

    def _sample(self, number: int) -> tuple[np.ndarray, ...]:
        """One freak among a million samples must not end a run."""
        try:
            return self.source[number]
        except Exception as error:
            print(f"sample {number} failed: {error!r}", file=sys.stderr)
            return self.source[0]

    def renew(self, least: int) -> int:
        """Takes in what is ready, waits until the pool holds `least` samples, and gives how many it holds."""
        limit = max(self.made + len(self.trays[0]) * LOT, least)
        while self.made < least or self.made < limit and not self.filled.empty():
            tray = self.filled.get()
            for stored, trays in zip(self.pool, self.trays, strict=True):
                lot = torch.from_numpy(trays[tray])
                stored.narrow(0, self.made % self.size, LOT).copy_(lot.pin_memory() if stored.is_cuda else lot, non_blocking=True)
            self.made += LOT
            self.orders.put((tray, next(self.numbers)))
        return min(self.made, self.size)
