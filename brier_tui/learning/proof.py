"""Proving a step sound by playing it: right, wrong in each named way, and with every hint."""

from collections.abc import Iterator
from itertools import product
from math import prod

from brier_tui.learning import hints
from brier_tui.learning.formulas import names_in
from brier_tui.learning.marking import goals_met, named_wrongs
from brier_tui.learning.mistakes import NUMBER_FOR_UNDEFINED
from brier_tui.learning.solving import ENTER, answering, bench_actions, play, solution_actions
from brier_tui.learning.state import State, opening_state
from brier_tui.learning.steps import Step, Task
from brier_tui.pages.model import Action

_MOST_DIAL_COMBINATIONS = 60


def _wrong_answers(step: Step, task: Task, solved: State) -> list[tuple[str, list[Action]]]:
    """Each way to go wrong that the task knows of: its mistake's id, and how it is made."""
    scope = step.scope(solved.work)
    tries: list[tuple[str, list[Action]]] = []
    for row, entry in enumerate(task.entries):
        tries += [(w.id, answering(row, str(w.value))) for w in named_wrongs(entry, scope)]
        if scope.number(entry.value) is None:
            tries.append((NUMBER_FOR_UNDEFINED, answering(row, "7")))
    tries += [(c.mistake, [Action("pick", at=(row,))]) for row, c in enumerate(task.choices)]
    for (row, item), category in product(enumerate(task.sortables), range(len(task.categories))):
        tries.append((item.mistake, answering(row, str(category + 1))))
    return [(mistake, [*actions, ENTER]) for mistake, actions in tries]


def _hinted(step: Step, task: Task, state: State) -> Iterator[State]:
    for row in range(len(task.entries) or 1):
        state = play(step, [Action("focus", at=(row,))] * bool(task.entries), state)
        for _ in hints.ladder(step, task, step.scope(state.work), row)[1]:
            state = play(step, [Action("hint")], state)
            yield state


def _dialled(step: Step, state: State) -> Iterator[State]:
    """Every combination of the dials if they are few, and otherwise a spread along each."""
    ranges = [range(len(dial.labels)) for dial in step.dials]
    if prod(map(len, ranges)) <= _MOST_DIAL_COMBINATIONS:
        for dials in product(*ranges):
            yield play(step, [Action("dial", at=pair) for pair in enumerate(dials)], state)
        return
    for dial, settings in enumerate(ranges):
        for at in {*settings[:: max(len(settings) // 10, 1)], settings[-1]}:
            yield play(step, [Action("dial", at=(dial, at))], state)


def states_of(step: Step) -> Iterator[State]:
    """The states that a learner is likely to see."""
    opening, task = opening_state(step), step.task
    yield from _dialled(step, opening)
    if task:
        solved = play(step, solution_actions(step))
        passed = play(step, [ENTER], solved)
        yield from (play(step, [ENTER]), solved, passed)
        for _, actions in _wrong_answers(step, task, solved):
            yield play(step, actions, solved)
        yield from _hinted(step, task, opening)
        yield from _hinted(step, task, solved) if task.goals else ()
        yield from _dialled(step, passed) if any(p.show == "after" for p in step.bench) else ()


def _written_faults(step: Step, task: Task, solved: State) -> Iterator[str]:
    scope = step.scope(solved.work)
    for entry in task.entries:
        if not names_in(entry.value):
            yield f"the answer to {entry.label} is typed in; compute it from a ledger or a dial"
        if len(hints.entry_ladder(entry, scope)) < 3:
            yield f"{entry.label} has too few hints; give the field `hints` and its `working`"
    if (task.goals or not task.entries) and not task.hints:
        yield "the task has no hints; add `hints`"
    if not task.answer_count and not task.solution:
        yield "the building task has no worked solution; say why its witness works in `solution`"
    if task.choices and all(scope.holds(choice.right) for choice in task.choices):
        yield "every option is right; add one that is not"


def faults_of(step: Step) -> Iterator[str]:
    """What is wrong with a step's task, each with its remedy."""
    task = step.task
    if task is None:
        return
    if task.goals and all(goals_met(task, step.scope(step.opening))):
        yield "the task starts with its goals met; change the opening bench or the goals"
    if not all(goals_met(task, step.scope(play(step, bench_actions(step)).work))):
        yield "the witness misses a goal or cannot be reached; correct it, or allow more in `edit`"
        return
    solved = play(step, solution_actions(step))
    result = play(step, [ENTER], solved).result
    if not result or not result.passed:
        yield "the worked solution does not pass; mark an option `right`, or check `rivals`"
        return
    yield from _written_faults(step, task, solved)
    own = [slip.id for entry in task.entries for slip in entry.slips]
    promised = dict.fromkeys([*task.catches, *own])
    # Every wrong choice is played, as its feedback is the lesson's own and may hold a fault.
    checked = (
        (mistake, play(step, actions, solved).result)
        for mistake, actions in _wrong_answers(step, task, solved)
        if mistake in promised or not task.entries
    )
    named = {mistake for mistake, result in checked if result and mistake in result.mistakes}
    for mistake in promised:
        if mistake not in named:
            yield (
                f"the mistake {mistake} gets no feedback of its own; check its id, and change the "
                "numbers until its value differs from the right answer and from every other mistake"
            )
