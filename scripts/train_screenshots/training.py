"""Fitting a network with PyTorch, and storing it in the form that Sapper runs."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import nn

from sapper.formats.screenshot.network import LAYERS, Layer

from .examples import UNCERTAIN

LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.02
SMOOTHING = 0.005  #: Keeps a network from being surer than it can be about a skin that is new.


class Block(nn.Module):
    """A hidden layer. Its batch normalisation is folded into the kernel when it is stored."""

    def __init__(self, inputs: int, layer: Layer) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, *layer[:5], bias=False)
        self.norm = nn.BatchNorm2d(layer.channels)
        self.residual = layer.residual

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        output = torch.relu_(self.norm(self.convolution(values)))
        return values + output if self.residual else output


def fit(
    name: str,
    inputs: np.ndarray,
    labels: np.ndarray,
    batches: tuple[int, int],
    prepare: Callable[[np.ndarray, np.ndarray, np.random.Generator], tuple[np.ndarray, np.ndarray]],
) -> nn.Sequential:
    """Train a network on `batches`, a count and a size, each of which `prepare` makes ready."""
    torch.manual_seed(0)
    rng, (steps, size) = np.random.default_rng(0), batches
    *hidden, last = LAYERS[name]
    widths = [inputs.shape[-1], *(layer.channels for layer in hidden)]
    model = nn.Sequential(*map(Block, widths, hidden), nn.Conv2d(widths[-1], last.channels, 1))
    model = model.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.1)
    losses = []
    for step in range(1, steps + 1):
        chosen = rng.integers(len(inputs), size=size)
        values, wanted = prepare(inputs[chosen], labels[chosen], rng)
        loss = nn.functional.cross_entropy(
            model(torch.from_numpy(values).permute(0, 3, 1, 2)),
            torch.from_numpy(wanted.astype(np.int64)),
            ignore_index=UNCERTAIN,
            label_smoothing=SMOOTHING,
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 1000 == 0:
            print(f"{name}: step {step} of {steps}, loss {np.mean(losses[-1000:]):.4f}", flush=True)
    return model.eval()


def store(model: nn.Sequential, path: Path) -> None:
    """Write each kernel as signed bytes, with a scale for each output channel."""
    *blocks, last = model
    fused = [nn.utils.fuse_conv_bn_eval(block.convolution, block.norm) for block in blocks]
    arrays = {}
    for number, convolution in enumerate([*fused, last]):
        kernel = convolution.weight.detach().permute(2, 3, 1, 0).numpy()
        scale = np.abs(kernel).max(axis=(0, 1, 2)) / 127 + 1e-12
        arrays[f"kernel{number}"] = np.round(kernel / scale).astype(np.int8, order="C")
        arrays[f"scale{number}"] = scale
        arrays[f"bias{number}"] = convolution.bias.detach().numpy()
    np.savez_compressed(path, **arrays)
