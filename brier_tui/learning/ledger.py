"""The cases being scored, and the edits that a learner can make to them."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from brier_tui.scoring.groups import ExactGroups, mean_forecast

QUARTERS = tuple(Fraction(quarter, 4) for quarter in range(5))
GROUP_NAMES = "ABCD"
MOST_RECORDS = 10

Record = int | None  # 1 for the event, 0 for none, None for a missing observation


class Group(NamedTuple):
    """Cases that were issued one forecast. A large group has counts and no records."""

    name: str
    forecast: Fraction
    cases: int
    events: int
    records: tuple[Record, ...] = ()

    @classmethod
    def of(cls, name: str, forecast: Fraction, records: Iterable[Record]) -> "Group":
        kept = tuple(records)
        return cls(name, forecast, len(kept) - kept.count(None), kept.count(1), kept)

    @property
    def frequency(self) -> Fraction:
        return Fraction(self.events, self.cases)


class Ledger(NamedTuple):
    """`unbinned` is the ledger that this one was made from, if its forecasts are bin means."""

    groups: tuple[Group, ...] = ()
    merged: bool = False
    unbinned: "Ledger | None" = None

    @property
    def issued(self) -> tuple[Group, ...]:
        """Every group with the forecast at which its cases are scored."""
        return _issued(self)

    @property
    def scored(self) -> tuple[Group, ...]:
        """The groups as scored: those with equal forecasts are one, and empty ones are none."""
        return _scored(self)

    @property
    def table(self) -> ExactGroups:
        return _table(self)

    def with_group(self, at: int, group: Group) -> "Ledger":
        return self._replace(groups=(*self.groups[:at], group, *self.groups[at + 1 :]))

    def with_forecast(self, at: int, forecast: Fraction) -> "Ledger":
        return self.with_group(at, self.groups[at]._replace(forecast=forecast))

    def cycled(self, at: int, steps: tuple[Fraction, ...]) -> "Ledger":
        higher = (step for step in steps if step > self.groups[at].forecast)
        return self.with_forecast(at, next(higher, steps[0]))

    def flipped(self, at: int, record: int) -> "Ledger":
        """A missing observation stays missing: nobody knows which way it went."""
        group = self.groups[at]
        records = list(group.records)
        if (outcome := records[record]) is not None:
            records[record] = 1 - outcome
        return self.with_group(at, Group.of(group.name, group.forecast, records))

    def grown(self, at: int) -> "Ledger":
        """One more non-event in a group. Just past the last group, a new group."""
        if at == len(self.groups):
            return self.with_group(at, Group.of(GROUP_NAMES[at], Fraction(1, 2), [0]))
        group = self.groups[at]
        records = (*group.records, 0)[:MOST_RECORDS]
        return self.with_group(at, Group.of(group.name, group.forecast, records))

    def shrunk(self, at: int) -> "Ledger":
        """A group without its last record. An emptied group goes, unless it is the only one."""
        group = self.groups[at]
        if len(group.records) > 1:
            return self.with_group(at, Group.of(group.name, group.forecast, group.records[:-1]))
        rest = self.groups[:at] + self.groups[at + 1 :] or self.groups
        named = zip(rest, GROUP_NAMES, strict=False)
        return self._replace(groups=tuple(group._replace(name=name) for group, name in named))


def exact_groups(groups: Iterable[Group]) -> ExactGroups:
    return ExactGroups.of((group.forecast, group.cases, group.events) for group in groups)


@lru_cache(maxsize=64)
def _issued(ledger: Ledger) -> tuple[Group, ...]:
    if not ledger.merged or not any(group.cases for group in ledger.groups):
        return ledger.groups
    pooled = mean_forecast(exact_groups(ledger.groups))
    return tuple(group._replace(forecast=pooled) for group in ledger.groups)


@lru_cache(maxsize=64)
def _table(ledger: Ledger) -> ExactGroups:
    return exact_groups(ledger.issued)


@lru_cache(maxsize=64)
def _scored(ledger: Ledger) -> tuple[Group, ...]:
    names: dict[Fraction, list[str]] = {}
    for group in ledger.issued:
        if group.cases:
            names.setdefault(group.forecast, []).append(group.name)
    rows = {row.forecast: row for row in ledger.table.rows}
    return tuple(Group("+".join(members), *rows[forecast]) for forecast, members in names.items())
