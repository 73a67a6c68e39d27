"""The shipped deck: NOAA's public-domain daily records for Seattle and New York, 2012 to 2015."""

import csv
from collections.abc import Callable, Hashable, Iterable
from datetime import date
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from brier_tui.learning.game.deck import CLIMATOLOGY, CUE_MODEL, PERSISTENCE, Card, Deck, Face
from brier_tui.learning.game.rivals import fitted
from brier_tui.pages.model import Table
from brier_tui.pages.text import Prose

_LEAST_RAIN_MM = 0.3
_FIRST_PLAYED = "2014"
_DAYS_SHOWN = ("3 days ago", "2 days ago", "yesterday")
_WARM_MONTHS = range(5, 11)
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_ABOUT = (
    "Each card is a real day of 2014 or 2015, from NOAA's public-domain daily records. Say what "
    "you believe: no other forecast scores better on average.",
    "Your rivals learned from 2012 and 2013 alone. Each says how often such days were wet:",
    "• **climatology** knows the city and the month;",
    "• **persistence** knows the city, and whether it rained the day before;",
    "• **cue model** knows what persistence does, and whether it is May to October.",
)


class Day(NamedTuple):
    """Rain is in millimetres and temperatures in degrees Celsius, as the record writes them."""

    place: str
    date: str
    rain: str
    high: str
    low: str

    @property
    def wet(self) -> int:
        return int(float(self.rain) >= _LEAST_RAIN_MM)


class Eve(NamedTuple):
    """What is known on the evening before a day. Rivals and cards see nothing else."""

    place: str
    month: int
    before: list[Day]


_KINDS: dict[str, Callable[[Eve], Hashable]] = {
    CLIMATOLOGY: lambda eve: (eve.place, eve.month),
    PERSISTENCE: lambda eve: (eve.place, eve.before[-1].wet),
    CUE_MODEL: lambda eve: (eve.place, eve.before[-1].wet, eve.month in _WARM_MONTHS),
}


def recorded_days() -> list[Day]:
    with Path(__file__).with_name("weather.csv").open(encoding="ascii", newline="") as file:
        return list(map(Day._make, csv.reader(file)))[1:]


def _cases(days: list[Day], apart: int) -> list[tuple[Eve, Day]]:
    shown = len(_DAYS_SHOWN)
    return [
        (Eve(days[at].place, int(days[at].date[5:7]), days[at - shown : at]), days[at])
        for at in range(shown, len(days), apart)
    ]


def _face(eve: Eve) -> Face:
    rows = tuple(
        (when, day.rain, day.high, day.low)
        for when, day in zip(_DAYS_SHOWN, eve.before, strict=True)
    )
    where = f"{eve.place} in {_MONTHS[eve.month - 1]}"
    return Face(
        Prose(f"**{where}.** Will it rain today?"),
        Table(where, ("", "rain mm", "high °C", "low °C"), rows, "NOAA daily records"),
    )


def _story(day: Day) -> str:
    when = date.fromisoformat(day.date)
    written = f"{when.day} {_MONTHS[when.month - 1]} {when.year}"
    return f"{f'{day.rain} mm' if day.wet else 'Nothing measurable'} fell on {written}."


def deck_of(days: Iterable[Day]) -> Deck:
    """Rivals are fitted on the early years, and cards come from the later ones."""
    training: list[tuple[Eve, int]] = []
    played: list[tuple[Eve, Day]] = []
    for _, run in groupby(days, lambda day: (day.place, day.date < _FIRST_PLAYED)):
        span = list(run)
        if span[0].date < _FIRST_PLAYED:
            training += [(eve, day.wet) for eve, day in _cases(span, 1)]
        else:
            # Cards stand apart, so that one card's cues never show another's outcome.
            played += _cases(span, len(_DAYS_SHOWN) + 1)
    rivals = [fitted(training, kind_of) for kind_of in _KINDS.values()]
    cards = tuple(
        Card(
            _face(eve),
            day.wet,
            f"{day.place} {day.date}",
            _story(day),
            tuple(rival(eve) for rival in rivals),
        )
        for eve, day in played
    )
    event = f"Rain means {_LEAST_RAIN_MM} mm or more, melted snow included, in the day's record."
    return Deck("weather", event, ("dry", "rain"), tuple(_KINDS), cards, tuple(map(Prose, _ABOUT)))


@cache
def weather_deck() -> Deck:
    return deck_of(recorded_days())
