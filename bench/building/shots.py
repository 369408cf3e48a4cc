"""Pictures of what the product itself makes."""

import io
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from bench._browser import opened
from bench.server import served
from hardware._parts.cardboard import cardboard_pdf
from hardware._parts.dimensions import Dimensions
from hardware._parts.panel_plan import plan_panel
from hardware._parts.stand_plan import plan_stand


def cardboard_pages() -> Image.Image:
    pdf = cardboard_pdf(plan_stand(Dimensions()), plan_panel(Dimensions()), "a4")
    with TemporaryDirectory() as folder:
        subprocess.run(
            ["pdftoppm", "-gray", "-r", "24", "-", f"{folder}/page"], input=pdf, check=True
        )
        pages = [
            ImageOps.expand(Image.open(file), 1, 120) for file in sorted(Path(folder).iterdir())
        ]
    width, height = pages[0].width + 6, pages[0].height + 6
    sheet = Image.new("RGB", (4 * width, -(-len(pages) // 4) * height), "#ffffff")
    for number, page in enumerate(pages):
        sheet.paste(page, (number % 4 * width + 3, number // 4 * height + 3))
    return sheet


def camera_page() -> Image.Image:
    """With the demo tray."""
    with (
        served("--camera", "demo", "--panel", "virtual") as server,
        opened(server, "/camera", (460, 900)) as page,
    ):
        page.click("#testing")
        page.click("#throw")
        page.wait_for_selector("#test-dice > *")
        page.wait_for_timeout(3000)  # for a picture with the reading on it
        shot = page.get_by_label("Live view", exact=True).screenshot()
    return Image.open(io.BytesIO(shot)).convert("RGB")
