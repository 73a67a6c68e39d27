"""How each quantity is explained: its idea, its formula, and the formula with the numbers in."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from brier_tui.learning.ledger import Group, Ledger
from brier_tui.learning.notation import written
from brier_tui.learning.quantities import SKILLS, Question
from brier_tui.scoring import brier, decisions, isotonic
from brier_tui.scoring.groups import case_count, event_count, event_rate

_MOST_TERMS_SHOWN = 5

Write = Callable[[Fraction], str]


class Explanation(NamedTuple):
    name: str
    formula: str
    idea: str
    filled: Callable[[Question, Write], str]


def _sum(terms: Iterable[str]) -> str:
    listed = list(terms)
    if len(listed) > _MOST_TERMS_SHOWN:
        listed[2:-1] = ["…"]
    return " + ".join(listed)


def _weighted(term: Callable[[Group, Question, Write], str]) -> Callable[[Question, Write], str]:
    return lambda asked, w: _sum(
        f"{w(group.cases / case_count(asked.table))} × {term(group, asked, w)}"
        for group in asked.ledger.scored
    )


def _losses(ledger: Ledger, w: Write) -> str:
    """Each distinct loss, times the number of records that have it."""
    counts: Counter[Fraction] = Counter()
    for group in ledger.scored:
        counts[brier.loss(group.forecast, 0)] += group.cases - group.events
        counts[brier.loss(group.forecast, 1)] += group.events
    return _sum(f"{count} × {w(loss)}" for loss, count in sorted(counts.items()) if count)


def _rate(asked: Question, w: Write) -> str:
    return f"{event_count(asked.table)} / {case_count(asked.table)}"


def _over(top: str, bottom: str) -> str:
    return f"{top} / ({bottom})" if "/" in bottom else f"{top} / {bottom}"


def _skill(asked: Question, w: Write) -> str:
    score, reference = map(w, asked.skill_operands)
    return "1 − " + _over(f"({score})" if "/" in score else score, reference)


def _expense(asked: Question, w: Write) -> str:
    (cost,), rows = asked.numbers, asked.table.rows
    protected = sum(row.cases for row in rows if row.forecast > cost)
    struck = sum(row.events for row in rows if row.forecast <= cost)
    return f"({protected} × {w(cost)} + {struck} × 1) / {case_count(asked.table)}"


def _value(asked: Question, w: Write) -> str:
    rate, (cost,) = event_rate(asked.table), asked.numbers
    climate, perfect = decisions.climate_expense(rate, cost), decisions.perfect_expense(rate, cost)
    spent = decisions.expense(asked.table, cost)
    return f"({w(climate)} − {w(spent)}) / ({w(climate)} − {w(perfect)})"


def _less_fit(first: str) -> Callable[[Question, Write], str]:
    def filled(asked: Question, w: Write) -> str:
        terms = isotonic.isotonic_split(asked.table)
        return f"{w(getattr(terms, first))} − {w(terms.unc - terms.dsc)}"

    return filled


EXPLANATIONS = {
    "loss": Explanation(
        "The loss",
        "(forecast − outcome)²",
        "Take the gap between the forecast and the outcome (1 or 0), and square it.",
        lambda asked, w: "({} − {})²".format(*map(w, asked.numbers)),
    ),
    "expected_loss": Explanation(
        "The expected loss",
        "q × (1 − p)² + (1 − q) × p²",
        "Weight the loss of each outcome by how often that outcome really comes.",
        lambda asked, w: "{1} × (1 − {0})² + (1 − {1}) × ({0})²".format(*map(w, asked.numbers)),
    ),
    "total_loss": Explanation(
        "The total loss",
        "the sum of (forecast − outcome)² over the cases",
        "Find the loss of an event and of a non-event, then count how many there are of each.",
        lambda asked, w: _losses(asked.ledger, w),
    ),
    "bs": Explanation(
        "The Brier score",
        "the mean of (forecast − outcome)² over the cases",
        "Score each case by its squared error, then average over the cases.",
        lambda asked, w: f"({_losses(asked.ledger, w)}) / {case_count(asked.table)}",
    ),
    "rel": Explanation(
        "Reliability",
        "Σ weight × (forecast − freq)²",
        "How far is each group's forecast from its frequency? Big groups count for more.",
        _weighted(lambda g, asked, w: f"({w(g.forecast)} − {w(g.frequency)})²"),
    ),
    "res": Explanation(
        "Resolution",
        "Σ weight × (freq − rate)², where rate = all events / all cases",
        "How far is each group's frequency from the overall event rate? Forecasts do not enter.",
        _weighted(lambda g, asked, w: f"({w(g.frequency)} − {w(event_rate(asked.table))})²"),
    ),
    "unc": Explanation(
        "Uncertainty",
        "rate × (1 − rate), where rate = all events / all cases",
        "Forget groups and forecasts. Only the share of all cases that were events matters.",
        lambda asked, w: "{0} × (1 − {0})".format(w(event_rate(asked.table))),
    ),
    "within": Explanation(
        "The variance within groups",
        "Σ weight × freq × (1 − freq)",
        "It is the loss that would remain if each group were forecast its own frequency.",
        _weighted(lambda g, asked, w: "{0} × (1 − {0})".format(w(g.frequency))),
    ),
    "sharpness": Explanation(
        "Sharpness",
        "the mean of (forecast − 1/2)²",
        "How far do the forecasts stand from 1/2? The outcomes play no part.",
        _weighted(lambda g, asked, w: f"({w(g.forecast)} − {w(Fraction(1, 2))})²"),
    ),
    "forecast": Explanation(
        "The mean forecast",
        "Σ weight × forecast",
        "Average the forecasts over the cases, so that a bigger group pulls harder.",
        _weighted(lambda g, asked, w: w(g.forecast)),
    ),
    "rate": Explanation(
        "The event rate", "events / cases", "In what share of all cases did the event come?", _rate
    ),
    "freq": Explanation(
        "The frequency", "events / cases", "In what share of these cases did the event come?", _rate
    ),
    **dict.fromkeys(
        SKILLS,
        Explanation(
            "Skill",
            "1 − BS / the reference's BS",
            "What share of the reference's loss has the forecaster removed?",
            _skill,
        ),
    ),
    "expense": Explanation(
        "The mean expense",
        "(days protected × C + events on other days × 1) / days",
        "The user pays C wherever the forecast is above C, and 1 for each event elsewhere.",
        _expense,
    ),
    "climate_expense": Explanation(
        "Climatology's expense",
        "the smaller of C and the event rate",
        "With no forecast the user always protects or never does, whichever is cheaper.",
        lambda asked, w: f"min({w(asked.numbers[0])}, {w(event_rate(asked.table))})",
    ),
    "perfect_expense": Explanation(
        "Perfect knowledge's expense",
        "the event rate × C",
        "Knowing the outcomes, the user protects on the event days and no others.",
        lambda asked, w: f"{w(event_rate(asked.table))} × {w(asked.numbers[0])}",
    ),
    "value": Explanation(
        "Value",
        "(climatology − expense) / (climatology − perfect)",
        "Of the saving that perfect knowledge would bring, what share does the forecast win?",
        _value,
    ),
    "mcb": Explanation(
        "Miscalibration",
        "BS − the isotonic fit's BS",
        "How much of the score would the best rising recalibration remove?",
        _less_fit("bs"),
    ),
    "dsc": Explanation(
        "Discrimination",
        "UNC − the isotonic fit's BS",
        "By how much does the best rising recalibration beat the event rate?",
        _less_fit("unc"),
    ),
}


def reconciliation(ledger: Ledger, style: str) -> str:
    """The losses of the records, and the three terms, arriving at the same score."""
    rel, res, unc, score = (written(term, style) for term in brier.split(ledger.table))
    losses = _losses(ledger, lambda value: written(value, style))
    return (
        f"Record by record, `({losses}) / {case_count(ledger.table)} = {score}`. "
        f"By the split, `{rel} − {res} + {unc} = {score}`."
    )


def what_moved(before: Ledger, after: Ledger, style: str) -> str:
    """Why the terms differ between two audits; nothing if the same thing was scored."""
    old, new = brier.split(before.table), brier.split(after.table)

    def change(term: str) -> str:
        was, now = (written(getattr(terms, term), style) for terms in (old, new))
        return f"{term.upper()} stayed {now}" if was == now else f"{term.upper()} {was} → {now}"

    if before.table == after.table:
        return ""
    if [(g.cases, g.events) for g in before.groups] != [(g.cases, g.events) for g in after.groups]:
        return f"Different cases were scored: {change('bs')} does not compare the forecasts."
    if new.res < old.res:
        return f"Information was thrown away by pooling groups: {change('res')}, {change('rel')}."
    if new.res > old.res:
        return f"The forecasts tell the groups apart better: {change('res')}, {change('rel')}."
    kind = "Better" if new.rel < old.rel else "Worse" if new.rel > old.rel else "Equally good"
    return f"{kind} probabilities on the same cases: {change('rel')}, {change('res')}."
