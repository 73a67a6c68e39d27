"""All that a learner can change on a step, as one frozen value."""

from typing import NamedTuple

from brier_tui.learning.ledger import GROUP_NAMES, Ledger
from brier_tui.learning.marking import Result
from brier_tui.learning.steps import Step, Work

GRID, DIALS, TASK = "grid", "dials", "task"


class Cursor(NamedTuple):
    """Which zone has the focus, and where the cursor rests in each of them."""

    zone: str = TASK
    group: int = 0
    record: int = 0
    dial: int = 0
    row: int = 0
    caret: int = 0
    selected: bool = True


class Record(NamedTuple):
    """What has happened on the step. Undo and reset do not reach it."""

    hints: tuple[int, ...]
    assisted: bool = False
    passed: bool = False
    wrong_tries: int = 0
    checks: int = 0
    last_audit: Ledger | None = None


class State(NamedTuple):
    work: Work
    cursor: Cursor
    record: Record
    result: Result | None = None
    history: tuple[Work, ...] = ()
    hinting: bool = False
    values_shown: bool = False
    reminder: str = ""


def grid_rows(step: Step, ledger: Ledger) -> int:
    """The rows that the cursor can visit. Where groups can be added, one is past the last."""
    if "size" in step.edits:
        return min(len(ledger.groups) + 1, len(GROUP_NAMES))
    return len(ledger.groups) if "outcomes" in step.edits else 0


def zones(step: Step) -> list[str]:
    """The zones that can take the focus, from the top of the screen down."""
    present = {
        GRID: bool({"size", "outcomes"} & step.edits),
        DIALS: bool(step.dials),
        TASK: bool(step.task and step.task.row_count),
    }
    return [zone for zone, there in present.items() if there] or [TASK]


def opening_state(step: Step) -> State:
    ladders = len(step.task.entries) + 1 if step.task else 0
    return State(step.opening, Cursor(zones(step)[0]), Record((0,) * ladders))
