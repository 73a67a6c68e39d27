"""How far chance alone moves a figure. All of it treats the cases as independent."""

from bisect import bisect_left
from itertools import accumulate
from math import exp, lgamma, log, sqrt

from brier_tui.scoring.brier import brier_score, expected_loss, loss
from brier_tui.scoring.groups import Groups, Number, case_count, event_rate

Z_95 = 1.959963984540054
# Above this variance the normal curve is within a count of the binomial.
_NORMAL_FROM_VARIANCE = 400


def consistency_band(cases: int, chance: float) -> tuple[float, float]:
    """The middle 95% of the frequencies that a calibrated forecast shows over this many cases."""
    if not 0 < chance < 1:
        return chance, chance
    centre, spread = cases * chance, sqrt(cases * chance * (1 - chance))
    if spread**2 > _NORMAL_FROM_VARIANCE:
        return (centre - Z_95 * spread) / cases, (centre + Z_95 * spread) / cases
    counts, cumulative = event_counts(cases, chance)
    low, high = (counts[bisect_left(cumulative, tail)] for tail in (0.025, 0.975))
    return low / cases, high / cases


def event_counts(cases: int, chance: float) -> tuple[range, list[float]]:
    """The numbers of events that can be expected at all, with their cumulative probabilities."""
    centre, reach = cases * chance, 6 * sqrt(cases * chance * (1 - chance)) + 6
    counts = range(max(0, int(centre - reach)), min(cases, int(centre + reach)) + 1)
    return counts, list(accumulate(_binomial(cases, events, chance) for events in counts))


def _binomial(cases: int, events: int, chance: float) -> float:
    ways = lgamma(cases + 1) - lgamma(events + 1) - lgamma(cases - events + 1)
    return exp(ways + events * log(chance) + (cases - events) * log(1 - chance))


def _margin(groups: Groups[Number], if_event: Number, if_not: Number) -> float | None:
    """The 95% margin of the mean of each case's loss less an offset that depends on its outcome."""
    cases = case_count(groups)
    if cases < 2:
        return None
    squares = groups.total(
        lambda p, n, k: k * (loss(p, 1) - if_event) ** 2 + (n - k) * (loss(p, 0) - if_not) ** 2
    )
    return Z_95 * sqrt(squares / (cases * (cases - 1)))


def score_margin(groups: Groups[Number]) -> float | None:
    """Half the width of the normal 95% interval for BS."""
    score = brier_score(groups)
    return _margin(groups, score, score)


def skill_margin(groups: Groups[Number], constant: Number) -> float | None:
    """Half the width of the delta-method 95% interval for skill against a constant forecast."""
    reference = expected_loss(constant, event_rate(groups))
    if not reference:
        return None
    ratio = brier_score(groups) / reference
    margin = _margin(groups, ratio * loss(constant, 1), ratio * loss(constant, 0))
    return None if margin is None else margin / float(reference)
