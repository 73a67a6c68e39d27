"""Which column plays which part: as the user named them, or where only one choice is plausible."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from brier_tui.archives.reading import cells
from brier_tui.archives.reading.cells import Meaning, listing, quoted
from brier_tui.archives.reading.dates import is_date
from brier_tui.archives.request import MOST_FORECASTERS, MOST_PARTS, Request
from brier_tui.errors import UserError

_FORECAST_NAME = re.compile(
    r"forecast|fcst|prob|chance|confiden|credence|predict|likel|percent|%|\bp(op|red|ct)?\b"
)
_OUTCOME_NAME = re.compile(
    r"outcome|result|resolution|observ|actual|happen|occur|correct\b|\bwin(flag|ner)\b|\b(obs|y)\b"
)
_OTHER_NAME = re.compile(
    r"brier|\b(loss|error|id|index|count|n|year|month|week|day|hour|lead|age|round|unnamed"
    r"|temp|temperature|mm|odds)$"
)
_TEXTS_TO_TRY = 200
_LABEL_COLUMNS = 3
_MOST_OUTCOME_LABELS = 40


class Roles(NamedTuple):
    """Columns by index. `labels` are those in which a totals row would announce itself."""

    forecasts: tuple[int, ...]
    outcome: int
    reference: int | None = None
    constant: float | None = None
    by: int | None = None
    block: int | None = None
    time: int | None = None
    where: tuple[tuple[int, str], ...] = ()
    labels: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def probabilities(self) -> tuple[int, ...]:
        return self.forecasts if self.reference is None else (*self.forecasts, self.reference)


class Column:
    """A column's name and a sample of its filled cells."""

    def __init__(self, index: int, name: str, sample: Counter[str], request: Request) -> None:
        self.index, self.name, self._events = index, name, request.events
        self.words = re.sub(r"[\W\d_]+", " ", name.casefold()).strip() + "%" * ("%" in name)
        common = sample.most_common(_TEXTS_TO_TRY)
        self.filled = {text: n for text, n in common if not cells.is_missing(text, request.missing)}

    def mostly(self, test: Callable[[str], object]) -> bool:
        """A stray cell or a totals row must not hide a column: the error for it says more."""
        passed = sum(count for text, count in self.filled.items() if test(text))
        strays = sum(self.filled.values()) - passed
        return strays < passed and strays <= max(1, passed / 10)

    def within(self, top: float) -> bool:
        def fits(text: str) -> bool:
            number = cells.figure(text)
            return number is not None and 0 <= number.value <= (100 if number.percent else top)

        return self.mostly(fits)

    @property
    def named_as_outcome(self) -> bool:
        return bool(_OUTCOME_NAME.search(self.words))

    @property
    def named_as_forecast(self) -> bool:
        return bool(_FORECAST_NAME.search(self.words)) and not self.named_as_outcome

    @property
    def holds_outcomes(self) -> bool:
        if self._events:
            return any(cells.is_among(text, self._events) for text in self.filled)
        return self.holds_flags

    @property
    def holds_flags(self) -> bool:
        """Whether it reads as outcomes with no --event, as 0 and 1 do."""
        meanings: Counter[Meaning] = Counter()
        for text, count in self.filled.items():
            meanings[cells.outcome(text)] += count
        decided = meanings[Meaning.EVENT] + meanings[Meaning.NO_EVENT]
        return decided > meanings[Meaning.TIED] + meanings[Meaning.UNREADABLE] and self.mostly(
            lambda text: cells.outcome(text) != Meaning.UNREADABLE
        )

    @property
    def may_hold_labels(self) -> bool:
        """Whether --event could make outcomes of it, as of Win and Loss."""
        few = 1 < len(self.filled) <= _MOST_OUTCOME_LABELS
        return few and not self.mostly(cells.figure) and not self.mostly(is_date)

    @property
    def counts_rows(self) -> bool:
        texts = list(self.filled)[:10]
        runs = ([str(first + at) for at in range(len(texts))] for first in (0, 1))
        return len(texts) > 2 and texts in runs


def find_column(names: Sequence[str], wanted: str) -> int | None:
    """The column with this name, in any letter case unless two differ only by that."""
    matches = [at for at, name in enumerate(names) if name == wanted] or [
        at for at, name in enumerate(names) if cells.key(name) == cells.key(wanted)
    ]
    if len(matches) > 1:
        raise UserError(f"{len(matches)} columns are named {quoted(wanted)}. Rename all but one.")
    return matches[0] if matches else None


def assign_roles(names: Sequence[str], samples: Sequence[Counter[str]], request: Request) -> Roles:
    def named(wanted: str) -> int:
        found = find_column(names, wanted)
        if found is None:
            raise UserError(f"There is no column {quoted(wanted)}. The file has {listing(names)}.")
        return found

    def optional(wanted: str | None) -> int | None:
        return None if wanted is None else named(wanted)

    columns = [Column(at, name, samples[at], request) for at, name in enumerate(names)]
    forecasts = tuple(dict.fromkeys(map(named, request.forecasts)))
    if len(forecasts) > MOST_FORECASTERS:
        raise UserError(f"At most {MOST_FORECASTERS} forecasters can be compared at once.")
    outcome, by, block, time = map(
        optional, (request.outcome, request.by, request.block, request.time)
    )
    reference, constant = _reference(names, request.reference)
    where = tuple((named(name), value) for name, value in _conditions(names, request.where))
    if by is not None and not where:
        # The sample often settles it, before a long scan.
        check_part_count(names[by], len(set(map(cells.key, samples[by])) - {""}))
    taken = {*forecasts, outcome, reference, by, block, time}
    free = [column for column in columns if column.index not in taken]
    guessed, faults = [], []
    if outcome is None:
        choices = outcome_choices(free)
        faults += _unless_single(choices, "outcome", names)
        guessed += [f"outcomes from {quoted(column.name)}" for column in choices]
        outcome = choices[0].index if len(choices) == 1 else -1
    if not forecasts:
        choices = _forecast_choices([column for column in free if column.index != outcome])
        faults = _unless_single(choices, "forecast", names) + faults
        guessed = [f"forecasts from {quoted(column.name)}" for column in choices] + guessed
        forecasts = tuple(column.index for column in choices)
        if not faults:
            faults = _confidence_in_a_call(choices[0], columns[outcome], free)
    if faults:
        raise UserError("\n".join(faults))
    if outcome in (*forecasts, reference):
        raise UserError(f"{quoted(names[outcome])} cannot be both a forecast and the outcome.")
    notes = [f"Took {' and '.join(guessed)}."] if guessed else []
    if request.holdout is not None and time is None:
        time = _date_column(columns)
    if block is None:
        notes += _repeated_questions(columns)
    notes += _pooled_people([it for it in free if it.index not in dict(where)])
    notes += (
        f"Each row counts once: {quoted(column.name)} is not taken as a weight."
        for column in free
        if column.words in ("count", "weight", "cases", "n", "frequency")
    )
    labels = (it.index for it in columns if it.index == 0 or not it.mostly(cells.figure))
    return Roles(
        *(forecasts, outcome, reference, constant, by, block, time, where),
        labels=tuple(labels)[:_LABEL_COLUMNS],
        notes=tuple(notes),
    )


def check_part_count(name: str, count: int) -> None:
    if count > MOST_PARTS:
        raise UserError(f"--by takes at most {MOST_PARTS:,} values, and {quoted(name)} has more.")


def outcome_choices(columns: Sequence[Column]) -> list[Column]:
    plausible = [it for it in columns if not it.named_as_forecast and it.holds_outcomes]
    named = [it for it in columns if it.named_as_outcome]
    return (
        [it for it in columns if cells.key(it.name) == "outcome"]
        or [it for it in plausible if it.named_as_outcome]
        # Any flag holds true and false, so a result in other words is its rival.
        or (plausible and plausible + [it for it in named if it.may_hold_labels])
        or [it for it in named if not it.mostly(is_date)]
    )


def _forecast_choices(columns: Sequence[Column]) -> list[Column]:
    exact = [it for it in columns if cells.key(it.name) == "forecast"]
    if any(cells.figure(text) for it in exact for text in it.filled):
        return exact
    columns = [it for it in columns if not _OTHER_NAME.search(it.words)]
    plausible = [
        it
        for it in columns
        if (it.named_as_forecast or not (it.holds_flags or it.counts_rows)) and it.within(100)
    ]
    # Many things run from 0 to 100, so such a column is no rival to one named as a forecast.
    if any(it.named_as_forecast for it in plausible):
        return [it for it in plausible if it.named_as_forecast or it.within(1)]
    named = [it for it in columns if it.named_as_forecast and it.mostly(cells.figure)]
    return plausible or named or exact


def _confidence_in_a_call(forecast: Column, outcome: Column, others: Sequence[Column]) -> list[str]:
    """Being 90% sure of "no" is a forecast of 10%."""
    if "confiden" not in forecast.words or re.search("correct|right", outcome.words):
        return []
    return [
        f"{quoted(forecast.name)} may be confidence in the call in {quoted(call.name)}, and not "
        "the chance of the event. If so, the outcome must say whether the call was right. If not, "
        "name it with --forecast."
        for call in others
        if call is not forecast
        and call.named_as_forecast
        and (call.holds_flags or call.holds_outcomes)
    ][:1]


def _unless_single(choices: Sequence[Column], part: str, names: Sequence[str]) -> list[str]:
    if not choices:
        return [f"No column looks like {part}s. Name one of {listing(names)} with --{part}."]
    candidates = listing([column.name for column in choices])
    return [f"The {part}s could be {candidates}. Choose with --{part}."] if choices[1:] else []


def _reference(names: Sequence[str], wanted: str | None) -> tuple[int | None, float | None]:
    if wanted is None:
        return None, None
    column = find_column(names, wanted)
    if column is not None:
        return column, None
    constant = cells.number(wanted)
    if constant is not None and 0 <= constant <= 1:
        return None, constant
    raise UserError(
        f"--reference takes a probability, such as 0.3 or 30%, or one of {listing(names)}; "
        f"{quoted(wanted)} is neither."
    )


def _conditions(names: Sequence[str], conditions: Sequence[str]) -> list[tuple[str, str]]:
    """Split each COLUMN=VALUE, where both the name and the value may hold an equals sign."""
    pairs = []
    for text in conditions:
        splits = [(text[:at], text[at + 1 :]) for at, mark in enumerate(text) if mark == "="]
        if not splits:
            raise UserError(f"--where takes COLUMN=VALUE, and {quoted(text)} has no equals sign.")
        known = (pair for pair in splits if find_column(names, pair[0]) is not None)
        pairs.append(next(known, splits[0]))
    return pairs


def _date_column(columns: Sequence[Column]) -> int:
    dated = [
        it
        for it in columns
        # Spreadsheets and databases also keep dates as counts of days or seconds.
        if it.mostly(is_date) or (it.words in ("date", "timestamp") and it.mostly(cells.figure))
    ]
    if len(dated) == 1:
        return dated[0].index
    found = f"dates in {listing([it.name for it in dated])}" if dated else "no column of dates"
    raise UserError(
        f"--holdout needs the order of the cases, and the file has {found}. Name the column that "
        "orders them with --time: row order will not do, as files are often newest first."
    )


def _repeated_questions(columns: Sequence[Column]) -> list[str]:
    """Forecasting sites export a row for each update of a question."""
    return [
        f"Rows share a {quoted(column.name)}, so they are not independent: consider --block."
        for column in columns
        if column.words in ("question", "question title", "question id")
        and max(column.filled.values(), default=0) > 1
    ][:1]


def _pooled_people(columns: Sequence[Column]) -> list[str]:
    """A site's export also holds other people's forecasts on the user's questions."""
    return [
        f"Every {quoted(column.name)} is scored as one forecaster: consider --where or --by."
        for column in columns
        if column.words in ("forecast created by", "forecaster", "user", "username")
        and len(column.filled) > 1
        and not column.mostly(cells.figure)
    ][:1]
