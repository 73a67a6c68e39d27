"""Cards, the decks that hold them, and the order in which they are dealt."""

from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

from brier_tui.pages.model import Table, Text

ROUND = 20
CLIMATOLOGY, PERSISTENCE, CUE_MODEL, PROFESSIONAL = RIVALS = (
    "climatology",
    "persistence",
    "cue model",
    "professional",
)


class Face(NamedTuple):
    """All that may be shown of a card before its forecast is locked."""

    question: str
    cues: Table | Text


class Card(NamedTuple):
    """All but `face` waits for the reveal. `rivals` are forecasts, in the order of the deck's."""

    face: Face
    outcome: int
    name: str
    story: str
    rivals: tuple[Fraction, ...]


class Deck(NamedTuple):
    """`id` changes whenever the cards do. `outcomes` are the words for no event and the event.

    `about` says where the cards and the rivals come from.
    """

    id: str
    event: str
    outcomes: tuple[str, str]
    rivals: tuple[str, ...]
    cards: tuple[Card, ...]
    about: tuple[str, ...] = ()

    @property
    def round_size(self) -> int:
        return min(ROUND, len(self.cards))

    def dealt(self, seed: str, number: int) -> Card:
        """The card at this place in an endless deal, which is shuffled again when it runs out."""
        lap, place = divmod(number, len(self.cards))
        return self.cards[_shuffled(len(self.cards), f"{seed} {lap}")[place]]


@lru_cache(maxsize=4)
def _shuffled(count: int, seed: str) -> list[int]:
    # Of Random's methods, only random() is promised to stay the same in every Python.
    draw = Random(seed).random
    return sorted(range(count), key=lambda _: draw())


class Play(NamedTuple):
    """A forecast that has been revealed, with the rivals' forecasts of the same card."""

    forecast: Fraction
    outcome: int
    rivals: tuple[Fraction, ...]

    @classmethod
    def of(cls, card: Card, forecast: Fraction) -> "Play":
        return cls(forecast, card.outcome, card.rivals)
