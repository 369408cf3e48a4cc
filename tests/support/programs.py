"""Listening to the table as other programs do: on its stream, and through a real broker."""

import getpass
import json
import os
import select
import shutil
import signal
import socket
import subprocess
from contextlib import suppress
from typing import NamedTuple

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from bench.server import free_port
from tests.support import absent, eventually


def parsed(chunk):
    """The name and the content of each event that has data."""
    events = []
    for block in chunk.decode().split("\n\n"):
        fields = dict(line.split(": ", 1) for line in block.splitlines())
        if "data" in fields:
            events.append((fields.get("event", "message"), json.loads(fields["data"])))
    return events


class Broker:
    """A mosquitto on loopback, which can be stopped and started again on its port."""

    def __init__(self, folder):
        self._program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        if not self._program:
            absent("mosquitto is not installed")
        self.folder, self._process = folder, None
        self.port = free_port()
        self.address = f"mqtt://127.0.0.1:{self.port}"

    def start(self, *options):
        lines = [f"user {getpass.getuser()}", f"listener {self.port} 127.0.0.1"]
        config = self.folder / "mosquitto.conf"
        config.write_text("\n".join([*lines, *(options or ["allow_anonymous true"])]) + "\n")
        self._process = subprocess.Popen([self._program, "-c", config], stderr=subprocess.DEVNULL)
        eventually(self._is_listening)

    def start_with_password(self, user, password):
        file = self.folder / "passwords"
        subprocess.run(["mosquitto_passwd", "-b", "-c", file, user, password], check=True)
        self.start(f"password_file {file}")

    def freeze(self):
        self._process.send_signal(signal.SIGSTOP)
        os.waitpid(self._process.pid, os.WUNTRACED)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)

    def close(self):
        if self._process:
            self._process.kill()
            self._process.wait()

    def _is_listening(self):
        assert self._process.poll() is None, "mosquitto did not start"
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


class Heard(NamedTuple):
    topic: str
    content: object
    qos: int
    is_retained: bool


class Listener:
    """Subscribes to every topic, and hears each message with the QoS that it was sent with."""

    def __init__(self, broker):
        self.heard, answers = [], []
        self._client = client = Client(CallbackAPIVersion.VERSION2)
        client.on_subscribe = lambda *_: answers.append(True)
        heard = self.heard
        client.on_message = lambda _client, _data, message: heard.append(_heard(message))
        client.connect("127.0.0.1", broker.port, keepalive=600)
        client.subscribe("#", qos=1)
        self.until(lambda: answers)

    def on(self, topic):
        return [one.content for one in self.heard if one.topic == f"table-companion/{topic}"]

    def until(self, check):
        def has_happened():
            while select.select([self._client.socket()], [], [], 0)[0]:
                assert not self._client.loop(0)
            return check()

        return eventually(has_happened)

    def close(self):
        self._client.disconnect()


def _heard(message):
    text = message.payload.decode()
    content = json.loads(text) if text.startswith("{") else text
    return Heard(message.topic, content, message.qos, bool(message.retain))
