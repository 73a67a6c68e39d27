"""The whole report in order, as the terminal and the web page both show it."""

from typing import NamedTuple

from brier_tui.archives.report import comparisons, scores, sentences
from brier_tui.archives.results import Audit, Part
from brier_tui.pages.model import Bars, Chart, Histogram, Table, Text

Pane = Text | Table | Chart | Bars | Histogram
# A row's columns stand side by side where there is room, and a column's panes one over another.
Row = tuple[tuple[Pane, ...], ...]


class Section(NamedTuple):
    title: str
    rows: tuple[Row, ...]


def _alone(*panes: Pane) -> tuple[Row, ...]:
    return tuple(((pane,),) for pane in panes)


def sections(audit: Audit, part: Part) -> list[Section]:
    """Each section ends on its conclusion, which is what stays in view in a terminal."""
    title = f"{audit.by}: {part.label}" if part.label else f"Audit of {audit.source}"
    found = [Section(title, _alone(sentences.reading(audit, part)))]
    found += (_forecaster(audit, part, at) for at in range(len(part.forecasts)))
    if part.differences:
        tables = [comparisons.forecasters(part), comparisons.differences(part)]
        if audit.parts and part is audit.whole:
            tables.insert(0, comparisons.part_differences(audit))
        found.append(Section("Comparison", _alone(*tables)))
    return found


def _forecaster(audit: Audit, part: Part, at: int) -> Section:
    score = part.forecasts[at]
    tables = []
    if audit.parts and part is audit.whole:
        tables.append(comparisons.parts(audit, at))
    if score.holdout and part is audit.whole:
        tables.append(comparisons.recalibrations(audit, at))
    rows = (
        ((scores.summary(score),), scores.splits(score)),
        *_alone(sentences.assumptions(audit, part, score)),
        ((scores.diagram(score, with_fit=score.thin),), (scores.histogram(score),)),
        *_alone(scores.reliability_table(score)),
        *([((scores.value_chart(score),), (scores.roc_chart(score),))] if score.roc else []),
        *_alone(scores.value_table(score), *tables, sentences.meaning(audit, part, at)),
    )
    return Section(f"{score.name}, forecasting {audit.outcome}", rows)
