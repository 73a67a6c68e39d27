"""Every figure that a lesson can compute from a ledger."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from brier_tui.learning.ledger import Ledger
from brier_tui.learning.transforms import RESAMPLES, resampled_scores
from brier_tui.scoring import brier, decisions, groups, isotonic, sampling

Compute = Callable[..., Fraction | None]


def _of_table(score: Callable[..., Any]) -> Compute:
    """A score of the ledger's groups, which is undefined when it has no cases."""

    @lru_cache(maxsize=8)
    def compute(ledger: Ledger, *numbers: Fraction) -> Fraction | None:
        value = score(ledger.table, *numbers) if ledger.scored else None
        # Margins and bands come as floats, and are only ever shown rounded.
        return Fraction(f"{value:.9f}") if isinstance(value, float) else value

    return compute


def _band(table: groups.ExactGroups) -> tuple[float, float]:
    cases, forecast = groups.case_count(table), groups.mean_forecast(table)
    return sampling.consistency_band(int(cases), float(forecast))


def _outside_bands(table: groups.ExactGroups) -> Fraction:
    bands = ((row, sampling.consistency_band(row.cases, float(row.forecast))) for row in table.rows)
    return Fraction(sum(not low <= row.events / row.cases <= high for row, (low, high) in bands))


def _resampled(rank: int) -> Compute:
    return lambda ledger: Fraction(str(resampled_scores(ledger)[rank])) if ledger.scored else None


def _skill_operands(name: str, ledger: Ledger, *numbers: Fraction) -> tuple[Fraction, Fraction]:
    if name == "skill_of":
        score, reference = numbers
        return score, reference
    (reference,) = (
        numbers if name == "skill_against" else (brier.uncertainty(ledger.table), *numbers)
    )
    return brier.brier_score(ledger.table), reference


def _skill(name: str) -> Compute:
    @lru_cache(maxsize=8)
    def compute(ledger: Ledger, *numbers: Fraction) -> Fraction | None:
        defined = ledger.scored or name == "skill_of"
        return brier.skill(*_skill_operands(name, ledger, *numbers)) if defined else None

    return compute


SKILLS = ("skill", "skill_against", "skill_of")
MAY_BE_UNDEFINED = (*SKILLS, "value", "roc")

QUANTITIES: dict[str, Compute] = {
    "cases": lambda ledger: groups.case_count(ledger.table),
    "events": lambda ledger: groups.event_count(ledger.table),
    "missing": lambda ledger: Fraction(sum(g.records.count(None) for g in ledger.groups)),
    "groups": lambda ledger: Fraction(len(ledger.scored)),
    "is_merged": lambda ledger: Fraction(ledger.merged),
    "rate": _of_table(groups.event_rate),
    "freq": _of_table(groups.event_rate),
    "forecast": _of_table(groups.mean_forecast),
    "loss": lambda ledger, forecast, outcome: brier.loss(forecast, outcome),
    "expected_loss": lambda ledger, forecast, chance: brier.expected_loss(forecast, chance),
    "total_loss": _of_table(lambda table: table.total(brier.group_loss)),
    "bs": _of_table(brier.brier_score),
    "rel": _of_table(brier.reliability),
    "res": _of_table(brier.resolution),
    "unc": _of_table(brier.uncertainty),
    "within": _of_table(brier.within_variance),
    "sharpness": _of_table(brier.sharpness),
    "mcb": _of_table(lambda table: isotonic.isotonic_split(table).mcb),
    "dsc": _of_table(lambda table: isotonic.isotonic_split(table).dsc),
    **{name: _skill(name) for name in SKILLS},
    "expense": _of_table(decisions.expense),
    "climate_expense": _of_table(
        lambda table, cost: decisions.climate_expense(groups.event_rate(table), cost)
    ),
    "perfect_expense": _of_table(
        lambda table, cost: decisions.perfect_expense(groups.event_rate(table), cost)
    ),
    "value": _of_table(decisions.value),
    "roc": _of_table(decisions.roc_area),
    "band_low": _of_table(lambda table: _band(table)[0]),
    "band_high": _of_table(lambda table: _band(table)[1]),
    "outside_bands": _of_table(_outside_bands),
    "bs_low": _resampled(RESAMPLES // 40),
    "bs_high": _resampled(-1 - RESAMPLES // 40),
    "bs_margin": _of_table(sampling.score_margin),
    "skill_margin": _of_table(lambda table: sampling.skill_margin(table, groups.event_rate(table))),
    "abs": lambda ledger, number: abs(number),
    "min": lambda ledger, first, *others: min((first, *others)),
    "max": lambda ledger, first, *others: max((first, *others)),
}


class Question(NamedTuple):
    """A quantity asked of a ledger. `bench` is the ledger on screen, which may be another."""

    name: str
    ledger: Ledger
    numbers: tuple[Fraction, ...]
    bench: Ledger

    def of(self, ledger: Ledger) -> Fraction | None:
        """The same question, put to another ledger."""
        return QUANTITIES[self.name](ledger, *self.numbers)

    @property
    def table(self) -> groups.ExactGroups:
        return self.ledger.table

    @property
    def skill_operands(self) -> tuple[Fraction, Fraction]:
        """The score and the reference's score."""
        return _skill_operands(self.name, self.ledger, *self.numbers)
