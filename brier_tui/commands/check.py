"""brier-tui check"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from brier_tui.commands.options import add_lessons_option
from brier_tui.commands.output import print_utf8
from brier_tui.drawing.page import SMALLEST, draw_page
from brier_tui.errors import UserError
from brier_tui.learning.answer_key import answer_key
from brier_tui.learning.course import Course, Lesson, LessonFault, faults_in, lesson_files
from brier_tui.learning.markdown import builtin_lessons
from brier_tui.learning.proof import faults_of, states_of
from brier_tui.learning.state import opening_state
from brier_tui.learning.steps import Step
from brier_tui.learning.view import report_line, step_page
from brier_tui.pages.text import counted, markdown_line


def _fit_faults(step: Step) -> Iterator[str]:
    """Draw every likely state in the smallest window. Prose may yield only to feedback."""
    for page in dict.fromkeys(step_page(step, state) for state in states_of(step)):
        hidden = draw_page(page, *SMALLEST).hidden
        notes = page.form.notes if page.form else ()
        if hidden == "bench" or (hidden and not notes):
            when = f'with the feedback "{notes[0].text[:40]}…"' if notes else "as it stands"
            yield f"it does not fit 80x24 {when}; shorten the text, drop a part or split the step"
            return


def _step_faults(lesson: Lesson, at: int, thorough: bool) -> list[str]:
    step = lesson.step(at)
    with faults_in(lesson.path, step.id):
        step_page(step, opening_state(step))
        if step.task:
            report_line(step, opening_state(step))
        problems = list(faults_of(step))
        if thorough and not problems:
            problems += _fit_faults(step)
    return [str(LessonFault(lesson.path, step.id, problem)) for problem in problems]


def lesson_faults(folder: Path, thorough: bool = True) -> list[str]:
    """Every fault in a folder. `thorough` adds the slow proof that each screen fits."""
    faults = []
    for path in lesson_files(folder):
        try:
            lesson = Lesson(path)
        except LessonFault as fault:
            faults.append(str(fault))
            continue
        for at in range(len(lesson.headings)):
            try:
                faults += _step_faults(lesson, at, thorough)
            except LessonFault as fault:
                faults.append(str(fault))
    return list(dict.fromkeys(faults))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="a folder or one lesson's file; the built-in course by default",
    )
    parser.add_argument("--answers", action="store_true", help="print a teacher's answer key")
    add_lessons_option(parser)


def run(arguments: argparse.Namespace) -> int:
    folder = arguments.folder or arguments.lessons or builtin_lessons()
    if faults := lesson_faults(folder, thorough=not arguments.answers):
        raise UserError("\n".join([f"{counted(len(faults), 'fault')} in {folder}", *faults]))
    lessons = Course(folder).lessons.values()
    if arguments.answers:
        print_utf8("".join(markdown_line(line) + "\n" for line in answer_key(lessons)))
    else:
        tasks = counted(sum(len(lesson.task_ids) for lesson in lessons), "task")
        print(f"{counted(len(lessons), 'lesson')} and {tasks} are sound.")
    return 0
