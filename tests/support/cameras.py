"""Stand-ins for cameras: Linux's lists of them, and an MJPEG server on loopback."""

import base64
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

from hardware import _webcams

PASSWORD = "hunter2"


def jpeg(width=320, height=240, level=128):
    return cv2.imencode(".jpg", np.full((height, width, 3), level, np.uint8))[1].tobytes()


class Sockets:
    """The video nodes of /sys and /dev, in a folder."""

    def __init__(self, root, monkeypatch):
        self.nodes, self.devices = root / "sys", root / "dev"
        (self.devices / "v4l" / "by-id").mkdir(parents=True)
        monkeypatch.setattr(_webcams, "NODES", self.nodes)
        monkeypatch.setattr(_webcams, "DEVICES", self.devices)

    def plug_in(self, number, name, bus="usb:v046D", index=0, link=None):
        node = self.nodes / f"video{number}"
        (node / "device").mkdir(parents=True)
        for file, text in (("name", name), ("index", index), ("device/modalias", bus)):
            (node / file).write_text(f"{text}\n")
        (device := self.devices / node.name).touch()
        if link:
            (device := self.devices / "v4l" / "by-id" / link).symlink_to(f"../../{node.name}")
        return str(device)


class MjpegServer(ThreadingHTTPServer):
    """Sends `picture` over and over to whoever knows the password, unless it is stalled."""

    opening = b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=next\r\n\r\n"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _MjpegHandler)
        self.picture, self.sent = jpeg(), 0
        self.is_stalled = self.is_closing = False
        self.address = f"http://ann:{PASSWORD}@127.0.0.1:{self.server_port}/video?pin={PASSWORD}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def frame(self):
        picture = self.picture
        head = b"--next\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
        return head % len(picture) + picture + b"\r\n"

    def __exit__(self, *error):
        self.is_closing = True
        self.shutdown()
        self.server_close()


class VideoServer(MjpegServer):
    """Sends a white picture as video that is not made of JPEGs."""

    opening = b"HTTP/1.0 200 OK\r\n\r\nYUV4MPEG2 W320 H240 F30:1 Cmono\n"

    def frame(self):
        return b"FRAME\n" + b"\xff" * (320 * 240)


class _MjpegHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        word = base64.b64encode(f"ann:{PASSWORD}".encode()).decode()
        if self.headers["Authorization"] != f"Basic {word}":
            self.wfile.write(b'HTTP/1.0 401 No\r\nWWW-Authenticate: Basic realm="x"\r\n\r\n')
            return
        with suppress(OSError):
            self.wfile.write(self.server.opening)
            while not self.server.is_closing:
                if not self.server.is_stalled:
                    self.wfile.write(self.server.frame())
                    self.server.sent += 1
                time.sleep(1 / 30)
