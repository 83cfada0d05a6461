"""Writes fitted layers as C."""
import subprocess

import numpy as np
import torch
from bridge import CORE

Tree = np.ndarray | list["Tree"]


def layer(module: torch.nn.Module, mean: torch.Tensor | None = None, deviation: torch.Tensor | None = None) -> np.ndarray:
    """A row of weights for each input and a row of biases, with the inputs' standardisation folded in."""
    weights, biases = (module.state_dict()[name].clone() for name in ("weight", "bias"))
    weights = weights.flatten(1).T
    if mean is not None and deviation is not None:
        weights[:len(mean)] /= deviation[:, None]
        biases -= mean @ weights[:len(mean)]
    return torch.vstack([weights, biases]).numpy()


def _braced(tree: Tree) -> str:
    items = map(_braced, tree) if isinstance(tree, list) else (f"{value:#.5g}f" for value in tree.flat)
    return "{" + ", ".join(items) + "}"


def write(name: str, c_type: str, members: list[Tree]) -> None:
    file = CORE / "contours" / "fitted" / f"{name}.c"
    file.write_text(f'/* Made by bench/fit/fit {name}. */\n#include "contours/model.h"\n\n'
                    f"const {c_type} er_{name}_model = {_braced(members)};\n")
    subprocess.run(["clang-format", "-i", file], check=True)
