"""A vote on the wall: the count, then the answers, then which were right."""

from collections.abc import Mapping

from brier_tui.classroom.facilitator.console import Console
from brier_tui.classroom.facilitator.distribution import distribution, listed_options
from brier_tui.classroom.facilitator.tallies import Tally
from brier_tui.classroom.messages import Ballot, Event
from brier_tui.classroom.topics import step_of, withheld
from brier_tui.learning.formulas import Scope
from brier_tui.learning.hints import task_ladder
from brier_tui.learning.notation import written
from brier_tui.learning.solving import ENTER, play, solution_actions
from brier_tui.learning.state import opening_state
from brier_tui.learning.steps import Step, Task
from brier_tui.learning.view import at_rest, step_page
from brier_tui.pages.model import Form, Hint, Note, Page
from brier_tui.pages.text import Prose, counted

_MOST_MISTAKES, _MOST_ALIASES = 4, 6


def turnout(console: Console, ballots: Mapping[str, Ballot]) -> Note:
    """The count. The last few who are awaited are called by alias, in no order of speed."""
    awaited = sorted(person["alias"] for person in console.present if person["id"] not in ballots)
    said = f"{len(ballots)} of {len(ballots) + len(awaited)} have answered."
    few = 0 < len(awaited) <= _MOST_ALIASES
    return Note(said + f" Waiting for {', '.join(awaited)}." * few, "accent")


def _solution(step: Step, task: Task, scope: Scope) -> Note:
    if not task.entries:
        asked = scope if task.answer_count else step.scope(step.opening)
        return Note(Prose(task_ladder(step, task, asked)[-1]), "good")
    values = (f"{e.label} **{written(scope.number(e.value), step.style)}**" for e in task.entries)
    return Note(Prose("✓ " + ", ".join(values)), "good")


def _tally(ballots: Mapping[str, Ballot]) -> Tally:
    return Tally.of([(all(ballot["marks"]), ballot["mistakes"]) for ballot in ballots.values()])


def _unanswered(step: Step) -> Page:
    return at_rest(step_page(withheld(step), opening_state(step)))


def _asking(step: Step, task: Task, count: Note) -> Page:
    page = _unanswered(step)
    assert page.form
    form = page.form._replace(title="Vote", fields=(), notes=(count,))
    if not form.prompt and task.entries:
        form = form._replace(prompt=f"Give {', '.join(e.label for e in task.entries)}.")
    return page._replace(form=form, hints=(Hint("enter", "close and show"),))


def vote_page(console: Console, event: Event) -> Page:
    step, stages = step_of(console.course, event["topic"]), console.overview["ballots"]
    task, ballots, title = step.task, stages[-1], f"Vote {event['stage'] + 1} · {step.title}"
    assert task
    if event["phase"] == "open":
        return _asking(step, task, turnout(console, ballots))._replace(title=title)
    solved = play(step, [*solution_actions(step), ENTER])
    scope, revealed = step.scope(solved.work), event["phase"] == "revealed"
    page = at_rest(step_page(step, solved)) if revealed else _unanswered(step)
    form = Form("Which is right?", notes=(Note("Convince a neighbour who disagrees."),), room=1)
    if revealed:
        tallies = [(stage, _tally(cast)) for stage, cast in enumerate(stages, 1)][-2:]
        rights = (f"{t.passed} of {t.tried} right in vote {stage}" for stage, t in tallies)
        notes = (_solution(step, task, scope), Note(", then ".join(rights) + "."))
        more = tuple(tallies[-1][1].mistake_notes())
        room = len(notes) + 1 + min(len(more), _MOST_MISTAKES)
        form = Form("The answer", notes=notes, more=more, room=room, tone="good")
    # A sorting task only asks for digits. Its question is in the prose.
    question = page.prose[:1] if task.sortables else [scope.fill(task.ask)] * bool(task.ask)
    return Page(
        title,
        counted(len(ballots), "answer"),
        prose=(*question, *listed_options(task, scope)),
        bench=tuple(distribution(task, scope, ballots.values(), revealed)) if ballots else (),
        form=form,
        hints=(Hint("enter", "finish" if revealed else "reveal"), Hint("reset", "vote again")),
        most_columns=2,
        spare=page.bench,  # what the room is arguing about
    )
