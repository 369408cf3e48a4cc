"""The data folder: where the log, the key and the settings are kept."""

import json
import os
import secrets
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

import filelock
import platformdirs

from companion.errors import StorageError

KEY_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that are taken for one another
KEY_LENGTH = 16
_LOCK_SECONDS = 0.3  # the doctor takes the lock for a moment, to learn whether it is free
_IN_USE = (5, 32)  # what Windows says of a file that someone has open
_REPLACE_PAUSES = (0.01, 0.05, 0.2, 0.5)


def fresh_key() -> bytes:
    return "".join(secrets.choice(KEY_LETTERS) for _ in range(KEY_LENGTH)).encode() + b"\n"


def _replace(draft: Path, file: Path) -> None:
    """Windows will not replace a file while a reader or a virus scanner has it open."""
    for pause in _REPLACE_PAUSES:
        try:
            draft.replace(file)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
            time.sleep(pause)
    draft.replace(file)


def sync_folder(folder: Path) -> None:
    if hasattr(os, "O_DIRECTORY"):  # Windows cannot open a folder, and has no need to
        handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _is_noise(file: Path) -> bool:
    """Whether it is no longer text. A mistake in typing is left for its owner to mend."""
    with suppress(OSError), file.open("rb") as opened:
        content = opened.read(4096)
        text = content.decode(json.detect_encoding(content), "replace")
        return not content or sum(c in "\0\ufffd" for c in text) > min(3, len(text) // 4)
    return False


def _usual_path() -> Path:
    try:
        return platformdirs.user_data_path("table-companion", appauthor=False)
    except RuntimeError:
        raise StorageError(
            "This account has no home folder, so say with --data where games are to be kept."
        ) from None


class DataFolder:
    """Where each stored thing lives, and how a file there is written safely."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or _usual_path()).absolute()
        self.log = self.path / "table.sqlite3"
        self.settings = self.path / "settings.json"
        self.backups = self.path / "backups"
        self.editions = self.path / "editions"
        self.pins = self.path / "pins.toml"
        self.taught = self.path / "taught.json"
        self.tutorials = self.path / "tutorials.json"
        self.corners = self.path / "corners.json"
        self.looks = self.path / "looks"
        self.corrections = self.path / "corrections"
        self.chosen_cameras = self.path / "chosen-cameras.json"
        self.camera_addresses = self.path / "cameras.toml"
        self.certificate = self.path / "certificate.pem"
        self.is_read_only = False  # it is served without its lock, so no game may be written to
        self.made_again: list[Path] = []
        self._unsaved_key = ""
        self._lock, self._address = self.path / "lock", self.path / "address"
        with self._reporting():
            self.path.mkdir(parents=True, exist_ok=True)

    def key(self) -> str:
        """Made on first use. If two processes race to make it, both get the same one."""
        file = self.path / "key"
        if self._unsaved_key and not file.exists():
            return self._unsaved_key
        with self._reporting():
            if not file.exists():
                with self._draft(fresh_key()) as draft, suppress(FileExistsError):
                    os.link(draft, file)
            key = file.read_text("utf-8-sig", "replace").strip()
        if not (key.isascii() and key.isalnum()):
            raise StorageError(
                f"{file} should hold only letters and digits; delete it for a new key."
            )
        return key

    def new_key(self) -> str:
        self.write(self.path / "key", fresh_key())
        return self.key()

    def write(self, file: Path, content: bytes, is_damaged: bool = False) -> None:
        """All or nothing, even if the power fails. A damaged file is kept under another name."""
        with self._reporting(), self._draft(content) as draft:
            file.parent.mkdir(exist_ok=True)
            if is_damaged and file.exists():
                names = (file.with_name(f"{file.name}.damaged-{n}") for n in count(1))
                file.rename(next(name for name in names if not name.exists()))
            _replace(draft, file)
            if file.parent != self.path:  # or a power cut could still lose the new name
                sync_folder(file.parent)

    @contextmanager
    def claimed(self, advice: str = "") -> Iterator[None]:
        """Two servers on one log would each think that they knew its head."""
        with ExitStack() as held:
            with self._reporting():
                try:
                    held.enter_context(filelock.FileLock(self._lock, timeout=_LOCK_SECONDS))
                except filelock.Timeout:
                    self._lock.open("ab").close()  # one that cannot be made times out as well
                    raise StorageError(
                        f"Another table is already being served from {self.path}. {advice}".strip()
                    ) from None
            held.callback(self.announce, "")
            self.announce("")
            yield

    @contextmanager
    def served(self) -> Iterator[None]:
        """Claims it, and makes again what the table cannot start without, if the card spoilt it.

        A folder that takes no writes is served all the same, so that its games can be got out.
        """
        with ExitStack() as held:
            try:
                held.enter_context(self.claimed())
            except StorageError as error:
                if not (isinstance(error.__cause__, OSError) and self.log.is_file()):
                    raise
                self.is_read_only = True
            for file, default in ((self.path / "key", fresh_key()), (self.settings, b"{}")):
                if _is_noise(file):
                    self.write(file, default, is_damaged=True)
                    self.made_again.append(file)
            if self.log.is_file() and not (self.path / "key").exists():
                try:
                    self.key()
                except StorageError:
                    self._unsaved_key = fresh_key().decode().strip()
            yield

    def announce(self, address: str) -> None:
        """Only while claimed. A full disk must not stop the table, so this may come to nothing."""
        with suppress(OSError):
            if address:
                self._address.write_text(address, "utf-8")
            else:
                self._address.unlink()

    def served_at(self) -> str | None:
        """The host and port of the table that is running on this folder, if one is."""
        with self._reporting():
            try:
                with filelock.FileLock(self._lock, timeout=0):
                    return None
            except filelock.Timeout:
                pass
        # Release c2da6ed kept its address in the lock, which Windows lets nobody else read.
        for file in (self._address, self._lock):
            with suppress(OSError, ValueError):
                return file.read_text("utf-8") or None
        return None

    @contextmanager
    def _draft(self, content: bytes) -> Iterator[Path]:
        handle, name = tempfile.mkstemp(".draft", dir=self.path)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(handle)
            yield Path(name)
            sync_folder(self.path)
        finally:
            Path(name).unlink(missing_ok=True)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = "it is a file" if self.path.is_file() else (error.strerror or "").lower()
            raise StorageError(f"Cannot write to the data folder {self.path}: {cause}.") from error
