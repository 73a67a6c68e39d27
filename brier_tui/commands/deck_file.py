"""Reading --deck FILE: which columns are the outcome, the professional's forecast and the cues."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

import numpy as np

from brier_tui.archives.groups import ONE
from brier_tui.archives.reading import cells
from brier_tui.archives.reading.cells import SKIP_REASONS, Meaning, listing, quoted
from brier_tui.archives.reading.columns import Column, find_column, outcome_choices
from brier_tui.archives.reading.frame import BadCell, Figures, Texts
from brier_tui.archives.reading.outcomes import read_outcomes
from brier_tui.archives.reading.probabilities import ABSENT, read_probabilities
from brier_tui.archives.reading.table import read_table
from brier_tui.archives.request import Request
from brier_tui.errors import UserError
from brier_tui.learning.game.deck import Deck
from brier_tui.learning.game.giveaways import Cue, giveaways, settles
from brier_tui.learning.game.table_deck import MOST_CUES, Case, table_deck

MOST_CARDS = 50_000
# Cues are sought among so many columns, and so many rows tell whether they give anything away.
_COLUMNS_TRIED, _ROWS_TRIED = 24, 2000
# Stricter than the audit, since "humidity %" and "forecast high" are cues here.
_PROBABILITY_NAME = re.compile(
    r"prob|chance|likel|professional|\bpop\b|^forecast( percent| pct)?%?$"
)


def _is_of(forecast: Column, outcome: Column) -> bool:
    """As prob1 is of prob1_outcome."""
    words, within = (set(re.findall(r"[^\W_]+", it.name.casefold())) for it in (forecast, outcome))
    return words <= within


class DeckFile:
    def __init__(self, path: Path, request: Request) -> None:
        self.path, self.request = path, request
        self.table = read_table(path, MOST_CARDS)
        if not self.table.rows:
            raise UserError(f"{path.name} has no rows to play.")
        self.cells = list(zip(*self.table.rows, strict=True))
        self.columns = [
            Column(at, name, Counter(self.cells[at]), request)
            for at, name in enumerate(self.table.header)
        ]
        self._all = np.ones(len(self.table.rows), dtype=bool)

    def _named(self, name: str) -> Column:
        at = find_column(self.table.header, name)
        if at is None:
            raise UserError(
                f"There is no column {quoted(name)}. The file has {listing(self.table.header)}."
            )
        return self.columns[at]

    def _outcome(self) -> Column:
        if self.request.outcome is not None:
            return self._named(self.request.outcome)
        choices = outcome_choices(self.columns)
        if choices and (side := self._side(choices)):
            return side
        names = listing([it.name for it in choices or self.columns])
        raise UserError(f"The outcomes could be {names}. Choose with --outcome.")

    def _side(self, choices: Sequence[Column]) -> Column | None:
        """Of columns that record one result, the one that any forecasts are forecasts of."""
        first, *others = (
            [int(cells.outcome(text) == Meaning.EVENT) for text in self.cells[it.index]]
            for it in choices
        )
        if not all(any(first) and settles(self.cells[it.index], first) for it in choices[1:]):
            return None
        forecasts = list(map(self._named, self.request.forecasts)) or self._probabilities()
        if not forecasts or all(other == first for other in others):
            return choices[0]
        return next((it for it in choices if any(_is_of(p, it) for p in forecasts)), None)

    def _probabilities(self) -> list[Column]:
        return [
            it
            for it in self.columns
            if it.named_as_forecast and _PROBABILITY_NAME.search(it.words) and it.within(100)
        ]

    def _professional(self, outcome: Column) -> Column | None:
        if self.request.forecasts:
            return self._named(self.request.forecasts[0])
        choices = [it for it in self._probabilities() if it is not outcome]
        choices = [it for it in choices if _is_of(it, outcome)] or choices
        if len(choices) > 1:
            names = listing([it.name for it in choices])
            raise UserError(
                f"The professional's forecasts could be {names}. Choose with --forecast."
            )
        return next(iter(choices), None)

    def _forecasts(self, column: Column) -> tuple[list[Fraction | None], str]:
        figures = Figures(np.full(len(self._all), np.nan), Texts.of(self.cells[column.index]))
        forecasts, scale = read_probabilities(
            column.name, figures, self._all.astype(np.int64), self._all, self._all, self.request
        )
        exact = [None if p == ABSENT else Fraction(p, ONE) for p in forecasts.tolist()]
        return exact, f"The professional is {quoted(column.name)} ({scale})."

    def _cues(
        self, taken: Sequence[Column | None], played: dict[int, int]
    ) -> tuple[list[int], str]:
        """The columns to show, and words for those that are withheld."""
        free = [it for it in self.columns if it not in taken and it.filled]
        hidden = [it for it in free if it.named_as_outcome or it in self._probabilities()]
        tried = [it for it in free if it not in hidden][:_COLUMNS_TRIED]
        rows = list(played)[:: -(-len(played) // _ROWS_TRIED)]
        samples = []
        for column in tried:
            texts = [cells.key(self.cells[column.index][row]) for row in rows]
            numbers = list(map(cells.number, texts)) if column.mostly(cells.figure) else []
            samples.append(Cue(column.name, texts, numbers))
        leaking = giveaways(samples, [played[row] for row in rows])
        hidden += [it for it in tried if it.name in leaking]
        names = listing([it.name for it in hidden], 8)
        withheld = f"Withheld, as they could give the answer away: {names}. " * bool(hidden)
        shown = [it.index for it in tried if it not in hidden and not it.counts_rows]
        if not shown:
            raise UserError(f"No column is left to show as a cue. {withheld}Name one with --cue.")
        return shown[:MOST_CUES], f"{withheld}Choose up to {MOST_CUES} cues yourself with --cue."

    def deck(self, wanted_cues: Sequence[str]) -> Deck:
        outcome, lines = self._outcome(), self.table.lines
        professional, written = self._professional(outcome), self.cells[outcome.index]
        if professional is outcome:
            raise UserError(f"{quoted(outcome.name)} cannot be both a forecast and the outcome.")
        forecasts: list[Fraction | None] = [None] * len(lines)
        try:
            meanings, labels = read_outcomes(
                outcome.name, Texts.of(written), self._all, self._all, self.request
            )
            about = [labels]
            if professional:
                forecasts, scale = self._forecasts(professional)
                absent = np.array([forecast is None for forecast in forecasts])
                meanings[absent] = Meaning.NO_FORECAST
                about.append(scale)
        except BadCell as bad:
            raise UserError(f"{self.path.name}, line {lines[bad.row]}: {bad}") from None
        played = {row: y for row, y in enumerate(meanings.tolist()) if y <= Meaning.EVENT}
        if len(set(played.values())) < 2:
            raise UserError(f"A deck needs both events and non-events. {labels}")
        if skips := Counter(SKIP_REASONS[y] for y in meanings.tolist() if y > Meaning.EVENT):
            about.append(f"Left out: {', '.join(f'{n:,} {why}' for why, n in skips.items())}.")
        shown = list(dict.fromkeys(self._named(name).index for name in wanted_cues))
        if outcome.index in shown or len(shown) > MOST_CUES:
            raise UserError(f"--cue takes up to {MOST_CUES} columns, and not the outcome's.")
        if not shown:
            shown, withheld = self._cues((outcome, professional), played)
            about.append(withheld)
        cases = [
            Case(
                f"{self.path.name} line {lines[row]}",
                tuple(self.table.rows[row][at] for at in shown),
                event,
                written[row],
                forecasts[row],
            )
            for row, event in played.items()
        ]
        return table_deck(outcome.name, [self.table.header[at] for at in shown], cases, about)
