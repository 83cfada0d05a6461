"""What the two networks of `contours` learn: the log-odds of lines."""
import argparse

import numpy as np
import samples
import torch
from network import CLOSE_UP, OVERVIEW, UNet
from sheet import SIDE
from torch import Tensor
from torch.nn import functional

MOST_SHIFT = 16
PARTS = {"overview": (OVERVIEW, samples.MIX, slice(0, 4)), "close-up": (CLOSE_UP, samples.PRINT_MIX, slice(4, 6))}


def odds_of(network: UNet, pixels: Tensor) -> Tensor:
    """By picture, head, plane, y and x."""
    return functional.pixel_shuffle(network(pixels), 2).unflatten(1, (-1, 2))


def reflected(planes: Tensor, reflection: int) -> Tensor:
    """Mirrored across x or y, transposed, or left alone."""
    return planes.flip(-1 - reflection) if reflection < 2 else planes.mT if reflection == 2 else planes


def reflected_back(odds: Tensor, reflection: int) -> Tensor:
    right, below = reflected(odds, reflection).unbind(2)
    # The crack after a pixel is the one before it in the mirror.
    planes = [(right.roll(-1, -1), below), (right, below.roll(-1, -2)), (below, right), (right, below)][reflection]
    return torch.stack(planes, 2)[..., :-1, :-1]


def in_other_light(pixels: Tensor) -> Tensor:
    """A little darker, and grainier where it was not flat."""
    light = 1 - 0.2 * torch.rand(len(pixels), 1, 1, 1, device=pixels.device)
    grain = torch.randn_like(pixels) * (pixels.diff(dim=-1) != 0).float().mean((1, 2, 3), True) ** 4
    return torch.where(pixels < 0, pixels, (pixels * light + grain).round().clamp(0, 255))


def disagreement(odds: Tensor, other: Tensor) -> Tensor:
    """The Kullback-Leibler divergences both ways, added."""
    return ((odds.sigmoid() - other.sigmoid()) * (odds - other)).mean()


class LineLesson:
    def __init__(self, args: argparse.Namespace) -> None:
        self.plan, mix, self.heads = PARTS[args.part]
        self.crop, self.agreement = args.crop, args.agreement
        self.source = samples.Samples(args.data, args.fonts, args.seed, mix)
        self.photographs = samples.validation(args.data) if args.part == "overview" else []
        self.head_weights = torch.tensor(list(samples.HEADS.values()))[self.heads, None, None, None] / samples.WEIGHT_UNIT

    def loss(self, network: UNet, batch: list[Tensor], rng: np.random.Generator) -> Tensor:
        """Each of two views is a crop, slightly shifted, and reflected in a way of its own."""
        left, top = map(int, rng.integers(SIDE - self.crop - MOST_SHIFT + 1, size=2))
        shifts = [(int(x), int(y)) for x, y in rng.integers(MOST_SHIFT + 1, size=(2, 2))]
        reflections = list(map(int, rng.permutation(4)))

        def crop(stored: Tensor, view: int, side: int) -> Tensor:
            x, y = left + shifts[view][0], top + shifts[view][1]
            return stored[..., y:y + side, x:x + side].float()

        copies, labels, weights = batch[0], batch[1][:, self.heads], batch[2][:, self.heads, None]
        head_weights = self.head_weights = self.head_weights.to(copies.device)
        pixels = crop(copies[:, 0], 0, self.crop), in_other_light(crop(copies[:, 1], 1, self.crop))
        both = odds_of(network, torch.cat(list(map(reflected, pixels, reflections))))
        views = list(map(reflected_back, both.chunk(2), reflections))
        errors = [functional.binary_cross_entropy_with_logits(odds, crop(labels, view, self.crop - 1) / 255,
                                                              crop(weights, view, self.crop - 1) * head_weights)
                  for view, odds in enumerate(views)]
        shared = [odds[:, :2, :, MOST_SHIFT - y:self.crop - 1 - y, MOST_SHIFT - x:self.crop - 1 - x]
                  for odds, (x, y) in zip(views, shifts, strict=True)]
        return (errors[0] + errors[1]) * len(head_weights) / 2 + 2 * self.agreement * disagreement(*shared)

    def validate(self, network: UNet, device: torch.device) -> str:
        def stacked(planes: list[np.ndarray]) -> Tensor:
            return torch.from_numpy(np.stack(planes))[..., :320, :480].to(device)

        wide = [each for each in self.photographs if each.pixels.shape[1] > each.pixels.shape[0]]
        if not wide:
            return ""
        pixels = stacked([each.pixels.transpose(2, 0, 1) for each in wide])
        labels = stacked([np.stack([each.edges, each.things]) for each in wide])
        odds, moved = odds_of(network, pixels)[:, :2], odds_of(network, pixels.roll((3, 5), (2, 3)))[:, :2].roll((-3, -5), (3, 4))
        edges, things = functional.binary_cross_entropy_with_logits(odds, labels, reduction="none").mean((0, 2, 3, 4)).tolist()
        shift = disagreement(odds[..., 16:-16, 16:-16], moved[..., 16:-16, 16:-16]).item()
        return f"val: edges {edges:.4f}, things {things:.4f}, against a shift {shift:.5f}"
