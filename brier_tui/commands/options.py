"""The options that several commands share, and what they open."""

import argparse
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

from brier_tui.errors import UserError
from brier_tui.learning.course import Course
from brier_tui.pages.text import printable
from brier_tui.progress.database import Database
from brier_tui.progress.store import Progress
from brier_tui.trainer.learner import Learner


def add_lessons_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lessons", type=Path, metavar="DIR", help="a folder of your own lessons")


def add_learner_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help="where progress is kept")
    parser.add_argument("--profile", default="", metavar="NAME", help="whose progress to use")
    add_lessons_option(parser)


def default_data_dir() -> Path:
    return platformdirs.user_data_path("brier-tui", appauthor=False)


def load_course(folder: Path | None) -> Course:
    """The built-in course, which the tests have proved, or a folder, which is proved now."""
    if folder is not None:
        from brier_tui.commands.check import lesson_faults

        if faults := lesson_faults(folder, thorough=False):
            raise UserError("\n".join(faults))
    return Course(folder)


@contextmanager
def open_learner(arguments: argparse.Namespace) -> Iterator[Learner]:
    course = load_course(arguments.lessons)
    folder = (arguments.data_dir or default_data_dir()).expanduser()
    with closing(Database(folder)) as database:
        yield Learner(course, Progress(database, printable(arguments.profile).strip().casefold()))
