import weakref
from itertools import chain, repeat

import pytest

from companion.app._tray_loop import TrayLoop
from companion.app.camera_messages import CameraNeeds, _Area
from companion.storage.settings import Settings
from vision.events import values_of
from vision.render.tray import RenderedTray


@pytest.mark.parametrize(("has_kit", "frames_kept"), [(False, 1), (True, 0)])
def test_until_the_board_is_found_a_throw_is_read_with_no_frame_kept(has_kit, frames_kept):
    wanted, tray = CameraNeeds(2, Settings()), RenderedTray(1)
    loop, events, frames, most = TrayLoop(wanted), [], [], 0
    loop.take(wanted, _Area(), has_kit)
    resting = (tray.picture() for _ in repeat(None, 10))
    for number, picture in enumerate(chain([tray.picture()], tray.throw([2, 5]), resting)):
        frame = picture.copy()
        frames.append(weakref.ref(frame))
        events.append(loop.see(frame, number / 30, must_read=False))
        del frame
        most = max(most, sum(one() is not None for one in frames))
    assert [values_of(event.thrown) for event in events if event] == [[2, 5]]
    assert most == frames_kept
