"""The Brier score, its exact split and skill.

p is a forecast and y its outcome, 0 or 1. A group has n cases and k events; q is the event rate.
The score runs from 0 to 1, and lower is better.
"""

from typing import Any, Generic, NamedTuple

from brier_tui.scoring.groups import Groups, Number, event_rate, mean


def loss(forecast: Any, outcome: Any) -> Any:
    """(p - y)^2, for numbers or arrays."""
    return (forecast - outcome) ** 2


def group_loss(forecast: Any, cases: Any, events: Any) -> Any:
    """The summed loss of a group: k (1 - p)^2 + (n - k) p^2."""
    return events * loss(forecast, 1) + (cases - events) * loss(forecast, 0)


def expected_loss(forecast: Number, chance: Number) -> Number:
    """The mean loss of saying p when the true chance is q, which is also a constant's BS."""
    expected: Number = group_loss(forecast, 1, chance)
    return expected


def brier_score(groups: Groups[Number]) -> Number:
    """BS = mean (p - y)^2, straight from the losses."""
    return mean(groups, group_loss)


def reliability(groups: Groups[Number]) -> Number:
    """REL = sum (n/N) (p - k/n)^2."""
    return mean(groups, lambda p, n, k: n * (p - k / n) ** 2)


def resolution(groups: Groups[Number]) -> Number:
    """RES = sum (n/N) (k/n - q)^2."""
    rate = event_rate(groups)
    return mean(groups, lambda p, n, k: n * (k / n - rate) ** 2)


def uncertainty(groups: Groups[Number]) -> Number:
    """UNC = q (1 - q)."""
    rate = event_rate(groups)
    return rate * (1 - rate)


def within_variance(groups: Groups[Number]) -> Number:
    """The outcomes' variance inside the groups, sum (n/N) (k/n) (1 - k/n). It is UNC - RES."""
    return mean(groups, lambda p, n, k: k * (1 - k / n))


def sharpness(groups: Groups[Number]) -> Number:
    """mean (p - 1/2)^2. It needs no outcomes."""
    return mean(groups, lambda p, n, k: n * (2 * p - 1) ** 2 / 4)


def skill(score: Number, reference: Number) -> Number | None:
    """1 - BS / BS_reference; undefined against a reference that loses nothing."""
    return 1 - score / reference if reference else None


class Split(NamedTuple, Generic[Number]):
    """BS = REL - RES + UNC (Murphy, 1973)."""

    rel: Number
    res: Number
    unc: Number
    bs: Number


def split(groups: Groups[Number]) -> Split[Number]:
    return Split(reliability(groups), resolution(groups), uncertainty(groups), brier_score(groups))
