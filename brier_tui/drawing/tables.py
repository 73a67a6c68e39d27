"""Tables in character cells."""

from brier_tui.drawing.spans import Line, Span, abridge, cells, gap, pad
from brier_tui.pages.model import Table


def column_widths(table: Table) -> list[int]:
    rows = (table.header, *table.rows) if table.header else table.rows
    return [max(map(cells, column)) for column in zip(*rows, strict=True)]


def draw_table(table: Table, width: int, height: int) -> list[Line]:
    widths = column_widths(table)
    gaps = max(len(widths) - 1, 1)
    align = table.align or "l" + "r" * len(widths)
    while widths and sum(widths) + gaps > width and max(widths) > 4:
        # A label that is cut short still means something, and a figure does not.
        ranks = [(align[at] == "l" and size > 8, size) for at, size in enumerate(widths)]
        widths[ranks.index(max(ranks))] -= 1
    spacing = min(max((width - sum(widths)) // gaps, 1), 4)

    def line(row: tuple[str, ...], first: str, rest: str) -> Line:
        spans = []
        for at, (text, size) in enumerate(zip(row, widths, strict=True)):
            right = align[at] == "r"
            text = pad(text if right else abridge(text, size), size, right)
            spans += [gap(spacing), Span(text, rest if at else first)]
        return tuple(spans[1:])

    lines = [line(table.header, "dim", "dim")] if table.header else []
    for at, row in list(enumerate(table.rows))[table.scroll :][:height]:
        if at == table.highlight:
            lines.append(line(row, "accent title", "accent title"))
        elif table.header:
            lines.append(line(row, "text", "text"))
        else:  # figures stand out from their labels, and terms from their descriptions
            lines.append(
                line(row, *(("accent", "text") if align[1:2] == "l" else ("text", "strong")))
            )
    return lines
