"""The class's results as CSV: a row for each task tried, vote cast and forecast revealed."""

import csv
import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TextIO

from brier_tui.classroom.facilitator.tallies import efforts
from brier_tui.classroom.messages import Ballot, Event
from brier_tui.classroom.records import ClassRecords
from brier_tui.classroom.rounds import card_at, forecast_in, revealed_count
from brier_tui.classroom.topics import step_id_of
from brier_tui.pages.text import spreadsheet_cell
from brier_tui.progress.database import Database

_COLUMNS = (
    *("name", "alias", "kind", "lesson", "step", "tries", "passed", "assisted", "mistakes"),
    *("answers", "forecast", "outcome"),
)
_YES = {True: "yes", False: "no"}

Row = tuple[str, dict[str, object]]


def _tasks(database: Database, learners: list[str]) -> Iterator[Row]:
    for (lesson,) in database.read("SELECT DISTINCT lesson FROM attempts ORDER BY lesson"):
        for learner, _, step, tries, passed, assisted, made in efforts(database, learners, lesson):
            marks = {"passed": _YES[passed], "assisted": _YES[assisted], "mistakes": " ".join(made)}
            yield learner, {"kind": "task", "lesson": lesson, "step": step, "tries": tries, **marks}


def _ballots(records: ClassRecords) -> Iterator[Row]:
    query = (
        "SELECT events.event, stage, learner, ballot FROM ballots "
        "JOIN events ON serial = ballots.event ORDER BY serial, stage"
    )
    rounds: dict[int, int] = {}
    for event_text, stage, learner, ballot_text in records.read(query):
        event: Event = json.loads(event_text)
        ballot: Ballot = json.loads(ballot_text)
        row: dict[str, object]
        if not event["cards"]:
            row = {
                "kind": f"vote {stage + 1}",
                "lesson": event["topic"].get("lesson", "lab"),
                "step": step_id_of(event["topic"]),
                "passed": _YES[all(ballot["marks"])],
                "mistakes": " ".join(ballot["mistakes"]),
                "answers": "; ".join(ballot["answers"]),
            }
            yield learner, row
        elif stage < revealed_count(event):
            card = card_at(event, stage)
            number = rounds.setdefault(event["serial"], len(rounds) + 1)
            row = {"kind": "forecast", "lesson": f"round {number}", "step": card.name}
            yield learner, {**row, "forecast": float(forecast_in(ballot)), "outcome": card.outcome}


def write_results(database: Database, folder: Path, output: TextIO) -> None:
    """Someone who has done nothing yet has one row, so that the file is the register too."""
    with closing(ClassRecords(folder)) as records:
        people = records.read("SELECT id, name, alias FROM learners ORDER BY name, alias")
        rows: dict[str, list[dict[str, object]]] = {id: [] for id, _, _ in people}
        for learner, row in (*_tasks(database, list(rows)), *_ballots(records)):
            rows.get(learner, []).append(row)
    writer = csv.DictWriter(output, _COLUMNS, lineterminator="\n")
    writer.writeheader()
    for id, name, alias in people:
        for row in rows[id] or [{"kind": "joined"}]:
            cells = {"name": name, "alias": alias, **row}
            writer.writerow({column: spreadsheet_cell(str(cell)) for column, cell in cells.items()})
