"""Turns what people wrote into an edition's dataclasses, and names the place of each mistake.

It forgives what has only one meaning: letter case, stray spaces, numbers as text, and lists
written on one line, as in a spreadsheet's cell.
"""

import difflib
import re
import types
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import MISSING, fields, is_dataclass
from decimal import Decimal
from functools import cache
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from companion.editions.text import plain_key
from companion.games.interface import InconsistentError, Problem
from companion.games.words import either

MOST_ITEMS, MOST_LETTERS, MOST_PROBLEMS = 300, 4000, 30
DRAWN = ("map", "temple")  # the only text whose lines and spaces mean something


hints_of: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def required(kind: type) -> list[str]:
    return [field.name for field in fields(kind) if field.default is MISSING]


def choices_of(kind: Any) -> tuple[str, ...]:
    """The words that a Literal allows, also an optional one."""
    if get_origin(kind) in (Union, types.UnionType):
        return choices_of(get_args(kind)[0])
    return get_args(kind) if get_origin(kind) is Literal else ()


def suggestion(word: str, known: Sequence[str]) -> str:
    near = difflib.get_close_matches(word[:40], known, 1)
    return f"did you mean {near[0]}?" if near else f"use {either(known)}."


def shaped(value: Any, kind: Any, place: str, problems: list[Problem]) -> Any:
    """The result means nothing if any problem was added."""
    try:
        if is_dataclass(kind) and isinstance(kind, type):
            return _record(value, kind, place, problems)
        if get_origin(kind) is tuple:
            return _items(value, get_args(kind)[0], place, problems)
        if kind is int:
            return whole_number(value)
        return _word(value, choices_of(kind)) if choices_of(kind) else _text(value, place)
    except InconsistentError as error:
        if len(problems) < MOST_PROBLEMS:
            problems.append(Problem(place or "The file", str(error)))
        return None


def _record(value: Any, kind: type, place: str, problems: list[Problem]) -> Any:
    hints = hints_of(kind)
    if isinstance(value, str):
        value = _from_line(value, next(iter(hints)))
    if not isinstance(value, dict):
        raise InconsistentError(f"this needs keys, such as {next(iter(hints))} = ...")
    given = {
        key: item for key, item in value.items() if not (isinstance(item, str) and not item.strip())
    }
    for key in (key for key in given if key not in hints):
        raise InconsistentError(f'"{key[:40]}" is not a key here; {suggestion(key, list(hints))}')
    for key in (key for key in required(kind) if key not in given):
        raise InconsistentError(f"it needs a {key}.")
    within = f"{place}, " if place else ""
    return kind(
        **{key: shaped(item, hints[key], within + key, problems) for key, item in given.items()}
    )


def _from_line(line: str, first_key: str) -> dict[str, str]:
    """Such as `steal who=chosen token=largest`."""
    first, *pairs = re.split(r"\s+(\w+)\s*=\s*", " ".join(line.split()))
    return {first_key: first, **dict(zip(map(plain_key, pairs[::2]), pairs[1::2], strict=True))}


def _items(value: Any, kind: Any, place: str, problems: list[Problem]) -> tuple[Any, ...]:
    if isinstance(value, str):
        value = [
            part for part in re.split(r"[\s,;]+" if kind is int else "[;\n]", value) if part.strip()
        ]
    elif kind is int and isinstance(value, int):
        value = [value]
    if not isinstance(value, list):
        raise InconsistentError("this must be a list, in [square brackets].")
    if len(value) > MOST_ITEMS:
        raise InconsistentError(f"a list may hold {MOST_ITEMS} things at most.")
    return tuple(
        shaped(item, kind, _named(place, n, item), problems) for n, item in enumerate(value, 1)
    )


def _named(place: str, number: int, item: Any) -> str:
    name = item.get("name") if isinstance(item, dict) else None
    return (
        f'{place} {number} "{name.strip()[:40]}"'
        if isinstance(name, str) and name
        else f"{place} {number}"
    )


def whole_number(value: Any) -> int:
    text = str(value).strip().replace("\u2212", "-")
    if not isinstance(value, str | int | float) or len(text) > 20:
        raise InconsistentError("this must be a whole number, of 12 digits at most.")
    if re.fullmatch(r"[0-9]{1,3}\.[0-9]{3}", text):
        raise InconsistentError(
            f"{text} could have a decimal point or a thousands mark; write only digits."
        )
    if re.fullmatch("[-+]?[0-9]{1,3}([, '\u202f\u2019][0-9]{3})+([.]00?)?", text):
        text = re.sub("[, '\u202f\u2019]", "", text)
    if re.fullmatch(r"[0-9](\.[0-9]+)?[eE]\+?0?[0-9]", text):  # as a narrow column shows it
        text = f"{Decimal(text).normalize():f}"
    if not (found := re.fullmatch(r"([-+]?[0-9]{1,12})([.,]00?)?", text)):
        raise InconsistentError(f'"{text}" is not a whole number.')
    return int(found[1])


def _word(value: Any, known: tuple[str, ...]) -> str:
    word = plain_key(str(value)).replace("_", "-")
    if word not in known:
        raise InconsistentError(f'"{str(value)[:40]}" is not known; {suggestion(word, known)}')
    return word


def _text(value: Any, place: str) -> str:
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise InconsistentError("this must be text, in quotes.")
    if len(text := str(value)) > MOST_LETTERS:
        raise InconsistentError(f"it may have {MOST_LETTERS} letters at most.")
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Cn") for letter in "".join(text.split())):
        raise InconsistentError("it holds a character that cannot be shown.")
    if place.endswith(DRAWN):
        return "".join(f"{line.strip()}\n" for line in text.splitlines() if line.strip())
    return " ".join(unicodedata.normalize("NFC", text).split())
