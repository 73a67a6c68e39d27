"""A learner's forecasts in the game. Each has its place in a deck's deal, and is never changed."""

import json
import time
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from brier_tui.learning.game.deck import Card, Deck, Play
from brier_tui.progress.store import Progress


class Logged(NamedTuple):
    time: float
    deck: str
    round: int
    card: str
    forecast: Fraction
    outcome: int
    rivals: dict[str, Fraction]


@lru_cache(maxsize=2048)
def _rivals(text: str) -> dict[str, Fraction]:
    return {name: Fraction(forecast) for name, forecast in json.loads(text).items()}


class ForecastLog:
    def __init__(self, progress: Progress, deck: Deck) -> None:
        self.database, self.deck = progress.database, deck
        self._key = (progress.profile, deck.id)

    def count(self) -> int:
        query = "SELECT max(number) + 1 FROM forecasts WHERE profile = ? AND deck = ?"
        return self.database.read(query, *self._key)[0][0] or 0

    def plays(self, start: int, end: int) -> list[Play]:
        query = (
            "SELECT forecast, outcome, rivals FROM forecasts "
            "WHERE profile = ? AND deck = ? AND number >= ? AND number < ? ORDER BY number"
        )
        return [
            Play(Fraction(forecast), outcome, tuple(_rivals(rivals).values()))
            for forecast, outcome, rivals in self.database.read(query, *self._key, start, end)
        ]

    def lock(self, number: int, card: Card, forecast: Fraction) -> Play:
        """The play that stands: another copy may have locked this card, and seen it, first."""
        rivals = json.dumps(dict(zip(self.deck.rivals, map(str, card.rivals), strict=True)))
        place = (number, number // self.deck.round_size + 1, time.time())
        self.database.write(
            (
                "INSERT OR IGNORE INTO forecasts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (*self._key, *place, card.name, str(forecast), card.outcome, rivals),
            )
        )
        return next(iter(self.plays(number, number + 1)), Play.of(card, forecast))


def all_forecasts(progress: Progress) -> list[Logged]:
    query = (
        "SELECT time, deck, round, card, forecast, outcome, rivals FROM forecasts "
        "WHERE profile = ? ORDER BY time, number"
    )
    return [
        Logged._make((*facts, Fraction(forecast), outcome, _rivals(rivals)))
        for *facts, forecast, outcome, rivals in progress.database.read(query, progress.profile)
    ]
