"""What luck alone does to REL and RES on a given set of forecasts."""

from collections.abc import Callable
from fractions import Fraction
from math import sqrt
from random import Random
from typing import NamedTuple, cast

from brier_tui.scoring import brier
from brier_tui.scoring.groups import ExactGroups, Groups, Term, case_count, event_rate, mean

_DRAWS = 400
_NORMAL_FROM_VARIANCE = 9


class Luck(NamedTuple):
    """A term's exact mean under chance alone, and the most that it reaches in 95% of draws."""

    usual: Fraction
    most: float

    def explains(self, term: Fraction) -> bool:
        return term <= self.most + 1e-9  # a draw that ties with the term is only float-close


class _Redrawn(NamedTuple):
    """Groups in floats, since exact arithmetic on every draw would keep the learner waiting."""

    rows: list[tuple[float, int, int]]

    def total(self, term: Term) -> float:
        return float(sum(term(*row) for row in self.rows))


def _events(cases: int, chance: float, random: Random) -> int:
    variance = cases * chance * (1 - chance)
    if not 0 < variance < _NORMAL_FROM_VARIANCE:
        return round(random.gauss(cases * chance, sqrt(variance)))
    return sum(random.random() < chance for _ in range(cases))


def _most(
    groups: ExactGroups, term: Callable[[Groups[float]], float], rate: Fraction | None = None
) -> float:
    """Redraw the outcomes at one common rate, or without one at each group's own forecast."""
    random = Random(0)
    rows = [(float(p), n, float(p if rate is None else rate)) for p, n, _ in groups.rows]
    draws = (
        _Redrawn([(p, n, _events(n, chance, random)) for p, n, chance in rows])
        for _ in range(_DRAWS)
    )
    return sorted(term(cast(Groups[float], draw)) for draw in draws)[-1 - _DRAWS // 20]


def rel_if_calibrated(groups: ExactGroups) -> Luck:
    """If each forecast were the true chance, the mean REL would be sum p (1 - p) / N."""
    return Luck(mean(groups, lambda p, n, k: p * (1 - p)), _most(groups, brier.reliability))


def res_if_guessing(groups: ExactGroups) -> Luck:
    """If all G groups had the overall rate as their chance, the mean RES would be UNC (G-1) / N."""
    usual = brier.uncertainty(groups) * (len(groups.rows) - 1) / case_count(groups)
    return Luck(usual, _most(groups, brier.resolution, event_rate(groups)))
