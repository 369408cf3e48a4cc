"""The cameras that were chosen on the page, and those whose addresses the owner has listed."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from companion.editions._format import Format
from companion.editions.text import settings_in
from companion.errors import StorageError
from companion.games.interface import InconsistentError
from companion.storage._json_files import content_of, json_text, unreadable
from companion.storage.folder import DataFolder
from companion.storage.settings import Region

MOST_FILE_BYTES = 64_000
MOST_CAMERAS = 20


class _Strict(BaseModel):
    """Part of a file, in which a misspelt key is an error."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid", hide_input_in_errors=True)


class Remembered(_Strict):
    """A choice. Its name is for the notice, should it be unplugged."""

    id: str
    name: str


class ChosenCameras(_Strict):
    """The contents of the file of choices."""

    format: Format = 1
    tray: Remembered | None = None
    board: Remembered | None = None
    marked_for: str | None = None  # the camera that the settings' box round the tray belongs to
    marks: dict[str, Region] = Field(default_factory=dict)  # those of the other cameras


class ListedCamera(_Strict):
    """A network camera in the owner's file."""

    name: Annotated[str, Field(min_length=1, max_length=60)]
    address: str = Field(repr=False)


class _Listing(_Strict):
    """The contents of the owner's file."""

    format: Format = 1
    camera: list[ListedCamera] = Field(default_factory=list, max_length=MOST_CAMERAS)


def chosen_cameras(folder: DataFolder) -> ChosenCameras:
    file = folder.chosen_cameras
    try:
        text = json_text(file, MOST_FILE_BYTES) if file.exists() else ""
        return ChosenCameras.model_validate_json(text or "{}")
    except (OSError, ValueError) as error:
        raise StorageError(unreadable(file, error, "Choose the cameras again.")) from None


def keep_chosen(folder: DataFolder, chosen: ChosenCameras) -> None:
    is_damaged = False
    try:
        chosen_cameras(folder)
    except StorageError:
        is_damaged = True
    folder.write(folder.chosen_cameras, chosen.model_dump_json(indent=2).encode(), is_damaged)


def listed_cameras(folder: DataFolder) -> list[ListedCamera]:
    file = folder.camera_addresses
    try:
        content = content_of(file, MOST_FILE_BYTES) if file.exists() else b""
        listed = _Listing.model_validate(settings_in(content) if content else {}).camera
        if len({camera.name for camera in listed}) < len(listed):
            raise ValueError("two cameras have the same name")
    except (OSError, ValueError, InconsistentError) as error:
        raise StorageError(unreadable(file, error, "Mend it, and look again.")) from None
    return listed
