"""Stand-ins for a phone and a network camera, and the rendered pictures that they send."""

import http.client
import socket
import ssl
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import cycle

from bench.family.games import Sitting, seated
from bench.server import Served, free_port
from bench.soak.devices import Device
from vision.annotate import as_jpeg
from vision.render._table import RenderedTable
from web.kit._parts import kit_of

SEED = 1
_FRAME_SECONDS = 0.15
_REST_FRAMES = 8


def film_of(game: str) -> list[bytes]:
    """That game's starting position, over which dice are thrown and a hand comes and goes."""
    with seated(Sitting(game, players=4, seed=SEED)) as (hub, _, players):
        for _move in players.moves():
            if (open_game := hub.table.now.open_game) and open_game.head.position.round:
                break
        assert open_game and hub.board.expected
        rendered = RenderedTable(kit_of(open_game.game), SEED, (1920, 1080))
        rendered.lay(hub.board.expected)
    pictures = []
    for values in ([3], [1, 2, 4, 5, 6]):
        pictures += [*rendered.throw(values, 3), *rendered.rest(_REST_FRAMES)]
        rendered.rest_hand((0.3, 0.4))
        pictures += [*rendered.lift(frames=3)]
        rendered.rest_hand(None)
        pictures += [*rendered.rest(_REST_FRAMES)]
    return [as_jpeg(picture, 80) for picture in pictures]


class Phone(Device):
    """Sends its film over and over, and counts the pictures that were taken."""

    def __init__(self, server: Served, role: str) -> None:
        self.name, self._server, self._role = f"{role} phone", server, role
        self.film: Sequence[bytes] = ()

    def _serve(self) -> None:
        trusting = ssl.create_default_context()  # the table made its own certificate
        trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
        port, path = self._server.api("cameras")["phone_port"], f"/api/frames/{self._role}?phone=a"
        with closing(http.client.HTTPSConnection("127.0.0.1", port, context=trusting)) as link:
            for picture in cycle(self.film):
                if self._is_out.wait(_FRAME_SECONDS):
                    return
                with suppress(ConnectionError):
                    link.request("POST", path, picture, self._server.headers)
                    answer = link.getresponse()
                    self.uses += bool(answer.read()) and answer.status == 200


class Stream(Device):
    """Sends its film over and over as MJPEG on loopback, and counts the pictures."""

    name = "stream"

    def __init__(self) -> None:
        self._port = free_port()
        self.address = f"http://127.0.0.1:{self._port}/"
        self.film: Sequence[bytes] = ()

    def _serve(self) -> None:
        with socket.create_server(("127.0.0.1", self._port)) as listener:
            listener.settimeout(_FRAME_SECONDS)
            while not self._is_out.is_set():
                with suppress(OSError), listener.accept()[0] as link:
                    self._send_film(link)

    def _send_film(self, link: socket.socket) -> None:
        link.recv(4096)
        link.sendall(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=a\r\n")
        for picture in cycle(self.film):
            if self._is_out.wait(_FRAME_SECONDS):
                return
            head = b"\r\n--a\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
            link.sendall(head % len(picture) + picture)
            self.uses += 1
