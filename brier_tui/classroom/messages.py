"""What the server, the seats and the facilitator's screen tell each other, as JSON.

The server sends whole states and never changes to them, so a late or returning seat needs no
catching up.
"""

from typing import Any, Literal, TypedDict

Phase = Literal["open", "shown", "revealed", "over"]


class Topic(TypedDict, total=False):
    """A lesson's step, or a ledger built in the lab."""

    lesson: str
    step: str
    ledger: dict[str, Any]


class Focus(TypedDict):
    """Where the facilitator last brought everyone."""

    serial: int
    topic: Topic


class Event(TypedDict):
    """A vote on a topic, or a forecasting round, which has `cards`: their places in the deck.

    `stage` counts the votes taken, or the cards played, before the present one.
    """

    serial: int
    topic: Topic
    cards: list[int]
    stage: int
    phase: Phase


class Plan(TypedDict):
    """What the facilitator has asked of the whole room."""

    led: bool
    paused: bool
    focus: Focus | None
    event: Event | None


class Ballot(TypedDict):
    """A vote has an answer and a mark for each row of its task. A forecast has one answer."""

    answers: list[str]
    marks: list[bool]
    mistakes: list[str]


class Direction(TypedDict):
    """The room as one learner is to see it. `ballots` are their own, by stage.

    `code_hash` tells a seat when the resume code that it has shown is replaced.
    """

    learner: str
    name: str
    alias: str
    code_hash: str
    plan: Plan
    ballots: list[Ballot | None]
    standing: str


class Whereabouts(TypedDict):
    """`place` is as open_place takes it, or home, or the room's own vote, round or ledger."""

    place: str
    unsolved: bool
    wrong_tries: int


class Order(TypedDict):
    """What a new process is to be. `code` is a keyless newcomer's resume code."""

    job: Literal["learn", "export", "room"]
    what: str
    learner: str
    plain: bool
    term: str
    code: str


class Person(TypedDict):
    """`at` is None for someone who is away. `minutes` is how long they have been in that place."""

    id: str
    name: str
    alias: str
    at: Whereabouts | None
    minutes: int


class Overview(TypedDict):
    """The room as the facilitator sees it. `ballots` are by stage, then by learner."""

    plan: Plan
    people: list[Person]
    ballots: list[dict[str, Ballot]]
    invitation: str
    join_code: str
    host_key: str
    unsaved: str


CODE_REMINDER = "Your resume code is {}. Keep it to come back to your work."
ROOM_VIEWS = ("projector", "plain", "export")
# The exit status of a seat that failed in a way that only the host's log may explain.
CRASHED = 70
