"""Reads a fixed camera's frames with what it has learnt of its scene."""

from statistics import median

from vision._changes import Changes, Focus, Thumbnail
from vision.appearance import _glimpse_of, _grey, look_of
from vision.events import DieReading, Reading
from vision.finder import Find
from vision.pixels import Array, Image
from vision.reader import Reader
from vision.tracking import ALIKE, UNTOUCHED, apart

UNMOVED = 0.97  # a face so like its last picture is not read again
GONE = 0.3
OUT_OF_SCALE = 2.2
TRUSTED = 0.8  # stands in for the finder's score where a die was seen before


class SceneReader:
    """Looks only where the picture differs both from its last rest and from the empty scene."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._focus = Focus()

    def begin(self, image: Image) -> Reading:
        """Reads the whole of a scene that is new."""
        self._focus.changes, self._focus.size = None, 0.0
        reading = self._read(image)
        self._empty = Thumbnail(image)
        self._empty.leave_out(reading.dice + reading.suspects)
        self.rest(image, reading)
        self._first = self._image
        return reading

    def rest(
        self,
        image: Image,
        reading: Reading,
        thrown: tuple[DieReading, ...] = (),
        has_dice: bool = False,
        grey: Array | None = None,
    ) -> None:
        """Notes what the tray now looks like. One whose dice are only covered is not empty."""
        self._image = _grey(image) if grey is None else grey
        self._last, self._reading = Thumbnail(image), reading
        if not (has_dice or reading.dice or reading.suspects):
            self._empty = self._last
        if sizes := [die.size for die in thrown if not die.doubt]:
            self._focus.size = median(sizes)

    def read(self, image: Image, looks: list[Reading]) -> Reading:
        """`looks` are the earlier readings of this same still scene."""
        known, focus, thumbnail = self._reading, self._focus, Thumbnail(image)
        if len(looks) == 1 and self._confirms(image, thumbnail, looks[0]):
            return looks[0]
        focus.changes = changes = Changes(thumbnail, {self._last, self._empty})
        unmoved: list[DieReading] = []
        places: list[DieReading] = []
        for die in known.dice + known.suspects:
            likeness = _likeness(self._image, image, die)
            if likeness < GONE or self._is_scenery(image, die):
                continue  # whatever lies there now is among the changes
            least = UNMOVED if changes.cover(_find(die)) else UNTOUCHED
            (unmoved if likeness > least else places).append(die)
        if looks:
            places = [die for die in looks[-1].dice + looks[-1].suspects if die not in unmoved]
        focus.places = [_find(die) for die in places]
        focus.has_searched, focus.is_thorough = bool(looks), len(looks) > 1
        fresh = self._read(image)

        def joined(new: tuple[DieReading, ...], old: tuple[DieReading, ...]) -> list[DieReading]:
            others = [die for die in new if not any(_is_same(die, kept) for kept in unmoved)]
            return others + [die for die in old if die in unmoved]

        reading = _reading(joined(fresh.dice, known.dice), joined(fresh.suspects, known.suspects))
        if not looks:
            self._first_look = thumbnail, [_glimpse_of(image, die) for die in reading.dice]
        return reading

    def without_scenery(self, image: Image, reading: Reading) -> Reading:
        """For a reading of the whole picture."""
        dice, suspects = (
            [die for die in group if not self._is_scenery(image, die)]
            for group in (reading.dice, reading.suspects)
        )
        is_whole = len(dice + suspects) == len(reading.dice + reading.suspects)
        return reading if is_whole else _reading(dice, suspects)

    def _confirms(self, image: Image, thumbnail: Thumbnail, reading: Reading) -> bool:
        """Whether the first look was sure, and this picture shows just the same."""
        thumbnail_before, faces_before = self._first_look
        faces = (_glimpse_of(image, die) for die in reading.dice)
        return (
            reading.sure
            and all(old @ new > UNMOVED for old, new in zip(faces_before, faces, strict=True))
            and thumbnail.is_same_as(thumbnail_before)
        )

    def _read(self, image: Image) -> Reading:
        """A tray has room for five dice, so a doubtful one that fills it is the blur of several."""
        reading, largest = self._reader.read(image, None, self._focus), min(image.shape[:2]) / 2
        blurs = tuple(die for die in reading.dice if die.doubt and die.size > largest)
        dice = tuple(die for die in reading.dice if die not in blurs)
        return Reading(dice, reading.sure, reading.suspects + blurs)

    def _is_scenery(self, image: Image, die: DieReading) -> bool:
        """It was there from the first, and is not like the dice that have been thrown since."""
        if not self._focus.size or image.shape[:2] != self._first.shape:
            return False
        is_in_scale = 1 / OUT_OF_SCALE < die.size / self._focus.size < OUT_OF_SCALE
        is_odd = not is_in_scale or die.doubt == "may not be a die"
        return is_odd and _likeness(self._first, image, die) > (UNTOUCHED if is_in_scale else ALIKE)


def _find(die: DieReading) -> Find:
    """A second look must not be surer that it is a die merely because there was a first."""
    is_shaky = die.doubt == "may not be a die"
    return Find(die.x, die.y, die.size, 0.3 + 0.3 * die.confidence if is_shaky else TRUSTED)


def _likeness(before: Image, now: Image, die: DieReading) -> float:
    return float(look_of(before, die) @ look_of(now, die))


def _is_same(first: DieReading, second: DieReading) -> bool:
    return apart(first, second) < 0.5 and 0.5 < first.size / second.size < 2


def _reading(dice: list[DieReading], suspects: list[DieReading]) -> Reading:
    in_order = tuple(sorted(dice, key=lambda die: (die.value, die.x)))
    return Reading(in_order, not suspects and not any(die.doubt for die in dice), tuple(suspects))
