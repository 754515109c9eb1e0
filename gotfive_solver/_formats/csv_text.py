"""Splitting a CSV or TSV file into rows, and finding its header.

`csv.Sniffer` and clevercsv are misled by a title above the header. So each separator is tried in
turn, until one splits some row into known column names.
"""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.columns import Columns
from gotfive_solver._formats.read_options import placed
from gotfive_solver._text.message import tr

_SEPARATORS = ",;\t|: "
SEARCHED_LINES = 200
_LINES_OF_A_HEADER = 30
_LONGEST_LINE = 20_000


class SheetText(NamedTuple):
    """The text of one sheet, as CSV or TSV."""

    text: str
    name: str = ""
    """In a workbook, the name on its tab."""
    warning: str | None = None
    """A warning about what the text can't show, such as that some rows were hidden."""


class Row(NamedTuple):
    number: int
    """Counted from 1, as the spreadsheet shows it."""
    cells: list[str]


class Header(NamedTuple):
    """Where a sheet's header is, and the character that separates its cells."""

    line: int
    """Counted from 0."""
    separator: str


def row_name(number: int) -> str:
    return tr("row {n}", n=number)


def is_comment(text: str) -> bool:
    return text.lstrip().startswith(("#", "//"))


def find_header(text: str, columns: Columns) -> Header | None:
    """Finds the first row that names at least two known columns.

    A row that starts like a comment is taken only as a last resort, and needs an entry under it.
    """
    lines = [line[:_LONGEST_LINE] for line in _lines(text, SEARCHED_LINES)[:SEARCHED_LINES]]
    commented = None
    for number, line in enumerate(lines):
        for separator in _SEPARATORS:
            # A cell in quotes may go on to the next line, and the first separator with it.
            if separator not in line and not line.startswith('"'):
                continue
            keys = _keys(lines[number : number + _LINES_OF_A_HEADER], separator, columns)
            if not keys:
                continue
            if not is_comment(line) or line.startswith(f"#{separator}"):
                return Header(number, separator)
            if not commented and _has_entry(lines[number + 1 :], separator, keys, columns):
                commented = Header(number, separator)
    return commented


def _keys(lines: list[str], separator: str, columns: Columns) -> list[str | None]:
    """The keys of the first row, if it is a header. Prose has spaces and colons too."""
    cells = _loose_cells(lines, separator)
    if any("\n" in cell and separator in cell for cell in cells):  # A lone quotation mark.
        cells = lines[0].split(separator)
    keys = columns.keys_of(cells)
    named = set(keys) - {None}
    is_prose = separator in ": " and (
        columns.required[0] not in named or len(named) <= len(cells) / 2 or is_comment(lines[0])
    )
    return keys if len(named) > 1 and not is_prose else []


def _has_entry(lines: list[str], separator: str, keys: list[str | None], columns: Columns) -> bool:
    if columns.required[0] not in keys:
        return False
    index = keys.index(columns.required[0])
    rows = (_loose_cells([line], separator) for line in lines)
    return any(len(cells) > max(index, 1) and columns.marks_entry(cells[index]) for cells in rows)


def _loose_cells(lines: list[str], separator: str) -> list[str]:
    with suppress(csv.Error):
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")
        return next(reader)
    return []


def split_rows(text: str, header: Header) -> tuple[list[Row], Iterator[Row]]:
    """The rows above the header; and the header with all that are under it."""
    lines, separator = _lines(text), header.separator
    above = list(_rows(lines[: header.line], separator, 1, is_title=True))
    return above, _rows(lines[header.line :], separator, len(above) + 1)


def _rows(lines: list[str], separator: str, number: int, is_title: bool = False) -> Iterator[Row]:
    at, width = 0, None
    while at < len(lines):
        if lines[at] == "\n" and not is_title:
            at, number = at + 1, number + 1
            continue
        cells, length = _quoted_row(lines, at, separator)
        plain = lines[at].split(separator)
        # Not every program quotes a TSV, so there a quotation mark may be only a character.
        if (is_title and cells is None) or (separator == "\t" and _runs_on(cells, plain, width)):
            cells, length = [re.sub(r'^"(.*)"$', r"\1", cell) for cell in plain], 1
        if cells is None:
            cause = tr("a cell's quotes are not closed, or it is too long")
            raise placed(InvalidInput(cause), row_name(number), row=number)
        yield Row(number, [cell.strip().strip("\u200b\ufeff") for cell in cells])
        at, number, width = at + length, number + 1, width or len(cells)


def _quoted_row(lines: list[str], at: int, separator: str) -> tuple[list[str] | None, int]:
    """The cells of the row that starts on this line, and how many lines it takes."""
    rest = (lines[index] for index in range(at, len(lines)))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None, 1


def _runs_on(cells: list[str] | None, plain: Sequence[str], width: int | None) -> bool:
    """Whether a quotation mark is never closed, or is closed by one in another cell."""
    return cells is None or any(
        "\t" in cell and ("\n" in cell or len(plain) == width) for cell in cells
    )


def _lines(text: str, most: int = -1) -> list[str]:
    return [line + "\n" for line in text.split("\n", most)]
