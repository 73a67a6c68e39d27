"""95% intervals for totals over cases, where blocks of cases may depend on one another."""

from collections.abc import Sequence
from functools import cached_property
from math import erfc, sqrt

import numpy as np

from brier_tui.archives.arrays import Floats, Integers
from brier_tui.archives.cases import Cases
from brier_tui.archives.groups import ONE
from brier_tui.archives.results import Interval
from brier_tui.scoring.brier import loss
from brier_tui.scoring.sampling import Z_95

DRAWS = 2_000
MOST_TO_RESAMPLE = 2_000
# With fewer independent pieces than this, an interval is too rough to base a verdict on.
FEWEST_TO_JUDGE = 10
_SEED = 1950
_T_95_OF_FEW = (12.706, 4.303, 3.182, 2.776)


def t_95(freedom: int) -> float:
    """Student's 97.5% point, from a table and then the Cornish-Fisher series."""
    if freedom <= len(_T_95_OF_FEW):
        return _T_95_OF_FEW[freedom - 1]
    z = Z_95
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def around(centre: float, margin: float | None) -> Interval | None:
    return None if margin is None else (centre - margin, centre + margin)


def unit_count(cases: Cases) -> int:
    """The number of independent pieces: blocks where there are any, and otherwise cases."""
    if cases.blocks is None:
        return int(cases.weights.sum())
    return int(np.count_nonzero(np.bincount(cases.blocks)))


class Units:
    """The independent pieces of some cases. Arrays of `totals` have an entry for each."""

    def __init__(self, cases: Cases, may_resample: bool = True) -> None:
        self.cases, self.count = cases, unit_count(cases)
        self.resampled = may_resample and 1 < self.count <= MOST_TO_RESAMPLE

    def totals(self, per_case: Floats | Integers) -> Floats:
        if self.cases.blocks is None:
            return per_case.astype(float, copy=False)
        sums = np.bincount(self.cases.blocks, per_case * self.cases.weights)
        return sums[self._held].astype(float, copy=False)

    def losses(self, forecasts: Floats | float) -> Floats:
        return self.totals(loss(forecasts, self.cases.outcomes))

    def issued_losses(self, trillionths: Integers) -> Floats:
        return self.losses(trillionths / ONE)

    @cached_property
    def _held(self) -> Integers:
        assert self.cases.blocks is not None
        return np.flatnonzero(np.bincount(self.cases.blocks))

    @cached_property
    def sizes(self) -> Floats:
        return self.totals(np.broadcast_to(1.0, self.cases.weights.shape))

    @cached_property
    def _copies(self) -> Integers:
        """How many pieces each entry stands for."""
        blocked = self.cases.blocks is not None
        return np.ones(self.count, dtype=np.int8) if blocked else self.cases.weights

    def sum(self, totals: Floats) -> float:
        return float((totals * self._copies).sum())

    def margin(self, top: Floats, bottom: Floats) -> float | None:
        """Half the width of the delta-method interval for sum(top) / sum(bottom)."""
        scale = self.sum(bottom)
        if self.count < 2 or not scale:
            return None
        squares = self.sum((top - self.sum(top) / scale * bottom) ** 2)
        return t_95(self.count - 1) * sqrt(squares * self.count / (self.count - 1)) / scale

    def ratio_interval(self, top: Floats, bottom: Floats) -> Interval | None:
        """The interval for sum(top) / sum(bottom)."""
        if self.resampled:
            return self.middle(*self.resample((top, bottom)))
        margin = self.margin(top, bottom)
        return None if margin is None else around(self.sum(top) / self.sum(bottom), margin)

    def mean_interval(self, totals: Floats) -> Interval | None:
        return self.ratio_interval(totals, self.sizes)

    @cached_property
    def _draws(self) -> Floats:
        """How often each piece comes in each resample. The seed makes every run the same."""
        picks = np.random.default_rng(_SEED).integers(
            self.count, size=(DRAWS, self.count), dtype=np.int32
        )
        picks += np.arange(DRAWS, dtype=np.int32)[:, None] * self.count
        return np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape).astype(float)

    def resample(self, columns: Sequence[Floats]) -> Floats:
        """The sum of each column in each resample of the pieces."""
        table = np.repeat(np.array(columns), self._copies, axis=1)
        # In a fixed order, so that sorting the file another way changes nothing.
        sums: Floats = table[:, np.lexsort(table.round(9))] @ self._draws.T
        return sums

    def middle(self, tops: Floats, bottoms: Floats) -> Interval | None:
        """The middle of the resampled ratios; None if too many of them are undefined.

        The plain middle 95% is too narrow for few pieces, so it is widened as Student's t would
        widen it (the expanded percentile interval of Hesterberg, 2015).
        """
        ratios = np.sort(np.divide(tops, bottoms, out=np.full(DRAWS, np.inf), where=bottoms > 0))
        reach = t_95(self.count - 1) * sqrt(self.count / (self.count - 1))
        tail = int(DRAWS * erfc(reach / sqrt(2)) / 2)
        low, high = float(ratios[tail]), float(ratios[-1 - tail])
        return (low, high) if np.isfinite(high) else None
