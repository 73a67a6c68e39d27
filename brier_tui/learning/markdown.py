"""The little Markdown that lesson files use, and where the built-in ones are."""

import re
from pathlib import Path

from brier_tui.pages.text import Prose


def builtin_lessons() -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    inside = package / "lessons"
    return inside if inside.is_dir() else package.parent / "lessons"


def sections(text: str) -> list[tuple[str, str]]:
    """Each second-level heading and what follows it."""
    parts = re.split(r"^## +(.*)$", text, flags=re.MULTILINE)
    return list(zip(map(str.strip, parts[1::2]), parts[2::2], strict=True))


def paragraphs(text: str) -> tuple[Prose, ...]:
    """Paragraphs and list items, each as one line."""
    blocks = re.split(r"\n[ \t]*\n|\n(?=- )", text)
    lines = (" ".join(block.split()) for block in blocks)
    return tuple(Prose("• " + line[2:] if line[:2] == "- " else line) for line in lines if line)
