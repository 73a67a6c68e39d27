"""The step that a topic stands for."""

import json
from zlib import crc32

from brier_tui.classroom.messages import Topic
from brier_tui.learning.course import Course, Lesson
from brier_tui.learning.drafts import ledger_from
from brier_tui.learning.lab import lab_step
from brier_tui.learning.steps import Step


def located(course: Course, place: str) -> tuple[Lesson, int] | None:
    """The lesson and position of LESSON/STEP, if the course has it."""
    lesson_id, _, step_id = place.partition("/")
    lesson = course.lessons.get(lesson_id)
    at = lesson.index_of(step_id) if lesson else None
    return (lesson, at) if lesson and at is not None else None


def place_of(topic: Topic) -> str:
    return f"{topic['lesson']}/{topic['step']}" if "lesson" in topic else "ledger"


def step_id_of(topic: Topic) -> str:
    """A ledger's own id keeps work on it apart from the lab, and from other ledgers sent."""
    return topic.get("step") or f"ledger-{crc32(json.dumps(topic['ledger']).encode()):08x}"


def step_of(course: Course, topic: Topic) -> Step:
    if found := located(course, place_of(topic)):
        return found[0].step(found[1])
    ledger, lab = ledger_from(topic["ledger"]), lab_step()
    return lab._replace(
        id=step_id_of(topic),
        title="The facilitator's ledger",
        ledger=ledger,
        opening=lab.opening._replace(ledger=ledger),
    )


def withheld(step: Step) -> Step:
    """The step during a vote, when neither an answer nor a key uncovers its hidden parts."""
    parts = (p if p.show == "always" else p._replace(show="withheld") for p in step.bench)
    return step._replace(bench=tuple(parts))
