"""brier-tui plain"""

import argparse
import sys

from brier_tui.commands.options import add_learner_options, open_learner
from brier_tui.plain.session import run_plain
from brier_tui.trainer.start import shell_at


def add_arguments(parser: argparse.ArgumentParser) -> None:
    places = "home (the default), lab, practice, forecast or a lesson id"
    parser.add_argument("place", nargs="?", default="home", metavar="PLACE", help=places)
    add_learner_options(parser)


def run(arguments: argparse.Namespace) -> int:
    with (
        open_learner(arguments) as learner,
        open(0, encoding="utf-8-sig", errors="replace", closefd=False) as source,
    ):
        return run_plain(shell_at(learner, arguments.place), source, sys.stdout)
