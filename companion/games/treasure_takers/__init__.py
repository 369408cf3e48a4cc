"""Treasure Takers: goblins rob a castle, dodge its guards and race to bank their gold."""

from companion.games.treasure_takers.game import TreasureTakers

__all__ = ["TreasureTakers"]
