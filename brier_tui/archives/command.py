"""`brier-tui audit`. The heavy libraries are imported only once there is a file to read."""

import argparse
import gc
import os
from pathlib import Path
from typing import get_args

from brier_tui.archives.progress import Progress
from brier_tui.archives.reading.cells import number, tidy
from brier_tui.archives.request import DateOrder, Request
from brier_tui.archives.results import Audit
from brier_tui.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE [OPTIONS]"
    parser.add_argument(
        "file", metavar="FILE", help="CSV, TSV, JSON Lines, Parquet or xlsx; - for standard input"
    )
    option = parser.add_argument_group("reading the file").add_argument
    option(
        "--forecast",
        dest="forecasts",
        metavar="COLUMN",
        action="append",
        default=[],
        help="the forecasts; repeat it to compare forecasters",
    )
    option("--outcome", metavar="COLUMN", help="what happened")
    option(
        "--event",
        dest="events",
        metavar="LABEL",
        action="append",
        default=[],
        help="an outcome that means the event happened; repeatable",
    )
    option(
        "--non-event",
        dest="non_events",
        metavar="LABEL",
        action="append",
        default=[],
        help="an outcome that means it did not, where that is not evident; repeatable",
    )
    option(
        "--missing",
        metavar="VALUE",
        action="append",
        default=[],
        help="a value that stands for no forecast or no outcome; repeatable",
    )
    option(
        "--scale",
        choices=("fraction", "percent"),
        type=_scale,
        help="whether forecasts run from 0 to 1 or from 0 to 100",
    )
    option("--sheet", metavar="NAME", help="the sheet of a workbook")
    option(
        "--where",
        metavar="COLUMN=VALUE",
        action="append",
        default=[],
        help="keep only these rows; repeatable",
    )
    option = parser.add_argument_group("judging the forecasts").add_argument
    option(
        "--reference",
        metavar="NUMBER|COLUMN",
        help="measure skill against this, not the sample frequency",
    )
    option("--block", metavar="COLUMN", help="cases that share this value are dependent")
    option("--by", metavar="COLUMN", help="also score each value of this column")
    option(
        "--holdout",
        metavar="FRACTION",
        type=_share,
        help="fit a recalibration on the earlier cases, and score it on this share of later ones",
    )
    option("--time", metavar="COLUMN", help="the dates or numbers that order cases for --holdout")
    option(
        "--date-order", choices=get_args(DateOrder), help="how to read a date such as 01/02/2024"
    )
    showing = parser.add_argument_group("showing the result")
    showing.add_argument("--html", metavar="FILE", type=Path, help="also write a web page")
    option = showing.add_mutually_exclusive_group().add_argument
    option("--json", action="store_true", help="print JSON in place of the report")
    option("--explore", action="store_true", help="open the result in the app")


def _scale(text: str) -> str:
    return {"1": "fraction", "0-1": "fraction", "100": "percent", "0-100": "percent"}.get(
        text, text.lower()
    )


def _share(text: str) -> float:
    share = number(text)
    if share and 0 < share < 1:
        return share
    raise argparse.ArgumentTypeError("give a share between 0 and 1, such as 0.3 or 30%")


def run(arguments: argparse.Namespace) -> int:
    options = {name: getattr(arguments, name) for name in Request._fields}
    request = Request._make(tuple(it) if isinstance(it, list) else it for it in options.values())
    if request.holdout is None and (request.time or request.date_order):
        raise UserError("--time and --date-order only order the cases for --holdout. Add it.")
    if arguments.html:
        _check_page_path(arguments.html, arguments.file)
    audit = _audit(arguments.file, request)
    if arguments.html:
        _write_page(arguments.html, audit)
    if arguments.json:
        from brier_tui.archives.report.as_json import as_json

        print(as_json(audit))
    elif arguments.explore:
        from brier_tui.archives.report.explore import explore

        return explore(audit)
    else:
        from brier_tui.archives.report.terminal import print_report

        print_report(audit)
    return 0


def _audit(file: str, request: Request) -> Audit:
    # The arrays are too thin to gain from threads, and starting them slows the import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Each is used once, and waiting for huge pages can take longer than the sums.
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    with Progress("Step 1 of 2: reading the file") as progress:
        gc.disable()  # imports make no garbage
        try:
            from brier_tui.archives.analysis import analyse
            from brier_tui.archives.reading.archive import read_archive
        finally:
            gc.freeze()
            gc.enable()
        archive = read_archive(file, request)
        progress.stage = f"Step 2 of 2: scoring {archive.whole.cases.weights.sum():,} cases"
        return analyse(archive, "standard input" if file == "-" else tidy(Path(file).name))


def _check_page_path(page: Path, file: str) -> None:
    """The page may replace an earlier page, but never the input or any other file of data."""
    try:
        source = os.fstat(0) if file == "-" else os.stat(file)
        is_input = os.path.samestat(source, page.stat())
    except OSError:
        return
    if is_input:
        raise UserError(f"--html would overwrite the file being audited, {page}.")
    if page.is_file() and page.stat().st_size and page.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"--html would overwrite {page}, which is not a web page.")


def _write_page(page: Path, audit: Audit) -> None:
    from brier_tui.archives.report.web import as_html

    try:
        page.write_text(as_html(audit), encoding="utf-8")
    except OSError as error:
        raise UserError(f"Cannot write {page}: {error.strerror}.") from None
