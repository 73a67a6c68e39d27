"""A program on a real pty, read through a terminal emulator."""

import contextlib
import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

TRAINER = [sys.executable, "-m", "brier_tui"]


class Terminal:
    def __init__(self, command, size=(80, 24), **environment):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output = bytearray()
        self._emulated = 0
        self.resize(*size)
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**os.environ, "TERM": "xterm-256color", **environment},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, keys):
        """Write keys, reading meanwhile so that a long paste cannot deadlock."""
        data = keys.encode() if isinstance(keys, str) else keys
        for start in range(0, len(data), 1024):
            while not select.select([], [self.master], [], 0.01)[1]:
                self.read(0)
            os.write(self.master, data[start : start + 1024])

    def read(self, timeout):
        """Take in what arrives within the timeout; return how many bytes that was."""
        if not select.select([self.master], [], [], timeout)[0]:
            return 0
        with contextlib.suppress(OSError):
            chunk = os.read(self.master, 1 << 16)
            self.output += chunk
            return len(chunk)
        return 0

    @property
    def text(self):
        self.stream.feed(bytes(self.output[self._emulated :]))
        self._emulated = len(self.output)
        return "\n".join(self.screen.display)

    def wait_for(self, wanted, timeout=30):
        deadline = time.monotonic() + timeout
        while wanted not in self.text:
            assert time.monotonic() < deadline, f"never saw {wanted!r} in:\n{self.text}"
            self.read(0.05)
        return self.text

    def settle(self, quiet=0.2):
        """Read until the program falls silent; return when its last byte came, or None."""
        last = None
        while self.read(quiet):
            last = time.perf_counter()
        return last

    def wait_for_exit(self, timeout=30):
        deadline = time.monotonic() + timeout
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
            time.sleep(0.02) if self.master is None else self.read(0.02)
        if self.master is not None:
            self.settle(0)
        return self.process.returncode

    @property
    def restored(self):
        """Whether the screen, the cursor and the line discipline are as a shell needs them."""
        cooked = termios.tcgetattr(self.slave)[3] & termios.ICANON
        main_screen = self.output.rfind(b"\x1b[?1049l") >= self.output.rfind(b"\x1b[?1049h")
        cursor = self.output.rfind(b"\x1b[?25h") >= self.output.rfind(b"\x1b[?25l")
        return bool(cooked and main_screen and cursor)
