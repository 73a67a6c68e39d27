"""A page as blocks of plain lines. Charts become their tables, and every sign becomes a word."""

from collections.abc import Iterator

from brier_tui.pages.keys import spelled
from brier_tui.pages.model import (
    Bars,
    Chart,
    Dials,
    Form,
    Grid,
    Histogram,
    Menu,
    Page,
    Panel,
    Table,
    Text,
)
from brier_tui.pages.text import unmarked

Block = tuple[str, ...]

_MARKS = {"": "", "right": " (right)", "wrong": " (wrong)", "unsure": " (not marked)"}
_WORDS = {
    "✓ ": "",
    "✗ ": "Wrong. ",
    "• ": "- ",
    "★ short": "short",
    " ★": " (short course)",
    " · ": ": ",
    " → ": " to ",
    "×": "*",
    "↑ and Space": "flip",
    "Space flips": "flip GROUP CASE flips",
}
_COMMANDS_OF = {
    "choose": "flip GROUP CASE",
    "cycle": "a (or b, c, d) cycles a forecast; a VALUE sets it",
    "back": "back",
}


def _table(table: Table) -> Iterator[str]:
    """Each cell comes with its heading, since columns mean nothing when read aloud."""
    for first, *cells in table.rows:
        if not table.header:
            yield f"{first}: {', '.join(cells)}" if cells else first
            continue
        named = (
            f"{name} {cell.strip()}" for name, cell in zip(table.header[1:], cells, strict=True)
        )
        yield f"{table.header[0]} {first}".strip() + f": {', '.join(named)}"
    yield table.note


def _turned(table: Table) -> Table:
    """A table that was laid across to save rows reads better a column at a time."""
    header, *rows = zip(table.header, *table.rows, strict=True)
    return table._replace(header=header, rows=tuple(rows))


def _body(panel: Panel) -> Iterator[str]:
    if isinstance(panel, Chart):
        yield from _table(panel.table)
    elif isinstance(panel, Table):
        yield from _table(_turned(panel) if panel.across else panel)
    elif isinstance(panel, Text):
        yield from (unmarked(note.text) for note in panel.notes)
    elif isinstance(panel, Bars):
        yield from (f"{bar.label.strip()}: {bar.figure}" for bar in panel.bars)
        yield panel.note
    elif isinstance(panel, Histogram):
        counts = zip(panel.labels, panel.counts, strict=True)
        yield from (f"{panel.axis} {label}: {count}" for label, count in counts if count)
        yield panel.note
    elif isinstance(panel, Grid):
        for row in filter(lambda row: row.cells, panel.rows):
            yield f"{row.name}: outcomes {' '.join(row.cells)}, forecast {row.forecast}"
        if panel.merged is not None:
            yield f"Merge is on: {panel.note}" if panel.merged else "Merge is off"
    elif isinstance(panel, Dials):
        for number, (label, values, chosen) in enumerate(panel.sliders, 1):
            shown = values if len(values) <= 8 else (*values[:2], f"and so on to {values[-1]}")
            yield f"Dial {number}, {label}: {values[chosen]} (of {', '.join(shown)})"
    else:
        yield from _menu(panel)


def _menu(menu: Menu) -> Iterator[str]:
    for number, item in enumerate(menu.items, menu.first + 1):
        yield item.heading
        label = item.label.strip().removeprefix(f"{number} ")
        yield f"{number}. {label}" + (f", {item.detail.strip()}" if item.detail.strip() else "")
    yield menu.note


def _form(form: Form) -> list[list[str]]:
    asking = [f"{form.title.partition(' · ')[0]}: {unmarked(form.prompt)}".strip(" :")]
    goals = [f"Goal: {unmarked(goal.text)}{_MARKS[goal.mark]}" for goal in form.goals]
    options = [f"{at}. {unmarked(option.text)}" for at, option in enumerate(form.options, 1)]
    if form.fields:
        options = [f"Answer: {', '.join(field.label for field in form.fields)}"]
    marked = [f"{f.label} {f.text}{_MARKS[f.mark]}" for f in form.fields if f.mark]
    marked += [
        f"Line {at}, {option.category}{_MARKS[option.mark]}"
        for at, option in enumerate(form.options, 1)
        if option.mark and form.categories
    ]
    notes = [unmarked(note.text).removeprefix("? ") for note in (*form.notes, *form.more)]
    return [asking, goals, options, [*marked, *notes]]


def commands(page: Page) -> str:
    """What can be typed here."""
    offers = []
    for hint in page.hints:
        key, label = spelled(hint)
        if hint.action == "resize":
            offers.append("set DIAL VALUE" if label == "dial" else "grow GROUP, shrink GROUP")
        elif hint.action == "enter":
            offers.append(f"empty line: {label}")
        elif hint.action in _COMMANDS_OF and not (hint.label and hint.action == "choose"):
            offers.append(_COMMANDS_OF[hint.action])
        elif hint.action not in ("move", "type", "next_field", "theme"):
            offers.append(f"{key}: {label}")
    if any(isinstance(panel, Menu) for panel in page.bench):
        offers.insert(0, "a number picks")
    return f"Commands: {'; '.join(offers)}."


def worded(line: str) -> str:
    for sign, word in _WORDS.items():
        line = line.replace(sign, word)
    return line


def describe(page: Page) -> list[Block]:
    """The heading first, and feedback last."""
    status = page.status.lstrip("✓○·●").strip()
    blocks = [
        [f"{page.title} ({status})" if status else page.title],
        list(map(unmarked, page.prose)),
    ]
    blocks += [[f"{panel.title}:" if panel.title else "", *_body(panel)] for panel in page.bench]
    blocks += _form(page.form) if page.form else [[]]
    blocks[-1].append(page.notice)
    return [tuple(worded(line) for line in block if line) for block in blocks]


def prompt(page: Page) -> str:
    form = page.form
    if form and form.fields:
        field = form.fields[form.cursor or 0]
        if form.tone != "good":
            return f"{field.label} [{field.text}]> " if field.text else f"{field.label}> "
    elif form and form.categories and form.tone != "good":
        choices = ", ".join(f"{at} {name}" for at, name in enumerate(form.categories, 1))
        return f"Line {(form.cursor or 0) + 1} ({choices})> "
    return "> "
