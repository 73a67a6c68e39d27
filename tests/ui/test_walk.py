import pytest

from brier_tui.commands.snapshot import fresh_shell
from brier_tui.drawing.page import draw_page
from brier_tui.drawing.panels import draw
from brier_tui.drawing.spans import width_of
from brier_tui.pages.model import Table
from tests.ui.walk import kinds_of_screen, walk


async def test_a_short_walk_meets_every_screen_with_no_crash_and_no_stale_pass(tmp_path):
    met, passes = await walk(tmp_path, 3000)
    assert {"Home", "Explorer", "RoomOverview", "Vote"} < kinds_of_screen() <= set(met)
    assert passes > 20


@pytest.mark.parametrize("place", ["home", "lab", "decisions/curves", "real-archive/cases"])
def test_every_width_and_height_is_filled_exactly(place):
    page = fresh_shell(place).page()
    sizes = [(width, 24 + width % 77) for width in range(20, 301)]
    for width, height in [*sizes, *((80 + 2 * height, height) for height in range(5, 101))]:
        frame = draw_page(page, width, height)
        assert [width_of(line) for line in frame.lines] == [width] * height
        assert bool(frame.hidden) == (width < 80 or height < 24)


def test_a_table_that_is_too_wide_cuts_its_labels_before_its_figures():
    row = ("Kirkjubæjarklaustur", "0.1234 to 0.5678", "1,000,000")
    [_, line, _] = draw(Table("", (), (row,)), 41, 3)
    assert "".join(span.text for span in line) == "│ Kirkjubæj… 0.1234 to 0.5678 1,000,000 │"
