"""Standings and habits in words."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from textwrap import shorten

from brier_tui.learning.drills.catalogue import SKILLS
from brier_tui.learning.drills.recipe import Skill
from brier_tui.learning.drills.standing import LEVELS, Habit, Standing, mistake_label
from brier_tui.pages.model import Bar, Bars, Item, Note, Table, Tone
from brier_tui.pages.text import counted

_MOST_HABITS = 5
# What fits beside the skills in the narrowest window.
_LONGEST_LABEL = 31
Look = tuple[str, str, Tone]
_SOLID: Look = ("solid", "✓", "good")
_DUE: Look = ("due", "●", "warn")
_LEARNING: Look = ("learning", "◐", "accent")


def when_due(standing: Standing, now: float) -> str:
    if standing.is_due(now):
        return "now"
    minutes = max(round((standing.due - now) / 60), 1)
    if minutes < 60:
        return f"in {counted(minutes, 'minute')}"
    hours = round(minutes / 60)
    return f"in {counted(hours, 'hour') if hours < 24 else counted(round(hours / 24), 'day')}"


def _skill_item(title: str, standing: Standing, now: float) -> Item:
    if not standing.tried:
        return Item(title, "new".rjust(7), "○", "dim")
    if standing.is_due(now):
        return Item(title, *_DUE)
    if standing.mastered:
        return Item(title, *_SOLID)
    return Item(title, f"level {standing.level}", *_LEARNING[1:])


def skill_items(standings: Mapping[str, Standing], now: float) -> tuple[Item, ...]:
    return tuple(_skill_item(skill.title, standings[id], now) for id, skill in SKILLS.items())


def tally_bars(items: Sequence[Item]) -> Bars:
    """How many of the skills' items carry each sign."""
    counts = Counter(item.sign for item in items)
    looks = (_SOLID, _LEARNING, _DUE)
    bars = (Bar(name, 0, counts[sign], str(counts[sign]), tone) for name, sign, tone in looks)
    return Bars(f"Of {counted(len(items), 'skill')}", tuple(bars), len(items))


def record_table(standings: Mapping[str, Standing], now: float) -> Table:
    """The skills that have been tried, the soonest due first."""
    by_date = sorted(standings.items(), key=lambda entry: (entry[1].due, entry[0]))
    rows = tuple(
        (SKILLS[id].title, str(s.level), f"{s.tried:,}", f"{s.clean:,}", when_due(s, now))
        for id, s in by_date
        if s.tried
    )
    return Table("Your record", ("", "level", "drills", "unaided", "due"), rows)


def skill_notes(skill: Skill, standing: Standing, now: float) -> tuple[Note, ...]:
    record = (
        f"Level {standing.level} of {LEVELS[-1]}. {standing.clean:,} of "
        f"{counted(standing.tried, 'drill')} right unaided. Due {when_due(standing, now)}."
    )
    return Note(skill.summary), Note(record if standing.tried else "Not tried yet.")


def summary(standings: Collection[Standing], habits: Sequence[Habit], now: float) -> str:
    solid = sum(standing.is_solid(now) for standing in standings)
    counts = {
        "skill": sum(standing.is_due(now) for standing in standings),
        "mistake": sum(habit.owed > 0 for habit in habits),
    }
    due = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
    return f"{counted(solid, 'skill')} solid · {due or 'nothing'} due"


def most_frequent(habits: Sequence[Habit]) -> list[Habit]:
    return sorted(habits, key=lambda habit: -habit.made)[:_MOST_HABITS]


def habit_item(habit: Habit) -> Item:
    label = shorten(mistake_label(habit.mistake), _LONGEST_LABEL, placeholder="…")
    if habit.owed:
        return Item(label, str(habit.made), "●", "warn")
    return Item(label, str(habit.made), "·", "dim")


def habit_notes(habit: Habit) -> tuple[Note, ...]:
    made = f"You {mistake_label(habit.mistake)} in {counted(habit.made, 'task')}."
    owed = f" It is due, until you pass {counted(habit.owed, 'more drill')} for it unaided."
    return (Note(made + owed * bool(habit.owed)),)
