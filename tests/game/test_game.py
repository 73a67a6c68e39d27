"""Playing the game, and the player's own audit."""

import json
from fractions import Fraction

import pytest

from brier_tui.commands.snapshot import fresh_shell, keys_in
from brier_tui.drawing.page import draw_page
from brier_tui.learning.game.audit_view import audit_page
from brier_tui.learning.game.chance import rel_if_calibrated
from brier_tui.learning.game.deck import Play
from brier_tui.learning.game.entry import read_chance
from brier_tui.learning.game.scores import grouped
from brier_tui.learning.game.weather import weather_deck
from brier_tui.learning.reading import Unreadable
from brier_tui.trainer.game import Game
from tests.capturing import assert_screen, at_both_sizes
from tests.playing import press, run, screen
from tests.practice.drilling import shell_in
from tests.terminal import TRAINER, Terminal

DECK = weather_deck()
ROUND = "7 enter enter 2 enter enter 35 enter enter 1 enter enter 5 enter enter " * 4


@pytest.mark.parametrize(
    ("typed", "percent"),
    [
        *(("7", 70), ("0", 0), ("1", 10), ("35", 35), ("05", 5), ("100", 100), ("0.35", 35)),
        *(("1.0", 100), ("1%", 1), ("1/4", 25), ("0,5", 50), ("12.5", 12.5)),
    ],
)
def test_a_chance_takes_a_key_or_two(typed, percent):
    assert read_chance(typed) * 100 == percent


@pytest.mark.parametrize("typed", ["", "101", "-0.2", "3/2", "1/0", "undefined"])
def test_what_is_no_chance_is_refused(typed):
    with pytest.raises(Unreadable):
        read_chance(typed)


def test_arrows_nudge_by_five_percent():
    shell = fresh_shell("forecast")
    assert "You say 45%" in screen(press(shell, "right left"))
    assert "You say 100%" in screen(press(shell, "98 right right"))


def test_nothing_before_the_lock_depends_on_the_outcome():
    turned = [card._replace(outcome=1 - card.outcome, story="", name="") for card in DECK.cards]
    shells = [fresh_shell("home"), fresh_shell("home")]
    for shell, deck in zip(shells, (DECK, DECK._replace(cards=tuple(turned))), strict=True):
        shell.go(Game(shell.stack[0].learner.progress, deck))
    for key in keys_in("enter v h esc n p space 200 enter r right x u ? esc 7"):
        assert press(shells[0], key).page() == press(shells[1], key).page()
    assert press(shells[0], "enter").page() != press(shells[1], "enter").page()


def test_the_terminal_is_sent_no_outcome_until_the_lock(tmp_path):
    shell_in(tmp_path, "home")
    with Terminal([*TRAINER, "forecast", "--data-dir", tmp_path]) as terminal:
        terminal.wait_for("Seattle in May")
        terminal.send("7")
        terminal.wait_for("You say 70%")
        assert not any(sign in terminal.output for sign in (b"Dry", b"fell", b"2015"))
        terminal.send("\r")
        assert "You said 70% and lose 0.49" in terminal.wait_for("Enter deals")
        assert "fell on 27 May 2015" in terminal.text


def test_a_forecast_cannot_be_changed_once_its_outcome_is_seen(tmp_path):
    first, second = shell_in(tmp_path, "forecast"), shell_in(tmp_path, "forecast")
    assert "You said 70%" in screen(press(first, "7 enter u r 0"))
    assert "You said 70%" in screen(press(second, "0 enter"))
    assert "card 2 of 20" in screen(shell_in(tmp_path, "forecast"))


def test_a_round_ends_in_its_audit_and_all_rounds_are_a_key_away(tmp_path):
    shell = press(shell_in(tmp_path, "forecast"), ROUND)
    assert shell.page()[:2] == ("Your audit · round 1", "20 cards")
    press(shell, f"enter {ROUND}")
    assert shell.page()[:2] == ("Your audit · round 2", "20 cards")
    assert press(shell, "v").page()[:2] == ("Your audit · all rounds", "40 cards")
    assert "round 3 · card 1 of 20" in screen(shell_in(tmp_path, "forecast"))


def test_the_audit_on_paper():
    """3 of 10 at 0.3 and 5 of 10 at 0.7, against rivals who say 0.5, 0.4 and the outcome."""
    cases = [(3, 1)] * 3 + [(3, 0)] * 7 + [(7, 1)] * 5 + [(7, 0)] * 5
    plays = [Play(Fraction(p, 10), y, (Fraction(1, 2), Fraction(2, 5), y)) for p, y in cases]
    counts, _, split, rivals = audit_page(DECK, plays).bench
    assert counts.rows == (("cards", "10", "10"), ("rain", "3", "5"))
    assert [row[1:3] for row in split.rows[:2]] == [("0.020", "0.021"), ("0.010", "0.012")]
    assert [row[1] for row in split.rows[2:]] == ["0.240", "0.250"]
    assert rivals.rows == (
        ("climatology", "0.250", "0.00", "unclear"),
        ("persistence", "0.240", "−0.04", "unclear"),
        ("cue model", "0.000", "undefined", "theirs"),
    )


def test_the_limit_of_chance_on_paper():
    """Of 6 fair tosses, 0 or 6 heads come 3% of the time, and 1 or 5 another 19%."""
    tosses = grouped([(Fraction(1, 2), 0), (Fraction(1, 2), 1)] * 3)
    assert rel_if_calibrated(tosses) == (Fraction(1, 24), pytest.approx(1 / 9))
    assert rel_if_calibrated(grouped([(Fraction(0), 1), (Fraction(1), 1)])) == (0, 0)


@pytest.mark.parametrize(("count", "values"), [(1, 1), (20, 11), (20, 20), (364, 101), (3000, 11)])
def test_any_audit_fits_the_smallest_window(count, values):
    forecasts = (Fraction(at % values * 100 // max(values - 1, 1), 100) for at in range(count))
    plays = [Play.of(DECK.dealt("0", at), p) for at, p in enumerate(forecasts)]
    frame = draw_page(audit_page(DECK, plays), 80, 24)
    assert frame.hidden == ""
    assert not any("…" in span.text for line in frame.lines for span in line)


def test_plain_play_exports_a_file_that_the_audit_reads_with_no_options(tmp_path):
    shell_in(tmp_path, "home")
    said = run("plain", "forecast", "--data-dir", tmp_path, stdin="7\n\n2\n\n35\nv\n").stdout
    assert "Dry. Nothing measurable fell on 27 May 2015." in said
    (file := tmp_path / "mine.csv").write_text(
        run("export", "forecasts", "--data-dir", tmp_path).stdout
    )
    rows = [line.split(",")[4:6] for line in file.read_text().splitlines()]
    assert rows == [["forecast", "outcome"], ["0.7", "0"], ["0.2", "1"], ["0.35", "0"]]
    assert "0.4175" in json.dumps(json.loads(run("audit", file, "--json").stdout))
    assert "= BS: you 0.418" in said


SCREENS = {
    "card": ("3", "You say 30%"),
    "reveal": ("7 enter", "27 May 2015"),
    "about": ("h", "NOAA's public-domain"),
    "audit": (ROUND, "chance alone"),
}


@at_both_sizes
@pytest.mark.parametrize("name", SCREENS)
async def test_screen(name, size, snapshot):
    await assert_screen(("forecast", *SCREENS[name]), size, snapshot)
