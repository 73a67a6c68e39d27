"""The one shape that every score works from: a table of (forecast, cases, events)."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any, NamedTuple, Protocol, TypeVar

Number = TypeVar("Number", Fraction, float)
Number_co = TypeVar("Number_co", Fraction, float, covariant=True)

# Plain arithmetic on three columns, so that it applies to one row of fractions or to whole arrays.
Term = Callable[[Any, Any, Any], Any]
# Cases go into a term as a fraction, so that its events / cases stays exact.
_as_fraction = lru_cache(maxsize=256)(Fraction)


class Groups(Protocol[Number_co]):
    """Non-empty groups with distinct forecasts, in rising order of forecast."""

    def total(self, term: Term) -> Number_co:
        """Sum term(forecast, cases, events) over the groups."""

    def ranked_total(self, term: Term) -> Number_co:
        """Sum term(non-events at lower forecasts, cases, events) over the groups."""

    def counts(self) -> Iterable[tuple[int, int]]:
        """(cases, events) in order. Neighbours whose frequency does not rise may come pooled."""


class Row(NamedTuple):
    forecast: Fraction
    cases: int
    events: int

    @property
    def frequency(self) -> Fraction:
        return Fraction(self.events, self.cases)


class ExactGroups(NamedTuple):
    """Groups in exact arithmetic."""

    rows: tuple[Row, ...]

    @classmethod
    def of(cls, rows: Iterable[tuple[Fraction, int, int]]) -> "ExactGroups":
        """Pool the rows that share a forecast, and drop those with no cases."""
        pooled: dict[Fraction, tuple[int, int]] = {}
        for forecast, cases, events in rows:
            if cases:
                cases_before, events_before = pooled.get(forecast, (0, 0))
                pooled[forecast] = (cases_before + cases, events_before + events)
        return cls(tuple(Row(forecast, *pooled[forecast]) for forecast in sorted(pooled)))

    def total(self, term: Term) -> Fraction:
        terms = [term(p, _as_fraction(n), k).as_integer_ratio() for p, n, k in self.rows]
        # One division, where adding fractions would make and reduce one for each row.
        common = lcm(*[below for _, below in terms])
        return Fraction(sum([above * (common // below) for above, below in terms]), common)

    def ranked_total(self, term: Term) -> Fraction:
        total, below = Fraction(0), 0
        for _, cases, events in self.rows:
            total += term(below, _as_fraction(cases), events)
            below += cases - events
        return total

    def counts(self) -> Iterable[tuple[int, int]]:
        return ((row.cases, row.events) for row in self.rows)


def case_count(groups: Groups[Number]) -> Number:
    return groups.total(lambda p, n, k: n)


def event_count(groups: Groups[Number]) -> Number:
    return groups.total(lambda p, n, k: k)


def mean(groups: Groups[Number], term: Term) -> Number:
    """A term's total for each case."""
    return groups.total(term) / case_count(groups)


def event_rate(groups: Groups[Number]) -> Number:
    return event_count(groups) / case_count(groups)


def mean_forecast(groups: Groups[Number]) -> Number:
    return mean(groups, lambda p, n, k: n * p)
