"""Teaches the finder where top faces are."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.bank import Bank
from training.faces import is_on_die
from training.scenes import DICE, FALSE_FINDS, ROWS, SIDE, Col
from training.views import chance, heading, rephotograph, uniform, window
from vision.pixels import STRIDE, shrink, standardise

PATCH = 128
BATCH = 32
CELLS = PATCH // STRIDE


class FinderLessons:
    """Batches of patches for the finder, and its loss on them."""

    def __init__(self, bank: Bank, batch: int = BATCH) -> None:
        self._bank, self._batch = bank, batch

    def loss(self, network: nn.Module) -> Tensor:
        patches, places, sizes, is_plain = self.patches()
        heat, is_graded, wanted, weight = _targets(places, sizes, is_plain)
        output: Tensor = network(patches)
        logits = output[:, 0]
        entropy = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none")
        focal = entropy * (logits.sigmoid() - heat) ** 2 * is_graded
        error = (output[:, 1:] - wanted).abs()
        placing = error[:, :2].sum(1) * 2 / wanted[:, 2].exp().clamp(min=2) + error[:, 2] * 1.5
        return (2 * focal.sum() + (placing * weight).sum()) / (self._batch * 2.5)

    def patches(self) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Inputs, then their dice: places and sizes in cells, and whether to find them."""
        count = self._batch
        scenes = self._bank.any_scenes(count)
        dice = self._bank.tables[scenes, :DICE].permute(2, 0, 1)
        span = SIDE * uniform(count, 0.45, 1.3).clamp(max=1)[:, None]
        span = span * (1 - torch.rand(count, 2) * 0.35 * chance(count, 0.25)[:, None])  # squashed
        # A window about the first die, where there is one, would be empty less often.
        first = torch.stack([dice[Col.X, :, 0], dice[Col.Y, :, 0]], 1)
        about = (first + (torch.rand(count, 2) - 0.5) * span * 0.8).clamp(span / 2, SIDE - span / 2)
        anywhere = span / 2 + torch.rand(count, 2) * (SIDE - span)
        is_about = chance(count, 0.6) & (dice[Col.SIZE, :, 0] > 0)
        centre = torch.view_as_complex(about.where(is_about[:, None], anywhere) - 0.5)
        quarters = (torch.rand(count) * 4).floor() * (1 - dice[Col.IS_UPRIGHT, :, 0])
        turn, is_odd = heading(quarters * torch.pi / 2), quarters % 2 == 1
        width, height = span.flip(1).where(is_odd[:, None], span).T
        mirror = 1 - 2 * chance(count, 0.5).float()
        across, down = turn * (width * mirror / 2), turn * (height / 2) * 1j
        cuts = window(self._bank.images, scenes, (centre, across, down), PATCH)
        # A whole photograph is standardised at once, so any part of it may be dim or bright.
        gain = (0.1 + torch.randn(count, 1, 1, 1) * 0.4).exp()
        cast = torch.randn(count, 1, 1, 1) * 0.45 + torch.randn(count, 3, 1, 1) * 0.2
        is_part = chance(count, 0.8).view(-1, 1, 1, 1)
        planes = rephotograph(cuts).mul_(gain.where(is_part, 1)).add_(cast * is_part)

        seen = (torch.complex(dice[Col.X], dice[Col.Y]) - centre[:, None]) / turn[:, None]
        x, y = seen.real / (width * mirror)[:, None], seen.imag / height[:, None]
        sizes = dice[Col.SIZE] * CELLS / (width * height).sqrt()[:, None]
        is_plain = (dice[Col.IS_PLAIN] > 0) & (x.abs() < 0.5) & (y.abs() < 0.5)
        return planes, torch.stack([x + 0.5, y + 0.5], 2) * CELLS, sizes, is_plain


def _targets(
    places: Tensor, sizes: Tensor, is_plain: Tensor
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The heat, where it is graded, then offset x, offset y and log size, and their weight."""
    steps = torch.arange(CELLS) + 0.5
    cells = torch.stack(torch.meshgrid(steps, steps, indexing="xy"))
    offsets = places[..., None, None] - cells  # patch, die, axis, row, column
    squares, sizes = (offsets**2).sum(2), sizes[..., None, None]
    is_plain = is_plain[..., None, None]
    nearest = squares.amin((2, 3), keepdim=True)
    heats = ((nearest - squares) / (2 * (sizes * 0.15).clamp(min=0.42) ** 2)).exp() * is_plain
    weights = heats * (heats > 0.15)
    weights = weights / weights.sum((2, 3), keepdim=True).clamp(min=1)
    heat, owner = heats.max(1, keepdim=True)
    # On a die that is hard to see, either answer will do.
    is_free = ((squares < (sizes * 0.65 + 0.3) ** 2) & (sizes > 0) & ~is_plain).any(1)
    log_sizes = sizes.clamp(min=0.1).log().expand_as(heats)
    wanted = torch.cat([p.gather(1, owner) for p in (*offsets.unbind(2), log_sizes)], 1)
    return heat[:, 0], ~is_free | (heat[:, 0] > 0.1), wanted, weights.gather(1, owner)[:, 0]


@torch.no_grad()
def note_false_finds(network: nn.Module, images: Tensor, tables: Tensor) -> None:
    """Fills in where the finder sees dice that are not there: the face reader's hardest lessons."""
    network.eval()
    pictures = images.numpy()
    for row, shrinking in zip(range(ROWS - FALSE_FINDS, ROWS), (1, 2), strict=True):
        side = SIDE // shrinking
        planes = torch.from_numpy(np.stack([standardise(shrink(p, side, side)) for p in pictures]))
        batches = torch.split(planes, 4)  # small enough to stay in the cache
        output = torch.cat([network(few * 1.3) for few in batches])
        steps, cell = torch.arange(output.shape[-1]) + 0.5, STRIDE * shrinking
        x, y = (output[:, 1] + steps) * cell - 0.5, (output[:, 2] + steps[:, None]) * cell - 0.5
        size = output[:, 3].clamp(-1, 3).exp() * cell
        is_true = torch.vmap(is_on_die, (None, 1, 1), 1)(
            tables, torch.complex(x, y).flatten(1), size.flatten(1)
        )
        score, best = (output[:, 0].sigmoid().flatten(1) * ~is_true).max(1, keepdim=True)
        for column, plane in ((Col.X, x), (Col.Y, y), (Col.SIZE, size)):
            tables[:, row, column] = plane.flatten(1).gather(1, best)[:, 0]
        tables[:, row, Col.SCORE] = score[:, 0].clamp(min=1e-3)
    network.train()
