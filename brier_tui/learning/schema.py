"""Reading a TOML table strictly, with faults that say what to write."""

from collections.abc import Collection
from fractions import Fraction
from typing import Any, TypeVar

from brier_tui.learning.formulas import Source
from brier_tui.learning.ledger import Group, Ledger
from brier_tui.learning.notation import parse_group, parse_ledger, parse_number

Kind = TypeVar("Kind")
_MOST_ITEMS = 250
_KIND_NAMES = {
    str: "text in quotes",
    bool: "true or false",
    int: "a whole number",
    list: "a list in [ ]",
    dict: "a table",
}


def as_kind(value: Any, kind: type[Kind], key: str) -> Kind:
    if type(value) is not kind:
        raise ValueError(f"`{key}` must be {_KIND_NAMES[kind]}")
    if isinstance(value, list | dict) and len(value) > _MOST_ITEMS:
        raise ValueError(f"`{key}` has over {_MOST_ITEMS} items; shorten it")
    return value


def as_text(value: Any, key: str) -> str:
    return " ".join(as_kind(value, str, key).split())


def as_number(value: Any) -> Fraction:
    return parse_number(str(value))


def as_source(value: Any, key: str) -> Source:
    """A formula, a list of groups, or a table of forecasts and outcomes case by case."""
    if isinstance(value, list):
        if not value:
            raise ValueError(f"`{key}` is an empty ledger; give it a group")
        return parse_ledger([as_text(group, key) for group in value])
    if isinstance(value, dict):
        cases = Settings(value, key)
        forecasts, outcomes = cases.text("forecasts").split(), cases.text("outcomes").split()
        cases.finish()
        if len(forecasts) != len(outcomes) or not 0 < len(forecasts) <= _MOST_ITEMS:
            raise ValueError(
                f"`{key}` needs as many outcomes as forecasts, from 1 to {_MOST_ITEMS}"
            )
        pairs = enumerate(zip(forecasts, outcomes, strict=True))
        groups: list[Group] = [parse_group(f"{at + 1}: {y} at {p}", at) for at, (p, y) in pairs]
        return Ledger(tuple(groups))
    return str(value).lower() if isinstance(value, int | float) else as_text(value, key)


class Settings:
    """A table whose keys are taken one by one. A key with no default is required."""

    def __init__(self, table: Any, name: str) -> None:
        self.left: dict[str, Any] = dict(as_kind(table, dict, name))
        self.name = name
        self._known: list[str] = []

    def __contains__(self, key: str) -> bool:
        return key in self.left

    def raw(self, key: str, default: Any = None) -> Any:
        self._known.append(key)
        if key not in self.left and default is None:
            raise ValueError(f"{self.name} has no `{key}`; add one")
        return self.left.pop(key, default)

    def get(self, key: str, kind: type[Kind], default: Kind | None = None) -> Kind:
        return as_kind(self.raw(key, default), kind, key)

    def text(self, key: str, default: str | None = None) -> str:
        text = as_text(self.raw(key, default), key)
        if not text and default is None:
            raise ValueError(f"`{key}` in {self.name} is empty; fill it in")
        return text

    def formula(self, key: str, default: str | None = None) -> str:
        source = as_source(self.raw(key, default), key)
        if not isinstance(source, str):
            raise ValueError(f"`{key}` must be a formula in quotes")
        return source

    def texts(self, key: str, among: Collection[str] = ()) -> tuple[str, ...]:
        texts = tuple(as_text(item, key) for item in self.get(key, list, []))
        return tuple(one_of(text, among, key) for text in texts) if among else texts

    def tables(self, key: str) -> list["Settings"]:
        items = enumerate(self.get(key, list, []), 1)
        return [Settings(item, f"{key} {number}") for number, item in items]

    def finish(self) -> None:
        for key in self.left:
            known = ", ".join(sorted(set(self._known)))
            raise ValueError(f"{self.name} has an unknown key `{key}`; use one of {known}")


def one_of(text: str, among: Collection[str], key: str) -> str:
    if text not in among:
        raise ValueError(f"`{key}` cannot be {text!r}; use one of {', '.join(among)}")
    return text
