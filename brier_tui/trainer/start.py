"""A learner's shell, opened at some place with home beneath it."""

from brier_tui.trainer.home import Home
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.places import open_place
from brier_tui.trainer.shell import Shell


def shell_at(learner: Learner, place: str) -> Shell:
    shell = Shell(Home(learner), settings=learner.progress)
    if place != "home":
        shell.go(open_place(learner, place))
    return shell
