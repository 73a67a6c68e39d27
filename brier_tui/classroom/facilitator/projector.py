"""The page for the wall. It shows aliases, and never a name."""

from brier_tui.classroom.facilitator.console import Console
from brier_tui.classroom.messages import Topic
from brier_tui.classroom.topics import located, place_of
from brier_tui.drawing.spans import shorten
from brier_tui.errors import UserError
from brier_tui.pages.keys import keys_meaning
from brier_tui.pages.model import Action, Bar, Bars, Hint, Note, Page, Panel, Text
from brier_tui.trainer.activity import Activity

_MOST_PLACES, _LONGEST_LABEL = 10, 34


def moving_hints(console: Console) -> tuple[Hint, ...]:
    focus = console.plan["focus"]
    in_lesson = focus and "lesson" in focus["topic"]
    return (Hint("next", "next step"), Hint("previous")) if in_lesson else ()


def move_room(console: Console, action: Action) -> None:
    """Bring everyone to the step after, or before, the one that they were last brought to."""
    focus = console.plan["focus"]
    found = located(console.course, place_of(focus["topic"])) if focus else None
    if not found:
        raise UserError("First bring the room to a step, from Steps.")
    lesson, at = found[0], found[1] + (1 if action.name == "next" else -1)
    if not 0 <= at < len(lesson.headings):
        raise UserError("The lesson goes no further that way. Choose another from Steps.")
    console.do("bring", Topic(lesson=lesson.id, step=lesson.headings[at].id), console.plan["led"])


ROOM_KEYS = keys_meaning(
    move="Move in a list; left and right change lists",
    enter="Open the choice; in a vote or a round, go on to its next stage",
    next="Move the room to the next step",
    previous="Move the room to the previous step",
    reset="Take the vote again",
)


class Projector(Activity):
    keys = ROOM_KEYS

    def __init__(self, console: Console) -> None:
        self.console = console

    def _between_events(self) -> Page:
        console = self.console
        crowds = sorted(console.by_place.items(), key=lambda crowd: -len(crowd[1]))[:_MOST_PLACES]
        bars = tuple(
            Bar(shorten(console.label(place), _LONGEST_LABEL), 0, len(people), str(len(people)))
            for place, people in crowds
        )
        # No-break spaces keep each alias on one line.
        aliases = ", ".join(sorted(p["alias"].replace(" ", "\xa0") for p in console.present))
        bench: list[Panel] = [Bars("Where we are", bars, len(console.present))] * bool(bars)
        bench.append(Text("Who is here", (Note(aliases or "Nobody yet."),), scroll=0))
        prose = (console.invitation, f"ssh should show the key {console.overview['host_key']}")
        hints = moving_hints(console)
        return Page("To join", prose=prose, bench=tuple(bench), hints=hints, most_columns=1)

    def page(self) -> Page:
        console, event = self.console, self.console.plan["event"]
        if not event:
            page = self._between_events()
        else:
            # These bring in the whole game, which the room's launch should not wait for.
            from brier_tui.classroom.facilitator.round_view import round_page
            from brier_tui.classroom.facilitator.vote_view import vote_page

            page = (round_page if event["cards"] else vote_page)(console, event)
        hints = (*page.hints, Hint("back"), Hint("help"))
        return page._replace(status=page.status or console.status, hints=hints)

    def handle(self, action: Action) -> None:
        console, event = self.console, self.console.plan["event"]
        if not event:
            if action.name in ("next", "previous"):
                move_room(console, action)
        elif action.name in ("enter", "next"):
            console.do("advance", event)
        elif action.name == "reset" and not event["cards"] and event["phase"] != "open":
            console.do("open_again", event)
