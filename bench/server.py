"""A `companion serve` of the benchmarks' own, on loopback, with a throwaway data folder."""

import http.client
import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

PATIENCE_SECONDS = 120
_FORKED_ONLY = 0x40  # the kernel's PF_FORKNOEXEC
# Its offset, device and inode; its kilobytes in memory; and those of them that no file holds.
_MAPPING = re.compile(
    r"^\w+-\w+ \S+ (\w+ \S+ \d+).*?^Rss: +(\d+).*?^Anonymous: +(\d+)", re.MULTILINE | re.DOTALL
)


class Usage(NamedTuple):
    """What a server and all its children hold. A page that they share counts once."""

    megabytes: float
    threads: int
    files: int


@dataclass(frozen=True)
class Served:
    """A server that a benchmark has started."""

    port: int
    key: str
    pid: int

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.key}"}

    def request(self, path: str, body: object = None) -> bytes:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as link:
            method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
            link.request(method, path, content, self.headers)
            return link.getresponse().read()

    def api(self, path: str, body: object = None) -> dict[str, Any]:
        answer: dict[str, Any] = json.loads(self.request(f"/api/{path}", body))
        return answer

    def start(self, game: str, **options: object) -> dict[str, Any]:
        usual = {"players": list("ABCD"), "tracking": "full", "dealer": "companion", "seed": 1}
        return self.api("games", {"game": game, **usual, **options})

    def stream(self, query: str) -> socket.socket:
        link = socket.create_connection(("127.0.0.1", self.port), 30)
        head = f"GET /api/events?{query} HTTP/1.1\r\nHost: localhost\r\n"
        link.sendall(f"{head}Authorization: Bearer {self.key}\r\n\r\n".encode())
        link.recv(1)  # so that it is known to be open
        return link

    @property
    def children(self) -> list[int]:
        return descendants(self.pid)

    def usage(self) -> Usage:
        """The kernel's own Pss would also give a share of each library to unrelated processes."""
        kilobytes = threads = files = 0
        mapped = Counter[str]()
        for process in (Path(f"/proc/{pid}") for pid in (self.pid, *self.children)):
            with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
                if _is_starting(process):
                    continue
                for source, resident, own in _MAPPING.findall((process / "smaps").read_text()):
                    kilobytes += int(own)
                    mapped[source] = max(mapped[source], int(resident) - int(own))
                threads += len(list((process / "task").iterdir()))
                files += len(list((process / "fd").iterdir()))
        return Usage((kilobytes + mapped.total()) * 1024 / 10**6, threads, files)

    def await_devices(self) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (now := self.api("table")["devices"])["notices"] or not now["camera"]["running"]:
            if time.monotonic() > deadline:
                raise TimeoutError(f"The devices did not come back: {now}")
            time.sleep(0.2)


def _is_starting(process: Path) -> bool:
    """Until a child runs a program of its own, it shows all of its parent's pages."""
    flags = (process / "stat").read_text().rpartition(")")[2].split()[6]
    return bool(int(flags) & _FORKED_ONLY)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])


def descendants(pid: int) -> list[int]:
    found: list[int] = []
    for task in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(FileNotFoundError, ProcessLookupError):
            for child in map(int, task.read_text().split()):
                found += [child, *descendants(child)]
    return found


def command_of(pid: int) -> str:
    """Empty if that process has ended."""
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/cmdline").read_text()
    return ""


@contextmanager
def served(
    *options: str, after: Sequence[Sequence[str]] = (), files: Mapping[str, bytes] = {}
) -> Iterator[Served]:
    """First the `files` are put in the data folder, and the commands in `after` are run on it."""
    program = str(Path(sys.executable).with_name("companion"))
    with tempfile.TemporaryDirectory() as data:
        for name, content in files.items():
            Path(data, name).parent.mkdir(exist_ok=True)
            Path(data, name).write_bytes(content)
        for command in after:
            subprocess.run([program, *command, "--data", data], check=True, capture_output=True)
        words = [program, "serve", "--host", "127.0.0.1", "--port", "0", "--data", data]
        words += options or ("--camera", "none", "--panel", "virtual")
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout
                lines = (re.search(r":(\d+)/\?key=(\w+)", line) for line in process.stdout)
                found = next(line for line in lines if line)
                yield Served(int(found[1]), found[2], process.pid)
            finally:
                process.terminate()
