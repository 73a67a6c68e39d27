"""A folder of lesson files. Only their headings are read at launch; steps are parsed on opening."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from brier_tui.errors import UserError
from brier_tui.learning.markdown import builtin_lessons, paragraphs, sections
from brier_tui.learning.notation import STYLES
from brier_tui.learning.parse_step import parse_definitions, parse_step
from brier_tui.learning.schema import Settings, one_of
from brier_tui.learning.steps import Step

FORMAT = 1
LARGEST_FILE, MOST_STEPS, MOST_LESSONS = 200_000, 60, 200
# The TOML parser's time grows as the square of a dotted key's length.
_LONGEST_TOML_LINE = 2000
# Places and remote commands share one namespace with lesson ids.
_RESERVED = ("home", "lab", "practice", "forecast", "plain", "export", "room")
_ID = r"[a-z0-9][a-z0-9-]{0,39}"
_FRONT_MATTER = re.compile(r"\s*\+\+\+[ \t]*\n(.*?)\n\+\+\+[ \t]*(?:\n|$)", re.DOTALL)
_HEADING = re.compile(rf"(.*\S) \{{#({_ID})\}}")
_BLOCK = re.compile(r"^```toml[ \t]*\n(.*?)^```[ \t]*$", re.DOTALL | re.MULTILINE | re.IGNORECASE)


class LessonFault(UserError):
    def __init__(self, path: Path, step: str, problem: str) -> None:
        super().__init__(f"{path.name}: {f'step {step}: ' if step else ''}{problem}")


@contextmanager
def faults_in(path: Path, step: str = "") -> Iterator[None]:
    """Report what goes wrong with the file and the step that it is in."""
    try:
        yield
    except tomllib.TOMLDecodeError as error:
        raise LessonFault(path, step, f"its TOML is broken: {error}; correct that line") from None
    except UnicodeDecodeError:
        raise LessonFault(path, step, "it is not UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise LessonFault(path, step, "it is nested too deeply; flatten it") from None
    except OSError as error:
        raise LessonFault(path, step, f"{error.strerror}; make it a readable file") from None
    except ValueError as error:
        raise LessonFault(path, step, str(error)) from None


def _toml(text: str) -> dict[str, Any]:
    if any(len(line) > _LONGEST_TOML_LINE for line in text.split("\n")):
        raise ValueError(f"a line of its TOML has over {_LONGEST_TOML_LINE:,} characters; break it")
    return tomllib.loads(text)


class Heading(NamedTuple):
    id: str
    title: str
    has_task: bool
    body: str


def _heading(line: str, body: str) -> Heading:
    found = _HEADING.fullmatch(line[:200])
    if not found:
        raise ValueError(f'the heading "{line[:60]}" has no id; end it like {{#my-step}}')
    return Heading(found[2], found[1].strip(), bool(re.search(r"^[ \t]*ask *=", body, re.M)), body)


class Lesson:
    def __init__(self, path: Path) -> None:
        self.path = path
        with faults_in(path):
            if not path.is_file() or path.stat().st_size > LARGEST_FILE:
                raise ValueError(f"a lesson is a file of up to {LARGEST_FILE:,} bytes; split it")
            text = path.read_text("utf-8-sig")
            front = _FRONT_MATTER.match(text)
            if not front:
                raise ValueError("it has no front matter; begin with TOML between two +++ lines")
            self._read_front_matter(Settings(_toml(front[1]), "the front matter"))
            self.headings = tuple(_heading(*section) for section in sections(text[front.end() :]))
            ids = [heading.id for heading in self.headings]
            if not 0 < len(ids) <= MOST_STEPS:
                raise ValueError(
                    f"a lesson has 1 to {MOST_STEPS} steps; head each ## Title {{#id}}"
                )
            if repeated := [id for id in ids if ids.count(id) > 1]:
                raise ValueError(f"two steps have the id {repeated[0]}; change one")
        self._steps: dict[int, Step] = {}

    def _read_front_matter(self, table: Settings) -> None:
        if (version := table.get("format", int)) != FORMAT:
            raise ValueError(f"it is in format {version} and this release reads {FORMAT}; upgrade")
        self.id = table.text("id")
        if not re.fullmatch(_ID, self.id) or self.id in _RESERVED:
            raise ValueError(f"the id {self.id!r} is reserved or is not like my-lesson; change it")
        self.title, self.summary = table.text("title"), table.text("summary")
        self.part = table.text("part", "")
        self.minutes = table.get("minutes", int, 0)
        self.short = table.get("short", bool, False)
        self._style = one_of(table.text("numbers", STYLES[0]), STYLES, "numbers")
        self._define: Any = table.raw("define", {})
        table.finish()

    @cached_property
    def task_ids(self) -> tuple[str, ...]:
        return tuple(heading.id for heading in self.headings if heading.has_task)

    @cached_property
    def _definitions(self) -> Any:
        with faults_in(self.path):
            return parse_definitions(self._define)

    def index_of(self, step_id: str | None) -> int | None:
        return next((at for at, h in enumerate(self.headings) if h.id == step_id), None)

    def step(self, at: int) -> Step:
        if at not in self._steps:
            id, title, _, body = self.headings[at]
            with faults_in(self.path, id):
                blocks = _BLOCK.findall(body) if body.count("```") <= 2 else None
                prose = _BLOCK.sub("", body) if blocks else body
                if "```" in prose:
                    raise ValueError("a step has at most one ```toml block; close or join them")
                settings = _toml("".join(blocks or ()))
                self._steps[at] = parse_step(
                    id, title, paragraphs(prose), settings, self._definitions, self._style
                )
        return self._steps[at]


def lesson_files(folder: Path) -> list[Path]:
    """In the order of their names. A README, and names that begin with _ or a dot, are left out."""
    if folder.is_file():
        return [folder]
    paths = [
        path
        for path in sorted(folder.glob("*.[mM][dD]"))
        if path.name[0] not in "._" and path.stem.lower() != "readme"
    ]
    if not 0 < len(paths) <= MOST_LESSONS:
        raise UserError(
            f"{folder} must be a folder of 1 to {MOST_LESSONS} lessons, each a .md file."
        )
    return paths


class Course:
    def __init__(self, folder: Path | None = None) -> None:
        self.lessons: dict[str, Lesson] = {}
        for path in lesson_files(folder or builtin_lessons()):
            lesson = Lesson(path)
            if twin := self.lessons.get(lesson.id):
                raise LessonFault(
                    path, "", f"{twin.path.name} has the id {lesson.id} too; change one"
                )
            self.lessons[lesson.id] = lesson

    def number(self, lesson: Lesson) -> int:
        return list(self.lessons).index(lesson.id) + 1

    def find(self, name: str) -> Lesson:
        """A lesson by its id or its number."""
        for number, lesson in enumerate(self.lessons.values(), 1):
            if name.lower() in (lesson.id, str(number)):
                return lesson
        raise UserError(f"there is no lesson {name!r}; choose from {', '.join(self.lessons)}.")

    def step_catching(self, mistake: str) -> tuple[Lesson, int] | None:
        """The first step that is built to catch a mistake, and so teaches it."""
        for lesson in self.lessons.values():
            for at, heading in enumerate(lesson.headings):
                task = lesson.step(at).task if f'"{mistake}"' in heading.body else None
                if task and mistake in task.catches:
                    return lesson, at
        return None
