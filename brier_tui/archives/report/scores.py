"""One forecaster's audit as panels."""

from brier_tui.archives.report.figures import adding_up, fixed, places_for, span
from brier_tui.archives.results import Bin, Curve, Score
from brier_tui.pages.charts import Point, reliability_diagram, rounded_axis, split_bars, unit_axis
from brier_tui.pages.model import Bars, Chart, Histogram, Series, Table

_TABLED_COSTS = (0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)
_LOWEST_VALUE_DRAWN = -0.5
# Forecasts of a rare event would otherwise share one corner of the diagram.
_HIGHEST_TO_MAGNIFY = 0.4


def summary(score: Score, with_intervals: bool = True) -> Table:
    places, rate_places = places_for(score.bs), places_for(score.event_rate, 3)
    rows = (
        ("BS", fixed(score.bs, places), span(score.bs_interval, places)),
        ("skill", fixed(score.skill), span(score.skill_interval)),
        ("reference BS", fixed(score.reference_bs, places), ""),
        ("cases", f"{score.n:,}", ""),
        ("skipped", f"{score.skipped:,}", ""),
        ("events", f"{score.events:,}", ""),
        ("event rate", fixed(score.event_rate, rate_places), ""),
        ("mean forecast", fixed(score.mean_forecast, rate_places), ""),
        ("sharpness", fixed(score.sharpness), ""),
        ("ROC area", fixed(score.roc_area), ""),
    )
    shown = 3 if with_intervals else 2
    header = ("", "value", "95% interval")
    return Table("Score", header[:shown], tuple(row[:shown] for row in rows), "lower BS is better")


def exact_split(score: Score) -> Bars:
    bars = _bars((score.rel, score.res, score.unc, score.bs), ("REL", "RES"), "Exact split")
    return bars._replace(note="groups too thin") if score.thin else bars


def isotonic_split(score: Score) -> Bars:
    return _bars((score.mcb, score.dsc, score.unc, score.bs), ("MCB", "DSC"), "Isotonic split")


def _bars(terms: tuple[float, float, float, float], names: tuple[str, str], title: str) -> Bars:
    # The bars fill their pane, or those of a rare event would be too short to see.
    return split_bars(terms, adding_up(*terms), names, title)._replace(high=max(terms[2:]) or 1)


def splits(score: Score) -> tuple[Bars, ...]:
    """The split to trust comes first. The exact one is left out where no forecast repeats."""
    if not score.thin:
        return exact_split(score), isotonic_split(score)
    return (isotonic_split(score), exact_split(score))[: 1 + (score.distinct < score.n)]


def histogram(score: Score) -> Histogram:
    labels = ("0", *(f".{tenth}" for tenth in range(1, 10)))
    return Histogram("Forecasts issued", "forecast, from", labels, score.histogram)


def reliability_table(score: Score) -> Table:
    binned = score.reliability[0].low < score.reliability[0].high
    places = places_for(score.event_rate, 3) if score.event_rate < 0.01 else 3

    def line(row: Bin) -> tuple[str, ...]:
        forecasts = (
            f"{row.low:g} to {'<' * (row.high < 1)}{row.high:g}" if binned else f"{row.low:.12g}"
        )
        side = "above" if row.frequency > row.band[1] else "below"
        return (
            *((forecasts, fixed(row.forecast, places)) if binned else (forecasts,)),
            f"{row.cases:,}",
            f"{row.events:,}",
            fixed(row.frequency, places),
            span(row.band, places),
            side if row.outside else "",
        )

    first = ("forecasts", "mean") if binned else ("forecast",)
    header = (*first, "cases", "events", "freq", "95% band", "")
    note = "binned for display; scores use exact values" if binned else ""
    return Table("Reliability table", header, tuple(map(line, score.reliability)), note)


def diagram(score: Score, with_fit: bool = False) -> Chart:
    points = [Point(row.forecast, row.frequency, band=row.band) for row in score.reliability]
    chart = reliability_diagram(points, reliability_table(score))
    guide, bands, *marks = chart.series
    highest = max(max(row.forecast, row.frequency, row.band[1]) for row in score.reliability)
    if 0 < highest < _HIGHEST_TO_MAGNIFY:
        x, y = (rounded_axis(axis.label, 0, highest) for axis in (chart.x, chart.y))
        chart, guide = chart._replace(x=x, y=y), guide._replace(points=((0, 0), (x.high, y.high)))
    corners = tuple(corner for corner in score.isotonic_fit if max(corner) <= chart.x.high)
    fit = [Series("line", corners, "isotonic fit")] if with_fit and corners else []
    return chart._replace(series=(guide, bands, *fit, *marks))


def value_table(score: Score) -> Table:
    values = dict(score.value)
    row = (fixed(values[cost], 2) if values else "-" for cost in _TABLED_COSTS)
    header = ("cost/loss", *(f"{cost:g}" for cost in _TABLED_COSTS))
    note = "0 is climatology, 1 perfect knowledge" if values else "undefined: all outcomes alike"
    return Table("Value, taking forecasts at face value", header, (("value", *row),), note)


def value_chart(score: Score) -> Chart:
    values = [worth for _, worth in score.value]
    # Value has no floor, and its depths would flatten the part that matters.
    low = max(min([0, *values]), min(_LOWEST_VALUE_DRAWN, 2 * max(values, default=0)))
    y = rounded_axis("value", round(low, 9), max([0.25, *values]))
    series = (Series("guide", ((0, 0), (1, 0)), tone="dim"), Series("line", score.value))
    return Chart("Cost-loss value", unit_axis("cost/loss"), y, series, value_table(score))


def roc_chart(score: Score) -> Chart:
    series = (Series("guide", ((0, 0), (1, 1)), tone="dim"), Series("line", score.roc))
    x, y = unit_axis("false alarm rate"), unit_axis("hit rate")
    table = Table("ROC", (x.label, y.label), _written(score.roc))
    return Chart(f"ROC, area {fixed(score.roc_area)}", x, y, series, table)


def _written(curve: Curve) -> tuple[tuple[str, ...], ...]:
    return tuple((fixed(x), fixed(y)) for x, y in curve)
