"""Bytes become the text that was meant, and the person is told which encoding was assumed."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from companion.app.cli import main
from companion.editions import MOST_BYTES, read_edition, stand_in_file
from companion.editions.forms import read_spreadsheet
from companion.games import GAMES
from companion.games.treasure_takers.edition import Card
from tests.support import ROOT

RAIDER = stand_in_file(GAMES["temple-raider"]).decode()
CARDS = [
    ("cp1250", "Windows-1250", "Złodziej", "Weź najmniejszy żeton z każdej sąsiedniej torby."),
    ("cp1251", "Windows-1251", "Ночной дозор", "Стражники делают два шага вперёд."),
    ("cp1252", "Windows-1252", "Nachtwächter", "Alle Wächter rücken zwei Felder vor."),
    ("cp1253", "Windows-1253", "Περίπολος", "Φρουροί προχωρούν δύο θέσεις μπροστά."),
    ("gbk", "GB 18030", "夜间巡逻", "所有守卫向前移动两格。"),
    ("shift_jis", "Shift JIS", "夜の見回り", "すべての衛兵がふたつ進みます。"),
    ("mac_roman", "Mac Roman", "Torche égarée", "Défaussez un jeton, puis avancez à côté."),
]


@pytest.mark.parametrize(("codec", "called", "name", "text"), CARDS, ids=[c[0] for c in CARDS])
def test_a_table_in_a_code_page_is_read_and_the_code_page_is_named(codec, called, name, text):
    table = read_spreadsheet(f"name;kind;text\r\n{name};event;{text}\r\n".encode(codec), Card)
    assert [(row["name"], row["text"]) for row in table.rows] == [(name, text)]
    assert table.encoding.startswith(called)


@pytest.mark.parametrize("name", ["Café", "Zoë\u2019s box", "Niño", "Città", "Größe", "£5 fine"])
@pytest.mark.parametrize(
    "codec", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_one_accent_is_enough_in_the_shortest_table_and_in_a_whole_edition(name, codec):
    (row,) = read_spreadsheet(f"name,kind\n{name},item\n".encode(codec), Card).rows
    edition = read_edition(RAIDER.replace("Stand-in edition", name).encode(codec)).edition
    assert row["name"] == edition.name == name


@pytest.mark.parametrize("codec", ["cp1252", "utf-8"])
def test_an_accent_at_the_end_of_the_largest_file_counts(codec):
    padding = "# nothing to see\n" * ((MOST_BYTES - len(RAIDER)) // 17 - 1)
    found = read_edition((padding + RAIDER.replace("Stand-in edition", "Café")).encode(codec))
    assert found.edition.name == "Café"


def test_the_api_and_the_command_line_name_the_encoding_and_call_it_no_problem(client, tmp_path):
    content, called = RAIDER.replace("Stand-in", "Zoë").encode("cp1252"), "Windows-1252 (Western)"
    kept = client.post("/api/editions/import", data=content).json
    *ours, listed = client.get("/api/editions").json["editions"]
    assert (listed["encoding"], listed["problems"]) == (called, [])
    assert {one["encoding"] for one in ours} == {None}
    assert client.get("/api/editions/form", query_string=kept).json["encoding"] == called
    (file := tmp_path / "mine.toml").write_bytes(content)
    result = CliRunner().invoke(main, ["edition", "check", str(file), "--games", "0"])
    assert (result.exit_code, result.output.splitlines()[0]) == (0, f"{file}: read as {called}.")


def test_a_table_with_only_our_own_files_never_loads_the_models_of_encodings(tmp_path):
    program = """
import sys, pathlib
import companion.app.serve
from companion.app.wiring import load_pins
from companion.storage.editions import EditionStore
from companion.storage.folder import DataFolder
companion._subprocess.is_used = True  # as the server has it
folder = DataFolder(pathlib.Path(sys.argv[1]))
store = EditionStore(folder)
assert all(store.checked(one).edition for one in store.ids()) and load_pins(folder)["buttons"]
assert "chardet" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program, tmp_path], cwd=ROOT, check=True)
