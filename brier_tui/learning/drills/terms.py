"""Drills on the split: each term, the whole audit, a merge, and the isotonic split."""

from collections.abc import Callable

from brier_tui.learning.drills.dice import Dice
from brier_tui.learning.drills.numbers import (
    COUNTS,
    case_by_case,
    cases_part,
    counted,
    groups_part,
    in_tenths,
    ledger_at,
    mixed_outcomes,
    topic,
)
from brier_tui.learning.drills.recipe import Draft, Recipe, Skill, field, scored, usual

_TERM_AFTER = {
    "unc": "That is the score of forecasting {rate} every time.",
    "rel": "Each group forecast at its own frequency would score {recalibrated.bs}, not {bs}.",
    "res": "Sorting the cases like this takes {res} off the {unc} of knowing only the rate.",
}


def _sharing_a_forecast(dice: Dice, level: int) -> Draft:
    """The largest group is listed as two, with different frequencies."""
    groups = in_tenths(dice, 2 + (level == 3))
    whole = max(groups)
    rest = whole.cases - 10
    events = dice.between(max(whole.events - rest, 0), min(whole.events, 10))
    groups.remove(whole)
    groups.append(whole._replace(cases=10, events=events))
    groups.append(whole._replace(cases=rest, events=whole.events - events))
    table = groups_part(*COUNTS, pooled=False, title="Groups as listed")
    bench = [table, {"part": "reliability", "pooled": False}]
    return {"ledger": counted(dice.shuffled(groups)), "bench": bench}


def _term(
    name: str, ledger: Callable[[Dice, int], Draft] = ledger_at
) -> Callable[[Dice, int], Draft]:
    def write(dice: Dice, level: int) -> Draft:
        rate = [field("rate", "rate")] * (level == 1 and name != "rel")
        within = [field("within", "within")] * (level == 3 and name == "unc")
        return {
            **ledger(dice, level),
            "prose": topic(dice).opening,
            "ask": f"Find {'the event rate, then ' * len(rate)}{name.upper()}"
            f"{', then the variance within the groups' * len(within)}.",
            "field": [*rate, field(name.upper(), name), *within],
            "after": _TERM_AFTER[name],
        }

    return write


def _audit(dice: Dice, level: int) -> Draft:
    return {
        **ledger_at(dice, level),
        "prose": topic(dice).opening,
        "ask": "Audit this ledger. Let the fields do the arithmetic.",
        "audit": "ledger",
    }


def _merge(dice: Dice, level: int) -> Draft:
    return {
        **ledger_at(dice, level),
        "prose": f"{topic(dice).opening} Suppose that they are **merged** into one.",
        "ask": "Find the merged forecast, and REL and BS after the merge.",
        "field": [
            field("forecast", "forecast"),
            field("REL", "merged.rel"),
            scored("BS", "merged", "Score every case again, at the one merged forecast."),
        ],
        "after": "Apart, REL was {rel} and BS {bs}. The merge threw away a RES of {res}.",
    }


def _isotonic(dice: Dice, level: int) -> Draft:
    """The fit is shown at first; later the learner pools the violators."""
    forecasts = [f"{tenth}/10" for tenth in dice.rising(3 + level, range(1, 10))]
    outcomes = mixed_outcomes(dice, len(forecasts))
    idea = "Pool neighbours wherever the frequency falls, and forecast each pool its frequency."
    fit = cases_part(of="isotonic", title="Isotonic fit", show="after" if level > 1 else "always")
    return {
        "prose": f"{topic(dice).opening} The isotonic fit pools neighbours until their "
        "frequencies never fall.",
        "ledger": case_by_case(forecasts, outcomes),
        "bench": [cases_part(title="As issued", note="BS {bs}, UNC {unc}"), fit],
        "ask": "Score the fit, then split: BS = MCB − DSC + UNC.",
        "field": [scored("fit's BS", "isotonic", idea), field("MCB", "mcb"), field("DSC", "dsc")],
        "after": "The fit was made on these very cases, so it flatters both terms.",
    }


UNC = Skill(
    "unc",
    "Uncertainty",
    "first-audit",
    "Find UNC from the outcomes alone.",
    (Recipe("unc", _term("unc"), usual("unc")),),
)
REL = Skill(
    "rel",
    "Reliability",
    "first-audit",
    "Find REL: how far the forecasts are from their frequencies.",
    (
        Recipe("rel", _term("rel"), usual("rel")),
        Recipe("rel-shared", _term("rel", _sharing_a_forecast), ("rel-left-apart",), (2, 3)),
    ),
)
RES = Skill(
    "res",
    "Resolution",
    "first-audit",
    "Find RES: how far the frequencies are from the rate.",
    (
        Recipe("res", _term("res"), usual("res")),
        Recipe("res-shared", _term("res", _sharing_a_forecast), ("res-unexpressed",), (2, 3)),
    ),
)
AUDIT = Skill(
    "audit",
    "The full audit",
    "first-audit",
    "Split a score into its three terms, and make them add up.",
    (Recipe("audit", _audit, usual("rel", "res", "unc", "bs")),),
)
MERGE = Skill(
    "merge",
    "Merging",
    "merge-or-repair",
    "Give every case the mean forecast, and score again.",
    (
        Recipe(
            "merge",
            _merge,
            (*usual("forecast"), "rel-before-merge", "bs-before-merge"),
            # One group has a weight of 1, the rate for its frequency, and no RES to add.
            moot=("rel-unweighted", "rel-summed", "rel-from-rate", "res-added"),
        ),
    ),
)
ISOTONIC = Skill(
    "isotonic",
    "The isotonic split",
    "bins",
    "Find MCB and DSC where no two forecasts are alike.",
    (Recipe("isotonic", _isotonic),),
)
