"""Drills on reading a reliability diagram: naming the fault, and telling a fault from chance."""

from collections.abc import Callable
from typing import NamedTuple

from brier_tui.learning.drills.dice import Dice
from brier_tui.learning.drills.numbers import Tally, counted, groups_part, topic
from brier_tui.learning.drills.recipe import Draft, Recipe, Skill
from brier_tui.learning.drills.standing import TOOK_SAMPLE_FOR_TRUTH
from brier_tui.scoring.sampling import consistency_band


class Fault(NamedTuple):
    """`shows` is tested on the ledger, whose ends are the groups `low` and `high`.

    `frequency` gives a forecast's, in percent, when the fault has a strength from 0 to 1.
    """

    name: str
    look: str
    shows: str
    frequency: Callable[[int, float], float]


def _ends(low: str, high: str) -> str:
    """Both ends are out of their bands, on these sides of the diagonal, and the line rises."""
    sides = f"low.freq {low} low.forecast and high.freq {high} high.forecast"
    return f"{sides} and low.outside_bands and high.outside_bands and high.freq - low.freq > 0.2"


_FAULTS = (
    Fault(
        "Overforecasting: the forecasts are too high",
        "Overforecasting puts the points below the diagonal, at both ends.",
        _ends("<", "<"),
        lambda p, strength: p - 25 * strength,
    ),
    Fault(
        "Underforecasting: the forecasts are too low",
        "Underforecasting puts the points above the diagonal, at both ends.",
        _ends(">", ">"),
        lambda p, strength: p + 25 * strength,
    ),
    Fault(
        "Overconfidence: the forecasts are too extreme",
        "Overconfidence gives a line that rises, but is flatter than the diagonal.",
        _ends(">", "<"),
        lambda p, strength: p + (50 - p) * 0.55 * strength,
    ),
    Fault(
        "Timidity: the forecasts stay too near 1/2",
        "Timidity gives a line that is steeper than the diagonal.",
        _ends("<", ">"),
        lambda p, strength: p + (p - 50) * 0.8 * strength,
    ),
    Fault(
        "No resolution: the forecasts tell you nothing",
        "With no resolution the points lie level: the same follows whatever was said.",
        "abs(high.freq - low.freq) < 0.07",
        lambda p, strength: 50 * strength,
    ),
    Fault(
        "Reversal: the forecasts point the wrong way",
        "Reversal gives a line that falls: higher forecasts, fewer events.",
        "low.freq - high.freq > 0.2",
        lambda p, strength: 50 + (50 - p) * strength,
    ),
    Fault(
        "Nothing that chance could not explain",
        "A calibrated forecaster keeps near the diagonal, within the bands.",
        "outside_bands == 0",
        lambda p, strength: p,
    ),
)
_CASES = 200


def _name_the_fault(dice: Dice, level: int) -> Draft:
    """With the level, the fault grows fainter, the points noisier and the options more."""
    offered = [_FAULTS[at] for at in dice.rising(min(3 + level, 5), range(len(_FAULTS)))]
    fault, strength = dice.pick(offered), dice.between(110 - 20 * level, 120 - 20 * level) / 100
    reach = dice.pick((20, 30))
    forecasts = [50 + reach * step // 2 for step in range(-2, 3, 2 if level == 1 else 1)]
    groups = []
    for forecast in forecasts:
        percent = fault.frequency(forecast, strength) + dice.between(-level, level)
        events = min(max(round(percent * _CASES / 100), 0), _CASES)
        groups.append(Tally(_CASES, events, f"{forecast}/100"))
    return {
        "prose": f"Forecasts of {topic(dice).event}. Each point stands for {_CASES} cases.",
        "define": {"low": f"at({groups[0].forecast})", "high": f"at({groups[-1].forecast})"},
        "ledger": counted(groups),
        # In the smallest window a faint fault moves a point by less than a row.
        "bench": [groups_part("forecast", "freq"), {"part": "reliability", "bands": True}],
        "ask": "What is wrong with this forecaster?",
        "option": [{"text": f.name, "right": f.shows, "why": f.look} for f in offered],
        "hints": [
            "Below the diagonal, the event came less often than forecast; above it, more often.",
            "Look at the two ends: {low.forecast} was followed by {low.freq}, and "
            "{high.forecast} by {high.freq}.",
        ],
    }


_CHANCE, _FAULT = _VERDICTS = ["could be chance", "beyond chance"]
# Bands are shown to two places, so a frequency must be plainly in or out.
_CLEARANCE = 0.015


def _group_near_its_band(dice: Dice, tenths: int, inside: bool) -> Tally:
    """A small group with a wide gap that chance explains, or a large one with a narrow gap."""
    cases = dice.pick((10, 20) if inside else (50, 100, 200))
    low, high = consistency_band(cases, tenths / 10)
    counts = [
        events
        for events in range(cases + 1)
        if 0.07 < abs(events / cases - tenths / 10) < 0.21
        and (low <= events / cases <= high) == inside
        and min(abs(events / cases - end) for end in (low, high)) > _CLEARANCE
    ]
    return Tally(cases, dice.pick(counts), f"{tenths}/10")


def _chance_or_fault(dice: Dice, level: int) -> Draft:
    forecasts = dice.rising(min(2 + level, 4), range(2, 9))
    insides = dice.shuffled([True, False, *(dice.between(0, 1) == 1 for _ in forecasts[2:])])
    groups, items = [], []
    for name, tenths, inside in zip("ABCD", forecasts, insides, strict=False):
        groups.append(_group_near_its_band(dice, tenths, inside))
        band = f"{{{name}.band_low:2}} to {{{name}.band_high:2}}"
        items.append(
            {
                "text": f"{name}: {{{name}.events}} in {{{name}.cases}} at {{{name}.forecast}}",
                "is": _CHANCE if inside else _FAULT,
                "why": f"Its frequency is {{{name}.freq}}, and chance alone gives {band}.",
                "mistake": TOOK_SAMPLE_FOR_TRUTH * inside,
            }
        )
    columns = ("forecast", "freq", "band") if level < 3 else ("cases", "forecast", "band")
    return {
        "prose": f"Forecasts of {topic(dice).event}. No frequency equals its forecast.",
        "ledger": counted(groups),
        "bench": [groups_part(*columns), {"part": "reliability", "bands": True}],
        "ask": "Which gaps could a calibrated forecaster show by chance?",
        "categories": _VERDICTS,
        "item": items,
        "hints": [
            "The size of a gap says little until you know how many cases lie behind it.",
            "A frequency inside its band could be chance. Outside, it is evidence of a fault.",
        ],
    }


DIAGRAM = Skill(
    "diagram",
    "Reading the diagram",
    "calibration",
    "Tell from a reliability diagram what is wrong with a forecaster.",
    (Recipe("diagram", _name_the_fault),),
)
CHANCE = Skill(
    "chance",
    "Chance or fault",
    "small-samples",
    "Tell a real gap from one that a small sample would give anyway.",
    (Recipe("chance", _chance_or_fault, (TOOK_SAMPLE_FOR_TRUTH,)),),
)
