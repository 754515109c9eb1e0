"""Reading the sheets of an `.ods` workbook, with odfdo.

odfdo's own iterators are avoided: they would expand the million empty rows that may end a sheet.
"""

from __future__ import annotations

import io
from collections.abc import Iterator
from decimal import Decimal
from typing import TypeVar

from odfdo import Cell, Column, Document, Row, Table

from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.cells import UNCALCULATED, as_failure
from gotfive_solver._formats.workbook.tab import TOO_LARGE, Tab
from gotfive_solver._limits import MAX_BYTES

Repeated = TypeVar("Repeated", Row, Column, Cell)

_STYLES_THAT_HIDE = '//style:style[style:table-properties/@table:display="false"]/@style:name'
_PARTS = {
    Row: ".//table:table-row[not(ancestor::table:table-cell or ancestor::table:shapes)]",
    Column: ".//table:table-column[not(ancestor::table:table-cell or ancestor::table:shapes)]",
    Cell: "table:table-cell|table:covered-table-cell",
}


def tabs(packed: io.BytesIO) -> Iterator[Tab]:
    document = Document(packed)
    # One tag may stand for any number of spaces.
    if sum(abs(int(str(count))) for count in document.body.xpath(".//text:s/@text:c")) > MAX_BYTES:
        raise InvalidInput(TOO_LARGE)
    # `get_table_displayed` fails on a file with no styles.xml, which a program may leave out.
    hiding = document.content.xpath(_STYLES_THAT_HIDE)
    for table in document.body.get_elements("table:table"):
        assert isinstance(table, Table)
        yield _filled(Tab(table.name or "", table.style in hiding), table)


def _filled(tab: Tab, table: Table) -> Tab:
    merges = []
    for rows, row in _placed(table, Row):
        filled = [(at, cell, value) for at, cell in _placed(row, Cell) if (value := _value(cell))]
        for number in rows if filled else ():
            if _is_hidden(row):
                tab.hidden_rows.add(number)
            for columns, _, value in filled:
                for column in columns:
                    tab.put(number, column, value)
        for columns, cell, _ in filled:
            merges.append((range(rows.start, rows.start + cell.span_area()[1]), columns.start))
    tab.merge_down(merges)
    tab.hidden_columns = [at for at, column in _placed(table, Column) if _is_hidden(column)]
    return tab


def _placed(parent: Table | Row, kind: type[Repeated]) -> Iterator[tuple[range, Repeated]]:
    """Each part with the numbers of the rows, or of the columns, that it stands for."""
    start = 1
    for part in parent.get_elements(_PARTS[kind]):
        assert isinstance(part, kind)
        places = range(start, start + max(part.repeated or 1, 1))
        yield places, part
        start = places.stop


def _is_hidden(part: Row | Column) -> bool:
    return part.get_attribute_string("table:visibility") in ("collapse", "filter")


def _value(cell: Cell) -> str:
    if cell.get_attribute_string("calcext:value-type") == "error":
        return as_failure(cell.text_content)
    if (value := cell.value) is not None:
        return str(float(value) if isinstance(value, Decimal) else value)
    # A formula whose result is an empty text has no value either, but it has a paragraph.
    return UNCALCULATED if cell.formula and not cell.get_elements("text:p") else cell.text_content
