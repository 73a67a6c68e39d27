"""From a frame to the cases that will be scored, with an account of every other row."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from brier_tui.archives.arrays import Flags, Integers
from brier_tui.archives.cases import Archive, Cases, Selection, Timeline
from brier_tui.archives.reading import cells
from brier_tui.archives.reading.cells import SKIP_REASONS, Meaning, listing, quoted
from brier_tui.archives.reading.columns import Roles, check_part_count
from brier_tui.archives.reading.frame import Frame, Texts
from brier_tui.archives.reading.outcomes import read_outcomes
from brier_tui.archives.reading.probabilities import ABSENT, read_probabilities
from brier_tui.archives.reading.times import read_times
from brier_tui.archives.request import Request
from brier_tui.errors import UserError
from brier_tui.pages.text import counted


class Labelled(NamedTuple):
    """Rows numbered by their label, however it was typed."""

    labels: list[str]
    numbers: Integers


def read_cases(
    names: Sequence[str], frame: Frame, roles: Roles, request: Request, is_case: Flags
) -> Archive:
    weights = frame.weights
    kept, notes = _filter(names, frame, roles, is_case)
    probabilities, scales = [], defaultdict(list)
    for at in roles.probabilities:
        column, scale = read_probabilities(
            names[at], frame.figures[at], weights, is_case, kept, request
        )
        if not (kept & (column != ABSENT)).any():
            raise UserError(f"{quoted(names[at])} holds no forecasts, so nothing can be scored.")
        probabilities.append(column)
        scales[scale].append(names[at])
    notes += [f"Scale of {listing(columns)}: {scale}." for scale, columns in scales.items()]
    meanings, note = read_outcomes(
        names[roles.outcome], frame.texts[roles.outcome], is_case, kept, request
    )
    notes.append(note)
    absent = [column == ABSENT for column in probabilities]
    meanings[(meanings <= Meaning.EVENT) & np.any(absent, axis=0)] = Meaning.NOT_COMMON
    meanings[np.all(absent[: len(roles.forecasts)], axis=0)] = Meaning.NO_FORECAST
    scored = kept & (meanings <= Meaning.EVENT)
    skipped = np.flatnonzero(kept & ~scored)
    skips = _skips(meanings[skipped], weights[skipped])
    if not scored.any():
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in skips.items())
        raise UserError(f"No case has both a forecast and an outcome (skipped: {reasons}).")

    blocks = timeline = None
    if roles.block is not None:
        labels, blocks = _labelled(frame.texts[roles.block], scored)
        if "" in labels:
            notes.append(f"Cases with no {quoted(names[roles.block])} count as one block.")
    if roles.time is not None and request.holdout is not None:
        name, stamps = names[roles.time], frame.texts[roles.time]
        times = read_times(name, stamps, scored, request.date_order)
        timeline = Timeline(name, stamps.values, times, request.holdout)
    cases = Cases(
        tuple(probabilities[: len(roles.forecasts)]),
        meanings,
        weights,
        None if roles.reference is None else probabilities[-1],
        blocks,
        None if roles.time is None else frame.texts[roles.time].codes,
    )
    parts = []
    if roles.by is not None:
        parts = _parts(names[roles.by], frame.texts[roles.by], kept, cases)
    return Archive(
        names=tuple(names[at] for at in roles.forecasts),
        outcome=names[roles.outcome],
        whole=Selection("", cases if scored.all() else cases.take(scored), skips),
        parts=parts,
        reference=roles.constant if roles.reference is None else names[roles.reference],
        by=None if roles.by is None else names[roles.by],
        block=None if roles.block is None else names[roles.block],
        timeline=timeline,
        notes=(*roles.notes, *notes),
    )


def _holding(column: Texts, value: str) -> Flags:
    """As text first, since version 1.10 is not 1.1; failing that 0.5 finds 0.50."""
    wanted = cells.key(value)
    matches = [cells.key(text) == wanted for text in column.values]
    if not any(matches):
        matches = [cells.is_among(text, [value]) for text in column.values]
    return column.spread(matches, bool)


def _filter(
    names: Sequence[str], frame: Frame, roles: Roles, is_case: Flags
) -> tuple[Flags, list[str]]:
    """Rows pass with any of the values given for a column, in every column given."""
    kept = is_case
    conditions: list[str] = []
    for at in dict.fromkeys(at for at, _ in roles.where):
        column, wanted = frame.texts[at], [value for place, value in roles.where if place == at]
        matching = [kept & _holding(column, value) for value in wanted]
        for value, found in zip(wanted, matching, strict=True):
            if not found.any():
                asked = [*conditions, f"{quoted(names[at])} is {quoted(value)}"]
                raise UserError(
                    f"There is no row where {' and '.join(asked)}. "
                    f"It can be {listing(column.held_by(kept), 12)}."
                )
        conditions.append(f"{quoted(names[at])} is {' or '.join(map(quoted, wanted))}")
        kept = np.logical_or.reduce(matching)
    if not conditions:
        return kept, []
    passed, rows = (int(frame.weights.sum(where=flags)) for flags in (kept, is_case))
    return kept, [f"Kept {passed:,} of {counted(rows, 'row')}, where {' and '.join(conditions)}."]


def _skips(meanings: Integers, weights: Integers) -> dict[str, int]:
    counts = np.bincount(meanings, weights, len(Meaning))
    return {reason: int(counts[meant]) for meant, reason in SKIP_REASONS.items() if counts[meant]}


def _labelled(column: Texts, rows: Flags) -> Labelled:
    """Number the labels that these rows hold. Each goes by its commonest spelling."""
    uses = np.bincount(column.codes[rows], minlength=len(column.values))
    numbers = np.zeros(len(column.values), dtype=np.int32)
    known: dict[str, int] = {}
    labels: list[str] = []
    for code in np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)].tolist():
        text = column.values[code]
        numbers[code] = number = known.setdefault(cells.key(text), len(known))
        if number == len(labels):
            labels.append(text if text.strip() else "")
    return Labelled(labels, numbers[column.codes])


def _parts(name: str, column: Texts, kept: Flags, cases: Cases) -> list[Selection]:
    labels, numbers = _labelled(column, kept)
    check_part_count(name, len(labels))
    rows = np.flatnonzero(kept)
    numbers = numbers[rows].astype(np.int16)
    ends = np.cumsum(np.bincount(numbers))[:-1]
    parts = []
    for label, own in zip(
        labels, np.split(rows[np.argsort(numbers, kind="stable")], ends), strict=True
    ):
        scored = cases.outcomes[own] <= Meaning.EVENT
        skips = _skips(cases.outcomes[own[~scored]], cases.weights[own[~scored]])
        parts.append(Selection(cells.tidy(label) or "(blank)", cases.take(own[scored]), skips))
    return sorted(parts, key=lambda part: _natural_order(part.label))


def _natural_order(label: str) -> tuple[float, str]:
    """Numbers by size, then the rest by their words, with "site 2" before "site 10"."""
    number = cells.figure(label)
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(12), cells.key(label))
    return number.value if number else np.inf, padded
