"""The network, as core/network/ runs it, and the files of its weights."""
import functools
import struct

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

STAY, DOWN, UP = range(3)  # what happens to a layer's input first: nothing, halving, or doubling and adding a skip
OVERVIEW = [(STAY, 32), (STAY, 32), (DOWN, 48), (STAY, 48), (DOWN, 64), (STAY, 64), (STAY, 64), (DOWN, 96), (STAY, 96),
            (STAY, 96), (STAY, 64), (UP, 64), (STAY, 48), (UP, 48), (STAY, 32), (UP, 32), (STAY, 32)]
CLOSE_UP = [(STAY, 16), (STAY, 16), (DOWN, 32), (STAY, 32), (DOWN, 32), (STAY, 32), (UP, 16), (UP, 16), (STAY, 16)]
INPUTS = 16
ACTIVATION_STEP, INPUT_STEP, LOG_ODDS_STEP = 6 / 255, 1 / 32, 1 / 16  # what 1 stands for in each kind of byte
LARGEST_WEIGHT = 63  # two products with bytes then fit in 16 bits, as AVX2 needs
MULTIPLIER_BITS = 22


def rounded(values: Tensor) -> Tensor:
    """Rounds, and lets gradients through."""
    return values + (torch.floor(values + 0.5) - values).detach()


@functools.cache
def tent(side: int, device: torch.device) -> Tensor:
    """The matrix of a tent-shaped blur. Beyond the ends, they repeat."""
    rows = torch.eye(side, device=device)
    return sum((7 - abs(tap)) / 49 * rows[(torch.arange(side) + tap).clamp(0, side - 1)] for tap in range(-6, 7))


def features(pixels: Tensor) -> Tensor:
    """For each cell of 2 by 2 pixels: their contrasts with their surroundings in three colours, then the means."""
    red, green, blue = pixels.unbind(1)
    luma = (306 * red + 601 * green + 117 * blue) / 1024
    colours = torch.stack([luma, blue - luma, red - luma], 1)
    mean = tent(colours.shape[-2], pixels.device) @ colours @ tent(colours.shape[-1], pixels.device).T
    contrast = colours - mean
    level = mean[..., ::2, ::2].clone()
    level[:, 0] -= 128
    cells = [functional.pixel_unshuffle(127 * contrast / (contrast.abs() + 24), 2), (level / 3).clamp(-127, 127)]
    return torch.cat([*cells, torch.zeros_like(level[:, :1])], 1).round() * INPUT_STEP


class Layer(nn.Module):
    """A 3 by 3 convolution. The last gives log-odds; the others are normalised, and clipped to a byte's range."""

    def __init__(self, inputs: int, outputs: int, first: bool, last: bool) -> None:
        super().__init__()
        # A matrix, as the optimiser needs, by output and then by row, column and input.
        self.matrix = nn.Parameter(torch.randn(outputs, 9 * inputs) / (9 * inputs) ** 0.5 * (0.2 if last else 1))
        self.biases = nn.Parameter(torch.full([outputs], -3.0)) if last else None
        self.norm = None if last else nn.BatchNorm2d(outputs, momentum=0.02)
        self.input_step = INPUT_STEP if first else ACTIVATION_STEP

    def weights(self) -> Tensor:
        return self.matrix.unflatten(1, (3, 3, -1)).permute(0, 3, 1, 2)

    def folded(self) -> tuple[Tensor, Tensor, Tensor]:
        """Whole weights, what 1 stands for in each output's, and the biases."""
        weights, biases = self.weights(), self.biases
        if self.norm:
            gain = self.norm.weight / (self.norm.running_var + self.norm.eps).sqrt()
            weights, biases = weights * gain[:, None, None, None], self.norm.bias - gain * self.norm.running_mean
        steps = weights.detach().abs().amax((1, 2, 3)).clamp(min=1e-4) / LARGEST_WEIGHT
        return rounded(weights / steps[:, None, None, None]), steps, biases

    def forward(self, planes: Tensor, integer: bool) -> Tensor:
        if integer:
            weights, steps, biases = self.folded()
            planes = functional.conv2d(planes, weights * steps[:, None, None, None], biases, padding=1)
            return functional.relu6(planes, inplace=True) if self.norm else planes
        planes = functional.conv2d(planes, self.weights(), self.biases, padding=1)
        return functional.relu6(self.norm(planes), inplace=True) if self.norm else planes

    def packed(self, move: int, first: bool) -> bytes:
        """core/network/network.h describes the format."""
        weights, steps, biases = (part.detach().double().cpu().numpy() for part in self.folded())
        output_step, output_zero = (ACTIVATION_STEP, 0) if self.norm else (LOG_ODDS_STEP, 128)
        scales = steps * self.input_step / output_step
        offsets = (biases / output_step + output_zero + 0.5) / scales - first * 128 * weights.sum((1, 2, 3))
        outputs, inputs = weights.shape[:2]
        ordered = weights.reshape(outputs // 16, 16, inputs // 4, 4, 3, 3).transpose(0, 4, 5, 2, 1, 3)
        words = np.rint([offsets, scales * 2 ** MULTIPLIER_BITS]).astype("<i4")
        return struct.pack("<3i52x", move, inputs, outputs) + words.tobytes() + np.rint(ordered).astype(np.int8).tobytes()


class UNet(nn.Module):
    def __init__(self, plan: list[tuple[int, int]]) -> None:
        super().__init__()
        self.moves, widths = [move for move, _ in plan], [INPUTS] + [outputs for _, outputs in plan]
        self.layers = nn.ModuleList(Layer(widths[i], widths[i + 1], i == 0, i == len(plan) - 1) for i in range(len(plan)))

    def forward(self, planes: Tensor, integer: bool) -> Tensor:
        skips = []
        for move, layer in zip(self.moves, self.layers, strict=True):
            if move == DOWN:
                skips.append(planes)
                planes = functional.avg_pool2d(planes, 2)
            elif move == UP:
                with torch.autocast(planes.device.type, enabled=False):
                    planes = (functional.interpolate(planes, scale_factor=2, mode="bilinear") + skips.pop()) / 2
            planes = layer(planes, integer)
        return planes

    def packed(self) -> bytes:
        return b"".join(layer.packed(self.moves[i], i == 0) for i, layer in enumerate(self.layers))


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.overview, self.close_up = UNet(OVERVIEW), UNet(CLOSE_UP)

    def forward(self, pixels: Tensor, integer: bool, close_up_only: bool = False) -> Tensor:
        """Log-odds by picture, head, plane, y and x. With `integer`, it uses the weights that the core will."""
        planes = features(pixels).contiguous(memory_format=torch.channels_last)
        with torch.autocast(planes.device.type, torch.bfloat16):
            parts = [part(planes, integer).contiguous() for part in (self.overview, self.close_up)[close_up_only:]]
        return functional.pixel_shuffle(torch.cat(parts, 1), 2).float().unflatten(1, (-1, 2))
