"""Dates and times as people write them, turned into numbers that sort."""

import re
from datetime import UTC, datetime, timedelta
from typing import get_args

from brier_tui.archives.request import DateOrder

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(?P<first>\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?(?P<mark>[-/. ]) ?"
    r"(?P<second>\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?(?:[-/. ]|[,.] )(?P<third>\d{1,4})"
    r"(?:(?:t|,? )(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<seconds>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>am|pm)? ?(?:z|utc|gmt)?"
    r"(?:(?P<zone_sign>[-+])(?P<zone_hours>\d\d):?(?P<zone_minutes>\d\d)?)?(?: \(.*\))?)?",
    re.ASCII,
)
_YEAR_AND_MONTH = re.compile(r"\d{4}-\d\d")
_MONTH_AND_YEAR = re.compile(r"[a-z]{3,9} \d{4}")


def moment(text: str, order: DateOrder) -> float | None:
    """Seconds since 1970. `order` settles 01/02/2024; a time with no zone counts as UTC."""
    text = text.strip()
    try:
        if text[4:5] == text[7:8] == "-":
            when = datetime.fromisoformat(text)
            return (when if when.tzinfo else when.replace(tzinfo=UTC)).timestamp()
    except ValueError:
        pass
    text = text.lower()
    if _YEAR_AND_MONTH.fullmatch(text):
        text = f"{text}-01"
    found = _DATE.fullmatch(f"1 {text}" if _MONTH_AND_YEAR.fullmatch(text) else text)
    try:
        return (_day(found, order) + _clock(found)).timestamp() if found else None
    except (ValueError, OverflowError):
        return None


def is_date(text: str) -> bool:
    return any(moment(text, order) is not None for order in get_args(DateOrder))


def _day(found: re.Match[str], order: DateOrder) -> datetime:
    first, second, third = found["first"], found["second"], found["third"]
    year_first = order == "ymd" and second.isdigit() and len(third) < 4
    if first.isdigit() and (len(first) == 4 or year_first):
        year, month, day = first, second, third
    elif first.isalpha() or (order == "mdy" and second.isdigit() and found["mark"] != "."):
        month, day, year = first, second, third
    else:
        day, month, year = first, second, third
    if len(year) not in (2, 4):
        raise ValueError(year)
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    month_number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
    return datetime(century + int(year), month_number, int(day), tzinfo=UTC)


def _clock(found: re.Match[str]) -> timedelta:
    hour = int(found["hour"] or 0)
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "pm")
    zone = timedelta(hours=int(found["zone_hours"] or 0), minutes=int(found["zone_minutes"] or 0))
    local = timedelta(
        hours=hour, minutes=int(found["minute"] or 0), seconds=float(found["seconds"] or 0)
    )
    return local + zone if found["zone_sign"] == "-" else local - zone
