"""`companion serve` as a process: starting, refusing to start, stopping and being killed."""

import json
import random
import re
import socket
import subprocess
import threading
from http.client import HTTPException
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bench.server import Served
from companion.editions import stand_in_file
from companion.games.temple_raider import TempleRaider
from tests.support import eventually
from tests.support.server import COMPANION, Server

GAME = {"game": "treasure-takers", "players": ["Ann", "Bob"], "house_rules": {"goal": 100_000}}
NO_CAMERA = ("--camera", "none")


def companion(*arguments):
    return subprocess.run(
        [COMPANION, *map(str, arguments)], capture_output=True, text=True, timeout=60
    )


def test_without_pi_hardware_it_says_so_and_the_demo_tray_is_really_read(tmp_path):
    with Server(tmp_path) as server:
        assert "No Raspberry Pi hardware found" in server.greeting
        assert companion("key", "--data", tmp_path).stdout == f"{server.key}\n"
        server.api("games", **GAME)
        eventually(lambda: server.api()["devices"]["camera"]["running"])
        server.api("camera/throw")
        eventually(lambda: server.api()["revision"] == 2)
        assert server.api()["history"][0]["source"] == "camera"
        served = Served(server.port, server.key, server.process.pid)
        eventually(lambda: len(served.children) == 1)  # the camera, and no resource tracker
        with server.open("/api/camera/picture") as picture, server.open("/api/events") as stream:
            assert picture.read(2) == b"\xff\xd8" and stream.readline() == b"id: 2\n"
            rest = server.stop()
    assert server.process.returncode == 0 and "█▀" in rest and "Traceback" not in rest


def test_an_edition_a_kit_and_a_certificate_leave_no_large_library_in_the_server(tmp_path):
    """Together they would keep 60 MB of a small Pi."""
    (tmp_path / "editions").mkdir()
    edition = stand_in_file(TempleRaider).decode().replace("Stand-in edition", "Café")
    (tmp_path / "editions" / "ours.toml").write_bytes(edition.encode("cp1252"))
    kit = "/api/kit?game=temple-raider&edition=ours"
    with Server(tmp_path, "--camera", "phone") as server:
        with server.open("/api/editions") as listed, server.open(kit) as pdf:
            assert json.load(listed)["editions"][-1]["name"] == "Café"
            assert pdf.read().startswith(b"%PDF")
        with pytest.raises(AssertionError, match=r"400: .*The paper must be"):
            server.open(f"{kit}&paper=a9")
        eventually((tmp_path / "certificate.pem").exists)
        loaded = Path(f"/proc/{server.process.pid}/maps").read_text()
    assert "pydantic_core" in loaded
    assert not re.findall("chardet|cryptography|lxml|PIL|uharfbuzz", loaded)


def test_missing_hardware_that_was_asked_for_is_a_notice_and_play_goes_on(tmp_path):
    with Server(tmp_path, "--camera", "pi", "--panel", "gpio") as server:
        eventually(lambda: len(server.api()["devices"]["notices"]) == 2)
        revision = server.api("games", **GAME)["revision"]
        assert server.api("dice", revision=revision, values=[3])["dice"] == [3]


def refusal(*arguments):
    result = companion("serve", "--host", "127.0.0.1", *NO_CAMERA, *arguments)
    assert result.returncode == 1 and result.stdout == "" and result.stderr.count("\n") == 1
    return result.stderr


def test_a_taken_port_is_one_sentence_and_makes_no_folder(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal(
            "--port", taken.getsockname()[1], "--data", tmp_path / "new"
        )
    assert list(tmp_path.iterdir()) == []


def test_an_unwritable_data_folder_is_one_sentence(tmp_path):
    (tmp_path / "file").write_text("mine")
    for data in (tmp_path / "file", tmp_path / "file" / "below", "/proc/self"):
        assert f"Cannot write to the data folder {data}" in refusal("--port", 0, "--data", data)
    assert (tmp_path / "file").read_text() == "mine"


def test_a_second_server_on_one_folder_is_refused(tmp_path):
    with Server(tmp_path, *NO_CAMERA):
        assert "already being served" in refusal("--port", 0, "--data", tmp_path)


def test_an_unknown_camera_is_named(tmp_path):
    result = companion("serve", "--camera", "usb:x", "--data", tmp_path)
    assert result.returncode == 2 and "usb:x is not auto, pi" in result.stderr


def test_a_killed_server_takes_its_camera_process_with_it(tmp_path):
    with Server(tmp_path, "--camera", "demo") as server:
        eventually(lambda: server.api()["devices"]["camera"]["running"])
        server.process.kill()
        output, _ = server.process.communicate(timeout=30)  # it ends when its last writer does
    assert "Traceback" not in output


@pytest.mark.parametrize("kills", [4, pytest.param(40, marks=pytest.mark.slow)])
def test_killed_at_any_moment_it_comes_back_with_every_acknowledged_action(tmp_path, kills):
    rng, acknowledged = random.Random(kills), None
    for _ in range(kills + 1):
        with Server(tmp_path, *NO_CAMERA) as server:
            view = server.api() if acknowledged else server.api("games", **GAME, seed=1)
            if acknowledged and view["revision"] != acknowledged["revision"]:
                # The input in flight was committed, whole, and only its answer was lost.
                assert view["revision"] == acknowledged["revision"] + 1
                view = server.api("undo", revision=view["revision"])
            for key in ("prompt", "actions", "players", "dice"):
                assert view[key] == (acknowledged or view)[key]
            acknowledged = view
            killer = threading.Timer(rng.uniform(0, 0.25), server.process.kill)
            killer.start()
            try:
                for _ in range(2000):
                    ids = [a["id"] for a in acknowledged["actions"] if a["id"] != "no-gold"]
                    body = {"revision": acknowledged["revision"], "id": rng.choice(ids)}
                    acknowledged = server.api("actions", **body)
            except (OSError, HTTPException):
                pass
            killer.join()
        assert server.process.returncode == -9
    assert acknowledged["revision"] > kills


def test_a_page_rides_out_a_restart(tmp_path, phone):
    with Server(tmp_path, *NO_CAMERA) as server:
        server.api("games", **GAME)
        page = phone(server.port, f"/?key={server.key}")
        expect(page.locator("#prompt")).to_have_text("Ann, roll to see who starts.")
        server.process.kill()
    expect(page.locator("#offline")).to_be_visible()
    with Server(tmp_path, *NO_CAMERA, port=server.port) as server:
        server.api("dice", revision=1, values=[4])
        expect(page.locator("#prompt")).to_have_text("Bob, roll to see who starts.")
        expect(page.locator("#offline")).to_be_hidden()
