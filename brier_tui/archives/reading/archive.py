"""Reading a file from start to finish."""

from brier_tui.archives.cases import Archive
from brier_tui.archives.reading.columns import Roles, assign_roles
from brier_tui.archives.reading.files import open_sheet
from brier_tui.archives.reading.frame import BadCell
from brier_tui.archives.reading.scan import repeats, scan
from brier_tui.archives.reading.selection import read_cases
from brier_tui.archives.reading.sheet import Sheet
from brier_tui.archives.reading.totals import case_rows, may_hold_totals
from brier_tui.archives.request import Request
from brier_tui.errors import UserError


def read_archive(name: str, request: Request) -> Archive:
    with open_sheet(name, request) as sheet:
        roles = assign_roles(sheet.names, sheet.sample(), request)
        return _read(sheet, roles, request, repeats(sheet, roles))


def _read(sheet: Sheet, roles: Roles, request: Request, grouped: bool) -> Archive:
    frame, remarks = scan(sheet, roles, grouped)
    if grouped and may_hold_totals(frame, roles, remarks):
        return _read(sheet, roles, request, grouped=False)
    try:
        is_case, left_out = case_rows(sheet, roles, request, frame, remarks, in_order=not grouped)
        if not is_case.any():
            raise UserError("The file has a header but no cases below it.")
        archive = read_cases(sheet.names, frame, roles, request, is_case)
    except BadCell as fault:
        if grouped:
            # Grouping lost the rows' places; the same fault will turn up with one.
            return _read(sheet, roles, request, grouped=False)
        raise UserError(f"{next(sheet.places([fault.row]))}: {fault}") from None
    return archive._replace(notes=(*sheet.notes, *archive.notes, *left_out))
