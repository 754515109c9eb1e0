"""One sheet of a workbook. Only its filled cells are kept, so a far-away one costs nothing."""

from __future__ import annotations

import csv
import io
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time

from gotfive_solver._errors import InvalidInput
from gotfive_solver._limits import MAX_BYTES
from gotfive_solver._text.message import tr

TOO_LARGE = tr("once unpacked, the workbook is larger than the limit of 2 MB")


@dataclass
class Tab:
    """A sheet's filled cells as text, and which parts are hidden. Rows and columns count from 1."""

    name: str
    is_hidden: bool
    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)
    size: int = 0
    """The length of its cells' text. A small file can repeat a long text many times."""

    def put(self, row: int, column: int, value: object) -> None:
        if value is None or not (text := _as_shown(value)):
            return
        self.rows.setdefault(row, {})[column] = text
        self.size += len(text) + 1
        if self.size > MAX_BYTES:
            raise InvalidInput(TOO_LARGE)

    def merge_down(self, merges: Iterable[tuple[range, int]]) -> None:
        """A cell that is merged down a column, such as a player's name, holds for each row."""
        filled = sorted(self.rows)
        for rows, column in merges:
            if text := self.rows.get(rows.start, {}).get(column):
                below = slice(bisect_right(filled, rows.start), bisect_right(filled, rows.stop - 1))
                for row in filled[below]:
                    self.put(row, column, text)

    def columns_of(self, rows: Iterable[int]) -> list[int]:
        """Those that are filled in any of these rows."""
        return sorted({column for row in rows for column in self.rows[row]})

    def as_csv(self, rows: Iterable[int], columns: Sequence[int]) -> str:
        out = io.StringIO()
        writer = csv.writer(out, lineterminator="\n")
        for row in rows:
            cells = self.rows.get(row)
            writer.writerow([cells.get(column) for column in columns] if cells else ())
        return out.getvalue()


def _as_shown(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return re.sub(r"\r\n?", "\n", str(value))
