"""Text files as people's editors and spreadsheets really save them."""

import hashlib
import io
import re
import tomllib
from typing import Any, NamedTuple

from companion import _subprocess
from companion.games.interface import InconsistentError

MOST_NESTING = 12
# What editors and spreadsheets save in. Given all that it knows to choose from, chardet takes
# more short Western files for rare code pages.
_ENCODINGS = {
    "ascii": "ASCII",
    **dict.fromkeys(("utf-8", "utf-8-sig"), "UTF-8"),
    **dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be"), "UTF-16"),
    **dict.fromkeys(("utf-32", "utf-32-le", "utf-32-be"), "UTF-32"),
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1252": "Windows-1252 (Western)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "mac-roman": "Mac Roman (Western)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "Windows-949 (Korean)",
    "gb18030": "GB 18030 (Simplified Chinese)",
    "big5hkscs": "Big5 (Traditional Chinese)",
}
_codecs: dict[bytes, str | None] = {}  # by digest, since a list of editions reads each file again


class FileText(NamedTuple):
    """A file's text, with plain line ends, and the name of the encoding that was assumed."""

    text: str
    encoding: str


def text_of(content: bytes) -> FileText:
    if (digest := hashlib.sha256(content).digest()) not in _codecs:
        _codecs[digest] = _subprocess.call(
            "chardet:detect",  # its models take 26 MB
            content.replace(b"\r", b"\n"),  # or it takes old Mac line ends as proof of Mac Roman
            max_bytes=len(content) + 1,
            include_encodings=_ENCODINGS,
            compat_names=False,
        )["encoding"]
    codec = _codecs[digest]
    try:
        name, text = _ENCODINGS[codec or ""], io.TextIOWrapper(io.BytesIO(content), codec).read()
    except (KeyError, UnicodeError):
        raise InconsistentError("it is not a text file; save it as plain text, in UTF-8") from None
    return FileText(text.lstrip("\ufeff").replace("\xa0", " "), name)


def settings_in(content: bytes) -> dict[str, Any]:
    """A TOML file's keys and values."""
    return toml_in(text_of(content).text)


def toml_in(text: str) -> dict[str, Any]:
    """Keys come back in lower case, with underscores for spaces and hyphens."""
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
