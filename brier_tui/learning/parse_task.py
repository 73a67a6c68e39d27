"""A step's task, from its TOML."""

from brier_tui.learning.schema import Settings, as_source, as_text, one_of
from brier_tui.learning.steps import Choice, Dial, Entry, Goal, Slip, Sortable, Task, Witness

_MOST_ROWS = 9
_AUDIT = (("", "REL", "rel"), ("−", "RES", "res"), ("+", "UNC", "unc"), ("=", "BS", "bs"))


def _slip(table: Settings) -> Slip:
    slip = Slip(table.text("id"), table.formula("value"), table.text("says"))
    table.finish()
    return slip


def _entry(table: Settings) -> Entry:
    entry = Entry(
        table.text("label"),
        table.formula("value"),
        table.text("lead", ""),
        table.text("caption", ""),
        table.texts("hints"),
        table.text("working", ""),
        table.texts("rivals"),
        tuple(map(_slip, table.tables("mistakes"))),
    )
    table.finish()
    return entry


def _choice(table: Settings) -> Choice:
    choice = Choice(
        table.text("text"),
        table.formula("right", "false"),
        table.text("why"),
        table.text("mistake", ""),
        table.text("report", ""),
    )
    table.finish()
    return choice


def _sortable(table: Settings, categories: tuple[str, ...]) -> Sortable:
    if len(set(categories)) < 2:
        raise ValueError("items need two or more `categories`; add them")
    text, category = table.text("text"), one_of(table.text("is"), categories, "is")
    why = table.raw("why")
    if isinstance(why, dict):
        reasons = Settings(why, f"`why` of {table.name}")
        whys = tuple("" if name == category else reasons.text(name) for name in categories)
        reasons.finish()
    else:
        whys = (as_text(why, "why"),) * len(categories)
    item = Sortable(text, categories.index(category), whys, table.text("mistake", ""))
    table.finish()
    return item


def _goal(table: Settings) -> Goal:
    goal = Goal(table.text("text"), table.formula("test"), table.text("otherwise", ""))
    table.finish()
    return goal


def _witness(table: Settings, dials: tuple[Dial, ...]) -> Witness:
    ledger = as_source(table.raw("ledger"), "ledger") if "ledger" in table else None
    merged = table.get("merged", bool) if "merged" in table else None
    settings = tuple(
        (at, dial.labels.index(one_of(str(table.raw(dial.name)), dial.labels, dial.name)))
        for at, dial in enumerate(dials)
        if dial.name in table
    )
    table.finish()
    return Witness(ledger, merged, settings)


def parse_task(table: Settings, dials: tuple[Dial, ...]) -> Task | None:
    if "ask" not in table:
        for key in ("audit", "field", "option", "item", "goal"):
            if key in table:
                raise ValueError(f"it has `{key}` but no `ask`; say what the learner is to do")
        return None
    entries = tuple(map(_entry, table.tables("field")))
    if subject := table.text("audit", ""):
        terms = (Entry(label, f"({subject}).{name}", lead) for lead, label, name in _AUDIT)
        entries = (*terms, *entries)
    categories, goals = table.texts("categories"), tuple(map(_goal, table.tables("goal")))
    report = Settings(table.raw("report", {}), "report")
    task = Task(
        table.text("ask", ""),
        entries,
        tuple(map(_choice, table.tables("option"))),
        categories,
        tuple(_sortable(item, categories) for item in table.tables("item")),
        goals,
        _witness(Settings(table.raw("witness"), "witness"), dials) if goals else Witness(),
        table.get("predict", bool, False),
        table.texts("hints"),
        table.text("solution", ""),
        table.text("after", ""),
        table.texts("catches"),
        report.text("heading") if report.left else "",
        report.text("text", ""),
    )
    report.finish()
    kinds = sum(map(bool, (task.entries, task.choices, task.sortables)))
    if kinds > 1 or not (kinds or goals):
        raise ValueError(
            "a task needs fields, options, items or goals; keep to one of the first three"
        )
    if max(task.row_count, len(categories), len(goals)) > _MOST_ROWS:
        raise ValueError(f"a task has at most {_MOST_ROWS} rows; split the step")
    if len({choice.text for choice in task.choices}) < len(task.choices):
        raise ValueError("two options have the same text; change one")
    if task.predict and not task.choices:
        raise ValueError("`predict` needs options; add them")
    return task
