"""A class that a released format stored must open whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.classroom.local import local_class
from tests.playing import press, run, screen


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "class").mkdir()
    with closing(sqlite3.connect(tmp_path / "class" / "class.db")) as database:
        database.executescript(Path(__file__).with_name("format-1.sql").read_text())
    return tmp_path / "class"


def test_format_1_exports_its_votes_and_forecasts(folder):
    assert run("room", "export", "--data-dir", folder.parent).stdout.splitlines()[1:] == [
        "ada,Gentle Osprey,vote 1,lab,ledger-a46d3600,,yes,,,1/16; 1/16; 1/4; 1/4,,",
        "ada,Gentle Osprey,forecast,round 1,New York 2015-09-16,,,,,,0.7,0",
        "bob,Lunar Koala,vote 1,lab,ledger-a46d3600,,no,,res-added,1/16; 1/16; 1/4; 3/8,,",
        "bob,Lunar Koala,forecast,round 1,New York 2015-09-16,,,,,,0.2,0",
    ]


def test_format_1_keeps_its_keys_its_codes_and_the_round_in_play(folder):
    with local_class(folder) as school:
        assert "join code RT2G-ZSKY" in screen(school.room)
        shown = screen(school.join("ada"))
        assert "card 2 of 5" in shown
        assert "Locked at 40%" in shown
        returning = press(school.join("anyone", keyless=True), "down enter")
        for key in (*"YWG3-05S0-ZNFM-4CEF", "enter"):
            returning.press(key)
        assert "you are Lunar Koala" in screen(returning)
