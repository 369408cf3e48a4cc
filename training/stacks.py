"""Teaches a small network to notice that a die lies on top of another.

It sees more of the surroundings than the face reader does, and has no other job.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.bank import Bank
from training.pairs import EDGE, SIDE
from training.scenes import Col
from training.views import any_turn, chance, face_crops, rephotograph, scatter
from vision.faces import STACK_ZOOM

BATCH = 64


def _clear(rows: Tensor) -> Tensor:
    """Only dice in the middle: the scene's edge would give the others away as flat."""
    is_central = torch.hypot(rows[Col.X] - SIDE / 2, rows[Col.Y] - SIDE / 2) < EDGE * 0.8
    return rows[Col.IS_PLAIN] * (rows[Col.VISIBLE] > 0.85) * is_central


class StackLessons:
    """Batches of crops for the stack spotter, and its loss on them."""

    def __init__(self, bank: Bank, batch: int = BATCH) -> None:
        self._bank, self._batch = bank, batch
        self._stacked = bank.urn(lambda rows: _clear(rows) * rows[Col.SHOWS_STACK])
        self._flat = bank.urn(lambda rows: _clear(rows) * (1 - rows[Col.IS_STACKED]))

    def loss(self, network: nn.Module) -> Tensor:
        count, stacked = self._batch, self._batch // 3
        picks = torch.cat([self._stacked.draw(stacked), self._flat.draw(count - stacked)])
        scenes, rows = self._bank.rows(picks)
        centre = torch.complex(rows[Col.X], rows[Col.Y]) + scatter(count) * rows[Col.SIZE] * 0.03
        size = rows[Col.SIZE] * STACK_ZOOM * (1 + torch.randn(count) * 0.05)
        across = any_turn(torch.zeros(count)) * size
        down = across * (1 - 2 * chance(count, 0.5).float()) * 1j
        crops = face_crops(self._bank.images, scenes, centre, across, down)
        logits = network(rephotograph(crops))[:, 0]
        return functional.binary_cross_entropy_with_logits(logits, rows[Col.IS_STACKED])
