"""What a released format stored must open whole."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.playing import press, run, screen, session


@pytest.fixture
def folder(tmp_path):
    with closing(sqlite3.connect(tmp_path / "progress.db")) as database:
        database.executescript(Path(__file__).with_name("format-1.sql").read_text())
    return tmp_path


@pytest.mark.parametrize(
    ("what", "kept"),
    [
        ("progress", "2027-01-04T12:37:23+00:00,lab,lab,wrong,no,res-added,1/16; 1/16; 1/4; 3/8"),
        ("report", "More than 0.2 mm of rain in a day at Tampere in 2003"),
        ("forecasts", "weather,1,New York 2014-09-05,0.35,0,0.28,0.28,0.3"),
    ],
)
def test_format_1_exports_its_records(folder, what, kept):
    assert kept in run("export", what, "--data-dir", folder).stdout


@pytest.mark.parametrize(
    ("place", "keys", "kept"),
    [
        ("home", "", "1/9"),
        ("home", "enter", "[0.6]"),
        ("lab", "", "Resolution is a credit"),
        ("practice", "v", "The full audit level 2"),
        ("practice", "v", "added RES 1"),
        ("forecast", "", "card 3 of 20 New York in October"),
    ],
)
def test_format_1_goes_on_where_it_stopped(folder, monkeypatch, place, keys, kept):
    monkeypatch.setattr(time, "time", lambda: 1_799_066_300.0)  # a minute after it was stored
    with session(folder, place) as shell:
        assert kept in " ".join(screen(press(shell, keys)).split())
        assert shell.theme == "light"
