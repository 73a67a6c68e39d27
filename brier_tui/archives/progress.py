"""A line on the terminal that shows that long work is going on."""

import sys
import time
from threading import Event, Thread

_QUIET_SECONDS = 0.7


class Progress:
    """While entered, shows `stage` and the time taken. Quick work and pipes see nothing."""

    def __init__(self, stage: str) -> None:
        self.stage = stage
        self._done = Event()
        self._painter = Thread(target=self._paint, daemon=True)

    def __enter__(self) -> "Progress":
        self._painter.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._painter.join()

    def _paint(self) -> None:
        started = time.monotonic()
        if not sys.stderr.isatty() or self._done.wait(_QUIET_SECONDS):
            return
        width = 0
        while True:
            line = f"{self.stage}... {time.monotonic() - started:.1f} s"
            width = max(width, len(line))
            print(f"\r{line:<{width}}", end="", file=sys.stderr, flush=True)
            if self._done.wait(0.2):
                break
        print(f"\r{'':<{width}}\r", end="", file=sys.stderr, flush=True)
