"""The product as a stranger gets it, well away from this checkout."""

import json
import re
import shutil
import subprocess
import sys

import cv2
import pytest

from tests.support import ROOT, eventually
from tests.support.server import Server
from vision.render.tray import RenderedTray

pytestmark = pytest.mark.slow

# What Raspberry Pi OS Bookworm has from apt. Its wheels end at Python 3.11.
OLDEST = ["numpy==1.24.2", "opencv-python-headless==4.6.0.66"] if sys.version_info < (3, 12) else []


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    """A repository of the working tree as it is, committed or not."""
    clone = tmp_path / "clone"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    identity = ("-c", "user.name=test", "-c", "user.email=test@table.test")
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        run("git", *command, cwd=clone)
    return clone


def check_it_serves(server):
    with server.open("/") as answer:
        assets = re.findall(r'"(/static/[^"]+)"', answer.read().decode())
    assert any(asset.endswith(".js") for asset in assets)
    for asset in assets:
        with server.open(asset) as answer:
            assert answer.read()
    server.api("games", game="treasure-takers", players=["Ann"])
    eventually(lambda: server.api()["devices"]["camera"]["running"])
    server.api("camera/throw")
    eventually(lambda: server.api()["step"] == "move")


@pytest.mark.parametrize("source", ["wheel, on the oldest OpenCV", "git"])
def test_an_installed_package_reads_a_photo_and_serves_the_page(clone, tmp_path, source):
    wanted = [f"git+file://{clone}"]
    if source != "git":
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", cwd=clone)
        wanted = [*(tmp_path / "dist").glob("*.whl"), *OLDEST]
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    run(tmp_path / "env/bin/pip", "install", *wanted, cwd=tmp_path)
    shutil.rmtree(clone)

    tray, companion = RenderedTray(6), tmp_path / "env/bin/companion"
    tray.place([1, 4, 6])
    cv2.imwrite(str(tmp_path / "dice.jpg"), tray.picture())
    assert json.loads(run(companion, "read", "--json", "dice.jpg", cwd=tmp_path))["values"] == [
        1,
        4,
        6,
    ]
    with Server(tmp_path / "data", command=(companion, "serve"), cwd=tmp_path) as server:
        check_it_serves(server)


def test_scripts_start_needs_nothing_but_a_fresh_clone(clone, tmp_path):
    with Server(tmp_path / "data", command=(clone / "scripts/start",), cwd=tmp_path) as server:
        assert "No Raspberry Pi hardware found" in server.greeting
        check_it_serves(server)
