"""What the network that tells a subject from its background learns. core/methods/choosing/subject.c reads its output."""
import argparse

import numpy as np
import torch
from network import SUBJECT, UNet
from subjects import Subjects
from torch import Tensor
from torch.nn import functional

CELL = 4


def odds_and_labels(network: UNet, pictures: Tensor) -> tuple[Tensor, Tensor]:
    planes = pictures.permute(0, 3, 1, 2).float()
    return functional.pixel_shuffle(network(planes[:, :3]), CELL)[:, 0], planes[:, 3] / 255


def overlaps(found: Tensor, labels: Tensor) -> Tensor:
    """Intersection over union, for each picture."""
    both = (found * labels).sum((1, 2))
    return (both + 100) / ((found + labels).sum((1, 2)) - both + 100)


class SubjectLesson:
    """Each pixel gives the log-odds that it is part of the subject."""
    plan = SUBJECT

    def __init__(self, args: argparse.Namespace) -> None:
        self.source = Subjects(args.subjects, args.seed)

    def loss(self, network: UNet, batch: list[Tensor], _: np.random.Generator) -> Tensor:
        odds, labels = odds_and_labels(network, batch[0])
        return functional.binary_cross_entropy_with_logits(odds, labels) + 0.15 * (1 - overlaps(odds.sigmoid(), labels).mean())

    def validate(self, network: UNet, device: torch.device) -> str:
        odds, labels = odds_and_labels(network, torch.from_numpy(self.source.validation).to(device))
        error = functional.binary_cross_entropy_with_logits(odds, labels)
        return f"val: overlap {overlaps((odds > 0).float(), (labels > 0.5).float()).mean():.3f}, cross-entropy {error:.3f}"
