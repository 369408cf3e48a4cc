"""A drawing as its differences from the one before. A move changes little, and Wi-Fi is slow."""

from typing import TypeAlias

CUT = "<g"  # drawings are cut into pieces here, as in live.js

# New pieces, and runs of the old ones as [first, one past the last].
Patch: TypeAlias = list[str | list[int]]


def patch(old: str, new: str) -> Patch:
    before = old.split(CUT)
    places = {piece: place for place, piece in enumerate(before)}
    parts: Patch = []
    for piece in new.split(CUT):
        run = parts[-1] if parts else None
        if isinstance(run, list) and before[run[1] : run[1] + 1] == [piece]:
            run[1] += 1
        elif (place := places.get(piece)) is not None:
            parts.append([place, place + 1])
        else:
            parts.append(piece)
    return parts
