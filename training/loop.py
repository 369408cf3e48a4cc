"""Takes one network through its training steps."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from training.muon import Muon
from training.networks import take_weights

PEAK_RATE = 3e-3
GENTLE_RATE = 1.5e-3  # for a network that has been trained before
WARM_UP = 200


class Learner:
    """A network, its loss, its optimisers and its schedule."""

    def __init__(self, network: nn.Module, loss: Callable[[nn.Module], Tensor], steps: int) -> None:
        self.network = network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._loss, self.steps, self._done = loss, steps, 0
        self._rate, self._recent_loss = torch.zeros(()), torch.zeros(())
        first, *inner, last = (weights for weights in network.parameters() if weights.ndim > 1)
        others = [first, last, *(weights for weights in network.parameters() if weights.ndim == 1)]
        adam = torch.optim.AdamW(others, self._rate, weight_decay=0.01, fused=True)
        self._optimisers = (Muon(inner, self._rate), adam)
        self._peak_rate = PEAK_RATE

    def __str__(self) -> str:
        return f"{self._done} steps, loss {self._recent_loss:.4f}"

    def start_from(self, model: Path) -> None:
        self._peak_rate = GENTLE_RATE
        if not self._done:
            take_weights(self.network, model, lambda: self._loss(self.network))

    def advance(self, share: float) -> None:
        """Trains until that share of its steps is done."""
        while self._done < round(self.steps * share):
            self._done += 1
            ramp = min(self._done / WARM_UP, 1 - (self._done - 1) / self.steps)
            self._rate.fill_(self._peak_rate * ramp)
            self._step()

    def state(self) -> tuple[Any, ...]:
        moments = [optimiser.state_dict() for optimiser in self._optimisers]
        return self._done, self.network.state_dict(), moments

    def restore(self, state: tuple[Any, ...]) -> None:
        self._done, weights, moments = state
        self.network.load_state_dict(weights)
        for optimiser, saved in zip(self._optimisers, moments, strict=True):
            optimiser.load_state_dict(saved)
            optimiser.param_groups[0]["lr"] = self._rate

    def _step(self) -> None:
        self.network.zero_grad()
        loss = self._loss(self.network)
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self.network.parameters(), 2)
        for optimiser in self._optimisers:
            optimiser.step()
        self._recent_loss.lerp_(loss.detach(), 0.02)
