"""Fit a recalibration on the earlier cases, and try it on the later ones."""

from typing import NamedTuple

import numpy as np

from brier_tui.archives.cases import Cases, Timeline
from brier_tui.archives.groups import ONE, ArrayGroups
from brier_tui.archives.intervals import Units
from brier_tui.archives.reading.cells import tidy
from brier_tui.archives.results import Holdout


class Cut(NamedTuple):
    earlier: Cases
    later: Cases
    since: str
    withheld: int


def cut_by_time(cases: Cases, timeline: Timeline) -> Cut | None:
    """Cut as near the asked share as can be done without parting cases of the same time."""
    assert cases.times is not None
    counts = np.bincount(cases.times, cases.weights, len(timeline.moments))
    held = np.flatnonzero(counts)
    moments, firsts, ranks = np.unique(
        timeline.moments[held], return_index=True, return_inverse=True
    )
    if len(moments) < 2:
        return None
    before = np.bincount(ranks, counts[held]).cumsum()
    start = 1 + int(np.abs(before[:-1] - (1 - timeline.holdout) * before[-1]).round(6).argmin())
    later = (timeline.moments >= moments[start])[cases.times]
    earlier = ~later
    if cases.blocks is not None:
        # A block on both sides would let the fit learn from twins of the cases that test it.
        earlier &= ~np.isin(cases.blocks, cases.blocks[later])
    if not earlier.any():
        return None
    since = tidy(timeline.texts[int(held[firsts[start]])])
    withheld = int(cases.weights.sum(where=~earlier & ~later))
    return Cut(cases.take(earlier), cases.take(later), since, withheld)


def try_recalibration(cut: Cut, forecaster: int, may_resample: bool) -> Holdout:
    earlier, later = cut.earlier, cut.later
    fit = ArrayGroups.of(earlier.forecasts[forecaster], earlier.outcomes, earlier.weights)
    issued = later.forecasts[forecaster] / ONE
    units = Units(later, may_resample)
    # Between the fit's corners it runs straight, and beyond them it stays level.
    before, after = units.losses(issued), units.losses(np.interp(issued, *fit.isotonic_fit()))
    count = int(later.weights.sum())
    return Holdout(
        since=cut.since,
        fitted_on=int(earlier.weights.sum()),
        scored_on=count,
        withheld=cut.withheld,
        units=units.count,
        bs_issued=units.sum(before) / count,
        bs_recalibrated=units.sum(after) / count,
        difference=units.sum(after - before) / count,
        interval=units.mean_interval(after - before),
    )
