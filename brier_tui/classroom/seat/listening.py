"""Plain mode's input in a class: while it waits for a line, it hears the room too."""

import io
import os
import select
from typing import Any, TextIO

from brier_tui.classroom.seat.shell import SeatShell


class _Listening(io.RawIOBase):
    def __init__(self, shell: SeatShell) -> None:
        self.shell = shell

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
