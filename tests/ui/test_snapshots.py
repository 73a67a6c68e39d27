import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.capturing import assert_screen, at_both_sizes, captured
from tests.playing import RIGHT_AUDIT

# Each kind of screen: its place, the keys pressed, and something that it must say.
SCREENS = {
    "home": ("home", "", "0 of 17 lessons done"),
    "reset": ("home", "r", "cannot be undone"),
    "help": ("lab", "?", "Letters act"),
    "glossary": ("lab", "g", "REL − RES + UNC"),
    "lab": ("lab", "", "or press v"),
    "lab-passed": ("lab", RIGHT_AUDIT, "Audit passed"),
    "lab-mistake": ("lab", "1/16 tab 0.0625 tab 1/4 tab 3/8 enter", "Resolution is a credit"),
    "lab-resized": ("lab", "< down > down > > down > m v", "all scored at"),
    "prose": ("first-audit", "", "After this lesson"),
    "hint": ("first-audit/uneven", "h h h", "Hint 3 of 3"),
    "choice": ("calibration/diagram", "2 enter", "below the line"),
    "sorting": ("fair-pairs/match", "1 1 3 2 1 enter", "another quantity"),
    "building": ("merge-or-repair/witness", "space a enter", "Not yet"),
    "curves": ("decisions/curves", "left left", "Value curves"),
    "histogram": ("calibration/sharpness", "right right", "Forecasts issued"),
    "bands": ("real-archive/defect", "", "95% band"),
}


class Picture(SingleFileSnapshotExtension):
    file_extension = "svg"
    _write_mode = WriteMode.TEXT


@at_both_sizes
@pytest.mark.parametrize("name", SCREENS)
async def test_screen(name, size, snapshot):
    await assert_screen(SCREENS[name], size, snapshot)


@pytest.mark.parametrize("theme", ["dark", "light", "mono"])
async def test_colours(theme, snapshot):
    place, keys, _ = SCREENS["lab-mistake"]
    _, svg = await captured(place, keys, theme=theme)
    assert svg == snapshot(extension_class=Picture)


@pytest.mark.parametrize("name", SCREENS)
async def test_the_ascii_theme_is_ascii_with_nothing_lost(name):
    place, keys, _ = SCREENS[name]
    texts = [(await captured(place, keys, theme=theme))[0] for theme in ("ascii", "dark")]
    assert texts[0].isascii()
    assert texts[0].count("?") == texts[1].count("?")
