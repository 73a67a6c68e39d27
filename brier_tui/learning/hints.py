"""The hint ladder: the idea, the formula, the formula with this ledger's numbers, the solution."""

from brier_tui.learning.explanations import EXPLANATIONS
from brier_tui.learning.formulas import Scope
from brier_tui.learning.marking import goals_met
from brier_tui.learning.notation import written
from brier_tui.learning.steps import Entry, Step, Task


def caption(entry: Entry, scope: Scope) -> str:
    """What an entry is, and its formula."""
    if entry.caption:
        return scope.fill(entry.caption)
    asked = scope.question(entry.value)
    explanation = EXPLANATIONS.get(asked.name) if asked else None
    return f"{explanation.name}: {explanation.formula}" if explanation else ""


def entry_ladder(entry: Entry, scope: Scope) -> list[str]:
    """A lesson's own hints take the place of the idea and the formula."""
    asked, truth = scope.question(entry.value), scope.number(entry.value)
    explanation = EXPLANATIONS.get(asked.name) if asked else None
    rungs: list[str] = [scope.fill(hint) for hint in entry.hints]
    working: str = scope.fill(entry.working)
    if asked and explanation:
        rungs = rungs or [explanation.idea, f"`{entry.label} = {explanation.formula}`"]
        if not working and (asked.ledger.scored or asked.numbers):
            working = explanation.filled(asked, lambda value: written(value, scope.style))
    answer = written(truth, scope.style)
    if not working:
        return [*rungs, f"{entry.label} is **{answer}**."]
    ending = "divides by zero, so it is" if truth is None else "="
    return [
        *rungs,
        f"`{entry.label} = {working}`",
        f"`{entry.label} = {working}` {ending} **{answer}**",
    ]


def _bench_solution(step: Step, task: Task, scope: Scope) -> str:
    witness, moves = task.witness, []
    if witness.ledger is not None:
        groups = step.scope(step.opening).ledger(witness.ledger).groups
        described = (
            f"{g.name} with {g.events} of {g.cases} at {written(g.forecast, step.style)}"
            for g in groups
        )
        moves.append(", ".join(described))
    if witness.merged is not None:
        moves.append("merge on" if witness.merged else "merge off")
    for dial, at in witness.dials:
        moves.append(f"{step.dials[dial].label} at {step.dials[dial].labels[at]}")
    return f"One way: **{'; '.join(moves)}**."


def task_ladder(step: Step, task: Task, scope: Scope) -> list[str]:
    """The ladder for goals, choices and sorting."""
    parts = []
    if task.goals and not (task.answer_count and all(goals_met(task, scope))):
        parts.append(_bench_solution(step, task, scope))
    elif task.choices:
        right = [(at, c) for at, c in enumerate(task.choices, 1) if scope.holds(c.right)]
        parts += [f"Option **{at}**. {scope.fill(choice.why)}" for at, choice in right[:1]]
    elif task.sortables:
        order = ", ".join(task.categories[item.category] for item in task.sortables)
        parts.append(f"From the top: **{order}**.")
    return [*map(scope.fill, task.hints), " ".join([*parts, scope.fill(task.solution)]).strip()]


def ladder(step: Step, task: Task, scope: Scope, entry: int) -> tuple[int, list[str]]:
    """The ladder that applies now, and its place: one for each entry, then the task's own."""
    if task.entries and all(goals_met(task, scope)):
        return entry, entry_ladder(task.entries[entry], scope)
    return len(task.entries), task_ladder(step, task, scope)
