import openpyxl
import pytest

from brier_tui.archives.reading.table import read_table
from brier_tui.errors import UserError


def test_a_spreadsheets_csv_gives_its_rows_and_their_lines(tmp_path):
    path = tmp_path / "deck.csv"
    text = (
        'Flights;;\r\n\r\ncity;wind;outcome\r\n"Zürich\r\nKloten"; 3,5 ;yes\r\n;;\r\n\r\n'
        "Genève;1\r\nTotal;4,5;1\r\n"
    )
    path.write_bytes(text.encode("cp1252"))
    assert read_table(path, 2) == (
        ("city", "wind", "outcome"),
        (("Zürich Kloten", "3,5", "yes"), ("Genève", "1", "")),
        (4, 8),
    )


def test_a_table_of_words_keeps_its_first_and_last_rows(tmp_path):
    path = tmp_path / "deck.csv"
    path.write_text("My deck\nwind,sky,late\naverage,clear,no\nhigh,grey,yes\naverage,grey,no\n")
    table = read_table(path, 10)
    assert (table.header, table.lines) == (("wind", "sky", "late"), (3, 4, 5))


def test_a_workbook_counts_rows_as_the_spreadsheet_does(tmp_path):
    book = openpyxl.Workbook()
    for row in ([], [], ["wind", "outcome"], [3, True], [], [0.5, False]):
        book.active.append(row)
    book.save(tmp_path / "deck.xlsx")
    table = read_table(tmp_path / "deck.xlsx", 10)
    assert (table.rows, table.lines) == ((("3", "True"), ("0.5", "False")), (4, 6))


@pytest.mark.parametrize("rows", [4, 20_000])
def test_a_long_table_is_refused(tmp_path, rows):
    path = tmp_path / "deck.csv"
    path.write_text("wind,outcome\n" + "3,1\n" * rows)
    with pytest.raises(UserError, match="more than 3 rows"):
        read_table(path, 3)
