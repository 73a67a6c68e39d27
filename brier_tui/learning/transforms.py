"""Ways in which a lesson can make one ledger from another."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from random import Random

from brier_tui.learning.ledger import Group, Ledger
from brier_tui.learning.notation import MOST_GROUPS
from brier_tui.scoring.brier import loss
from brier_tui.scoring.groups import ExactGroups, mean_forecast
from brier_tui.scoring.isotonic import pool_violators

MOST_DRAWN = 5000
RESAMPLES, MOST_RESAMPLED = 400, 400


def _whole(number: Fraction, name: str, low: int, high: int) -> int:
    if number.denominator != 1 or not low <= number <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high:,}, not {number}")
    return int(number)


def _reissued(ledger: Ledger, forecast_for: Callable[[Fraction], Fraction]) -> Ledger:
    return Ledger(
        tuple(
            g._replace(forecast=forecast_for(g.forecast)) if g.cases else g for g in ledger.issued
        )
    )


def merged(ledger: Ledger) -> Ledger:
    return ledger._replace(merged=True)


def unmerged(ledger: Ledger) -> Ledger:
    return ledger._replace(merged=False)


def recalibrated(ledger: Ledger) -> Ledger:
    return _reissued(ledger, {g.forecast: g.frequency for g in ledger.scored}.__getitem__)


def hindsight(ledger: Ledger) -> Ledger:
    """Each group as listed gets its own frequency, even where it shared a forecast."""
    return Ledger(tuple(g._replace(forecast=g.frequency) for g in ledger.groups if g.cases))


def isotonic(ledger: Ledger) -> Ledger:
    fit, rows = {}, iter(ledger.table.rows)
    for cases, events in pool_violators(ledger.table.counts()):
        left = cases
        while left:
            row = next(rows)
            fit[row.forecast] = Fraction(events, cases)
            left -= row.cases
    return _reissued(ledger, fit.__getitem__)


def binned(ledger: Ledger, bins: Fraction) -> Ledger:
    """Each forecast becomes the mean of its bin. The bins are equal, and hold their lower edges."""
    count = _whole(bins, "the number of bins", 1, 1000)
    means: dict[Fraction, Fraction] = {}
    for _, members in groupby(ledger.table.rows, lambda r: min(int(r.forecast * count), count - 1)):
        rows = tuple(members)
        bin_mean = mean_forecast(ExactGroups(rows))
        means |= {row.forecast: bin_mean for row in rows}
    return _reissued(ledger, means.__getitem__)._replace(unbinned=ledger)


def gaps_as_zero(ledger: Ledger) -> Ledger:
    groups = (
        Group.of(g.name, g.forecast, (y or 0 for y in g.records)) if g.records else g
        for g in ledger.groups
    )
    return Ledger(tuple(groups), ledger.merged)


def saying(ledger: Ledger, *forecasts: Fraction) -> Ledger:
    """The same cases under other forecasts: one for each group, or one for them all."""
    if len(forecasts) not in (1, len(ledger.groups)) or not all(0 <= p <= 1 for p in forecasts):
        raise ValueError(f"it needs 1 or {len(ledger.groups)} forecasts, each from 0 to 1")
    paired = zip(ledger.groups, forecasts * len(ledger.groups), strict=False)
    return Ledger(tuple(group._replace(forecast=forecast) for group, forecast in paired))


def issued_by(ledger: Ledger, other: Ledger) -> Ledger:
    return saying(ledger, *(group.forecast for group in other.issued))


def at(ledger: Ledger, forecast: Fraction) -> Ledger:
    return Ledger(tuple(group for group in ledger.issued if group.forecast == forecast))


def plus(ledger: Ledger, other: Ledger) -> Ledger:
    if len(ledger.groups) + len(other.groups) > MOST_GROUPS:
        raise ValueError(f"a ledger holds at most {MOST_GROUPS} groups")
    return Ledger(ledger.issued + other.issued)


def tally(ledger: Ledger, events: Fraction, cases: Fraction, forecast: Fraction) -> Ledger:
    """A ledger of one group, from counts."""
    size = _whole(cases, "the cases", 1, 10**9)
    group = Group("A", forecast, size, _whole(events, "the events", 0, size))
    return saying(Ledger((group,)), forecast)


@lru_cache(maxsize=64)
def redrawn(ledger: Ledger, cases: Fraction, seed: Fraction) -> Ledger:
    """Fresh outcomes for so many cases a group, with each group's frequency as its true chance."""
    size = _whole(cases, "the cases in a group", 1, MOST_DRAWN // max(len(ledger.scored), 1))
    draw = Random(f"{size} {seed}").random
    groups = []
    for group in ledger.scored:
        chance = float(group.frequency)
        groups.append(group._replace(cases=size, events=sum(draw() < chance for _ in range(size))))
    return Ledger(tuple(groups))


def _cases(ledger: Ledger) -> list[tuple[Group, int]]:
    if sum(group.cases for group in ledger.scored) > MOST_RESAMPLED:
        raise ValueError(f"at most {MOST_RESAMPLED} cases can be resampled; use bs_margin instead")
    return [(g, int(case < g.events)) for g in ledger.scored for case in range(g.cases)]


@lru_cache(maxsize=64)
def resampled(ledger: Ledger, seed: Fraction) -> Ledger:
    """As many cases again, picked from these with repeats."""
    cases = _cases(ledger)
    picked = Random(str(seed)).choices(cases, k=len(cases))
    groups = []
    for group in ledger.scored:
        outcomes = [outcome for source, outcome in picked if source is group]
        groups.append(group._replace(cases=len(outcomes), events=sum(outcomes)))
    return Ledger(tuple(group for group in groups if group.cases))


@lru_cache(maxsize=16)
def resampled_scores(ledger: Ledger) -> tuple[float, ...]:
    """The Brier scores of many resamples, in rising order."""
    losses = [loss(float(group.forecast), outcome) for group, outcome in _cases(ledger)]
    pick = Random(0).choices
    totals = (sum(pick(losses, k=len(losses))) for _ in range(RESAMPLES))
    return tuple(sorted(round(total / len(losses), 9) for total in totals))


_OF_OWN_CASES = (merged, unmerged, recalibrated, hindsight, isotonic, binned, gaps_as_zero, saying)
_OTHERS = (issued_by, at, plus, tally, redrawn, resampled)
TRANSFORMS: dict[str, Callable[..., Ledger]] = {
    transform.__name__: transform for transform in (*_OF_OWN_CASES, *_OTHERS)
}
