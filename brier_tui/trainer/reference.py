"""The pages that open over any other: the keys, and the glossary."""

from brier_tui.learning.glossary import read_glossary
from brier_tui.pages.keys import KEYS, Key
from brier_tui.pages.model import Action, Hint, Item, Menu, Note, Page, Table, Text
from brier_tui.trainer.activity import Activity, Leave, moved


class Help(Activity):
    def __init__(self, keys: tuple[Key, ...]) -> None:
        self.keys = keys

    def page(self) -> Page:
        table = Table("Keys", (), tuple((key.shown, key.help) for key in self.keys), align="ll")
        rule = "Letters act, digits answer" if self.keys == KEYS else ""
        return Page("Help", rule, bench=(table,), hints=(Hint("back"),), dialog=True)

    def handle(self, action: Action) -> Leave | None:
        return Leave.BACK if action.name in ("enter", "choose") else None


class Glossary(Activity):
    def __init__(self) -> None:
        self.entries = read_glossary()
        self.cursor = 0

    def page(self) -> Page:
        term, paragraphs = self.entries[self.cursor]
        terms = Menu("Terms", tuple(Item(term) for term, _ in self.entries), self.cursor)
        return Page(
            "Glossary and formulas",
            bench=(terms, Text(term, tuple(map(Note, paragraphs)))),
            hints=(Hint("move", "term", "↑ ↓"), Hint("back")),
        )

    def handle(self, action: Action) -> None:
        self.cursor = moved(self.cursor, action, len(self.entries))
