"""The command line. Only the chosen command's module is imported, which keeps launches quick."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from brier_tui import __version__
from brier_tui.errors import UserError
from brier_tui.pages.text import printable

# Each module has add_arguments(parser) and run(arguments) -> exit status.
COMMANDS = {
    "home": ("commands.train", "the course with your progress (the default)"),
    "lab": ("commands.train", "the free workshop: edit a ledger and audit it"),
    "lesson": ("commands.train", "one lesson, by its id"),
    "practice": ("commands.train", "drills, scheduled by what you find hard"),
    "forecast": ("commands.train", "forecast real days, then audit yourself"),
    "plain": ("commands.plain", "all of the above as lines of text, for screen readers and pipes"),
    "audit": ("archives.command", "verify a file of forecasts"),
    "export": ("commands.export", "print your own records"),
    "serve": ("classroom.serve_command", "host a class over SSH"),
    "room": ("classroom.room_command", "the facilitator's screen"),
    "check": ("commands.check", "prove a folder of lessons sound, or print its answer key"),
    "snapshot": ("commands.snapshot", "print a screen without a terminal"),
}
_OPTIONS_WITH_VALUES = ("--data-dir", "--profile", "--lessons")


def _overview() -> argparse.ArgumentParser:
    listing = "\n".join(f"  {name:<10}{summary}" for name, (_, summary) in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="brier-tui",
        usage="brier-tui [COMMAND] [OPTIONS]",
        description=f"Learn to judge probability forecasts.\n\ncommands:\n{listing}",
        epilog="brier-tui COMMAND --help lists a command's options, such as --data-dir,\n"
        "--profile and --lessons.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"brier-tui {__version__}")
    return parser


def _split_command(words: list[str]) -> tuple[str, list[str]]:
    """Find the command, which may follow the options that the commands share."""
    at = 0
    while at < len(words) and words[at].partition("=")[0] in _OPTIONS_WITH_VALUES:
        at += 1 if "=" in words[at] else 2
    if at >= len(words):
        return "home", words
    if words[at] not in COMMANDS:
        overview = _overview()
        overview.parse_known_args(words[at:])
        overview.error(f"{words[at]!r} is not a command; choose from {', '.join(COMMANDS)}")
    return words[at], words[:at] + words[at + 1 :]


def _run(words: list[str]) -> int:
    name, words = _split_command(words)
    module_name, summary = COMMANDS[name]
    # Imports make no garbage, and collecting during them costs a tenth of the launch.
    gc.disable()
    try:
        command = import_module(f"brier_tui.{module_name}")
    finally:
        gc.freeze()
        gc.enable()
    parser = argparse.ArgumentParser(prog=f"brier-tui {name}", description=summary)
    parser.set_defaults(command=name)
    command.add_arguments(parser)
    status: int = command.run(parser.parse_args(words))
    return status


def main(argv: Sequence[str] | None = None) -> int:
    if sys.stdout is None:
        sys.exit("brier-tui: standard output is closed; send it to a file or a terminal.")
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except UserError as error:
        complaint = str(error)
    except OSError as error:
        # What could not be written is dropped, or Python would try again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # the reader left, as `head` does
            return 1
        where = f" ({error.filename})" if error.filename else ""
        complaint = f"{error.strerror or error}{where}. Any output is incomplete."
    print("brier-tui:", "\n".join(map(printable, complaint.split("\n"))), file=sys.stderr)
    return 1
