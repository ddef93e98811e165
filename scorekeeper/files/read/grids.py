"""CSV text and xlsx workbooks, as rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from itertools import chain, islice
from typing import NamedTuple

from scorekeeper.files.read.headers import role_of
from scorekeeper.files.read.reading import UnreadableFileError, check_unpacked_size, quoted

MAX_COLUMNS = 256
MAX_ROWS = 1_100_000  # A little over one full worksheet, counting empty rows.
HEADER_WITHIN = 50
_SEPARATORS = ",;\t|"
_SAMPLE_CHARACTERS = 50_000
_END = "\uffff"
_PADDING = " \t\r\n\xa0\u2007\u2009\u202f\u200b\u3000\ufeff\x1a"


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: list[str]


class Grid(NamedTuple):
    title: str  # Of the worksheet, if there are several.
    rows: list[Row]  # Empty rows are left out.

    def place(self, row: Row) -> str:
        return (
            f"Sheet {quoted(self.title)}, row {row.number}" if self.title else f"Row {row.number}"
        )


def csv_grid(text: str) -> Grid:
    try:
        separator = max(_SEPARATORS, key=lambda each: _fit(text[:_SAMPLE_CHARACTERS], each))
        # An unclosed quote would swallow the rest of the file, and this last line with it.
        rows = list(_filled_rows(_split(f"{text}\n{_END}", separator)))
    except csv.Error as error:
        raise UnreadableFileError("damaged", f"The file cannot be read as CSV: {error}.") from error
    if (last := rows.pop()).cells != [_END]:
        raise UnreadableFileError("damaged", f"Row {last.number} has a quote that is never closed.")
    return Grid("", rows)


def xlsx_grids(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # `zipfile` never unpacks more than a member's stated size.
            check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return _worksheets(data)
    except UnreadableFileError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part makes it raise.
        message = "This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
        raise UnreadableFileError("damaged", message) from error


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _fit(sample: str, separator: str) -> int:
    """The most cells that look like headers in one row. `csv.Sniffer` is misled by titles."""
    rows = islice(_filled_rows(_split(sample, separator)), HEADER_WITHIN)
    return max((sum(map(_looks_like_header, row.cells)) for row in rows), default=0)


def _looks_like_header(cell: str) -> bool:
    words = cell.replace("_", " ").split()
    return any(map(role_of, chain([cell], words[:1], words[-1:])))


def _filled_rows(rows: Iterable[list[str]]) -> Iterator[Row]:
    for number, row in enumerate(rows, 1):
        _check_row_count(number)
        cells = [cell.strip(_PADDING) for cell in row[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells)


def _check_row_count(rows: int) -> None:
    if rows > MAX_ROWS:
        raise UnreadableFileError("too_large", f"The file has more than {MAX_ROWS:,} rows.")


def _worksheets(data: bytes) -> list[Grid]:
    import openpyxl  # Slow to import, and most files are not workbooks.

    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False
    )
    scanned = 0

    def texts(rows: Iterable[tuple[object, ...]]) -> Iterator[list[str]]:
        nonlocal scanned
        for row in rows:
            scanned += 1
            _check_row_count(scanned)
            yield _texts(row)

    try:
        grids = []
        for sheet in book.worksheets:
            # The size that a worksheet states for itself is often wrong, either way.
            sheet.reset_dimensions()
            rows = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
            grids.append(Grid(sheet.title, list(_filled_rows(texts(rows)))))
    finally:
        book.close()
    filled = [grid for grid in grids if grid.rows]
    return filled if len(filled) > 1 else [grid._replace(title="") for grid in filled]


def _texts(row: tuple[object, ...]) -> list[str]:
    """Stops at the last value, since every row comes padded to the full width."""
    cells: list[str] = []
    to_come = len(row) - row.count(None)
    for value in row:
        if not to_come:
            break
        to_come -= value is not None
        if isinstance(value, date):
            value = value.date() if isinstance(value, datetime) else value
        cells.append("" if value is None else str(value))
    return cells
