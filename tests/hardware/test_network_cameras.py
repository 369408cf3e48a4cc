"""A stream from a loopback server, and a phone's frames through their pipe."""

from contextlib import closing

import pytest

from companion.app._phone_pipe import fed
from companion.app.devices import CameraChoice
from companion.camera._phone import PhoneFeed
from hardware._network_cameras import PhoneCamera, StreamCamera
from hardware.signals import DeviceError
from tests.support import eventually
from tests.support.cameras import PASSWORD, MjpegServer, VideoServer, jpeg


def send_for_a_while(server, picture):
    server.picture, enough = picture, server.sent + 30
    eventually(lambda: server.sent > enough)


def test_frames_that_came_while_the_reader_was_busy_are_skipped():
    with MjpegServer() as server, closing(StreamCamera(server.address, "It", 30)) as camera:
        assert camera.read()[0].shape == (240, 320, 3)
        for level in (40, 200):  # a second of each, which nobody reads
            send_for_a_while(server, jpeg(level=level))
        assert camera.read()[0].mean() == pytest.approx(200, abs=4)


def test_a_jpeg_without_its_huffman_tables_is_read_as_webcams_send_it():
    whole = jpeg(level=200)
    bare = whole[: whole.index(b"\xff\xc4")] + whole[whole.index(b"\xff\xda") :]
    with MjpegServer() as server, closing(StreamCamera(server.address, "It", 30)) as camera:
        send_for_a_while(server, bare)
        assert camera.read()[0].mean() == 200


def test_a_jpeg_in_a_stream_that_is_cut_short_is_no_picture():
    with MjpegServer() as server, closing(StreamCamera(server.address, "It", 2)) as camera:
        send_for_a_while(server, jpeg()[:-100])
        with pytest.raises(DeviceError, match="It stopped sending"):
            camera.read()
        send_for_a_while(server, jpeg(level=200))
        assert camera.read()[0].mean() == 200


def test_video_that_is_not_mjpeg_is_read():
    with VideoServer() as server, closing(StreamCamera(server.address, "It", 30)) as camera:
        image = camera.read()[0]
    assert (image.shape, image.min()) == ((240, 320, 3), 255)


@pytest.mark.parametrize("fault", ["is_stalled", "is_closing"])
def test_a_stream_that_stalls_or_ends_says_so(fault):
    with MjpegServer() as server, closing(StreamCamera(server.address, "It", 2)) as camera:
        camera.read()
        setattr(server, fault, True)
        with pytest.raises(DeviceError, match="It stopped sending"):
            for _ in range(100):
                camera.read()


def test_a_wrong_password_is_refused():
    with MjpegServer() as server, pytest.raises(DeviceError, match="its password"):
        StreamCamera(server.address.replace(PASSWORD, "other"), "It")


def test_a_phone_gives_its_newest_frame_and_a_broken_one_is_no_picture(clock):
    feed = PhoneFeed("tray", clock)
    feed.is_wanted = True
    with fed(CameraChoice("phone"), feed) as choice:
        camera = PhoneCamera(choice.frames, stall_seconds=0.3)
        for level in (40, 200):
            clock.advance(0.1)
            feed.put("a", jpeg(level=level))
        assert camera.read()[0].mean() == 200
        whole = jpeg(level=90)
        for padded in (whole + bytes(50), whole[:-2] + bytes(50) + whole[-2:]):
            clock.advance(0.1)
            feed.put("a", padded)
            assert camera.read()[0].mean() == 90
        for broken in (whole[:200], whole[:200] + whole[-2:], whole[:-100]):
            clock.advance(0.1)
            feed.put("a", broken)
            with pytest.raises(DeviceError, match="The phone stopped"):
                camera.read()
