import os
import signal
import subprocess
import sys
import threading
import time
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from pytest import approx

from bench.server import command_of, descendants
from companion._show.speaker import OWN
from companion.app._speaker import link, running
from companion.app._speaker.director import Director
from companion.app._speaker.process import ANSWER_SECONDS, COMMAND, speaker_process
from companion.app.cli import main
from companion.hub.feed import FeedMessage
from hardware._speaker import RATE, Sound, SpeakerChoice
from hardware._speaker import process as player
from hardware._speaker.mixer import Mixer
from hardware._speaker.sounds import samples_of
from hardware._speaker.voices import open_voice
from hardware.signals import Press
from tests.support import eventually, play, sensible, start
from tests.support.speaker import as_samples, heard_at, need_programs, recorded


@pytest.fixture(scope="module")
def voice():
    need_programs()
    return open_voice("espeak")


class Listener:
    """The speaker with no threads or processes, on the tests' clock."""

    def __init__(self, hub, voice):
        self.hub, self.voice, self.mixer = hub, voice, Mixer(100)
        self.position, self.director = hub.feed.position, Director(hub.surroundings())

    def programmes(self):
        self.hub.shine()
        self.position, messages = self.hub.feed.after(self.position, 0)
        return self.director.follow(messages, self.hub.clock())

    def words(self):
        return [words for one in self.programmes() for _, words in one.speech]

    def hear(self, seconds):
        for programme in self.programmes():
            self.mixer.add(programme)
        audio = recorded(self.mixer, self.hub.clock(), seconds, self.voice)
        self.hub.clock.advance(seconds)
        return audio


@pytest.fixture
def ear(hub, voice):
    return Listener(hub, voice)


def speech(hub):
    return hub.show.view()["speech"]


def until_a_spin(hub):
    """Returns the wheel's cue, and the words that tell where it stops."""
    start(hub.table, 6, 1, auto=True, tracking="full", pieces="screen")
    while not (wheel := next((cue for cue in hub.show.cues if cue.led), None)):
        play(hub.table, sensible(hub.table.now))
    return wheel, next(words for at, words in speech(hub) if at >= wheel.at + wheel.reveal - 0.01)


def test_it_says_the_pages_words_and_tells_the_wheels_result_only_once_that_has_stopped(hub, ear):
    wheel, result = until_a_spin(hub)
    audio = ear.hear(20)
    times = [heard_at(audio, ear.voice(words)) for _, words in speech(hub)]
    assert None not in times and times == sorted(times)
    assert heard_at(audio, ear.voice(result)) >= wheel.at + wheel.reveal - 0.01


def test_the_first_player_gets_a_fanfare(hub, ear):
    start(hub.table, 6, 1)
    ear.voice = None
    cue = next(cue for cue in hub.show.cues if cue.kind == "first")
    assert heard_at(ear.hear(4), samples_of(Sound("first"))) == approx(cue.at, abs=0.03)


def test_a_skipped_spin_is_told_at_once(hub, ear):
    _, result = until_a_spin(hub)
    ear.hear(0.5)
    hub.panel.press(Press("action"))
    assert heard_at(ear.hear(5), ear.voice(result)) < 0.1


def test_a_spin_that_ends_by_itself_is_not_told_twice(hub, ear, clock):
    until_a_spin(hub)
    ear.words()
    clock.advance(hub.show.view()["suspense"] + 0.1)
    assert not ear.programmes() and not hub.panel.is_in_suspense


def test_undo_and_redo_tell_no_happening_again_and_a_restart_says_nothing(hub, table, ear):
    start(table, 6, 1)
    news, _ = ear.words()[-2:]
    table.undo(table.now.revision)
    assert heard_at(ear.hear(5), ear.voice("Taken back.")) < 0.1
    table.redo(table.now.revision)
    assert "Ann" in news and news not in (again := ear.words()) and len(again) == 1
    assert not Listener(hub, ear.voice).hear(2).any()


def test_only_the_latest_change_is_played_and_only_while_it_is_fresh(hub, table, ear, clock):
    start(table, 6, 1)
    assert ear.words() == [words for _, words in speech(hub)]
    play(table, 3)
    clock.advance(2)
    assert not ear.hear(3).any()


def test_holding_undo_silences_it_in_mid_word_until_undo_is_held_again(hub, table, ear):
    start(table)
    assert ear.hear(0.4).any()
    hub.panel.press(Press("undo", is_long=True))
    assert not ear.hear(2)[600:].any()
    play(table, 6)
    assert not ear.hear(2).any()
    hub.panel.press(Press("undo", is_long=True))
    play(table, 1)
    assert ear.hear(2).any()


def test_new_lessons_are_read_once(hub, table, ear):
    start(table)
    ear.words()
    hub.set_tutorial(True)
    assert ear.words() == [one["speech"] for one in hub.tutor.view["lessons"]] != []
    hub.set_tutorial(True)
    assert not ear.words()


@pytest.mark.parametrize(
    "asking",
    [
        {"board": {"state": "illegal", "message": "Not there."}},
        {"offer": {"kind": "check", "message": "Not there."}},
    ],
)
def test_the_cameras_question_is_asked_once(hub, ear, asking):
    for said in (["Not there."], []):
        hub.feed.publish(FeedMessage("devices", hub.surroundings()["devices"] | asking))
        assert ear.words() == said


def test_the_end_of_the_turn_timer_is_called_once(hub, ear):
    for left, said in ((5, []), (0, ["Time's up, Ann."]), (0, [])):
        timer = {"label": "Ann", "seconds": 5, "left": left, "running": bool(left)}
        hub.feed.publish(FeedMessage("devices", hub.surroundings()["devices"] | {"timer": timer}))
        assert ear.words() == said


def test_the_doorbell_rings(hub, ear):
    hub.panel.ring()
    assert ear.hear(0.5).any()


def test_no_page_speaks_while_the_speaker_does(hub, client):
    def ask(**more):
        return client.post("/api/voice", json={"page": "tv", "on": True, **more})

    ask()
    hub.speaker.follow_own(is_speaking=True)
    assert "own speaker has the voice" in ask().text
    ask(after=OWN)
    client.post("/api/voice", json={"page": OWN, "on": False})
    assert hub.speaker.page == OWN
    hub.speaker.follow_own(is_speaking=False)
    assert ask().status_code == 200 and hub.speaker.page == "tv"


def speaker_processes():
    return {pid for pid in descendants(os.getpid()) if COMMAND[-1] in command_of(pid)}


def test_a_card_that_comes_late_and_a_process_that_dies_are_notices_and_then_it_speaks(
    hub, table, voice, tmp_path, monkeypatch, caplog
):
    """Through the real process and aplay, into a file of ALSA's."""

    def is_heard():
        begin = file.stat().st_size // 2
        start(table)
        eventually(lambda: file.stat().st_size // 2 > begin + 3 * RATE)
        audio = as_samples(file.read_bytes())[begin:]
        return heard_at(audio, voice(speech(hub)[0][1])) is not None

    monkeypatch.setattr(link, "RETRY_SECONDS", 0)
    file, others = tmp_path / "card/heard.raw", speaker_processes()
    with running.sounding(hub, SpeakerChoice(f"file:'{file}',raw")):
        eventually(lambda: "The speaker is not working" in hub.notices.get("speaker", ""))
        assert hub.speaker.page is None and hub.findings()[-1].verdict == "fault"
        start(table)
        file.parent.mkdir()
        eventually(lambda: hub.speaker.page == OWN and not hub.notices)
        (process,) = speaker_processes() - others
        eventually(lambda: file.stat().st_size > RATE)
        assert not any(file.read_bytes()), "It played what it had missed."
        os.kill(process, signal.SIGKILL)
        eventually(lambda: "its process has stopped" in caplog.text)
        eventually(lambda: hub.speaker.page == OWN and not hub.notices)
        assert any(is_heard() for _ in range(8))  # a busy computer makes some too late to say
        last = speaker_processes() - others
        assert len(last) == 1
    eventually(lambda: not any(Path(f"/proc/{pid}").exists() for pid in (process, *last)))


def test_the_process_stays_small_by_loading_no_large_module():
    code = "import sys, hardware._speaker.process; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "hardware._speaker.voices" in loaded
    assert not loaded & {"companion", "inspect", "multiprocessing", "numpy", "pathlib", "tempfile"}


def test_a_process_that_falls_silent_is_given_up_and_ended(voice, monkeypatch):
    others = speaker_processes()
    with speaker_process(SpeakerChoice("null", "none")) as process:
        eventually(lambda: process.health().is_playing)
        (pid,) = speaker_processes() - others
        os.kill(pid, signal.SIGSTOP)
        later = count(time.monotonic(), ANSWER_SECONDS + 1)
        clock = SimpleNamespace(monotonic=lambda: next(later))
        monkeypatch.setattr("companion.app._speaker.process.time", clock)
        with pytest.raises(TimeoutError):
            for _ in range(10):  # a last report may still be on its way
                process.health()
    eventually(lambda: not command_of(pid))


def test_a_missing_card_is_tried_again_and_again_without_leaks(voice, monkeypatch):
    def held():
        children = Path("/proc/thread-self/children").read_text().split()
        counts.append((len(list(Path("/proc/self/fd").iterdir())), len(children)))
        if len(counts) == 25:
            enough.set()

    counts, enough, real = [], threading.Event(), player.Output
    monkeypatch.setattr(player, "RETRY_SECONDS", 0)
    monkeypatch.setattr(player, "Output", lambda device: held() or real(device))
    speaker = player.Player(SpeakerChoice("plughw:CARD=Nowhere", "none"))
    assert enough.wait(120)
    speaker.close()
    assert "plughw:CARD=Nowhere: No such" in speaker.health.output_fault
    assert counts[24][0] < counts[0][0] + 12 and counts[24][1] == 0


def doctor(folder, *options):
    words = ["doctor", "--data", str(folder.path), "--camera", "none", "--panel", "virtual"]
    return CliRunner().invoke(main, [*words, *options])


def test_the_doctor_names_a_voice_that_is_missing(voice, folder):
    done = doctor(folder, "--speaker", "null", "--voice", f"{folder.path}/cori.onnx")
    assert done.exit_code == 1
    assert f"The speaker has no voice (there is no file {folder.path}/cori.onnx)" in done.output


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--speaker", ""], "aplay -L"),
        (["--voice", "piper"], ".onnx file"),
        (["--voice", "espeak:-w"], "espeak:NAME"),
        (["--volume", "101"], "1<=x<=100"),
    ],
)
def test_a_bad_option_says_what_is_wanted(folder, options, cause):
    done = doctor(folder, *options)
    assert done.exit_code == 2 and cause in done.output


def test_there_is_no_speaker_unless_it_is_asked_for(folder):
    said = doctor(folder, "--volume", "50").output
    assert "nothing without --speaker" in said and "Speaker:" not in said
