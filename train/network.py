"""The network, as core/network/ runs it, and the files of its weights."""
import functools
import struct
from typing import BinaryIO

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

STAY, DOWN, UP = range(3)  # what happens to a layer's input first: nothing, halving, or doubling and adding a skip
OVERVIEW = [(STAY, 32), (STAY, 32), (DOWN, 48), (STAY, 48), (DOWN, 64), (STAY, 64), (STAY, 64), (DOWN, 96), (STAY, 96),
            (STAY, 96), (STAY, 64), (UP, 64), (STAY, 48), (UP, 48), (STAY, 32), (UP, 32), (STAY, 32)]
CLOSE_UP = [(STAY, 16), (STAY, 16), (DOWN, 32), (STAY, 32), (DOWN, 32), (STAY, 32), (UP, 16), (UP, 16), (STAY, 16)]
FACE_FINDER = [(STAY, 16), (DOWN, 32), (STAY, 48), (DOWN, 64), (STAY, 64), (DOWN, 64), (STAY, 64), (STAY, 64), (UP, 64),
               (STAY, 16)]
LANDMARKS = [(STAY, 32), (STAY, 32), (DOWN, 48), (STAY, 64), (DOWN, 64), (STAY, 96), (DOWN, 96), (STAY, 96), (STAY, 96),
             (STAY, 96), (UP, 96), (STAY, 64), (UP, 64), (STAY, 96)]
SUBJECT = [(STAY, 16), (DOWN, 32), (STAY, 48), (DOWN, 64), (STAY, 96), (DOWN, 128), (STAY, 128), (DOWN, 160), (STAY, 160),
           (STAY, 160), (STAY, 128), (UP, 128), (STAY, 96), (UP, 96), (STAY, 48), (UP, 48), (STAY, 16)]
EYES = [(STAY, 16), (DOWN, 32), (STAY, 32), (DOWN, 64), (STAY, 64), (DOWN, 64), (STAY, 16)]
INPUTS = 16
ACTIVATION_STEP, INPUT_STEP, LOG_ODDS_STEP = 6 / 255, 1 / 32, 1 / 16  # what 1 stands for in each kind of byte
LARGEST_SUM = 124  # of a bundle's weights of one sign, before rounding adds up to 4; see core/network/dot.h
MULTIPLIER_BITS = 22
HEADER = struct.Struct("<3i52x")
DROPOUT, LEAST_DROPPED_WIDTH = 0.07, 64  # the wide layers could learn 200 photographs by heart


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


@functools.cache
def resampler(channels: int, device: torch.device) -> Tensor:
    """Weights of 1, 3, 3, 1 each way, for each channel alone. As a full convolution it suits a GPU best."""
    taps = torch.tensor([1, 3, 3, 1], device=device) / 8
    weights = torch.eye(channels, device=device)[..., None, None] * torch.outer(taps, taps)
    return weights.contiguous(memory_format=torch.channels_last)


class Layer(nn.Module):
    """A 3 by 3 convolution. The last gives log-odds; the others are clipped to a byte's range."""

    def __init__(self, move: int, inputs: int, outputs: int, first: bool, last: bool) -> None:
        super().__init__()
        self.move, self.inputs, self.outputs, self.last = move, inputs, outputs, last
        # A matrix, as the optimiser needs, by output and then by row, column and input.
        self.matrix = nn.Parameter(torch.randn(outputs, 9 * inputs) / (9 * inputs) ** 0.5 * (0.2 if last else 1.4))
        self.biases = nn.Parameter(torch.full([outputs], -3.0 if last else 0.0))
        self.input_step, self.input_zero = (INPUT_STEP, 128) if first else (ACTIVATION_STEP, 0)
        self.output_step, self.output_zero = (LOG_ODDS_STEP, 128) if last else (ACTIVATION_STEP, 0)

    @torch.no_grad()
    def whole(self) -> tuple[Tensor, Tensor]:
        """The weights as whole numbers, and what 1 stands for in each output's."""
        bundles = self.matrix.unflatten(1, (-1, 4, 2, 2))
        sums = (bundles.abs().sum((2, 4)) + bundles.sum((2, 4)).abs()) / 2  # of the positive or the negative, whichever is more
        steps = sums.flatten(1).amax(1, True).clamp(min=1e-4) / LARGEST_SUM
        return (self.matrix / steps).round(), steps

    def forward(self, planes: Tensor) -> Tensor:
        # It uses the weights that the core will, and gradients pass through the rounding.
        matrix = self.matrix + (torch.mul(*self.whole()) - self.matrix.detach())
        planes = functional.conv2d(planes, matrix.unflatten(1, (3, 3, -1)).permute(0, 3, 1, 2), self.biases, padding=1)
        if self.last:
            return planes
        return functional.dropout2d(functional.relu6(planes), DROPOUT, self.training and self.outputs >= LEAST_DROPPED_WIDTH)

    def packed(self) -> bytes:
        """core/network/network.h describes the format."""
        weights, steps, biases = (part.detach().double().cpu().numpy() for part in (*self.whole(), self.biases))
        scales = steps[:, 0] * self.input_step / self.output_step
        offsets = (biases / self.output_step + self.output_zero + 0.5) / scales - self.input_zero * weights.sum(1)
        words = np.rint([offsets, scales * 2 ** MULTIPLIER_BITS]).astype("<i4")
        ordered = weights.reshape(self.outputs // 16, 16, -1, 4).transpose(0, 2, 1, 3)
        return HEADER.pack(self.move, self.inputs, self.outputs) + words.tobytes() + ordered.astype(np.int8).tobytes()

    @torch.no_grad()
    def unpack(self, file: BinaryIO) -> None:
        if HEADER.unpack(file.read(HEADER.size)) != (self.move, self.inputs, self.outputs):
            raise SystemExit(f"{file.name} holds a network of another shape")
        offsets, multipliers = np.frombuffer(file.read(8 * self.outputs), "<i4").reshape(2, -1)
        ordered = np.frombuffer(file.read(self.matrix.numel()), np.int8).reshape(self.outputs // 16, -1, 16, 4)
        weights, scales = ordered.transpose(0, 2, 1, 3).reshape(self.outputs, -1), multipliers / 2 ** MULTIPLIER_BITS
        self.matrix[:] = torch.from_numpy(weights * scales[:, None] * self.output_step / self.input_step)
        sums = offsets + self.input_zero * weights.sum(1)
        self.biases[:] = torch.from_numpy((sums * scales - self.output_zero - 0.5) * self.output_step)


class UNet(nn.Module):
    def __init__(self, plan: list[tuple[int, int]]) -> None:
        super().__init__()
        widths = [INPUTS] + [outputs for _, outputs in plan]
        self.layers = [Layer(move, widths[i], outputs, i == 0, i == len(plan) - 1) for i, (move, outputs) in enumerate(plan)]
        self.registered = nn.ModuleList(self.layers)

    def forward(self, pixels: Tensor) -> Tensor:
        """By picture, channel, and the y and x of the last layer's cells."""
        planes, skips = features(pixels).contiguous(memory_format=torch.channels_last), []
        with torch.autocast(planes.device.type, torch.bfloat16):
            for layer in self.layers:
                if layer.move == DOWN:
                    skips.append(planes)
                    planes = functional.conv2d(planes, resampler(layer.inputs, planes.device), stride=2, padding=1)
                elif layer.move == UP:
                    doubled = functional.conv_transpose2d(planes, 4 * resampler(layer.inputs, planes.device), stride=2, padding=1)
                    planes = torch.lerp(doubled, skips.pop(), 0.5)
                planes = layer(planes)
        return planes.contiguous().float()

    def packed(self) -> bytes:
        return b"".join(layer.packed() for layer in self.layers)

    def unpack(self, file: BinaryIO) -> None:
        for layer in self.layers:
            layer.unpack(file)
