"""Teaches the face reader to name a top face, or to say that it is unknown, or is none."""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.bank import Bank
from training.scenes import DICE, SIDE, UNKNOWN, Col
from training.views import any_turn, chance, face_crops, heading, rephotograph, scatter, uniform
from vision.pixels import Array

BATCH = 160
NAMES = [*range(7), 13]  # among the outputs: "not a die", 1 to 6, and an unknown face


def _need(rows: Tensor) -> Tensor:
    """What is new, or was misread the last time, comes up more often."""
    return 1 - 0.6 * rows[Col.EASE]


def _dice(rows: Tensor) -> Tensor:
    """So do rare and hard kinds."""
    is_hard = (rows[Col.VISIBLE] < 0.78) + 2 * (rows[Col.IS_COCKED] + rows[Col.SHOWS_STACK])
    is_hard = (is_hard + 0.5 * (rows[Col.SLANT] > 36)) * (rows[Col.VALUE] != UNKNOWN)
    return rows[Col.IS_PLAIN] * (2.5 + 0.5 * rows[Col.HAS_PIPS] + is_hard) * _need(rows)


def _decoys(rows: Tensor) -> Tensor:
    is_other = (rows[Col.SIZE] > 0) & (rows[Col.VALUE] == 0) & (rows[Col.SCORE] == 0)
    return is_other * (1 + 3 * rows[Col.IS_LOOKALIKE]) * _need(rows)


def is_on_die(tables: Tensor, centre: Tensor, size: Tensor) -> Tensor:
    """Whether a find, one for each table, is near enough to a die's top face to mean it."""
    dice = tables[:, :DICE].permute(2, 0, 1)
    near = (torch.complex(dice[Col.X], dice[Col.Y]) - centre[:, None]).abs() < dice[Col.SIZE] * 0.42
    return (near & ((dice[Col.SIZE] / size[:, None]).log().abs() < 0.55)).any(1)


class FaceLessons:
    """Batches of crops for the face reader, and its loss on them."""

    def __init__(self, bank: Bank, batch: int = BATCH) -> None:
        self._bank, self._batch = bank, batch
        self._dice, self._decoys = bank.urn(_dice), bank.urn(_decoys)
        self._false_finds = bank.urn(lambda rows: rows[Col.SCORE] ** 2 * _need(rows))

    def loss(self, network: nn.Module) -> Tensor:
        others = self._batch // 4
        count, about_dice, decoys = self._batch - others, others * 3 // 8, others // 4
        picks = torch.cat([
            self._dice.draw(count + about_dice),
            self._decoys.draw(decoys),
            self._false_finds.draw(others - about_dice - decoys),
        ])  # fmt: skip
        scenes, rows = self._bank.rows(picks[:count])
        crops, places = self._faces(scenes, rows)
        blanks, is_blank = self._no_faces(*self._bank.rows(picks[count:]), about_dice)
        output: Tensor = network(rephotograph(np.concatenate([crops, blanks])))

        odds = output[:, NAMES].log_softmax(1)
        named = odds[:count].gather(1, rows[Col.VALUE].long()[:, None])[:, 0]
        # If too little shows to grade the value, any value will do.
        named = torch.where(rows[Col.VISIBLE] > 0.8, named, odds[:count, 1:].logsumexp(1) / 2)
        right = torch.cat([named, odds[count:, 0] * is_blank])
        is_own = torch.ones(self._batch, dtype=torch.bool)
        is_own[count : count + about_dice] = False  # these crops miss the die of their row
        self._bank.note(picks[is_own], Col.EASE, right.detach()[is_own].exp() ** 2)

        is_hidden = (rows[Col.SHOWS_STACK] > 0) | (rows[Col.VISIBLE] < 0.8)
        is_graded = is_hidden | ((rows[Col.VISIBLE] > 0.93) & (rows[Col.IS_STACKED] == 0))
        hiding = functional.binary_cross_entropy_with_logits(
            output[:count, 7], is_hidden.float(), is_graded.float()
        )
        placing = functional.smooth_l1_loss(output[:count, 8:13], places, beta=0.03)
        modesty = -0.003 * odds.mean()
        return -right.mean() + modesty + hiding * 0.4 + placing * 2

    def _faces(self, scenes: Tensor, rows: Tensor) -> tuple[Array, Tensor]:
        """Crops, and the right answers for x, y, log size, lean x and lean y."""
        count = len(scenes)
        looseness = 1 + chance(count, 0.25).float()
        growth = (torch.randn(count) * 0.085 * looseness).clamp(-0.35, 0.35)
        shift = scatter(count) * 0.05 * looseness
        shift = torch.complex(shift.real.clamp(-0.22, 0.22), shift.imag.clamp(-0.22, 0.22))
        # The finder may settle on any one numeral of a die with many sides.
        is_part = (rows[Col.IS_CUBE] == 0) & chance(count, 0.35)
        growth = growth.where(~is_part, uniform(count, -0.6, 0.1))
        shift = shift.where(~is_part, scatter(count) * 0.15)
        turn = any_turn(rows[Col.IS_UPRIGHT])
        # A mirrored 2 would pass for a 5.
        is_even = (rows[Col.HAS_PIPS] > 0) | (rows[Col.VALUE] == UNKNOWN) & (rows[Col.IS_CUBE] > 0)
        mirror = 1 - 2 * (chance(count, 0.5) & is_even).float()
        squash = (uniform(count, -0.28, 0.28) * chance(count, 0.2)).exp()
        size = rows[Col.SIZE] * growth.exp()
        across, down = turn * (size * mirror * squash), turn * (size / squash) * 1j
        centre = torch.complex(rows[Col.X], rows[Col.Y]) - shift.real * across - shift.imag * down
        lean = torch.complex(rows[Col.LEAN_X], rows[Col.LEAN_Y]) / turn
        places = torch.stack([shift.real, shift.imag, -growth, lean.real * mirror, lean.imag], 1)
        return face_crops(self._bank.images, scenes, centre, across, down), places

    def _no_faces(self, scenes: Tensor, rows: Tensor, about_dice: int) -> tuple[Array, Tensor]:
        """Crops, and whether each did miss every top face. The first rows are those of dice."""
        count = len(scenes)
        centre, size = torch.complex(rows[Col.X], rows[Col.Y]), rows[Col.SIZE]
        kind = torch.where(torch.arange(count) < about_dice, torch.rand(count), 1)
        is_side = (kind < 0.3) & (rows[Col.IS_COCKED] == 0)
        between = heading(uniform(count, 0, 2 * math.pi)) * uniform(count, 0.5, 1)
        anywhere = torch.complex(uniform(count, 10, SIDE - 10), uniform(count, 10, SIDE - 10))
        for is_so, place, zoom in (
            (kind < 0.999, anywhere, 1.0),
            (kind < 0.88, centre, uniform(count, 2, 4)),  # dice, taken for pips
            (kind < 0.76, centre + scatter(count) * size * 0.15, uniform(count, 0.2, 0.5)),  # a pip
            (kind < 0.54, centre + between * size, 1.0),
            (is_side, torch.complex(rows[Col.SIDE_X], rows[Col.SIDE_Y]), 1.0),
        ):
            centre, size = centre.where(~is_so, place), size.where(~is_so, rows[Col.SIZE] * zoom)
        looseness = 1 + 2 * rows[Col.IS_LOOKALIKE] * chance(count, 0.5)
        size = (size * (torch.randn(count) * 0.1 * looseness).exp()).clamp(min=1)
        centre = centre + scatter(count) * size * 0.04 * looseness
        across = any_turn(rows[Col.IS_UPRIGHT]) * size
        crops = face_crops(self._bank.images, scenes, centre, across, across * 1j)
        return crops, ~is_on_die(self._bank.tables[scenes], centre, size)
