import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brier_tui.commands.snapshot import fresh_shell
from brier_tui.learning.course import Course
from brier_tui.learning.solving import solution_actions
from brier_tui.plain.session import PlainSession
from tests.playing import run


def converse(place, *lines):
    """What is said on arriving, and then in reply to each line."""
    session, replies = PlainSession(fresh_shell(place), io.StringIO()), []
    for line in (None, *lines):
        session.output = io.StringIO()
        if line is not None:
            session.take(line)
        session.show()
        replies.append(session.output.getvalue())
    return replies


def solving_lines(step):
    """A step's solution, as a person would type it."""
    lines, answers = [], []
    for name, text, at in solution_actions(step):
        if name == "flip":
            lines.append(f"flip {'ABCD'[at[0]]} {at[1] + 1}")
        elif name == "forecast":
            lines.append(f"{'abcd'[at[0]]} {step.forecasts[at[1]]}")
        elif name == "dial":
            lines.append(f"set {at[0] + 1} {step.dials[at[0]].labels[at[1]]}")
        elif name == "merge":
            lines.append("m")
        elif name != "focus":
            answers.append(text or str(at[0] + 1))
    return [*lines, "; ".join(answers)]


def test_the_whole_course_through_a_pipe():
    lines = []
    for lesson in Course().lessons.values():
        lines.append("")
        for step in map(lesson.step, range(len(lesson.headings))):
            lines += [*solving_lines(step), ""] if step.task else [""]
    ended = run("plain", stdin="\n".join(lines) + "\n")
    assert (ended.returncode, ended.stderr) == (0, "")
    assert "({0} of {0} lessons done".format(len(Course().lessons)) in ended.stdout
    assert ended.stdout.isascii()
    assert "\x1b" not in ended.stdout
    assert "Skill 0.194" in run("export", "report").stdout


def test_the_lab_is_edited_marked_and_mended():
    replies = converse("lab", "1/16", "1/16", "1/4", "3/8", "1/4", "flip a 2", "grow C", "b 3/4")
    assert "A: outcomes 0 0 0 1, forecast 0" in replies[0]
    assert "Resolution is a credit" in replies[4]
    assert replies[4].endswith("BS [3/8]> ")
    assert "Audit passed" in replies[5]
    assert "A: outcomes 0 1 0 1" in replies[6]
    assert "C: outcomes 0, forecast 1/2" in replies[7]
    assert "B: outcomes 0 1 1 1, forecast 3/4" in replies[8]


def test_a_chart_becomes_its_table():
    assert "forecast 0.3: if it rains 0.490, if dry 0.090" in converse("one-forecast/curves")[0]


@pytest.mark.parametrize("line", ["0.2", "set 1/5", "set forecast 0.2", "set 1 20%"])
def test_a_dial_is_set_by_value_name_or_number(line):
    assert "if it rains: 0.64" in converse("one-forecast/curves", line)[1]


def test_cases_are_read_one_to_a_line():
    assert "case 2: forecast 0.3, outcome 1" in converse("one-forecast/week")[0]


def test_the_glossary_opens_and_closes_on_the_same_work():
    replies = converse("lab", "1/16", "g", "3", "back")
    assert "A range of forecasts" in replies[3]
    assert replies[4].endswith("RES> ")


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("flip Z 1", "The group must be one of: A, B, C."),
        ("flip A 9", "The case must be one of: 1, 2, 3, 4."),
        ("a 0.3", "The forecast must be one of"),
        ("set 1", "There is no dial here."),
        ("1;2;3;4;5", "That is 5 answers"),
        ("1" * 2000, "over 1,000 characters"),
    ],
    ids=lambda text: text[:12],
)
def test_a_line_that_makes_no_sense_says_why(line, reply):
    assert reply in converse("lab", line)[1]


WORDS = "flip grow shrink set a b d A C E 0 1 2 9 1/4 ; = REL x h n p u r m v g < > ² ? back [/]"
PLACES = ["home", "lab", "fair-pairs/match", "skill/flatter", "held-out/holds", "bins/reversed"]


@given(
    st.sampled_from(PLACES),
    st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=3).map(" ".join), max_size=25),
)
def test_any_lines_end_at_a_prompt(place, lines):
    assert all(reply.endswith("> ") for reply in converse(place, *lines))
