"""English for prompts and the history."""

from collections.abc import Iterable


def listed(items: Iterable[object], joined_by: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {joined_by} {last}" if others else last


def either(items: Iterable[object]) -> str:
    return listed(items, "or")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"
