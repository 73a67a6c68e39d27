"""What a skill is, and how its drills are written: as the settings of a lesson's step."""

from collections.abc import Callable
from typing import Any, NamedTuple

from brier_tui.learning.drills.dice import Dice
from brier_tui.learning.drills.standing import LEVELS
from brier_tui.learning.explanations import EXPLANATIONS
from brier_tui.learning.mistakes import MISTAKES

# A step's TOML table, with its one paragraph under "prose".
Draft = dict[str, Any]


class Recipe(NamedTuple):
    """`write` is called again until its numbers are sound, and works at any level.

    Each mistake in `catches` gets feedback of its own. Those in `moot` are no error on this kind
    of ledger. `levels` are where the recipe is dealt when no mistake calls for it.
    """

    id: str
    write: Callable[[Dice, int], Draft]
    catches: tuple[str, ...] = ()
    levels: tuple[int, ...] = LEVELS
    moot: tuple[str, ...] = ()


class Skill(NamedTuple):
    """`lesson` is the id of the lesson that teaches it."""

    id: str
    title: str
    lesson: str
    summary: str
    recipes: tuple[Recipe, ...]


def usual(*quantities: str) -> tuple[str, ...]:
    """The mistakes that can be made in working these out on any ledger."""
    return tuple(
        mistake.id
        for mistake in MISTAKES.values()
        if not mistake.situational and set(quantities) & set(mistake.quantities)
    )


def field(label: str, value: str, **more: Any) -> Draft:
    return {"label": label, "value": value, **more}


def scored(label: str, ledger: str, idea: str, **more: Any) -> Draft:
    """A field for the BS of a ledger that has first to be made, with the idea of how."""
    return field(label, f"{ledger}.bs", hints=[idea, f"`{EXPLANATIONS['bs'].formula}`"], **more)


def slip(id: str, value: str, says: str) -> Draft:
    return {"id": id, "value": value, "says": says}
