"""A step, from its TOML: the ledger, the dials and the bench."""

from collections.abc import Mapping
from fractions import Fraction
from keyword import iskeyword
from typing import Any

from brier_tui.learning.benches import CASE_COLUMNS, GROUP_COLUMNS, KINDS
from brier_tui.learning.formulas import CONSTANTS, Source
from brier_tui.learning.ledger import GROUP_NAMES, MOST_RECORDS, QUARTERS, Ledger
from brier_tui.learning.notation import STYLES, written
from brier_tui.learning.parse_task import parse_task
from brier_tui.learning.quantities import QUANTITIES
from brier_tui.learning.schema import Settings, as_kind, as_number, as_source, as_text, one_of
from brier_tui.learning.steps import Dial, Part, Range, Step, Work
from brier_tui.learning.transforms import TRANSFORMS

EDITS = ("outcomes", "forecasts", "merge", "size")
_MOST_SETTINGS, _MOST_PARTS = 201, 6
_TAKEN = {"ledger", "start", "x", "merged", *CONSTANTS, *QUANTITIES, *TRANSFORMS}


def _name(name: str) -> str:
    if not name.isidentifier() or iskeyword(name) or name in _TAKEN:
        raise ValueError(f"the name {name!r} is taken or is not one word; choose another")
    return name


def parse_definitions(table: Any) -> dict[str, Source]:
    return {_name(k): as_source(v, k) for k, v in as_kind(table, dict, "define").items()}


def _numbers(values: Any, key: str) -> tuple[Fraction, ...]:
    """A list of numbers, or a table with from, to and step."""
    if isinstance(values, dict):
        span = Settings(values, key)
        low, high, step = (as_number(span.raw(name)) for name in ("from", "to", "step"))
        span.finish()
        if step <= 0 or not 0 < (high - low) / step < _MOST_SETTINGS:
            raise ValueError(
                f"`{key}` must rise through 2 to {_MOST_SETTINGS} values; change `step`"
            )
        return tuple(low + step * at for at in range(int((high - low) / step) + 1))
    numbers = tuple(map(as_number, as_kind(values, list, key)))
    if len(numbers) < 2 or list(numbers) != sorted(set(numbers)):
        raise ValueError(f"`{key}` needs two or more numbers; list them in rising order")
    return numbers


def _dial(table: Settings, style: str) -> Dial:
    name = _name(table.text("name"))
    settings: tuple[Source | Fraction, ...]
    if "choices" in table:
        choices = table.get("choices", dict)
        if len(choices) < 2:
            raise ValueError("a dial needs two or more `choices`; add some")
        labels = tuple(choices)
        settings = tuple(as_source(choice, "choices") for choice in choices.values())
    else:
        settings = numbers = _numbers(table.raw("values"), "values")
        labels = tuple(written(number, style).replace("−", "-") for number in numbers)
    start = labels.index(one_of(str(table.raw("start", labels[0])), labels, "start"))
    dial = Dial(name, table.text("label", name), labels, settings, start)
    table.finish()
    return dial


def _range(table: Settings, key: str) -> Range:
    span = Settings(table.raw(key), f"`{key}` of {table.name}")
    found = Range(span.text("label"), as_number(span.raw("from")), as_number(span.raw("to")))
    span.finish()
    if found.low >= found.high:
        raise ValueError(f"`{key}` must run upwards; swap `from` and `to`")
    return found


def _rows(table: Settings, width: int) -> tuple[tuple[str, ...], ...]:
    rows = tuple(
        tuple(as_text(cell, "rows") for cell in as_kind(row, list, "rows"))
        for row in table.get("rows", list)
    )
    if not rows or not rows[0] or any(len(row) != (width or len(rows[0])) for row in rows):
        raise ValueError(
            f"the `rows` of {table.name} are empty or uneven; give each the same cells"
        )
    return rows


def _part(written_as: Any) -> Part:
    table = Settings({"part": written_as} if isinstance(written_as, str) else written_as, "bench")
    kind = one_of(table.text("part"), KINDS, "part")
    table.name = f"the {kind} part"
    takes = KINDS[kind][1].split()
    show = one_of(table.text("show", "always"), ("always", "after", "asked"), "show")
    values: dict[str, Any] = {"title": table.text("title", ""), "show": show}
    for key in takes:
        if key == "columns":
            among = {"groups": GROUP_COLUMNS, "cases": CASE_COLUMNS}.get(kind, ())
            values[key] = table.texts(key, among)
        elif key == "rows":
            values[key] = _rows(table, 2 if kind == "bars" else len(values["columns"]))
        elif key == "curves":
            curves = table.get(key, dict).items()
            values[key] = tuple((label, as_text(formula, key)) for label, formula in curves)
            if not 0 < len(curves) <= 4:
                raise ValueError("`curves` takes one to four; add or remove some")
        elif key in ("x", "y"):
            values[key] = _range(table, key) if kind == "curves" or key in table else None
        elif key == "of":
            values[key] = as_source(table.raw(key, "ledger"), key)
        elif key == "text":
            values[key] = table.get(key, str).strip()
        else:
            default = Part._field_defaults[key]
            values[key] = table.get(key, type(default), default)
    table.finish()
    part = Part(kind, **values)
    if part.align and (len(part.align) != len(part.rows[0]) or part.align.strip("lr")):
        raise ValueError("`align` needs an l or an r for each column")
    return part


def _editable(step: Step) -> Ledger:
    ledger = step._replace(edits=frozenset()).scope(step.opening).ledger()
    if not 0 < len(ledger.groups) <= len(GROUP_NAMES):
        raise ValueError("an editable ledger has one to four groups; change `ledger`")
    sizes = [len(group.records) for group in ledger.groups]
    if {"outcomes", "size"} & step.edits and not 0 < min(sizes) <= max(sizes) <= MOST_RECORDS:
        raise ValueError(
            f'edited groups need 1 to {MOST_RECORDS} records; write them as "0 1 at 1/2"'
        )
    if "size" in step.edits and any(None in group.records for group in ledger.groups):
        raise ValueError(
            "a ledger with missing outcomes cannot be resized; drop `size` from `edit`"
        )
    return ledger._replace(unbinned=None)


def parse_step(
    id: str,
    title: str,
    prose: tuple[str, ...],
    settings: Mapping[str, Any],
    shared: Mapping[str, Source] | None = None,
    style: str = "fractions",
) -> Step:
    """`shared` and `style` come from the lesson. A fault is a ValueError that names its remedy."""
    table = Settings(dict(settings), "the step")
    style = one_of(table.text("numbers", style), STYLES, "numbers")
    definitions = {**(shared or {}), **parse_definitions(table.raw("define", {}))}
    dials = tuple(_dial(dial, style) for dial in table.tables("dial"))
    bench = tuple(map(_part, table.get("bench", list, [])))
    ledger = as_source(table.raw("ledger"), "ledger") if "ledger" in table else Ledger()
    edits = frozenset(table.texts("edit", EDITS))
    forecasts = _numbers(table.raw("forecasts"), "forecasts") if "forecasts" in table else QUARTERS
    task = parse_task(table, dials)
    table.finish()
    if forecasts[0] < 0 or forecasts[-1] > 1:
        raise ValueError("`forecasts` must be from 0 to 1")
    if len(bench) > _MOST_PARTS:
        raise ValueError(f"a bench has at most {_MOST_PARTS} parts; split the step")
    kinds = [part.kind for part in bench if part.of == "ledger"]
    if bool(dials) != ("dials" in kinds) or (edits and "ledger" not in kinds):
        raise ValueError(
            'a dial goes with "dials" in `bench`, and `edit` with "ledger"; add the other'
        )
    answers = ("",) * (task.answer_count if task else 0)
    opening = Work(Ledger(), tuple(dial.start for dial in dials), answers)
    step = Step(
        id, title, prose, definitions, ledger, edits, forecasts, dials, bench, task, style, opening
    )
    return step._replace(opening=opening._replace(ledger=_editable(step))) if edits else step
