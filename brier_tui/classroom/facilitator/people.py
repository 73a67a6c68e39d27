"""One participant: their line in the list, and what the facilitator can do for them."""

from functools import partial

from brier_tui.classroom import limits
from brier_tui.classroom.dialogs import AskText, Doors, door
from brier_tui.classroom.facilitator.console import Console, stuck_for
from brier_tui.classroom.messages import Person
from brier_tui.drawing.spans import pad
from brier_tui.pages.model import Field, Item, Page
from brier_tui.pages.text import Prose
from brier_tui.progress.store import Progress
from brier_tui.trainer.activity import Activity
from brier_tui.trainer.confirm import Confirm

_NAME_WIDTH, _DETAIL_WIDTH = 13, 20
_REMOVAL = "Their seat is closed, and their key and resume code are forgotten."


def in_order(console: Console) -> list[Person]:
    """The stuck, then the others who are here, then those who are away."""
    return sorted(
        console.people.values(),
        key=lambda person: (not stuck_for(person), not person["at"], person["name"].casefold()),
    )


def person_item(console: Console, person: Person) -> Item:
    at, stuck = person["at"], stuck_for(person)
    where = console.label(at["place"]) if at else "away"
    where = where.partition(" ")[0] if at and "/" in at["place"] else where.split()[-1]
    name = pad(person["name"], _NAME_WIDTH)
    if stuck:
        return Item(name, f"{where} stuck, {stuck}".rjust(_DETAIL_WIDTH), "!", "warn")
    return Item(name, where.rjust(_DETAIL_WIDTH), "●" if at else "○", "text" if at else "dim")


class PersonMenu(Doors):
    def __init__(self, console: Console, person: Person) -> None:
        self.console, self.person = console, person
        self.id = person["id"]
        reissuing = "For someone who lost theirs. The old one ends."
        doors = [
            door("Rename", "Change the name in your list and in the results.", self._rename),
            door("Issue a new resume code", reissuing, self._reissue),
            door("Remove", _REMOVAL, self._confirm_removal),
        ]
        super().__init__("", lambda: doors)

    @property
    def name(self) -> str:
        """As it is now, since they may have been renamed while this page was open."""
        person: Person = self.console.people.get(self.id, self.person)
        return person["name"]

    def page(self) -> Page:
        return super().page()._replace(title=f"{self.name}, alias {self.person['alias']}")

    def _rename(self) -> Activity:
        prose = "The name is a label: their key and resume code go on working."
        renaming = partial(self.console.do, "rename", self.id)
        return AskText("Rename", prose, Field("Name", self.name), limits.LONGEST_NAME, renaming)

    def _reissue(self) -> Activity:
        said = Prose(f"Their resume code is now `{self.console.do('new_code', self.id)}`.")
        done = door("Done", "Only a hash of it is kept, so it cannot be shown again.", lambda: None)
        return Doors(self.name, lambda: [done], said)

    def _confirm_removal(self) -> Activity:
        removing = (f"Remove {self.name} and erase their records", self._remove)
        return Confirm("Remove", _REMOVAL, [("Keep them", None), removing])

    def _remove(self) -> None:
        self.console.do("remove", self.id)
        Progress(self.console.database, self.id).erase()
