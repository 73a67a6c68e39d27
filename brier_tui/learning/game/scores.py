"""A player's plays, scored beside the rivals' forecasts of the same cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import sqrt
from statistics import fmean, stdev

from brier_tui.learning.game.deck import Play
from brier_tui.scoring.brier import brier_score, loss
from brier_tui.scoring.groups import ExactGroups
from brier_tui.scoring.sampling import Z_95

# With fewer cards than this, a normal interval claims too much.
_FEWEST_TO_CALL = 10


def grouped(pairs: Iterable[tuple[Fraction, int]]) -> ExactGroups:
    """(forecast, outcome) pairs as the groups that every score works from."""
    return ExactGroups.of((p, cases, cases * y) for (p, y), cases in Counter(pairs).items())


def own_groups(plays: Sequence[Play]) -> ExactGroups:
    return grouped((play.forecast, play.outcome) for play in plays)


def rival_score(plays: Sequence[Play], rival: int) -> Fraction:
    return brier_score(grouped((play.rivals[rival], play.outcome) for play in plays))


def lead_is_clear(plays: Sequence[Play], rival: int) -> bool:
    """Whether the 95% interval for the mean difference in loss, card by card, leaves out zero."""
    if len(plays) < _FEWEST_TO_CALL:
        return False
    gaps: list[float] = [
        loss(float(p), y) - loss(float(rivals[rival]), y) for p, y, rivals in plays
    ]
    return abs(fmean(gaps)) > Z_95 * stdev(gaps) / sqrt(len(gaps))
