"""Two small pages that the seats and the facilitator's screen both use."""

from collections.abc import Callable, Sequence

from brier_tui.learning.editing import EDITS, Line, edited
from brier_tui.pages.model import Action, Field, Form, Hint, Item, Menu, Note, Page, Text
from brier_tui.trainer.activity import Activity, Leave, moved
from brier_tui.trainer.home import Door

CHOOSING = ("enter", "choose", "pick")


class Doors(Activity):
    """A list of things to do, over what the one under the cursor means."""

    cursor = 0

    def __init__(self, title: str, doors: Callable[[], Sequence[Door]], *prose: str) -> None:
        self.title, self.doors, self.prose = title, doors, prose

    def page(self) -> Page:
        doors = self.doors()
        here = doors[min(self.cursor, len(doors) - 1)]
        menu = Menu("Choose", tuple(door.item for door in doors), doors.index(here))
        hints = (Hint("enter", "choose"), Hint("move", key="↑ ↓"), Hint("back"), Hint("help"))
        bench = (menu, Text(here.item.label, (Note(here.summary, "dim"),)))
        return Page(self.title, prose=self.prose, bench=bench, hints=hints, dialog=True)

    def handle(self, action: Action) -> Activity | Leave | None:
        """A door that opens nothing has done its work, and leads back."""
        doors = self.doors()
        self.cursor = moved(self.cursor, action, len(doors))
        return (doors[self.cursor].open() or Leave.BACK) if action.name in CHOOSING else None


def door(label: str, summary: str, open: Callable[[], Activity | None]) -> Door:
    return Door(Item(label), summary, open)


class AskText(Activity):
    """`take` may refuse the text with a UserError, and the page then stays."""

    def __init__(
        self, title: str, prose: str, field: Field, longest: int, take: Callable[[str], None]
    ) -> None:
        self.title, self.prose, self.longest, self.take = title, prose, longest, take
        self.label, self.line = field.label, Line(field.text, len(field.text), selected=True)

    @property
    def typing(self) -> bool:
        return True

    def page(self) -> Page:
        text, caret, selected = self.line
        field = Field(self.label, text, caret=caret, selected=selected)
        form = Form(self.title, self.prose, (field,), cursor=0, room=0)
        hints = (Hint("enter", "confirm"), Hint("back", "cancel"))
        return Page(self.title, form=form, hints=hints, dialog=True)

    def handle(self, action: Action) -> Leave | None:
        if action.name in EDITS:
            self.line = edited(self.line, action, self.longest)
        elif action.name == "enter" and self.line.text.strip():
            self.line = self.line._replace(selected=True)
            self.take(self.line.text)
            return Leave.BACK
        return None
