import fcntl
import pwd
from pathlib import Path

import pytest

from companion.errors import MalformedError, StorageError
from companion.storage.folder import DataFolder
from companion.storage.settings import SettingsStore


def test_the_key_is_made_once_and_kept_private(folder, tmp_path):
    assert folder.key() == DataFolder(folder.path).key() != DataFolder(tmp_path / "other").key()
    assert [(p.name, p.stat().st_mode & 0o777) for p in folder.path.iterdir()] == [("key", 0o600)]


def test_an_emptied_key_file_never_opens_the_table_to_all(folder):
    (folder.path / "key").write_text("\n")
    with pytest.raises(StorageError, match="delete it for a new key"):
        folder.key()


def test_settings_outlive_a_restart_and_a_bad_change_loses_nothing(folder):
    store = SettingsStore(folder)
    store.change({"muted": True, "tray": {"left": 0.25}})
    for bad in ({"tray": {"left": 0.5, "right": 0.5}}, {"mute": True}, {"mains_hz": 55}):
        with pytest.raises(MalformedError):
            store.change(bad)
    assert SettingsStore(folder).now == store.now
    assert (store.now.muted, store.now.tray.left) == (True, 0.25)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_saved_by_a_windows_editor_are_read(folder, encoding):
    folder.settings.write_bytes('{\r\n"mains_hz": 60\r\n}\r\n'.encode(encoding))
    assert SettingsStore(folder).now.mains_hz == 60


@pytest.mark.parametrize(("text", "cause"), [("{", "line 1"), ('{"format": 2}', "format")])
def test_unreadable_settings_are_named_and_left_alone(folder, text, cause):
    folder.settings.write_text(text)
    with pytest.raises(StorageError, match=f"settings.json.*{cause}"):
        SettingsStore(folder)
    assert folder.settings.read_text() == text


def test_the_lock_and_that_of_release_c2da6ed_keep_each_other_out(folder):
    with (folder.path / "lock").open("a") as old:
        fcntl.flock(old, fcntl.LOCK_EX | fcntl.LOCK_NB)
        (folder.path / "lock").write_text("127.0.0.1:8000")
        with pytest.raises(StorageError, match="already being served"), folder.claimed():
            pass
        assert folder.served_at() == "127.0.0.1:8000"
    assert folder.served_at() is None
    with folder.claimed(), (folder.path / "lock").open("a") as old:
        folder.announce("127.0.0.1:9000")
        assert folder.served_at() == "127.0.0.1:9000"
        with pytest.raises(BlockingIOError):
            fcntl.flock(old, fcntl.LOCK_EX | fcntl.LOCK_NB)
    assert folder.served_at() is None


def test_a_file_that_windows_has_open_for_a_moment_is_still_replaced(folder, monkeypatch):
    in_use, replace = PermissionError(13, "Access is denied"), Path.replace
    in_use.winerror = 5
    faults = [in_use, in_use]

    def busy(draft, file):
        if faults:
            raise faults.pop()
        replace(draft, file)

    monkeypatch.setattr(Path, "replace", busy)
    folder.write(folder.settings, b"new")
    faults += [in_use] * 9
    with pytest.raises(StorageError, match="access is denied"):
        folder.write(folder.settings, b"newer")
    assert [file.read_bytes() for file in folder.path.iterdir()] == [b"new"]


def test_an_account_with_no_home_can_name_a_folder_and_is_told_to(monkeypatch, tmp_path):
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    assert DataFolder(tmp_path).path == tmp_path
    with pytest.raises(StorageError, match=r"no home folder.*--data"):
        DataFolder()
