"""Plays the evenings, and fails if a device stays away or anything creeps up."""

import os
import random
import re
import signal
import socket
import statistics
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle
from pathlib import Path
from typing import Any

import click

from bench._games import BOARD_GAMES
from bench.server import Served, Usage, command_of, served
from bench.soak.cameras import SEED, Phone, Stream, film_of
from bench.soak.devices import Broker, Device, SoundCard, UsbPanel
from companion.app._speaker.process import COMMAND as SPEAKER_COMMAND
from companion.editions import stand_in_file
from companion.games import GAMES

VIEWERS = 6
AWAY_SECONDS = 6  # long enough for each device to be missed
SAMPLE_SECONDS = 0.1
REST_SECONDS = 7  # a whole film, since a reading needs more
MOST_GROWTH = 1.1
MOST_MEGABYTES = 200  # with one camera


def _start(server: Served, game: str) -> dict[str, Any]:
    server.api("editions")  # as the page for a new game does
    return server.start(game, edition=f"our-{game}", seed=SEED, pieces="camera", auto=True)


def _load_page(server: Served, path: str) -> None:
    """With the files and pictures that it names, as a browser would."""
    page = server.request(path).decode()
    for named in {*re.findall(r'(?:src|href)="(/static/[^"#]+|/join.svg)', page)}:
        server.request(named)


def _play(server: Served, panel: UsbPanel, actions: int, rng: random.Random) -> Counter[str]:
    """Viewers join and vanish meanwhile. It tells where the logged inputs came from."""
    viewers: list[socket.socket] = []
    view, sources = server.api("table"), dict[int, str]()
    for number in range(actions):
        if number % 40 == 0:
            _load_page(server, rng.choice(("/", "/table", f"/rules/{view['game']}")))
            viewers.append(server.stream(f"live&patches&seat={rng.randint(1, 4)}"))
            viewers[-1].setblocking(False)
            if len(viewers) > VIEWERS:
                viewers.pop(0).close()
        if number % 25 == 0:
            panel.press()
            server.request("/api/camera/picture")
            time.sleep(0.5)  # or no sound would get as far as the speaker
        view = _start(server, view["game"]) if view["over"] else view
        move = {"revision": view["revision"], "id": rng.choice(view["actions"])["id"]}
        answer = server.api("actions", move)
        view = answer if "error" not in answer else server.api("table")
        sources |= {row["revision"]: row["source"] for row in view["history"]}
        for viewer in viewers[1:]:  # the oldest has stopped listening
            with suppress(BlockingIOError):
                viewer.recv(1 << 20)
    for viewer in viewers:
        viewer.close()
    return Counter(sources.values())


def _pull_and_put_back(server: Served, devices: Sequence[Device], must_kill: bool) -> None:
    for device in devices:
        device.pull()
    for mark in ("spawn_main", SPEAKER_COMMAND[-1]) * must_kill:  # the cameras and the speaker
        for pid in server.children:
            if mark in command_of(pid):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
    time.sleep(AWAY_SECONDS)
    for device in devices:
        device.plug_in()
        device.uses = 0
    server.await_devices()


@contextmanager
def _sampling(server: Served) -> Iterator[list[Usage]]:
    """The list grows for as long as this is open."""
    samples, stop = list[Usage](), threading.Event()

    def sample() -> None:
        while not stop.wait(SAMPLE_SECONDS):
            samples.append(server.usage())

    with ThreadPoolExecutor(1) as pool:
        sampler = pool.submit(sample)
        try:
            yield samples
        finally:
            stop.set()
            sampler.result()


def _at_rest(server: Served) -> Usage:
    """The medians, while the camera reads on."""
    with _sampling(server) as samples:
        time.sleep(REST_SECONDS)
    return Usage(*map(statistics.median_high, zip(*samples, strict=True)))


def _is_flat(second: Usage, last: Usage) -> bool:
    ratios = [late / early for early, late in zip(second, last, strict=True)]
    click.echo("The last evening against the second, for memory, threads and files: ", nl=False)
    click.echo(", ".join(f"{ratio:.2f}" for ratio in ratios))
    return max(ratios) <= MOST_GROWTH


@click.command()
@click.option("--evenings", default=10, type=click.IntRange(2))
@click.option("--actions", default=1000, help="In each evening.")
@click.option("--board-camera", is_flag=True, help="A second phone takes the board.")
@click.option("--stream", is_flag=True, help="The first camera is a network camera.")
def main(evenings: int, actions: int, board_camera: bool, stream: bool) -> None:
    rng, usages, is_missed = random.Random(1), [], False
    films = {game: film_of(game) for game in BOARD_GAMES}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        panel, card, broker = UsbPanel(folder / "port"), SoundCard(folder / "card"), Broker()
        for device in (panel, card, broker):
            device.plug_in()
            stack.callback(device.pull)
        network_camera = Stream()
        options = ["--camera", network_camera.address if stream else "phone"]
        options += ["--panel", f"serial:{panel.path}"]
        options += ["--speaker", card.alsa_name, *["--board-camera", "phone"] * board_camera]
        settings = (["pins", "--ring", "24"], ["mqtt", f"127.0.0.1:{broker.port}"])
        editions = {f"editions/our-{game}.toml": stand_in_file(GAMES[game]) for game in films}
        server = stack.enter_context(served(*options, after=settings, files=editions))
        cameras: list[Phone | Stream] = [network_camera if stream else Phone(server, "tray")]
        cameras += [Phone(server, "board")] * board_camera
        for camera in cameras:
            camera.film = next(iter(films.values()))
            camera.plug_in()
            stack.callback(camera.pull)
        devices = [panel, card, broker, *cameras]
        for evening, game in zip(range(1, evenings + 1), cycle(films), strict=False):
            with _sampling(server) as samples:
                _start(server, game)
                sources = _play(server, panel, actions // 4, rng)
                for camera in cameras:
                    camera.film = films[game]
                # A killed process would hide its own leaks, so most evenings spare them.
                _pull_and_put_back(
                    server, devices, must_kill=evening == 1 or evening == evenings // 2
                )
                sources += _play(server, panel, actions - actions // 4, rng)
                server.await_devices()
                time.sleep(3)  # for the streams to notice that their viewers have gone
                usage = _at_rest(server)
            sizes = sorted(sample.megabytes for sample in samples)
            usually, most = sizes[len(sizes) * 99 // 100], sizes[-1]
            usages.append(usage)
            uses = {device.name: device.uses for device in devices}
            click.echo(
                f"evening {evening}: {usage.megabytes:.0f} MB at rest, {usually:.0f} at the 99th"
                f" percentile, at most {most:.0f};"
                f" {usage.threads} threads, {usage.files} files; {dict(sources)};"
                f" after the pull {uses}"
            )
            is_missed |= not all(uses.values())
            is_missed |= most > MOST_MEGABYTES and not board_camera
    raise SystemExit(not _is_flat(usages[1], usages[-1]) or is_missed)


main()
