"""The formula sheet and the glossary."""

from functools import cache

from brier_tui.learning.markdown import builtin_lessons, paragraphs, sections
from brier_tui.pages.text import Prose


@cache
def read_glossary() -> tuple[tuple[str, tuple[Prose, ...]], ...]:
    text = (builtin_lessons() / "_glossary.md").read_text("utf-8")
    return tuple((term, paragraphs(body)) for term, body in sections(text))
