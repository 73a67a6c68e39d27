"""A card on screen. Before the reveal these are given only its face, so they cannot leak."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from brier_tui.learning.game.deck import Card, Deck, Face, Play
from brier_tui.learning.game.entry import ENTRY_HINTS, ChanceEntry, percent
from brier_tui.learning.game.scores import own_groups, rival_score
from brier_tui.learning.notation import fixed
from brier_tui.pages.charts import unit_axis
from brier_tui.pages.model import Chart, Form, Item, Menu, Note, Page, Panel, Series, Table, Tone
from brier_tui.pages.text import counted
from brier_tui.scoring.brier import brier_score, loss

_OUTCOME_TONES: tuple[Tone, Tone] = ("two", "one")
_CURVES = tuple(tuple((at / 20, loss(at / 20, outcome)) for at in range(21)) for outcome in (0, 1))


def _loss_chart(title: str, series: Sequence[Series], rows: Sequence[tuple[str, str]]) -> Chart:
    table = Table(title, (), tuple(rows))
    return Chart(title, unit_axis("forecast"), unit_axis("loss"), tuple(series), table)


def _marks(forecasts: Sequence[Fraction], outcome: int, label: str = "") -> Series:
    points = tuple((float(p), float(loss(p, outcome))) for p in forecasts)
    if label == "rivals":
        return Series("points", points, label, "text", ("○",) * len(points))
    return Series("points", points, label, "accent")


def stakes(outcomes: tuple[str, str], chance: Fraction | None) -> Chart:
    """What a forecast would lose either way."""
    series, rows = [], []
    for outcome in (1, 0):
        name = f"if {outcomes[outcome]}"
        series.append(Series("line", _CURVES[outcome], name, _OUTCOME_TONES[outcome]))
        if chance is None:
            rows.append((name, f"({outcome} − forecast)²"))
        else:
            rows.append((name, fixed(loss(chance, outcome), 2)))
            series.append(_marks([chance], outcome))
    title = ", ".join(f"{cost} {name}" for name, cost in rows)
    return _loss_chart("What you would lose" if chance is None else f"Lose {title}", series, rows)


def _losses(deck: Deck, card: Card, chance: Fraction | None) -> Chart:
    """Everyone's place on the curve of the outcome that came."""
    outcome, word = card.outcome, deck.outcomes[card.outcome]
    series = [
        Series("line", _CURVES[outcome], word, _OUTCOME_TONES[outcome]),
        _marks(card.rivals, outcome, "rivals"),
        _marks([] if chance is None else [chance], outcome, "you"),
    ]
    return _loss_chart("What each forecast lost", series, [(word, f"({outcome} − forecast)²")])


@lru_cache(maxsize=4)
def _scores(plays: tuple[Play, ...], rivals: int) -> list[str]:
    if not plays:
        return ["–"] * (1 + rivals)
    scores = [brier_score(own_groups(plays)), *(rival_score(plays, at) for at in range(rivals))]
    return [fixed(score, 3) for score in scores]


def scoreboard(
    deck: Deck, plays: Sequence[Play], card: Card | None = None, chance: Fraction | None = None
) -> Table:
    """The scores over `plays`; with a revealed card, what each said and lost on it too."""
    header: tuple[str, ...] = ("", "BS")
    columns = [["you", *deck.rivals], _scores(tuple(plays), len(deck.rivals))]
    if card:
        said = (chance, *card.rivals)
        header += ("said", "loss")
        columns.append(["–" if p is None else percent(p) for p in said])
        columns.append(["–" if p is None else fixed(loss(p, card.outcome), 2) for p in said])
    note = f"BS over {counted(len(plays), 'card')}; lower wins" if plays else "lower wins"
    return Table("This round", header, tuple(zip(*columns, strict=True)), note, highlight=0)


def card_list(deck: Deck, plays: Sequence[Play]) -> Menu:
    items = tuple(
        Item(f"{at:>2} {percent(p):>5}  {deck.outcomes[y]}", f"lost {fixed(loss(p, y), 2)}")
        for at, (p, y, _) in enumerate(plays, 1)
    )
    if not items:
        return Menu("Your forecasts", (Item("None yet.", tone="dim"),))
    return Menu("Your forecasts", items, current=len(items) - 1)


def _page(deck: Deck, face: Face, board: Table, chart: Chart, form: Form) -> Page:
    # Cues that are written out at length take the chart's room.
    bench: tuple[Panel, ...] = (face.cues, board, *[chart] * isinstance(face.cues, Table))
    return Page("Forecast", prose=(face.question, deck.event), bench=bench, form=form)


def asking_page(deck: Deck, face: Face, entry: ChanceEntry, plays: Sequence[Play]) -> Page:
    """`plays` are those already revealed. The caller adds the status, and keys that lead away."""
    chart, form = stakes(deck.outcomes, entry.chance), entry.form(deck.outcomes[1])
    page = _page(deck, face, scoreboard(deck, plays), chart, form)
    return page._replace(hints=ENTRY_HINTS, outline=card_list(deck, plays))


def _remark(card: Card, chance: Fraction | None) -> Note:
    if chance is None:
        return Note("You gave no forecast for this card.", "dim")
    lost = loss(chance, card.outcome)
    theirs = [loss(forecast, card.outcome) for forecast in card.rivals]
    said = f"You said {percent(chance)} and lose {fixed(lost, 2)}"
    if lost < min(theirs):
        return Note(f"{said}, less than any rival.", "good")
    if lost > max(theirs):
        return Note(f"{said}, more than any rival.", "warn")
    return Note(f"{said}.")


def reveal_page(deck: Deck, card: Card, chance: Fraction | None, plays: Sequence[Play]) -> Page:
    """`chance` is None for a player who sat this card out; otherwise `plays` ends with it."""
    outcome = f"{deck.outcomes[card.outcome].capitalize()}. {card.story}"
    notes = (Note(outcome, _OUTCOME_TONES[card.outcome]), _remark(card, chance))
    form = Form("What happened", notes=notes, room=3, tone=_OUTCOME_TONES[card.outcome])
    board = scoreboard(deck, plays, card, chance)
    page = _page(deck, card.face, board, _losses(deck, card, chance), form)
    return page._replace(outline=card_list(deck, plays))
