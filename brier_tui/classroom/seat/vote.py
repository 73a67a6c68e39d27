"""A task put to the room. It is marked here, but nothing of that is shown until the reveal."""

from functools import partial

from brier_tui.classroom.messages import Ballot, Event
from brier_tui.classroom.seat.account import Account
from brier_tui.classroom.topics import step_of, withheld
from brier_tui.errors import UserError
from brier_tui.learning.drafts import draft_of, restored
from brier_tui.learning.marking import RIGHT, UNREADABLE, Result
from brier_tui.learning.notation import fixed, written
from brier_tui.learning.reading import read_answer
from brier_tui.learning.solving import ENTER
from brier_tui.learning.state import State
from brier_tui.learning.steps import Step, Task, Work
from brier_tui.learning.update import update
from brier_tui.learning.view import at_rest, step_page
from brier_tui.pages.model import Action, Hint, Note, Page
from brier_tui.trainer.activity import Activity
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.workbench import Workbench

_GIVE_AWAY = ("hint", "values")
_OTHER_QUESTION = (
    "Your edits changed the question, so they are undone. Check your answer, and vote."
)


def _built(step: Step, work: Work) -> str:
    groups = [
        f"{g.events}/{g.cases} at {written(g.forecast, step.style)}" for g in work.ledger.groups
    ]
    dials = [f"{d.label} {d.labels[at]}" for d, at in zip(step.dials, work.dials, strict=True)]
    return ", ".join([*groups, *["merged"] * work.ledger.merged, *dials])


def _as_given(typed: str, style: str) -> str:
    """A decimal stays one, and a calculation is worked out. Being right must change nothing."""
    reading = read_answer(typed)
    if reading.value is not None and reading.places is not None:
        return fixed(reading.value, reading.places)
    return written(reading.value, "decimals" if reading.inexact else style)


def ballot_for(step: Step, task: Task, work: Work, result: Result) -> Ballot:
    marks = [verdict.kind == RIGHT for verdict in result.verdicts] or [result.passed]
    answers = list(work.answers) or [_built(step, work)]
    if task.entries:
        answers = [_as_given(typed, step.style) for typed in work.answers]
    elif task.choices:
        answers = [str([choice.text for choice in task.choices].index(work.answers[0]) + 1)]
    return Ballot(answers=answers, marks=marks, mistakes=list(result.mistakes))


def _answer_key(step: Step, task: Task, work: Work) -> list[object]:
    scope = step.scope(work)
    values = (scope.number(entry.value) for entry in task.entries)
    return [*values, *(scope.holds(choice.right) for choice in task.choices)]


class Vote(Activity):
    def __init__(self, learner: Learner, account: Account, event: Event) -> None:
        self.account, self.event = account, event
        self.step = step_of(learner.course, event["topic"])._replace(id=f"vote-{event['serial']}")
        self.bench = Workbench(learner.progress, "room", self.step)
        self._as_cast = f"{self.step.id}-cast"
        self._review: State | None = None
        self.keep_up(event)

    def keep_up(self, event: Event) -> None:
        """At the reveal, mark the work as it was cast, which can then be mended freely."""
        self.event = event
        if event["phase"] != "revealed":
            self._review = None
        elif self._review is None and (cast := self._cast()):
            self._review = update(self.step, cast, ENTER)
        elif self._review is None:
            self._review = self.bench.state._replace(reminder="You did not vote. Try it now.")

    def _cast(self) -> State | None:
        if self.account.direction["ballots"][-1] is None:
            return None
        return restored(self.step, *self.bench.progress.draft("room", self._as_cast))

    def _remark(self) -> Note:
        cast = self._cast()
        if self.event["phase"] != "open":
            return Note("Voting is closed. The answer comes next.", "accent")
        if cast is None:
            return Note("Enter casts your vote. Nothing is marked until the reveal.", "dim")
        if cast.work != self.bench.state.work:
            return Note("Your earlier vote stands until you press Enter again.", "warn")
        return Note("Your vote is in. You may change it while voting is open.", "accent")

    def _ballot_page(self) -> Page:
        page = step_page(withheld(self.step), self.bench.state)
        assert page.form
        form = page.form._replace(title="Vote", notes=page.form.notes or (self._remark(),))
        if self.event["phase"] != "open":
            return at_rest(page._replace(form=form))
        hints = (
            Hint("enter", "vote") if hint.action == "enter" else hint
            for hint in page.hints
            if hint.action not in _GIVE_AWAY
        )
        return page._replace(form=form, hints=tuple(hints))

    def page(self) -> Page:
        page = step_page(self.step, self._review) if self._review else self._ballot_page()
        return page._replace(
            title=f"Vote {self.event['stage'] + 1} · {self.step.title}",
            status=f"you are {self.account.direction['alias']}",
            hints=(*page.hints, Hint("back"), Hint("help")),
        )

    def handle(self, action: Action) -> None:
        if self._review:
            self._review = update(self.step, self._review, action)
        elif action.name in _GIVE_AWAY:
            raise UserError("Help waits for the reveal.")
        elif self.event["phase"] == "open" and action.name == "enter":
            self._vote()
        elif self.event["phase"] == "open":
            self.bench.act(action)

    def _vote(self) -> None:
        step, state = self.step, self.bench.state
        checked = update(step, state, ENTER)
        if not checked.result or not step.task:  # a row is still empty
            self.bench.state = checked
            return
        result = checked.result
        faults = [verdict.message for verdict in result.verdicts if verdict.kind == UNREADABLE]
        if step.task.answer_count and not all(result.goals_met):
            faults = [f"No vote cast. {result.headline}"]
        key_of = partial(_answer_key, step, step.task)
        if not step.task.goals and key_of(state.work) != key_of(step.opening):
            faults, work = [_OTHER_QUESTION], step.opening._replace(answers=state.work.answers)
            state = restored(step, draft_of(step, state._replace(work=work)), passed=False)
        self.bench.state = state._replace(reminder=faults[0] if faults else "")
        if not faults:
            ballot = ballot_for(step, step.task, state.work, result)
            self.account.link.ask("cast", self.event["serial"], self.event["stage"], ballot)
            self.bench.progress.save_draft("room", self._as_cast, draft_of(step, state))

    def save(self) -> None:
        self.bench.save()
