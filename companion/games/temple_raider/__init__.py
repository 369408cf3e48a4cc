"""Temple Raider: a dice draft, and a race to get ten relics down the temple steps."""

from companion.games.temple_raider.game import TempleRaider

__all__ = ["TempleRaider"]
