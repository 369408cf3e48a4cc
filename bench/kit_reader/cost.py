"""What following the kit costs the camera process, against the blob pipeline on the same picture.

One rendered camera sees the tray and the board, while bots play.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from statistics import median

import cv2
from rich.console import Console
from rich.table import Table

from bench.kit_reader.trials import SIZES
from bench.own_box.trials import positions
from bench.reader import _detector, find_blobs
from companion.app._board_loop import RECHECK_SECONDS, BoardLoop
from companion.app._board_messages import BoardSetUp
from companion.editions import stand_in
from companion.engine.simulation import bot_game
from companion.games import GAMES
from vision.render._table import Lamp, RenderedTable
from web.kit._parts import kit_of

_MOVES, _FRAMES_A_SECOND = 15, 15


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def costs(name: str, players: int) -> dict[str, list[float]]:
    game = bot_game(GAMES[name], stand_in(GAMES[name]), players)
    kit, (first, *later) = kit_of(game), positions(game, 1)
    table, loop, detector = RenderedTable(kit, 1, SIZES[name]), BoardLoop(), _detector()
    table.lay(first)
    loop.take(BoardSetUp(kit, {}, first, b""))
    found = defaultdict(list, first=[_seconds(loop.see, table.picture(), 0, True)])
    now = 0.0
    for number, position in enumerate(later[:_MOVES], 1):
        table.lay(position)
        if is_relit := number % 5 == 0:
            table.light(Lamp(1 - number / 40))
        now += 2 * RECHECK_SECONDS[False]  # so that it looks, however little has changed
        found["relit" if is_relit else "move"].append(
            _seconds(loop.see, table.picture(), now, True)
        )
        found["blobs"].append(_seconds(find_blobs, detector, table.picture(), True))
        for wait in (1, 1):  # the board comes to rest
            loop.see(table.picture(), now := now + wait)
        for picture in table.rest(3):
            found["still"].append(_seconds(loop.see, picture, now := now + 1 / _FRAMES_A_SECOND))
    return found


def main() -> None:
    cv2.setNumThreads(1)
    cv2.ipp.setUseIPP(False)  # as in the camera's process
    heads = {"first": "first look", "move": "after a move", "relit": "new light", "still": "still"}
    table = Table("medians, in blob readings", *heads.values(), "blobs, ms", box=None)
    for name in SIZES:
        found = {what: median(each) for what, each in costs(name, 4).items()}
        ratios = (f"{found[what] / found['blobs']:.2f}" for what in heads)
        table.add_row(name, *ratios, f"{1000 * found['blobs']:.0f}")
    Console(width=100).print(table)


if __name__ == "__main__":
    main()
