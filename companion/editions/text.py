"""Text files as people's editors and spreadsheets really save them."""

import codecs
import re
import tomllib
from typing import Any

from companion.games.interface import InconsistentError

MOST_NESTING = 12
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decoded(content: bytes) -> str:
    """With plain line ends. What is not Unicode is taken for Windows-1252."""
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and content.count(0) > len(content) / 4:
        encoding = "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    for attempt in (encoding, "cp1252") if encoding == "utf-8-sig" else (encoding,):
        try:
            text = content.decode(attempt)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")).replace("\xa0", " ")
    raise InconsistentError("it is not a text file; save it as plain text, in UTF-8")


def toml_of(content: bytes) -> dict[str, Any]:
    """Keys come back in lower case, with underscores for spaces and hyphens."""
    text = decoded(content)
    try:
        folded: dict[str, Any] = _folded(tomllib.loads(text), 0)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        written = text.split("\n")[int(line[1]) - 1] if line else ""
        quotes = (
            '; use straight quotes (")' if set(written) & set("\u201c\u201d\u2018\u2019") else ""
        )
        raise InconsistentError(f"it is not valid TOML: {error}{quotes}") from None
    except (RecursionError, ValueError):
        raise InconsistentError("it nests too deeply, or holds far too long a number") from None
    return folded


def _folded(value: Any, depth: int) -> Any:
    if depth > MOST_NESTING:
        raise InconsistentError(f"it nests more than {MOST_NESTING} deep")
    if isinstance(value, list):
        return [_folded(item, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    folded: dict[str, Any] = {}
    for key, item in value.items():
        if (plain := plain_key(key)) in folded:
            raise InconsistentError(f'"{plain[:40]}" is given twice, in different letter case')
        folded[plain] = _folded(item, depth + 1)
    return folded


def plain_key(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lower())
