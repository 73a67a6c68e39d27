"""Asking before something is done that cannot be undone."""

from collections.abc import Callable, Sequence

from brier_tui.pages.model import Action, Hint, Item, Menu, Page
from brier_tui.trainer.activity import Activity, Leave, moved


class Confirm(Activity):
    """The cursor opens on the first choice, which should be the one that changes nothing."""

    def __init__(
        self, title: str, question: str, choices: Sequence[tuple[str, Callable[[], None] | None]]
    ) -> None:
        self.title, self.question, self.choices = title, question, choices
        self.cursor = 0

    def page(self) -> Page:
        menu = Menu(self.title, tuple(Item(label) for label, _ in self.choices), self.cursor)
        hints = (Hint("enter", "confirm"), Hint("move", key="↑ ↓"), Hint("back", "cancel"))
        return Page(self.title, prose=(self.question,), bench=(menu,), hints=hints, dialog=True)

    def handle(self, action: Action) -> Leave | None:
        self.cursor = moved(self.cursor, action, len(self.choices))
        if action.name not in ("enter", "choose", "pick"):
            return None
        if effect := self.choices[self.cursor][1]:
            effect()
        return Leave.BACK
