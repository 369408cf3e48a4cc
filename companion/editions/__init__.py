"""Our stand-in editions: a file per game, handed to the game as plain data."""

import tomllib
from importlib.resources import files

from pydantic import TypeAdapter

from companion.games.interface import AnyGame


def stand_in(game: type[AnyGame]) -> object:
    text = (files(__name__) / f"{game.name}.toml").read_text("utf-8")
    return TypeAdapter(game.edition_type).validate_python(tomllib.loads(text))
