"""A teacher's answer key, in Markdown."""

from collections.abc import Iterable, Iterator

from brier_tui.learning import hints
from brier_tui.learning.course import Lesson
from brier_tui.learning.marking import named_wrongs
from brier_tui.learning.notation import written
from brier_tui.learning.solving import bench_actions, play
from brier_tui.learning.steps import Step, Task


def _answers(step: Step, task: Task) -> Iterator[str]:
    scope = step.scope(play(step, bench_actions(step)).work)
    yield from (scope.fill(task.ask), "")
    if task.goals:
        yield f"- {hints.task_ladder(step, task, step.scope(step.opening))[-1]}"
    for entry in task.entries:
        yield f"- {hints.entry_ladder(entry, scope)[-1]}"
        for wrong in named_wrongs(entry, scope):
            if wrong.id in task.catches:
                yield f"  - Look out for {written(wrong.value, step.style)}: {wrong.label}."
    for choice in task.choices:
        verdict = "**Right**" if scope.holds(choice.right) else "Wrong"
        yield f"- {verdict}: {scope.fill(choice.text)} ({scope.fill(choice.why)})"
    for item in task.sortables:
        yield f"- **{task.categories[item.category]}**: {scope.fill(item.text)}"


def answer_key(lessons: Iterable[Lesson]) -> Iterator[str]:
    yield "# Answer key"
    for number, lesson in enumerate(lessons, 1):
        yield from ("", f"## {number} {lesson.title} ({lesson.id})")
        for at in range(len(lesson.headings)):
            step = lesson.step(at)
            if step.task:
                yield from ("", f"### Step {at + 1}: {step.title} ({step.id})", "")
                yield from _answers(step, step.task)
