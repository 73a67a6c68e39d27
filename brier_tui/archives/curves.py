"""The tables behind the charts: histogram, reliability, ROC and value."""

from itertools import pairwise

import numpy as np

from brier_tui.archives.groups import ONE, ArrayGroups
from brier_tui.archives.results import Bin, Curve
from brier_tui.scoring.decisions import value
from brier_tui.scoring.groups import mean_forecast
from brier_tui.scoring.sampling import consistency_band

_TENTHS = np.arange(1, 10) * (ONE // 10)
_WITHIN_FIRST_TENTH = np.array([1, 2, 5]) * (ONE // 100)
_MOST_EXACT_ROWS = 13
_ROC_POINTS = 100
_COSTS_IN_THOUSANDTHS = (1, 2, 5, *range(10, 1000, 10))


def histogram(groups: ArrayGroups) -> tuple[int, ...]:
    """Cases in each tenth. A forecast on an edge belongs above it, and 1 to the last tenth."""
    return tuple(int(tenth.cases.sum()) for tenth in groups.slices(_TENTHS))


def reliability_table(groups: ArrayGroups) -> tuple[Bin, ...]:
    """A row for each forecast, or for each tenth where they are many. No score uses these rows."""
    if len(groups) <= _MOST_EXACT_ROWS:
        issued = (groups.forecasts / ONE).tolist()
        return tuple(map(_bin, groups.slices(groups.forecasts[1:]), issued, issued))
    first, *others = histogram(groups)
    # Forecasts of a rare event crowd into the first tenth, and one row would hide their faults.
    edges = np.concatenate((_WITHIN_FIRST_TENTH, _TENTHS)) if first > sum(others) else _TENTHS
    bounds = pairwise((0.0, *(edges / ONE).tolist(), 1.0))
    rows = zip(groups.slices(edges), bounds, strict=True)
    return tuple(_bin(held, low, high) for held, (low, high) in rows if len(held))


def _bin(rows: ArrayGroups, low: float, high: float) -> Bin:
    cases, events = int(rows.cases.sum()), int(rows.events.sum())
    mean = int(rows.forecasts[0]) / ONE if len(rows) == 1 else mean_forecast(rows)
    return Bin(low, high, mean, cases, events, events / cases, consistency_band(cases, mean))


def roc_curve(groups: ArrayGroups) -> Curve:
    """(false alarm rate, hit rate) as the threshold falls; empty if all outcomes are alike."""
    count = min(len(groups), _ROC_POINTS)
    starts = np.arange(count) * len(groups) // count
    cases, hits = (
        np.add.reduceat(column, starts, dtype=np.int32)[::-1].cumsum()
        for column in (groups.cases, groups.events)
    )
    alarms = cases - hits
    if not hits[-1] or not alarms[-1]:
        return ()
    return ((0, 0), *zip((alarms / alarms[-1]).tolist(), (hits / hits[-1]).tolist(), strict=True))


def value_curve(groups: ArrayGroups) -> Curve:
    """(cost, value) for a user who takes the forecasts at face value, where that is defined."""
    coarse = groups.rounded_up(ONE // 1000)
    values = ((cost / 1000, value(coarse, cost / 1000)) for cost in _COSTS_IN_THOUSANDTHS)
    return tuple((cost, worth) for cost, worth in values if worth is not None)
