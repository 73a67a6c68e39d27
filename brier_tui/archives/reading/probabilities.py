"""A column of forecasts: its scale, and each value in whole trillionths."""

import numpy as np

from brier_tui.archives.arrays import Flags, Floats, Integers
from brier_tui.archives.groups import ONE
from brier_tui.archives.reading import cells
from brier_tui.archives.reading.cells import quoted
from brier_tui.archives.reading.frame import Figures, refuse_first
from brier_tui.archives.request import Request

ABSENT = -1
_NOISE = 0.5 / ONE


def read_probabilities(
    name: str, column: Figures, weights: Integers, cases: Flags, kept: Flags, request: Request
) -> tuple[Integers, str]:
    """The forecasts, ABSENT where there is none, and words for their scale.

    The scale is decided on all the `cases`, so that no filter can change what a number means.
    Only the rows `kept` must be valid.
    """
    others, option = column.others, "If it stands for no forecast, add --missing"
    figures = [cells.figure(text) for text in others.values]
    unreadable = [
        not figure and not cells.is_missing(text, request.missing)
        for text, figure in zip(others.values, figures, strict=True)
    ]
    refuse_first(
        others.spread(unreadable, bool) & kept,
        lambda row: (
            f"{quoted(others.at(row))} in {quoted(name)} is not a probability. "
            f"{option} {quoted(others.at(row))}."
        ),
    )
    values = column.plain
    if any(figures):
        written = others.spread([figure.value if figure else np.nan for figure in figures], float)
        values = np.where(np.isnan(values), written, values)
    signed = others.spread([bool(figure and figure.percent) for figure in figures], bool)
    present = cases & ~np.isnan(values)
    for marker in filter(None, map(cells.figure, request.missing)):
        present &= (values != marker.value) | (signed != marker.percent)
    bare, has_signs = present & ~signed, bool((present & signed).any())
    percent = request.scale == "percent"
    if request.scale is None:
        percent = _runs_to_100(values, weights, bare, has_signs)
        if has_signs and not percent and not (bare & (values > 0) & (values < 1)).any():
            refuse_first(
                bare & kept & (values == 1),
                lambda row: (
                    f"1 in {quoted(name)} may be 1% or certainty, as other cells have a "
                    "percent sign. Choose with --scale percent or --scale fraction."
                ),
            )

    def out_of_range(row: int) -> str:
        text = f"{values[row]:.12g}" + "%" * bool(signed[row])
        top = "100" if percent or signed[row] else "1"
        advice = f"{text} in {quoted(name)} is outside 0 to {top}. {option}={text}."
        if top == "1" and 1 < values[row] <= 100:
            return f"{advice} If the column is in percent, add --scale percent."
        return advice

    # They may be fractions typed by mistake, and the reader must hear how they were taken.
    small = values[bare & kept & (values > _NOISE) & (values <= 1)] if percent else values[:0]
    example = f", so {small.max():.12g} is {small.max():.12g}%" if len(small) else ""
    with np.errstate(over="ignore"):
        scaled = values * (ONE / 100 if percent else ONE)
        if has_signs and not percent:
            scaled[signed] /= 100
    np.rint(scaled, out=scaled)
    present &= kept
    refuse_first(present & ((scaled < 0) | (scaled > ONE)), out_of_range)
    scaled[~present] = ABSENT
    # In place, since fresh memory is most of the cost of a long column.
    whole = scaled.view(np.int64)
    whole[:] = scaled
    if percent or (has_signs and not bare.any()):
        return whole, f"percent, 0 to 100{example}"
    return whole, "0 to 1" + ", or percent where marked %" * has_signs


def _runs_to_100(values: Floats, weights: Integers, bare: Flags, has_signs: bool) -> bool:
    """Percent needs two distinct values above 1, and more such cells than between 0 and 1."""
    above = bare & (values > 1 + _NOISE) & (values <= 100 + 100 * _NOISE)
    if not above.any():
        return False
    between = bare & (values > _NOISE) & (values < 1 - _NOISE)
    # A cell with a percent sign is as good as a second value.
    two_values = has_signs or np.ptp(values[above]) > _NOISE
    return bool(two_values and weights.sum(where=above) > weights.sum(where=between))
