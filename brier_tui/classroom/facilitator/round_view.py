"""A forecasting round on the wall: the card, then the day, and the ranking."""

from brier_tui.classroom.facilitator.console import Console
from brier_tui.classroom.facilitator.vote_view import turnout
from brier_tui.classroom.messages import Event
from brier_tui.classroom.rounds import ROOM_MEAN, Standing, card_at, revealed_count, standings
from brier_tui.learning.game.entry import percent
from brier_tui.learning.game.weather import weather_deck
from brier_tui.learning.notation import fixed
from brier_tui.pages.model import Bar, Bars, Form, Hint, Histogram, Note, Page, Panel, Table
from brier_tui.pages.text import counted

# With the rivals and the room's mean, this many fill a small screen.
_MOST_PEOPLE = 8


def _ranking(console: Console, table: list[Standing], with_said: bool) -> Table:
    """The leaders, and the further players wherever they stand. A large room's tail is spared."""
    ranked = [standing for standing in table if standing.rank]
    leaders = [standing for standing in ranked if standing.player in console.people][:_MOST_PEOPLE]
    shown = [s for s in ranked if s in leaders or s.player not in console.people]
    rows = tuple(
        (
            str(s.rank),
            console.people[s.player]["alias"] if s in leaders else s.player,
            fixed(s.score, 3),
            *["–" if s.said is None else percent(s.said.limit_denominator(1000))] * with_said,
        )
        for s in shown
    )
    missed = len(table) - len(ranked)
    return Table(
        f"Ranking on {counted(ranked[0].cards, 'card')}" if ranked else "Ranking",
        ("", "", "BS", *["said"] * with_said),
        rows,
        f"{missed} missed a card: unranked" if missed else "lower is better",
        "rlrr",
        next((at for at, standing in enumerate(shown) if standing.player == ROOM_MEAN), None),
    )


def _as_bars(ranking: Table) -> Bars:
    bars = tuple(
        Bar(f"{rank:>2} {name}", 0, float(score), score, "two" if name == ROOM_MEAN else "one")
        for rank, name, score in ranking.rows
    )
    # A constant 50% scores 1/4, which keeps a good room's bars short.
    high = max([0.25, *(bar.end for bar in bars)])
    return Bars(f"{ranking.title}, by BS", bars, high, ranking.note)


def _spread(console: Console, table: list[Standing]) -> Histogram:
    said = [s.said for s in table if s.player in console.people and s.said is not None]
    tenths = [int(10 * forecast + 0.5) for forecast in said]
    labels = tuple(str(10 * tenth) for tenth in range(11))
    return Histogram("The room said", "%", labels, tuple(map(tenths.count, range(11))))


def round_page(console: Console, event: Event) -> Page:
    deck, card, phase = weather_deck(), card_at(event, event["stage"]), event["phase"]
    table, ballots = standings(event, console.overview["ballots"]), console.overview["ballots"][-1]
    title = f"Room round · card {event['stage'] + 1} of {len(event['cards'])}"
    ranking = _ranking(console, table, with_said=phase == "revealed")
    prose: tuple[str, ...] = (card.face.question, deck.event)
    bench: tuple[Panel, ...] = (card.face.cues, ranking)
    if phase == "open":
        form = Form("Your forecasts", notes=(turnout(console, ballots),))
        onward = "lock and reveal"
    elif phase == "revealed":
        outcome = Note(f"{deck.outcomes[card.outcome].capitalize()}. {card.story}", "accent")
        form, bench = Form("What happened", notes=(outcome,)), (_spread(console, table), ranking)
        prose = prose[:1]
        onward = "results" if revealed_count(event) == len(event["cards"]) else "next card"
    else:
        luck = "So few cards leave much to luck. Your own audit is on your screen."
        form, prose = Form("Round over", notes=(Note(luck),)), ()
        bench = (_as_bars(ranking),) if ranking.rows else ()
        title, onward = "Room round · results", "finish"
    return Page(title, prose=prose, bench=bench, form=form, hints=(Hint("enter", onward),))
