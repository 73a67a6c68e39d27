"""The rivals, each a table of how often the event followed cues like these."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import TypeVar

Case = TypeVar("Case")


def fitted(
    training: Iterable[tuple[Case, int]], kind_of: Callable[[Case], Hashable]
) -> Callable[[Case], Fraction]:
    """A forecaster who says the event's frequency among training cases of the same kind.

    It speaks in whole percents, so that its losses can be checked from what is on screen.
    """
    tally = Counter((kind_of(case), outcome) for case, outcome in training)
    forecasts = {
        kind: Fraction(round(100 * tally[kind, 1] / (tally[kind, 0] + tally[kind, 1])), 100)
        for kind, _ in tally
    }
    return lambda case: forecasts[kind_of(case)]
