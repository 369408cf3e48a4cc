"""Reads a game file one row at a time. Read whole, it would take twenty times its own size."""

import codecs
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, Literal, overload

import msgspec
from pydantic import Field, ValidationError

from companion.archive._file_format import FILE_FORMAT, FILE_KIND, MOST_FILE_BYTES
from companion.engine.positions import Position
from companion.errors import MalformedError, first_problem
from companion.games._adapters import adapter
from companion.games.interface import Setup
from companion.storage.log import LogRow, Source

MOST_ROW_BYTES = 250_000  # the table keeps 30 rows in memory, and a usual one has 3,000
MOST_HEAD_BYTES = 3_000_000  # the largest edition takes 2 MB once its letters are escaped
_NOT_OURS = "That is not a game that Table Companion exported."
_OUT_OF_RANGE = "That game file is damaged (a number is out of range)."
_CHUNK = 1 << 20


@dataclass(frozen=True)
class Head:
    """All of a game file but its log."""

    kind: Literal["table-companion game"]
    format: Annotated[int, Field(le=FILE_FORMAT)]
    game: str
    setup: Setup
    edition: dict[str, Any]
    seed: str  # too long for a JavaScript number
    name: str = ""
    is_deleted: bool = False  # this and the next are written to backups, and read only from them
    imported: Annotated[int, Field(ge=0)] = 0


@dataclass(frozen=True)
class _Entry:
    """A row of the log, as a game file holds it."""

    source: Source
    input: dict[str, Any]
    sentence: str
    position: Position


class _Object(msgspec.Struct, gc=False):
    """Any JSON object. What is in it is skipped."""


class _Outline(msgspec.Struct, gc=False):
    """Enough of a row to tell that a list of millions of other things is no log."""

    source: Source
    input: _Object
    position: _Object


# A Raw only says where a value lies in the file.
_Places = msgspec.defstruct(
    "_Places", [(key, msgspec.Raw, msgspec.Raw()) for key in (*Head.__annotations__, "log")]
)


class Rows(Sequence[LogRow]):
    """A file's log, oldest first. A row is read and checked each time that it is asked for."""

    def __init__(self, places: list[msgspec.Raw], most_bytes: int) -> None:
        self._places, self._most_bytes = places, most_bytes

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> LogRow: ...
    @overload
    def __getitem__(self, index: slice) -> "Rows": ...
    def __getitem__(self, index: int | slice) -> "LogRow | Rows":
        if isinstance(index, slice):
            return Rows(self._places[index], self._most_bytes)
        place = self._places[index]
        where = f"row {index % len(self) + 1} of its log"
        with _explained(f"{where}: "):
            entry = _read(_Entry, _compact(place, self._most_bytes, where))
        return LogRow(entry.source, entry.input, entry.sentence, entry.position)


def read_game(content: bytes, is_trusted: bool = False) -> tuple[Head, Rows]:
    """Our own backups have no limit, since no game may be lost for its length."""
    if len(content) > MOST_FILE_BYTES and not is_trusted:
        raise MalformedError(f"A game file may be {MOST_FILE_BYTES // 10**6} MB at most.")
    with _explained():
        places = _places_in(_in_utf8(content))
        log = places.pop("log", None)
        if memoryview(places.get("kind", b"")) != json.dumps(FILE_KIND).encode():
            raise MalformedError(_NOT_OURS)
        parts = (
            b'"%s":%s' % (key.encode(), _compact(place, MOST_HEAD_BYTES, f'its "{key}"'))
            for key, place in places.items()
        )
        head = _read(Head, b"{%s}" % b",".join(parts))
    with _explained("its log: "):
        if not (log and msgspec.json.decode(log, type=list[_Outline])):
            raise MalformedError("That game file is damaged (its log is empty).")
        rows = msgspec.json.decode(log, type=list[msgspec.Raw])
    return head, Rows(rows, len(content) if is_trusted else MOST_ROW_BYTES)


def _in_utf8(content: bytes) -> bytes | bytearray:
    """A piece at a time, since one emoji makes Python's text four times as large."""
    if (encoding := json.detect_encoding(content)) == "utf-8":
        return content
    plain, pieces = bytearray(), (content[n : n + _CHUNK] for n in range(0, len(content), _CHUNK))
    for text in codecs.iterdecode(pieces, encoding):
        plain += text.encode()
    return plain


def _places_in(content: bytes | bytearray) -> dict[str, Any]:
    try:
        found = msgspec.structs.asdict(msgspec.json.decode(content, type=_Places))
    except msgspec.ValidationError:
        raise MalformedError(_NOT_OURS) from None
    except msgspec.DecodeError as error:
        byte = re.search(r"\(byte (\d+)\)$", str(error))
        stop = int(byte[1]) if byte else len(content)
        if content.startswith((b"Infinity", b"NaN"), stop):
            raise MalformedError(_OUT_OF_RANGE) from None
        line = content.count(b"\n", 0, stop) + 1
        sentence = f"That is not a game file, or it was cut short or changed at line {line}."
        raise MalformedError(sentence) from None
    return {key: place for key, place in found.items() if place}


def _compact(place: msgspec.Raw, most: int, where: str) -> bytes:
    """The spaces that an editor has added do not count towards a limit."""
    compact = msgspec.json.format(place, indent=-1)
    if len(compact) > most:
        raise MalformedError(f"That game file is damaged ({where} is over {most // 1000:,} kB).")
    return compact


def _read(kind: type, text: bytes) -> Any:
    try:
        msgspec.json.decode(text)  # pydantic would take 1e999 for infinity, which SQLite refuses
    except msgspec.ValidationError:
        raise MalformedError(_OUT_OF_RANGE) from None
    return adapter(kind).validate_json(text)


@contextmanager
def _explained(where: str = "") -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        match error.errors(include_input=False)[0]:
            case {"type": "less_than_equal", "loc": ("format",)}:
                sentence = "That game was exported by a newer Table Companion."
            case _:
                sentence = f"That game file is damaged ({where}{first_problem(error)})."
        raise MalformedError(sentence) from None
    except msgspec.DecodeError as error:
        raise MalformedError(f"That game file is damaged ({where}{error!s:.120}).") from None
    except UnicodeError:
        raise MalformedError("That is not a game file, or it was not saved as UTF-8.") from None
    except RecursionError:
        raise MalformedError("That is not a game file, or it was cut short.") from None
