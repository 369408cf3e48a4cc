"""Pure rules: no I/O, no clock and no global randomness."""

from collections.abc import Mapping

from companion.games.interface import AnyGame
from companion.games.temple_raider import TempleRaider
from companion.games.treasure_takers import TreasureTakers

GAMES: Mapping[str, type[AnyGame]] = {game.name: game for game in (TreasureTakers, TempleRaider)}
