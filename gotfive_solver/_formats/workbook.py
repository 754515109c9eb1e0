"""One sheet of an `.xlsx` or `.ods` workbook, as the CSV that it would be saved as."""

from __future__ import annotations

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.columns import Columns
from gotfive_solver._formats.csv_text import find_header
from gotfive_solver._formats.decoding import check_size
from gotfive_solver._formats.sheet import no_header
from gotfive_solver._formats.workbook_size import size_of
from gotfive_solver._limits import MAX_BYTES
from gotfive_solver._text.message import listed, quoted, tr

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

# The limit of a file holds for the cells. Their markup takes some ten times as much room.
_MOST_MARKUP = 10 * MAX_BYTES
_TOO_LARGE = tr("once unpacked, the workbook is larger than the limit of 2 MB")
_UNREADABLE = tr(
    "this is not a workbook that can be read: it may be damaged, locked or of an older kind; "
    "save the sheet as CSV"
)
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)

# The library gives an empty cell for a formula that failed or was never worked out, and an empty
# cell has a meaning. These make text of them, which the sheet's reader refuses by place.
_FAILURES_AS_TEXT = (
    (rb'(<c\b[^<>]*? t=)"e"', rb'\1"str"'),
    (
        rb'<c (r="\w+")(?: s="\d+")?(?: t="n")?><f\b[^<>]*+(?:(?<=/)>|>[^<>]*+</f>)'
        rb"(?:<v ?/>|<v></v>)?</c>",
        rb'<c \1 t="str"><v>#NO VALUE!</v></c>',
    ),
    (rb'(?: office:string-value="")? calcext:value-type="error"', b""),
)


def sheet_text(data: bytes, columns: Columns, warn: Callable[[str], None]) -> str:
    """The first sheet in sight that has a header of these columns."""
    check_size(len(data))
    sheets = {name: text for name, text in _sheets(data) if find_header(text, columns)}
    if not sheets:
        raise no_header(columns)
    first, *others = sheets
    if others:
        names = listed(map(quoted, others))
        warn(
            tr("only the sheet {name} is read, and not {others}", name=quoted(first), others=names)
        )
    return sheets[first]


def _sheets(data: bytes) -> Iterator[tuple[str, str]]:
    try:
        import python_calamine as calamine
    except ImportError:
        raise InvalidInput(tr("a workbook can't be read here; save the sheet as CSV")) from None
    room = MAX_BYTES
    try:
        packed = _repacked(data)
        book = calamine.CalamineWorkbook.from_filelike(packed)
        for about in book.sheets_metadata:
            is_cells = about.typ == calamine.SheetTypeEnum.WorkSheet
            if is_cells and about.visible == calamine.SheetVisibleEnum.Visible:
                text = _as_csv(book.get_sheet_by_name(about.name), room)
                room -= len(text.encode())
                yield about.name, text
    except (calamine.CalamineError, *_ZIP_FAULTS):
        raise InvalidInput(_UNREADABLE) from None


def _repacked(data: bytes) -> io.BytesIO:
    """Without its pictures, with its failed formulas as text, and known to be of a safe size."""
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        wanted = [
            p for p in source.infolist() if p.filename.endswith((".xml", ".rels", "mimetype"))
        ]
        if sum(part.file_size for part in wanted) > _MOST_MARKUP:
            raise InvalidInput(_TOO_LARGE)
        if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in wanted):
            raise InvalidInput(_UNREADABLE)
        parts = {part.filename: source.open(part).read(part.file_size) for part in wanted}
    if size_of(parts.values()) > MAX_BYTES:
        raise InvalidInput(_TOO_LARGE)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as target:
        for name, markup in parts.items():
            for pattern, replacement in _FAILURES_AS_TEXT:
                markup = re.sub(pattern, replacement, markup)
            target.writestr(name, markup)
    packed.seek(0)
    return packed


def _as_csv(sheet: CalamineSheet, room: int) -> str:
    rows = sheet.to_python(skip_empty_area=False)
    # A cell that is merged down a column, such as a player's name, holds for each of its rows.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(cell != "" for cell in row):
                row[left] = rows[top][left]
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for row in rows:
        writer.writerow(map(_as_shown, row))
        if out.tell() > room:
            raise InvalidInput(_TOO_LARGE)
    return out.getvalue()


def _as_shown(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return re.sub(r"\r\n?", "\n", str(cell))
