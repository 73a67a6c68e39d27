"""A user's table as a deck."""

from fractions import Fraction

import pytest

from brier_tui.archives.request import Request
from brier_tui.commands.deck_file import DeckFile
from brier_tui.commands.snapshot import fresh_shell
from brier_tui.drawing.page import draw_page
from brier_tui.errors import UserError
from brier_tui.trainer.game import Game
from tests.playing import press, run, screen

MATCHES = """\
home,away,prob1,prob1_outcome,prob2,prob2_outcome
Owls,Elks,0.7,1,0.3,0
Elks,Owls,0.4,1,0.6,0
Owls,Elks,0.6,0,0.4,1
Elks,Owls,0.5,0.5,0.5,0.5
Elks,Owls,0.2,0,0.8,1
Owls,Elks,,1,,0
"""


@pytest.fixture
def deck_of(tmp_path):
    def read(text, cues=(), **options):
        (path := tmp_path / "cases.csv").write_text(text, "utf-8")
        return DeckFile(path, Request(**options)).deck(cues)

    return read


def table(header, row):
    """Forty rows with a harmless cue first. `row(at, outcome)` gives the other cells."""
    rows = (f"{'NEWS'[at % 4]},{row(at, int(at % 3 == 0))}\n" for at in range(40))
    return f"wind,{header}\n{''.join(rows)}"


def cue_names(deck):
    return [row[0] for row in deck.cards[0].face.cues.rows]


def playing(deck):
    shell = fresh_shell("home")
    shell.go(Game(shell.stack[0].learner.progress, deck))
    return shell


def test_a_file_of_matches_needs_no_options(deck_of):
    deck = deck_of(MATCHES)
    assert deck.rivals == ("climatology", "professional")
    played = [(card.outcome, card.rivals[1] * 10) for card in deck.cards]
    assert played == [(1, 7), (1, 4), (0, 6), (0, 2)]
    assert deck.cards[0].rivals[0] == Fraction(1, 2)
    assert deck.cards[0].face.cues.rows == (("home", "Owls"), ("away", "Elks"))
    assert deck.cards[0].face.question == "Will prob1_outcome be 1?"
    assert "Left out: 1 tied, 1 no forecast." in deck.about


def test_a_numbered_outcome_is_asked_of_the_side_with_its_number(deck_of):
    text = MATCHES.replace("home,away", "team1,team2")
    decks = deck_of(text), deck_of(text, outcome="prob2_outcome")
    assert [deck.cards[0].face.question for deck in decks] == [
        "Owls (team1): will prob1_outcome be 1?",
        "Elks (team2): will prob2_outcome be 1?",
    ]


@pytest.mark.parametrize("option", [{"outcome": "PROB2 outcome"}, {"forecasts": ("prob2",)}])
def test_a_professional_is_scored_on_the_side_that_they_forecast(deck_of, option):
    card = deck_of(MATCHES.replace("prob2_outcome", "Prob2 Outcome"), **option).cards[0]
    assert (card.outcome, card.rivals[1]) == (0, Fraction(3, 10))


def test_a_deck_saved_another_way_is_the_same_deck(deck_of):
    resaved = "\ufeffResults\r\n\r\n" + MATCHES.replace(",", ";").replace(".", ",")
    assert deck_of(resaved).id == deck_of(MATCHES).id
    assert deck_of(MATCHES.replace("0.7", "0.8")).id != deck_of(MATCHES).id


@pytest.mark.parametrize(
    ("header", "row", "shown"),
    [
        ("mm,outcome", lambda at, y: f"{y * (at + 0.5)},{y}", []),
        ("sky,outcome", lambda at, y: f"{('sun', 'fog', 'rain', 'snow')[2 * y + at % 2]},{y}", []),
        ("us,them,outcome", lambda at, y: f"{at + 9 + y},{at + 10 - y},{y}", []),
        ("team,winner,outcome", lambda at, y: f"T{at},T{at + 1 - y},{y}", ["team"]),
        ("heavy,outcome", lambda at, y: f"{y * (at < 30)},{y}", []),
        ("holiday,outcome", lambda at, y: f"{int(at in (0, 3))},{y}", ["holiday"]),
        ("final result,outcome", lambda at, y: f"text {at},{y}", []),
        ("humidity %,outcome", lambda at, y: f"{50 + at},{y}", ["humidity %"]),
    ],
)
def test_a_column_that_gives_the_outcome_away_is_withheld(deck_of, header, row, shown):
    deck = deck_of(table(header, row))
    assert cue_names(deck) == ["wind", *shown]
    assert deck.rivals == ("climatology",)


def test_options_name_the_cues_the_event_and_a_forecast_in_percent(deck_of):
    text = table("model,end", lambda at, y: f"{at + 1},{'won' if y else 'lost'}")
    deck = deck_of(text, ["model"], outcome="end", events=("won",), forecasts=("model",))
    assert deck.cards[0].face.question == "Will end be won?"
    assert (cue_names(deck), deck.cards[0].rivals[1]) == (["model"], Fraction(1, 100))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (table("a,b", lambda at, y: f"{y},{at // 7 % 2}"), {}, "could be 'a', 'b'.*--outcome"),
        (table("away win,home win,prob", lambda at, y: f"{y},{1 - y},.3"), {}, "with --outcome"),
        (table("prob a,prob b,outcome", lambda at, y: f".1,.2,{y}"), {}, "Choose with --forecast"),
        (MATCHES.replace("0.4,1,0.6", "1.4,1,0.6"), {}, "line 3: 1.4 in 'prob1' is outside"),
        (table("outcome", lambda at, y: "wombat" if at == 5 else y), {}, "line 7: 'wombat'"),
        (table("outcome", lambda at, y: 1), {}, "needs both events and non-events"),
        ("forecast,outcome\n0.2,0\n0.7,1\n", {}, "No column is left to show"),
        (MATCHES, {"outcome": "won"}, "no column 'won'"),
        (MATCHES, {"cues": ["prob1_outcome"]}, "not the outcome's"),
        ("a,outcome\n" + "x,1\ny,0\n" * 25_001, {}, "50,000"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_played_says_why(deck_of, text, options, message):
    with pytest.raises(UserError, match=message):
        deck_of(text, **options)


@pytest.mark.parametrize("cues", [1, 3, 4, 9])
@pytest.mark.parametrize("cell", ["x", "w" * 24, "a long sentence " * 40, "天気" * 200], ids=len)
def test_any_cues_fit_the_smallest_window(deck_of, cues, cell):
    header = "".join(f"cue{at}," for at in range(cues))
    shell = playing(
        deck_of(table(f"{header}prob,outcome", lambda at, y: f"{cell}," * cues + f".3,{y}"))
    )
    for keys in ("7", "enter"):
        assert draw_page(press(shell, keys).page(), 80, 24).hidden == ""


def test_a_files_text_stays_text(deck_of):
    shell = playing(deck_of(table("[/]**b**,outcome", lambda at, y: f"`=1+1`\x1b[2J,{y}")))
    assert "[/]**b**" in screen(shell)
    assert "`=1+1` [2J" in screen(shell)


def test_a_short_deck_is_one_round_and_goes_on_where_it_stopped(tmp_path):
    (file := tmp_path / "=matches.csv").write_text(MATCHES)
    command = ("plain", "forecast", "--deck", file, "--data-dir", tmp_path)
    assert "professional: BS" in run(*command, stdin="5\n\n5\n").stdout
    said = run(*command, stdin="5\n\n5\n\n\n").stdout
    assert "card 3 of 4" in said
    assert "professional: BS 0.213, skill -0.18" in said
    assert "You have played every card" in said
    assert ",'=matches.csv line " in run("export", "forecasts", "--data-dir", tmp_path).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [(["forecast", "--cue", "a"], "with --deck FILE"), (["lab", "--deck", "a"], "not with lab")],
)
def test_deck_options_out_of_place_are_refused(words, message):
    assert message in run("plain", *words).stderr
