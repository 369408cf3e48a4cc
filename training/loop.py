"""The training loop that the networks share, with checkpoints."""

import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from training.muon import Muon
from vision.pixels import Array, Image, standardise

CHECKPOINT_EVERY = 500
PEAK_RATE = 3e-3


def train(
    network: nn.Module,
    loss_of_batch: Callable[[Generator], Tensor],
    checkpoint: Path,
    seed: int,
    steps: int,
    until: int | None = None,
) -> None:
    """Goes on from the checkpoint. Each batch depends only on the seed and its step."""
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    first, *inner, last = (weights for weights in network.parameters() if weights.ndim > 1)
    others = [first, last, *(weights for weights in network.parameters() if weights.ndim == 1)]
    optimisers = (Muon(inner), torch.optim.AdamW(others, weight_decay=0.01, fused=True))
    done = 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        for optimiser, saved in zip(optimisers, moments, strict=True):
            optimiser.load_state_dict(saved)
    end = until or steps
    losses, started = [], time.monotonic()
    for step in range(done + 1, end + 1):
        loss = loss_of_batch(np.random.default_rng([seed, step]))
        network.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = PEAK_RATE * min(step / 100, 1 - step / steps)
            optimiser.step()
        losses.append(loss.item())
        if step % CHECKPOINT_EVERY == 0 or step == end:
            partial = checkpoint.with_suffix(".partial")
            moments = [optimiser.state_dict() for optimiser in optimisers]
            torch.save((step, network.state_dict(), moments), partial)
            partial.replace(checkpoint)
            minutes = (time.monotonic() - started) / 60
            report = f"{checkpoint.stem} {step}/{steps} loss {np.mean(losses):.4f}"
            print(f"{report} after {minutes:.1f} min", flush=True)
            losses.clear()


def recolour(rng: Generator, image: Image) -> Array:
    """Network input from a picture, in other colours, so that no scene is seen twice alike."""
    kind = rng.random()
    if kind < 0.05:
        image = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    elif kind < 0.4:
        image = cv2.transform(image, np.eye(3)[rng.permutation(3)])
    if rng.random() < 0.3:
        image = cv2.convertScaleAbs(image, alpha=rng.uniform(0.5, 1.15))
    return standardise(image)


def as_batch(inputs: list[Array]) -> Tensor:
    return torch.from_numpy(np.stack(inputs)).contiguous(memory_format=torch.channels_last)
