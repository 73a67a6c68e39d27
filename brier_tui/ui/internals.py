"""Every use of Textual's private names, checked against the version pinned in pyproject.toml."""

import asyncio
import os
import sys
import time
from codecs import getincrementaldecoder
from typing import Any

from rich.console import Console
from textual import constants
from textual._compositor import CompositorUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.css.scalar import Scalar
from textual.driver import Driver
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen

# No typist and no held key comes near this; an unbracketed paste does.
FLOOD_BYTES, FLOOD_SECONDS = 4000, 0.5


class HungUp(Message):
    """The terminal has gone."""


class Flooded(Message):
    """Input came too fast to be typing, and is being dropped."""


class _Patch(CompositorUpdate):
    def __init__(self, output: str) -> None:
        self.output = output

    def render_segments(self, console: Console) -> str:
        return self.output


class SelfPaintingScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    """It writes to the terminal itself. Textual's compositor is left only the screenshots."""

    def paint_if_stale(self) -> None:
        """Called after each layout and refresh(), which is several times for one frame."""

    def send(self, output: str) -> None:
        self.app._display(self, _Patch(output))  # type: ignore[arg-type]

    def _compositor_refresh(self) -> None:
        self._dirty_widgets.clear()
        self._compositor._dirty_regions.clear()
        self.paint_if_stale()


def screen_text(app: App[Any]) -> str:
    """The screen as the compositor has it."""
    strips = app.screen._compositor.render_strips()
    return "".join(strip.text.rstrip() + "\n" for strip in strips)


def forget_past_sizes() -> None:
    """Textual caches the geometry of each size that a window has had: megabytes, once dragged."""
    for member in (*vars(Region).values(), Scalar.resolve):
        if hasattr(member, "cache_clear"):
            member.cache_clear()


class QuietApp(App[None]):
    """An app that keeps a crash for its caller. Textual would print source and local variables."""

    crash: Exception | None = None

    def on_load(self) -> None:
        self._disable_tooltips = self._disable_notifications = True

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or error
        self.exit(return_code=1)


driver_class: type[Driver] | None = None

if sys.platform != "win32":
    from textual.drivers.linux_driver import LinuxDriver

    class SteadyDriver(LinuxDriver):
        """Reads input in the event loop.

        The stock reader is a thread that polls while idle, dies of one invalid byte, spins when
        the terminal has gone, and turns a pasted megabyte into a million key presses.
        """

        def run_input_thread(self) -> None:
            self._loop.call_soon_threadsafe(self._listen)

        def _listen(self) -> None:
            self._timer: asyncio.TimerHandle | None = None
            self._burst_began, self._burst_bytes = 0.0, 0
            self._forget_partial_input()
            self._loop.add_reader(self.fileno, self._read)

        def _forget_partial_input(self) -> None:
            self._parser = XTermParser()
            self._decode = getincrementaldecoder("utf-8")("ignore").decode

        def _read(self) -> None:
            try:
                data = os.read(self.fileno, 1 << 16)
            except OSError:
                data = b""
            if not data:
                self._loop.remove_reader(self.fileno)
                self._app.post_message(HungUp())
            elif not self._flooded(len(data)):
                if text := self._decode(data):
                    for message in self._parser.feed(text):
                        self.process_message(message)
                if self._timer:
                    self._timer.cancel()
                self._timer = self._loop.call_later(constants.ESCAPE_DELAY * 1.1, self._tick)

        def _flooded(self, size: int) -> bool:
            """Whether to drop this input. A flood lasts until the input pauses."""
            now = time.monotonic()
            if now - self._burst_began > FLOOD_SECONDS:
                self._burst_began, self._burst_bytes = now, 0
            began = self._burst_bytes <= FLOOD_BYTES
            self._burst_bytes += size
            if self._burst_bytes <= FLOOD_BYTES:
                return False
            self._burst_began = now
            if began:
                self._forget_partial_input()
                self.process_message(Flooded())
            return True

        def _tick(self) -> None:
            """Let the parser decide that a lone Esc is the Esc key."""
            for message in self._parser.tick():
                self.process_message(message)

        def _enable_mouse_support(self) -> None:
            # Clicks and the wheel only: reports of every movement are traffic that nothing uses.
            if self._mouse:
                self.write("\x1b[?1000h\x1b[?1006h")

        def disable_input(self) -> None:
            super().disable_input()
            self._loop.remove_reader(self.fileno)

    driver_class = SteadyDriver
