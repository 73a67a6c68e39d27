"""(state, action) to the next state. The app, plain mode and the checker all drive this."""

from brier_tui.learning.editing import EDITS, Line, edited
from brier_tui.learning.hints import ladder
from brier_tui.learning.ledger import Ledger
from brier_tui.learning.marking import RIGHT, goals_met, mark
from brier_tui.learning.reading import LONGEST_ANSWER, UNDEFINED
from brier_tui.learning.state import DIALS, GRID, TASK, State, grid_rows, opening_state, zones
from brier_tui.learning.steps import Step, Task
from brier_tui.pages.model import Action

_MOST_UNDONE = 200
_SIDEWAYS = {"left": -1, "right": 1, "less": -1, "more": 1}


def update(step: Step, state: State, action: Action) -> State:
    after = _apply(step, state._replace(reminder=""), action)
    if after.work == state.work:
        return after
    history = after.history
    still_typing = action.name in EDITS and state.cursor.zone == TASK and not state.cursor.selected
    if action.name != "undo" and not still_typing:
        history = (*history, state.work)[-_MOST_UNDONE:]
    # The one place where a result is dropped: whatever changed, it was not what was checked.
    return _within_grid(step, after._replace(result=None, history=history))


def _apply(step: Step, state: State, action: Action) -> State:
    name, task = action.name, step.task
    if name == "undo":
        if not state.history:
            return state._replace(reminder="Nothing to undo.")
        undone = state._replace(work=state.history[-1], history=state.history[:-1])
        return undone._replace(cursor=state.cursor._replace(caret=LONGEST_ANSWER, selected=True))
    if name == "reset":
        return opening_state(step)._replace(record=state.record, history=state.history)
    if name == "values" and any(part.show == "asked" for part in step.bench):
        helped = state.record._replace(assisted=True)
        return state._replace(values_shown=not state.values_shown, record=helped)
    if name in ("up", "down"):
        return _move(step, state, -1 if name == "up" else 1)
    if (changed := _on_bench(step, state, action)) is not None:
        return changed
    if task is None:
        return state
    if name == "enter":
        return _check(step, task, state)
    if name == "hint":
        return _climb(step, task, state)
    if name in ("next_field", "previous_field") and task.row_count:
        if state.cursor.zone != TASK:
            return _focus(task, state, 0 if name == "next_field" else task.row_count - 1)
        row = state.cursor.row + (1 if name == "next_field" else -1)
        return _focus(task, state, row % task.row_count)
    return _on_entries(task, state, action) if task.entries else _on_list(task, state, action)


def _with_ledger(state: State, ledger: Ledger) -> State:
    return state._replace(work=state.work._replace(ledger=ledger))


def _with_answer(state: State, at: int, answer: str) -> State:
    answers = state.work.answers
    return state._replace(
        work=state.work._replace(answers=(*answers[:at], answer, *answers[at + 1 :]))
    )


def _within_grid(step: Step, state: State) -> State:
    groups = state.work.ledger.groups
    group = max(min(state.cursor.group, grid_rows(step, state.work.ledger) - 1), 0)
    records = len(groups[group].records) if group < len(groups) else 0
    record = max(min(state.cursor.record, records - 1), 0)
    return state._replace(cursor=state.cursor._replace(group=group, record=record))


def _focus(task: Task, state: State, row: int) -> State:
    """Put the cursor on a row of the task. Among options, the choice follows it."""
    caret = len(state.work.answers[row]) if task.entries else 0
    cursor = state.cursor._replace(zone=TASK, row=row, caret=caret, selected=True)
    state = state._replace(cursor=cursor)
    return _with_answer(state, 0, task.choices[row].text) if task.choices else state


def _move(step: Step, state: State, by: int) -> State:
    """Up and down run through the grid's rows, the dials and the task as one column."""
    cursor, task = state.cursor, step.task
    listed = task.row_count if task and not task.entries else 1
    heights = {GRID: grid_rows(step, state.work.ledger), DIALS: len(step.dials), TASK: listed}
    places = [(zone, row) for zone in zones(step) for row in range(heights[zone])]
    row = {GRID: cursor.group, DIALS: cursor.dial, TASK: min(cursor.row, listed - 1)}[cursor.zone]
    if not places:
        return state
    zone, row = places[min(max(places.index((cursor.zone, row)) + by, 0), len(places) - 1)]
    if zone == GRID:
        if cursor.zone == TASK:  # back to the record that was left
            row = cursor.group
        return _within_grid(step, state._replace(cursor=cursor._replace(zone=GRID, group=row)))
    if zone == DIALS:
        return state._replace(cursor=cursor._replace(zone=DIALS, dial=row))
    if task is None or (task.entries and cursor.zone == TASK):
        return state
    return _focus(task, state, row)


def _on_bench(step: Step, state: State, action: Action) -> State | None:
    """The state after an action on the ledger or a dial; None if it is about neither."""
    name, cursor, ledger = action.name, state.cursor, state.work.ledger
    if name == "merge" and "merge" in step.edits:
        return _with_ledger(state, ledger._replace(merged=not ledger.merged))
    if name in ("cycle", "forecast") and "forecasts" in step.edits:
        if action.at[0] >= len(ledger.groups):
            return state
        if name == "cycle":
            return _with_ledger(state, ledger.cycled(action.at[0], step.forecasts))
        return _with_ledger(state, ledger.with_forecast(action.at[0], step.forecasts[action.at[1]]))
    if name in ("flip", "grow", "shrink") and GRID in zones(step):
        group, record = (*action.at, 0)[:2]
        pointed = state._replace(cursor=cursor._replace(zone=GRID, group=group, record=record))
        key = {"flip": "choose", "grow": "more", "shrink": "less"}[name]
        return _on_grid(step, _within_grid(step, pointed), key)
    if name == "dial":
        pointed = state._replace(cursor=cursor._replace(zone=DIALS, dial=action.at[0]))
        return _turn(step, pointed, action.at[1])
    sizing = name in ("less", "more")
    if step.dials and name in _SIDEWAYS:
        resizes = cursor.zone == GRID and "size" in step.edits
        among_options = cursor.zone == TASK and bool(step.task and step.task.choices)
        if cursor.zone == DIALS or among_options or (sizing and not resizes):
            return _turn(step, state, state.work.dials[cursor.dial] + _SIDEWAYS[name])
    if cursor.zone == DIALS and name in ("home", "end"):
        return _turn(step, state, 0 if name == "home" else len(step.dials[cursor.dial].labels))
    if sizing or (cursor.zone == GRID and name in ("left", "right", "choose")):
        return _on_grid(step, state, name)
    return None


def _on_grid(step: Step, state: State, name: str) -> State:
    cursor, ledger = state.cursor, state.work.ledger
    exists = cursor.group < len(ledger.groups)
    if name in ("left", "right"):
        moved = cursor._replace(record=cursor.record + _SIDEWAYS[name])
        return _within_grid(step, state._replace(cursor=moved))
    if name == "choose" and exists and "outcomes" in step.edits:
        return _with_ledger(state, ledger.flipped(cursor.group, cursor.record))
    if name == "more" and "size" in step.edits:
        return _with_ledger(state, ledger.grown(cursor.group))
    if name == "less" and exists and "size" in step.edits:
        return _with_ledger(state, ledger.shrunk(cursor.group))
    return state


def _turn(step: Step, state: State, setting: int) -> State:
    dial, dials = state.cursor.dial, list(state.work.dials)
    dials[dial] = min(max(setting, 0), len(step.dials[dial].labels) - 1)
    return state._replace(work=state.work._replace(dials=tuple(dials)))


def _on_entries(task: Task, state: State, action: Action) -> State:
    if action.name == "focus":
        return _focus(task, state, action.at[0])
    if state.cursor.zone != TASK:
        if action.name not in ("type", "paste", "undefined"):
            return state
        state = _focus(task, state, 0)
    cursor = state.cursor
    line = Line(state.work.answers[cursor.row], cursor.caret, cursor.selected)
    if action.name == "undefined":
        line = Line(UNDEFINED, len(UNDEFINED), selected=True)
    elif action.name == "paste" and len(action.text.strip()) > LONGEST_ANSWER:
        return state._replace(reminder=f"That paste is over {LONGEST_ANSWER} characters.")
    elif action.name == "erase" and line.text == UNDEFINED:
        line = Line()
    elif action.name == "choose" and not line.selected:
        line = edited(line, Action("type", " "), LONGEST_ANSWER + 1)
    elif action.name in EDITS:
        # One character too many is let in, so that the answer is refused and not cut short.
        line = edited(line, action, LONGEST_ANSWER + 1)
    state = state._replace(cursor=cursor._replace(caret=line.caret, selected=line.selected))
    return _with_answer(state, cursor.row, line.text)


def _on_list(task: Task, state: State, action: Action) -> State:
    """Options to choose from, or items to sort. A digit picks an option or a category."""
    name, row = action.name, state.cursor.row
    digit = "123456789".find(action.text) if name == "type" and action.text else -1
    if task.choices:
        row = action.at[0] if name == "pick" else digit if name != "choose" else row
        return _focus(task, state, row) if 0 <= row < len(task.choices) else state
    if not task.sortables:
        return state
    if 0 <= digit < len(task.categories):
        placed = _with_answer(state, row, task.categories[digit])
        return _focus(task, placed, min(row + 1, len(task.sortables) - 1))
    if name in ("pick", "focus", "choose", "left", "right"):
        row = action.at[0] if action.at else row
        state, answer = _focus(task, state, row), state.work.answers[row]
        if name != "focus":
            at = task.categories.index(answer) + (-1 if name == "left" else 1) if answer else 0
            return _with_answer(state, row, task.categories[at % len(task.categories)])
    return state


def _check(step: Step, task: Task, state: State) -> State:
    if state.result:  # this very work has been marked, and is not counted twice
        return state._replace(hinting=False)
    empty = [at for at, answer in enumerate(state.work.answers) if not answer.strip()]
    if empty and all(goals_met(task, step.scope(state.work))):
        if task.choices:
            reminder = "Choose an option first: press its number, or use the arrows."
            return state._replace(cursor=state.cursor._replace(zone=TASK), reminder=reminder)
        already_there = state.cursor.zone == TASK and state.cursor.row == empty[0]
        reminder = "Answer this one, then press Enter." if already_there else ""
        return _focus(task, state, empty[0])._replace(reminder=reminder)
    record = state.record
    result = mark(step, task, state.work, record.last_audit)
    # A list can be passed by elimination, which shows no more than a revealed solution does.
    eliminated = record.wrong_tries >= (1 if task.choices else 2) and bool(
        task.choices or task.sortables
    )
    record = record._replace(
        checks=record.checks + 1,
        passed=record.passed or result.passed,
        assisted=record.assisted or (eliminated and not record.passed),
        wrong_tries=record.wrong_tries + (result.counted and not result.passed),
        last_audit=result.audited or record.last_audit,
    )
    state = state._replace(result=result, record=record, hinting=False)
    faults = [at for at, verdict in enumerate(result.verdicts) if verdict.kind != RIGHT]
    if task.choices or not result.verdicts:
        return state
    return _focus(task, state, faults[0] if faults else state.cursor.row)


def _climb(step: Step, task: Task, state: State) -> State:
    place, rungs = ladder(step, task, step.scope(state.work), state.cursor.row)
    hints = list(state.record.hints)
    if state.result and state.result.passed:
        hints[place] = len(rungs)
    elif state.hinting or not hints[place]:  # a hint that was put away is shown again first
        hints[place] = min(hints[place] + 1, len(rungs))
    assisted = state.record.assisted or hints[place] >= len(rungs)
    return state._replace(
        record=state.record._replace(hints=tuple(hints), assisted=assisted), hinting=True
    )
