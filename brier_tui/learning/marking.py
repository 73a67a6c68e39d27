"""Judging work against a task, and saying what to do about it."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from brier_tui.learning.explanations import reconciliation, what_moved
from brier_tui.learning.formulas import Scope
from brier_tui.learning.ledger import Ledger
from brier_tui.learning.mistakes import MISTAKES, NUMBER_FOR_UNDEFINED, RES_ADDED, wrong_values
from brier_tui.learning.notation import fixed
from brier_tui.learning.reading import Reading, Unreadable, read_answer
from brier_tui.learning.steps import Entry, Step, Task, Work

RIGHT, WRONG, CONSISTENT, COARSE, UNREADABLE = (
    "right",
    "wrong",
    "consistent",
    "coarse",
    "unreadable",
)
_FEWEST_PLACES, _FEWEST_DIGITS = 3, 2
_SPLITS = (("rel", "res", "unc"), ("mcb", "dsc", "unc"))


class Verdict(NamedTuple):
    """`mistake` is set only when one named mistake, and no other, explains the answer."""

    kind: str
    message: str = ""
    mistake: str = ""


class Result(NamedTuple):
    """`counted` is false when the only faults are ones that are not held against the learner."""

    passed: bool
    counted: bool
    verdicts: tuple[Verdict, ...] = ()
    goals_met: tuple[bool, ...] = ()
    headline: str = ""
    remarks: tuple[str, ...] = ()
    audited: Ledger | None = None

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(v.mistake for v in self.verdicts if v.mistake))


class Wrong(NamedTuple):
    """A wrong value that has a name."""

    id: str
    label: str
    advice: str
    value: Fraction


def named_wrongs(entry: Entry, scope: Scope) -> list[Wrong]:
    """The mistakes that this entry can tell from its right answer.

    A lesson knows its numbers, so its own words for a value replace the built-in ones.
    """
    truth, question = scope.number(entry.value), scope.question(entry.value)
    wrongs = [
        Wrong(slip.id, slip.id.replace("-", " "), scope.fill(slip.advice), value)
        for slip in entry.slips
        if (value := scope.number(slip.value)) is not None
    ]
    own = {key for wrong in wrongs for key in (wrong.id, wrong.value)}
    for mistake, value in wrong_values(question) if question else ():
        if own.isdisjoint((mistake.id, value)):
            wrongs.append(Wrong(mistake.id, mistake.label, mistake.advice, value))
    return [wrong for wrong in wrongs if wrong.value != truth]


def _places_needed(target: Fraction) -> int:
    places = _FEWEST_PLACES
    while target and abs(target) * 10**places < 10 ** (_FEWEST_DIGITS - 1):
        places += 1
    return places


def _places(reading: Reading, target: Fraction) -> int | None:
    """The precision at which a reading is compared; None if it must be exact."""
    return _places_needed(target) if reading.inexact else reading.places


def _rounds_from(reading: Reading, target: Fraction) -> bool:
    """Whether it is the target rounded, either way on a tie. Only zero is zero."""
    places = _places(reading, target)
    if reading.value is None or places is None:
        return False
    scale = 10**places
    if reading.inexact and round(reading.value * scale) == round(target * scale):
        return True
    return bool(reading.value and target) and abs(reading.value - target) * 2 * scale <= 1


def _fine_enough(reading: Reading) -> bool:
    if reading.places is None or reading.value is None:
        return True
    digits = abs(reading.value) * 10**reading.places
    return reading.places >= _FEWEST_PLACES and digits >= 10 ** (_FEWEST_DIGITS - 1)


def _fits(reading: Reading, target: Fraction) -> bool:
    return reading.value == target or (_rounds_from(reading, target) and _fine_enough(reading))


def _name(wrongs: Sequence[Wrong]) -> Verdict:
    if len(wrongs) == 1:
        return Verdict(WRONG, wrongs[0].advice, wrongs[0].id)
    labels = ", or ".join(wrong.label for wrong in wrongs[:3])
    return Verdict(WRONG, f"More than one slip gives that. Perhaps you {labels}.")


def judge(
    reading: Reading,
    truth: Fraction | None,
    wrongs: Sequence[Wrong] = (),
    rivals: Sequence[Fraction] = (),
) -> Verdict:
    if reading.value == truth:
        return Verdict(RIGHT)
    if truth is None:
        return Verdict(WRONG, MISTAKES[NUMBER_FOR_UNDEFINED].advice, NUMBER_FOR_UNDEFINED)
    if reading.value is None:
        return Verdict(WRONG, "Nothing here is divided by zero, so it does have a value.")
    if exact := [wrong for wrong in wrongs if wrong.value == reading.value]:
        return _name(exact)
    if _rounds_from(reading, truth):
        if not _fine_enough(reading):
            advice = f"Give {_places_needed(truth)} decimal places, or a fraction."
            return Verdict(COARSE, f"Close, but too rounded to tell. {advice}")
        if any(rival != truth and _fits(reading, rival) for rival in rivals):
            return Verdict(COARSE, "That fits another figure here too. Give more digits.")
        return Verdict(RIGHT)
    if rounded := [wrong for wrong in wrongs if _fits(reading, wrong.value)]:
        return _name(rounded)
    return Verdict(WRONG, "That is not it. Check your working, or press h for a hint.")


def _judge_entry(entry: Entry, typed: str, scope: Scope) -> Verdict:
    try:
        reading = read_answer(typed)
    except Unreadable as error:
        return Verdict(UNREADABLE, f"That cannot be read. {error}")
    rivals = [value for rival in entry.rivals if (value := scope.number(rival)) is not None]
    return judge(reading, scope.number(entry.value), named_wrongs(entry, scope), rivals)


def _audit_entries(task: Task, scope: Scope) -> tuple[Ledger, int, list[int], bool] | None:
    """Where a task asks for a score and its three terms: the ledger, and which entries they are."""
    asked = [scope.question(entry.value) for entry in task.entries]
    places = {(q.name, q.ledger): at for at, q in enumerate(asked) if q and q.ledger.scored}
    for (name, ledger), at in places.items():
        for terms in _SPLITS if name == "bs" else ():
            if all((term, ledger) in places for term in terms):
                return ledger, at, [places[term, ledger] for term in terms], terms == _SPLITS[0]
    return None


def _follow_through(
    verdict: Verdict, typed: str, terms: list[tuple[Verdict, str]], exact_split: bool
) -> Verdict:
    """Judge a score again, as the sum of the learner's own terms."""
    if verdict.kind in (RIGHT, UNREADABLE) or any(v.kind == UNREADABLE for v, _ in terms):
        return verdict
    reading = read_answer(typed)
    penalty, credit, unc = (read_answer(text).value for _, text in terms)
    if penalty is None or credit is None or unc is None:
        return verdict
    if all(term.kind == RIGHT for term, _ in terms):
        # Each term may have gone into the sum as it stands in its field, or rounded.
        forms = ((t, Fraction(fixed(t, _places_needed(t)))) for t in (penalty, credit, unc))
        if any(_fits(reading, a - b + c) for a, b, c in product(*forms)):
            return Verdict(RIGHT)
    elif _fits(reading, penalty - credit + unc):
        return Verdict(CONSISTENT, "This follows from your terms. Put them right and it will move.")
    if exact_split and credit and not verdict.mistake and reading.value == penalty + credit + unc:
        return Verdict(WRONG, MISTAKES[RES_ADDED].advice, RES_ADDED)
    return verdict


def _mark_entries(task: Task, work: Work, scope: Scope, earlier: Ledger | None) -> Result:
    pairs = zip(task.entries, work.answers, strict=True)
    verdicts = [_judge_entry(entry, typed, scope) for entry, typed in pairs]
    audit = _audit_entries(task, scope)
    if audit:
        ledger, score, terms, exact_split = audit
        own = [(verdicts[at], work.answers[at]) for at in terms]
        verdicts[score] = _follow_through(verdicts[score], work.answers[score], own, exact_split)
    if any(verdict.kind != RIGHT for verdict in verdicts):
        return Result(False, any(verdict.kind == WRONG for verdict in verdicts), tuple(verdicts))
    if not audit or not exact_split:
        return Result(True, True, tuple(verdicts), headline="Right.")
    remarks = [reconciliation(ledger, scope.style)]
    if earlier and (moved := what_moved(earlier, ledger, scope.style)):
        remarks.append(moved)
    return Result(True, True, tuple(verdicts), (), "Audit passed.", tuple(remarks), ledger)


def _mark_choice(task: Task, work: Work, scope: Scope) -> Result:
    choice = next(choice for choice in task.choices if choice.text == work.answers[0])
    why = scope.fill(choice.why)
    if scope.holds(choice.right):
        return Result(True, True, (Verdict(RIGHT),), headline=f"Right. {why}")
    if task.predict:  # committing to a guess is all that a prediction asks
        verdict = Verdict(WRONG, "", choice.mistake)
        return Result(True, True, (verdict,), headline=f"Not this time. {why}")
    return Result(False, True, (Verdict(WRONG, why, choice.mistake),))


def _mark_sorting(task: Task, work: Work, scope: Scope) -> Result:
    verdicts = tuple(
        Verdict(RIGHT)
        if at == item.category
        else Verdict(WRONG, scope.fill(item.whys[at]), item.mistake)
        for item, at in zip(task.sortables, map(task.categories.index, work.answers), strict=True)
    )
    passed = all(verdict.kind == RIGHT for verdict in verdicts)
    return Result(passed, True, verdicts, headline="All in the right place." if passed else "")


def goals_met(task: Task, scope: Scope) -> tuple[bool, ...]:
    return tuple(scope.holds(goal.test) for goal in task.goals)


def mark(step: Step, task: Task, work: Work, earlier: Ledger | None = None) -> Result:
    """Mark complete work. `earlier` is the ledger that last passed an audit on this step."""
    scope = step.scope(work)
    met = goals_met(task, scope)
    if not all(met):
        unmet = task.goals[met.index(False)]
        advice = scope.fill(unmet.otherwise) or "Meet the goal marked with a cross."
        return Result(False, not task.answer_count, goals_met=met, headline=f"Not yet. {advice}")
    if task.entries:
        result = _mark_entries(task, work, scope, earlier)
    elif task.choices:
        result = _mark_choice(task, work, scope)
    elif task.sortables:
        result = _mark_sorting(task, work, scope)
    else:
        result = Result(True, True, headline="Built.")
    return result._replace(goals_met=met)
