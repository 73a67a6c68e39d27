"""Text made safe for a terminal, a spreadsheet or Markdown, and the ASCII twins of signs."""

import re


class Prose(str):
    """Our own writing, in which **bold**, *italic* and `code` count. Any other str is literal."""

    __slots__ = ()


EMPHASIS = re.compile(r"\*\*(?P<strong>.+?)\*\*|\*(?P<italic>\w[^*]*?)\*|`(?P<code>.+?)`")

# Control characters, lone surrogates, and the marks that break lines or reorder text.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

_ASCII_TWINS = str.maketrans(
    {
        **dict(zip("╭╮╰╯└┤┬─│", "+++++++-|", strict=True)),
        **dict(zip("✓✗●○◐◆▸·•█▒░▁▂▃▄▅▆▇━┊★", "+x*o~#>.*#=:___####=:*", strict=True)),
        **dict(zip("−–×÷‘’“”≈‹›←→↑↓\xa0", "--x/''\"\"~<><>^v ", strict=True)),
        **dict(zip("²³Σ±≤≥≠", ["^2", "^3", "sum", "+/-", "<=", ">=", "!="], strict=True)),
        **dict(zip("¼½¾…—°", ["1/4", "1/2", "3/4", "~", "--", ""], strict=True)),
    }
)


def printable(text: str, ascii_only: bool = False) -> str:
    """Text that cannot steer a terminal."""
    text = _UNSAFE.sub(" ", text)
    if ascii_only and not text.isascii():
        return text.translate(_ASCII_TWINS).encode("ascii", "replace").decode()
    return text


def unmarked(text: str) -> str:
    """Prose without its emphasis marks."""
    if isinstance(text, Prose):
        return EMPHASIS.sub(lambda found: found[found.lastgroup or 0], text)
    return text


def spreadsheet_cell(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def markdown_line(text: str) -> str:
    """A line that keeps its emphasis, and can hold no tag, no image and no disguised link."""
    text = re.sub(r"<(?=[A-Za-z/!?])", "&lt;", printable(text))
    return re.sub(r"\](?=[(:])", r"]\\", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")
