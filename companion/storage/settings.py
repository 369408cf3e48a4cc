"""What the owner chose on the pages. It outlives games and restarts."""

import threading
from collections.abc import Callable
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from companion.editions._format import Format
from companion.errors import MalformedError, StorageError, first_problem
from companion.storage._json_files import json_text, unreadable
from companion.storage.folder import DataFolder
from vision._sights import SMALLEST_TRAY

_MOST_BYTES = 1_000_000


class Region(BaseModel):
    """Part of the camera's picture, in fractions of its width and height."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")

    left: float = Field(default=0, ge=0, le=1)
    top: float = Field(default=0, ge=0, le=1)
    right: float = Field(default=1, ge=0, le=1)
    bottom: float = Field(default=1, ge=0, le=1)

    @model_validator(mode="after")
    def _is_big_enough(self) -> Self:
        if min(self.right - self.left, self.bottom - self.top) < SMALLEST_TRAY:
            raise ValueError("the tray must span at least a twentieth of the picture each way")
        return self


class Settings(BaseModel):
    """The contents of the settings file."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")

    format: Literal[1] = 1
    muted: bool = False
    tray: Region = Region()
    mains_hz: Literal[50, 60] = 50
    keep_corrections: bool = False


class _TypedSettings(Settings):
    """The same as someone may have typed them, which is forgiven more than a request."""

    format: Format = 1


class SettingsStore:
    """Holds the settings, and saves each change before it counts."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._listeners: list[Callable[[], None]] = []
        self.now = self._load()

    def listen(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def change(self, changes: dict[str, Any]) -> None:
        with self._lock:
            try:
                settings = Settings.model_validate(self.now.model_dump() | changes)
            except ValidationError as error:
                raise MalformedError(
                    f"That setting is not valid ({first_problem(error)})."
                ) from None
            self._folder.write(self._folder.settings, settings.model_dump_json(indent=2).encode())
            self.now = settings
        for listener in self._listeners:
            listener()

    def _load(self) -> Settings:
        file = self._folder.settings
        try:
            return Settings(
                **dict(_TypedSettings.model_validate_json(json_text(file, _MOST_BYTES)))
            )
        except FileNotFoundError:
            return Settings()
        except (OSError, ValueError) as error:
            raise StorageError(unreadable(file, error, "Mend or delete it.")) from None
