"""A real `companion serve`, in a process of its own, on loopback."""

import json
import re
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

COMPANION = Path(sys.executable).with_name("companion")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    def __init__(self, data, *options, command=(COMPANION, "serve"), port=0, **popen):
        self.process = subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--port", str(port), "--data", data, *options],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **popen,
        )  # fmt: skip
        self.greeting = ""
        for line in self.process.stdout:
            self.greeting += line
            if found := re.search(r"http://127.0.0.1:(\d+)/\?key=(\w+)", line):
                self.port, self.key = int(found[1]), found[2]
                return
        self.stop()
        raise AssertionError(f"The server did not start:\n{self.greeting}")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()

    def stop(self):
        """Returns the rest of the output. It waits for the camera process too, which shares it."""
        if self.process.stdout.closed:
            return ""
        self.process.terminate()
        with self.process:
            return self.process.stdout.read()

    def open(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {self.key}"}
        request = urllib.request.Request(f"http://127.0.0.1:{self.port}{path}", data, headers)
        try:
            return _DIRECT.open(request, timeout=30)
        except urllib.error.HTTPError as error:
            with error:
                raise AssertionError(f"{error.code}: {error.read()}") from None

    def api(self, path="table", **body):
        with self.open(f"/api/{path}", None if path == "table" else body) as answer:
            return json.load(answer)
