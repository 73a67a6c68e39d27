"""Plain mode's input in a class: while it waits for a line, it hears the room too."""

import io
import os
import select
import termios
from typing import Any, TextIO

from brier_tui.classroom.seat.shell import SeatShell


class _Listening(io.RawIOBase):
    def __init__(self, shell: SeatShell) -> None:
        self.shell = shell
        shell.on_moved = self._drop_half_a_line

    def _drop_half_a_line(self) -> None:
        """It was meant for the last question. With no pty, the learner's own terminal holds it."""
        if self.isatty():
            termios.tcflush(0, termios.TCIFLUSH)
        else:
            self.shell.notice = "The room has moved on. Ctrl+U clears a half-typed line."

    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return os.isatty(0)

    def readinto(self, buffer: Any) -> int:
        # A line that has been typed was meant for the page then shown, so it goes first.
        while 0 not in select.select([0, self.shell.link.connection.fileno()], [], [])[0]:
            self.shell.hear()
            if self.shell.finished:
                return 0
        try:
            return os.readv(0, [buffer])
        except OSError:  # the terminal has gone
            return 0


def listening_input(shell: SeatShell) -> TextIO:
    return io.TextIOWrapper(io.BufferedReader(_Listening(shell)), "utf-8-sig", "replace")
