import multiprocessing
import pickle
import subprocess
import sys
from contextlib import closing

import pytest

from companion.app import devices
from companion.app._busy_signal import BusySignal
from companion.app.camera_link import CameraLink, CameraTimeouts, _dice_in_next_roll
from companion.app.devices import CameraChoice
from tests.support import eventually, faulty_camera, play, start


@pytest.mark.parametrize(
    ("fault", "notice"),
    [
        ("unplugged", "It is unplugged"),
        ("crashed", "stopped unexpectedly"),
        ("hung", "not answering"),
        ("slow to start", "It was waited for"),
    ],
)
def test_a_failed_camera_is_a_notice_and_comes_back_by_itself(hub, table, tmp_path, fault, notice):
    (state := tmp_path / "state").write_text("well")
    patience = CameraTimeouts(to_answer=1, first_retry=0.05, longest_retry=0.1)
    with closing(CameraLink(hub, CameraChoice("usb", clip=state), faulty_camera.run, patience)):
        eventually(lambda: hub.camera.is_running)
        state.write_text(fault)
        eventually(lambda: notice in "".join(hub.surroundings()["devices"]["notices"]))
        start(table, players=1)
        assert play(table, 3).step.name == "move"
        state.write_text("well")
        eventually(lambda: hub.camera.is_running and not hub.surroundings()["devices"]["notices"])
    assert multiprocessing.active_children() == []


def test_the_camera_process_says_that_it_is_busy_only_during_long_work_on_a_frame(clock):
    sent = []
    busy = BusySignal(lambda: sent.append("busy"), clock)
    for is_working, seconds, beats in (
        (True, 0.1, 0),
        (True, 30, 1),
        (True, 61, 0),
        (False, 30, 0),
    ):
        sent.clear()
        busy.note(is_working)
        clock.advance(seconds)
        busy.beat()
        assert len(sent) == beats, (is_working, seconds)
    busy.note(is_working=True)
    clock.advance(1)
    with busy.beating():
        eventually(lambda: sent)


@pytest.mark.parametrize(
    ("is_pi", "camera", "panel"), [(True, "pi", "gpio"), (False, "demo", "virtual")]
)
def test_auto_means_the_real_parts_on_a_pi(monkeypatch, is_pi, camera, panel):
    monkeypatch.setattr(devices, "is_raspberry_pi", lambda: is_pi)
    chosen = devices.resolve(CameraChoice("auto"), "auto")
    assert (chosen[0].kind, chosen[1], chosen[2] is None) == (camera, panel, is_pi)


def test_an_early_demo_throw_has_the_dice_of_the_coming_roll(hub, table):
    start(table, "starts:1", (1, 2, 3, 4), game="temple-raider", players=3)
    hub.camera.set_testing(True)
    with closing(CameraLink(hub, CameraChoice("demo"))):
        eventually(lambda: hub.camera.is_running)
        hub.camera.ask("throw")
        assert len(eventually(lambda: hub.camera.test.latest)) == 4


def test_a_demo_throw_of_any_number_has_as_many_dice_as_the_companion_would_roll(table):
    start(table, game="any-game", house_rules={"dice": 3})
    assert _dice_in_next_roll(table.now.open_game) == 3


@pytest.mark.parametrize("part", ["companion.app.camera_process", "hardware._speaker.process"])
def test_a_child_process_loads_only_what_it_needs(part, hub):
    """The rules, pydantic and the renderer would take 30 MB of a small Pi in each."""
    link = CameraLink.__new__(CameraLink)
    link._hub = hub
    code = f"import pickle, sys, companion.app._entry, {part}; pickle.load(sys.stdin.buffer)"
    command = [sys.executable, "-c", f"{code}; print(*sys.modules)"]
    loaded = subprocess.check_output(command, input=pickle.dumps(link._wanted())).decode().split()
    assert part in loaded
    assert not {"companion.games", "companion.storage", "pydantic", "vision.render"} & set(loaded)
    assert ("numpy" in loaded) == ("camera" in part)
