"""The audit as a Python function."""

from collections.abc import Collection, Iterable

import numpy as np

from brier_tui.archives.analysis import analyse
from brier_tui.archives.reading.columns import Roles
from brier_tui.archives.reading.frame import BadCell, Figures, Frame, Texts
from brier_tui.archives.reading.selection import read_cases
from brier_tui.archives.request import MOST_ROWS, Request, Scale
from brier_tui.archives.results import Score
from brier_tui.errors import UserError


def audit(
    forecasts: Collection[object],
    outcomes: Collection[object],
    *,
    reference: float | None = None,
    events: Iterable[object] = (),
    non_events: Iterable[object] = (),
    missing: Iterable[object] = (),
    scale: Scale | None = None,
) -> Score:
    """Audit forecasts against their outcomes, reading each as `brier-tui audit` reads a cell.

    None and NaN are skipped and counted. Raises ValueError for what cannot be scored.

    >>> round(audit([0.9, "20%", None], [True, "no", 1]).bs, 3)
    0.025
    """
    count = len(forecasts)
    if count != len(outcomes):
        raise ValueError(f"There are {count:,} forecasts but {len(outcomes):,} outcomes.")
    if not 0 < count <= MOST_ROWS:
        raise ValueError(f"An audit takes from 1 to {MOST_ROWS:,} cases.")
    if reference is not None and not 0 <= reference <= 1:
        raise ValueError("The reference must be a probability, from 0 to 1.")
    if scale not in (None, "fraction", "percent"):
        raise ValueError("The scale must be 'fraction' or 'percent'.")
    figures = Figures(
        np.array([it if isinstance(it, float) else np.nan for it in forecasts]),
        Texts.of("" if isinstance(it, float) else str(it) for it in forecasts),
    )
    frame = Frame(np.ones(count, np.int8), {0: figures}, {1: Texts.of(map(str, outcomes))})
    roles = Roles((0,), 1, constant=None if reference is None else float(reference))
    request = Request(
        events=_labels(events),
        non_events=_labels(non_events),
        missing=_labels(missing),
        scale=scale,
    )
    try:
        archive = read_cases(("forecast", "outcome"), frame, roles, request, np.ones(count, bool))
    except BadCell as fault:
        raise ValueError(f"Index {fault.row}: {fault}") from None
    except UserError as error:
        raise ValueError(str(error)) from None
    return analyse(archive, "").whole.forecasts[0]


def _labels(labels: Iterable[object]) -> tuple[str, ...]:
    return (labels,) if isinstance(labels, str) else tuple(map(str, labels))
