"""A bench's parts as panels. Each is a pure view of the state."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from brier_tui.learning.formulas import Scope, Value, names_in
from brier_tui.learning.ledger import GROUP_NAMES, Group, Ledger
from brier_tui.learning.notation import fixed, outcome_cells, written
from brier_tui.learning.state import DIALS, GRID, State, grid_rows
from brier_tui.learning.steps import Part, Range, Step
from brier_tui.learning.transforms import RESAMPLES, resampled_scores
from brier_tui.pages import charts
from brier_tui.pages.model import (
    SERIES_TONES,
    Bar,
    Bars,
    Chart,
    Dials,
    Grid,
    GridRow,
    Histogram,
    Note,
    Panel,
    Series,
    Slider,
    Table,
    Text,
)
from brier_tui.pages.text import counted
from brier_tui.scoring import brier, isotonic
from brier_tui.scoring.sampling import consistency_band

GROUP_COLUMNS = ("cases", "events", "weight", "forecast", "freq", "gap", "loss", "band")
CASE_COLUMNS = ("forecast", "outcome", "error", "loss")
_MOST_CASES_LISTED, _MOST_BARS = 24, 21
_CURVE_INTERVALS = 20
_RECORDS_KEPT_ROOM_FOR = 8


class View(NamedTuple):
    step: Step
    state: State
    scope: Scope
    part: Part

    @property
    def ledger(self) -> Ledger:
        return self.scope.ledger(self.part.of)

    @property
    def groups(self) -> tuple[Group, ...]:
        ledger = self.ledger
        return ledger.scored if self.part.pooled else tuple(g for g in ledger.issued if g.cases)

    @property
    def note(self) -> str:
        return str(self.scope.fill(self.part.note))

    def title(self, otherwise: str = "") -> str:
        return str(self.scope.fill(self.part.title)) or otherwise

    def write(self, value: Fraction | None) -> str:
        return written(value, self.step.style)

    def brief(self, value: Fraction) -> str:
        """For a table: a decimal that does not end is cut to three places."""
        text = self.write(value)
        return fixed(value, 3) if "." in text and 10**4 % value.denominator else text


def _grid(view: View) -> Panel:
    ledger, cursor = view.ledger, view.state.cursor
    edits = view.step.edits if view.part.of == "ledger" else frozenset()
    rows = [
        GridRow(
            group.name,
            outcome_cells(group) or (f"{group.events} in {group.cases}",),
            view.write(group.forecast),
            "abcd"[at] if "forecasts" in edits else "",
        )
        for at, group in enumerate(ledger.groups)
    ]
    if "size" in edits and grid_rows(view.step, ledger) > len(rows):
        rows.append(GridRow(GROUP_NAMES[len(rows)], (), ""))
    pooled = f"all scored at {view.write(ledger.issued[0].forecast)}" if ledger.merged else ""
    return Grid(
        view.title("Ledger: outcomes and forecasts"),
        tuple(rows),
        tuple(map(view.write, view.step.forecasts)),
        (cursor.group, cursor.record) if edits and cursor.zone == GRID else None,
        ledger.merged if "merge" in edits else None,
        _RECORDS_KEPT_ROOM_FOR if "size" in edits else 0,
        (view.note if view.part.note else pooled),
    )


def _dials(view: View) -> Panel:
    cursor, settings = view.state.cursor, view.state.work.dials
    sliders = (
        Slider(d.label, d.labels, at) for d, at in zip(view.step.dials, settings, strict=True)
    )
    return Dials(view.title("Dials"), tuple(sliders), cursor.dial if cursor.zone == DIALS else None)


def _band(group: Group) -> tuple[float, float]:
    return consistency_band(group.cases, float(group.forecast))


def _short_name(group: Group) -> str:
    members = group.name.split("+")
    return group.name if len(members) <= 4 and len(group.name) <= 24 else f"{len(members)} pooled"


def _group_table(view: View, columns: tuple[str, ...]) -> Table:
    groups = view.groups
    total = sum(group.cases for group in groups)
    cell: dict[str, Callable[[Group], str]] = {
        "cases": lambda g: str(g.cases),
        "events": lambda g: str(g.events),
        "weight": lambda g: view.brief(Fraction(g.cases, total)),
        "forecast": lambda g: view.brief(g.forecast),
        "freq": lambda g: fixed(g.frequency, 2) if view.part.across else view.brief(g.frequency),
        "gap": lambda g: view.brief(g.forecast - g.frequency),
        "loss": lambda g: view.brief(brier.group_loss(g.forecast, g.cases, g.events)),
        "band": lambda g: "–".join(fixed(Fraction(f"{end:.9f}"), 2) for end in _band(g)),
    }
    header = ("", *columns)
    rows = tuple((_short_name(g), *(cell[column](g) for column in columns)) for g in groups)
    if view.part.across:
        header, *turned = list(zip(header, *rows, strict=True))[1:]
        rows = tuple(turned)
    events = counted(sum(group.events for group in groups), "event")
    note = view.note if view.part.note else f"{events} in {counted(total, 'case')}"
    title = "Groups as scored" if view.part.pooled else "Groups, split"
    return Table(view.title(title), header, rows, note, across=view.part.across)


def _groups(view: View) -> Panel:
    return _group_table(view, view.part.columns or GROUP_COLUMNS[:5])


def _cases(view: View) -> Panel:
    cases = [(g.forecast, outcome) for g in view.ledger.issued for outcome in g.records]
    if not cases or len(cases) > _MOST_CASES_LISTED:
        raise ValueError(f"a cases part lists 1 to {_MOST_CASES_LISTED} records; use a groups part")
    cell: dict[str, Callable[[Fraction, int | None], str]] = {
        "forecast": lambda p, y: view.brief(p),
        "outcome": lambda p, y: "?" if y is None else str(y),
        "error": lambda p, y: "" if y is None else view.brief(p - y),
        "loss": lambda p, y: "" if y is None else view.brief(brier.loss(p, y)),
    }
    names = view.part.columns or ("forecast", "outcome", "loss")
    rows = tuple((name, *(cell[name](*case) for case in cases)) for name in names)
    header = ("case", *(str(number + 1) for number in range(len(cases))))
    return Table(view.title("Cases"), header, rows, view.note, across=True)


def _reliability(view: View) -> Panel:
    groups, bands = view.groups, view.part.bands
    marks = ["".join(name[0] for name in group.name.split("+")) for group in groups]
    named = len(view.ledger.groups) <= 4 and len(set(marks)) == len(marks)
    points = [
        charts.Point(
            float(g.forecast),
            float(g.frequency),
            mark if named else "●",
            _band(g) if bands else None,
        )
        for g, mark in zip(groups, marks, strict=True)
    ]
    table = _group_table(view, ("forecast", "freq", "cases", *(["band"] if bands else [])))
    return charts.reliability_diagram(points, table, view.title("Reliability diagram"))


def _histogram(view: View) -> Panel:
    rows = view.ledger.table.rows
    parts = 4 if all(4 % row.forecast.denominator == 0 for row in rows) else 10
    if view.step.style == "decimals":
        parts = 10
    counts = [0] * (parts + 1)
    for row in rows:
        counts[int(row.forecast * parts + Fraction(1, 2))] += row.cases
    labels = tuple(view.write(Fraction(at, parts)).replace("0.", ".") for at in range(parts + 1))
    return Histogram(view.title("Forecasts issued"), "forecast", labels, tuple(counts), view.note)


def _resamples(view: View) -> Panel:
    """Scores come in steps. Each bar takes a whole number of them, or the bars would be ragged."""
    scores = resampled_scores(view.ledger)
    step = min((high - low for low, high in pairwise(scores) if high > low), default=1)
    ranks = [round((score - scores[0]) / step) for score in scores]
    run = ranks[-1] // _MOST_BARS + 1
    counts, bars = Counter(rank // run for rank in ranks), range(ranks[-1] // run + 1)
    labels = tuple(f"{scores[0] + step * (bar * run + (run - 1) / 2):.3g}" for bar in bars)
    title = view.title(f"{RESAMPLES} resamples")
    return Histogram(title, "BS", labels, tuple(counts[bar] for bar in bars), view.note)


def _split(view: View) -> Panel:
    table = view.ledger.table
    terms = isotonic.isotonic_split(table) if view.part.isotonic else brier.split(table)
    names = ("MCB", "DSC") if view.part.isotonic else ("REL", "RES")
    figures = [view.write(term) for term in terms]
    return charts.split_bars(
        list(map(float, terms)), figures, names, view.title("Values"), view.note
    )


def _table(view: View) -> Panel:
    rows = tuple(tuple(str(view.scope.fill(cell)) for cell in row) for row in view.part.rows)
    return Table(view.title(), view.part.columns, rows, view.note, view.part.align)


def _bars(view: View) -> Panel:
    values = [(label, view.scope.number(formula)) for label, formula in view.part.rows]
    bars = tuple(
        Bar(label, 0, float(value or 0), view.write(value), SERIES_TONES[at % len(SERIES_TONES)])
        for at, (label, value) in enumerate(values)
    )
    high = float(view.part.x.high) if view.part.x else max(bar.end for bar in bars)
    return Bars(view.title(), bars, high, view.note)


def _text(view: View) -> Panel:
    return Text(view.title(), tuple(Note(view.scope.fill(t)) for t in view.part.text.split("\n")))


@lru_cache(maxsize=16)
def _places(x: Range) -> dict[float, Fraction]:
    xs = (x.low + (x.high - x.low) * at / _CURVE_INTERVALS for at in range(_CURVE_INTERVALS + 1))
    return {float(at): at for at in xs}


@lru_cache(maxsize=128)
def _samples(
    formula: str, names: tuple[tuple[str, Value], ...], x: Range
) -> tuple[tuple[float, float], ...]:
    known = dict(names)
    points = (
        (at, Scope({**known, "x": exact}).number(formula)) for at, exact in _places(x).items()
    )
    return tuple((at, float(y)) for at, y in points if y is not None)


def _curves(view: View) -> Panel:
    part, scope = view.part, view.scope
    assert part.x and part.y
    here = scope.number(part.at) if part.at else None
    lines, marks = [], []
    for (label, formula), tone in zip(part.curves, SERIES_TONES, strict=False):
        # A curve is worked out again only when something that it names has changed.
        used = [
            name if name in scope.names else "ledger" for name in names_in(formula) if name != "x"
        ]
        names = tuple((name, scope.value(name)) for name in used)
        lines.append(Series("line", _samples(formula, names, part.x), label, tone))
        y = None if here is None else Scope({**dict(names), "x": here}).number(formula)
        if here is not None and y is not None:
            marks.append(Series("points", ((float(here), float(y)),), tone=tone))
    x_axis, y_axis = (
        charts.rounded_axis(r.label, float(r.low), float(r.high)) for r in (part.x, part.y)
    )
    zero = [Series("guide", ((x_axis.low, 0), (x_axis.high, 0)), tone="dim")] * (y_axis.low < 0)
    heights = [dict(line.points) for line in lines]
    tenths = list(_places(part.x))[:: _CURVE_INTERVALS // 10]
    rows = [
        (f"{x:.4g}", *(f"{ys[x]:.3f}" if x in ys else "undefined" for ys in heights))
        for x in tenths
    ]
    header = (part.x.label, *(label for label, _ in part.curves))
    table = Table(view.title(), header, tuple(rows), f"Each figure is the {part.y.label}.")
    return Chart(view.title(), x_axis, y_axis, (*zero, *lines, *marks), table)


# Each kind's view, and the settings that it takes besides title and show.
KINDS: dict[str, tuple[Callable[[View], Panel], str]] = {
    "ledger": (_grid, "of note"),
    "dials": (_dials, ""),
    "groups": (_groups, "of note columns across pooled"),
    "cases": (_cases, "of note columns"),
    "reliability": (_reliability, "of bands pooled"),
    "histogram": (_histogram, "of note"),
    "resamples": (_resamples, "of note"),
    "split": (_split, "of note isotonic"),
    "curves": (_curves, "curves x y at"),
    "table": (_table, "note columns rows align"),
    "bars": (_bars, "note rows x"),
    "text": (_text, "text"),
    "report": (_text, ""),
}


def _veiled(panel: Panel, message: str) -> Panel:
    """A hidden panel keeps its place, so that showing it moves nothing."""
    if isinstance(panel, Chart):
        return panel._replace(title=message.capitalize(), series=(), table=Table("", (), ()))
    if isinstance(panel, Bars):
        bars = tuple(Bar(bar.label, 0, 0, "?") for bar in panel.bars)
        return Bars(panel.title, bars, 1, message)
    if isinstance(panel, Table):
        rows = tuple((row[0], *("?".rjust(len(cell)) for cell in row[1:])) for row in panel.rows)
        return panel._replace(rows=rows, note=message)
    return Text(panel.title, (Note(message, "dim"),))


def bench_panels(step: Step, state: State, scope: Scope, report: Text) -> tuple[Panel, ...]:
    passing = bool(state.result and state.result.passed)
    veils = {
        "after": "" if state.record.passed else "shown when you answer",
        "asked": "" if passing or state.values_shown else "shown after a pass, or press v",
        "withheld": "shown at the reveal",
    }
    panels: list[Panel] = []
    for part in step.bench:
        view = View(step, state, scope, part)
        panel = report if part.kind == "report" else KINDS[part.kind][0](view)
        panels.append(_veiled(panel, veil) if (veil := veils.get(part.show)) else panel)
    return tuple(panels)
