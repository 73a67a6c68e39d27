"""A player's own audit: the diagram with its denominators, the split, the rivals, and luck."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from brier_tui.learning.game.card_view import card_list
from brier_tui.learning.game.chance import Luck, rel_if_calibrated, res_if_guessing
from brier_tui.learning.game.deck import Deck, Play
from brier_tui.learning.game.entry import percent
from brier_tui.learning.game.scores import lead_is_clear, own_groups, rival_score
from brier_tui.learning.notation import fixed
from brier_tui.pages.charts import Point, reliability_diagram
from brier_tui.pages.model import Chart, Page, Table
from brier_tui.pages.text import Prose, counted
from brier_tui.scoring import brier
from brier_tui.scoring.groups import ExactGroups, Row, case_count, event_count, mean_forecast
from brier_tui.scoring.sampling import consistency_band

_MOST_POINTS = 11
# On fewer cards a band runs nearly from 0 to 1, and would only hide the points.
_FEWEST_BANDED = 5


def _plotted(groups: ExactGroups) -> list[Row]:
    """Too many different forecasts are pooled by the nearest tenth. The split never is."""
    if len(groups.rows) <= _MOST_POINTS:
        return list(groups.rows)
    tenths = groupby(groups.rows, lambda row: int(row.forecast * 10 + Fraction(1, 2)))
    pools = (ExactGroups(tuple(rows)) for _, rows in tenths)
    return [Row(mean_forecast(p), int(case_count(p)), int(event_count(p))) for p in pools]


def calibration(groups: ExactGroups, event: str) -> tuple[Table, Chart]:
    """The denominators, and the diagram on which each point is written as its number of cards."""
    rows = _plotted(groups)
    pooled = len(rows) < len(groups.rows)
    said = [f"{fixed(100 * row.forecast, 0)}%" if pooled else percent(row.forecast) for row in rows]
    counts = Table(
        "What followed each forecast",
        ("forecast", *said),
        (("cards", *(str(row.cases) for row in rows)), (event, *(str(row.events) for row in rows))),
        "pooled by the nearest tenth" if pooled else "",
        across=True,
    )
    bands = [consistency_band(row.cases, float(row.forecast)) for row in rows]
    points = [
        Point(float(p), k / n, str(n), band if n >= _FEWEST_BANDED else None)
        for (p, n, k), band in zip(rows, bands, strict=True)
    ]
    spoken = tuple(
        (text, fixed(row.frequency, 2), str(row.cases), "{:.2f} to {:.2f}".format(*band))
        for text, row, band in zip(said, rows, bands, strict=True)
    )
    table = Table("Reliability", ("forecast", "frequency", "cards", "95% band"), spoken)
    return counts, reliability_diagram(points, table, "Reliability, in card counts")


def _split_table(terms: brier.Split[Fraction], rel: Luck, res: Luck) -> Table:
    def beside(luck: Luck) -> tuple[str, str]:
        return fixed(luck.usual, 3), f"{luck.most:.3f}"

    rows = (
        ("  REL", fixed(terms.rel, 3), *beside(rel)),
        ("− RES", fixed(terms.res, 3), *beside(res)),
        ("+ UNC", fixed(terms.unc, 3), "–", "–"),
        ("= BS", fixed(terms.bs, 3), "–", "–"),
    )
    note = "the limit holds 19 times in 20"
    return Table("The split", ("", "you", "by chance", "limit"), rows, note, highlight=3)


def rivals_table(names: Sequence[str], plays: Sequence[Play], score: Fraction) -> Table:
    rows = []
    for at, name in enumerate(names):
        theirs = rival_score(plays, at)
        skill = brier.skill(score, theirs)
        verdict = "yours" if score < theirs else "theirs"
        rows.append(
            (
                name,
                fixed(theirs, 3),
                "undefined" if skill is None else "+" * (skill > 0) + fixed(skill, 2),
                verdict if lead_is_clear(plays, at) else "unclear",
            )
        )
    header = ("", "BS", "skill", "lead")
    return Table("Your skill against rivals", header, tuple(rows), "on the same cards", "lrrl")


def _reading(cards: int, terms: brier.Split[Fraction], rel: Luck, res: Luck) -> tuple[str, ...]:
    luck, beyond = "**could be chance**", "is **beyond chance**"
    of_rel = luck if rel.explains(terms.rel) else f"{beyond}: your odds are off"
    of_res = luck if res.explains(terms.res) else f"{beyond}: you tell the cases apart"
    reading = (
        f"On {counted(cards, 'card')}, chance alone gives a calibrated forecaster REL "
        f"{fixed(rel.usual, 3)} and a guesser RES {fixed(res.usual, 3)}. "
        f"Your REL {of_rel}. Your RES {of_res}."
    )
    return (Prose(reading),)


def audit_page(deck: Deck, plays: Sequence[Play]) -> Page:
    """Of one or more plays. The caller adds the heading and the keys."""
    groups = own_groups(plays)
    terms, rel, res = brier.split(groups), rel_if_calibrated(groups), res_if_guessing(groups)
    bench = (
        *calibration(groups, deck.outcomes[1]),
        _split_table(terms, rel, res),
        rivals_table(deck.rivals, plays, terms.bs),
    )
    outline = card_list(deck, plays) if len(plays) <= deck.round_size else None
    prose = _reading(len(plays), terms, rel, res)
    return Page("Your audit", prose=prose, bench=bench, outline=outline)
