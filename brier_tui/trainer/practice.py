"""Practice: one drill after another, for as long as the learner likes."""

import time

from brier_tui.errors import UserError
from brier_tui.learning.drills.catalogue import SKILLS, drill_coded
from brier_tui.learning.drills.dice import Dice
from brier_tui.learning.drills.mastery import skill_items, when_due
from brier_tui.learning.drills.recipe import Skill
from brier_tui.learning.drills.schedule import Deal, Dealer, Grade
from brier_tui.learning.drills.standing import LEVELS, Standing, mistake_label
from brier_tui.learning.view import step_page
from brier_tui.pages.model import (
    FIRST_OF_OUTLINE,
    Action,
    Chart,
    Form,
    Hint,
    Menu,
    Note,
    Page,
    Panel,
    Table,
)
from brier_tui.progress.skills import SkillLog
from brier_tui.trainer.activity import Activity
from brier_tui.trainer.drill import DrillBench
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.mastery import Mastery
from brier_tui.trainer.teaching import Teaching, open_teaching, teaching_of

_NO_FIGURES = Table("", (), (), "Its figures are given when you pass.")


def _unspoken(kind: str, panel: Panel) -> Panel:
    """A curve is too coarse to read an answer from, but plain mode would say its exact figures."""
    if kind == "curves" and isinstance(panel, Chart):
        return panel._replace(table=_NO_FIGURES)
    return panel


class Practice(Activity):
    """`wanted` is a skill to keep to, or the code of a drill to see again."""

    def __init__(self, learner: Learner, wanted: str = "") -> None:
        self.learner, self.log = learner, SkillLog(learner.progress)
        self.only, self._seed = SKILLS.get(wanted), learner.progress.seed()
        self._number = 0
        self.resume()
        left = self.log.open_drill()
        drill = drill_coded(left["code"]) if left and left["draft"] else None
        if replay := drill_coded(wanted):
            self.bench = DrillBench(self.log, Deal(replay), None)
        elif wanted and not self.only:
            raise UserError(
                f"there is no skill or drill {wanted!r}; give a drill's code, or one of "
                f"{', '.join(SKILLS)}."
            )
        elif drill and self.only in (None, drill.skill):
            deal = Deal(drill, left["mistake"])
            self.bench = DrillBench(self.log, deal, left["number"], left["draft"])
        else:
            self._deal(None)

    def resume(self) -> None:
        tried = self.log.standings()
        self.standings = {id: tried.get(id, Standing()) for id in SKILLS}
        self._items = skill_items(self.standings, time.time())

    def _deal(self, last: Deal | None, mistake: str = "") -> None:
        self.resume()
        self._number = max(self._number, self.log.open_drill().get("number", 0)) + 1
        begun, dice = self.learner.progress.last_steps(), Dice(f"{self._seed} {self._number}")
        dealer = Dealer(self.standings, self.log.habits(), begun, dice)
        deal = dealer.exposing(mistake) if mistake else None
        if deal is None:
            deal = dealer.of_skill(self.only) if self.only else dealer.next(last, time.time())
        self.bench = DrillBench(self.log, deal, self._number)
        self.bench.save()

    def choose(self, skill: Skill | None, mistake: str = "") -> None:
        """Keep to one skill, or with none mix them; begin with a drill for any mistake named."""
        self.only = skill
        self._deal(None, mistake)

    def _teaching(self) -> Teaching | None:
        return teaching_of(self.learner.course, self.bench.slip, self.bench.deal.drill.skill.lesson)

    def _outcome(self) -> str:
        """What the pass has done to the skill."""
        grade, standing = self.bench.grade, self.bench.standing
        if self.bench.number is None:
            return "A replay does not count towards mastery."
        if grade is Grade.MISSED:
            reason = "With help" if self.bench.state.record.assisted else "At a second try"
            return f"{reason}, so it does not count towards mastery. It will come back."
        if standing is None:
            return "This drill was decided in another window."
        due = when_due(standing, time.time())
        if grade is Grade.HINTED:
            return f"With a hint, so the level stays. Due {due}."
        if standing.mastered:
            return f"This skill is solid. Due {due}."
        return f"On to level {standing.level}. Due {due}."

    def _annotated(self, form: Form) -> Form:
        bench = self.bench
        notes, more = form.notes, form.more
        if bench.passing and not bench.state.hinting:
            more += (Note(self._outcome(), "accent" if bench.grade is Grade.CLEAN else "dim"),)
        elif bench.slip_shown and not bench.state.hinting:
            if teaching := self._teaching():
                more = (Note(f"p opens {teaching.name}.", "dim"), *more)
        elif bench.deal.mistake and not notes:
            notes = (Note(f"Back because you {mistake_label(bench.deal.mistake)}.", "dim"),)
        return form._replace(notes=notes, more=more, room=2 if form.options else 3)

    def page(self) -> Page:
        bench, drill = self.bench, self.bench.deal.drill
        page = step_page(bench.step, bench.state)
        assert page.form
        passed = bench.state.record.passed
        onward = Hint("enter" if bench.passing else "next", "next drill" if passed else "skip")
        lesson = (Hint("previous", "lesson"), Hint("values", "mastery"))
        if bench.passing:
            hints = (onward, *lesson, *page.hints)
        else:
            hints = (*page.hints[:4], *lesson, onward, *page.hints[4:])
        kinds = (part.kind for part in bench.step.bench)
        here = list(SKILLS).index(drill.skill.id)
        return page._replace(
            title=f"Practice · {drill.skill.title}{' only' * (drill.skill is self.only)}",
            status=f"level {drill.level} of {LEVELS[-1]} · {drill.code}",
            bench=page.bench if passed else tuple(map(_unspoken, kinds, page.bench)),
            form=self._annotated(page.form),
            hints=(*hints, Hint("glossary"), Hint("back"), Hint("help")),
            outline=Menu("Skills", self._items, first=FIRST_OF_OUTLINE, current=here),
        )

    def handle(self, action: Action) -> Activity | None:
        if action.name == "values":
            return Mastery(self.learner, self.standings, self.choose)
        if action.name == "previous":
            return open_teaching(self.learner, self._teaching())
        if action.name == "next" or (action.name == "enter" and self.bench.passing):
            self._deal(self.bench.deal)
        elif action.name == "pick" and action.at[0] >= FIRST_OF_OUTLINE:
            self.choose(list(SKILLS.values())[action.at[0] - FIRST_OF_OUTLINE])
        else:
            graded = self.bench.grade
            self.bench.act(action)
            if self.bench.grade is not graded:
                self.resume()
        return None

    def save(self) -> None:
        self.bench.save()
