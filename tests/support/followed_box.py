"""A rendered box that the companion follows, from the corners and one tap."""

import random
from collections.abc import Callable, Iterable

from bench.family.table import ExactTable
from bench.own_box.makes import MAKES, own_box
from bench.own_box.trials import SIZE, dragged
from companion.app._board_link import BoardLink
from companion.app._board_loop import REST_SECONDS, BoardLoop
from companion.hub import Hub
from vision._sights import Arrangement
from vision.pixels import Image
from vision.render._table import Conditions, RenderedTable


class FollowedBox(ExactTable):
    """The board reaches the companion only as pixels, and the dice reach it exactly."""

    def __init__(self, hub: Hub, advance: Callable[[float], None], make: str, seed: int) -> None:
        super().__init__(hub, advance)
        assert hub.table.now.open_game and hub.board.expected
        box = own_box(hub.table.now.open_game.game, self.kit, MAKES[make])
        self.rendered = RenderedTable(box, seed, SIZE, Conditions(tilt=10, has_tray=False))
        self.rendered.lay(hub.board.expected)
        hub.corners.keep(self.kit.name, dragged(self.rendered, self.kit, random.Random(seed)))
        self._seconds = 0.0
        self.restart_camera()

    def restart_camera(self) -> None:
        self._link, self._loop = BoardLink(self._hub), BoardLoop()
        self._show(self.rendered.rest(3))

    def say_that_it_is_set_up(self) -> None:
        self._hub.corners.looks.is_table_set_up = True
        self._show(self.rendered.rest(2))

    def set_pieces(self, arrangement: Arrangement) -> None:
        self._show(self.rendered.move(arrangement, frames=1))
        self._show(self.rendered.rest(3))

    def wait(self, seconds: float) -> None:
        super().wait(seconds)
        self._show(self.rendered.rest(1))

    def _show(self, pictures: Iterable[Image]) -> None:
        for picture in pictures:
            self._seconds += 1.1 * REST_SECONDS
            for message in self._link.news():
                self._loop.take(message)
            if seen := self._loop.see(picture, self._seconds):
                self._link.deliver(seen)
