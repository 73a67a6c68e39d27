"""What luck alone does to REL and RES on a given set of forecasts."""

from collections.abc import Callable
from fractions import Fraction
from itertools import starmap
from random import Random
from typing import NamedTuple, cast

from brier_tui.scoring import brier
from brier_tui.scoring.groups import ExactGroups, Groups, Term, case_count, event_rate, mean
from brier_tui.scoring.sampling import event_counts

_DRAWS = 400
_FloatRow = tuple[float, int, int]


class Luck(NamedTuple):
    """A term's exact mean under chance alone, and the most that it reaches in 95% of draws."""

    usual: Fraction
    most: float

    def explains(self, term: Fraction) -> bool:
        return term <= self.most + 1e-9  # a draw that ties with the term is only float-close


class _Redrawn(NamedTuple):
    """Groups in floats, since exact arithmetic on every draw would keep the learner waiting."""

    rows: tuple[_FloatRow, ...]

    def total(self, term: Term) -> float:
        return float(sum(starmap(term, self.rows)))


def _redrawn(forecast: float, cases: int, chance: float, random: Random) -> list[_FloatRow]:
    """One group as it comes out in each of the draws."""
    if chance in (0, 1):
        return [(forecast, cases, round(cases * chance))] * _DRAWS
    counts, cumulative = event_counts(cases, chance)
    return random.choices([(forecast, cases, k) for k in counts], cum_weights=cumulative, k=_DRAWS)


def _most(
    groups: ExactGroups, term: Callable[[Groups[float]], float], rate: Fraction | None = None
) -> float:
    """Redraw the outcomes at one common rate, or without one at each group's own forecast."""
    random = Random(0)
    each_group = (
        _redrawn(float(p), n, float(p if rate is None else rate), random) for p, n, _ in groups.rows
    )
    draws = map(_Redrawn, zip(*each_group, strict=True))
    return sorted(term(cast(Groups[float], draw)) for draw in draws)[-1 - _DRAWS // 20]


def rel_if_calibrated(groups: ExactGroups) -> Luck:
    """If each forecast were the true chance, the mean REL would be sum p (1 - p) / N."""
    return Luck(mean(groups, lambda p, n, k: p * (1 - p)), _most(groups, brier.reliability))


def res_if_guessing(groups: ExactGroups) -> Luck:
    """If all G groups had the overall rate as their chance, the mean RES would be UNC (G-1) / N."""
    usual = brier.uncertainty(groups) * (len(groups.rows) - 1) / case_count(groups)
    return Luck(usual, _most(groups, brier.resolution, event_rate(groups)))
