"""The commands that open the app: home, lab, lesson, practice and forecast."""

import argparse

from brier_tui.commands.options import add_learner_options, open_learner
from brier_tui.trainer.start import shell_at
from brier_tui.ui.run import require_terminal, run_app


def add_arguments(parser: argparse.ArgumentParser) -> None:
    if parser.get_default("command") == "lesson":
        parser.add_argument("id", metavar="ID", help="the lesson's id or number")
    add_learner_options(parser)


def run(arguments: argparse.Namespace) -> int:
    require_terminal()
    with open_learner(arguments) as learner:
        return run_app(shell_at(learner, getattr(arguments, "id", arguments.command)))
