"""The server's hold on one seat's process: its terminal or pipes, its link and its leash."""

import asyncio
import os
import socket
import termios
from contextlib import ExitStack, closing, suppress
from typing import Self

from brier_tui.classroom.messages import CRASHED
from brier_tui.classroom.server.client import Size, Terminal


def _prepare(pty: int, terminal: Terminal, lines: bool) -> None:
    settings = termios.tcgetattr(pty)
    keys, disabled = settings[6], os.fpathconf(pty, "PC_VDISABLE")
    settings[0] &= ~termios.IXON
    keys[termios.VQUIT] = keys[termios.VSUSP] = disabled
    if terminal.erase in (8, 127):
        keys[termios.VERASE] = terminal.erase
    if not lines:  # keys typed before the app is up must not be echoed or changed
        settings[0] &= ~termios.ICRNL
        settings[3] &= ~(termios.ECHO | termios.ICANON | termios.ISIG | termios.IEXTEN)
    termios.tcsetattr(pty, termios.TCSANOW, settings)
    termios.tcsetwinsize(pty, terminal.size[::-1])


class Child:
    """Closing `kept` lets go of everything, whereupon the nursery ends the process."""

    def __init__(self, kept: ExitStack, terminal: Terminal | None, lines: bool) -> None:
        self.kept, self.terminal, self.lines = kept, terminal, lines
        self._output = asyncio.StreamReader()

    async def start(self, nursery: socket.socket) -> Self:
        keep, loop = self.kept.enter_context, asyncio.get_running_loop()
        with ExitStack() as given:
            if self.terminal:
                source, stdin = os.openpty()
                sink, stdout = os.dup(source), os.dup(stdin)
            else:
                (source, stdout), (stdin, sink) = os.pipe(), os.pipe()
            given.callback(os.close, stdin)
            given.callback(os.close, stdout)
            self._source = keep(os.fdopen(source, "rb", 0))
            sink_file = keep(os.fdopen(sink, "wb", 0))
            if self.terminal:
                _prepare(stdin, self.terminal, self.lines)
            (link, far_link), (leash, far_leash) = socket.socketpair(), socket.socketpair()
            link, self._leash = keep(link), keep(leash)
            far_ends = [given.enter_context(end).fileno() for end in (far_link, far_leash)]
            socket.send_fds(nursery, [b"+"], [stdin, stdout, *far_ends])
        self._leash.setblocking(False)
        protocol = asyncio.StreamReaderProtocol(self._output)
        keep(closing((await loop.connect_read_pipe(lambda: protocol, self._source))[0]))
        self._input, _ = await loop.connect_write_pipe(asyncio.Protocol, sink_file)
        self.kept.callback(self._drop_input)
        self.requests, self.replies = await asyncio.open_unix_connection(sock=link)
        self.kept.callback(self.replies.transport.abort)
        return self

    def _drop_input(self) -> None:
        if not self._input.is_closing() or self._input.get_write_buffer_size():
            self._input.abort()

    def write(self, data: bytes) -> None:
        if not self._input.is_closing():
            self._input.write(data)

    def end_input(self) -> None:
        if not self.terminal:
            self._input.close()
        elif self.lines:
            self.write(b"\x04\x04")  # the first may only end an unfinished line

    async def read(self) -> bytes:
        try:
            return await self._output.read(1 << 16)
        except OSError:  # how a pty says that its other end has closed
            return b""

    def resize(self, size: Size) -> None:
        if self.terminal and not self._source.closed:
            termios.tcsetwinsize(self._source, size[::-1])

    def hang_up(self) -> None:
        with suppress(OSError):
            self._leash.shutdown(socket.SHUT_WR)

    async def status(self) -> int:
        """Wait until the process has been reaped."""
        reported = await asyncio.get_running_loop().sock_recv(self._leash, 1)
        return reported[0] if reported else CRASHED
