import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from bench.reader import _is_in_range, _labels, _untimed
from vision import advice
from vision.events import Reading
from vision.faces import Face, FaceReader
from vision.finder import FINE, USUAL, Find, Finder
from vision.leaning import UsualLean, cocked
from vision.network import MODEL_FOLDER, Network
from vision.pixels import face_crop, standardise
from vision.reader import Reader
from vision.render.clutter import add_hand
from vision.render.marks import Numerals, Pips
from vision.render.paint import as_alpha, bgr
from vision.render.random_scene import random_light
from vision.render.scene import Scene, to_image
from vision.render.space import Viewpoint
from vision.render.tray import IVORY, RenderedTray

RED, BLACK, WHITE, YELLOW = bgr(0, 0.9, 0.8), bgr(0, 0, 0.1), bgr(0, 0, 0.95), bgr(0.14, 0.9, 0.95)
FLAMES = Numerals(height=0.52, weight=2, flames=(1, 2))
LOOKS = {
    "ivory": IVORY,
    "red": replace(IVORY, body=RED, ink=WHITE),
    "translucent": replace(IVORY, body=RED, ink=WHITE, clarity=0.7, ball=1.8, rounding=0.1),
    "worn": replace(IVORY, wear=0.4, dirt=0.3),
    "white numerals": replace(IVORY, body=BLACK, ink=WHITE, marks=FLAMES, ball=1.8),
    "yellow numerals": replace(
        IVORY, body=BLACK, ink=YELLOW, marks=replace(FLAMES, six_mark="dot"), ball=1.8
    ),
    "red numerals": replace(IVORY, ink=RED, marks=FLAMES, ball=1.8),
}


def tray_of(*values, seed=0, look=IVORY):
    tray = RenderedTray(seed, look, size=(800, 600))
    tray.place(values)
    return tray


def read_in_range(folder):
    return _untimed(Reader(), folder, filter(_is_in_range, _labels(folder)))


@pytest.fixture(scope="module")
def real_results(real_dice):
    return read_in_range(real_dice)


@pytest.mark.parametrize(
    ("kind", "right", "sure", "wrong_yet_sure"),
    [("pips", 0.98, 0.9, 2), ("numerals", 0.95, 0.85, 1)],
)
def test_real_photos_are_read(real_results, kind, right, sure, wrong_yet_sure):
    """Two pip photos are read surely against labels that appear to be wrong."""
    results = [result for result in real_results if result.label["kind"] == kind]
    assert sum(result.is_right for result in results) >= right * len(results) > 0
    assert sum(result.reading.sure for result in results) >= sure * len(results)
    assert sum(result.reading.sure and not result.is_right for result in results) <= wrong_yet_sure


@pytest.mark.parametrize("look", LOOKS)
def test_every_face_of_each_make_is_read(reader, look):
    reading = reader.read(tray_of(1, 2, 3, 4, 5, 6, look=LOOKS[look]).picture())
    assert reading.values == [1, 2, 3, 4, 5, 6]
    assert reading.sure or look == "worn"  # that make has stains as dark as its pips


@pytest.mark.parametrize("value", [1, 2, 3])
def test_a_die_is_read_though_the_finder_saw_only_its_pips(monkeypatch, reader, value):
    tray = tray_of(value, look=replace(IVORY, body=BLACK, ink=WHITE, marks=Pips(0.24, 0.5)))
    tray.dice = [replace(tray.dice[0], x=0, y=0, spin=0)]
    picture = tray.picture()
    _, _, _, centres = cv2.connectedComponentsWithStats((picture.min(axis=2) > 170).astype("u1"))
    pips = [Find(x, y, tray.edge * 0.27, 0.7) for x, y in centres[1:]]
    monkeypatch.setattr(Finder, "find", lambda *_: (pips, 0.3))
    assert (len(pips), reader.read(picture).values) == (value, [value])


def test_a_die_that_the_finder_placed_badly_is_not_dropped(monkeypatch, reader):
    picture = tray_of(2, 4, 6).picture()
    *plain, last = reader.read(picture).dice
    finds = [Find(die.x, die.y, die.size, 0.9) for die in plain]
    finds.append(Find(last.x, last.y + last.size * 0.4, last.size, 0.7))
    monkeypatch.setattr(Finder, "find", lambda *_: (finds, 0.3))
    assert reader.read(picture).values == [2, 4, 6]


def test_half_a_face_at_a_photos_edge_is_marked_but_not_counted(reader):
    picture = tray_of(2, 4, 6).picture()
    first, *others = sorted(reader.read(picture).dice, key=lambda die: die.x)
    edge = round(first.x - first.size * 0.1)
    reading = reader.read(np.ascontiguousarray(picture[:, edge:]))
    assert reading.values == sorted(die.value for die in others)
    assert not reading.sure and reading.suspects


def test_a_die_whose_middle_is_beyond_the_edge_spoils_a_throw_but_not_a_photo(monkeypatch, reader):
    picture = tray_of(2, 4, 6).picture()
    faces = reader._search.faces_in(picture, None)
    faces[-1].x = -faces[-1].size / 10
    monkeypatch.setattr(reader._search, "faces_in", lambda *_: faces)
    photo, throw = reader.read(picture), reader.read(picture, 3)
    assert (len(photo.dice), photo.sure, throw.sure) == (2, True, False)


def test_a_weak_find_unlike_the_plain_dice_is_not_read(monkeypatch, reader):
    picture = tray_of(2, 4).picture()
    finds = [Find(die.x, die.y, die.size, 0.9) for die in reader.read(picture).dice]
    speck, read, seen = Find(20, 20, finds[0].size / 3, 0.45), FaceReader.read, []
    monkeypatch.setattr(Finder, "find", lambda *_: ([*finds, speck], 0.3))
    monkeypatch.setattr(FaceReader, "read", lambda *given: seen.extend(given[2]) or read(*given))
    assert (reader.read(picture).values, seen) == ([2, 4], finds)


@pytest.mark.parametrize(("growth", "values"), [(1, [2, 4, 6]), (1.45, [2, 4])])
def test_a_clear_face_that_was_barely_found_counts_if_it_is_the_size_of_the_others(
    monkeypatch, reader, growth, values
):
    picture = tray_of(2, 4, 6).picture()
    faces = sorted(reader._search.faces_in(picture, None), key=lambda face: face.value)
    faces[-1].score, faces[-1].size = 0.33, faces[-1].size * growth
    monkeypatch.setattr(reader._search, "_read_fresh", lambda *_: faces)
    reading = reader.read(picture)
    assert (reading.values, reading.sure) == (values, True)


def test_a_die_that_shows_its_side_to_a_low_camera_is_counted_once(monkeypatch, reader):
    picture = tray_of(2, 4).picture()
    top, side = sorted(reader._search.faces_in(picture, None), key=lambda face: face.value)
    top.leans, side.leans = [-0.7j], [0.2j]
    side.x, side.y, side.score = top.x, top.y + top.size, 0.4
    monkeypatch.setattr(reader._search, "_read_fresh", lambda *_: [top, side])
    reading = reader.read(picture)
    assert (reading.values, reading.sure) == ([2], True)


@pytest.mark.parametrize(
    ("body", "ink", "overlay"), [(RED, WHITE, cv2.max), (WHITE, BLACK, cv2.min)]
)
def test_filters_settle_a_value_through_which_the_far_side_shows(
    monkeypatch, reader, body, ink, overlay
):
    top, far = (tray_of(n, look=replace(IVORY, body=body, ink=ink)).picture() for n in (3, 4))
    shares = np.linspace(0.2, 0.34, 15)
    pictures = [overlay(top, cv2.addWeighted(top, 1 - share, far, share, 0)) for share in shares]

    def sure_values():
        return [each.values for each in map(reader.read, pictures) if each.sure]

    filtered = sure_values()
    monkeypatch.setattr(FaceReader, "_read_filtered", lambda *_: None)
    assert filtered.count([3]) > sure_values().count([3])


@pytest.mark.parametrize(("odds", "marked"), [([0.9, 0.1, 0.1], 1), ([0.9, 0.7, 0.1], 0)])
def test_what_makes_most_dice_seem_stacked_is_the_light(monkeypatch, reader, odds, marked):
    answers = iter(odds)
    monkeypatch.setattr(FaceReader, "stacked", lambda *_: next(answers))
    assert sum(bool(die.doubt) for die in reader.read(tray_of(2, 4, 6).picture()).dice) == marked


@pytest.mark.parametrize(("leaning", "marked"), [(1, 1), (3, 3), (4, 0)])
def test_many_dice_that_lean_alike_are_not_cocked(leaning, marked):
    faces = [Face(50, 50, 10, 1, leans=[-0.5j * (n < leaning)]) for n in range(12)]
    assert sum(cocked(faces, 100, 100)) == marked


def test_a_picture_that_is_folded_as_bytes_gives_what_its_floats_do(reader):
    picture, network = tray_of(5).picture(), Network(MODEL_FOLDER / "faces.onnx")
    (die,) = reader.read(picture).dice
    crop = face_crop(picture, die.x, die.y, die.size)
    assert network._see(crop) == pytest.approx(network.run(standardise(crop)[None])[0], abs=0.02)


def test_fifteen_dice(reader):
    values = sorted([1, 2, 3, 4, 5, 6, 6, 5, 4, 3, 2, 1, 2, 4, 6])
    assert reader.read(tray_of(*values).picture()).values == values


def test_dice_flush_in_a_row(reader):
    tray = tray_of(2, 6, 3)
    tray.dice = [replace(d, x=n * d.edge * 1.02, y=0, spin=0) for n, d in enumerate(tray.dice)]
    assert reader.read(tray.picture()).values == [2, 3, 6]


@pytest.mark.parametrize("scale", [0.4, 1, 5])
def test_places_and_sizes_are_in_the_pictures_own_pixels(reader, scale):
    tray = tray_of(5)
    tray.dice = [replace(tray.dice[0], x=0, y=0)]
    (die,) = reader.read(cv2.resize(tray.picture(), None, fx=scale, fy=scale)).dice
    assert (die.x / scale, die.y / scale) == pytest.approx((400, 300), abs=14)
    assert die.size / scale == pytest.approx(tray.edge * 1.05, rel=0.12)


def test_colours_are_reported(reader):
    (die,) = reader.read(tray_of(1, look=LOOKS["red"]).picture()).dice
    body, marks = (list(bytes.fromhex(colour[1:])) for colour in (die.body_colour, die.mark_colour))
    assert body[0] > 2 * max(body[1:]) and min(marks) > 150


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 2), (480, 640)])
def test_a_blank_picture_of_any_shape_has_no_dice(reader, shape):
    assert reader.read(np.full((*shape, 3), 90, np.uint8)) == Reading((), True)


@pytest.mark.parametrize("expect", [0, 1, 3])
def test_an_unexpected_count_is_unsure_and_no_die_is_invented_or_dropped(reader, expect):
    reading = reader.read(tray_of(2, 5).picture(), expect)
    assert (reading.values, reading.sure) == ([2, 5], False)


def mishap(kind, seed):
    tray = tray_of(seed + 1, seed=seed)
    die = replace(tray.dice[0], x=0, y=0)
    on_top = replace(die, value=6 - seed, x=die.edge * 0.3, spin=die.spin + 35, lift=die.edge)
    tray.dice = {
        "cocked": [replace(die, tip=40, tip_towards=die.spin)],
        "stacked": [die, on_top],
        "cut off": [replace(die, x=372)],
        "half hidden": [die],
    }[kind]
    canvas = as_alpha(tray.picture())
    if kind == "half hidden":
        add_hand(canvas, np.array([372, 300 + die.edge * 4.85]), -np.pi / 2, die.edge)
    return to_image(canvas)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", ["cocked", "stacked", "cut off", "half hidden"])
def test_a_mishap_at_the_table_is_marked_and_never_guessed(reader, kind, seed):
    """There the count is known, and how flat dice lean. A lone photo may lack both clues."""
    usual = UsualLean()
    reader.read(tray_of(1, 2, 3, 4, 5, seed=seed).picture(), None, usual)
    reading = reader.read(mishap(kind, seed), 1 + (kind == "stacked"), usual)
    assert not reading.sure and any(die.doubt for die in reading.dice + reading.suspects)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", ["cocked", "cut off", "half hidden"])
def test_a_mishap_in_a_lone_photo_is_marked(reader, kind, seed):
    reading = reader.read(mishap(kind, seed))
    assert not reading.sure and any(die.doubt for die in reading.dice + reading.suspects)


def glare(image):
    return cv2.circle(image.copy(), (60, 60), 110, (255, 255, 255), -1)


@pytest.mark.parametrize(
    ("fault", "sentences"),
    [
        (lambda image: image, ()),
        (lambda image: image // 5, (advice.DARK,)),
        (lambda image: cv2.GaussianBlur(image, (0, 0), 5), (advice.BLURRED,)),
        (
            lambda image: cv2.resize(image, (220, 165), interpolation=cv2.INTER_AREA),
            (advice.SMALL,),
        ),
        (glare, (advice.GLARE,)),
    ],
)
def test_advice_names_what_is_wrong_with_the_picture(reader, fault, sentences):
    image = fault(tray_of(2, 3, 5).picture())
    assert advice.advice(image, reader.read(image)) == sentences


def test_a_die_on_a_seam_of_a_picture_that_is_searched_in_parts_is_found_once():
    tray = tray_of(1, 2, 3, 4, 5)
    spots = ((0, 0), (-200, 0), (200, 0), (0, 150), (-200, -200))
    tray.dice = [replace(die, x=x, y=y) for die, (x, y) in zip(tray.dice, spots, strict=True)]
    finder, picture = Finder(MODEL_FOLDER / "finder.onnx"), tray.picture()
    whole, parts = (finder.find(picture, area)[0] for area in (USUAL, FINE))
    found = [find for find in parts if find.score > 0.6]
    assert len(found) == 5
    for find in found:
        assert min(math.hypot(find.x - one.x, find.y - one.y) for one in whole) < tray.edge * 0.15


def test_the_model_is_small():
    assert 0 < sum(file.stat().st_size for file in MODEL_FOLDER.iterdir()) <= 3_000_000


def test_a_released_model_with_no_unknown_face_still_reads(monkeypatch):
    run = Network._forward
    monkeypatch.setattr(Network, "_forward", lambda *given: run(*given)[:, :13])
    reading = Reader().read(tray_of(1, 2, 3, 4, 5, 6).picture())
    assert (reading.values, reading.sure) == ([1, 2, 3, 4, 5, 6], True)


@pytest.fixture(scope="module")
def harder_results(real_dice):
    return read_in_range(real_dice / "harder")


def test_the_harder_photos_are_read(harder_results):
    results = [r for r in harder_results if r.label["kind"] in ("pips", "numerals")]
    assert sum(result.is_right for result in results) >= 0.95 * len(results) > 0
    assert sum(result.reading.sure for result in results) >= 0.85 * len(results)
    assert sum(result.reading.sure and not result.is_right for result in results) <= 1


def test_what_is_no_ordinary_die_gets_no_sure_wrong_value(harder_results):
    results = [r for r in harder_results if r.label["kind"] not in ("pips", "numerals")]
    assert len(results) > 70
    assert sum(result.reading.sure and not result.is_right for result in results) <= 1


@pytest.mark.parametrize("is_dark", [False, True])
def test_matt_dice_that_look_as_flat_as_a_print_are_dice(reader, is_dark):
    body, ink = (BLACK, WHITE) if is_dark else (WHITE, BLACK)
    look = replace(IVORY, body=body, ink=ink, gloss=0, ink_gloss=0, dimple=0, ball=1.8)
    tray = tray_of(1, 2, 3, 4, 5, 6, look=look)
    floor = as_alpha(np.full((600, 800, 3), 110, np.uint8))
    scene = Scene(floor, Viewpoint(800, 600, 20_000, 0, 0), random_light(np.random.default_rng(1)))
    scene.add_dice(tray.dice)
    reading = reader.read(scene.picture())
    assert (reading.values, reading.sure) == ([1, 2, 3, 4, 5, 6], True)


def test_a_finder_that_has_let_go_of_its_large_buffers_reads_just_the_same():
    tray, reader = RenderedTray(6), Reader()
    tray.place([1, 4, 6])
    picture = tray.picture()
    before, large = reader.read(picture), reader._finder._network
    reader._finder._rest()
    small = reader._finder._network
    reader._finder._rest()
    assert large is not small is reader._finder._network
    assert reader.read(picture) == before and len(before.dice) == 3
