"""What the text of one cell means, whatever kind of file it came from."""

import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from math import isnan
from typing import NamedTuple

from brier_tui.pages.text import printable


class Meaning(IntEnum):
    """Why a row is scored or not. The first two are also the outcome's value."""

    NO_EVENT = 0
    EVENT = 1
    NO_OUTCOME = 2
    UNRESOLVED = 3
    AMBIGUOUS = 4
    TIED = 5
    NO_FORECAST = 6
    NOT_COMMON = 7
    UNREADABLE = 8


SKIP_REASONS = {
    Meaning.NO_FORECAST: "no forecast",
    Meaning.NO_OUTCOME: "no outcome",
    Meaning.UNRESOLVED: "unresolved",
    Meaning.AMBIGUOUS: "ambiguous",
    Meaning.TIED: "tied",
    Meaning.NOT_COMMON: "not covered by every forecaster",
}

_MISSING_MARKS = (
    r"na n/a n.a nan nat <na> null none nil missing \n - -- – — ? "
    "#n/a #na #nv #value! #div/0! #ref! #num! #name? #null!"
)
_MISSING = frozenset(("", *_MISSING_MARKS.split()))
_OUTCOME_WORDS = {
    Meaning.EVENT: "true|t|yes|y|right|correct|happened|occurred|wahr|ja|vrai|oui|verdadero|sí|si"
    "|sim|✓|✔|✅",
    Meaning.NO_EVENT: "false|f|no|n|wrong|incorrect|falsch|nein|nee|faux|non|falso|não|✗|✘|❌",
    Meaning.UNRESOLVED: "unresolved|pending|open|unknown|tbd|tba|undecided|not resolved|not yet"
    "|in progress|ongoing|awaiting|waiting|upcoming|scheduled|postponed",
    Meaning.AMBIGUOUS: "ambiguous|annulled|void|cancel|canceled|cancelled|invalid|unclear"
    "|voided|abandoned|no contest|no result|partial|partly|maybe|mkt",
    Meaning.TIED: "tie|tied|draw|drawn|push",
}
_OUTCOMES = {word: meant for meant, words in _OUTCOME_WORDS.items() for word in words.split("|")}
_OUTCOME_NUMBERS = {0: Meaning.NO_EVENT, 1: Meaning.EVENT, 0.5: Meaning.TIED}
_WHOLE_WITH_POINT = re.compile(r"(?<=\d)[.,]0{1,2}$")


class Figure(NamedTuple):
    """A number as written: 70% is the value 70 with `percent` set."""

    value: float
    percent: bool


def tidy(text: str) -> str:
    """The text with single spaces, one spelling of each accent and no control characters."""
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())


def key(text: str) -> str:
    """What stays the same however a name or label is typed."""
    if text.isascii() and text.isalnum():  # as most of a million ids are
        return text.lower()
    folded = tidy(unicodedata.normalize("NFKC", text)).casefold()
    return _WHOLE_WITH_POINT.sub("", folded) if folded.endswith("0") else folded


def figure(text: str) -> Figure | None:
    text = unicodedata.normalize("NFKC", text).strip()
    if "_" in text:  # Python would read 1_0 as ten
        return None
    try:
        value = float(text.removesuffix("%").replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return None if isnan(value) else Figure(value, text.endswith("%"))


def number(text: str) -> float | None:
    found = figure(text)
    return None if found is None else found.value / (100 if found.percent else 1)


def is_missing(text: str, also: Sequence[str] = ()) -> bool:
    """Whether the cell is blank, a usual mark for no value, or one that the user named."""
    return key(text).rstrip(".") in _MISSING or is_among(text, also)


def is_among(text: str, labels: Sequence[str]) -> bool:
    if not labels:
        return False
    found = figure(text)
    return any(key(label) == key(text) or (found and figure(label) == found) for label in labels)


def outcome(text: str) -> Meaning:
    """The meaning of an outcome that needs no explaining."""
    if is_missing(text):
        return Meaning.NO_OUTCOME
    if (value := number(text)) is not None:
        return _OUTCOME_NUMBERS.get(value, Meaning.UNREADABLE)
    return _OUTCOMES.get(key(text).rstrip("."), Meaning.UNREADABLE)


def quoted(text: str) -> str:
    """A name or cell, short enough for a message."""
    text = tidy(text)
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"


def listing(texts: Sequence[str], most: int = 24) -> str:
    shown = ", ".join(quoted(text) for text in texts[:most])
    return shown if len(texts) <= most else f"{shown} and {len(texts) - most:,} more"
