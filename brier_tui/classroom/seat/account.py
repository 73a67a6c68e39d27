"""Home in a class, and the resume codes that carry a learner from one connection to the next."""

from collections.abc import Callable

from brier_tui.classroom.dialogs import AskText, Doors, door
from brier_tui.classroom.link import Link
from brier_tui.classroom.messages import Direction
from brier_tui.pages.model import Field, Page
from brier_tui.pages.text import Prose
from brier_tui.progress.schema import RECORD_TABLES
from brier_tui.progress.store import Progress
from brier_tui.trainer.activity import Activity
from brier_tui.trainer.home import Door, Home
from brier_tui.trainer.learner import Learner

_LONGEST_CODE = 30


class Account:
    def __init__(self, link: Link, progress: Progress, code: str) -> None:
        self.link, self.progress = link, progress
        self._hold(code)

    def _hold(self, code: str) -> None:
        self._code, self._code_hash = code, self.direction["code_hash"]

    @property
    def code(self) -> str:
        """Known only to the session in which it was made, and only until it is replaced."""
        return self._code if self._code_hash == self.direction["code_hash"] else ""

    @property
    def direction(self) -> Direction:
        direction: Direction = self.link.news
        return direction

    @property
    def reminder(self) -> tuple[str, ...]:
        said = Prose(f"Your resume code is `{self.code}`. Write it down to come back.")
        return (said,) if self.code else ()

    def _has_records(self) -> bool:
        database, profile = self.progress.database, self.progress.profile
        queries = (f"SELECT 1 FROM {table} WHERE profile = ? LIMIT 1" for table in RECORD_TABLES)
        return any(database.read(query, profile) for query in queries)

    def _resume(self, code: str) -> None:
        """The blank record that a returning learner is given on arrival is thrown away."""
        blank = not self._has_records()
        self.link.ask("resume", code, blank)
        if blank:
            self.progress.erase()

    def _ask_for_code(self) -> Activity:
        prose = "Type the code that you were shown, or one from the facilitator."
        if self._has_records():
            prose += " The work done here stays apart, under its own code."
        return AskText("Resume", prose, Field("Resume code"), _LONGEST_CODE, self._resume)

    def _renew(self) -> None:
        self._hold(self.link.ask("new_code"))

    def resume_door(self) -> Door:
        summary = "Go back to work that you did on another machine, or before your link dropped."
        return door("Enter a resume code", summary, self._ask_for_code)

    def code_door(self) -> Door:
        choices = [
            door("Go back", "Any code that you have goes on working.", lambda: None),
            door(
                "Make a new code", "Home will show it. Any older code stops working.", self._renew
            ),
        ]
        summary = "A code lets you carry on from another machine."
        return door(
            "Get a resume code", summary, lambda: Doors("Resume code", lambda: choices, summary)
        )


class Welcome(Doors):
    """For a keyless newcomer who is bound for somewhere other than home, where the code shows."""

    def __init__(self, account: Account) -> None:
        onward = door("Go on", "Start as someone new to this class.", lambda: None)
        choices = [onward, account.resume_door()]
        super().__init__("Welcome", lambda: choices, *account.reminder)


class ClassHome(Home):
    def __init__(
        self, learner: Learner, account: Account, room_doors: Callable[[], list[Door]]
    ) -> None:
        self.account, self.room_doors = account, room_doors
        super().__init__(learner)

    def doors(self) -> list[Door]:
        account = self.account
        return [*super().doors(), *self.room_doors(), account.resume_door(), account.code_door()]

    def page(self) -> Page:
        direction = self.account.direction
        title = f"brier-tui · {direction['name']}, alias {direction['alias']}"
        return super().page()._replace(title=title, prose=self.account.reminder)
