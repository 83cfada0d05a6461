"""Fits the context of photographs: the layers of core/contours/context.c."""
import bridge
import constants
import numpy as np
import photographs
import torch
import training
from scipy import ndimage
from torch import nn
from torch.nn import functional

CUES, HIDDEN, PLANES, LEVELS = 10, 8, 4, 4
VARIANTS, STEPS, BATCH = 5, 12000, 4

_SLOPE = torch.tensor([[-1.0, 0, 1], [-2, 0, 2], [-1, 0, 1]]) / 4
_RING = torch.tensor([[1.0, 1, 1], [1, 0, 1], [1, 1, 1]]) / 8


def _filtered(planes: torch.Tensor, kernel: torch.Tensor) -> torch.Tensor:
    return functional.conv2d(planes, kernel.expand(HIDDEN, 1, 3, 3), groups=HIDDEN)


def _surroundings(planes: torch.Tensor) -> torch.Tensor:
    dx, dy = _filtered(planes, _SLOPE), _filtered(planes, _SLOPE.T)
    return torch.cat([planes[..., 1:-1, 1:-1], _filtered(planes, _RING), (dx * dx + dy * dy + 1e-10).sqrt()], 1)


def _doubled(planes: torch.Tensor) -> torch.Tensor:
    return functional.interpolate(planes, scale_factor=2, mode="bilinear")


class Context(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.ModuleList(nn.Conv2d(CUES + HIDDEN, HIDDEN, 1) for _ in range(LEVELS))
        self.spread = nn.ModuleList(nn.Conv2d(3 * HIDDEN, HIDDEN, 1) for _ in range(2 * LEVELS))
        self.planes = nn.Conv2d(HIDDEN, PLANES, 1)
        # Stands in for the arcs' model, so that the other three planes learn what helps it.
        self.judge = nn.Sequential(nn.Linear(PLANES + 2, 16), nn.ReLU(), nn.Linear(16, 1))
        with torch.no_grad():
            for name, values in [*self.mix.named_parameters(), *self.spread.named_parameters()]:
                if name.endswith("bias"):
                    values.fill_(0.3)
            for name, values in self.spread.named_parameters():
                if name.endswith("weight"):
                    values[:, :HIDDEN, 0, 0] += 0.8 * torch.eye(HIDDEN)

    def forward(self, cues: list[torch.Tensor]) -> torch.Tensor:
        hidden = torch.zeros_like(cues[-1][:, :HIDDEN])
        for level in reversed(range(LEVELS)):
            if level < LEVELS - 1:
                hidden = _doubled(functional.pad(hidden, (1, 1, 1, 1), "replicate"))
            hidden = self.mix[level](torch.cat([cues[level], hidden], 1)).relu()
            for k in (0, 1):
                hidden = self.spread[2 * level + k](_surroundings(hidden)).relu()
        return self.planes(hidden)


def _candidates(example: photographs.Example, colours: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Rows of x, y, two local slopes and the worth of a boundary, at crests of the gradient."""
    dy, dx = np.gradient(ndimage.gaussian_filter(colours, (0, 0.5, 0.5)), axis=(1, 2))
    squares = dx * dx + dy * dy
    slope = squares.sum(0)
    across = (slope >= np.roll(slope, 1, 1)) & (slope >= np.roll(slope, -1, 1))
    down = (slope >= np.roll(slope, 1, 0)) & (slope >= np.roll(slope, -1, 0))
    y, x = np.nonzero(np.where((dx * dx).sum(0) > (dy * dy).sum(0), across, down))
    chosen = rng.choice(len(x), 8000, replace=len(x) < 8000)
    y, x = y[chosen], x[chosen]
    near = np.clip((4.5 - photographs.distances(example.segments, 2)[:, y, x]) / 3, 0, 1)
    local = [8 * squares[0, y, x] ** 0.25 - 1, 8 * squares[1:, y, x].sum(0) ** 0.25 - 1]
    return np.stack([(x + 0.5) / 120 - 1, (y + 0.5) / 80 - 1, *local, photographs.worth(near)], 1).astype(np.float32)


def fit(examples: list[photographs.Example], rng: np.random.Generator) -> None:
    pyramids, places = [], []
    for example in (photographs.varied(example, rng) for example in examples * VARIANTS):
        colours, levels = bridge.context_cues(example.pixels)
        pyramids.append([level.astype(np.float16) for level in levels])
        places.append(_candidates(example, colours, rng))
    cues = [torch.from_numpy(np.array(level)) for level in zip(*pyramids, strict=True)]
    candidates = torch.from_numpy(np.array(places))
    spreads = [torch.std_mean(level[:len(examples)].float(), (0, 2, 3)) for level in cues]

    model = Context().to(memory_format=torch.channels_last)

    def loss_of(batch: torch.Tensor) -> torch.Tensor:
        inputs = [((level[batch].float() - mean[:, None, None]) / deviation[:, None, None])
                  .contiguous(memory_format=torch.channels_last) for level, (deviation, mean) in zip(cues, spreads, strict=True)]
        rows = candidates[batch]
        found = functional.grid_sample(model(inputs), rows[:, None, :, :2], padding_mode="border", align_corners=False)
        found = found[:, :, 0].mT
        judged = found[..., 0] + model.judge(torch.cat([found, rows[..., 2:4]], 2))[..., 0]
        return (functional.binary_cross_entropy_with_logits(judged, rows[..., 4])
                + 0.3 * functional.binary_cross_entropy_with_logits(found[..., 0], rows[..., 4]))

    print(f"context: loss {training.descend(model, loss_of, len(candidates), BATCH, STEPS, 0.012):.4f}", flush=True)
    levels_fitted: list[constants.Tree] = [
        [constants.layer(model.mix[level], mean, deviation), [constants.layer(model.spread[2 * level + k]) for k in (0, 1)]]
        for level, (deviation, mean) in enumerate(spreads)]
    constants.write("context", "ErContextModel", [levels_fitted, constants.layer(model.planes)])
