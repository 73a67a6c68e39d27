"""brier-tui plain"""

import argparse
import sys

from brier_tui.commands.opening import add_deck_options, opened_shell
from brier_tui.commands.options import add_learner_options, open_learner
from brier_tui.plain.session import run_plain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    places = "home (the default), lab, practice, practice/SKILL, forecast or a lesson id"
    parser.add_argument("place", nargs="?", default="home", metavar="PLACE", help=places)
    add_learner_options(parser)
    add_deck_options(parser)


def run(arguments: argparse.Namespace) -> int:
    with (
        open_learner(arguments) as learner,
        open(0, encoding="utf-8-sig", errors="replace", closefd=False) as source,
    ):
        return run_plain(opened_shell(learner, arguments.place, arguments), source, sys.stdout)
