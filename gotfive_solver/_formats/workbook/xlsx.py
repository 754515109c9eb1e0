"""The sheets of an `.xlsx`, through openpyxl's streaming parser.

`load_workbook` would not do. It makes a cell for every place in a merged range, however large;
and in read-only mode it reports neither merged cells nor hidden rows.
"""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.xml.functions import fromstring

from gotfive_solver._formats.cells import UNCALCULATED, as_failure
from gotfive_solver._formats.workbook.tab import Tab

_TRUE = ("1", "true")


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """Tells a formula that has no result from an empty cell."""

    awaits_calculation = False

    def parse_cell(self, element: Element) -> Any:
        cell = super().parse_cell(element)
        value, kind = cell["value"], cell["data_type"]
        has_result = value is not None and (value != 0 or not self.awaits_calculation)
        if kind == "e":
            cell["value"] = as_failure(value or "")
        elif element.find(FORMULA_TAG) is not None and kind in ("n", "b") and not has_result:
            cell["value"] = UNCALCULATED
        return cell


def tabs(packed: io.BytesIO) -> Iterator[Tab]:
    reader = ExcelReader(packed, read_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    # Styles only tell dates from numbers, and openpyxl refuses those of some programs.
    with suppress(TypeError, ValueError, LookupError):
        apply_stylesheet(reader.archive, reader.wb)
    book, awaits_calculation = reader.wb, _awaits_calculation(reader)
    for part, sheet in {link.target: sheet for sheet, link in reader.parser.find_sheets()}.items():
        with reader.archive.open(part) as source:
            parser = _Parser(source, reader.shared_strings, True, book.epoch, book._date_formats)
            parser.awaits_calculation = awaits_calculation
            yield _filled(Tab(sheet.name, sheet.state != "visible"), parser)


def _awaits_calculation(reader: ExcelReader) -> bool:
    """A program that can't calculate says so, and may store 0 for every formula.

    openpyxl's own `fullCalcOnLoad` is true even where the file doesn't have it.
    """
    settings = fromstring(reader.archive.read(reader.parser.workbook_part_name)).find("{*}calcPr")
    return settings is not None and settings.get("fullCalcOnLoad") in _TRUE


def _filled(tab: Tab, parser: _Parser) -> Tab:
    for _, cells in parser.parse():
        for cell in cells:
            tab.put(cell["row"], cell["column"], cell["value"])
    merges = parser.merged_cells.mergeCell if parser.merged_cells else ()
    tab.merge_down((range(each.min_row, each.max_row + 1), each.min_col) for each in merges)
    tab.hidden_rows = {
        int(row) for row, shape in parser.row_dimensions.items() if shape.get("hidden") in _TRUE
    }
    tab.hidden_columns = [
        range(int(shape["min"]), int(shape["max"]) + 1)
        for shape in parser.column_dimensions.values()
        if shape.get("hidden") in _TRUE
    ]
    return tab
