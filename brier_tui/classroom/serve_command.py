"""brier-tui serve"""

import argparse
import os
from collections.abc import Callable
from pathlib import Path

from brier_tui.classroom import limits
from brier_tui.classroom.folder import add_data_option, class_folder, held, require_unix
from brier_tui.commands.options import add_lessons_option, load_course


def _between(low: float, high: float, kind: type[int | float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= (value := kind(text)) <= high:
            raise argparse.ArgumentTypeError(f"give a number from {low:g} to {high:g}")
        return value

    return number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on; 0.0.0.0 lets others in")
    add("--port", type=_between(0, 65535, int), default=2222, help="2222 by default")
    add_data_option(parser)
    add_lessons_option(parser)
    door = parser.add_mutually_exclusive_group()
    door.add_argument("--open", action="store_true", help="never ask newcomers for a join code")
    door.add_argument("--join-code", action="store_true", help="ask for one even on loopback")
    add(
        "--facilitator-key",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a file of public keys that may open the room over SSH; may be repeated",
    )
    add(
        "--seats",
        type=_between(1, 1000, int),
        default=limits.SEATS,
        metavar="N",
        help="learners at once; %(default)s by default",
    )
    add(
        "--idle-minutes",
        type=_between(0.01, 10080, float),
        default=limits.IDLE_MINUTES,
        metavar="N",
        help="how long a seat may go without a key; %(default)g by default",
    )


def run(arguments: argparse.Namespace) -> int:
    require_unix()
    from brier_tui.classroom.nursery import start_nursery

    os.umask(0o077)
    course, folder = load_course(arguments.lessons), class_folder(arguments.data_dir)
    # First of all, so that no seat inherits the lock, a database, a key or the SSH library.
    with start_nursery(course, folder, arguments.seats) as nursery, held(folder):
        from brier_tui.classroom.server.listener import serve

        return serve(arguments, course, folder, nursery)
