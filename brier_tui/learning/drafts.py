"""Unfinished work as plain data, for the progress store."""

from typing import Any

from brier_tui.learning.ledger import Ledger
from brier_tui.learning.marking import mark
from brier_tui.learning.notation import group_text, parse_ledger
from brier_tui.learning.state import State, opening_state
from brier_tui.learning.steps import Step, Work


def ledger_data(ledger: Ledger) -> dict[str, Any]:
    return {"groups": [group_text(group) for group in ledger.groups], "merged": ledger.merged}


def ledger_from(data: dict[str, Any]) -> Ledger:
    return parse_ledger(data["groups"], data["merged"])


def draft_of(step: Step, state: State) -> dict[str, Any]:
    """Dials and options are kept by name, so that a draft outlives edits to its lesson."""
    work, record = state.work, state.record
    return {
        "opening": ledger_data(step.opening.ledger),
        "ledger": ledger_data(work.ledger),
        "dials": {d.name: d.labels[at] for d, at in zip(step.dials, work.dials, strict=True)},
        "answers": list(work.answers),
        "checked": state.result is not None,
        "hints": list(record.hints),
        "assisted": record.assisted,
        "wrong_tries": record.wrong_tries,
        "values_shown": state.values_shown,
    }


def _work(step: Step, draft: dict[str, Any]) -> Work:
    """As much of the saved work as still suits the step."""
    work, task = step.opening, step.task
    if draft["opening"] == ledger_data(work.ledger):
        work = work._replace(ledger=ledger_from(draft["ledger"]))
    saved = ((dial, draft["dials"].get(dial.name)) for dial in step.dials)
    dials = tuple(d.labels.index(label) if label in d.labels else d.start for d, label in saved)
    if task and len(draft["answers"]) == task.answer_count:
        offered = [*task.categories, *(choice.text for choice in task.choices)]
        answers = (text if task.entries or text in offered else "" for text in draft["answers"])
        work = work._replace(answers=tuple(answers))
    return work._replace(dials=dials)


def restored(step: Step, draft: dict[str, Any] | None, passed: bool) -> State:
    state, task = opening_state(step), step.task
    record = state.record._replace(passed=passed)
    if not draft:
        return state._replace(record=record)
    work = _work(step, draft)
    # The result is worked out afresh, so it is always that of the work now on the screen.
    result = mark(step, task, work) if task and draft["checked"] and all(work.answers) else None
    record = record._replace(
        hints=tuple(draft["hints"]) if len(draft["hints"]) == len(record.hints) else record.hints,
        assisted=draft["assisted"],
        wrong_tries=draft["wrong_tries"],
        last_audit=result.audited if result else None,
    )
    if result and result.passed and not passed:  # the lesson changed: it must be checked again
        result = None
    chosen = [at for at, c in enumerate(task.choices if task else ()) if c.text in work.answers]
    caret = len(work.answers[0]) if work.answers else 0
    cursor = state.cursor._replace(row=chosen[0] if chosen else 0, caret=caret)
    return State(work, cursor, record, result, values_shown=draft["values_shown"])
