"""The report in the app: one view at a time, with dials for the forecaster, part and split."""

import os
import sys
from contextlib import suppress

from brier_tui.archives.analysis import merged
from brier_tui.archives.report import comparisons, scores, sentences
from brier_tui.archives.report.sentences import with_lesson
from brier_tui.archives.results import Audit, Finding, Part
from brier_tui.drawing.panels import TABLE_PAGE, measure
from brier_tui.drawing.spans import abridge
from brier_tui.pages.keys import keys_meaning
from brier_tui.pages.model import Action, Dials, Hint, Item, Menu, Page, Panel, Slider, Table, Text
from brier_tui.trainer.activity import Activity, moved
from brier_tui.trainer.shell import Shell

_LONGEST_CHOICE = 30
# Text that takes no more rows than this in the smallest window never needs to scroll.
_TEXT_PAGE = 8
_TURNS = {"left": -1, "less": -1, "right": 1, "more": 1}
_MERGEABLE_VIEWS = ("score", "reliability", "table", "value")
_MERGED = Finding(
    "Every forecast is now the mean forecast. Resolution is gone, and a small REL says nothing "
    "of the forecasts as issued.",
    "merge-or-repair",
)


def explore(audit: Audit) -> int:
    from brier_tui.ui.run import run_app

    if sys.stdout.isatty() and not os.isatty(0):
        # The file came down a pipe, so the keys must come from the terminal itself.
        with suppress(OSError), open("/dev/tty", "rb") as keyboard:
            os.dup2(keyboard.fileno(), 0)
    return run_app(Shell(Explorer(audit)))


class Explorer(Activity):
    keys = keys_meaning(
        move="Up and down choose a dial, and left and right turn it",
        next="Next view; Page Up and Page Down scroll a long one",
        previous="Previous view",
        merge="Merge into one pooled forecast, or restore the forecasts",
    )

    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self.parts = [audit.whole, *(part for part in audit.parts if part.forecasts)]
        views = [*_MERGEABLE_VIEWS, "meaning"]
        views += ["forecasters", "differences"] if audit.whole.differences else []
        views += ["groups"] if audit.parts else []
        views += ["held out"] if audit.time else []
        choices = {
            "view": (*views, "cases"),
            "forecaster": tuple(score.name for score in audit.whole.forecasts),
            "group": tuple(part.label or "(all)" for part in self.parts),
            "split": ("best", "exact", "isotonic"),
        }
        self.choices = {
            dial: tuple(abridge(value, _LONGEST_CHOICE) for value in values)
            for dial, values in choices.items()
            if len(values) > 1
        }
        self.chosen = dict.fromkeys(choices, 0)
        self.cursor = self.scroll = 0
        self.merged = False

    @property
    def view(self) -> str:
        return self.choices["view"][self.chosen["view"]]

    @property
    def part(self) -> Part:
        return self.parts[self.chosen["group"]]

    def page(self) -> Page:
        sliders = (Slider(dial, values, self.chosen[dial]) for dial, values in self.choices.items())
        panels = self._panels()
        dials = Dials("Show", tuple(sliders), self.cursor)
        hints = [Hint("move", "dial", "↑ ↓"), Hint("move", "turn", "← →")]
        hints.append(Hint("next", "view", "n p"))
        if self.view in _MERGEABLE_VIEWS:
            hints.append(Hint("merge", "restore" if self.merged else "merge"))
        if _scroll_range(panels[0]):
            hints.append(Hint("move", "scroll", "pgup pgdn"))
        score = self.part.forecasts[self.chosen["forecaster"]]
        shows_merged = self.merged and self.view in _MERGEABLE_VIEWS
        views = tuple(map(Item, self.choices["view"]))
        return Page(
            f"Audit of {self.audit.source}",
            "merged" if shows_merged else "as issued",
            prose=(with_lesson(_MERGED if shows_merged else score.findings[0]),),
            bench=(dials, self._scrolled(panels[0]), *panels[1:]),
            hints=(*hints, Hint("quit"), Hint("help")),
            outline=Menu("Views", views, current=self.chosen["view"]),
            most_columns=min(len(panels), 2),
            spare=self._spare(),
        )

    def handle(self, action: Action) -> None:
        dials = list(self.choices)
        if action.name in ("pageup", "pagedown"):
            panel = self._panels()[0]
            step = TABLE_PAGE if isinstance(panel, Table) else 2
            self.scroll = moved(self.scroll, action, _scroll_range(panel) + 1, step)
        elif action.name in _TURNS:
            dial = dials[self.cursor]
            self._turn(dial, self.chosen[dial] + _TURNS[action.name])
        elif action.name in ("next", "previous"):
            self._turn("view", self.chosen["view"] + (1 if action.name == "next" else -1))
        elif action.name == "pick":
            self._turn("view", action.at[0])
        elif action.name == "dial":
            self.cursor = action.at[0]
            self._turn(dials[self.cursor], action.at[1])
        elif action.name == "merge" and self.view in _MERGEABLE_VIEWS:
            self.merged = not self.merged
        else:
            self.cursor = moved(self.cursor, action, len(dials))

    def _turn(self, dial: str, choice: int) -> None:
        self.chosen[dial] = choice % len(self.choices[dial])
        self.scroll = 0

    def _scrolled(self, panel: Panel) -> Panel:
        if _scroll_range(panel) and isinstance(panel, Table):
            title = f"{panel.title}, from row {self.scroll + 1} of {len(panel.rows):,}"
            return panel._replace(title=title, scroll=self.scroll)
        return panel._replace(scroll=self.scroll) if isinstance(panel, Text) else panel

    def _spare(self) -> tuple[Panel, ...]:
        """A picture of a short table."""
        at = self.chosen["forecaster"]
        scored: list[tuple[str, float]] = []
        note = "lower is better"
        if self.view in ("forecasters", "differences"):
            scored = [(score.name, score.bs) for score in self.part.forecasts]
        elif self.view == "groups":
            scored = [(part.label, part.forecasts[at].bs) for part in self.parts[1:]]
            note = "other cases, so lower may only mean easier"
        elif self.view == "held out" and (trial := self.part.forecasts[at].holdout):
            scored = [("as issued", trial.bs_issued), ("recalibrated", trial.bs_recalibrated)]
        named = [(abridge(name, _LONGEST_CHOICE), score) for name, score in scored]
        return (comparisons.score_bars(named, note),) if 0 < len(named) <= TABLE_PAGE else ()

    def _panels(self) -> tuple[Panel, ...]:
        audit, part, at = self.audit, self.part, self.chosen["forecaster"]
        score = merged(part.forecasts[at]) if self.merged else part.forecasts[at]
        isotonic = (score.thin, False, True)[self.chosen["split"]]
        match self.view:
            case "score":
                split = scores.isotonic_split(score) if isotonic else scores.exact_split(score)
                summary = scores.summary(score, not self.merged)
                return summary, split, scores.diagram(score, with_fit=isotonic)
            case "reliability":
                return scores.diagram(score, with_fit=isotonic), scores.histogram(score)
            case "table":
                return (scores.reliability_table(score),)
            case "value" if score.roc:
                return scores.value_chart(score), scores.roc_chart(score)
            case "value":
                return (scores.value_table(score),)
            case "meaning":
                notes = sentences.assumptions(audit, part, part.forecasts[at]).notes
                text = sentences.meaning(audit, part, at)
                return (text._replace(notes=(*text.notes, *notes), scroll=0),)
            case "forecasters":
                return (comparisons.forecasters(part),)
            case "differences":
                return (comparisons.differences(part),)
            case "groups":
                return (comparisons.parts(audit, at),)
            case "held out":
                return (comparisons.recalibrations(audit, at),)
        return (sentences.reading(audit, part)._replace(scroll=0),)


def _scroll_range(panel: Panel) -> int:
    if isinstance(panel, Table):
        return max(len(panel.rows) - TABLE_PAGE, 0)
    if isinstance(panel, Text) and measure(panel).tallest > _TEXT_PAGE:
        return len(panel.notes) - 1
    return 0
