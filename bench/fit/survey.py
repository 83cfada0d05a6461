"""Fits the survey's answers: whether a picture is a photograph, how enlarged if so, and how blurred if not."""
import artwork
import bridge
import constants
import numpy as np
import photographs
import scenes
import torch
import training
from PIL import Image
from torch import nn
from torch.nn import functional

CUES, HIDDEN, ROUNDS = 25, 16, 12


def _photograph(example: photographs.Example, rng: np.random.Generator) -> tuple[np.ndarray, list[float]]:
    factor = 1 if rng.random() < 0.35 else 2 ** rng.uniform(0, 2.7)
    # Parts of photographs stand for those that show little but one texture.
    part = rng.uniform(0.3, 0.6) if rng.random() < 0.45 else 1
    width, height = min(round(480 * factor * part), 1100), min(round(320 * factor * part), 800)
    left, top = rng.random() * max(480 - width / factor, 0), rng.random() * max(320 - height / factor, 0)
    box = (left, top, min(left + width / factor, 480), min(top + height / factor, 320))
    resampling = Image.Resampling.BICUBIC if rng.random() < 0.7 else Image.Resampling.LANCZOS
    pixels = np.asarray(Image.fromarray(photographs.varied(example, rng).pixels).resize((width, height), resampling, box))
    if factor == part == 1 and rng.random() < 0.4:
        height = int(rng.integers(64, 300))
        pixels = np.asarray(Image.fromarray(pixels).resize((height * 3 // 2, height), resampling))
    if factor > 1 and rng.random() < 0.5:
        pixels = photographs.as_bytes(pixels + rng.uniform(0, 2.2) ** 2 * rng.standard_normal((height, width, 1), np.float32))
    if rng.random() < 0.3:
        pixels = photographs.through_jpeg(pixels, int(rng.integers(60, 98)))
    return bridge.survey(pixels)[:CUES], [1, np.log2(factor), 0]


def _artwork(rng: np.random.Generator) -> tuple[np.ndarray, list[float]]:
    if rng.random() < 0.08:
        name = rng.choice(list(scenes.FAMILIES))
        pixels = scenes.scene(name, int(rng.integers(10**6, 10**9)))[0]
        return bridge.survey(pixels)[:CUES], [0, 0, np.log2(scenes.FAMILIES[name].blur)]
    soft = rng.random() < 0.06
    side = 512 if soft else int(rng.choice([72, 128, 256, 256, 384]))
    example, blur = artwork.scene(rng, side, rng.uniform(3, 9) if soft else None)
    return bridge.survey(example.pixels)[:CUES], [0, 0, np.log2(blur) if example.segments.any() else -1]


def fit(examples: list[photographs.Example], rng: np.random.Generator) -> None:
    rows = [_photograph(example, rng) for example in examples * ROUNDS] + [_artwork(rng) for _ in range(len(examples) * ROUNDS)]
    cues, answers = (torch.tensor(np.array(column), dtype=torch.float32) for column in zip(*rows, strict=True))
    deviation, mean = torch.std_mean(cues, 0)
    cues = (cues - mean) / deviation
    model = nn.Sequential(nn.Linear(CUES, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 3))

    def loss_of(batch: torch.Tensor) -> torch.Tensor:
        found, true = model(cues[batch]), answers[batch]
        errors = functional.smooth_l1_loss(found[:, 1:], true[:, 1:], reduction="none", beta=0.2)
        kind = functional.binary_cross_entropy_with_logits(found[:, 0], true[:, 0])
        return 2 * kind + (errors[:, 0] * true[:, 0] + errors[:, 1] * (1 - true[:, 0])).mean()

    loss = training.descend(model, loss_of, len(cues), 256, 25000, 0.02)
    wrong = ((model(cues)[:, 0] > 0) != answers[:, 0]).float().mean()
    print(f"survey: loss {loss:.4f}, {wrong:.1%} of the wrong kind", flush=True)
    constants.write("survey", "ErSurveyModel", [constants.layer(model[0], mean, deviation), constants.layer(model[2])])
