"""brier-tui snapshot"""

import argparse
import asyncio
import re
from collections.abc import Iterator
from pathlib import Path

from brier_tui.commands.options import add_lessons_option, load_course
from brier_tui.commands.output import print_utf8
from brier_tui.errors import UserError
from brier_tui.pages.keys import BINDINGS
from brier_tui.progress.database import Database
from brier_tui.progress.store import Progress
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.shell import THEMES, Shell
from brier_tui.trainer.start import shell_at
from brier_tui.ui.run import capture

_LARGEST = (500, 200)
_ALIASES = {"esc": "escape", "return": "enter"}


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([1-9]\d{0,3})[xX]([1-9]\d{0,3})", text)
    if not found or int(found[1]) > _LARGEST[0] or int(found[2]) > _LARGEST[1]:
        raise argparse.ArgumentTypeError("give COLUMNSxROWS, up to {}x{}".format(*_LARGEST))
    return int(found[1]), int(found[2])


def keys_in(script: str) -> Iterator[str]:
    """Each word is a key's name, one character, or an answer such as 1/16 to type out."""
    for word in script.split():
        name = _ALIASES.get(word.lower(), word.lower())
        if len(word) > 1 and name in BINDINGS:
            yield name
        elif len(word) == 1 or not re.search("[A-Za-z]", word):
            yield from word
        else:
            names = ", ".join(name for name in BINDINGS if len(name) > 1)
            raise UserError(f"{word!r} is not a key. Put spaces between letters, or use {names}.")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    places = "home, lab, practice, forecast, a lesson id, or LESSON/STEP"
    parser.add_argument("place", metavar="PLACE", help=places)
    parser.add_argument("--keys", default="", help='keys to press first, like "right space 1/16"')
    parser.add_argument("--size", type=_size, default=(80, 24), help="80x24 by default")
    parser.add_argument("--svg", type=Path, metavar="FILE", help="also save a picture")
    parser.add_argument("--theme", choices=THEMES, default="dark")
    add_lessons_option(parser)


def fresh_shell(place: str, lessons: Path | None = None, theme: str = "dark") -> Shell:
    """A new learner, whose progress is kept nowhere and whose draws are always the same."""
    progress = Progress(Database())
    progress.remember("theme", theme)
    progress.remember("seed", "0")
    return shell_at(Learner(load_course(lessons), progress), place)


def run(arguments: argparse.Namespace) -> int:
    keys = list(keys_in(arguments.keys))
    shell = fresh_shell(arguments.place, arguments.lessons, arguments.theme)
    text, svg = asyncio.run(capture(shell, keys, arguments.size))
    if arguments.svg:
        try:
            arguments.svg.write_text(svg, "utf-8")
        except OSError as error:
            raise UserError(f"cannot write {arguments.svg}: {error.strerror}.") from None
    print_utf8(text)
    return 0
