import json

import cv2
import numpy as np
import pytest

from tests.support import KEY

NAME = 'Ann; <b>"den"'


def test_the_card_has_the_hotspot_in_words_and_as_a_code(folder, port, phone):
    noted = {"format": 1, "name": NAME, "password": "0a1b2c3d4e"}
    (folder.path / "hotspot.json").write_text(json.dumps(noted))
    page = phone(port, f"/cards?key={KEY}", size=(800, 900), painted=True)
    card = page.locator(".join-card").first
    assert NAME in card.inner_text() and "0a1b2c3d4e" in card.inner_text()
    shot = cv2.imdecode(np.frombuffer(card.locator("svg").screenshot(), np.uint8), 0)
    scanned = cv2.QRCodeDetector().detectAndDecode(cv2.resize(shot, None, fx=3, fy=3))[0]
    assert scanned == r"WIFI:T:WPA;S:Ann\; <b>\"den\";P:0a1b2c3d4e;;"


@pytest.mark.parametrize("content", [None, b"", b'{"format": 1, "name": "Cut', b"\xff"])
def test_the_card_is_printed_without_a_hotspot_that_is_missing_or_damaged(client, folder, content):
    if content is not None:
        (folder.path / "hotspot.json").write_bytes(content)
    page = client.get("/cards").text
    assert "Join the table" in page and "password" not in page


@pytest.mark.parametrize("name", ["שולחן שלנו!", "W" * 32])
def test_a_networks_name_keeps_its_direction_and_stays_on_the_card(folder, port, phone, name):
    noted = {"format": 1, "name": name, "password": "W" * 63}
    (folder.path / "hotspot.json").write_text(json.dumps(noted))
    page = phone(port, f"/cards?key={KEY}", size=(700, 900))
    page.emulate_media(media="print")
    card = page.locator(".join-card").first
    direction = card.get_by_text(name, exact=True).evaluate("e => getComputedStyle(e).direction")
    assert direction == ("ltr" if name.isascii() else "rtl")
    assert card.evaluate("e => e.scrollWidth <= e.clientWidth")
