"""Whether drawn numbers make a fair drill: workable, unsolved, and telling mistakes apart."""

from collections import Counter
from fractions import Fraction

from brier_tui.learning.drills.recipe import Recipe
from brier_tui.learning.formulas import Scope
from brier_tui.learning.marking import goals_met
from brier_tui.learning.mistakes import MISTAKES, NUMBER_FOR_UNDEFINED, wrong_values
from brier_tui.learning.steps import Entry, Step

_LARGEST_DENOMINATOR = 2000
# An answer may be rounded to three places, so a mistake any nearer than this could pass.
_NEAREST = Fraction(1, 1000)


def _wrongs(entry: Entry, scope: Scope) -> dict[str, Fraction]:
    question = scope.question(entry.value)
    named = {mistake.id: value for mistake, value in wrong_values(question)} if question else {}
    own = ((slip.id, scope.number(slip.value)) for slip in entry.slips)
    return named | {id: value for id, value in own if value is not None}


def _told_apart(entry: Entry, scope: Scope, recipe: Recipe) -> set[str] | None:
    """The mistakes that this entry names for certain; None if it is unfair."""
    truth = scope.number(entry.value)
    if truth is None:
        return {NUMBER_FOR_UNDEFINED}
    if not truth or truth.denominator > _LARGEST_DENOMINATOR:
        return None
    wrongs = _wrongs(entry, scope)
    for id, value in wrongs.items():
        situational = id in MISTAKES and MISTAKES[id].situational
        has_no_place = situational and id not in recipe.catches and value == truth
        no_error_here = id in recipe.moot or has_no_place
        if not no_error_here and abs(value - truth) <= _NEAREST:
            return None
    uses = Counter(wrongs.values())
    named = {id for id, value in wrongs.items() if value != truth and uses[value] == 1}
    own = {slip.id for slip in entry.slips}
    return named if own <= named else None


def is_sound(step: Step, recipe: Recipe) -> bool:
    assert step.task
    task, scope = step.task, step.scope(step.opening)
    if task.goals:
        assert task.witness.ledger
        built = step.scope(step.opening._replace(ledger=scope.ledger(task.witness.ledger)))
        return not all(goals_met(task, scope)) and all(goals_met(task, built))
    if task.choices:
        return sum(scope.holds(choice.right) for choice in task.choices) == 1
    named = {item.mistake for item in task.sortables}
    for entry in task.entries:
        if (by_entry := _told_apart(entry, scope, recipe)) is None:
            return False
        named |= by_entry
    return named.issuperset(recipe.catches)
