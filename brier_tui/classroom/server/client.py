"""The far end of a session: its terminal, its rationed input, and a line's worth of talk."""

import re
import time
from collections.abc import Callable
from typing import NamedTuple

import asyncssh

from brier_tui.classroom import limits
from brier_tui.errors import UserError
from brier_tui.pages.text import printable

Size = tuple[int, int]
_LONGEST_REPLY = 60
_REQUEST_BYTES = 8  # what a resize or a signal costs


class Terminal(NamedTuple):
    name: str
    size: Size
    erase: int | None


def _clamped(columns: int, rows: int) -> Size:
    return min(columns or 80, limits.LARGEST_WINDOW[0]), min(rows or 24, limits.LARGEST_WINDOW[1])


class Client:
    def __init__(self, process: asyncssh.SSHServerProcess[bytes]) -> None:
        self.process = process
        process.channel.set_write_buffer_limits(0)  # so that drain() waits for every byte
        self.on_resize: Callable[[Size], None] = lambda _: None
        self._unread = b""
        self._allowance, self._counted_at = float(limits.INPUT_BURST_BYTES), time.monotonic()

    @property
    def terminal(self) -> Terminal | None:
        if (name := self.process.term_type) is None:
            return None
        # The name is the one thing of the client's that enters a seat's environment.
        name = name if re.fullmatch(r"[a-zA-Z0-9.+-]{1,40}", name) else "xterm"
        size = _clamped(*self.process.term_size[:2])
        return Terminal(name, size, self.process.term_modes.get(asyncssh.PTY_VERASE))

    def _spend(self, size: int) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * limits.INPUT_BYTES_A_SECOND
        self._allowance = min(self._allowance + earned, limits.INPUT_BURST_BYTES) - size
        self._counted_at = now
        if self._allowance < 0:
            raise UserError(
                f"That was over {limits.INPUT_BURST_BYTES:,} bytes of input at once, "
                "so this seat is closed."
            )

    async def read(self) -> bytes:
        """The next input, or nothing once it has ended."""
        data, self._unread = self._unread, b""
        while not data:
            try:
                data = await self.process.stdin.read(1 << 16)
            except asyncssh.TerminalSizeChanged as change:
                self._spend(_REQUEST_BYTES)
                self.on_resize(_clamped(change.width, change.height))
            except (asyncssh.BreakReceived, asyncssh.SignalReceived):
                self._spend(_REQUEST_BYTES)
            except (asyncssh.Error, OSError):
                break
            else:
                self._spend(len(data))
                break
        return data

    def write(self, data: bytes) -> None:
        if not self.process.is_closing():
            self.process.stdout.write(data)

    @property
    def behind(self) -> bool:
        return self.process.channel.get_write_buffer_size() > 0

    def _talk(self, text: str) -> None:
        """With no terminal this goes to stderr, so that an export holds nothing else."""
        if self.process.term_type is not None:
            self.write(text.replace("\n", "\r\n").encode())
        elif not self.process.is_closing():
            self.process.stderr.write(text.encode())

    def say(self, line: str) -> None:
        self._talk(printable(line) + "\n")

    async def ask(self, prompt: str) -> str:
        """One line. What follows it is kept for the seat."""
        self._talk(prompt)
        echoing, typed = self.process.term_type is not None, ""
        while data := await self.read():
            line, *rest = re.split(rb"\r\n?|\n", data, maxsplit=1)
            if b"\x03" in line or b"\x04" in line:
                break
            for key in re.sub(rb"\x1b[\[O][0-9;]*.", b"", line).decode("ascii", "ignore"):
                if key in "\b\x7f":
                    self._talk("\b \b" * (echoing and bool(typed)))
                    typed = typed[:-1]
                elif key.isprintable() and len(typed) < _LONGEST_REPLY:
                    self._talk(key * echoing)
                    typed += key
            if rest:
                self._unread = rest[0]
                self._talk("\n" * echoing)
                return typed.strip()
        self._talk("\n")
        raise UserError("No answer was given.")
