"""The free workshop, which is one step with every edit allowed."""

from brier_tui.learning.parse_step import EDITS, parse_step
from brier_tui.learning.steps import Step


def lab_step() -> Step:
    values = {"part": "split", "show": "asked", "note": "skill against UNC: {skill}"}
    settings = {
        "ledger": ["0 0 0 1 at 0", "0 1 1 1 at 1"],
        "edit": list(EDITS),
        "bench": ["ledger", "groups", values, "reliability"],
        "ask": "",
        "audit": "ledger",
    }
    return parse_step("lab", "Lab", (), settings)
