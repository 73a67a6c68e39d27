"""Where the app or plain mode opens, which may be the game with a deck of the user's own."""

import argparse
from pathlib import Path

from brier_tui.errors import UserError
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.shell import Shell
from brier_tui.trainer.start import shell_at

_REPEATABLE = {
    "cue": ("COLUMN", "show this column on each card"),
    "event": ("LABEL", "an outcome that means the event happened"),
    "non-event": ("LABEL", "an outcome that means it did not"),
    "missing": ("VALUE", "a value that stands for no forecast or no outcome"),
}
_ABOUT_THE_FILE = ("outcome", "forecast", "scale", *_REPEATABLE)


def add_deck_options(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument_group("forecasting your own cases").add_argument
    option("--deck", type=Path, metavar="FILE", help="a table of cues and outcomes")
    option("--outcome", metavar="COLUMN", help="what happened")
    option("--forecast", metavar="COLUMN", help="a professional's forecasts, to play against")
    option("--scale", choices=("fraction", "percent"), help="whether those run to 1 or to 100")
    for name, (value, meaning) in _REPEATABLE.items():
        repeatable = f"{meaning}; repeatable"
        option(f"--{name}", dest=name, metavar=value, action="append", default=[], help=repeatable)


def opened_shell(learner: Learner, place: str, arguments: argparse.Namespace) -> Shell:
    given = vars(arguments)
    if given.get("deck") is None:
        if stray := [name for name in _ABOUT_THE_FILE if given.get(name)]:
            raise UserError(f"--{stray[0]} describes a file; give that with --deck FILE.")
        return shell_at(learner, place)
    if place not in ("home", "forecast"):
        raise UserError(f"--deck goes with forecast, not with {place}.")
    # The file readers are slow to import, and no other launch needs them.
    from brier_tui.archives.request import Request
    from brier_tui.commands.deck_file import DeckFile
    from brier_tui.trainer.game import Game

    request = Request(
        forecasts=(arguments.forecast,) if arguments.forecast else (),
        outcome=arguments.outcome,
        events=tuple(arguments.event),
        non_events=tuple(given["non-event"]),
        missing=tuple(arguments.missing),
        scale=arguments.scale,
    )
    deck = DeckFile(arguments.deck.expanduser(), request).deck(arguments.cue)
    shell = shell_at(learner, "home")
    shell.go(Game(learner.progress, deck))
    return shell
