"""The panes that take the cursor: the ledger grid, dials and menus.

The cursor is marked by brackets or a pointer as well as by colour.
"""

from functools import lru_cache

from brier_tui.drawing.spans import Line, Span, cells, gap, pad, width_of
from brier_tui.pages.model import Action, Dials, Grid, GridRow, Item, Menu, Slider

_STEPS_SPELLED_OUT = 5
_TRACK = 11


def _row_of(choices: list[Span], bracketed: int | None, tight: bool) -> list[Span]:
    """Choices side by side. Tight ones share the space in which the brackets go."""
    spans = []
    for at, choice in enumerate(choices):
        if at == bracketed:
            spans.append(choice._replace(text=f"[{choice.text}]"))
        else:
            before = "" if tight and at - 1 == bracketed else " "
            after = "" if tight and at + 1 < len(choices) else " "
            spans.append(choice._replace(text=before + choice.text + after))
    return spans


def _records(grid: Grid, group: int, tight: bool) -> list[Span]:
    here = grid.cursor[1] if grid.cursor and grid.cursor[0] == group else None
    choices = [
        Span(cell, "strong" if cell == "1" else "text", Action("flip", at=(group, at)))
        for at, cell in enumerate(grid.rows[group].cells)
    ] or [Span("> adds a group", "dim", Action("grow", at=(group,)))]
    if here is not None:
        choices[here] = choices[here]._replace(style="cursor")
    return _row_of(choices, here, tight)


def _forecast(grid: Grid, group: int, row: GridRow) -> list[Span]:
    if not row.cells:
        return []
    tone = "dim" if grid.merged else "code title"
    if not row.key:
        return [Span(" at ", "dim"), Span(row.forecast, tone)]
    key = Span(f" {row.key} ", "accent", Action("cycle", at=(group,)))
    if len(grid.steps) > _STEPS_SPELLED_OUT or row.forecast not in grid.steps:
        return [key, Span(pad(f"[{row.forecast}]", 7), tone, key.click)]
    choices = [
        Span(step, tone if step == row.forecast else "dim", Action("forecast", at=(group, at)))
        for at, step in enumerate(grid.steps)
    ]
    return [key, *_row_of(choices, grid.steps.index(row.forecast), tight=True)]


def draw_grid(grid: Grid) -> list[Line]:
    longest = max(len(row.cells) for row in grid.rows)
    tight = 3 * longest > max(2 * grid.room + 1, 18)
    records = [_records(grid, group, tight) for group in range(len(grid.rows))]
    reach = max(2 * grid.room + 1, *map(width_of, records))
    names = max(cells(row.name) for row in grid.rows)
    return [
        (
            Span(pad(row.name, names + 1), "accent title" if row.cells else "dim"),
            *spans,
            gap(reach - width_of(spans)),
            *_forecast(grid, group, row),
        )
        for group, (row, spans) in enumerate(zip(grid.rows, records, strict=True))
    ]


def grid_footer(grid: Grid) -> Line:
    if grid.merged is None:
        return (Span(grid.note, "dim"),)
    state = f"on, {grid.note}" if grid.merged else "off"
    return (
        Span("m", "accent", Action("merge")),
        Span(f" merge: {state}", "warn" if grid.merged else "dim", Action("merge")),
    )


def _slider(slider: Slider, dial: int, selected: bool) -> list[Span]:
    style = "cursor" if selected else "code title"
    if sum(cells(value) + 1 for value in slider.values) <= 32 and len(slider.values) <= 6:
        choices = [
            Span(value, style if at == slider.chosen else "dim", Action("dial", at=(dial, at)))
            for at, value in enumerate(slider.values)
        ]
        return _row_of(choices, slider.chosen, tight=False)
    last = len(slider.values) - 1
    knob = round(slider.chosen * (_TRACK - 1) / max(last, 1))
    track = [
        Span(
            "●" if at == knob else "━" if at < knob else "─",
            "accent" if at <= knob else "border",
            Action("dial", at=(dial, round(at * last / (_TRACK - 1)))),
        )
        for at in range(_TRACK)
    ]
    value = slider.values[slider.chosen]
    spare = max(map(cells, slider.values)) - cells(value)
    return [gap(1), *track, gap(1), Span(f"[{value}]", style), gap(spare)]


def draw_dials(dials: Dials) -> list[Line]:
    labels = max(cells(slider.label) for slider in dials.sliders)
    return [
        (
            Span("▸ " if at == dials.cursor else "  ", "accent"),
            Span(pad(slider.label, labels + 1)),
            *_slider(slider, at, at == dials.cursor),
        )
        for at, slider in enumerate(dials.sliders)
    ]


@lru_cache(maxsize=4)
def menu_width(items: tuple[Item, ...]) -> int:
    widths = (cells(f"{item.sign} {item.label}  {item.detail}") + 2 for item in items)
    return max(widths, default=0)


def _menu_line(menu: Menu, at: int, width: int) -> Line:
    item, here = menu.items[at], at in (menu.cursor, menu.current)
    click, sign = Action("pick", at=(menu.first + at,)), f"{item.sign} " if item.sign else ""
    reach = width - 2 - cells(sign) - cells(item.detail)
    return (
        Span("▸ " if here else "  ", "accent", click),
        Span(sign, item.tone, click),
        Span(pad(item.label, reach), "accent title" if here else "text", click),
        Span(item.detail, "dim" if item.tone == "text" else item.tone, click),
    )


def draw_menu(menu: Menu, width: int, height: int) -> tuple[list[Line], bool]:
    """Its lines in view and the next, if there is one; and whether any come before them."""
    rows: list[str | int] = []  # a heading, or an item's number
    focus = 0
    for at, item in enumerate(menu.items):
        rows += (item.heading, at) if item.heading else (at,)
        if at in (menu.cursor, menu.current):
            focus = len(rows) - 1
    top = min(max(focus - height // 2, 0), max(len(rows) - height, 0))
    lines = [
        (Span(row, "dim italic"),) if isinstance(row, str) else _menu_line(menu, row, width)
        for row in rows[top : top + height + 1]
    ]
    return lines, top > 0
