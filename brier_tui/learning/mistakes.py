"""The named mistakes. Each gives the wrong value that it would produce on the live ledger.

To add one, add it here. Ids are stored with learners' attempts, so they never change.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from brier_tui.learning.ledger import Ledger
from brier_tui.learning.quantities import SKILLS, Question
from brier_tui.learning.transforms import gaps_as_zero, unmerged
from brier_tui.scoring import brier, decisions
from brier_tui.scoring.groups import Term, case_count, event_rate, mean, mean_forecast

HALF = Fraction(1, 2)
# Not a value but any value: marking names this when a number is given for an undefined figure.
NUMBER_FOR_UNDEFINED = "number-for-undefined"
RES_ADDED = "res-added"

WrongValue = Callable[[Question], Fraction | None]


class Mistake(NamedTuple):
    """`label` completes "9 of 24 ..."; `advice` says what to do instead.

    A `situational` one takes a merge, a gap, a shared forecast, bins or a zero divisor, so most
    drills have no place to make it. Any other is drilled wherever its quantities are.
    """

    id: str
    quantities: tuple[str, ...]
    label: str
    advice: str
    value: WrongValue
    situational: bool


MISTAKES: dict[str, Mistake] = {}


def _add(
    id: str, quantities: str, label: str, advice: str, value: WrongValue, situational: bool = False
) -> None:
    MISTAKES[id] = Mistake(id, tuple(quantities.split()), label, advice, value, situational)


def _mean(term: Term) -> WrongValue:
    return lambda asked: mean(asked.table, term)


def _around_rate(term: Callable[[Fraction], Term]) -> WrongValue:
    return lambda asked: mean(asked.table, term(event_rate(asked.table)))


def _unweighted(term: Callable[[Fraction], Term], averaged: bool) -> WrongValue:
    def value(asked: Question) -> Fraction:
        total = asked.table.total(term(event_rate(asked.table)))
        return total / len(asked.table.rows) if averaged else total

    return value


def _left_apart(centre: Callable[[Question, Fraction], Fraction]) -> WrongValue:
    """A term summed over the groups as listed, though some of them share a forecast."""

    def value(asked: Question) -> Fraction:
        listed = [group for group in asked.ledger.issued if group.cases]
        squares = (g.cases * (g.frequency - centre(asked, g.forecast)) ** 2 for g in listed)
        return sum(squares, Fraction(0)) / case_count(asked.table)

    return value


def _other_ledger(other: Callable[[Question], Ledger | None]) -> WrongValue:
    return lambda asked: None if (ledger := other(asked)) is None else asked.of(ledger)


def _of_skill(value: Callable[[Fraction, Fraction], Fraction]) -> WrongValue:
    return lambda asked: value(*asked.skill_operands)


def _of_numbers(value: Callable[..., Fraction]) -> WrongValue:
    return lambda asked: value(*asked.numbers)


def _saving(asked: Question) -> Fraction:
    rate, (cost,) = event_rate(asked.table), asked.numbers
    return decisions.climate_expense(rate, cost) - decisions.expense(asked.table, cost)


def _gap(_: Fraction) -> Term:
    return lambda p, n, k: (p - k / n) ** 2


def _spread(rate: Fraction) -> Term:
    return lambda p, n, k: (k / n - rate) ** 2


_SKILLS = " ".join(SKILLS)
_BEFORE_MERGE = _other_ledger(lambda asked: unmerged(asked.ledger))

_add(
    "loss-not-squared",
    "loss",
    "left the error unsquared",
    "That is the size of the error. Square it.",
    _of_numbers(lambda p, y: abs(p - y)),
)
_add(
    "loss-other-outcome",
    "loss",
    "scored the other outcome",
    "That is the loss had it gone the other way. Take y = 1 for the event and 0 for none.",
    _of_numbers(lambda p, y: brier.loss(p, 1 - y)),
)
_add(
    "expected-gap-only",
    "expected_loss",
    "left out the unavoidable loss",
    "That is only the cost of being off. Add q(1 − q), which even the honest report pays.",
    _of_numbers(lambda p, q: brier.loss(p, q)),
)
_add(
    "expected-own-odds",
    "expected_loss",
    "weighted by the report",
    "That weights the two losses by the report p. Outcomes follow the true chance q.",
    _of_numbers(lambda p, q: brier.expected_loss(p, p)),
)
_add(
    "expected-even-odds",
    "expected_loss",
    "averaged the two losses evenly",
    "That treats both outcomes as equally likely. Weight them by q and 1 − q.",
    _of_numbers(lambda p, q: brier.expected_loss(p, HALF)),
)

_add(
    RES_ADDED,
    "bs",
    "added RES",
    "That is REL + RES + UNC. Resolution is a credit: take it off.",
    lambda asked: brier.brier_score(asked.table) + 2 * brier.resolution(asked.table),
)
_add(
    "bs-not-averaged",
    "bs",
    "left the sum undivided",
    "That is the total loss. Divide it by the number of cases.",
    lambda asked: asked.table.total(brier.group_loss),
)
_add(
    "bs-absolute-errors",
    "bs",
    "left the errors unsquared",
    "That is the mean size of the errors. Square each one before you average.",
    _mean(lambda p, n, k: k * (1 - p) + (n - k) * p),
)
_add(
    "bs-signed-errors",
    "bs",
    "let signed errors cancel",
    "That is the mean of p − y, in which errors cancel. Square each one first.",
    _mean(lambda p, n, k: n * p - k),
)
_add(
    "bs-doubled",
    "bs",
    "doubled the score",
    "That is twice the score. Give each case one loss, and divide by all of the cases.",
    lambda asked: 2 * brier.brier_score(asked.table),
)
_add(
    "bs-accuracy",
    "bs",
    "gave accuracy for loss",
    "That is 1 − BS, an accuracy. BS is a loss, and 0 is perfect.",
    lambda asked: 1 - brier.brier_score(asked.table),
)
_add(
    "bs-before-merge",
    "bs",
    "kept the score from before the merge",
    "That is the score before the merge. Score every case again at the pooled forecast.",
    _BEFORE_MERGE,
    situational=True,
)

_add(
    "rel-unweighted",
    "rel",
    "averaged REL's groups evenly",
    "That counts every group the same. Weight each by its share of the cases.",
    _unweighted(_gap, averaged=True),
)
_add(
    "rel-summed",
    "rel",
    "left the weights out of REL",
    "That adds the squared gaps as they are. Multiply each by its group's weight.",
    _unweighted(_gap, averaged=False),
)
_add(
    "rel-not-squared",
    "rel",
    "left REL's gaps unsquared",
    "That is the mean gap. Square each group's gap before you weight it.",
    _mean(lambda p, n, k: abs(n * p - k)),
)
_add(
    "rel-from-rate",
    "rel",
    "measured REL from the overall rate",
    "That measures forecasts from the overall rate. Use each group's own frequency.",
    _around_rate(lambda rate: lambda p, n, k: n * (p - rate) ** 2),
)
_add(
    "rel-left-apart",
    "rel",
    "left equal forecasts apart",
    "That keeps groups with equal forecasts apart. Pool them: they are scored as one.",
    _left_apart(lambda asked, forecast: forecast),
    situational=True,
)
_add(
    "rel-before-merge",
    "rel",
    "kept REL from before the merge",
    "That is REL before the merge. There is one group now, at the pooled forecast.",
    _BEFORE_MERGE,
    situational=True,
)
_add(
    "rel-is-res",
    "rel",
    "gave RES for REL",
    "That is RES. REL compares each group's frequency with its forecast.",
    # 0 is too common a guess to be read as a swap.
    lambda asked: brier.resolution(asked.table) or None,
)

_add(
    "res-from-forecasts",
    "res",
    "used the forecasts for RES",
    "That is the spread of the forecasts. RES is the spread of the groups' frequencies.",
    lambda asked: mean(asked.table, lambda p, n, k: n * p**2) - mean_forecast(asked.table) ** 2,
)
_add(
    "res-forecasts-from-rate",
    "res",
    "put forecasts in RES's formula",
    "That measures the forecasts from the rate. RES uses each group's frequency.",
    _around_rate(lambda rate: lambda p, n, k: n * (p - rate) ** 2),
)
_add(
    "res-unweighted",
    "res",
    "averaged RES's groups evenly",
    "That counts every group the same. Weight each by its share of the cases.",
    _unweighted(_spread, averaged=True),
)
_add(
    "res-summed",
    "res",
    "left the weights out of RES",
    "That adds the squares as they are. Multiply each by its group's weight.",
    _unweighted(_spread, averaged=False),
)
_add(
    "res-from-half",
    "res",
    "measured RES from 1/2",
    "That measures the frequencies from 1/2. Measure them from the overall event rate.",
    _mean(lambda p, n, k: n * (k / n - HALF) ** 2),
)
_add(
    "res-unexpressed",
    "res",
    "credited a split the forecast did not make",
    "That credits a split which the forecast did not express. Equal forecasts are one group.",
    _left_apart(lambda asked, forecast: event_rate(asked.table)),
    situational=True,
)
_add(
    "res-negative",
    "res",
    "entered RES as negative",
    "RES is a sum of squares, so enter it as positive. The minus is in the formula.",
    lambda asked: -brier.resolution(asked.table),
)
_add(
    "res-is-rel",
    "res",
    "gave REL for RES",
    "That is REL. RES compares each group's frequency with the overall rate.",
    lambda asked: brier.reliability(asked.table) or None,
)

_add(
    "unc-is-rate",
    "unc",
    "gave the event rate for UNC",
    "That is the event rate itself. Multiply it by 1 − rate.",
    lambda asked: event_rate(asked.table),
)
_add(
    "unc-quarter",
    "unc",
    "assumed UNC is 1/4",
    "UNC is 1/4 only when half the cases are events. Count this ledger's.",
    lambda asked: HALF**2,
)
_add(
    "unc-within",
    "unc",
    "gave the within-group variance for UNC",
    "That is the variance within the groups. UNC ignores groups: use the overall rate.",
    lambda asked: brier.within_variance(asked.table),
)

_add(
    "skill-upside-down",
    _SKILLS,
    "turned skill's ratio upside down",
    "The ratio is upside down. The reference's score goes underneath.",
    _of_skill(lambda score, reference: 1 - reference / score),
)
_add(
    "skill-difference",
    _SKILLS,
    "gave the difference for skill",
    "That is the loss removed. Divide it by the reference's score to get the share.",
    _of_skill(lambda score, reference: reference - score),
)
_add(
    "skill-ratio",
    _SKILLS,
    "gave the ratio for skill",
    "That is the share of the loss that remains. Take it from 1.",
    _of_skill(lambda score, reference: score / reference),
)
_add(
    NUMBER_FOR_UNDEFINED,
    f"{_SKILLS} value roc",
    "gave a number where there is none",
    "Look at what you divide by: it is 0, so no number is right. Press x for undefined.",
    lambda asked: None,
    situational=True,
)

_add(
    "value-saving-only",
    "value",
    "gave the saving for the value",
    "That is the saving. Divide it by what perfect knowledge would save.",
    _saving,
)
_add(
    "value-of-climate",
    "value",
    "divided by climatology's expense",
    "That divides by climatology's whole expense. Even perfect knowledge pays to protect.",
    lambda asked: (
        _saving(asked) / decisions.climate_expense(event_rate(asked.table), *asked.numbers)
    ),
)
_add(
    "expense-both",
    "expense",
    "charged for protected events",
    "That charges for events on protected days too. Protection prevents their loss.",
    lambda asked: mean(
        asked.table, lambda p, n, k: k + (p > asked.numbers[0]) * n * asked.numbers[0]
    ),
)

_add(
    "missing-as-zero",
    f"bs rel res unc rate freq cases total_loss {_SKILLS}",
    "counted a missing outcome as a non-event",
    "That counts a missing outcome as a non-event. Leave the whole case out.",
    _other_ledger(lambda asked: gaps_as_zero(asked.ledger)),
    situational=True,
)
_add(
    "bin-mean-scored",
    "bs",
    "scored bin means as the original forecasts",
    "That is the score of the bin means, a different forecast. Score the values as issued.",
    _other_ledger(lambda asked: asked.bench if asked.bench.unbinned == asked.ledger else None),
    situational=True,
)
_add(
    "bin-not-rescored",
    "bs",
    "kept the score from before binning",
    "That is the score of the original values. Score each case again at its bin's mean.",
    _other_ledger(lambda asked: asked.ledger.unbinned),
    situational=True,
)
_add(
    "forecast-is-rate",
    "forecast",
    "gave the event rate for the mean forecast",
    "That is the event rate. Average what was forecast, not what happened.",
    lambda asked: event_rate(asked.table),
)
_add(
    "forecast-unweighted",
    "forecast",
    "averaged the groups' forecasts evenly",
    "That counts every group the same. Weight each forecast by its share of the cases.",
    lambda asked: sum(g.forecast for g in asked.ledger.groups) / Fraction(len(asked.ledger.groups)),
)


@lru_cache(maxsize=32)
def wrong_values(asked: Question) -> tuple[tuple[Mistake, Fraction], ...]:
    """Each mistake that can be made on this question, with the value that it gives."""
    found = []
    for mistake in MISTAKES.values():
        if asked.name in mistake.quantities:
            try:
                value = mistake.value(asked)
            except ZeroDivisionError:  # whoever made this one would have had no number to enter
                continue
            if value is not None:
                found.append((mistake, value))
    return tuple(found)
