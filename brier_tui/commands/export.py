"""brier-tui export"""

import argparse
from io import StringIO

from brier_tui.commands.options import add_learner_options, open_learner
from brier_tui.commands.output import print_utf8
from brier_tui.trainer.exports import EXPORTS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "what", nargs="?", default="progress", choices=EXPORTS, help="progress by default"
    )
    add_learner_options(parser)


def run(arguments: argparse.Namespace) -> int:
    text = StringIO()
    with open_learner(arguments) as learner:
        EXPORTS[arguments.what](learner, text)
    print_utf8(text.getvalue())
    return 0
