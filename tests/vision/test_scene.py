"""What a fixed camera learns of its scene, and the faults of real cameras."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from hardware.camera import clip_frames
from tests.support.film import FAULTS, Film, flickering
from tests.vision.test_watcher import throws
from vision._scenery import SceneReader
from vision.events import Reading
from vision.finder import Finder
from vision.motion import Motion, MotionMeter
from vision.render.space import Die
from vision.render.tray import RenderedTray
from vision.watcher import Watcher


def watched(reader, frames):
    watcher = Watcher(reader)
    return throws(filter(None, (watcher.see(*frame) for frame in frames)))


def label_of(folder, name):
    labels = map(json.loads, (folder / "clips.jsonl").read_text().splitlines())
    return next(label for label in labels if name in label["file"])


@pytest.mark.parametrize("name", ["ludo-rolling", "ludo-entering", "held-in-hand", "shaken"])
def test_the_harder_clips_give_exactly_their_throws(reader, real_dice, name):
    label = label_of(real_dice / "harder", name)
    assert watched(reader, clip_frames(real_dice / "harder" / label["file"])) == label["rolls"]


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("name", ["five-red-1", "five-red-2", "two-bounced"])
def test_a_faulty_camera_loses_no_real_throw_and_invents_none(reader, real_dice, name, fault):
    label = label_of(real_dice, name)
    frames = fault(clip_frames(real_dice / label["file"]), np.random.default_rng(0))
    assert watched(reader, frames) == label["rolls"][name == "two-bounced" :]


def test_a_camera_that_drifts_under_flickering_light_sees_no_movement():
    tray = RenderedTray(1)
    tray.place([2, 5])
    picture = tray.picture()
    frames = ((np.roll(picture, 7 * (n > 0), axis=1), n / 30) for n in range(8))
    (first, _), *others = flickering(frames, np.random.default_rng(1))
    meter = MotionMeter(first)
    assert {meter.measure(*frame) for frame in others} == {Motion.NONE}


def test_a_sure_throw_is_confirmed_without_a_second_reading(reader, monkeypatch):
    film, read, readings = Film(reader, RenderedTray(1)), reader.read, []
    monkeypatch.setattr(reader, "read", lambda *given: readings.append(given) or read(*given))
    assert (throws(film.throw(2, 5)), len(readings)) == ([[2, 5]], 1)


def test_a_die_that_turns_between_two_looks_is_read_again(reader):
    tray, scene = RenderedTray(1), SceneReader(reader)
    scene.begin(tray.picture())
    tray.place([2])
    first = scene.read(tray.picture(), [])
    tray.dice = [replace(tray.dice[0], value=3)]
    assert (first.values, scene.read(tray.picture(), [first]).values) == ([2], [3])


@pytest.mark.parametrize(("every", "rested"), [(1, 2), (3, 1), (4, 5)])
def test_a_picture_that_changes_size_as_dice_settle_begins_afresh(reader, every, rested):
    film = Film(reader, tray := RenderedTray(1), every=every)
    film.show(tray.throw([2, 5]), rest=rested)
    turned = cv2.rotate(tray.picture(), cv2.ROTATE_90_CLOCKWISE)
    frames = ((cv2.add(turned, n % 2), (film.count + n) / 30) for n in range(50))
    assert not any(film.watcher.see(*frame) for frame in frames)
    assert film.watcher.reading.values == [2, 5]


def test_a_frame_that_sticks_in_mid_roll_is_no_throw(reader):
    tray, rng = RenderedTray(1), np.random.default_rng(1)
    pictures = [*tray.rest(3), *tray.throw([3]), *tray.rest(1)]
    stuck_at = len(pictures) - 1  # the die lies flat for an instant, and then rolls on
    pictures += [*tray.knock(tray.dice[0], 5), *tray.rest(8)]
    frames = [cv2.add(each, rng.normal(0, 3, each.shape), dtype=cv2.CV_8U) for each in pictures]
    frames[stuck_at:stuck_at] = [frames[stuck_at]] * 12
    assert watched(reader, ((frame, n / 30) for n, frame in enumerate(frames))) == [[5]]


def test_a_picture_of_a_die_on_the_table_is_scenery(reader):
    tray, model = RenderedTray(4), RenderedTray(1)
    model.place([4])
    (die,) = reader.read(model.picture()).dice
    drawing = cv2.getRectSubPix(model.picture(), (70, 70), (die.x, die.y))
    tray._felt[60:270, 60:270] = cv2.resize(drawing, (210, 210)) / 255
    film = Film(reader, tray)
    assert film.watcher.reading.values == [4]
    tray.dice = [Die(tray.look, 2, 120, 60, tray.edge)]
    assert throws(film.show()) == [[2]]
    assert [die.reading.value for die in film.watcher.read_now(tray.picture()).dice] == [2]


def test_a_throw_is_found_without_searching_the_whole_picture(reader, monkeypatch):
    film = Film(reader, RenderedTray(1))
    monkeypatch.setattr(Finder, "find", lambda *_: pytest.fail("the whole picture was searched"))
    assert throws(film.throw(2, 5)) == [[2, 5]]


def test_dice_of_a_known_size_are_looked_for_at_that_size_alone(reader, monkeypatch):
    film = Film(reader, RenderedTray(1))
    film.throw(6)
    monkeypatch.setattr(Finder, "_find_near", lambda *_: pytest.fail("other sizes were tried"))
    assert throws(film.throw(1, 2, 3, 4, 5)) == [[1, 2, 3, 4, 5]]


@pytest.mark.parametrize("growth", [0.5, 2])
def test_dice_of_another_size_than_the_last_are_read_too(reader, growth):
    film = Film(reader, RenderedTray(1, size=(800, 600)))
    film.throw(6)
    film.tray.edge *= growth
    assert throws(film.throw(2, 5)) == [[2, 5]]


@pytest.mark.parametrize("doubting_looks", [0, 2])
def test_dice_in_a_hand_that_lay_there_empty_are_no_throw(reader, monkeypatch, doubting_looks):
    """At first such a die may be only a suspect."""
    read = SceneReader.read

    def doubting(scene, image, looks):
        reading = read(scene, image, looks)
        if len(looks) >= doubting_looks:
            return reading
        return Reading((), False, tuple(replace(d, doubt="may not be a die") for d in reading.dice))

    monkeypatch.setattr(SceneReader, "read", doubting)
    film = Film(reader, tray := RenderedTray(1))
    bare, picture = tray.picture(), tray.picture(tray.place([5]))
    (die,) = reader.read(picture).dice
    palm, skin = (round(die.x), round(die.y)), (120, 150, 220)
    arm = cv2.line(bare.copy(), palm, (palm[0], 900), skin, 170)
    is_felt = (picture[..., 1] > 1.5 * picture[..., 2].astype(int))[..., None]
    assert film.show([arm] * 15, [np.where(is_felt, arm, picture)] * 120, rest=0) == []
    monkeypatch.undo()
    tray.dice = []
    assert throws(film.show(tray.throw([2]))) == [[2]]
