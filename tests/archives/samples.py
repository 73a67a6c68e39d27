"""Small files whose figures can be checked on paper."""

import datetime
import io

import openpyxl

# Losses 0.01, 0.04, 0.36 and 0.09.
FOUR = "forecast,outcome\n0.9,1\n0.2,0\n0.6,0\n0.7,1\n"
LABELLED = "question,forecast,outcome\na,0.9,1\nb,0.2,0\nc,0.6,0\nd,0.7,1\n"
CLEAN = (4, 0, 2, 0.125)


def pairs(forecasts, outcomes):
    """A file from two columns written across, with _ for a blank."""
    rows = zip(forecasts.split(), outcomes.split(), strict=True)
    return "forecast;outcome\n" + "".join(f"{p};{y}\n" for p, y in rows).replace("_", "")


def groups(*rows):
    """A file from rows of (forecast, cases, events)."""
    return "forecast,outcome\n" + "".join(
        f"{p},1\n" * events + f"{p},0\n" * (cases - events) for p, cases, events in rows
    )


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


DAY = datetime.date(2024, 1, 31)
LOG = [["date", "pop", "rain"], [DAY, 0.9, True], [DAY, 0.2, 0], [DAY, "60%", "no"], [DAY, 0.7, 1]]
