"""The lesson format, and the checker's faults."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from brier_tui.commands.check import lesson_faults
from brier_tui.learning.course import Course
from brier_tui.learning.markdown import builtin_lessons
from tests.playing import LESSON

AUDIT = 'audit = "ledger"\ncatches = ["res-added"]'


def goal(test, witness):
    return (
        f'hints = ["Flip."]\nsolution = "So."\nwitness = {{ ledger = {witness} }}\n'
        f'[[goal]]\ntext = "Goal"\ntest = "{test}"'
    )


def field(value):
    return f'[[field]]\nlabel = "x"\nvalue = "{value}"'


def faults(folder, text, **saving):
    (folder / "tiny.md").write_text(text, **saving)
    return lesson_faults(folder)


@pytest.mark.parametrize("saving", [{}, {"newline": "\r\n"}, {"encoding": "utf-8-sig"}])
def test_a_sound_lesson_passes_however_it_was_saved(tmp_path, saving):
    assert faults(tmp_path, LESSON, **saving) == []
    assert Course(tmp_path).lessons["tiny"].task_ids == ("audit",)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            "format = 1",
            "format = 2",
            "tiny.md: it is in format 2 and this release reads 1; upgrade",
        ),
        ("+++\nformat", "format", "tiny.md: it has no front matter"),
        ('id = "tiny"', 'id = "lab"', "is reserved"),
        (" {#read}", "", 'the heading "Read" has no id'),
        ("{#read}", "{#audit}", "two steps have the id audit"),
        ("Some prose.", "Some {nonsense}.", "tiny.md: step read: nonsense is not known; define it"),
        ("Some prose.", "Words. " * 400, "step read: it does not fit 80x24"),
        ("edit =", "edits =", "step audit: the step has an unknown key `edits`"),
        ('"groups"', '"pie"', "`part` cannot be 'pie'"),
        ("at 3/4", "at 4/3", "must be from 0 to 1"),
        ('ask = "Audit it."', "ask = Audit", "its TOML is broken"),
        ("res-added", "rel-before-merge", "rel-before-merge gets no feedback of its own"),
        (AUDIT, goal("events == 6", '["0 1 at 0"]'), "starts with its goals met"),
        (AUDIT, goal("rel == 0", '["0 1 at 1/2"]'), "misses a goal or cannot be reached"),
        (AUDIT, field("0.25"), "is typed in; compute it"),
        (AUDIT, field("bs + 1"), "too few hints"),
        (AUDIT, 'hints = ["Hm."]\n[[option]]\ntext = "A"\nwhy = "No."', "does not pass"),
        (AUDIT, '[[option]]\ntext = "A"\nright = true', "has no `why`"),
        (AUDIT, field("9^9^9"), "a power must be"),
        (AUDIT, 'define = { a = "a" }\n' + field("a"), "defined by itself"),
        ("Some prose.", "x" * 200_000, "up to 200,000 bytes"),
        (AUDIT, "a." * 40_000 + "a = 1", "step audit: a line of its TOML has over 2,000"),
    ],
    ids=lambda text: text[:24],
)
def test_a_fault_names_its_place_and_its_remedy(tmp_path, old, new, fault):
    assert fault in faults(tmp_path, LESSON.replace(old, new))[0]


def test_a_file_in_another_encoding_is_refused_by_name(tmp_path):
    assert faults(tmp_path, LESSON, encoding="utf-16") == [
        "tiny.md: it is not UTF-8 text; save it as UTF-8"
    ]


@pytest.mark.parametrize(
    "code",
    ["__import__('os').mkdir('{}')", "open('{}', 'w')", "ledger.__class__", "[bs for bs in ()]"],
)
def test_a_lesson_can_run_no_code(tmp_path, code):
    made = tmp_path / "made"
    assert faults(tmp_path, LESSON.replace(AUDIT, field(code.format(made))))
    assert not made.exists()


SOURCES = [path.read_text("utf-8") for path in sorted(builtin_lessons().glob("[0-9]*.md"))]
SCRAPS = ["0", "-1", "1e99", "nan", "true", '""', "[]", "{}", "[[]]", "ledger", "1/0", "undefined"]
SCRAPS += ['"ledger"', '"0/0 at 0"', '["? at 0"]', "x", "999999999", "1979-05-27", "bs", "\x00"]


@st.composite
def damaged_lessons(draw):
    """One real step, with a word or a line of it replaced."""
    front, *steps = draw(st.sampled_from(SOURCES)).split("\n## ")
    joint = draw(st.sampled_from([" ", " ", '"', "\n"]))
    pieces = draw(st.sampled_from(steps[1:-1])).split(joint)
    pieces[draw(st.integers(0, len(pieces) - 1))] = draw(st.sampled_from(SCRAPS + pieces))
    return f"{front}\n## {joint.join(pieces)}"


@settings(max_examples=4 * settings().max_examples, suppress_health_check=list(HealthCheck))
@given(damaged_lessons())
def test_a_damaged_lesson_gives_faults_and_never_a_traceback(tmp_path, text):
    assert all(fault.startswith("tiny.md: ") for fault in faults(tmp_path, text))
