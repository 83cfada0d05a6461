"""What the network that tells an eye or a nose from other dark marks learns.

core/results/art/recognition.c reads its output.

A file of marks has two arrays of square grey crops, `eyes` and `others`. The mark is in the middle of each, and its
radius is a thirtieth of the side."""
import argparse
from pathlib import Path

import numpy as np
import torch
from network import EYES, UNet
from torch import Tensor
from torch.nn import functional

SIDE, RADIUS = 48, 2.5  # of what the network sees, and of the mark in that
SEEN = SIDE / (30 * RADIUS)  # of a crop's side
SHARE_OF_EYES = 0.2


class Marks:
    def __init__(self, file: Path, seed: int) -> None:
        stored = np.load(file)
        self.eyes, self.others, self.seed = stored["eyes"], stored["others"], seed

    def __getitem__(self, number: int) -> tuple[np.ndarray, ...]:
        rng = np.random.default_rng([self.seed, number])
        is_eye = rng.random() < SHARE_OF_EYES
        crops = self.eyes if is_eye else self.others
        return crops[rng.integers(len(crops))], np.array([is_eye], np.float32)


def odds_of(network: UNet, crops: Tensor, variety: float) -> Tensor:
    """With `variety`, each crop is turned, stretched, moved and relit at random."""
    def noise(*shape: int) -> Tensor:
        return variety * torch.randn(len(crops), *shape, device=crops.device)

    angle = 0.3 * noise() + 2 * noise() * (noise() > 1.3)
    stretch = SEEN * (0.16 * noise(1, 1) + 0.08 * noise(1, 2)).exp()
    stretch[..., 0] *= torch.where(noise(1) > 0, -1, 1)
    turn = torch.stack([angle.cos(), -angle.sin(), angle.sin(), angle.cos()], 1).view(-1, 2, 2) * stretch
    grid = functional.affine_grid(torch.cat([turn, 0.01 * noise(2, 1)], 2), [len(crops), 1, SIDE, SIDE], False)
    tones = functional.grid_sample(crops[:, None] / 255, grid, padding_mode="border", align_corners=False)
    blurred = functional.avg_pool2d(tones, 3, 1, 1, count_include_pad=False)
    tones = torch.lerp(tones, blurred, (0.5 * noise(1, 1, 1)).clamp(-0.5, 1))
    tones = (tones.clamp(min=0) ** (0.3 * noise(1, 1, 1)).exp() + 0.04 * noise(1, 1, 1).abs()) * (0.25 * noise(1, 1, 1)).exp()
    tones = tones + 0.01 * noise(1, 1, 1) * noise(1, SIDE, SIDE)
    return network(255 * tones.clamp(0, 1).expand(-1, 3, -1, -1))[:, 0, 1, 1]


class EyeLesson:
    """The middle cell gives the log-odds."""
    plan = EYES

    def __init__(self, args: argparse.Namespace) -> None:
        self.source, self.validation = Marks(args.marks / "train.npz", args.seed), Marks(args.marks / "val.npz", args.seed)

    def loss(self, network: UNet, batch: list[Tensor], _: np.random.Generator) -> Tensor:
        return functional.binary_cross_entropy_with_logits(odds_of(network, batch[0], 1), batch[1][:, 0])

    def validate(self, network: UNet, device: torch.device) -> str:
        eyes, others = (torch.cat([odds_of(network, part, 0) for part in torch.from_numpy(crops).to(device).split(256)])
                        for crops in (self.validation.eyes, self.validation.others))
        return f"val: {(eyes > others.quantile(0.995)).float().mean():.2f} of the eyes pass all but 1 in 200 of the others"
