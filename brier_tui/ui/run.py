"""Running the app, on a terminal or without one."""

import asyncio
import os
import re
import sys
from collections.abc import Sequence

from textual import events

from brier_tui.errors import UserError
from brier_tui.trainer.shell import Shell
from brier_tui.ui.app import TrainerApp
from brier_tui.ui.internals import screen_text


def require_terminal() -> None:
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if not all(stream and stream.isatty() for stream in streams):
        raise UserError("this needs a terminal; `brier-tui plain` works without one.")
    if os.environ.get("TERM") in ("dumb", "unknown"):
        raise UserError("this terminal cannot draw screens; use `brier-tui plain`.")


def run_app(shell: Shell, mouse: bool = True) -> int:
    """Run until the user leaves. A crash is raised here, once the terminal is restored."""
    require_terminal()
    for stale in ("COLUMNS", "LINES"):  # they would override the terminal's real size
        os.environ.pop(stale, None)
    app = TrainerApp(shell)
    try:
        app.run(mouse=mouse)
    finally:
        shell.close()
    if app.crash:
        raise app.crash
    return app.return_code or 0


def _self_contained(svg: str) -> str:
    """Without the web fonts that a viewer would fetch, and with its spaces kept by any renderer."""
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


async def capture(shell: Shell, keys: Sequence[str], size: tuple[int, int]) -> tuple[str, str]:
    """The real app's screen after these keys, as text and as SVG."""
    app = TrainerApp(shell)
    screens = "", ""
    async with app.run_test(size=size) as pilot:
        for key in keys:
            app.post_message(events.Key(key, key if len(key) == 1 else None))
        shown = asyncio.Event()
        app.call_later(shown.set)
        await shown.wait()
        if not shell.finished and not app.crash:
            await pilot.pause(0)
            screens = screen_text(app), _self_contained(app.export_screenshot(simplify=True))
    if app.crash:
        raise app.crash
    if shell.finished:
        raise UserError("those keys quit the trainer, so there is no screen to show.")
    return screens
