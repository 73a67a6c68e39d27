import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from brier_tui.commands.snapshot import fresh_shell, keys_in
from brier_tui.ui.run import capture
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


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("name", SCREENS)
async def test_screen(name, size, snapshot):
    place, keys, saying = SCREENS[name]
    text, _ = await capture(fresh_shell(place), list(keys_in(keys)), size)
    assert saying in text
    assert text == snapshot


@pytest.mark.parametrize("theme", ["dark", "light", "mono"])
async def test_colours(theme, snapshot):
    place, keys, _ = SCREENS["lab-mistake"]
    _, svg = await capture(fresh_shell(place, theme=theme), list(keys_in(keys)), (80, 24))
    assert svg == snapshot(extension_class=Picture)


@pytest.mark.parametrize("name", SCREENS)
async def test_the_ascii_theme_is_ascii_with_nothing_lost(name):
    place, keys, _ = SCREENS[name]
    texts = [
        (await capture(fresh_shell(place, theme=theme), list(keys_in(keys)), (80, 24)))[0]
        for theme in ("ascii", "dark")
    ]
    assert texts[0].isascii()
    assert texts[0].count("?") == texts[1].count("?")
