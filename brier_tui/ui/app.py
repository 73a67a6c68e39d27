"""The Textual app. Input goes down one route into the shell, and one reactive page comes back."""

import asyncio
import os
import signal
import sys

from textual import events
from textual.geometry import Size
from textual.reactive import var

from brier_tui.pages.model import Action, Page
from brier_tui.trainer.shell import Shell
from brier_tui.ui.canvas import Canvas
from brier_tui.ui.internals import Flooded, HungUp, QuietApp, driver_class, forget_past_sizes

_WHEEL = {events.MouseScrollUp: Action("up"), events.MouseScrollDown: Action("down")}
_SECONDS_TO_RESTORE = 3


class TrainerApp(QuietApp, inherit_bindings=False, inherit_css=False):
    TITLE = "brier-tui"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None

    # The frozen view of the one state. Nothing on screen comes from anywhere else.
    page: var[Page] = var(Page(""), init=False)

    def __init__(self, shell: Shell) -> None:
        super().__init__(driver_class=driver_class)
        self.shell = shell
        self._redraw_due = False
        self._last_size: Size | None = None
        self.set_reactive(TrainerApp.page, shell.page())

    def get_css_variables(self) -> dict[str, str]:
        return {}  # there is no CSS: the canvas takes its colours from drawing.themes

    def get_default_screen(self) -> Canvas:
        self.canvas = Canvas(self._look())
        self.canvas.set_reactive(Canvas.page, self.page)
        return self.canvas

    def watch_page(self, page: Page) -> None:
        self.canvas.page = page

    def on_mount(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGHUP, self._told_to_hang_up)
            for ending in (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
                loop.add_signal_handler(ending, self.exit, None, 128 + ending)
        self.app_resume_signal.subscribe(self, lambda _: self.canvas.repaint())
        self.shell.attach(self.redraw)

    def on_resize(self, event: events.Resize) -> None:
        if self._last_size not in (None, event.size):
            forget_past_sizes()
            if event.size == self.canvas.outer_size:  # dragged straight back, having lost text
                self.canvas.repaint()
        self._last_size = event.size

    def _look(self) -> str:
        return self.shell.theme if self.is_headless or _speaks_unicode() else "ascii"

    async def on_event(self, event: events.Event) -> None:
        """Take input here, ahead of bindings and focus, so that keys keep their order."""
        if isinstance(event, events.Key):
            self._press(event)
        elif isinstance(event, events.Paste):
            self.shell.act(Action("paste", event.text))
        elif isinstance(event, events.MouseEvent):
            if action := self._pointed(event):
                self.shell.act(action)
        else:
            await super().on_event(event)
            return
        self.redraw()

    def _press(self, event: events.Key) -> None:
        if event.key == "ctrl+z":
            self.shell.stack[-1].save()
            if self.shell.may_suspend:
                self.action_suspend_process()
        elif event.key == "ctrl+l":
            self.canvas.repaint()
        elif event.is_printable and event.character and event.key != "space":
            self.shell.press(event.character)
        else:
            self.shell.press(event.key)

    def _pointed(self, event: events.MouseEvent) -> Action | None:
        if isinstance(event, events.MouseDown) and event.button == 1:
            return self.canvas.action_at(event.x, event.y)
        return _WHEEL.get(type(event))

    def redraw(self) -> None:
        """Show the state once the keys that have already arrived are applied."""
        if not self._redraw_due:
            self._redraw_due = True
            self.call_later(self._show)

    def _show(self) -> None:
        self._redraw_due = False
        if self.shell.finished:
            self.exit()
        else:
            self.canvas.wear(self._look())
            self.page = self.shell.page()

    def on_flooded(self, _: Flooded) -> None:
        self.shell.notice = "That was too much input at once, so it was ignored."
        self.redraw()

    def _told_to_hang_up(self) -> None:
        """A terminal that is still there is restored. In a class, the server does that."""
        if sys.platform != "win32" and self.shell.may_suspend and os.isatty(0):
            self.shell.close()
            signal.alarm(_SECONDS_TO_RESTORE)  # in case it is about to go after all
            self.exit(None, 128 + signal.SIGHUP)
        else:
            self.on_hung_up()

    def on_hung_up(self, _: HungUp | None = None) -> None:
        # There is no terminal left to restore, and Textual's writer would block on it for ever.
        self.shell.close()
        os._exit(129)


def _speaks_unicode() -> bool:
    if os.environ.get("LC_ALL") in ("C", "POSIX"):  # where Python writes UTF-8 regardless
        return False
    return (getattr(sys.__stderr__, "encoding", "") or "").lower().startswith("utf")
