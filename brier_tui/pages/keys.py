"""The one table of keys. It feeds the bindings, the hint line, the help screen and the docs."""

from typing import NamedTuple

from brier_tui.pages.model import Action, Hint

ANSWER_SIGNS = "0123456789.,/-+*^()%"


class Key(NamedTuple):
    action: str
    keys: tuple[str, ...]
    shown: str
    label: str
    help: str


KEYS = (
    Key("move", (), "arrows", "move", "Move in a grid, list or answer; turn a dial"),
    Key(
        "choose", ("space",), "space", "flip", "Flip the outcome under the cursor; choose in a list"
    ),
    Key("resize", (), "< >", "size", "Shrink or grow the cursor's group; step the selected dial"),
    Key("cycle", (), "a b c d", "forecast", "Cycle that group's forecast"),
    Key("merge", ("m",), "m", "merge", "Merge into one pooled forecast, or restore the groups"),
    Key("type", (), "0-9", "answer", "Type an answer or a calculation, with . , / - + * ^ ( ) %"),
    Key("undefined", ("x",), "x", "undefined", 'Answer "undefined"'),
    Key("next_field", ("tab",), "tab", "field", "Next field; with Shift, the previous one"),
    Key("enter", ("enter",), "enter", "check", "Check, or go to the first empty field; then go on"),
    Key("hint", ("h",), "h", "hint", "Hint: the idea, the formula, the numbers, the solution"),
    Key("values", ("v",), "v", "values", "Lab values; your mastery; your audit in the game"),
    Key("undo", ("u",), "u", "undo", "Undo"),
    Key("reset", ("r",), "r", "reset", "Reset the step; on the home screen, your progress"),
    Key("next", ("n",), "n", "next", "Next step"),
    Key("previous", ("p",), "p", "previous", "Previous step; in practice, the lesson step"),
    Key("back", ("escape",), "esc", "back", "Go back, losing nothing"),
    Key("glossary", ("g",), "g", "glossary", "Glossary and formulas"),
    Key("theme", ("t",), "t", "theme", "Theme: dark, light, no colour, ASCII"),
    Key("help", ("?", "f1"), "?", "help", "This list of keys"),
    Key("quit", ("q", "ctrl+c", "ctrl+q"), "q", "quit", "Quit; so does Ctrl+C"),
)
KEY_OF = {key.action: key for key in KEYS}
_EVERYWHERE = ("back", "glossary", "theme", "help", "quit")

_MOVES = ("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "delete")
BINDINGS = {
    **{name: Action(key.action) for key in KEYS for name in key.keys},
    **{name: Action(name) for name in _MOVES},
    **{letter: Action("cycle", at=(group,)) for group, letter in enumerate("abcd")},
    "<": Action("less"),
    ">": Action("more"),
    "shift+tab": Action("previous_field"),
    "backspace": Action("erase"),
}


def action_for(key: str, typing: bool = False) -> Action | None:
    """The action of a key, given as its character or by name. Letters act and digits answer."""
    if typing and (len(key) == 1 or key == "space"):
        return Action("type", " " if key == "space" else key)
    if len(key) > 1:
        return BINDINGS.get(key)
    key = key.lower()  # Caps Lock changes nothing
    if key in BINDINGS:
        return BINDINGS[key]
    is_sign = key in ANSWER_SIGNS or not (key.isascii() or key.isalpha())
    return Action("type" if is_sign else "letter", key)


def keys_meaning(**helps: str) -> tuple[Key, ...]:
    """The help table of a screen that uses only some keys, by action, each in its own words."""
    own = (KEY_OF[action]._replace(help=help) for action, help in helps.items())
    return (*own, *(KEY_OF[action] for action in _EVERYWHERE))


def spelled(hint: Hint) -> tuple[str, str]:
    """A hint's key and label."""
    if hint.key and hint.label:
        return hint.key, hint.label
    return hint.key or KEY_OF[hint.action].shown, hint.label or KEY_OF[hint.action].label
