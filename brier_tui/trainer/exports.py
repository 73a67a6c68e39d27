"""A learner's own records, as text to keep."""

import csv
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TextIO

from brier_tui.errors import UserError
from brier_tui.learning.game.deck import RIVALS
from brier_tui.pages.text import markdown_line, spreadsheet_cell
from brier_tui.progress.forecasts import all_forecasts
from brier_tui.trainer.learner import Learner


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def _progress(learner: Learner, output: TextIO) -> None:
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(["time", "lesson", "step", "outcome", "assisted", "mistakes", "answers"])
    for attempt in learner.progress.attempts():
        texts = (attempt.lesson, attempt.step, attempt.outcome, "yes" if attempt.assisted else "no")
        cells = (*texts, attempt.mistakes, "; ".join(attempt.answers))
        writer.writerow([timestamp(attempt.time), *map(spreadsheet_cell, cells)])


def _report(learner: Learner, output: TextIO) -> None:
    lines = [line for lesson in learner.course.lessons.values() for line in learner.report(lesson)]
    if not lines:
        raise UserError("there is no report yet; you assemble one in the course's last lesson.")
    output.write("# Verification report\n")
    for heading, text in lines:
        output.write(f"\n## {markdown_line(heading)}\n\n{markdown_line(text)}\n")


def _forecasts(learner: Learner, output: TextIO) -> None:
    writer = csv.writer(output, lineterminator="\n")
    rival_columns = (name.replace(" ", "_") for name in RIVALS)
    writer.writerow(["time", "deck", "round", "card", "forecast", "outcome", *rival_columns])
    for time, deck, round, card, forecast, outcome, rivals in all_forecasts(learner.progress):
        where = (timestamp(time), spreadsheet_cell(deck), round, spreadsheet_cell(card))
        theirs = (float(rivals[name]) if name in rivals else "" for name in RIVALS)
        writer.writerow([*where, float(forecast), outcome, *theirs])


EXPORTS: dict[str, Callable[[Learner, TextIO], None]] = {
    "progress": _progress,
    "report": _report,
    "forecasts": _forecasts,
}
