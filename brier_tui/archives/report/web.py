"""The report as one web page that runs no script and fetches nothing."""

from importlib.resources import files

from brier_tui import __version__
from brier_tui.archives.report.sections import Pane, Section, sections
from brier_tui.archives.report.svg import bars_svg, chart_svg, histogram_svg, safe
from brier_tui.archives.results import Audit
from brier_tui.pages.model import Bars, Chart, Histogram, Table

# Beyond this many sets of charts, parts appear only in the tables that compare them.
_MOST_PART_REPORTS = 60


def as_html(audit: Audit) -> str:
    whole = sections(audit, audit.whole)
    body = [_section(section, "h2" if at else "h1") for at, section in enumerate(whole)]
    if len(audit.parts) * len(audit.whole.forecasts) <= _MOST_PART_REPORTS:
        for first, *rest in (sections(audit, part) for part in audit.parts if part.forecasts):
            inside = "".join(_section(section, "h2") for section in rest)
            body.append(f"<details>{_section(first, 'summary')}{inside}</details>")
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    return "\n".join(
        (
            '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
            '<meta http-equiv="Content-Security-Policy" '
            "content=\"default-src 'none'; style-src 'unsafe-inline'\">",
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{safe(whole[0].title)}</title><style>{style}</style></head><body>",
            *body,
            "<footer>BS is the Brier score, the mean of (forecast − outcome)². It splits into a "
            "penalty for miscalibration (REL, MCB), a credit for telling events from non-events "
            "(RES, DSC) and the outcomes' own uncertainty (UNC). A band holds 95% of the "
            f"frequencies that a calibrated forecast would show. Made by brier-tui {__version__}."
            "</footer></body></html>\n",
        )
    )


def _section(section: Section, heading: str) -> str:
    rows = (
        "".join(f'<div class="column">{"".join(map(_pane, panes))}</div>' for panes in row)
        for row in section.rows
    )
    title = f"<{heading}>{safe(section.title)}</{heading}>"
    return title + "".join(f'\n<div class="row">{row}</div>' for row in rows)


def _pane(pane: Pane) -> str:
    if isinstance(pane, Chart):
        content = chart_svg(pane)
    elif isinstance(pane, Histogram):
        content = histogram_svg(pane)
    elif isinstance(pane, Bars):
        content = bars_svg(pane)
    elif isinstance(pane, Table):
        content = _table(pane)
    else:
        items = (f"<li>{safe(note.text.removeprefix('• '))}</li>" for note in pane.notes)
        content = f"<ul>{''.join(items)}</ul>"
    if isinstance(pane, Table | Bars) and pane.note:
        content += f"<small>{safe(pane.note)}</small>"
    return f"<section><h3>{safe(pane.title)}</h3>{content}</section>"


def _table(table: Table) -> str:
    align = table.align or "l" + "r" * len(table.header)

    def row(cells: tuple[str, ...], tag: str) -> str:
        pairs = zip(cells, align, strict=False)
        return "".join(f'<{tag} class="{side}">{safe(cell)}</{tag}>' for cell, side in pairs)

    rows = (row(table.header, "th"), *(row(cells, "td") for cells in table.rows))
    return f"<table>{''.join(f'<tr>{cells}</tr>' for cells in rows)}</table>"
