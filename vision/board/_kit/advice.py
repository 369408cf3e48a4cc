"""What the players can do so that the camera sees the kit better."""

from collections.abc import Iterator, Mapping

from vision._sights import Kit
from vision.board._kit.reading import Reading
from vision.board._words import listed

SMALLEST_ZOOM = 0.75  # below this, counters are not read at all
_SMALL_ZOOM = 1.05
_DARK = 55  # levels


def advice_on(kit: Kit, readings: Mapping[str, Reading], brightest: float) -> Iterator[str]:
    if max((one.white for one in readings.values()), default=brightest) < _DARK:
        yield "It is too dark to see the board well. Put a light on."
    elif not readings:
        yield (
            "No markers are in view. Print the kit, or set the corners of your own box on the"
            " camera page."
        )
    if not readings:
        return
    if missing := [part.name for part in kit.parts if part.pose and part.name not in readings]:
        yield f"The camera cannot find {listed(missing)}. Keep the black squares in view."
    if cut := [name for name, one in readings.items() if one.is_cut_off]:
        yield f"The picture cuts off {listed(cut)}. Move the board or the camera."
    if min(one.view.lie.zoom for one in readings.values()) < _SMALL_ZOOM:
        yield (
            "The spaces are too small in the picture. Bring the camera closer, or give the board a"
            " camera of its own."
        )
    if glaring := [name for name, one in readings.items() if one.has_glare]:
        yield f"There is glare on {listed(glaring)}. Move the lamp to one side."
