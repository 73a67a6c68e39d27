"""Numbers and ledgers as they are written, in lesson files and on the screen."""

import re
from collections.abc import Sequence
from fractions import Fraction
from string import ascii_uppercase

from brier_tui.learning.ledger import Group, Ledger, Record

MOST_GROUPS = 200
STYLES = ("fractions", "decimals")
_NUMBER = r"-?(?:\d{1,9}/0*[1-9]\d{0,8}|\d{0,9}\.?\d{1,9})"
_GROUP = re.compile(
    r"(?:(?P<name>[^:]{1,24}): *)?"
    r"(?:(?P<events>\d{1,9})/(?P<cases>\d{1,9})|(?P<records>[01?](?: [01?]){0,23}))"
    rf" at (?P<forecast>{_NUMBER})"
)


def fixed(value: Fraction, places: int) -> str:
    """A decimal, with a tie rounded away from zero as people do by hand."""
    above, below = value.as_integer_ratio()
    digits = str((2 * abs(above) * 10**places + below) // (2 * below)).rjust(places + 1, "0")
    sign = "−" if above < 0 and digits.strip("0") else ""
    return sign + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def written(value: Fraction | None, style: str = "fractions") -> str:
    """A short exact form if there is one; otherwise enough places to be accepted as an answer."""
    if value is None:
        return "undefined"
    if value.denominator == 1 or (style == "fractions" and value.denominator < 10_000):
        return str(value).replace("-", "−")
    if 10**6 % value.denominator == 0:
        return fixed(value, 6).rstrip("0")
    places = 4
    while abs(value.numerator) * 10**places < 10 * value.denominator and places < 12:
        places += 1
    return fixed(value, places)


def parse_number(text: str) -> Fraction:
    if not re.fullmatch(_NUMBER, text.strip()):
        raise ValueError(f'{text!r} is not a number; write one like "0.3" or "1/4"')
    return Fraction(text)


def parse_group(text: str, position: int) -> Group:
    """Read "0 0 1 ? at 1/4", "3/10 at 0.3" or "Coast: 2/10 at 0.5"."""
    found = _GROUP.fullmatch(" ".join(text.split()))
    if not found:
        raise ValueError(
            f'{text!r} is not a group; write outcomes, "0 0 1 at 1/4", or counts, "3/10 at 0.3"'
        )
    forecast = Fraction(found["forecast"])
    if not 0 <= forecast <= 1:
        raise ValueError(f"the forecast in {text!r} must be from 0 to 1")
    name = found["name"] or (ascii_uppercase[position] if position < 26 else str(position + 1))
    if found["records"]:
        records: list[Record] = [None if y == "?" else int(y) for y in found["records"].split()]
        return Group.of(name, forecast, records)
    cases, events = int(found["cases"]), int(found["events"])
    if not cases or events > cases:
        raise ValueError(
            f"{text!r} needs events/cases, with cases above 0 and no fewer than events"
        )
    return Group(name, forecast, cases, events)


def parse_ledger(groups: Sequence[str], merged: bool = False) -> Ledger:
    if len(groups) > MOST_GROUPS:
        raise ValueError(f"a ledger holds at most {MOST_GROUPS} groups; pool some as counts")
    return Ledger(tuple(parse_group(text, at) for at, text in enumerate(groups)), merged)


def outcome_cells(group: Group) -> tuple[str, ...]:
    return tuple("?" if outcome is None else str(outcome) for outcome in group.records)


def group_text(group: Group) -> str:
    """What parse_group reads back to the same group."""
    outcomes = " ".join(outcome_cells(group)) or f"{group.events}/{group.cases}"
    return f"{group.name}: {outcomes} at {group.forecast}"
