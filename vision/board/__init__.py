"""Follows pieces on a board. It knows spaces and kinds of piece, and never a game."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["BoardReader", "BoardReading", "BoardWatcher"]

if TYPE_CHECKING:
    from vision.board._reader import BoardReader, BoardReading
    from vision.board._watcher import BoardWatcher
else:

    def __getattr__(name: str) -> object:
        """They are loaded when asked for, since a camera over our printed kit needs none."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "_watcher" if name == "BoardWatcher" else "_reader"
        return getattr(import_module(f"{__name__}.{module}"), name)
