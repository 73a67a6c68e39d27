"""The few things that may follow `ssh HOST`. They are matched as words, and never run."""

from typing import Literal, NamedTuple

from brier_tui.classroom.messages import ROOM_VIEWS
from brier_tui.errors import UserError
from brier_tui.learning.course import Course
from brier_tui.trainer.exports import EXPORTS

_PLACES = ("lab", "practice", "forecast")


class Command(NamedTuple):
    job: Literal["learn", "export", "room"]
    what: str
    plain: bool = False


def read_command(text: str, course: Course, facilitator: bool) -> Command:
    """With no place named, a learner goes home, or back to where a dropped link left them."""
    match text.split(maxsplit=2):
        case []:
            return Command("learn", "")
        case ["plain"]:
            return Command("learn", "", plain=True)
        case [place] | ["plain", place] as words if place in _PLACES or place in course.lessons:
            return Command("learn", place, plain=len(words) == 2)
        case ["export"]:
            return Command("export", "progress", plain=True)
        case ["export", what] if what in EXPORTS:
            return Command("export", what, plain=True)
        case ["room", *_] if not facilitator:
            raise UserError("The room is open only to a facilitator's key.")
        case ["room"]:
            return Command("room", "")
        case ["room", view] if view in ROOM_VIEWS:
            return Command("room", view, plain=view != "projector")
    raise UserError(f"The only commands are {', '.join(_PLACES)}, plain, export and a lesson's id.")
