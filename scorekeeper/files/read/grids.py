"""A table as rows of text, and how CSV becomes one."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from scorekeeper.files.read.headers import role_of
from scorekeeper.files.read.reading import UnreadableFileError, quoted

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
    rows: list[Row]  # Empty rows are left out.
    title: str = ""  # Of the worksheet.
    one_of_several: bool = False

    def place(self, row: Row) -> str:
        if self.one_of_several:
            return f"Sheet {quoted(self.title)}, row {row.number}"
        return f"Row {row.number}"


def csv_grid(text: str) -> Grid:
    check_row_count(max(text.count("\n"), text.count("\r")))
    try:
        # An unclosed quote would swallow the rest of the file, and this last line with it.
        rows = list(filled_rows(enumerate(_split(f"{text}\n{_END}", _separator(text)), 1)))
    except csv.Error as error:
        raise _not_csv(error) from error
    if (last := rows.pop()).cells != [_END]:
        raise UnreadableFileError("damaged", f"Row {last.number} has a quote that is never closed.")
    return Grid(rows)


def in_columns(grid: Grid) -> Grid:
    """Mends CSV that a spreadsheet opened with the wrong separator, and saved as one column."""
    if any(len(row.cells) > 1 for row in grid.rows):
        return grid
    try:
        separator = _separator("\n".join(row.cells[0] for row in grid.rows[:HEADER_WITHIN]))
        split = ((row.number, next(_split(row.cells[0], separator))) for row in grid.rows)
        return grid._replace(rows=list(filled_rows(split)))
    except csv.Error as error:
        raise _not_csv(error) from error


def filled_rows(numbered: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    for number, row in numbered:
        cells = [cell.strip(_PADDING) for cell in row[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells)


def check_row_count(rows: int) -> None:
    if rows > MAX_ROWS:
        raise UnreadableFileError("too_large", f"The file has more than {MAX_ROWS:,} rows.")


def _not_csv(error: csv.Error) -> UnreadableFileError:
    return UnreadableFileError("damaged", f"The file cannot be read as CSV: {error}.")


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _separator(text: str) -> str:
    return max(_SEPARATORS, key=lambda each: _fit(text[:_SAMPLE_CHARACTERS], each))


def _fit(sample: str, separator: str) -> int:
    """The most cells that look like headers in one row. `csv.Sniffer` is misled by titles."""
    rows = islice(filled_rows(enumerate(_split(sample, separator))), HEADER_WITHIN)
    return max((sum(map(_looks_like_header, row.cells)) for row in rows), default=0)


def _looks_like_header(cell: str) -> bool:
    words = cell.replace("_", " ").split()
    return any(map(role_of, chain([cell], words[:1], words[-1:])))
