"""The loop that fits the small models."""
from collections.abc import Callable

import torch
from torch import nn


def descend(model: nn.Module, loss_of: Callable[[torch.Tensor], torch.Tensor], rows: int, batch: int, steps: int,
            rate: float) -> float:
    """Minimises the loss over random batches of row numbers, and returns its mean over the last tenth of the steps."""
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.1)
    losses = []
    for _ in range(steps):
        optimiser.zero_grad()
        loss = loss_of(torch.randint(rows, (batch,)))
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 0.5)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
    return sum(losses[-steps // 10:]) / len(losses[-steps // 10:])
