"""A forecasting round on the wall: the card, then the day, and the ranking."""

from brier_tui.classroom.facilitator.console import Console
from brier_tui.classroom.facilitator.vote_view import turnout
from brier_tui.classroom.messages import Event
from brier_tui.classroom.rounds import (
    ROOM_MEAN,
    Standing,
    card_at,
    forecast_in,
    revealed_count,
    standings,
)
from brier_tui.learning.game.audit_view import calibration
from brier_tui.learning.game.card_view import stakes
from brier_tui.learning.game.entry import percent
from brier_tui.learning.game.scores import grouped
from brier_tui.learning.game.weather import weather_deck
from brier_tui.learning.notation import fixed
from brier_tui.pages.model import (
    Bar,
    Bars,
    Chart,
    Form,
    Hint,
    Histogram,
    Note,
    Page,
    Panel,
    Table,
    Tone,
)
from brier_tui.pages.text import counted

# With the rivals and the room's mean, this many fill a small screen.
_MOST_PEOPLE = 8
_TONES: tuple[Tone, Tone] = ("one", "two")


def _shown(console: Console, table: list[Standing]) -> list[tuple[str, Standing]]:
    """The leaders, and the further players wherever they stand. A large room's tail is spared."""
    ranked = [standing for standing in table if standing.rank]
    leaders = [standing for standing in ranked if standing.player in console.people][:_MOST_PEOPLE]
    return [
        (console.people[s.player]["alias"] if s in leaders else s.player, s)
        for s in ranked
        if s in leaders or s.player not in console.people
    ]


def _ranking(console: Console, table: list[Standing], with_said: bool) -> Table:
    shown = _shown(console, table)
    rows = tuple(
        (
            str(s.rank),
            name,
            fixed(s.score, 3),
            *["–" if s.said is None else percent(s.said.limit_denominator(1000))] * with_said,
        )
        for name, s in shown
    )
    missed = sum(not standing.rank for standing in table)
    return Table(
        f"Ranking on {counted(shown[0][1].cards, 'card')}" if shown else "Ranking",
        ("", "", "BS", *["said"] * with_said),
        rows,
        f"{missed} missed a card: unranked" if missed else "lower is better",
        "rlrr",
        next((at for at, (name, _) in enumerate(shown) if name == ROOM_MEAN), None),
    )


def _as_bars(ranking: Table, shown: list[tuple[str, Standing]]) -> Bars:
    bars = tuple(
        Bar(f"{s.rank:>2} {name}", 0, float(s.score), fixed(s.score, 3), _TONES[name == ROOM_MEAN])
        for name, s in shown
    )
    # A constant 50% scores 1/4, which keeps a good room's bars short.
    high = max([0.25, *(bar.end for bar in bars)])
    return Bars(f"{ranking.title}, by BS", bars, high, ranking.note)


def _everyones_calibration(console: Console, event: Event) -> tuple[Table, Chart]:
    pairs = (
        (forecast_in(ballot), card_at(event, stage).outcome)
        for stage, ballots in enumerate(console.overview["ballots"])
        for ballot in ballots.values()
    )
    counts, diagram = calibration(grouped(pairs), weather_deck().outcomes[1])
    return counts._replace(title=f"{counts.title}, in the whole room"), diagram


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
    spare: tuple[Panel, ...] = ()
    if phase == "open":
        form = Form("Your forecasts", notes=(turnout(console, ballots),))
        spare = (stakes(deck.outcomes, None),)
        onward = "lock and reveal"
    elif phase == "revealed":
        outcome = Note(f"{deck.outcomes[card.outcome].capitalize()}. {card.story}", "accent")
        form, bench = Form("What happened", notes=(outcome,)), (_spread(console, table), ranking)
        prose = prose[:1]
        onward = "results" if revealed_count(event) == len(event["cards"]) else "next card"
    else:
        luck = "So few cards leave much to luck. Your own audit is on your screen."
        form, prose = Form("Round over", notes=(Note(luck),)), ()
        bench = (_as_bars(ranking, _shown(console, table)),) if ranking.rows else ()
        spare = _everyones_calibration(console, event) if ranking.rows else ()
        title, onward = "Room round · results", "finish"
    hints = (Hint("enter", onward),)
    return Page(title, prose=prose, bench=bench, form=form, hints=hints, spare=spare)
