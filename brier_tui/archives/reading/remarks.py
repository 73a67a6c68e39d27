"""Marking, during the scan, the rows that may not be cases. `totals` then decides."""

import re

from brier_tui.archives.reading.columns import Roles
from brier_tui.archives.reading.sheet import Sheet, literal

EMPTY_ROW, NO_LABEL = "(empty)", "(no label)"

_WORD = (
    r"(?:(?:grand|sub|overall)[ -]?)?"
    r"(?:totals?|sum|averages?|avg|mean|median|count|overall|all|min(?:imum)?|max(?:imum)?"
    r"|std?\.? ?dev|std|brier|summe|gesamt\w*|mittelwert|moyenne|totale|totaal|promedio"
    r"|итого|合計|合计)"
)
_SUMMARY = rf"{_WORD}(?: ?[/&] ?(?:average|avg|mean))?(?: ?\(.*\))?[ :.]*"
# Spreadsheets label a subtotal with its group's name.
_SUBTOTAL = r".+ (total|subtotal|average) *"
_PHRASE = rf"{_WORD}[ :].*"


def names_a_total(label: str) -> bool:
    """Whether the label is a word such as Total, and no more."""
    return re.fullmatch(_SUMMARY, label.strip(), re.I) is not None


def total_kind(label: str) -> str:
    """What the labels of one kind of totals row share; nothing for a phrase such as "All pass"."""
    if names_a_total(label):
        return label.strip()
    found = re.fullmatch(_SUBTOTAL, label, re.I)
    return f"* {found[1].lower()}" if found else ""


def remark_sql(sheet: Sheet, roles: Roles) -> str:
    """SQL for a mark on an empty or unlabelled row, or for a label that may mean a total."""
    labels = [sheet.text(at) for at in roles.labels if at not in sheet.floats] or ["''"]
    pattern = literal(f"(?i) *(?:{_SUMMARY}|{_SUBTOTAL}|{_PHRASE})")
    everything = ", ".join(f"c{at}" for at in range(len(sheet.names)))
    outcome = f"c{roles.outcome}"
    # The comparisons spare nearly every row the slower tests behind them.
    no_outcome = f"{outcome} IS NULL" + f" OR {outcome} < '!'" * (roles.outcome not in sheet.floats)
    worded = " ".join(
        f"WHEN CASE WHEN {label} >= 'A' OR {label} < '!' OR suffix({label}, 'otal') "
        f"THEN regexp_full_match({label}, {pattern}) END THEN {label}"
        for label in labels
    )
    filler = "' \t\x1a`' || chr(0)"
    return (
        f"CASE WHEN CASE WHEN {no_outcome} THEN trim(concat({everything}), {filler}) = '' END "
        f"THEN '{EMPTY_ROW}' WHEN coalesce({', '.join(labels)}) IS NULL THEN '{NO_LABEL}' "
        f"{worded} END"
    )
