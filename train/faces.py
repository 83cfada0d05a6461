"""What the two networks that see faces learn. core/faces/ reads their outputs in the same way."""
import argparse

import landmarks
import numpy as np
import torch
from heads import SIDE
from network import FACE_FINDER, LANDMARKS, UNet
from portraits import CloseUps, Scenes
from torch import Tensor
from torch.nn import functional

FINDER_CELL, USUAL_UNIT = 8, 11
CROP, CROP_UNITS, HEAT_CELL = 128, 3.5, 4
HEAT_TOTAL = 6.5  # the log of a heat map's sum, so that its peak fits in a byte


def in_colour(tones: Tensor) -> Tensor:
    return tones.float()[:, None].expand(-1, 3, -1, -1)


def cell_middles(count: int, cell: int, device: torch.device) -> Tensor:
    along = (torch.arange(count, device=device) + 0.5) * cell - 0.5
    return along + 1j * along[:, None]


class FinderLesson:
    """Each cell gives the log-odds that a face's middle is near, the way to it, and the log of its unit."""
    plan = FACE_FINDER

    def __init__(self, args: argparse.Namespace) -> None:
        self.source = Scenes(args.data, args.portraits, args.backgrounds, args.seed)

    def loss(self, network: UNet, batch: list[Tensor], rng: np.random.Generator) -> Tensor:
        (left, top), side = map(int, rng.integers(17, size=2)), batch[0].shape[-1] - 16
        outputs = network(in_colour(batch[0][:, top:top + side, left:left + side]))
        middles, units = batch[1][..., None, None].unbind(2)
        ways = middles - complex(left, top) - cell_middles(outputs.shape[-1], FINDER_CELL, outputs.device)
        distance, nearest = torch.where(units == 0, 1e3, ways.abs()).min(1, True)
        way, unit = ways.gather(1, nearest), units.expand_as(ways).gather(1, nearest)
        near, far = distance < 6.5, distance > unit.abs().clamp(min=9)
        errors = functional.binary_cross_entropy_with_logits(outputs[:, :1], near.float(), reduction="none")
        wanted = torch.cat([way / 2, 5 * (torch.where(near, unit, 1) / USUAL_UNIT).log()], 1)
        misses = (outputs[:, 1:5] - torch.view_as_real(wanted).movedim(-1, 2).flatten(1, 2)).abs()
        return (errors * (near | far) + 0.15 * misses.sum(1, True) * near).sum() / near.sum().clamp(min=1)

    def validate(self, network: UNet, device: torch.device) -> str:
        tones = torch.from_numpy(np.stack([255 * head.tone for head in self.source.validation])).to(device)
        odds = network(in_colour(functional.adaptive_avg_pool2d(tones, 64)))[:, 0, 3:5, 3:5].amax((1, 2))
        return f"val: found {(odds > 0).float().mean():.3f}, {(odds > -2).float().mean():.3f} with doubt"


def cropped(tones: Tensor, middles: Tensor, units: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The crops, and where their corners and steps lie in the pictures."""
    steps = units * CROP_UNITS / CROP
    corners = middles - steps * (CROP - 1) / 2 * (1 + 1j)
    places = corners[:, None, None] + steps[:, None, None] * cell_middles(CROP, 1, tones.device)
    grid = (2 * torch.view_as_real(places) + 1) / SIDE - 1
    return functional.grid_sample(tones.float()[:, None], grid, padding_mode="border", align_corners=False)[:, 0], corners, steps


class LandmarkLesson:
    """A point is the mean of its heat map, and an attribute's log-odds the mean of its plane's middle."""
    plan = LANDMARKS

    def __init__(self, args: argparse.Namespace) -> None:
        self.source = CloseUps(args.data, args.portraits, args.backgrounds, args.seed)

    def loss(self, network: UNet, batch: list[Tensor], _: np.random.Generator) -> Tensor:
        tones, points, frames, attributes = batch
        jolts = torch.randn_like(frames) * torch.rand_like(frames[:, :1].real).square().add(0.3)
        middles, units = frames.unbind(1)
        crops, corners, steps = cropped(tones, middles + 0.22 * units * jolts[:, 0], units * (0.2 * jolts[:, 1]).exp())
        outputs = network(in_colour(crops * (0.15 * torch.randn_like(crops[:, :1, :1])).exp()).clamp(max=255))
        heats, cells = outputs[:, :landmarks.POINTS].flatten(2), cell_middles(outputs.shape[-1], HEAT_CELL, outputs.device)
        wanted = (points - corners[:, None]) / steps[:, None]
        known = torch.view_as_real(wanted).sub(CROP / 2).abs().amax(-1) < CROP / 2 - 2
        wanted = torch.view_as_real(torch.where(known, wanted, 0))
        across, down = (-(cells.real[0] - wanted[..., None]).square() / (2 * 2.4 ** 2)).softmax(-1).unbind(2)
        totals = heats.logsumexp(-1)
        surprise = totals - ((down[..., None] * across[..., None, :]).flatten(2) * heats).sum(-1)
        miss = (heats.softmax(-1) @ torch.view_as_real(cells.flatten()) - wanted).square().sum(-1).add(0.01).sqrt()
        point_losses = 0.5 * surprise + 0.5 * miss + 0.05 * (totals - HEAT_TOTAL).square()
        point_loss = (point_losses * known).sum() / known.sum().clamp(min=1)

        planes = outputs[:, landmarks.POINTS:, 8:24, 8:24]
        errors = functional.binary_cross_entropy_with_logits(planes.mean((2, 3)), attributes, reduction="none")
        excess = (planes.abs() - 7).relu().square().mean()
        return point_loss + 4 * errors[:, 0].mean() + 0.3 * (errors[:, 1:].sum(1) * attributes[:, 0]).mean() + 0.1 * excess

    def validate(self, network: UNet, device: torch.device) -> str:
        heads = self.source.validation
        tones = torch.from_numpy(np.stack([255 * head.tone for head in heads])).to(device)
        points, frames = (torch.from_numpy(np.array(each, np.complex64)).to(device) for each in
                          ([head.points for head in heads], [landmarks.frame_of(head.points) for head in heads]))
        crops, corners, steps = cropped(tones, frames[:, 0], frames[:, 1])
        outputs = network(in_colour(crops))
        cells = cell_middles(outputs.shape[-1], HEAT_CELL, device).flatten()
        found = corners[:, None] + steps[:, None] * (outputs[:, :landmarks.POINTS].flatten(2).softmax(-1) * cells).sum(-1)
        misses = ((found - points) / frames[:, 1:]).abs()[:, :landmarks.JAWS[0][0]].mean(1)
        believed = (outputs[:, landmarks.POINTS, 8:24, 8:24].mean((1, 2)) > 0).float().mean()
        return f"val: features off by {misses.mean():.4f} units, median {misses.median():.4f}; believed {believed:.3f}"
