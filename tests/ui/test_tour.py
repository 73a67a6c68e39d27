import re

import pytest

from brier_tui.drawing.page import draw_page
from brier_tui.drawing.spans import width_of
from tests.playing import text_of
from tests.ui.tour import class_screens, explorer_screens

# Each screen that is kept as a snapshot, and something that it must say.
SAYINGS = {
    "explore score": "0.1566",
    "explore groups": "lower may only mean easier",
    "seat welcome": "Write it down",
    "seat paused": "has paused the room",
    "seat ledger vote open": "shown at the reveal",
    "room steps": "! 7.4 The whole audit",
    "room remove": "Remove cy and erase",
    "room projector": "7.4 The whole audit 5",
    "wall ledger vote open": "Give REL, RES, UNC, BS.",
    "wall ledger vote revealed": "3 of 6 added RES",
    "wall choice vote shown": "Reliability diagram",
    "wall round revealed": "Ranking on 3 cards",
    "wall round over": "in the whole room",
}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tour")
    return dict([*explorer_screens(folder), *class_screens(folder)])


def drawn(page, size=(80, 24), ascii_only=False):
    return text_of(draw_page(page, *size, ascii_only).lines)


@pytest.mark.parametrize("name", SAYINGS)
def test_screen(pages, name, snapshot):
    text = "".join(line.rstrip() + "\n" for line in drawn(pages[name]).split("\n"))
    assert SAYINGS[name] in " ".join(text.split())
    assert text == snapshot


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize("size", [(80, 24), (99, 31), (120, 40), (300, 100)])
def test_every_screen_fills_its_window_and_hides_nothing(pages, size, ascii_only):
    for name, page in pages.items():
        frame = draw_page(page, *size, ascii_only)
        assert [width_of(line) for line in frame.lines] == [size[0]] * size[1], name
        assert not frame.hidden, name
        assert text_of(frame.lines).isascii() == ascii_only, name


def test_the_wall_shows_no_value_and_no_mark_before_the_reveal(pages):
    for phase in ("open", "shown"):
        text = drawn(pages[f"wall ledger vote {phase}"], (120, 40))
        assert re.search(r"UNC +\?", text)
        assert "✓" not in text
    assert re.search(r"UNC +1/4", drawn(pages["wall ledger vote revealed"], (120, 40)))


def test_an_invitation_stays_on_one_line_in_a_wide_window(pages):
    for name in ("room", "room projector"):
        assert re.search(r"YOURNAME@HOST +join code \w{4}-\w{4}", drawn(pages[name], (120, 40)))


def test_in_ascii_neither_a_mark_nor_an_arrow_looks_like_something_to_type(pages):
    marked = drawn(pages["seat ledger vote revealed"], ascii_only=True)
    assert re.search(r"1/16 +ok  - RES +1/16 +ok  \+ UNC +1/4 +ok  = BS \[3/8 +\]no", marked)
    assert "up down dial  left right turn" in drawn(pages["explore score"], ascii_only=True)
