"""A vote on the wall: the count, then the answers, then which were right."""

from collections import Counter
from collections.abc import Collection, Mapping

from brier_tui.classroom.facilitator.console import Console
from brier_tui.classroom.facilitator.tallies import Tally
from brier_tui.classroom.messages import Ballot, Event
from brier_tui.classroom.topics import step_of, withheld
from brier_tui.drawing.spans import cells, shorten
from brier_tui.learning.formulas import Scope
from brier_tui.learning.hints import task_ladder
from brier_tui.learning.notation import written
from brier_tui.learning.solving import ENTER, play, solution_actions
from brier_tui.learning.state import opening_state
from brier_tui.learning.steps import Step, Task
from brier_tui.learning.view import at_rest, step_page
from brier_tui.pages.model import Bar, Bars, Form, Hint, Note, Page, Panel, Table
from brier_tui.pages.text import Prose, counted, unmarked

_MOST_CHARTS, _MOST_ANSWERS, _MOST_MISTAKES, _MOST_ALIASES = 4, 4, 4, 6
_LONGEST_OPTION, _LONGEST_ANSWER = 54, 10

# An answer, whether it is known to be right, and how many gave it.
Share = tuple[str, bool, int]


def turnout(console: Console, ballots: Mapping[str, Ballot]) -> Note:
    """The count. The last few who are awaited are called by alias, in no order of speed."""
    awaited = sorted(person["alias"] for person in console.present if person["id"] not in ballots)
    said = f"{len(ballots)} of {len(ballots) + len(awaited)} have answered."
    few = 0 < len(awaited) <= _MOST_ALIASES
    return Note(said + f" Waiting for {', '.join(awaited)}." * few, "accent")


def _shares(ballots: Collection[Ballot], row: int, revealed: bool, most: int) -> list[Share]:
    """The commonest first. Until the reveal, nothing here depends on which is right."""
    given = Counter((b["answers"][row], revealed and b["marks"][row]) for b in ballots)
    shares = sorted(((*answer, n) for answer, n in given.items()), key=lambda s: (-s[2], s[0]))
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


def _too_long_for_bars(options: list[str]) -> bool:
    return any(cells(option) > _LONGEST_OPTION for option in options)


def _distribution(
    task: Task, scope: Scope, ballots: Collection[Ballot], revealed: bool
) -> list[Panel]:
    if task.choices:
        given = Counter(ballot["answers"][0] for ballot in ballots)
        options = _options(task, scope)
        if _too_long_for_bars(options):  # they are listed above instead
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
    rows = []
    for row, label in enumerate(labels):
        said = [
            f"{n} × {shorten(answer, _LONGEST_ANSWER)}{' ✓' * right}"
            for answer, right, n in _shares(ballots, row, revealed, 3)
        ]
        rows.append((shorten(label, 28), *(*said, "", "", "")[:3]))
    return [Table("The room said", (), tuple(rows), align="llll")]


def _solution(step: Step, task: Task, scope: Scope) -> Note:
    if not task.entries:
        asked = scope if task.answer_count else step.scope(step.opening)
        return Note(Prose(task_ladder(step, task, asked)[-1]), "good")
    values = (f"{e.label} **{written(scope.number(e.value), step.style)}**" for e in task.entries)
    return Note(Prose("✓ " + ", ".join(values)), "good")


def _tally(ballots: Mapping[str, Ballot]) -> Tally:
    return Tally.of([(all(ballot["marks"]), ballot["mistakes"]) for ballot in ballots.values()])


def vote_page(console: Console, event: Event) -> Page:
    step, stages = step_of(console.course, event["topic"]), console.overview["ballots"]
    task, ballots, title = step.task, stages[-1], f"Vote {event['stage'] + 1} · {step.title}"
    assert task
    page = at_rest(step_page(withheld(step), opening_state(step)))
    if event["phase"] == "open":
        assert page.form
        form = page.form._replace(title="Vote", fields=(), notes=(turnout(console, ballots),))
        if not form.prompt and task.entries:
            form = form._replace(prompt=f"Give {', '.join(e.label for e in task.entries)}.")
        return page._replace(title=title, form=form, hints=(Hint("enter", "close and show"),))
    solved = play(step, [*solution_actions(step), ENTER])
    scope, revealed = step.scope(solved.work), event["phase"] == "revealed"
    form = Form("Which is right?", notes=(Note("Convince a neighbour who disagrees."),), room=1)
    if revealed:
        page = at_rest(step_page(step, solved))
        tallies = [(stage, _tally(cast)) for stage, cast in enumerate(stages, 1)][-2:]
        rights = (f"{t.passed} of {t.tried} right in vote {stage}" for stage, t in tallies)
        notes = (_solution(step, task, scope), Note(", then ".join(rights) + "."))
        more = tuple(tallies[-1][1].mistake_notes())
        room = len(notes) + 1 + min(len(more), _MOST_MISTAKES)
        form = Form("The answer", notes=notes, more=more, room=room, tone="good")
    options = _options(task, scope)
    return Page(
        title,
        counted(len(ballots), "answer"),
        prose=(*[scope.fill(task.ask)] * bool(task.ask), *options * _too_long_for_bars(options)),
        bench=tuple(_distribution(task, scope, ballots.values(), revealed)) if ballots else (),
        form=form,
        hints=(Hint("enter", "finish" if revealed else "reveal"), Hint("reset", "vote again")),
        most_columns=2,
        spare=page.bench,  # what the room is arguing about
    )
