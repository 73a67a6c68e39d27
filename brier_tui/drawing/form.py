"""The task pane: its prompt, goals, inputs and feedback."""

from functools import lru_cache

from brier_tui.drawing.cleaning import cleaned, in_ascii
from brier_tui.drawing.spans import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    Line,
    Span,
    cells,
    fit,
    frame,
    gap,
    paragraphs,
    width_of,
    wrap,
)
from brier_tui.pages.model import Action, Field, Form, Option

_MARKS = {
    "": Span(" "),
    "right": Span("✓", "good title"),
    "wrong": Span("✗", "bad title"),
    "unsure": Span("?", "warn title"),
}
# Between the terms of a sum, the ASCII twins + and x would read as arithmetic.
_WORDED_MARKS = {"": "  ", "right": "ok", "wrong": "no", "unsure": "? "}
_NARROWEST_INPUT, _WIDEST_INPUT = 9, 30
_USUAL_NOTES = 4


def _label(field: Field) -> str:
    return f"{field.lead} {field.label} ".lstrip()


def _input(field: Field, at: int, width: int, ascii_only: bool) -> Line:
    click = Action("focus", at=(at,))
    text, caret = field.text, field.caret
    if caret is None:
        # The rule shows an empty input where there is no colour to do so.
        inside = [Span(text, "well", click) if text else Span("_" * width, "well dim", click)]
    elif field.selected and text:
        inside = [Span(text, "cursor", click)]
    else:
        start = 0
        while cells(text[start:caret]) > width - 1:
            start += 1
        inside = [
            Span(text[start:caret], "well", click),
            Span(text[caret : caret + 1] or " ", "cursor", click),
            Span(text[caret + 1 :], "well", click),
        ]
    inside.append(Span(" " * (width - width_of(inside)), "well", click))
    active, mark = caret is not None, _MARKS[field.mark]
    if ascii_only:
        mark = mark._replace(text=_WORDED_MARKS[field.mark])
    # A mark midway between two fields would seem to belong to either.
    ending = (Span("]", "accent"), mark) if active else (mark, gap(1))
    return (
        Span(_label(field), "accent title" if active else "text", click),
        Span("[" if active else " ", "accent"),
        *fit(inside, width),
        *ending,
    )


def _fields(fields: tuple[Field, ...], width: int, ascii_only: bool) -> list[Line]:
    """As many inputs to a row as fit, in rows of equal length."""
    for across in range(len(fields), 0, -1):
        across = -(-len(fields) // -(-len(fields) // across))
        labels = [max(cells(_label(f)) for f in fields[at::across]) for at in range(across)]
        box = (width + 1 - sum(labels)) // across - 4 - ascii_only
        if box >= _NARROWEST_INPUT:
            break
    box = min(max(box, _NARROWEST_INPUT), _WIDEST_INPUT)
    lines: list[Line] = [()] * -(-len(fields) // across)
    for at, field in enumerate(fields):
        indent = labels[at % across] - cells(_label(field)) + bool(at % across)
        lines[at // across] += (gap(indent), *_input(field, at, box, ascii_only))
    return lines


def _hanging(lead: Line, text: str, style: str, width: int, click: Action | None) -> list[Line]:
    indent = width_of(lead)
    return [
        tuple(span._replace(click=click) for span in (*((gap(indent),) if at else lead), *line))
        for at, line in enumerate(wrap(text, width - indent, style))
    ]


def _option(form: Form, at: int, option: Option, width: int) -> list[Line]:
    here = at == form.cursor
    pointer = Span("▸" if here else " ", "accent")
    if form.categories:
        reach = max(map(cells, form.categories))
        category = option.category or "?"
        box: Line = (
            Span(f"[{category}]", "cursor" if here else "code"),
            gap(reach - cells(category)),
        )
    else:
        box = (Span(f"{at + 1} ", "dim"), Span("(●)" if option.chosen else "( )", "accent"))
    lead = (pointer, gap(1), *box, _MARKS[option.mark], gap(1))
    return _hanging(
        lead, option.text, "strong" if here else "text", width, Action("pick", at=(at,))
    )


@lru_cache(maxsize=16)
def _body(form: Form, width: int, ascii_only: bool) -> tuple[Form, list[Line], list[Line]]:
    """The printable form, the lines that ask, and the lines that take the answer."""
    form = cleaned(form, ascii_only)
    asking = list(wrap(form.prompt, width)) if form.prompt else []
    for goal in form.goals:
        lead = (_MARKS[goal.mark] if goal.mark else Span("○", "dim"), gap(1))
        asking += _hanging(lead, goal.text, "text", width, None)
    inputs: list[Line] = []
    for at, option in enumerate(form.options):
        inputs += _option(form, at, option, width)
    if form.fields:
        inputs += _fields(form.fields, width, ascii_only)
    if form.caption:
        inputs += wrap(form.caption, width, "dim")
    return form, asking, inputs


def form_heights(form: Form, width: int, ascii_only: bool) -> tuple[int, int, int]:
    """The rows without its notes, with them, and with the room that it keeps for feedback."""
    form, asking, inputs = _body(form, width - FRAME_WIDTH, ascii_only)
    bare = len(asking) + len(inputs) + FRAME_HEIGHT
    notes = len(paragraphs(form.notes, width - FRAME_WIDTH))
    return bare, bare + notes, bare + max(notes, form.room)


@lru_cache(maxsize=16)
def draw_form(form: Form, width: int, height: int, ascii_only: bool) -> tuple[Line, ...]:
    form, asking, inputs = _body(form, width - FRAME_WIDTH, ascii_only)
    notes = paragraphs(form.notes, width - FRAME_WIDTH)
    free = height - FRAME_HEIGHT - len(asking) - len(inputs)
    airy = asking and inputs and free > max(len(notes), _USUAL_NOTES)
    lines = [*asking, *([()] if airy else []), *inputs]
    spare = height - FRAME_HEIGHT - len(lines) - len(notes)
    for note in form.more:
        more = paragraphs([note], width - FRAME_WIDTH)
        if len(more) > spare:
            break
        notes, spare = notes + more, spare - len(more)
    border = form.tone if form.tone != "dim" else "border" if form.cursor is None else "accent"
    echo = form.echo if cells(form.echo) <= width - 6 else "…" + form.echo[7 - width :]
    body = [*lines, *([()] if spare > 0 and lines else []), *notes]
    drawn = frame(form.title, body, width, height, border, (Span(echo, "dim"),))
    return in_ascii(drawn) if ascii_only else drawn
