"""Rows that are not cases: empty rows, totals, footnotes, and the header where files were joined.

A label alone does not settle it, since "total" is also a betting market and "All tests pass" a
question. So a row's place and its figures count too.
"""

from functools import cached_property

import numpy as np

from brier_tui.archives.arrays import Flags, Floats, Integers
from brier_tui.archives.reading import cells
from brier_tui.archives.reading.cells import Meaning
from brier_tui.archives.reading.columns import Roles
from brier_tui.archives.reading.frame import BadCell, Frame, Texts
from brier_tui.archives.reading.outcomes import meaning
from brier_tui.archives.reading.remarks import EMPTY_ROW, NO_LABEL, names_a_total, total_kind
from brier_tui.archives.reading.sheet import Sheet
from brier_tui.archives.request import Request
from brier_tui.pages.text import counted

_FOOT_ROWS = 12
_ROWS_TO_LEARN_FROM = 10_000
_MOST_NAMED = 3
# A spreadsheet saves a figure as it shows it, to two places or so.
_TWO_PLACES, _NO_PLACES = 0.0051, 0.51


def may_hold_totals(frame: Frame, roles: Roles, remarks: Texts) -> bool:
    """Whether a grouped frame has rows that cannot be judged without their order."""
    rows = np.bincount(remarks.codes, frame.weights)
    outcomes = frame.texts[roles.outcome]
    lone = np.bincount(outcomes.codes, frame.weights) == 1
    return any(cells.figure(outcomes.values[code]) for code in np.flatnonzero(lone)) or any(
        label not in ("", EMPTY_ROW) and (label != NO_LABEL or rows[code] <= _FOOT_ROWS)
        for code, label in enumerate(remarks.values)
    )


def case_rows(
    sheet: Sheet, roles: Roles, request: Request, frame: Frame, remarks: Texts, in_order: bool
) -> tuple[Flags, list[str]]:
    """Which rows are cases, and notes on those that are not."""

    def repeats_name(column: Texts, at: int) -> Flags:
        name = cells.key(sheet.names[at])
        return column.each(lambda text: cells.key(text) == name, bool)

    first = roles.forecasts[0]
    is_header = repeats_name(frame.texts[roles.outcome], roles.outcome)
    if is_header.any():
        is_header &= repeats_name(frame.figures[first].others, first)
    is_case = ~(is_header | remarks.each(EMPTY_ROW.__eq__, bool))
    notes = []
    if headers := int(frame.weights[is_header].sum()):
        notes.append(f"Left out {counted(headers, 'repeated header')}.")
    if in_order and is_case.any():
        top = int(is_case.argmax())
        if _gives_units(frame, roles, remarks, top):
            is_case[top] = False
            notes.append("Left out the row of units below the header.")
        totals = _Suspects(roles, request, frame, remarks, is_case).totals()
        is_case[totals] = False
        if len(totals):
            places = ", ".join(sheet.places(totals[:_MOST_NAMED].tolist())).lower()
            more = " and more" * (len(totals) > _MOST_NAMED)
            notes.append(
                f"Left out {counted(len(totals), 'row')} of totals or notes: {places}{more}."
            )
    return is_case, notes


def _gives_units(frame: Frame, roles: Roles, remarks: Texts, row: int) -> bool:
    """Whether the row holds such notes as "%" and "(yes/no)" in place of a case."""
    forecasts, outcome = frame.figures[roles.forecasts[0]], frame.texts[roles.outcome].at(row)
    forecast = forecasts.others.at(row)
    if not np.isnan(forecasts.plain[row]) or cells.figure(forecast) or cells.figure(outcome):
        return False
    if cells.is_missing(forecast):
        return remarks.at(row) == NO_LABEL and {outcome.strip(), forecast.strip()} - {""} == {"-"}
    return forecast.strip().startswith(("(", "[", "%", "0-1")) and cells.outcome(outcome) in (
        Meaning.NO_OUTCOME,
        Meaning.UNREADABLE,
    )


def _last(flags: Flags, most: int) -> Integers:
    """The indices of the last rows flagged, found without indexing a whole large file."""
    start = max(len(flags) - 2 * most, 0)
    if np.count_nonzero(flags[start:]) < most:
        start = 0
    return start + np.flatnonzero(flags[start:])[-most:]


class _Suspects:
    """The `rows` that have a telling label or lie at the foot. Each array has an entry for each."""

    def __init__(
        self, roles: Roles, request: Request, frame: Frame, remarks: Texts, filled: Flags
    ) -> None:
        self._filled, self._request = filled, request
        self._forecasts = frame.figures[roles.forecasts[0]]
        self._outcomes = frame.texts[roles.outcome]
        self._only_figures = set(roles.labels) <= {*roles.probabilities, roles.outcome}
        self._worded = remarks.each(lambda label: label not in ("", NO_LABEL), bool) & filled
        last_rows = _last(filled, _FOOT_ROWS + 1)[1:]
        above_foot = self._worded[: last_rows[0]] if len(last_rows) else self._worded
        self.rows = np.concatenate((np.flatnonzero(above_foot), last_rows))
        self.foot = range(len(self.rows) - len(last_rows), len(self.rows))
        self.labels = Texts(remarks.values, remarks.codes[self.rows])
        self.worded = self._worded[self.rows]
        self.unlabelled = self.labels.each(NO_LABEL.__eq__, bool)
        if np.count_nonzero(remarks.each(NO_LABEL.__eq__, bool)) > self.unlabelled.sum():
            self.unlabelled[:] = False  # cases higher up go without a label too
        outcomes = Texts(self._outcomes.values, self._outcomes.codes[self.rows])
        self.forecast, self.outcome = (
            self._forecasts.plain[self.rows],
            outcomes.each(cells.number, float),
        )
        self.meanings = outcomes.each(lambda text: meaning(text, request), np.int8)
        self.odd = outcomes.spread(self._odd_outcomes(), bool)
        self.impossible = self.odd & (self.meanings != Meaning.TIED)
        self.alone = np.bincount(self.labels.codes)[self.labels.codes] == 1
        others = self._forecasts.others
        self.prose = Texts(others.values, others.codes[self.rows]).each(
            lambda text: not cells.figure(text) and not cells.is_missing(text, request.missing),
            bool,
        )

    def _odd_outcomes(self) -> list[bool]:
        """For each outcome's text, whether it is a number that no case would have."""
        texts, request = self._outcomes.values, self._request
        usual_rows = _last(self._filled & ~self._worded, _ROWS_TO_LEARN_FROM)
        uses = np.bincount(self._outcomes.codes[usual_rows], minlength=len(texts)).tolist()
        in_words = not any(cells.figure(text) and uses[at] > 1 for at, text in enumerate(texts))
        in_words &= any(
            not cells.figure(text) and meaning(text, request) <= Meaning.EVENT for text in texts
        )
        named = (*request.events, *request.non_events, *request.missing)
        return [
            bool(cells.figure(text))
            and not cells.is_among(text, named)
            and (in_words or (cells.outcome(text) > Meaning.EVENT and uses[at] < 2))
            for at, text in enumerate(texts)
        ]

    def totals(self) -> Integers:
        found = self._labelled_totals() if self.worded.any() else np.zeros(len(self.rows), bool)
        # From the last row up, until a row that must be a case.
        undecided: list[int] = []
        for at in reversed(self.foot):
            if found[at] or self._ends_the_table(at):
                found[[at, *undecided]] = True
            elif self.odd[at] or (self.worded[at] and self.meanings[at] > Meaning.EVENT):
                undecided.append(at)
            elif self.meanings[at] <= Meaning.EVENT:
                break
        return self.rows[found]

    def _labelled_totals(self) -> Flags:
        """Rows of a kind, such as Subtotal, of which none must be a case."""
        kinds = Texts.of(map(total_kind, self.labels.values))
        kind = kinds.codes[self.labels.codes]
        named = kinds.each(bool, bool)[self.labels.codes]
        exact = self.labels.each(names_a_total, bool)
        possible = (self.meanings <= Meaning.EVENT) & ~self.odd & ~np.isnan(self.forecast)
        must_be_case = possible & ~self._adds_up(np.where(exact, _NO_PLACES, _TWO_PLACES))
        of_cases = np.bincount(kind, must_be_case)[kind] > 0
        says_total = exact & self.labels.each(lambda label: "total" in label.lower(), bool)
        return np.asarray(named & (~of_cases | self.impossible) | says_total & self.alone)

    def _ends_the_table(self, at: int) -> bool:
        """Whether a row with no case below it is a total or a footnote."""
        if self.prose[at]:
            return bool(self.worded[at] or self.meanings[at] == Meaning.NO_OUTCOME)
        if self.worded[at] or self.unlabelled[at]:
            return bool(
                (self.alone[at] and names_a_total(self.labels.at(at)))
                or (self.worded[at] and self.impossible[at])
                or ((self.alone[at] or self.unlabelled[at]) and self._adds_up(_NO_PLACES)[at])
            )
        if self.impossible[at]:
            return bool(self._adds_up(_TWO_PLACES)[at])
        # With no label to go by, only the sums of a file with one event could pass for a case.
        if self._only_figures and self.outcome[at] == 1 and self._sums_one_event(at):
            raise BadCell(
                int(self.rows[at]),
                "this last row holds the sum of each column, so it may be a totals row. "
                "Delete it if it is, and move it up if it is a case.",
            )
        return False

    def _sums_one_event(self, at: int) -> bool:
        above = self._filled[: self.rows[at]]
        if np.count_nonzero(self._events[: len(above)] & above) != 1:
            return False
        forecasts = self._forecasts.plain[: len(above)][above]
        return bool(
            (forecasts > 0).sum() > 2 and np.isclose(np.nansum(forecasts), self.forecast[at])
        )

    @cached_property
    def _meanings(self) -> Integers:
        return self._outcomes.each(lambda text: meaning(text, self._request), np.int8)

    @cached_property
    def _events(self) -> Flags:
        return np.asarray(self._meanings == Meaning.EVENT)

    def _adds_up(self, tolerance: Floats | float) -> Flags:
        """Whether the forecast and the outcome are the sum or the mean of other rows'."""
        forecast_gap, outcome_gap = self._gaps
        near = np.where(self.forecast > 1, _NO_PLACES, _TWO_PLACES)
        blank = np.isnan(self.forecast) & self.impossible
        fits = (blank | (forecast_gap < near)) & (outcome_gap < tolerance)
        return np.asarray(fits.any(axis=0))

    @cached_property
    def _gaps(self) -> tuple[Floats, Floats]:
        cases = self._filled & ~self._worded
        cases[self.rows[self.odd | self.unlabelled]] = False
        forecasts = self._forecasts.plain
        return (
            self._gap(self.forecast, forecasts, cases & (np.abs(forecasts) < 1e9)),
            self._gap(self.outcome, self._events, cases & (self._meanings <= Meaning.EVENT)),
        )

    def _gap(self, written: Floats, column: Floats | Flags, counted_rows: Flags) -> Floats:
        """How far each figure is from summing up the file, and the rows since the last label."""
        starts = np.concatenate(([0], np.maximum.accumulate(self.rows * self.worded)[:-1]))
        sums, counts = (
            np.concatenate(([0], np.where(counted_rows, terms, 0).cumsum()))
            for terms in (column, 1)
        )
        gaps = []
        for start, end in ((0, -1), (starts, self.rows)):
            total, count = sums[end] - sums[start], counts[end] - counts[start]
            figures = (total, total / np.maximum(count, 1))
            gaps.append(np.where(count, np.min([abs(written - it) for it in figures], 0), np.inf))
        return np.array(gaps)
