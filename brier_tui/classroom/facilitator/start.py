"""Running the facilitator's screen, on the host or in a seat."""

import asyncio
import sys
import time
from collections.abc import Callable

from brier_tui.classroom.facilitator.console import Console
from brier_tui.classroom.facilitator.overview import FACILITATOR, RoomOverview
from brier_tui.classroom.facilitator.projector import Projector
from brier_tui.classroom.link import Link, ServerGone
from brier_tui.learning.course import Course
from brier_tui.pages.model import Action, Page
from brier_tui.plain.session import run_plain
from brier_tui.progress.database import Database
from brier_tui.progress.store import Progress
from brier_tui.trainer.activity import Leave
from brier_tui.trainer.shell import Shell
from brier_tui.ui.run import run_app

_REFRESH_SECONDS = 0.5
# Nobody may touch a projector again for an hour, so a notice does not wait for a key.
_NOTICE_SECONDS = 8


class RoomShell(Shell):
    """A projector has nothing beneath it, so that no key can put names on the wall."""

    def __init__(self, console: Console, projector: bool = False) -> None:
        first = Projector(console) if projector else RoomOverview(console)
        super().__init__(first, settings=Progress(console.database, FACILITATOR))
        self.console = console
        self.server_gone = self._looks_when_asked = False
        self._acted_at = 0.0

    def attach(self, redraw: Callable[[], None]) -> None:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # plain mode, where a page that spoke unasked would never stop
            self._looks_when_asked = True
            return

        def look_again() -> None:
            self._refresh()
            if time.monotonic() - self._acted_at > _NOTICE_SECONDS:
                self.notice = ""
            redraw()
            loop.call_later(_REFRESH_SECONDS, look_again)

        loop.call_later(_REFRESH_SECONDS, look_again)

    def _refresh(self) -> None:
        try:
            self.console.refresh()
        except ServerGone:
            self.server_gone = True
            self.close()

    def page(self) -> Page:
        if self._looks_when_asked:
            self._refresh()
        return super().page()

    def act(self, action: Action) -> None:
        before, people = self.console.plan, self.console.people.keys()
        super().act(action)
        self._acted_at = time.monotonic()
        plan, event = self.console.plan, self.console.plan["event"]
        began = event and event["serial"] != (before["event"] and before["event"]["serial"])
        done = began or plan["focus"] != before["focus"] or people - self.console.people.keys()
        # What was set out to do is done, so go to where its effect can be seen.
        if done and not isinstance(self.stack[-1], Projector):
            while len(self.stack) > 1:
                self.go(Leave.BACK)
            self.go(Projector(self.console) if began else None)


def run_room(
    view: str, plain: bool, link: Link, course: Course, database: Database, local: bool
) -> int:
    if view == "export":
        from brier_tui.classroom.facilitator.results import write_results

        write_results(database, database.path.parent, sys.stdout)
        return 0
    shell = RoomShell(Console(link, course, database), view == "projector")
    shell.may_suspend = local
    status = run_plain(shell, sys.stdin, sys.stdout) if plain else run_app(shell, mouse=local)
    if shell.server_gone:
        raise ServerGone
    return status
