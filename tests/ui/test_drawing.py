import pytest

from brier_tui.commands.snapshot import fresh_shell
from brier_tui.drawing.page import draw_page
from brier_tui.drawing.panels import draw
from brier_tui.drawing.spans import width_of
from brier_tui.pages.charts import unit_axis
from brier_tui.pages.model import Chart, Item, Menu, Page, Series, Table
from tests.playing import press, screen, text_of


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
    assert "".join(span.text for span in line) == "│ Kirkju…tur 0.1234 to 0.5678 1,000,000 │"


@pytest.mark.parametrize(("cursor", "sign"), [(0, "─ ↓ more"), (10, "↑ ↓ more"), (19, "─ ↑ more")])
def test_a_list_says_which_way_it_goes_on(cursor, sign):
    menu = Menu("", tuple(Item(f"item {at}") for at in range(20)), cursor)
    assert sign in text_of(draw(menu, 30, 8))


def test_two_lines_in_one_row_of_cells_both_keep_their_dots():
    def inked(*heights):
        lines = (
            Series("line", ((0, y), (1, y)), tone=tone)
            for y, tone in zip(heights, ("one", "two"), strict=False)
        )
        chart = Chart("", unit_axis("x"), unit_axis("y"), tuple(lines), Table("", (), ()))
        return text_of(draw(chart, 30, 9))

    assert "⠉⠉⠉" in inked(0.59)
    assert "⣀⣀⣀" in inked(0.41)
    assert "⣉⣉⣉" in inked(0.59, 0.41)


def test_a_spare_panel_shows_only_where_it_fits():
    tall, spare = (Table(name, (), (("row",),) * 15) for name in ("Needed", "Spare"))
    page = Page("", bench=(tall,), spare=(spare,), most_columns=1)
    assert "Spare" not in text_of(draw_page(page, 80, 35).lines)
    assert "Spare" in text_of(draw_page(page, 80, 36).lines)


def test_a_dialog_too_long_for_a_card_takes_the_whole_page():
    page = Page("Long", prose=("word " * 300,), dialog=True)
    frame = draw_page(page, 80, 24)
    assert text_of(frame.lines).count("word") == 300
    assert not frame.hidden


def test_the_largest_ledger_costs_the_lab_its_diagram_and_no_figure():
    shell = press(fresh_shell("lab"), "> > down > > > > > > down > > > c down > > > > > > > > v")
    shown = screen(press(shell, "1 tab 1 tab 1 tab 1 enter"))
    assert "187/432" in shown
    assert "skill against UNC" in shown
    assert shown.count("╭") == shown.count("╰") == 4
    assert "Reliability diagram" in screen(shell, (80, 30))
