"""A typed line as the actions that keys would have made."""

from collections.abc import Sequence

from brier_tui.errors import UserError
from brier_tui.learning.reading import UNDEFINED, Unreadable, read_answer
from brier_tui.learning.solving import ENTER
from brier_tui.pages.keys import KEY_OF, action_for
from brier_tui.pages.model import Action, Dials, Form, Grid, Menu, Page

HELP = """\
Type an answer and press Enter. Several answers can go on one line, with ; between them.
RES = 1/16 answers a field by its name.
A number picks an option, a category or a menu line.
An empty line checks your work, and after a pass goes on.
flip A 2 flips the second outcome of group A.
grow A and shrink A resize a group. Growing the next letter adds one.
a, b, c or d cycles that group's forecast, and a 3/4 sets it.
set 1 0.3 sets the first dial. With one dial, set 0.3 will do; < and > step it.
m merge; h hint; v values, mastery or audit; x undefined; u undo; r reset.
n next step; p previous step; back; g glossary; look repeats the page; q quit."""
_WORDS = {*KEY_OF, "up", "down", "left", "right"} - {"move", "resize", "cycle", "type"}


def _index(text: str, choices: Sequence[str], what: str) -> int:
    """Which of the choices is meant: by its text, its value, or the start of its name."""
    lowered, wanted = [choice.lower() for choice in choices], text.lower()
    if wanted in lowered:
        return lowered.index(wanted)
    values = [_value(choice) for choice in choices]
    if (value := _value(text)) is not None and value in values:
        return values.index(value)
    starting = [at for at, choice in enumerate(lowered) if wanted and choice.startswith(wanted)]
    if len(starting) == 1 and value is None:
        return starting[0]
    shown = choices if len(choices) <= 12 else [*choices[:3], f"and so on to {choices[-1]}"]
    raise UserError(f"{what} must be one of: {', '.join(shown)}.")


def _value(text: str) -> object:
    try:
        return read_answer(text).value
    except Unreadable:
        return None


def _numbered(text: str, count: int, what: str) -> int:
    return _index(text, [str(number + 1) for number in range(count)], what)


def _numbered_or_named(text: str, names: Sequence[str], what: str) -> int:
    return _numbered(text, len(names), what) if text.isdigit() else _index(text, names, what)


def _on_grid(page: Page, verb: str, words: list[str]) -> Action:
    grid = next((p for p in page.bench if isinstance(p, Grid) and _editable(p, page)), None)
    if grid is None:
        raise UserError("There is no ledger to edit here.")
    first, second = (*words, "", "")[:2]
    if verb in "abcd":
        return Action(
            "forecast", at=("abcd".index(verb), _index(first, grid.steps, "The forecast"))
        )
    group = _index(first, [row.name for row in grid.rows], "The group")
    if verb == "flip":
        return Action(
            verb, at=(group, _numbered(second, len(grid.rows[group].cells) or 1, "The case"))
        )
    return Action(verb, at=(group,))


def _editable(grid: Grid, page: Page) -> bool:
    others = [panel for panel in page.bench if isinstance(panel, Grid) and panel is not grid]
    return not others or grid.cursor is not None or any(row.key for row in grid.rows)


def _on_dials(page: Page, words: list[str]) -> Action:
    sliders = next((panel.sliders for panel in page.bench if isinstance(panel, Dials)), None)
    if not sliders:
        raise UserError("There is no dial here.")
    dial = 0
    named = len(words) > 1 and " ".join(words) not in map(str.lower, sliders[0].values)
    if len(sliders) > 1 or named:
        cut = 1 if words[:1] and words[0].isdigit() else max(len(words) - 1, 1)
        name, words = " ".join(words[:cut]), words[cut:]
        dial = _numbered_or_named(name, [slider.label for slider in sliders], "The dial")
    return Action("dial", at=(dial, _index(" ".join(words), sliders[dial].values, "Its value")))


def _answers(form: Form, line: str, to_mend: list[int]) -> list[Action]:
    """Fill rows from the cursor on. Check only when no row that was marked wrong is left."""
    row, actions = form.cursor or 0, []
    name, named, text = line.rpartition("=")
    if named and form.fields:
        row, line = _index(name.strip(), [field.label for field in form.fields], "The field"), text
    texts = line.split(";") if form.fields or ";" in line or not line[0].isdigit() else line.split()
    count = len(form.fields or form.options)
    if len(texts) > count:
        raise UserError(f"That is {len(texts)} answers, and there are {count} to give.")
    for at, text in enumerate(map(str.strip, texts), min(row, count - len(texts))):
        if form.categories:
            text = str(1 + _numbered_or_named(text, form.categories, "The category"))
        answer = Action("undefined") if text.lower() in ("x", UNDEFINED) else Action("type", text)
        actions += [Action("focus", at=(at,)), answer]
        if at in to_mend:
            to_mend.remove(at)
    return [*actions, Action("focus", at=(to_mend[0],)) if to_mend else ENTER]


def interpret(page: Page, line: str, to_mend: list[int]) -> list[Action]:
    """`to_mend` lists the rows that were marked wrong, and loses those that this line answers."""
    line, form = line.strip(), page.form
    if page.typing:
        return [Action("type", line), ENTER] if line else [Action("back")]
    if not line:
        return [ENTER]
    verb, *words = line.lower().split()
    if verb in ("flip", "grow", "shrink") or (verb in tuple("abcd") and words and "=" not in line):
        return [_on_grid(page, verb, words)]
    if verb == "set":
        return [_on_dials(page, words)]
    answers_undefined = form and form.fields and verb in ("x", UNDEFINED)
    if not words and not answers_undefined:
        if verb in _WORDS or verb == "esc":
            return [Action("back" if verb == "esc" else verb)]
        if len(verb) == 1 and (action := action_for(verb)) and action.name != "type":
            return [action]
    if form and (form.fields or form.categories):
        return _answers(form, line, to_mend)
    if form and form.options:
        return [Action("pick", at=(_numbered(line, len(form.options), "The option"),)), ENTER]
    if any(isinstance(panel, Dials) for panel in page.bench):
        return [_on_dials(page, [verb, *words])]
    if menus := [panel for panel in page.bench if isinstance(panel, Menu)]:
        count = max(menu.first + len(menu.items) for menu in menus)
        return [Action("pick", at=(_numbered(line, count, "The number"),))]
    raise UserError("That is not a command here. Type ? for the list.")
