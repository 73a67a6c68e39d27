"""What each style name looks like: in 256 colours, in 16, and in none."""

from functools import cache

from rich.style import Style

# For each role: dark and light in 256 colours, then dark and light in 16.
# The last has no yellow, which cannot be read on white.
_COLOURS = {
    "ground": (234, 231, 0, 15),
    "well": (237, 254, 8, 7),
    "text": (252, 235, 7, 0),
    "strong": (231, 16, 15, 0),
    "dim": (246, 242, 7, 8),
    "border": (240, 249, 8, 8),
    "accent": (141, 91, 13, 5),
    "code": (117, 25, 14, 4),
    "good": (78, 28, 10, 2),
    "bad": (210, 160, 9, 1),
    "warn": (221, 130, 11, 1),
    "one": (75, 26, 14, 4),
    "two": (215, 166, 11, 0),
    "three": (79, 29, 10, 2),
    "four": (211, 162, 13, 5),
}
_WITHOUT_COLOUR = {
    "dim": "dim",
    "border": "dim",
    "accent": "bold",
    "strong": "bold",
    "title": "bold",
    "italic": "italic",
    "cursor": "reverse",
    "well": "underline",
}


@cache
def style_of(name: str, theme: str, few_colours: bool = False, on_ground: bool = True) -> Style:
    """The style for a name such as "good" or "accent title".

    Printed reports pass on_ground=False, and keep the terminal's own background and text colour.
    """
    words = name.split()
    if theme not in ("dark", "light"):
        return Style.parse(" ".join(_WITHOUT_COLOUR.get(word, "") for word in words).strip())
    column = (theme == "light") + 2 * few_colours

    def colour(role: str) -> str:
        return f"color({_COLOURS[role][column]})"

    ink = next((word for word in words if word in _COLOURS and word != "well"), "text")
    emphasis = Style(
        bold=bool({"title", "strong", "cursor"} & set(words)) or None,
        italic="italic" in words or None,
        # Of 16 colours, the only grey below the text's is too dark to read on black.
        dim=(ink == "dim" and theme == "dark" and few_colours) or None,
    )
    if "cursor" in words:
        return emphasis + Style(color=colour("ground"), bgcolor=colour("accent"))
    if "well" in words:
        return Style(color=colour("border" if "dim" in words else "strong"), bgcolor=colour("well"))
    if on_ground:
        return emphasis + Style(color=colour(ink), bgcolor=colour("ground"))
    return emphasis + Style(color=None if ink in ("text", "strong") else colour(ink))
