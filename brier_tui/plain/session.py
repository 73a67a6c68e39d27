"""The loop: say what changed, read a line, act."""

import signal
import sys
from types import FrameType
from typing import TextIO

from brier_tui.errors import UserError
from brier_tui.pages.model import Hint, Page
from brier_tui.pages.text import printable
from brier_tui.plain.describe import Block, commands, describe, prompt, worded
from brier_tui.plain.interpret import HELP, interpret
from brier_tui.trainer.shell import Shell

LONGEST_LINE = 1000


class PlainSession:
    """Output is ASCII, which every reader, display and pipe can take."""

    def __init__(self, shell: Shell, output: TextIO) -> None:
        self.shell, self.output = shell, output
        self._said: list[Block] = []
        self._caption = ""
        self._to_mend: list[int] = []

    def say(self, *lines: str) -> None:
        self.output.write("".join(printable(line, ascii_only=True) + "\n" for line in lines))

    def show(self) -> None:
        """Say what is new on the page, then prompt."""
        page = self.shell.page()
        blocks = describe(page)
        arrived = blocks[:1] != self._said[:1]
        for block in blocks:
            if block and (arrived or block not in self._said):
                self.say("", *block)
        if arrived:
            self.say("", commands(page))
            self._to_mend = []
        self._said = blocks
        self._note_marks(page)
        caption = page.form.caption if page.form and page.form.fields else ""
        if caption and (arrived or caption != self._caption):
            self.say(worded(caption))
        self._caption = caption
        self.output.write(printable(prompt(page), ascii_only=True))
        self.output.flush()

    def redraw(self) -> None:
        """Speak unasked, if something besides the user has changed the page."""
        if describe(self.shell.page()) != self._said:
            self.show()

    def _note_marks(self, page: Page) -> None:
        form = page.form
        marks = [row.mark for row in form.fields or form.options] if form else []
        if any(marks):
            self._to_mend = [at for at, mark in enumerate(marks) if mark in ("wrong", "unsure")]

    def take(self, line: str) -> None:
        page = self.shell.page()
        word = "" if page.typing else line.strip().lower()
        if len(line) > LONGEST_LINE:
            self.say(f"That line is over {LONGEST_LINE:,} characters, so it was ignored.")
        elif word in ("?", "help"):
            self.say(*HELP.split("\n"), commands(page))
        elif word in ("l", "look"):
            self._said = []
        elif page.hints == (Hint("quit"),) and word not in ("q", "quit"):
            self.say(*page.prose)  # which says why nothing else can be done
        else:
            try:
                actions = interpret(page, line, self._to_mend)
            except UserError as error:
                self.say(str(error))
                return
            for action in actions:
                self.shell.act(action)
            if actions[-1].name in ("enter", "hint") and self._said:
                self._said[-1] = ()  # the same feedback twice is still an answer
            elif self.shell.page() == page and not self.shell.finished:
                self.say("That changes nothing here.")


def _end(number: int, _: FrameType | None) -> None:
    raise SystemExit(128 + number)


def _read_line(source: TextIO) -> str:
    """A line, of which only the start is kept if it is too long."""
    line = rest = source.readline(LONGEST_LINE + 1)
    while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
        rest = source.readline(1 << 16)
    return line


def run_plain(shell: Shell, source: TextIO, output: TextIO) -> int:
    signal.signal(signal.SIGTERM, _end)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, _end)
    session = PlainSession(shell, output)
    shell.attach(session.redraw)
    try:
        while not shell.finished:
            session.show()
            line = _read_line(source)
            if not line or not source.isatty():
                session.say(line.rstrip("\r\n")[:LONGEST_LINE])
            if not line:
                break
            session.take(line.rstrip("\r\n"))
    finally:
        shell.close()
    return 0
