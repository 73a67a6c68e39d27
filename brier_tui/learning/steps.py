"""A lesson as data: steps, their benches and their tasks. Texts are templates with {formulas}."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from brier_tui.learning.formulas import Scope, Source
from brier_tui.learning.ledger import Ledger


class Dial(NamedTuple):
    """`settings` are what its name stands for, and `labels` how each is shown."""

    name: str
    label: str
    labels: tuple[str, ...]
    settings: tuple[Source | Fraction, ...]
    start: int


class Range(NamedTuple):
    label: str
    low: Fraction
    high: Fraction


class Part(NamedTuple):
    """One pane of a bench. Each kind uses only some of the settings."""

    kind: str
    title: str = ""
    of: Source = "ledger"
    show: str = "always"
    note: str = ""
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    align: str = ""
    across: bool = False
    pooled: bool = True
    bands: bool = False
    isotonic: bool = False
    text: str = ""
    curves: tuple[tuple[str, str], ...] = ()
    x: Range | None = None
    y: Range | None = None
    at: str = ""


class Slip(NamedTuple):
    """A mistake that one lesson names for itself."""

    id: str
    value: str
    advice: str


class Entry(NamedTuple):
    """A number to enter. An answer that also fits one of its `rivals` needs more digits."""

    label: str
    value: str
    lead: str = ""
    caption: str = ""
    hints: tuple[str, ...] = ()
    working: str = ""
    rivals: tuple[str, ...] = ()
    slips: tuple[Slip, ...] = ()


class Choice(NamedTuple):
    text: str
    right: str
    why: str
    mistake: str = ""
    report: str = ""


class Sortable(NamedTuple):
    """`whys` says, for each category in turn, why the item does not belong there."""

    text: str
    category: int
    whys: tuple[str, ...]
    mistake: str = ""


class Goal(NamedTuple):
    text: str
    test: str
    otherwise: str = ""


class Witness(NamedTuple):
    """A bench that meets the goals. What it leaves out stays as the step opens."""

    ledger: Source | None = None
    merged: bool | None = None
    dials: tuple[tuple[int, int], ...] = ()


class Task(NamedTuple):
    """Goals alone make a building task. With another kind, they set the bench up for it."""

    ask: str
    entries: tuple[Entry, ...] = ()
    choices: tuple[Choice, ...] = ()
    categories: tuple[str, ...] = ()
    sortables: tuple[Sortable, ...] = ()
    goals: tuple[Goal, ...] = ()
    witness: Witness = Witness()
    predict: bool = False
    hints: tuple[str, ...] = ()
    solution: str = ""
    after: str = ""
    catches: tuple[str, ...] = ()
    report_heading: str = ""
    report: str = ""

    @property
    def answer_count(self) -> int:
        return len(self.entries) or len(self.sortables) or int(bool(self.choices))

    @property
    def row_count(self) -> int:
        """The places that the cursor can be in."""
        return len(self.entries) + len(self.sortables) + len(self.choices)


class Work(NamedTuple):
    """All that a learner can change and that marking looks at."""

    ledger: Ledger
    dials: tuple[int, ...]
    answers: tuple[str, ...]


class Step(NamedTuple):
    """`opening.ledger` is empty unless it can be edited: otherwise `ledger` follows the dials."""

    id: str
    title: str
    prose: tuple[str, ...]
    definitions: Mapping[str, Source]
    ledger: Source
    edits: frozenset[str]
    forecasts: tuple[Fraction, ...]
    dials: tuple[Dial, ...]
    bench: tuple[Part, ...]
    task: Task | None
    style: str
    opening: Work

    def scope(self, work: Work) -> Scope:
        settings = {d.name: d.settings[at] for d, at in zip(self.dials, work.dials, strict=True)}
        ledgers = {"ledger": work.ledger if self.edits else self.ledger, "start": self.ledger}
        return Scope({**self.definitions, **settings, **ledgers}, self.style)
