"""An xlsx workbook, as rows of text.

openpyxl reads the list of sheets, the shared strings and the styles. The cells are streamed here,
since its own rows cost three times as much, and show a formula with no saved result as empty.
"""

import io
import warnings
import zipfile
from collections.abc import Container, Iterator, Sequence
from datetime import datetime
from typing import IO, Any
from xml.parsers import expat

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import from_excel
from openpyxl.xml.constants import ARC_CONTENT_TYPES, ARC_STYLE
from openpyxl.xml.functions import fromstring

from scorekeeper.files.read.grids import MAX_COLUMNS, Grid, check_row_count, filled_rows
from scorekeeper.files.read.reading import MAX_BYTES, UnreadableFileError, check_unpacked_size

_CHUNK = 2**16
_LONGEST_CELL = 32_767


def xlsx_grids(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # `zipfile` never unpacks more than a member's stated size.
            check_unpacked_size(sum(member.file_size for member in archive.infolist()))
            if ARC_CONTENT_TYPES not in archive.namelist():
                raise UnreadableFileError(
                    "unknown_format",
                    "This is a zip archive, or an OpenDocument or Numbers spreadsheet. "
                    "Unpack it, or save it as xlsx or CSV.",
                )
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return [grid for grid in _worksheets(data) if grid.rows]
    except UnreadableFileError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part makes it raise.
        message = "This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
        raise UnreadableFileError("damaged", message) from error


def _worksheets(data: bytes) -> Iterator[Grid]:
    book = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
    with book.archive as archive, _SmallParts(io.BytesIO(data)) as book.archive:
        book.read_manifest()
        book.read_strings()
        book.read_workbook()
        cells = _Cells(book.shared_strings, _date_styles(book.archive), book.wb.epoch)
        # Each part once, or a small file could list the same large sheet again and again.
        titles = {part.target: sheet.name for sheet, part in book.parser.find_sheets()}
        for path, title in titles.items():
            with archive.open(path) as xml:
                yield Grid(list(filled_rows(cells.rows_in(xml))), title, len(titles) > 1)


def _date_styles(archive: zipfile.ZipFile) -> set[str]:
    if ARC_STYLE not in archive.namelist():
        return set()
    tree: Any = fromstring(archive.read(ARC_STYLE))
    styles: Any = Stylesheet.from_tree(tree)
    return set(map(str, styles.date_formats))


class _SmallParts(zipfile.ZipFile):
    """For openpyxl, which holds each part that it reads in memory, many times over."""

    def getinfo(self, name: str) -> zipfile.ZipInfo:
        part = super().getinfo(name)
        if part.file_size > MAX_BYTES:
            message = "The workbook has too much text or formatting. Save the scores as CSV."
            raise UnreadableFileError("too_large", message)
        return part


class _Cells:
    """Gathers the rows of worksheets from the events of their XML."""

    def __init__(self, strings: Sequence[str], date_styles: Container[str], epoch: datetime):
        self.strings, self.date_styles, self.epoch = strings, date_styles, epoch
        self.rows: list[tuple[int, list[str]]] = []
        self.row: list[str] = []
        self.number = self.scanned = 0
        self.cell: dict[str, str] = {}
        self.texts: dict[str, str] = {}  # Of the cell, by tag.
        self.tag = ""
        self.is_phonetic = False

    def rows_in(self, xml: IO[bytes]) -> Iterator[tuple[int, list[str]]]:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        self.number = 0
        while chunk := xml.read(_CHUNK):
            parser.Parse(chunk, False)
            yield from self.rows
            self.rows.clear()
        parser.Parse(b"", True)
        yield from self.rows
        self.rows.clear()

    def _refuse_doctype(self, *_: object) -> None:
        raise ValueError("a worksheet declares no entities, which could expand without limit")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self.tag = tag = name.rpartition(":")[2]
        if tag == "c":
            self.cell, self.texts = attributes, {}
        elif tag == "row":
            self.number, self.row = int(attributes.get("r", self.number + 1)), []
            self.scanned += 1
            check_row_count(self.scanned)
        elif tag == "rPh":
            self.is_phonetic = True

    def _text(self, text: str) -> None:
        so_far = self.texts.get(self.tag, "")
        if not self.is_phonetic and len(so_far) < _LONGEST_CELL:
            self.texts[self.tag] = so_far + text

    def _end(self, name: str) -> None:
        self.tag, tag = "", name.rpartition(":")[2]
        if tag == "c":
            letters = self.cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else len(self.row) + 1
            if column <= MAX_COLUMNS:
                self.row += [""] * (column - len(self.row))
                self.row[column - 1] = self._value() if self.texts else ""
        elif tag == "row":
            self.rows.append((self.number, self.row))
        elif tag == "rPh":
            self.is_phonetic = False

    def _value(self) -> str:
        kind, value = self.cell.get("t", "n"), self.texts.get("v", "")
        if kind == "inlineStr":
            return self.texts.get("t", "")
        if not value:
            return f"={self.texts['f']}" if kind != "str" and "f" in self.texts else ""
        if kind == "s":
            return str(self.strings[int(value)])
        if kind == "b":
            return str(value == "1")
        if kind == "n" and self.cell.get("s") in self.date_styles:
            return self._date(value)
        return value

    def _date(self, serial: str) -> str:
        """A small number is a count in a cell that was once a date."""
        days = float(serial)
        day = from_excel(days, self.epoch) if 1_000 < days < 100_000 else None
        return day.date().isoformat() if isinstance(day, datetime) else serial
