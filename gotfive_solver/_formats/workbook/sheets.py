"""Converting a workbook to CSV text, one text for each visible sheet that has a header."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence

from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.columns import Columns
from gotfive_solver._formats.csv_text import SEARCHED_LINES, SheetText, find_header, row_name
from gotfive_solver._formats.decoding import check_size
from gotfive_solver._formats.read_options import placed
from gotfive_solver._formats.sheet import no_header, sheet_name, some_of
from gotfive_solver._formats.workbook.tab import TOO_LARGE, Tab
from gotfive_solver._limits import MAX_BYTES
from gotfive_solver._text.message import labelled, tr

# The limit of a file holds for the cells. Their markup takes some ten times as much room.
_MOST_MARKUP = 10 * MAX_BYTES
_MOST_TAGS = 1_000_000
_UNREADABLE = tr(
    "this is not a workbook that can be read: it may be damaged, locked or of an older kind; "
    "save the sheet as CSV"
)
# Excel's "Strict Open XML" has the same cells under other namespaces, which openpyxl doesn't know.
_STRICT_NAMESPACES = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}


def sheets_in(data: bytes, columns: Columns, warn: Callable[[str], None]) -> list[SheetText]:
    """The visible sheets that have a header. Raises `InvalidInput` if there is none."""
    check_size(len(data))
    sheets, room = [], MAX_BYTES
    for tab in _tabs(data):
        top = sorted(row for row in tab.rows if row <= SEARCHED_LINES)
        room -= _area(tab, top, filled := tab.columns_of(top), room)
        if not find_header(tab.as_csv(top, filled), columns):
            continue
        if tab.is_hidden:
            warn(labelled(sheet_name(tab.name), tr("it is hidden, and is left out")))
            continue
        whole = range(1, max(tab.rows) + 1), range(1, tab.columns_of(tab.rows)[-1] + 1)
        room -= _area(tab, *whole, room)
        sheets.append(SheetText(tab.as_csv(*whole), tab.name, _what_is_hidden(tab)))
    if not sheets:
        raise no_header(columns)
    return sheets


def _area(tab: Tab, rows: Sequence[int], columns: Sequence[int], room: int) -> int:
    if (area := len(rows) * len(columns)) > room:
        cause = tr(
            "its cells reach row {row} and column {column}, which is over the limit of 2 MB",
            row=rows[-1],
            column=_letters(columns[-1]),
        )
        raise placed(InvalidInput(cause), sheet_name(tab.name), sheet=tab.name)
    return area


def _what_is_hidden(tab: Tab) -> str | None:
    rows = map(row_name, sorted(tab.hidden_rows & tab.rows.keys()))
    columns = (c for c in tab.columns_of(tab.rows) if any(c in run for run in tab.hidden_columns))
    hidden = [*rows, *(tr("column {name}", name=_letters(column)) for column in columns)]
    return tr("hidden, and read all the same: {places}", places=some_of(hidden)) if hidden else None


def _letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)


def _tabs(data: bytes) -> list[Tab]:
    tabs, size = [], 0
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about saving it again.
            for tab in _read(_repacked(data)):
                tabs.append(tab)
                if (size := size + tab.size) > MAX_BYTES:
                    raise InvalidInput(TOO_LARGE)
    except InvalidInput:
        raise
    except ImportError:
        raise InvalidInput(tr("a workbook can't be read here; save the sheet as CSV")) from None
    except Exception:  # On a damaged file, the libraries raise errors of every type.
        raise InvalidInput(_UNREADABLE) from None
    return tabs


def _read(packed: io.BytesIO) -> Iterator[Tab]:
    if "mimetype" in zipfile.ZipFile(packed).namelist():
        from gotfive_solver._formats.workbook.ods import tabs
    else:
        from gotfive_solver._formats.workbook.xlsx import tabs
    return tabs(packed)


def _repacked(data: bytes) -> io.BytesIO:
    """Without its pictures, and known to be of a safe size, whatever its index claims."""
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        wanted = [
            p for p in source.infolist() if p.filename.endswith((".xml", ".rels", "mimetype"))
        ]
        if sum(part.file_size for part in wanted) > _MOST_MARKUP:
            raise InvalidInput(TOO_LARGE)
        if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in wanted):
            raise InvalidInput(_UNREADABLE)
        parts = {part.filename: source.open(part).read(part.file_size) for part in wanted}
    if sum(markup.count(b"<") - markup.count(b"</") for markup in parts.values()) > _MOST_TAGS:
        raise InvalidInput(TOO_LARGE)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as target:
        for name, markup in parts.items():
            for strict, usual in _STRICT_NAMESPACES.items():
                markup = markup.replace(strict, usual)
            target.writestr(name, markup)
    return packed
