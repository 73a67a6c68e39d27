"""The actions that solve a step, so that a solution is proved by the edits a learner could make."""

from collections.abc import Iterable, Iterator

from brier_tui.learning.ledger import Ledger
from brier_tui.learning.notation import written
from brier_tui.learning.state import State, opening_state
from brier_tui.learning.steps import Step
from brier_tui.learning.update import update
from brier_tui.pages.model import Action

ENTER = Action("enter")


def play(step: Step, actions: Iterable[Action], state: State | None = None) -> State:
    state = state or opening_state(step)
    for action in actions:
        state = update(step, state, action)
    return state


def _resizing(start: Ledger, target: Ledger) -> Iterator[Action]:
    for at in reversed(range(len(target.groups), len(start.groups))):
        yield from [Action("shrink", at=(at,))] * len(start.groups[at].records)
    for at, group in enumerate(target.groups[:4]):
        more = len(group.records) - (len(start.groups[at].records) if at < len(start.groups) else 0)
        yield from (
            [Action("grow" if more > 0 else "shrink", at=(at,))] * abs(more) * bool(group.records)
        )


def _editing(step: Step, target: Ledger) -> list[Action]:
    actions = list(_resizing(step.opening.ledger, target))
    resized = play(step, actions).work.ledger
    for at, (group, wanted) in enumerate(zip(resized.groups, target.groups, strict=False)):
        records = enumerate(zip(group.records, wanted.records, strict=False))
        actions += [Action("flip", at=(at, record)) for record, (y, z) in records if y != z]
        if wanted.forecast != group.forecast and wanted.forecast in step.forecasts:
            actions.append(Action("forecast", at=(at, step.forecasts.index(wanted.forecast))))
    return actions


def bench_actions(step: Step) -> list[Action]:
    """From the opening bench to the task's witness."""
    assert step.task
    witness, actions = step.task.witness, []
    if witness.ledger is not None:
        actions += _editing(step, step.scope(step.opening).ledger(witness.ledger))
    if witness.merged not in (None, step.opening.ledger.merged):
        actions.append(Action("merge"))
    return actions + [Action("dial", at=setting) for setting in witness.dials]


def answering(row: int, text: str) -> list[Action]:
    return [Action("focus", at=(row,)), Action("type", text)]


def solution_actions(step: Step) -> list[Action]:
    """Everything up to, but not including, the Enter that checks. Answers are typed as shown."""
    assert step.task
    task, actions = step.task, bench_actions(step)
    scope = step.scope(play(step, actions).work)
    for row, entry in enumerate(task.entries):
        actions += answering(row, written(scope.number(entry.value), step.style))
    for row, item in enumerate(task.sortables):
        actions += answering(row, str(item.category + 1))
    right = [row for row, choice in enumerate(task.choices) if scope.holds(choice.right)]
    return actions + [Action("pick", at=(row,)) for row in right[:1]]
