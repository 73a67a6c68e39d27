"""Drills on judging a forecaster: skill, hidden groups, held-out cases, value and ROC area."""

from brier_tui.learning.drills.dice import Dice
from brier_tui.learning.drills.numbers import (
    COUNTS,
    Tally,
    counted,
    groups_part,
    in_tenths,
    ledger_at,
    tallies,
    topic,
)
from brier_tui.learning.drills.recipe import Draft, Recipe, Skill, field, scored, slip, usual
from brier_tui.learning.drills.standing import SCORED_ON_FITTED_CASES, TRUSTED_POOLED_REL
from brier_tui.learning.mistakes import NUMBER_FOR_UNDEFINED

_SITES = ("Coast", "Hills", "Plain")


def _skill_of_scores(dice: Dice, level: int) -> Draft:
    reference = dice.pick((5, 8, 10, 16, 20, 25))
    score = dice.between(1, min(2 * reference, 30))
    bars = [["forecaster", "own"], ["reference", "other"]]
    return {
        "prose": f"A forecaster of {topic(dice).event} and a reference, scored on the same cases.",
        "define": {"own": f"{score}/100", "other": f"{reference}/100"},
        "bench": [{"part": "bars", "title": "Brier scores", "rows": bars}],
        "ask": "Find the forecaster's skill against the reference.",
        "field": [field("skill", "skill_of(own, other)")],
        "after": "Skill is the share of the reference's loss removed. Below 0, loss was added.",
    }


def _against_the_rate(dice: Dice, groups: list[Tally]) -> Draft:
    return {
        "prose": f"{topic(dice).opening} The reference always says their own event rate.",
        "ledger": counted(groups),
        "bench": [groups_part(*COUNTS, note="BS {bs}"), "reliability"],
        "ask": "Find the skill against that reference.",
        "field": [field("skill", "skill")],
        "after": "That reference scores UNC, which here is {unc}.",
    }


def _skill_of_ledger(dice: Dice, level: int) -> Draft:
    draft = _against_the_rate(dice, in_tenths(dice, 2))
    if level < 3:
        return draft
    return {
        **draft,
        "prose": f"{topic(dice).opening} The reference always says **{{earlier}}**, the rate "
        "in earlier years.",
        "define": {"earlier": f"{dice.between(2, 8)}/10"},
        "bench": [groups_part(*COUNTS), "reliability"],
        "field": [field("BS", "bs"), field("skill", "skill_against(saying(earlier).bs)")],
        "ask": "Find BS, then the skill against that reference.",
        "after": "On these cases the reference scores {saying(earlier).bs}.",
    }


def _skill_without_events(dice: Dice, level: int) -> Draft:
    """It looks like any other, so only the ledger says that skill is undefined."""
    outcome = dice.between(0, 1)
    return _against_the_rate(
        dice, [group._replace(events=outcome * group.cases) for group in in_tenths(dice, 2)]
    )


def _hidden_groups(dice: Dice, level: int) -> Draft:
    groups = in_tenths(dice, 2 + (level == 3))
    rate = f"{sum(group.events for group in groups)}/{sum(group.cases for group in groups)}"
    sites = zip(_SITES, dice.shuffled(groups), strict=False)
    columns = (*COUNTS, "freq") if level == 1 else COUNTS
    idea = "Give each site its own frequency as its forecast, and score every case again."
    says = "That is the pooled score. A pooled REL of 0 can hide errors that cancel."
    return {
        "prose": f"One forecast of {topic(dice).event}, {{rate}}, served every site. Pooled, it "
        "looks perfect: REL is 0 and BS is {bs}.",
        "ledger": [f"{site}: {group._replace(forecast=rate).counted()}" for site, group in sites],
        "bench": [groups_part(*columns, pooled=False), {"part": "reliability", "pooled": False}],
        "ask": "What would BS be if each site had been forecast its own frequency?",
        "field": [scored("BS", "hindsight", idea, mistakes=[slip(TRUSTED_POOLED_REL, "bs", says)])],
        "after": "The gain, {hindsight.res}, is the RES that the single forecast never expressed.",
    }


def _held_out(dice: Dice, level: int) -> Draft:
    sizes = ((10, 10), (10, 30), (10, 20, 20))[level - 1]
    early = tallies(dice, [10] * len(sizes), 10, 10 * len(sizes))
    late = tallies(dice, sizes, 10, sum(sizes))
    late = [group._replace(forecast=old.forecast) for group, old in zip(late, early, strict=True)]
    idea = "Take each forecast from the training frequency, and each outcome from the other table."
    slips = [
        slip(
            SCORED_ON_FITTED_CASES,
            "training.recalibrated.bs",
            "That scores the fit on the cases that it was fitted to. Use the held-out ones.",
        ),
        slip(
            "fitted-the-held-out-cases",
            "recalibrated.bs",
            "That fits the held-out cases. The new forecasts are the training frequencies.",
        ),
    ]
    return {
        "prose": f"Forecasts of {topic(dice).event} are recalibrated: each is replaced by its "
        "frequency in the training cases.",
        "define": {"training": counted(early), "fit": "issued_by(training.recalibrated)"},
        "ledger": counted(late),
        "bench": [
            groups_part(*COUNTS, of="training", title="Training"),
            groups_part(*COUNTS, title="Held out"),
            {"part": "reliability", "of": "training", "title": "In training"},
        ],
        "ask": "What does the recalibrated forecast score on a fair test?",
        "field": [scored("BS", "fit", idea, mistakes=slips)],
        "after": "The original scores {bs} there. In training the fit seemed to score "
        "{training.recalibrated.bs}.",
    }


def _value(dice: Dice, level: int) -> Draft:
    """The yardsticks are given at first, then asked for, then left to the learner."""
    forecasts = dice.rising(2 + (level == 3), range(1, 10, 2))
    groups = zip(in_tenths(dice, len(forecasts)), forecasts, strict=True)
    cost = dice.pick(range(forecasts[0] + 1, forecasts[-1], 2))
    yardsticks = "climatology {climate_expense(cost)}, perfect {perfect_expense(cost)}"
    asked = [
        field("climatology", "climate_expense(cost)"),
        field("perfect", "perfect_expense(cost)"),
    ]
    return {
        "prose": f"Guarding against {topic(dice).event} costs **C = {{cost}}**, and being caught "
        "unguarded costs 1. The user guards when the forecast is above C.",
        "define": {"cost": f"{cost}/10"},
        "ledger": counted(group._replace(forecast=f"{p}/10") for group, p in groups),
        "bench": [groups_part(*COUNTS, note=yardsticks * (level == 1)), "reliability"],
        "ask": "Find the expense by climatology, if perfect and as issued; then the value."
        if level == 2
        else "Find the user's mean expense, and the forecast's value.",
        "field": [
            *asked * (level == 2),
            field("expense", "expense(cost)"),
            field("value", "value(cost)"),
        ],
        "after": "Value belongs to this user: another C would give another figure.",
    }


def _roc(dice: Dice, level: int) -> Draft:
    draft = ledger_at(dice, level)
    names = "ABC"[: len(draft["ledger"])]
    others = [f"{{{name}.cases - {name}.events}}" for name in names]
    won = [
        f"{{{name}.events}} × ({' + '.join([*others[:at], f'{others[at]}/2'])})"
        for at, name in enumerate(names)
    ]
    hints = [
        "Pair every event with every non-event. How often did the event get the higher forecast?",
        "`area = (pairs won + half the pairs tied) / (events × non-events)`",
    ]
    working = f"({' + '.join(won)}) / ({{events}} × {{cases - events}})"
    caption = "The share of event and non-event pairs in the right order; a tie is half"
    return {
        **draft,
        "prose": topic(dice).opening,
        "ask": "Find the ROC area.",
        "field": [field("area", "roc", hints=hints, working=working, caption=caption)],
        "after": "Only the order of the forecasts counted, so it says nothing of calibration.",
    }


SKILL = Skill(
    "skill",
    "Skill",
    "skill",
    "Find the share of a reference's loss that a forecaster removes.",
    (
        Recipe("skill", _skill_of_scores, usual("skill"), (1,)),
        Recipe("skill-ledger", _skill_of_ledger, usual("skill"), (2, 3)),
        Recipe("skill-edge", _skill_without_events, (NUMBER_FOR_UNDEFINED,), (2,)),
    ),
)
HIDDEN = Skill(
    "hidden",
    "Hidden groups",
    "hidden-groups",
    "Find what a pooled forecast left on the table.",
    (Recipe("hidden", _hidden_groups, (TRUSTED_POOLED_REL,)),),
)
HELD_OUT = Skill(
    "held-out",
    "A held-out test",
    "held-out",
    "Fit a repair on some cases, and score it on others.",
    (Recipe("held-out", _held_out, (SCORED_ON_FITTED_CASES,)),),
)
VALUE = Skill(
    "value",
    "Decision value",
    "decisions",
    "Find what a forecast is worth to someone who acts on it.",
    (Recipe("value", _value, usual("expense", "value")),),
)
ROC = Skill(
    "roc",
    "ROC area",
    "decisions",
    "Count how often events were ranked above non-events.",
    (Recipe("roc", _roc),),
)
