"""The table of groups over arrays, on which the shared formulas work."""

from collections.abc import Iterator
from functools import cached_property
from math import fsum

import numpy as np

from brier_tui.archives.arrays import Flags, Floats, Integers
from brier_tui.scoring.groups import Term
from brier_tui.scoring.isotonic import pool_violators

# Forecasts are whole trillionths: values equal to 12 places are one, and no bin edge is in doubt.
ONE = 10**12
# Small enough that a formula's intermediate arrays stay in the processor's cache.
_CHUNK = 1 << 15


class ArrayGroups:
    """Groups in rising order of `forecasts`, which are in trillionths."""

    def __init__(self, forecasts: Integers, cases: Integers, events: Integers) -> None:
        self.forecasts, self.cases, self.events = forecasts, cases, events
        self._totals: dict[object, float] = {}

    @classmethod
    def of(cls, forecasts: Integers, outcomes: Integers, weights: Integers) -> "ArrayGroups":
        if weights.max() > 1:
            order = forecasts.argsort()
            forecasts, cases = forecasts[order], weights[order]
            events = cases * outcomes[order]
        else:
            # Carrying the outcome in the lowest bit sorts several times faster than an index.
            forecasts = forecasts << 1
            forecasts |= outcomes
            forecasts.sort()
            cases, events = weights, forecasts.astype(np.int8) & 1
            forecasts >>= 1
        is_new = np.concatenate(([True], forecasts[1:] != forecasts[:-1]))
        return cls(forecasts[is_new], *_pooled(is_new, cases, events))

    def __len__(self) -> int:
        return len(self.forecasts)

    def _chunks(self) -> Iterator[tuple[Floats, Floats, Floats]]:
        for start in range(0, len(self), _CHUNK):
            rows = slice(start, start + _CHUNK)
            cases, events = self.cases[rows].astype(float), self.events[rows].astype(float)
            yield self.forecasts[rows] / ONE, cases, events

    def total(self, term: Term) -> float:
        # The formulas ask again and again for such totals as the number of cases.
        asked = (term.__code__, *(cell.cell_contents for cell in term.__closure__ or ()))
        if asked not in self._totals:
            self._totals[asked] = fsum(term(*chunk).sum() for chunk in self._chunks())
        return self._totals[asked]

    def ranked_total(self, term: Term) -> float:
        totals, below = [], 0.0
        for _, cases, events in self._chunks():
            non_events = cases - events
            totals.append(term(below + non_events.cumsum() - non_events, cases, events).sum())
            below += non_events.sum()
        return fsum(totals)

    def counts(self) -> list[tuple[int, int]]:
        return self._blocks

    @cached_property
    def _blocks(self) -> list[tuple[int, int]]:
        cases, events = self.cases, self.events
        while len(cases) > 100:
            # A frequency is a ratio of counts below 2^26, so floats order them exactly.
            frequency = events / cases
            rises = np.concatenate(([True], frequency[1:] > frequency[:-1]))
            if np.count_nonzero(rises) > 0.9 * len(cases):
                break
            cases, events = _pooled(rises, cases, events)
        return pool_violators(zip(cases.tolist(), events.tolist(), strict=True))

    def isotonic_fit(self) -> tuple[Floats, Floats]:
        """The corners of the fit: each block's lowest and highest forecast, at its frequency."""
        cases, events = np.array(self._blocks).T
        lasts = np.searchsorted(self.cases.cumsum(dtype=np.int32), cases.cumsum(dtype=np.int32))
        firsts = np.concatenate(([0], lasts[:-1] + 1))
        corners = np.column_stack((firsts, lasts)).ravel()
        at = np.flatnonzero(np.diff(corners, prepend=-1))
        return self.forecasts[corners[at]] / ONE, (events / cases)[at // 2]

    def slices(self, edges: Integers) -> Iterator["ArrayGroups"]:
        """The groups below the first edge, from each edge up to the next, and from the last on."""
        cuts = np.searchsorted(self.forecasts, edges)
        columns = (np.split(column, cuts) for column in (self.forecasts, self.cases, self.events))
        return map(ArrayGroups, *columns)

    def rounded_up(self, step: int) -> "ArrayGroups":
        """Forecasts raised to a multiple of `step`, which changes no decision at such a cost."""
        tops = np.arange(0, ONE + 1, step)
        ends = np.searchsorted(self.forecasts, tops, side="right")
        starts = np.concatenate(([0], ends[:-1]))
        held = ends > starts
        totals = (_run_totals(column, starts[held]) for column in (self.cases, self.events))
        return ArrayGroups(tops[held], *totals)


def _run_totals(counts: Integers, starts: Integers) -> Integers:
    # The limit on rows keeps every count within 32 bits.
    return np.add.reduceat(counts, starts, dtype=np.int32)


def _pooled(begins_run: Flags, cases: Integers, events: Integers) -> tuple[Integers, Integers]:
    """The cases and events of each run."""
    if np.count_nonzero(begins_run) < 0.8 * len(begins_run):
        starts = np.flatnonzero(begins_run)
        return _run_totals(cases, starts), _run_totals(events, starts)
    # Where most runs have one row, it is far quicker to add in only the others.
    later = np.flatnonzero(~begins_run)
    runs = later - np.arange(1, len(later) + 1)

    def totals(counts: Integers) -> Integers:
        firsts = counts[begins_run].astype(np.int32)
        np.add.at(firsts, runs, counts[later].astype(np.int32))
        return firsts

    return totals(cases), totals(events)
