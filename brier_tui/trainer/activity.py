"""One thing that the user is doing: a lesson, the lab, a menu."""

from abc import ABC, abstractmethod
from enum import Enum

from brier_tui.pages.keys import Key
from brier_tui.pages.model import Action, Page


class Leave(Enum):
    BACK = "back"
    QUIT = "quit"


class Activity(ABC):
    # What help lists here and in all that opens from here, if not the trainer's keys.
    keys: tuple[Key, ...] = ()

    @abstractmethod
    def page(self) -> Page:
        """What to show. It is asked after every action, so it must be quick."""

    @abstractmethod
    def handle(self, action: Action) -> "Activity | Leave | None":
        """Act, and return another activity to open it over this one, or a way to leave."""

    @property
    def typing(self) -> bool:
        """Whether letters are text here, as they are in a name."""
        return False

    def save(self) -> None:  # noqa: B027 - most activities have nothing to keep
        """Keep unfinished work. Called whenever the activity is covered or closed."""

    def resume(self) -> None:  # noqa: B027
        """Called when the activity comes back into view."""


def moved(cursor: int, action: Action, count: int, page: int = 10) -> int:
    """A list's cursor after an action, which may not be a move at all."""
    steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -count, "end": count}
    steps |= {"previous_field": -1, "next_field": 1}
    target = action.at[0] if action.name == "pick" else cursor + steps.get(action.name, 0)
    return max(min(target, count - 1), 0)
