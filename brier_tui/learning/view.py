"""A step in some state, as a page."""

from brier_tui.learning import hints
from brier_tui.learning.benches import bench_panels
from brier_tui.learning.formulas import Scope
from brier_tui.learning.marking import RIGHT, WRONG, Result
from brier_tui.learning.notation import written
from brier_tui.learning.quantities import MAY_BE_UNDEFINED
from brier_tui.learning.reading import Unreadable, read_answer
from brier_tui.learning.state import GRID, TASK, State
from brier_tui.learning.steps import Step, Task
from brier_tui.pages.model import (
    Dials,
    Field,
    Form,
    Grid,
    Hint,
    Mark,
    Note,
    Option,
    Page,
    Panel,
    Text,
    Tone,
)
from brier_tui.pages.text import Prose

_NO_REPORT = Text("Your report", ())


def _mark(result: Result | None, at: int) -> Mark:
    if not result or not result.verdicts:
        return ""
    kind = result.verdicts[at].kind
    return "right" if kind == RIGHT else "wrong" if kind == WRONG else "unsure"


def _echo(typed: str) -> str:
    """How the text in a field is being read."""
    if not typed.strip():
        return ""
    try:
        value = read_answer(typed).value
    except Unreadable as error:
        return str(error)
    forms = dict.fromkeys(written(value, style) for style in ("fractions", "decimals"))
    exact = value is None or 10**6 % value.denominator == 0
    reading = (" = " if exact else " ≈ ").join(forms)
    if not exact and len(forms) == 1 and value is not None:
        reading = f"about {reading}"
    may_be_cut = len(typed) > 8 and typed != reading
    return f"{typed} reads as {reading}" if may_be_cut else f"reads as {reading}"


def _feedback(task: Task, state: State, result: Result, scope: Scope) -> list[Note]:
    """What to say of a result, with what matters most at this moment first."""
    if result.passed:
        guessed_wrong = any(verdict.kind != RIGHT for verdict in result.verdicts)
        headline = result.headline if guessed_wrong else f"✓ {result.headline}"
        tone: Tone = "warn" if guessed_wrong else "good"
        remarks = [*result.remarks, *([scope.fill(task.after)] if task.after else [])]
        if result.audited:
            return [
                Note(Prose(f"{headline} {remarks[0]}"), tone),
                *(Note(Prose(r)) for r in remarks[1:]),
            ]
        return [Note(Prose(headline), tone), *(Note(Prose(remark)) for remark in remarks)]
    if result.headline:
        return [Note(Prose(result.headline), "warn")]
    faults = [(at, v) for at, v in enumerate(result.verdicts) if v.kind != RIGHT]
    faults.sort(key=lambda fault: fault[0] != state.cursor.row)
    names = [f"{entry.label}: " for entry in task.entries] if len(task.entries) > 1 else None
    if task.sortables:
        names = [f"Line {at + 1}: " for at in range(len(task.sortables))]
    return [
        Note(
            Prose(f"{'✗' if v.kind == WRONG else '?'} {names[at] if names else ''}{v.message}"),
            "bad" if v.kind == WRONG else "warn",
        )
        for at, v in faults
    ]


def _notes(step: Step, task: Task, state: State, scope: Scope) -> tuple[list[Note], list[Note]]:
    """The notes that must be seen, and those to show if there is room."""
    if state.reminder:
        return [Note(state.reminder, "warn")], []
    if state.hinting:
        place, rungs = hints.ladder(step, task, scope, state.cursor.row)
        if level := min(state.record.hints[place], len(rungs)):
            name = "Solution" if level == len(rungs) else f"Hint {level} of {len(rungs) - 1}"
            last = [Note("h again shows the solution.", "dim")] * (level == len(rungs) - 1)
            return [Note(Prose(f"**{name}:** {rungs[level - 1]}"))], last
    if not state.result:
        return [], []
    notes = _feedback(task, state, state.result, scope)
    return (notes, []) if state.result.passed else (notes[:1], notes[1:])


def _title(task: Task) -> str:
    if task.predict:
        return "Predict"
    if {"REL", "RES", "UNC", "BS"} <= {entry.label for entry in task.entries}:
        return "Audit"
    kinds = {"Work it out": task.entries, "Choose": task.choices, "Sort": task.sortables}
    return next((title for title, rows in kinds.items() if rows), "Build")


def _form(step: Step, task: Task, state: State, scope: Scope) -> Form:
    cursor, answers, result = state.cursor, state.work.answers, state.result
    row = cursor.row if cursor.zone == TASK and task.row_count else None
    fields = tuple(
        Field(
            entry.label,
            answers[at],
            _mark(result, at),
            min(cursor.caret, len(answers[at])) if at == row else None,
            cursor.selected and at == row,
            entry.lead,
        )
        for at, entry in enumerate(task.entries)
    )
    options = [
        Option(
            scope.fill(c.text), chosen := c.text == answers[0], _mark(result, 0) if chosen else ""
        )
        for c in task.choices
    ] + [
        Option(scope.fill(item.text), mark=_mark(result, at), category=answers[at])
        for at, item in enumerate(task.sortables)
    ]
    marks: list[Mark] = ["right" if met else "wrong" for met in result.goals_met] if result else []
    goals = (
        Option(scope.fill(g.text), mark=marks[at] if marks else "")
        for at, g in enumerate(task.goals)
    )
    notes, more = _notes(step, task, state, scope)
    passed = bool(result and result.passed)
    caption = "  ".join(f"{at} {name}" for at, name in enumerate(task.categories, 1))
    if task.entries:
        caption = hints.caption(task.entries[row or 0], scope)
    echo = _echo(answers[row]) if task.entries and row is not None else ""
    if more and not state.hinting:
        echo = "tab explains each mark in turn"
    return Form(
        _title(task) + (" · passed before" if state.record.passed and not passed else ""),
        scope.fill(task.ask),
        fields,
        tuple(options),
        task.categories,
        tuple(goals),
        row,
        "" if passed else caption,
        echo,
        tuple(notes),
        tuple(more),
        tone="good" if passed else "dim",
    )


def _key_hints(step: Step, state: State, scope: Scope) -> list[Hint]:
    """The keys that apply now, the most needed first."""
    task, cursor, edits = step.task, state.cursor, step.edits
    passed = bool(state.result and state.result.passed)
    in_grid, in_task = cursor.zone == GRID, cursor.zone == TASK
    asked = [scope.question(entry.value) for entry in task.entries] if task else []
    letters = " ".join("abcd"[: len(state.work.ledger.groups)])
    offers = [
        (Hint("choose"), in_grid and "outcomes" in edits),
        (Hint("resize", "dial"), step.dials and not (in_grid and "size" in edits)),
        (Hint("cycle", key=letters), "forecasts" in edits),
        (Hint("merge"), "merge" in edits),
        (Hint("type"), task and task.entries and not any(state.work.answers)),
        (
            Hint("type", "choose", f"1-{len(task.choices)}" if task else ""),
            task and task.choices and not passed,
        ),
        (
            Hint("type", "sort", f"1-{len(task.categories)}" if task else ""),
            task and task.sortables and not passed,
        ),
        (Hint("undefined"), not passed and any(q and q.name in MAY_BE_UNDEFINED for q in asked)),
        (Hint("enter"), task and not passed),
        (Hint("hint", "solution" if passed else ""), task),
        (Hint("values"), any(part.show == "asked" for part in step.bench)),
        (Hint("move", "pick dial", "↑ ↓"), len(step.dials) > 1),
        (Hint("resize"), in_grid and "size" in edits),
        (Hint("next_field"), task and len(task.entries) > 1 and in_task and not passed),
        (Hint("move", "grid", "↑"), in_task and {"outcomes", "size"} & edits),
        (Hint("undo"), state.history),
    ]
    return [hint for hint, applies in offers if applies]


def step_page(step: Step, state: State, report: Text = _NO_REPORT) -> Page:
    """The caller adds the heading, and the keys that lead elsewhere."""
    scope = step.scope(state.work)
    return Page(
        step.title,
        prose=tuple(map(scope.fill, step.prose)),
        bench=bench_panels(step, state, scope, report),
        form=_form(step, step.task, state, scope) if step.task else None,
        hints=tuple(_key_hints(step, state, scope)),
    )


def _panel_at_rest(panel: Panel) -> Panel:
    if isinstance(panel, Grid):
        rows = tuple(row._replace(key="") for row in panel.rows if row.cells)
        return panel._replace(rows=rows, cursor=None, merged=None, room=0)
    return panel._replace(cursor=None) if isinstance(panel, Dials) else panel


def at_rest(page: Page) -> Page:
    """A step's page to look at and not to work on: with no cursor, and no keys on offer."""
    form = page.form
    if form:
        fields = tuple(field._replace(caret=None) for field in form.fields)
        caption = form.caption if form.categories else ""
        form = form._replace(fields=fields, cursor=None, caption=caption, echo="")
    return page._replace(bench=tuple(map(_panel_at_rest, page.bench)), form=form, hints=())


def report_line(step: Step, state: State) -> str:
    """What a passed task adds to the learner's report."""
    assert step.task
    chosen = [choice.report for choice in step.task.choices if choice.text in state.work.answers]
    return str(step.scope(state.work).fill(" ".join([*chosen, step.task.report]).strip()))
