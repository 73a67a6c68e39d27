"""Answering whichever drill is on the screen."""

from brier_tui.learning.course import Course
from brier_tui.learning.marking import named_wrongs
from brier_tui.learning.solving import ENTER, answering, solution_actions
from brier_tui.progress.database import Database
from brier_tui.progress.store import Progress
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.start import shell_at

COURSE = Course()


def shell_in(folder, place="practice"):
    progress = Progress(Database(folder))
    progress.remember("seed", "0")
    return shell_at(Learner(COURSE, progress), place)


def drill(shell):
    return shell.stack[-1].bench.deal.drill


def standing(shell, skill):
    return shell.stack[-1].standings[skill]


def make_mistake(shell, mistake):
    """Answer rightly, but for the one field in which this mistake can be made."""
    step = shell.stack[-1].bench.step
    scope = step.scope(step.opening)
    slips = [
        answering(row, str(wrong.value))
        for row, entry in enumerate(step.task.entries)
        for wrong in named_wrongs(entry, scope)
        if wrong.id == mistake
    ]
    for action in (*solution_actions(step), *slips[0], ENTER):
        shell.act(action)
    return shell
