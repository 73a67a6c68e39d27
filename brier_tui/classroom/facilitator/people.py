"""One participant: their line in the list, and what the facilitator can do for them."""

from functools import partial

from brier_tui.classroom import limits
from brier_tui.classroom.dialogs import AskText, Doors, door
from brier_tui.classroom.facilitator.console import Console, stuck_for
from brier_tui.classroom.facilitator.steps import clipped
from brier_tui.classroom.messages import Person
from brier_tui.pages.model import Field, Item
from brier_tui.pages.text import Prose
from brier_tui.progress.store import Progress
from brier_tui.trainer.activity import Activity
from brier_tui.trainer.confirm import Confirm

_NAME_WIDTH, _DETAIL_WIDTH = 13, 20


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
    name = clipped(person["name"], _NAME_WIDTH).ljust(_NAME_WIDTH)
    if stuck:
        return Item(name, f"{where} stuck, {stuck}".rjust(_DETAIL_WIDTH), "!", "warn")
    return Item(name, where.rjust(_DETAIL_WIDTH), "●" if at else "○", "text" if at else "dim")


def person_menu(console: Console, person: Person) -> Activity:
    id = person["id"]

    def rename() -> Activity:
        field = Field("Name", console.people.get(id, person)["name"])
        prose = "The name is a label: their key and resume code go on working."
        return AskText(
            "Rename", prose, field, limits.LONGEST_NAME, partial(console.do, "rename", id)
        )

    def reissue() -> Activity:
        code = console.do("new_code", id)
        done = [
            door("Done", "Only a hash of it is kept, so it cannot be shown again.", lambda: None)
        ]
        return Doors(person["name"], lambda: done, Prose(f"Their resume code is now `{code}`."))

    def remove() -> None:
        console.do("remove", id)
        Progress(console.database, id).erase()

    choices = [("Keep them", None), (f"Remove {person['name']} and erase their records", remove)]
    warning = "Their seat is closed, and their key and resume code are forgotten."
    doors = [
        door("Rename", "Change the name in your list and in the results.", rename),
        door("Issue a new resume code", "For someone who lost theirs. The old one ends.", reissue),
        door("Remove", warning, partial(Confirm, "Remove", warning, choices)),
    ]
    return Doors(f"{person['name']}, alias {person['alias']}", lambda: doors)
