"""Opening a file of any format. Its content decides the format, never its name."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import chardet
import duckdb

from brier_tui.archives.reading.delimited import read_delimited
from brier_tui.archives.reading.records import read_json, read_parquet
from brier_tui.archives.reading.sheet import Sheet, connect, first_line, refuse_beyond
from brier_tui.archives.request import MOST_BYTES, Request
from brier_tui.errors import UserError

_BLOCK = 1 << 18
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_COMPRESSED = (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
# JSON below a comment or a code fence is still JSON, and gets JSON's message.
_JSON = re.compile(r'(?:(?:#|//|```).*\n)*\s*(?P<array>\[\s*)?\{\s*["}]')


@contextmanager
def open_sheet(name: str, request: Request) -> Iterator[Sheet]:
    """The table in the named file, or on standard input for `-`."""
    try:
        with TemporaryDirectory(prefix="brier-tui-") as folder, connect(Path(folder)) as database:
            scratch = Path(folder)
            yield _read(database, _on_disk(name, scratch), scratch, request)
    except OSError as error:
        raise UserError(f"Cannot read {name}: {error.strerror or error}.") from None
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except duckdb.Error as error:
        raise UserError(f"Cannot read {name}: {first_line(error)}") from None


def _on_disk(name: str, scratch: Path) -> Path:
    """The file itself, or a copy of a stream, which can be read only once."""
    if name != "-" and Path(name).is_file():
        refuse_beyond(Path(name).stat().st_size, MOST_BYTES, "bytes")
        return Path(name)
    if name == "-" and (sys.stdin is None or sys.stdin.isatty()):
        raise UserError("Nothing is piped in. Name a file, or pipe one to `brier-tui audit -`.")
    path = scratch / "stream"
    with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as stream:  # noqa: SIM117
        with path.open("wb") as copy:
            while chunk := stream.read(1 << 20):
                copy.write(chunk)
                refuse_beyond(copy.tell(), MOST_BYTES, "bytes")
    return path


def _read(
    database: duckdb.DuckDBPyConnection, path: Path, scratch: Path, request: Request
) -> Sheet:
    with path.open("rb") as file:
        start = file.read(_BLOCK)
    if start.startswith(_WORKBOOKS):
        from brier_tui.archives.reading.workbook import read_workbook

        return read_workbook(database, path, scratch, request)
    if request.sheet is not None:
        raise UserError("--sheet is for workbooks, and this file is not one.")
    if start.startswith(b"PAR1"):
        return read_parquet(database, path, scratch)
    if start.startswith(_COMPRESSED):
        raise UserError("The file is compressed. Unpack it, or pipe it to `brier-tui audit -`.")
    with path.open("rb") as file:
        # Plain ASCII says nothing of the encoding, and the first accent may be far down.
        blocks = iter(partial(file.read, _BLOCK), b"")
        sample = next((block for block in blocks if b"\0" in block or not block.isascii()), b"")
        sample += file.read(_BLOCK)
    found = chardet.detect(sample, max_bytes=2 * _BLOCK - 1, include_encodings=_ENCODINGS)
    with path.open(encoding=found["encoding"], errors="backslashreplace") as text:
        json = _JSON.match(text.read(4096))
        text.seek(0)
        if json:
            return read_json(database, text, scratch, bool(json["array"]))
        return read_delimited(database, text, scratch, request)
