"""Scoring a forecasting round. Players are ranked only if they forecast the very same cards."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from brier_tui.classroom.messages import Ballot, Event
from brier_tui.learning.game.deck import Card
from brier_tui.learning.game.scores import grouped
from brier_tui.learning.game.weather import weather_deck
from brier_tui.scoring.brier import brier_score

ROOM_MEAN = "the room's mean"


class Standing(NamedTuple):
    """`player` is a learner's id or a rival's name. `said` is their forecast of the last card.

    Someone who missed a card has no `rank`; `room_score` is the room's mean on the cards they did.
    """

    player: str
    rank: int | None
    score: Fraction
    cards: int
    room_score: Fraction
    said: Fraction | None


def card_at(event: Event, stage: int) -> Card:
    return weather_deck().cards[event["cards"][stage]]


def revealed_count(event: Event) -> int:
    return event["stage"] + (event["phase"] != "open")


def forecast_in(ballot: Ballot) -> Fraction:
    return Fraction(ballot["answers"][0])


def standings(event: Event, ballots: Sequence[Mapping[str, Ballot]]) -> list[Standing]:
    """Best first, then the unranked. A card that nobody forecast counts for nobody."""
    stages = [stage for stage in range(revealed_count(event)) if ballots[stage]]
    forecasts: dict[str, dict[int, Fraction]] = {}
    for stage in stages:
        said = {learner: forecast_in(ballot) for learner, ballot in ballots[stage].items()}
        said[ROOM_MEAN] = sum(said.values(), Fraction(0)) / len(said)
        said.update(zip(weather_deck().rivals, card_at(event, stage).rivals, strict=True))
        for player, forecast in said.items():
            forecasts.setdefault(player, {})[stage] = forecast

    def score(player: str, cards: Mapping[int, Fraction]) -> Fraction:
        pairs = ((forecasts[player][stage], card_at(event, stage).outcome) for stage in cards)
        return brier_score(grouped(pairs))

    scores = {player: score(player, own) for player, own in forecasts.items()}
    ranked = sorted(scores[player] for player, own in forecasts.items() if len(own) == len(stages))
    ranks = {value: rank for rank, value in reversed(list(enumerate(ranked, 1)))}
    table = [
        Standing(
            player,
            ranks[scores[player]] if len(own) == len(stages) else None,
            scores[player],
            len(own),
            scores[ROOM_MEAN] if len(own) == len(stages) else score(ROOM_MEAN, own),
            own.get(revealed_count(event) - 1),
        )
        for player, own in forecasts.items()
    ]
    return sorted(table, key=lambda standing: (-standing.cards, standing.rank or 0))
