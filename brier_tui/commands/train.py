"""The commands that open the app: home, lab, lesson, practice and forecast."""

import argparse

from brier_tui.commands.opening import add_deck_options, opened_shell
from brier_tui.commands.options import add_learner_options, open_learner
from brier_tui.ui.run import require_terminal, run_app


def add_arguments(parser: argparse.ArgumentParser) -> None:
    command = parser.get_default("command")
    if command == "lesson":
        parser.add_argument("id", metavar="ID", help="the lesson's id or number")
    elif command == "practice":
        skill = "keep to one skill, such as rel; or replay a drill, by the code at its top right"
        parser.add_argument("skill", nargs="?", metavar="SKILL", help=skill)
    elif command == "forecast":
        add_deck_options(parser)
    add_learner_options(parser)


def run(arguments: argparse.Namespace) -> int:
    require_terminal()
    place = getattr(arguments, "id", arguments.command)
    if skill := getattr(arguments, "skill", None):
        place += f"/{skill}"
    with open_learner(arguments) as learner:
        return run_app(opened_shell(learner, place, arguments))
