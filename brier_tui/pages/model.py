"""The parts of a page. All are frozen and hashable, so that drawings of them can be cached."""

from typing import Literal, NamedTuple

Tone = Literal["text", "dim", "accent", "good", "bad", "warn", "one", "two", "three", "four"]
SERIES_TONES: tuple[Tone, ...] = ("one", "two", "three", "four")


class Action(NamedTuple):
    """Something the user did. A key, a click and a line in plain mode all become one of these."""

    name: str
    text: str = ""
    at: tuple[int, ...] = ()


class Note(NamedTuple):
    """A paragraph of feedback. Its sign or its words carry the meaning that its tone colours."""

    text: str
    tone: Tone = "text"


class Text(NamedTuple):
    """Paragraphs in a pane. With `scroll` set, it shows from that paragraph and need not fit."""

    title: str
    notes: tuple[Note, ...]
    scroll: int | None = None


class Table(NamedTuple):
    """`align` has an l or an r for each column; by default only the first is set left.

    A table that is laid `across` has a column for each record, to save rows. With `scroll` set,
    it shows from that row and need not fit.
    """

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
    align: str = ""
    highlight: int | None = None
    across: bool = False
    scroll: int | None = None


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]


class Series(NamedTuple):
    """A `line` joins its points and a `guide` is a faint line. `points` draws each point's mark.

    A `band` takes its points in pairs, the low and the high end of an upright range. A labelled
    series is named in the legend.
    """

    kind: Literal["line", "guide", "points", "band"]
    points: tuple[tuple[float, float], ...]
    label: str = ""
    tone: Tone = "one"
    marks: tuple[str, ...] = ()


class Chart(NamedTuple):
    """`table` holds the same facts for those who cannot see the picture."""

    title: str
    x: Axis
    y: Axis
    series: tuple[Series, ...]
    table: Table


class Bar(NamedTuple):
    label: str
    start: float
    end: float
    figure: str
    tone: Tone = "one"
    hollow: bool = False


class Bars(NamedTuple):
    """Level bars on a scale from 0 to `high`."""

    title: str
    bars: tuple[Bar, ...]
    high: float
    note: str = ""


class Histogram(NamedTuple):
    title: str
    axis: str
    labels: tuple[str, ...]
    counts: tuple[int, ...]
    note: str = ""


class GridRow(NamedTuple):
    """A group as issued. `cells` are its records, or one phrase where it has only counts."""

    name: str
    cells: tuple[str, ...]
    forecast: str
    key: str = ""


class Grid(NamedTuple):
    """The ledger. `steps` are the forecasts on offer; `room` is the cells to keep space for.

    A row without cells is the place where a group can be added.
    """

    title: str
    rows: tuple[GridRow, ...]
    steps: tuple[str, ...] = ()
    cursor: tuple[int, int] | None = None
    merged: bool | None = None
    room: int = 0
    note: str = ""


class Slider(NamedTuple):
    label: str
    values: tuple[str, ...]
    chosen: int


class Dials(NamedTuple):
    title: str
    sliders: tuple[Slider, ...]
    cursor: int | None = None


class Item(NamedTuple):
    """A menu line. `sign` is drawn before the label, and `detail` after it says so in words."""

    label: str
    detail: str = ""
    sign: str = ""
    tone: Tone = "text"
    heading: str = ""


class Menu(NamedTuple):
    """A list that scrolls to keep its cursor in view. `pick` counts its items from `first`.

    A list that takes no keys has no cursor, and may point at a `current` item instead.
    """

    title: str
    items: tuple[Item, ...]
    cursor: int | None = None
    note: str = ""
    first: int = 0
    current: int | None = None


Panel = Text | Table | Chart | Bars | Histogram | Grid | Dials | Menu

Mark = Literal["", "right", "wrong", "unsure"]


class Field(NamedTuple):
    """A one-row input. `caret` is set on the active one; typing replaces `selected` text."""

    label: str
    text: str = ""
    mark: Mark = ""
    caret: int | None = None
    selected: bool = False
    lead: str = ""


class Option(NamedTuple):
    """A line of a task: an option to choose, an item to sort into `category`, or a goal to meet."""

    text: str
    chosen: bool = False
    mark: Mark = ""
    category: str = ""


class Form(NamedTuple):
    """The pane in which the user answers and is answered.

    `caption` explains the active field and `echo` says how its text is read. `room` is the rows
    kept for notes; `more` notes follow where they fit.
    """

    title: str
    prompt: str = ""
    fields: tuple[Field, ...] = ()
    options: tuple[Option, ...] = ()
    categories: tuple[str, ...] = ()
    goals: tuple[Option, ...] = ()
    cursor: int | None = None
    caption: str = ""
    echo: str = ""
    notes: tuple[Note, ...] = ()
    more: tuple[Note, ...] = ()
    room: int = 2
    tone: Tone = "dim"


class Hint(NamedTuple):
    """A key that applies now: its action's name, and other words than the key table's if needed."""

    action: str
    label: str = ""
    key: str = ""


# An outline's items are numbered past any options or lessons, since all are picked by clicking.
FIRST_OF_OUTLINE = 1000


class Page(NamedTuple):
    """One screenful. With `typing`, letters are text. A `dialog` is drawn as one small card.

    `outline` shows in a wide window only, and each `spare` panel only where there is room for it.
    """

    title: str
    status: str = ""
    prose: tuple[str, ...] = ()
    bench: tuple[Panel, ...] = ()
    form: Form | None = None
    hints: tuple[Hint, ...] = ()
    outline: Menu | None = None
    typing: bool = False
    notice: str = ""
    most_columns: int = 3
    spare: tuple[Panel, ...] = ()
    dialog: bool = False
