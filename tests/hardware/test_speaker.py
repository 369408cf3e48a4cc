import re
import sys
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx

from hardware._speaker import RATE, Programme, Sound, output, sounds
from hardware._speaker.mixer import BLOCK, LATE_SPEECH_SECONDS, Mixer
from hardware._speaker.sounds import samples_of
from hardware._speaker.synth import Synth
from hardware._speaker.voices import open_voice
from hardware.signals import DeviceError
from tests.support import ROOT
from tests.support.speaker import heard_at, levels, loud_span, need_programs, recorded

PAGES = (ROOT / "web/static/js/show/sounds.js").read_text().partition("const SOUNDS")[2]
KINDS = re.findall(r'^  "?([a-z-]+)"?[:(]', PAGES, re.M)
ANN, BOB = "Ann banks 12 gold!", "Your turn, Bob."


@pytest.fixture(scope="module")
def voice():
    need_programs()
    return open_voice("espeak")


def playing(*parts, speech=(), volume=100):
    mixer = Mixer(volume)
    mixer.add(Programme(0, parts, speech))
    return mixer


def test_every_sound_of_the_pages_can_be_heard_and_is_like_no_other():
    assert len(KINDS) > 25
    made = {kind: levels(samples_of(Sound(kind, ticks=(0.2, 0.5)))) for kind in KINDS}
    for kind, samples in made.items():
        assert 0.09 < abs(samples).max(initial=0) < 1.3, kind
        assert abs(samples[-20:]).max() < 0.01, f"{kind} ends with a click"
    assert len({samples.tobytes() for samples in made.values()}) == len(KINDS)
    assert not recorded(playing((0, Sound("a kind with no sound"))), 0, 0.2).any()


def test_only_the_sounds_that_no_cue_shapes_are_made_beforehand(monkeypatch):
    for kind in sounds._SOUNDS:
        one, other = (sounds._made(Sound(kind, n, n + 2, (0.1, n / 2, n))) for n in (1, 2))
        assert (one != other) == (kind in sounds._SHAPED), kind
    sounds.prepare()
    monkeypatch.setattr(sounds, "Synth", None)
    assert len(samples_of(Sound("won", 6))) > 4 * RATE


@pytest.mark.parametrize("hertz", [55, 261.6, 440, 2093, 7000])
def test_a_note_is_in_tune_and_a_noise_lies_about_its_pitch_at_one_loudness(hertz):
    note, noise = Synth(), Synth()
    note.tone(0, [hertz], 2, 0.5, hold=2)
    assert abs(np.fft.rfft(note.samples, 20 * RATE)).argmax() / 20 == approx(hertz, rel=0.001)
    seconds = 600 / hertz  # as many waves at each pitch, for chance to even out
    noise.noise(0, [hertz], 8 * seconds, 0.6)
    held = levels(noise.samples)[: round(seconds * RATE)]
    assert held.std() == approx(0.2, rel=0.15)
    power = np.cumsum(abs(np.fft.rfft(held)) ** 2)
    assert power.searchsorted(power[-1] / 2) / seconds == approx(hertz, rel=0.15)


def test_a_slide_passes_through_its_pitches():
    synth = Synth()
    synth.tone(0, [400, 1600, 800], 4, 0.5, hold=4)
    fiftieths = levels(synth.samples).reshape(200, -1)
    pitches = abs(np.fft.rfft(fiftieths[[0, 50, 100, 199]], RATE)).argmax(1)
    assert pitches == approx([400, 800, 1600, 800], rel=0.02)


@pytest.mark.parametrize("late", [0, 0.7])
def test_the_wheels_ticks_keep_time_with_the_lights_however_late_they_start(late):
    audio = recorded(playing((1, Sound("wheel", ticks=(2.0, 2.4)))), 1 + late, 3)
    last_tick = loud_span(audio[round((2.2 - late) * RATE) :])[0] + 2.2
    assert last_tick == approx(2.4, abs=0.03)


def test_a_sound_waits_for_its_time_and_is_dropped_once_that_has_passed():
    assert loud_span(recorded(playing((1, Sound("scored"))), 0, 2))[0] == approx(1, abs=0.03)
    assert not recorded(playing((1, Sound("scored"))), 2, 1).any()


def test_phrases_take_turns(voice):
    audio = recorded(playing(speech=((0.5, ANN), (0.5, BOB))), 0, 6, voice)
    assert heard_at(audio, voice(ANN)) == approx(0.5, abs=0.03)
    assert heard_at(audio, voice(BOB)) > 0.6 + len(voice(ANN)) / RATE
    assert heard_at(audio, voice("Cy is caught!")) is None


def test_a_phrase_that_the_voice_was_too_slow_for_is_dropped_and_the_next_is_said(voice):
    waited = LATE_SPEECH_SECONDS + 0.1
    mixer = playing(speech=((0, ANN), (waited, BOB)))
    assert not recorded(mixer, 0, waited).any()
    audio = recorded(mixer, waited, 5, voice)
    assert heard_at(audio, voice(ANN)) is None and heard_at(audio, voice(BOB)) < 0.05


def test_the_next_change_cuts_everything_short_without_a_click(voice):
    mixer = playing((0, Sound("won")), (2, Sound("caught")), speech=((0, ANN), (1, BOB)))
    recorded(mixer, 0, 0.5, voice)
    mixer.add(Programme(0.5, is_instead=True))
    audio = recorded(mixer, 0.5, 5, voice)
    assert audio[:100].any() and abs(audio[BLOCK - 5 : BLOCK]).max() < 0.02
    assert not audio[BLOCK:].any()


def test_words_stand_out_from_the_loudest_sound(voice):
    audio = recorded(playing((0, Sound("won")), speech=((1.7, ANN),)), 0, 5, voice)
    assert heard_at(audio, voice(ANN)) == approx(1.7, abs=0.03)


def test_half_the_volume_is_a_quarter_of_the_level():
    loud, soft = (recorded(playing((0, Sound("feat")), volume=v), 0, 1).max() for v in (100, 50))
    assert soft == approx(loud / 4, rel=0.01)


@pytest.mark.parametrize(
    ("name", "as_text"),
    [("[[h@l'oU]]", "h@l'oU"), ("\x01450S Ann", "450S Ann"), ("Ann\0 Lee", "Ann Lee")],
)
def test_a_name_gives_the_voice_no_orders(voice, name, as_text):
    assert len(voice(f"{name} wins")) == approx(len(voice(f"{as_text} wins")), rel=0.02)


def test_options_and_markup_in_a_name_are_read_out(voice, tmp_path):
    for name in (f"-w{tmp_path}/x", "--version", "<!-- Ann -->", "Zoë 🎲"):
        assert len(voice(f"{name} wins")) > 1.3 * len(voice("wins")), name
    assert not list(tmp_path.iterdir())
    assert not len(voice("[]"))


def test_a_voice_that_cannot_be_had_says_why(voice, tmp_path, monkeypatch):
    with pytest.raises(DeviceError, match=r"espeak-ng said: .*does not exist"):
        open_voice("espeak:zzz")
    file = tmp_path / "cori.onnx"
    file.touch()
    with pytest.raises(DeviceError, match=r"no file .*cori\.onnx\.json"):
        open_voice(str(file))
    (tmp_path / "cori.onnx.json").touch()
    monkeypatch.setitem(sys.modules, "piper", None)
    with pytest.raises(DeviceError, match="Piper is not installed"):
        open_voice(str(file))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DeviceError, match="espeak-ng is not installed"):
        open_voice("espeak")
    with pytest.raises(DeviceError, match="alsa-utils"):
        output.Output("default")


def test_a_piper_voice_of_another_rate_keeps_its_pitch(tmp_path, monkeypatch):
    second = SimpleNamespace(audio_float_array=np.sin(np.arange(16000) * 2 * np.pi * 440 / 16000))
    config = SimpleNamespace(sample_rate=16000)
    model = SimpleNamespace(synthesize=lambda text: [second], config=config)
    piper = SimpleNamespace(PiperVoice=SimpleNamespace(load=lambda file: model))
    monkeypatch.setitem(sys.modules, "piper", piper)
    for name in ("low.onnx", "low.onnx.json"):
        (tmp_path / name).touch()
    samples = open_voice(str(tmp_path / "low.onnx"))("Hello")
    assert abs(np.fft.rfft(samples, RATE)).argmax() == 440


def test_the_usb_speaker_is_neither_the_television_nor_a_webcams_microphone(tmp_path):
    cards = {"vc4hdmi0": ["pcm0p"], "C270": ["usbid", "pcm0c"], "UACDemoV10": ["usbid", "pcm0p"]}
    for number, (name, files) in enumerate(cards.items()):
        with pytest.raises(DeviceError, match="no USB speaker"):
            output.usb_speaker(tmp_path)
        (card := tmp_path / f"card{number}").mkdir()
        for file in ("id", *files):
            (card / file).write_text(f"{name}\n")
    assert output.usb_speaker(tmp_path) == "plughw:CARD=UACDemoV10"


def test_a_card_that_hangs_is_given_up(tmp_path, monkeypatch):
    (tmp_path / "aplay").write_text("#!/bin/sh\nexec sleep 600\n")
    (tmp_path / "aplay").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setattr(output, "STUCK_SECONDS", 0.05)
    card = output.Output("default")
    with pytest.raises(DeviceError, match="takes no sound"):
        for _ in range(1000):
            card.write(bytes(2 * BLOCK))
    card.close()


def test_an_aplay_that_complains_at_length_plays_on_and_its_last_words_are_the_cause(
    tmp_path, monkeypatch
):
    script = tmp_path / "aplay"
    script.write_text(
        "#!/bin/sh\n"
        "for n in $(seq 50); do printf '%9999s\\n' late >&2; head -c 4096 >/dev/null; done\n"
        "echo 'aplay: write error: No such device' >&2\n"
    )
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    with (
        closing(output.Output("card")) as card,
        pytest.raises(DeviceError, match=r"^card: No such device$"),
    ):
        for _ in range(100):
            card.write(bytes(4096))
