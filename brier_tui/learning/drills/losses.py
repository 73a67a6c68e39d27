"""Drills on scoring: one case, many cases, the expected loss, gaps in the record, and bins."""

from brier_tui.learning.drills.dice import Dice
from brier_tui.learning.drills.numbers import (
    COUNTS,
    case_by_case,
    cases_part,
    counted,
    groups_part,
    in_quarters,
    in_tenths,
    mixed_outcomes,
    topic,
)
from brier_tui.learning.drills.recipe import Draft, Recipe, Skill, field, usual
from brier_tui.learning.mistakes import RES_ADDED


def _curves(title: str, curves: dict[str, str], at: str) -> Draft:
    """They carry no mark, and are too coarse to read an answer from."""
    axes = {"x": {"label": at, "from": 0, "to": 1}, "y": {"label": "loss", "from": 0, "to": 1}}
    return {"part": "curves", "title": title, "curves": curves, **axes}


_LOSSES = _curves("The two losses", {"event": "loss(x, 1)", "none": "loss(x, 0)"}, "forecast")


def _facts(title: str, *rows: tuple[str, str]) -> Draft:
    return {"part": "table", "title": title, "rows": [list(row) for row in rows]}


def _one_loss(dice: Dice, level: int) -> Draft:
    """In tenths, then twentieths, then given as the chance of no event."""
    event, outcome = topic(dice).event, dice.between(0, 1)
    forecast = f"{dice.between(1, 9)}/10" if level == 1 else f"{2 * dice.between(0, 9) + 1}/20"
    said = f"of {event} at **{{p:%}}**" if level < 3 else f"*against* {event} at **{{1 - p:%}}**"
    came = "It came." if outcome else "It did not come."
    return {
        "prose": f"A forecaster put the chance {said}. **{came}**",
        "define": {"p": forecast},
        "bench": [_LOSSES],
        "ask": "What did that forecast lose?",
        "field": [field("loss", f"loss(p, {outcome})")],
        "after": f"Had it gone the other way, the loss would be {{loss(p, {1 - outcome})}}.",
    }


def _expected_loss(dice: Dice, level: int) -> Draft:
    report, chance = dice.shuffled(range(1, 10))[:2]
    said = f"{report}/10" if level < 3 else f"{2 * report + dice.pick((-1, 1))}/20"
    rows = [("true chance q", "{q}"), ("report p", "{p}")]
    if level == 1:
        rows += [("loss if it comes", "{loss(p, 1)}"), ("loss if not", "{loss(p, 0)}")]
    curve = _curves("Expected loss at this q", {"": "expected_loss(x, q)"}, "report")
    return {
        "prose": f"The true chance of {topic(dice).event} is **{{q}}**, but a forecaster "
        "reports **{p}**.",
        "define": {"p": said, "q": f"{chance}/10"},
        "bench": [_facts("The case", *rows), curve],
        "ask": "What does that report lose on average?",
        "field": [field("expected loss", "expected_loss(p, q)")],
        "after": "The honest report would lose {expected_loss(q, q)}; the rest is (p − q)².",
    }


def _score(dice: Dice, level: int) -> Draft:
    """Four cases, then five, then three groups given as counts."""
    if level == 3:
        ledger: object = counted(in_tenths(dice, 3))
        bench: list[object] = [groups_part(*COUNTS), "reliability"]
    else:
        forecasts = [f"{dice.between(1, 9)}/10" for _ in range(3 + level)]
        ledger = case_by_case(forecasts, mixed_outcomes(dice, len(forecasts)))
        bench = [cases_part(note="1 means that it came"), _LOSSES]
    return {
        "prose": topic(dice).opening,
        "ledger": ledger,
        "bench": bench,
        "ask": "Find the Brier score. The field is also a calculator.",
        "field": [field("BS", "bs")],
        "after": "The losses total {total_loss} over {cases} cases.",
    }


def _with_gaps(dice: Dice, level: int) -> Draft:
    setting: Draft
    if level == 3:
        records = [group.listed(dice, dice.between(0, 1)) for group in in_quarters(dice)]
        setting = {"ledger": records, "numbers": "fractions", "bench": ["ledger", _LOSSES]}
    else:
        outcomes = dice.shuffled([*mixed_outcomes(dice, 3 + level), *"?" * level])
        forecasts = [f"{dice.between(1, 9)}/10" for _ in outcomes]
        setting = {"ledger": case_by_case(forecasts, outcomes), "bench": [cases_part(), _LOSSES]}
    return {
        **setting,
        "prose": f"Forecasts of {topic(dice).event}. A **?** is an outcome that nobody recorded.",
        "ask": "Find the event rate and the Brier score.",
        "field": [field("rate", "rate"), field("BS", "bs")],
        "after": "With each gap taken for a 0, the score would have been {gaps_as_zero.bs}.",
    }


def _binned(dice: Dice, level: int) -> Draft:
    """Two bins, whose means are whole tenths or twentieths."""
    parts = 20 if level == 3 else 10
    forecasts: list[str] = []
    for size, low in zip(dice.shuffled((2, min(level + 1, 3))), (0, parts // 2), strict=True):
        members = dice.rising(size, range(low, low + parts // 2))
        while sum(members) % size:
            members = dice.rising(size, range(low, low + parts // 2))
        forecasts += [f"{member}/{parts}" for member in members]
    return {
        "prose": f"Forecasts of {topic(dice).event} go into two bins: below 0.5, and from 0.5 up. "
        "Binning puts the mean of its bin in the place of each forecast.",
        "define": {"model": case_by_case(forecasts, mixed_outcomes(dice, len(forecasts)))},
        "ledger": "model.binned(2)",
        "bench": [
            cases_part(of="model", title="As issued"),
            cases_part(title="Binned", show="always" if level == 1 else "after"),
        ],
        "ask": "Score each version.",
        "field": [field("as issued", "model.bs"), field("binned", "bs")],
        "after": "They are two different forecasts, so say which one you scored.",
    }


LOSS = Skill(
    "loss",
    "A case's loss",
    "one-forecast",
    "Score one forecast against its outcome.",
    (Recipe("loss", _one_loss, usual("loss")),),
)
SCORE = Skill(
    "score",
    "The Brier score",
    "one-forecast",
    "Average the losses of several cases.",
    # With no terms on the screen, nobody is tempted to add RES.
    (Recipe("score", _score, tuple(id for id in usual("bs") if id != RES_ADDED)),),
)
EXPECTED = Skill(
    "expected",
    "Expected loss",
    "honest-odds",
    "Price a report when the true chance is known.",
    (Recipe("expected", _expected_loss, usual("expected_loss")),),
)
GAPS = Skill(
    "gaps",
    "Missing outcomes",
    "fair-pairs",
    "Score a record that has gaps in it.",
    (Recipe("gaps", _with_gaps, ("missing-as-zero",)),),
)
BINS = Skill(
    "bins",
    "Bins",
    "bins",
    "Score forecasts as issued, and again after binning.",
    (Recipe("bins", _binned, ("bin-mean-scored", "bin-not-rescored")),),
)
