"""Drills on building a ledger to a property. Each goal is read off a ledger that meets it."""

from collections.abc import Sequence

from brier_tui.learning.drills.dice import Dice
from brier_tui.learning.drills.numbers import Tally, in_quarters
from brier_tui.learning.drills.recipe import Draft, Recipe, Skill

_HOW = {"outcomes": "Space flips an outcome.", "forecasts": "A group's letter moves its forecast."}


def _fours(events: Sequence[int], quarters: Sequence[int]) -> list[Tally]:
    return [Tally(4, k, f"{p}/4") for k, p in zip(events, quarters, strict=True)]


def _any_fours(dice: Dice) -> list[Tally]:
    return _fours([dice.between(0, 4), dice.between(0, 4)], dice.shuffled(range(5))[:2])


def _goal(name: str, term: str) -> Draft:
    return {
        "text": f"{name} is {{target.{term}}}.",
        "test": f"{term} == target.{term}",
        "otherwise": f"{name} is now {{{term}}}.",
    }


def _above_zero(name: str, term: str) -> Draft:
    return {"text": f"{name} is above 0.", "test": f"{term} > 0", "otherwise": f"{name} is now 0."}


def _building(dice: Dice, start: list[Tally], target: list[Tally], *edits: str) -> Draft:
    opening = [group.listed(dice) for group in start]
    if "outcomes" in edits:
        witness: object = [group.listed(dice) for group in target]
    else:
        witness = f"start.saying({', '.join(group.forecast for group in target)})"
    return {
        "prose": "Change the ledger until it meets every goal. Any ledger that does will pass.",
        "numbers": "fractions",
        "define": {"target": witness},
        "ledger": opening,
        "edit": list(edits),
        "bench": ["ledger", "groups", "reliability"],
        "ask": " ".join(_HOW[edit] for edit in edits),
        "witness": {"ledger": "target"},
        "after": "Yours has REL {rel}, RES {res}, UNC {unc} and BS {bs}.",
    }


def _calibrate(dice: Dice, level: int) -> Draft:
    start = in_quarters(dice)
    target = [group._replace(forecast=f"{group.events}/{group.cases}") for group in start]
    return {
        **_building(dice, start, target, "forecasts"),
        "goal": [_goal("REL", "rel"), _goal("RES", "res")],
        "hints": [
            "REL is 0 when every group's forecast equals its frequency.",
            "Give each group a forecast of its own, or RES will fall.",
        ],
        "solution": "Each forecast is its group's frequency.",
    }


def _no_resolution(dice: Dice, level: int) -> Draft:
    start, events = _any_fours(dice), dice.between(0, 4)
    target = [group._replace(events=events) for group in start]
    return {
        **_building(dice, start, target, "outcomes"),
        "goal": [_goal("RES", "res"), _goal("UNC", "unc")],
        "hints": [
            "RES is 0 when the groups have the same frequency.",
            "UNC is rate × (1 − rate). Try a rate of 0, 1/4 and 1/2.",
        ],
        "solution": "Both frequencies equal the rate, {target.rate}.",
    }


def _calibrated_to_order(dice: Dice, level: int) -> Draft:
    events = dice.shuffled(range(5))[:2]
    return {
        **_building(dice, _any_fours(dice), _fours(events, events), "outcomes", "forecasts"),
        "goal": [_goal("REL", "rel"), _goal("RES", "res")],
        "hints": [
            "With two equal groups, RES is the square of half the gap between their frequencies.",
            "Set the frequencies {abs(target.A.freq - target.B.freq)} apart, then forecast them.",
        ],
        "solution": "Each frequency stands {abs(target.A.freq - target.rate)} from the rate.",
    }


def _all_three_terms(dice: Dice, level: int) -> Draft:
    return {
        **_building(dice, _any_fours(dice), _any_fours(dice), "outcomes", "forecasts"),
        "goal": [_goal("UNC", "unc"), _goal("RES", "res"), _goal("REL", "rel")],
        "hints": [
            "The number of events fixes UNC, their spread fixes RES, and the forecasts then REL.",
            "{target.events} events will do, with {target.A.events} of them in A.",
        ],
        "solution": "The forecasts miss by {abs(target.A.forecast - target.A.freq)} and "
        "{abs(target.B.forecast - target.B.freq)}.",
    }


def _hiding_errors(dice: Dice, level: int) -> Draft:
    quarters = dice.shuffled(range(5))[:2]
    total = sum(quarters)
    first = dice.between(max(total - 4, 0), min(total, 4))
    target = _fours([first, total - first], quarters)
    return {
        **_building(dice, _any_fours(dice), target, "outcomes", "forecasts"),
        "goal": [
            _goal("UNC", "unc"),
            _above_zero("REL", "rel"),
            _goal("After a merge, REL", "merged.rel"),
        ],
        "hints": [
            "A merge leaves REL at 0 when the mean forecast equals the event rate.",
            "Take {target.events} events, and err upwards in one group and downwards in the other.",
        ],
        "solution": "The errors cancel: the mean forecast and the rate are both {target.rate}.",
    }


BUILD = Skill(
    "build",
    "Building a ledger",
    "edge-ledgers",
    "Make a ledger that has the terms asked for.",
    (
        Recipe("build-calibrated", _calibrate, levels=(1,)),
        Recipe("build-flat", _no_resolution, levels=(1, 2)),
        Recipe("build-resolved", _calibrated_to_order, levels=(2,)),
        Recipe("build-trap", _hiding_errors, levels=(3,)),
        Recipe("build-terms", _all_three_terms, levels=(3,)),
    ),
)
