"""Frames in, tray events out. The networks run only when the tray has just come to rest."""

from collections.abc import Iterable
from dataclasses import replace

from vision._scenery import SceneReader
from vision.events import DieReading, Reading, TrayEvent
from vision.motion import Motion, MotionMeter
from vision.pixels import Image
from vision.reader import Reader
from vision.tracking import IN_PLACE, Still, Tracker, apart

# Seconds of stillness for each look: frames 2, 3 and 4 at 30 fps. The first picture is read only
# with the second, since a slow Pi sees nothing while it reads, and the dice may be gone by then.
LOOKS_AT = (0.09, 0.09, 0.125)
PATIENCE_SECONDS = 0.2  # how long movement from outside alone holds up the looks
BUMP_SECONDS = 0.45
IN_HAND_SECONDS = 1.5  # dice on an unknown floor wait so long, in case it is a hand
_ON_ARM_SECONDS = 10  # and so long if it has the colour and the reach of one
_ROCKING_SECONDS = 0.29  # what is not quite a die may be one that has not quite stopped
_STALL_SECONDS = (1.0, 0.5)  # how long a frame may be repeated, after no fresh still frame and one
DARKEST = 6


class Watcher:
    """Follows one camera's frames, and says what differs each time the tray comes to rest."""

    def __init__(self, reader: Reader) -> None:
        self.expect: int | None = None  # how many dice the next throw should have
        self.reading = Reading((), True)  # the tray when it was last at rest
        self.is_moving = False
        self._reader = reader
        self._scene = SceneReader(reader)
        self._frame = -1
        self._shape: tuple[int, ...] = ()
        self._meter: MotionMeter | None = None
        self._tracker: Tracker | None = None
        self._seen_at = self._began = self._moved_at = self._patient_until = 0.0
        self._looks: list[Reading] = []
        self._first_picture: Image | None = None
        self._keeps_first_picture = True  # if not, a throw takes one frame longer
        self._late_look_at = IN_HAND_SECONDS
        self._fresh_frames = 0  # since the last movement

    def see(self, image: Image, seconds: float) -> TrayEvent | None:
        """`seconds` is the frame's time on any steady clock. The image must not be reused."""
        self._frame += 1
        unseen_since, self._seen_at = self._seen_at, seconds  # long, after a reading on a slow Pi
        if self._meter is None or image.shape != self._shape:
            self._meter, self._shape, self._tracker = MotionMeter(image), image.shape, None
            self.is_moving, self._looks, self._first_picture = False, [], None
        if self._tracker is None:
            if not _is_blank(image):
                self.reading = self._scene.begin(image)
                self._tracker = Tracker(Still(self._frame, seconds, image, self.reading, False))
            return None
        motion = self._meter.measure(image, seconds)
        if motion is not Motion.NONE and not self.is_moving:
            self.is_moving, self._began = True, unseen_since
            self._tracker._note_stir(seconds)
            self._patient_until = seconds + 2 * PATIENCE_SECONDS
        if motion is Motion.INSIDE:
            self._patient_until = seconds + PATIENCE_SECONDS
        if motion is not Motion.NONE and seconds < self._patient_until:
            self._moved_at, self._looks, self._fresh_frames = seconds, [], 0
        elif not self._meter._is_repeat:
            self._fresh_frames += 1
        if not self.is_moving or self._is_stalled(self._meter, seconds):
            return None
        return self._settle(self._meter, self._tracker, image, seconds)

    def _is_stalled(self, meter: MotionMeter, seconds: float) -> bool:
        """A camera that repeats a frame makes rolling dice seem to lie still."""
        if self._fresh_frames >= len(_STALL_SECONDS) or meter._repeated_at <= self._moved_at:
            return False
        return seconds - self._moved_at < _STALL_SECONDS[self._fresh_frames]

    def read_now(self, image: Image) -> TrayEvent:
        """Reports every die in view as thrown, whether or not it has moved."""
        if self._tracker is None or image.shape != self._shape:
            self._scene.begin(image)
        self.reading = self._scene.without_scenery(image, self._reader.read(image, self.expect))
        self._scene.rest(image, self.reading)
        self._tracker = Tracker(Still(self._frame, self._moved_at, image, self.reading, False))
        self._meter, self._shape, self.is_moving = MotionMeter(image), image.shape, False
        dice, suspects = self._tracker.dice, self.reading.suspects
        return TrayEvent(self._frame, dice, dice, suspects=suspects, is_requested=True)

    def _settle(
        self, meter: MotionMeter, tracker: Tracker, image: Image, seconds: float
    ) -> TrayEvent | None:
        rested, looks = seconds - self._moved_at, self._looks
        if rested < LOOKS_AT[0]:
            self._first_picture = None  # or there would be two for a moment
        if rested < LOOKS_AT[0] and self._keeps_first_picture:
            # Part of a frame would keep the whole frame in memory.
            is_cut_out = getattr(image.base, "nbytes", 0) > image.nbytes
            self._first_picture = image.copy() if is_cut_out else image
        if rested < (*LOOKS_AT, self._late_look_at)[max(len(looks), 1)]:
            return None
        if _is_blank(image):  # the dice are remembered until they can be seen again
            self.is_moving = False
            return None
        if self._waits_for_arm(meter, (die.reading for die in tracker.dice), seconds):
            return None
        if self._first_picture is not None:
            looks.append(self._scene.read(self._first_picture, looks))
            self._first_picture = None
        looks.append(self._scene.read(image, looks))
        if len(looks) == 1 or (len(looks) == 2 and not self._are_enough(tracker, image)):
            return None
        reading = _agreed(looks[-3:])
        if self._waits_for_arm(meter, reading.dice + reading.suspects, seconds):
            return None
        if 0 < sum(tracker.is_new(image, die) for die in reading.dice) < (self.expect or 0):
            reading = self._with_stacks_marked(image, reading)
        is_brief = self._moved_at - self._began <= BUMP_SECONDS
        is_bump = is_brief or meter.entered_at() <= self._began
        still = Still(self._frame, seconds, image, reading, is_bump)
        # A late look may be the first to show that what was in doubt is a die in a hand.
        waited = self._late_look_at if len(looks) > len(LOOKS_AT) else 0
        if (wait := _wait_for(tracker, still)) > waited:
            self._looks = [*looks[-3:], reading][: len(LOOKS_AT)]  # the next look is the late one
            self._late_look_at = wait
            return None
        self.reading, self.is_moving = reading, False
        event = tracker.update(still)
        thrown = event.thrown if event else ()
        self._scene.rest(image, reading, thrown, bool(tracker.dice), tracker._image)
        return event

    def _waits_for_arm(self, meter: MotionMeter, dice: Iterable[DieReading], now: float) -> bool:
        """Begins the looks again if movement from outside has reached any of these dice."""
        if all(meter.stirred_at(die) <= self._moved_at for die in dice):
            return False
        self._moved_at, self._looks, self._first_picture = now, [], None
        self._patient_until = now + 2 * PATIENCE_SECONDS
        return True

    def _with_stacks_marked(self, image: Image, reading: Reading) -> Reading:
        """For a throw that is short of dice: one may lie under another."""
        wary = self._reader.read(image, len(reading.dice) + 1).dice
        marked = [die for die in wary if die.doubt == "not lying clear"]
        dice = tuple(
            replace(
                die, doubt=next((m.doubt for m in marked if apart(m, die) < IN_PLACE), die.doubt)
            )
            for die in reading.dice
        )
        return replace(reading, dice=dice, sure=reading.sure and not marked)

    def _are_enough(self, tracker: Tracker, image: Image) -> bool:
        """Two looks will do if they agree, are sure, and show no throw or the expected one."""
        reading = _agreed(self._looks)
        new = sum(tracker.is_new(image, die) for die in reading.dice)
        doubted = (die for die in reading.dice + reading.suspects if die.doubt)
        is_sure = not any(tracker.is_new(image, die) for die in doubted)
        return is_sure and (self.expect is None or new in (0, self.expect))


def _wait_for(tracker: Tracker, still: Still) -> float:
    """How long the tray must be still before a last look. 0 if the reading can be used now."""
    if tracker.is_in_hand(still):
        return _ON_ARM_SECONDS if tracker._is_on_arm(still) else IN_HAND_SECONDS
    suspects = (die for die in still.reading.suspects if not die.is_unknown)
    return _ROCKING_SECONDS if any(tracker.is_new(still.image, die) for die in suspects) else 0


def _is_blank(image: Image) -> bool:
    """Whether the picture is all black, or all burnt out."""
    level, samples = float(image[::16, ::16].mean()), image[::4, ::4]
    if level < DARKEST:
        return int(samples.max()) < 8 * DARKEST
    return 255 - level < DARKEST and 255 - int(samples.min()) < 8 * DARKEST


def _agreed(looks: list[Reading]) -> Reading:
    """Dice that most looks saw. One is doubtful unless most looks were sure of its value."""
    places: list[list[DieReading]] = []
    for die in (die for look in reversed(looks) for die in look.dice):
        place = next((seen for seen in places if apart(seen[0], die) < 2 * IN_PLACE), None)
        if place is None:
            places.append([die])
        else:
            place.append(die)
    dice: list[DieReading] = []
    suspects = list(looks[-1].suspects)
    for seen in places:
        best = max(seen, key=lambda die: die.confidence)
        doubts = [die.doubt for die in seen if die.doubt]
        is_sure = len({die.value for die in seen}) == 1 and len(seen) - len(doubts) > len(looks) / 2
        best = replace(best, doubt="" if is_sure else (doubts or ["unclear"])[0])
        (dice if len(seen) > len(looks) / 2 else suspects).append(best)
    suspects = [s for s in suspects if all(apart(s, die) > 2 * IN_PLACE for die in dice)]
    return Reading(tuple(dice), not suspects and not any(d.doubt for d in dice), tuple(suspects))
