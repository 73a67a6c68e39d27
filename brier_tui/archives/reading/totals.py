"""Rows that are not cases: empty rows, totals, and the header where files were joined."""

import re

import numpy as np

from brier_tui.archives.arrays import Flags, Floats
from brier_tui.archives.reading import cells
from brier_tui.archives.reading.cells import Meaning
from brier_tui.archives.reading.columns import Roles
from brier_tui.archives.reading.frame import Frame, Texts
from brier_tui.archives.reading.sheet import Sheet, literal
from brier_tui.archives.request import Request
from brier_tui.pages.text import counted

_EMPTY_ROW, _NO_LABEL = "(empty)", "(no label)"
_SUMMARY = (
    r"(?:(?:grand|sub|overall)[ -]?)?"
    r"(?:totals?|sum|averages?|avg|mean|median|count|overall|summe|gesamt|mittelwert|moyenne"
    r"|totale|totaal|promedio|итого|合計|合计)"
    r"(?: ?[/&] ?(?:average|avg|mean))?(?: ?\(.*\))?[ :.]*"
)
# Spreadsheets label a subtotal with its group's name.
_SUBTOTAL = r"(.+) (?:total|subtotal|average)"
# A label on more rows than this, all with outcomes, names a kind of case, such as a betting market.
_MOST_LIKE_TOTALS = 2


def names_a_total(label: str) -> bool:
    return re.fullmatch(_SUMMARY, label.strip(), re.I) is not None


def remark_sql(sheet: Sheet, roles: Roles) -> str:
    """SQL for a mark on an empty row, and for a row's first label where it may mean a total."""
    labels = [sheet.text(at) for at in roles.labels if at not in sheet.floats] or ["''"]
    label = f"coalesce({', '.join(labels)})"
    pattern = literal(f"(?i) *(?:{_SUMMARY}|{_SUBTOTAL} *)")
    everything = ", ".join(f"c{at}" for at in range(len(sheet.names)))
    outcome = f"c{roles.outcome}"
    # The comparisons spare nearly every row the slower tests behind them.
    no_outcome = f"{outcome} IS NULL" + f" OR {outcome} < '!'" * (roles.outcome not in sheet.floats)
    return (
        f"CASE WHEN CASE WHEN {no_outcome} THEN trim(concat({everything}), ' \t\x1a') = '' END "
        f"THEN '{_EMPTY_ROW}' WHEN {label} IS NULL THEN '{_NO_LABEL}' "
        f"WHEN CASE WHEN {label} >= 'A' OR {label} < '!' OR suffix({label}, 'otal') "
        f"THEN regexp_full_match({label}, {pattern}) END THEN {label} END"
    )


def case_rows(
    sheet: Sheet, roles: Roles, request: Request, frame: Frame, remarks: Texts
) -> tuple[Flags, list[str]]:
    """Which rows are cases, and a note on those that are not."""
    outcomes = frame.texts[roles.outcome]
    totals = _total_labels(sheet, roles, request, frame, remarks)
    is_total = remarks.each(totals.__contains__, bool)
    first = roles.forecasts[0]
    is_header = outcomes.each(lambda text: cells.tidy(text) == sheet.names[roles.outcome], bool)
    is_header &= frame.figures[first].others.each(
        lambda text: cells.tidy(text) == sheet.names[first], bool
    )
    notes = [
        f"Left out {counted(int(frame.weights[rows].sum()), noun)}{labels}."
        for rows, noun, labels in (
            (is_total, "totals row", f" ({cells.listing(sorted(totals), 3)})"),
            (is_header, "repeated header", ""),
        )
        if rows.any()
    ]
    return ~(is_total | is_header | remarks.each(_EMPTY_ROW.__eq__, bool)), notes


def _total_labels(
    sheet: Sheet, roles: Roles, request: Request, frame: Frame, remarks: Texts
) -> set[str]:
    labels = set(remarks.values) - {"", _EMPTY_ROW}
    if not labels:
        return labels
    readable = frame.texts[roles.outcome].each(
        lambda text: bool(request.events) or cells.outcome(text) != Meaning.UNREADABLE, bool
    )
    rows = np.bincount(remarks.codes, frame.weights)
    unreadable = np.bincount(remarks.codes, ~readable)
    labels -= {
        label
        for code, label in enumerate(remarks.values)
        if rows[code] > _MOST_LIKE_TOTALS and not unreadable[code]
    }
    if _NO_LABEL in labels and not _sums_the_rest(frame, roles, remarks):
        labels.remove(_NO_LABEL)
    groups = {
        label: found[1]
        for label in labels
        if not names_a_total(label) and (found := re.fullmatch(_SUBTOTAL, label.strip(), re.I))
    }
    if groups:
        # "Rain above average" is a question, unless "Rain above" labels rows of its own.
        columns = ", ".join(sheet.text(at) for at in roles.labels)
        query = f"SELECT DISTINCT * FROM (SELECT unnest([{columns}]) FROM {sheet.source})"
        present = {text for (text,) in sheet.fetch(query)}
        labels -= {label for label, group in groups.items() if group not in present}
    return labels


def _sums_the_rest(frame: Frame, roles: Roles, remarks: Texts) -> bool:
    """Whether one row has no label, and holds the sum or the mean of the forecasts and outcomes."""
    unlabelled = remarks.each(_NO_LABEL.__eq__, bool)
    if frame.weights.sum(where=unlabelled) != 1:
        return False

    def sums_up(values: Floats) -> bool:
        others = remarks.each("".__eq__, bool) & np.isfinite(values)
        total, count = (values * frame.weights).sum(where=others), frame.weights.sum(where=others)
        # A spreadsheet saves the figure as it shows it, to two places or so.
        return bool(count > 1 and abs(values[unlabelled] - (total, total / count)).min() < 0.0051)

    outcomes = frame.texts[roles.outcome].each(cells.number, float)
    return sums_up(outcomes) and sums_up(frame.figures[roles.forecasts[0]].plain)
