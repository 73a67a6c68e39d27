"""How many gave each answer in a vote, as panels."""

from collections import Counter
from collections.abc import Collection

from brier_tui.classroom.messages import Ballot
from brier_tui.drawing.spans import cells, shorten
from brier_tui.learning.formulas import Scope
from brier_tui.learning.reading import Unreadable, read_answer
from brier_tui.learning.steps import Task
from brier_tui.pages.model import Bar, Bars, Note, Panel, Text
from brier_tui.pages.text import Prose, unmarked

_MOST_CHARTS, _MOST_ANSWERS = 4, 4
_LONGEST_OPTION, _LONGEST_ANSWER = 54, 10

# An answer, whether it is known to be right, and how many gave it.
Share = tuple[str, bool, int]


def _meaning(answer: str) -> object:
    """So that 0.25 and 1/4 count as one answer."""
    try:
        return read_answer(answer).value
    except Unreadable:
        return answer


def _shares(ballots: Collection[Ballot], row: int, revealed: bool, most: int) -> list[Share]:
    """The commonest first. Until the reveal, nothing here depends on which is right."""
    alike: dict[tuple[object, bool], list[str]] = {}
    for ballot in ballots:
        answer, right = ballot["answers"][row], revealed and ballot["marks"][row]
        alike.setdefault((_meaning(answer), right), []).append(answer)
    shares = [(min(said, key=len), right, len(said)) for (_, right), said in alike.items()]
    shares.sort(key=lambda share: (-share[2], share[0]))
    if len(shares) <= most:
        return shares
    return [*shares[: most - 1], ("others", False, sum(n for _, _, n in shares[most - 1 :]))]


def _bars(title: str, shares: list[Share], total: int, longest: int) -> Bars:
    bars = (
        Bar(
            ("✓ " if right else "  ") + shorten(answer, longest),
            0,
            n,
            str(n),
            "good" if right else "one",
        )
        for answer, right, n in shares
    )
    return Bars(title, tuple(bars), total)


def _options(task: Task, scope: Scope) -> list[str]:
    return [f"{at} {unmarked(scope.fill(c.text))}" for at, c in enumerate(task.choices, 1)]


def listed_options(task: Task, scope: Scope) -> list[str]:
    """The options, if any is too long to label its bar. They must then be shown elsewhere."""
    options = _options(task, scope)
    return options if any(cells(option) > _LONGEST_OPTION for option in options) else []


def _line(label: str, shares: list[Share]) -> Note:
    said = (f"**{n}** said `{answer}`" + " (**right**)" * right for answer, right, n in shares)
    return Note(Prose(f"• {label}: {', '.join(said)}"))


def distribution(
    task: Task, scope: Scope, ballots: Collection[Ballot], revealed: bool
) -> list[Panel]:
    if task.choices:
        given = Counter(ballot["answers"][0] for ballot in ballots)
        options = _options(task, scope)
        if listed_options(task, scope):
            options = [f"option {at + 1}" for at in range(len(options))]
        shares = [
            (option, revealed and scope.holds(choice.right), given[str(at)])
            for at, (option, choice) in enumerate(zip(options, task.choices, strict=True), 1)
        ]
        return [_bars("The room said", shares, len(ballots), _LONGEST_OPTION)]
    labels = [entry.label for entry in task.entries]
    labels = labels or [unmarked(scope.fill(item.text)) for item in task.sortables]
    if len(labels) <= 1:
        shares = _shares(ballots, 0, revealed, 2 * _MOST_ANSWERS)
        return [_bars(next(iter(labels), "The room built"), shares, len(ballots), _LONGEST_OPTION)]
    if task.entries and len(labels) <= _MOST_CHARTS:
        return [
            _bars(
                label, _shares(ballots, row, revealed, _MOST_ANSWERS), len(ballots), _LONGEST_ANSWER
            )
            for row, label in enumerate(labels)
        ]
    lines = []
    for row, label in enumerate(labels):
        shares = _shares(ballots, row, revealed, _MOST_ANSWERS)
        if revealed and task.sortables and not any(right for _, right, _ in shares):
            shares.append((task.categories[task.sortables[row].category], True, 0))
        lines.append(_line(label, shares))
    return [Text("The room said", tuple(lines), scroll=0)]
