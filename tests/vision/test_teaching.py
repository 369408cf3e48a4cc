"""Faces that the reader does not know, and teaching them."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from bench.reader import _after_teaching
from tests.support.film import Film
from tests.vision.test_photo_files import run
from vision.events import values_of
from vision.lessons import MOST_BYTES, MOST_LESSONS, TeachingError
from vision.reader import Reader
from vision.render._emblems import fitted, lettering
from vision.render._facets import face_values
from vision.render.marks import Numerals, Pictures, Pips
from vision.render.paint import bgr, polygon
from vision.render.tray import IVORY, RenderedTray
from vision.taught import Taught


def star():
    mask, angles = np.zeros((96, 96), np.uint8), np.arange(10) * np.pi / 5
    reach = np.resize([38, 15], 10)[:, None]
    polygon(mask, 48 + np.column_stack([np.sin(angles), np.cos(angles)]) * reach)
    return mask


PICTURES = {6: star(), 5: fitted(lettering("#", weight=2), 0.7), 4: fitted(lettering("&"), 0.7)}
SYMBOLS = replace(IVORY, marks=Pictures(Pips(), PICTURES))


def photo(*values, seed=0, look=SYMBOLS):
    tray = RenderedTray(seed, look, size=(640, 480))
    tray.place(values)
    return tray.picture()


def teach(reader, face, value, seed=0):
    picture = photo(face, seed=seed)
    (die,) = Reader().read(picture).suspects
    return reader.taught.teach(picture, die, value)


@pytest.fixture
def pupil():
    return Reader()


@pytest.mark.parametrize("face", PICTURES)
def test_a_picture_is_given_no_value(reader, face):
    reading = reader.read(photo(2, 3, face, seed=face))
    assert (reading.values, reading.sure) == ([2, 3], False)
    assert [die.is_unknown for die in reading.suspects] == [True]


@pytest.mark.parametrize("shape", ["d4", "d8", "d10", "d12", "d20"])
def test_a_die_that_is_no_cube_is_read_right_or_unsurely(reader, shape):
    look = replace(IVORY, body=bgr(0.6, 0.8, 0.7), ink=bgr(0, 0, 1), marks=Numerals(), shape=shape)
    for value in range(1, 7):
        top = face_values(np.random.default_rng([look.seed, value]), shape)[0]
        reading = reader.read(photo(value, seed=value, look=look))
        assert not reading.sure or reading.values == [top]


def test_each_taught_symbol_is_read_and_an_untaught_one_is_not(pupil):
    teach(pupil, 6, 12)
    teach(pupil, 5, 1)
    for seed in range(1, 5):
        reading = pupil.read(photo(2, 5, 6, seed=seed))
        assert (reading.values, reading.sure) == ([1, 2, 12], True)
        reading = pupil.read(photo(4, 6, seed=seed))
        assert [die.value for die in reading.dice if not die.doubt] == [12] and not reading.sure


def test_a_real_logo_is_learnt_from_two_photos(real_dice):
    results = _after_teaching(real_dice / "harder")
    assert sum(result.is_right for result in results) >= 0.75 * len(results) > 0
    assert all(result.is_right for result in results if result.reading.sure)


def test_lessons_that_disagree_are_unsure_until_one_is_forgotten(pupil):
    wrong = teach(pupil, 6, 2)
    teach(pupil, 6, 6, seed=1)
    assert not pupil.read(photo(6, seed=2)).sure
    pupil.taught.forget(wrong.id)
    reading = pupil.read(photo(6, seed=2))
    assert (reading.values, reading.sure) == ([6], True)
    with pytest.raises(TeachingError, match="no lesson"):
        pupil.taught.forget(wrong.id)


def test_pips_cannot_be_taught_and_a_forced_lesson_changes_no_value(pupil):
    picture = photo(1, 2, 3, 4, 5, 6, look=IVORY)
    before = pupil.read(picture)
    with pytest.raises(TeachingError, match="pips or a numeral"):
        pupil.taught.teach(picture, before.dice[0], 6)
    for die in before.dice:
        pupil.taught.teach(picture, replace(die, is_strange=True), 9)
    assert pupil.read(picture) == before


def test_an_unknown_face_is_a_throw_that_can_be_taught_on_the_spot(pupil):
    film = Film(pupil, RenderedTray(1, SYMBOLS))
    (event,) = film.throw(6)
    assert (event.is_throw, event.sure, event.thrown) == (True, False, ())
    pupil.taught.teach(film.tray.picture(), event.unknown[0], 6)
    (event,) = (event for event in film.throw(6, 3) if event.is_throw)
    assert (values_of(event.thrown), event.sure) == ([3, 6], True)


def test_a_full_set_survives_its_file_and_takes_no_more(pupil):
    picture = photo(6)
    (die,) = pupil.read(picture).suspects
    for number in range(MOST_LESSONS):
        pupil.taught.teach(picture, die, number % 6 + 1)
    with pytest.raises(TeachingError, match="at most"):
        pupil.taught.teach(picture, die, 1)
    content = pupil.taught.to_bytes()
    assert len(content) <= MOST_BYTES
    for old, new in zip(pupil.taught.lessons, Taught.from_bytes(content).lessons, strict=True):
        assert (old.id, old.value) == (new.id, new.value) and (old.picture == new.picture).all()


@pytest.fixture
def photos(tmp_path):
    pictures = {"logo": photo(6, 1), "sign": photo(5), "all": photo(2, 5, 6, seed=3)}
    for name, picture in (pictures | {"pips": photo(1, 2)}).items():
        cv2.imwrite(str(tmp_path / f"{name}.png"), picture)
    return tmp_path


def test_the_command_teaches_one_face_after_another(photos):
    file, every = photos / "dice.json", photos / "all.png"
    assert run("read", every)[0].stdout.endswith(": 2 ? ? (check the tray)\n")
    run("teach", "--unknown-is", 6, "--out", file, photos / "logo.png")
    run("teach", "--unknown-is", 4, "--out", file, "--taught", file, photos / "sign.png")
    (line,) = run("read", "--json", "--taught", file, every)[1]
    assert (line["values"], line["sure"]) == ([2, 4, 6], True)


@pytest.mark.parametrize(
    ("name", "reason"), [("pips.png", "nothing to teach"), ("absent.png", "no such file")]
)
def test_the_command_writes_nothing_if_it_learnt_nothing(photos, name, reason):
    result, _ = run("teach", "--unknown-is", 6, "--out", photos / "dice.json", photos / name)
    assert (result.exit_code, (photos / "dice.json").exists()) == (1, False)
    assert reason in result.output


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("\0junk", "not a set of taught faces"),
        ("[]", "not a set of taught faces"),
        (json.dumps({"format": 2}), "format 2"),
        (json.dumps({"format": 1, "lessons": [{"id": 1, "value": 6, "picture": ""}]}), "picture"),
    ],
)
@pytest.mark.parametrize("command", ["read", "watch"])
def test_a_bad_file_of_lessons_is_named(tmp_path, command, content, reason):
    (file := tmp_path / "dice.json").write_text(content)
    result, _ = run(command, "--taught", file, tmp_path / "any")
    assert result.exit_code == 1 and reason in result.output and "dice.json" in result.output
