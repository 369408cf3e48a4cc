"""The latest scenes, and weighted draws from what lies in them."""

from collections.abc import Callable

import torch
from torch import Tensor

from training.scenes import ROWS, SIDE, Col


class Bank:
    """A ring: each shard takes the place of the oldest, so no scene is seen for long."""

    def __init__(self, scenes: int, side: int = SIDE) -> None:
        self.images = torch.zeros(scenes, side, side, 3, dtype=torch.uint8)
        self.tables = torch.zeros(scenes, ROWS, len(Col))
        self.filled = torch.zeros(())
        self._next = 0
        self._urns: list[Urn] = []

    def add(self, images: Tensor, tables: Tensor) -> None:
        place = slice(self._next, self._next + len(images))
        self.images[place], self.tables[place] = images, tables
        self.filled.clamp_(min=place.stop)
        self._next = place.stop % len(self.images)
        for urn in self._urns:
            urn.refill()

    def urn(self, weigh: Callable[[Tensor], Tensor]) -> "Urn":
        """`weigh` is given the tables, with the columns first, and weighs every row."""
        self._urns.append(Urn(self, weigh))
        return self._urns[-1]

    def rows(self, picks: Tensor) -> tuple[Tensor, Tensor]:
        """The scenes of what an urn drew, and the rows with their columns first."""
        return picks // ROWS, self.tables.flatten(0, 1)[picks].T

    def note(self, picks: Tensor, column: Col, values: Tensor) -> None:
        self.tables.flatten(0, 1)[picks, column] = values

    def any_scenes(self, count: int) -> Tensor:
        return (torch.rand(count) * (self.filled - 1e-2)).long()


class Urn:
    """Draws rows of a bank's tables, each as often as it weighs."""

    def __init__(self, bank: Bank, weigh: Callable[[Tensor], Tensor]) -> None:
        self._tables, self._weigh = bank.tables, weigh
        self._totals = torch.zeros(len(bank.tables) * ROWS, dtype=torch.float64)

    def refill(self) -> None:
        weights = self._weigh(self._tables.permute(2, 0, 1))
        self._totals.copy_(weights.flatten().double().cumsum(0))

    def draw(self, count: int) -> Tensor:
        """The rows' numbers, which run on from scene to scene."""
        marks = torch.rand(count, dtype=torch.float64) * self._totals[-1]
        return torch.searchsorted(self._totals, marks)
