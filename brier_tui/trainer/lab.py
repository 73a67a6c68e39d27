"""The free workshop."""

from brier_tui.learning.lab import lab_step
from brier_tui.learning.steps import Step
from brier_tui.learning.view import step_page
from brier_tui.pages.model import Action, Hint, Page
from brier_tui.trainer.activity import Activity
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.workbench import Workbench


class Lab(Activity):
    def __init__(self, learner: Learner, step: Step | None = None) -> None:
        self.bench = Workbench(learner.progress, "lab", step or lab_step())

    def page(self) -> Page:
        page = step_page(self.bench.step, self.bench.state)
        return page._replace(
            status="Change the ledger, then split its score: BS = REL − RES + UNC",
            hints=(*page.hints, Hint("reset"), Hint("back"), Hint("help")),
        )

    def handle(self, action: Action) -> None:
        self.bench.act(action)

    def save(self) -> None:
        self.bench.save()
