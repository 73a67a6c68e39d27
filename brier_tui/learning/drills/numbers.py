"""Ledgers whose arithmetic can be done by hand, in the notation of lesson files."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from brier_tui.learning.drills.dice import Dice
from brier_tui.learning.drills.recipe import Draft

# No two sizes in a set of two are equal, since equal weights would hide a forgotten weight.
_SIZES_IN_TENS = {
    2: ((1, 3), (1, 4), (2, 3)),
    3: ((1, 1, 2), (1, 2, 2), (1, 1, 3), (2, 3, 5), (1, 4, 5), (1, 3, 6)),
}
_SIZES_IN_RECORDS = ((4, 4, 8), (2, 2, 4), (2, 6, 8), (2, 4, 6))


class Topic(NamedTuple):
    """`event` is what was forecast, and `cases` what it was forecast for."""

    event: str
    cases: str

    @property
    def opening(self) -> str:
        return f"Forecasts of {self.event} for {{cases}} {self.cases}."


_TOPICS = (
    Topic("rain", "days"),
    Topic("frost", "nights"),
    Topic("fog", "mornings"),
    Topic("a delay", "flights"),
    Topic("a home win", "matches"),
    Topic("a gale", "crossings"),
    Topic("a no-show", "bookings"),
    Topic("an overrun", "projects"),
)


def topic(dice: Dice) -> Topic:
    return dice.pick(_TOPICS)


class Tally(NamedTuple):
    """A group. Its forecast is written out, as "3/10"."""

    cases: int
    events: int
    forecast: str

    def counted(self) -> str:
        return f"{self.events}/{self.cases} at {self.forecast}"

    def listed(self, dice: Dice, missing: int = 0) -> str:
        records = "1" * self.events + "0" * (self.cases - self.events) + "?" * missing
        return f"{' '.join(dice.shuffled(records))} at {self.forecast}"


def tallies(dice: Dice, sizes: Sequence[int], parts: int, rate_parts: int) -> list[Tally]:
    """Groups whose forecasts and frequencies are whole `parts` and rise together.

    Their event rate is whole `rate_parts` and is not 1/2, which would hide several mistakes.
    """
    edge = int(parts > 4)  # among tenths there is no need to be certain
    while True:
        order = dice.shuffled(sizes)
        shares = dice.rising(len(order), range(edge, parts + 1 - edge))
        if any(size * share % parts for size, share in zip(order, shares, strict=True)):
            continue
        events = [size * share // parts for size, share in zip(order, shares, strict=True)]
        if sum(events) * rate_parts % sum(order) == 0 and 2 * sum(events) != sum(order):
            forecasts = dice.rising(len(order), range(edge, parts + 1 - edge))
            written = (f"{forecast}/{parts}" for forecast in forecasts)
            return list(map(Tally, order, events, written))


def in_tenths(dice: Dice, groups: int) -> list[Tally]:
    return tallies(dice, [10 * size for size in dice.pick(_SIZES_IN_TENS[groups])], 10, 10)


def in_quarters(dice: Dice) -> list[Tally]:
    sizes = dice.pick(_SIZES_IN_RECORDS)
    return tallies(dice, sizes, 4, 12 if sum(sizes) == 12 else 8)


def groups_part(*columns: str, **more: object) -> Draft:
    return {"part": "groups", "columns": list(columns), **more}


COUNTS = ("cases", "events", "forecast")


def counted(groups: Iterable[Tally]) -> list[str]:
    return [group.counted() for group in groups]


def ledger_at(dice: Dice, level: int) -> Draft:
    """Two groups with their weights worked out; then three, as counts; then bare records."""
    if level == 3:
        ledger = [group.listed(dice) for group in in_quarters(dice)]
        return {"ledger": ledger, "numbers": "fractions", "bench": ["ledger", "reliability"]}
    table = "groups" if level == 1 else groups_part(*COUNTS)
    return {"ledger": counted(in_tenths(dice, level + 1)), "bench": [table, "reliability"]}


def case_by_case(forecasts: Iterable[str], outcomes: Iterable[object]) -> Draft:
    return {"forecasts": " ".join(forecasts), "outcomes": " ".join(map(str, outcomes))}


def mixed_outcomes(dice: Dice, count: int) -> list[int]:
    """With at least one of each."""
    return dice.shuffled([0, 1, *(dice.between(0, 1) for _ in range(count - 2))])


def cases_part(**more: object) -> Draft:
    return {"part": "cases", "columns": ["forecast", "outcome"], **more}
