"""Finding a sheet's header and the rows that hold data, whether those are events or tiles."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from gotfive_solver import _limits as limits
from gotfive_solver._errors import Faults, InvalidInput
from gotfive_solver._formats.cells import (
    DATE,
    FAILED_FORMULA,
    FREE_TEXT,
    NAMES,
    content,
    holds,
    is_blank,
    why_it_failed,
)
from gotfive_solver._formats.columns import ANSWER, Columns
from gotfive_solver._formats.csv_text import (
    Row,
    SheetText,
    find_header,
    is_comment,
    row_name,
    split_rows,
)
from gotfive_solver._formats.read_options import placed
from gotfive_solver._formats.write_sheet import DECK_NOTE
from gotfive_solver._text.message import figure, joined, labelled, listed, quoted, tr
from gotfive_solver._text.words import bare

# Not every row is an entry: there may be empty ones, with tick boxes.
_MOST_ROWS = 3 * limits.MAX_EVENTS
_RULED_LINE = re.compile(r"[\s:=_-]*")
_TOTAL = re.compile(r"(?:grand |sub-? ?|sous[- ])?(?:totals?|totaux|sum|somme)(?: general)? ?:?")
_FIGURE = re.compile(r"[-+]?[\d.,]+|=.*")
_MOST_NAMED = 20


class SheetRows:
    """One sheet's rows, with each cell under its column's *key*, or standard name.

    It warns of what it leaves out, such as totals and unknown columns, but not of titles or empty
    rows.
    """

    def __init__(self, source: SheetText, columns: Columns, warn: Callable[[str], None]) -> None:
        if (found := find_header(source.text, columns)) is None:
            raise no_header(columns)
        self.source, self.warn, self.separator = source, warn, found.separator
        self.titles, rows = split_rows(source.text, found)
        self.header = next(rows)
        filled = (row for row in rows if not _RULED_LINE.fullmatch("".join(row.cells)))
        self._body = list(islice(filled, _MOST_ROWS))
        if next(filled, None):
            cause = tr("over the limit of {n} events", n=figure(limits.MAX_EVENTS))
            raise InvalidInput(cause, "/events")
        self.use(columns)

    def use(self, columns: Columns) -> None:
        self.columns = columns
        self.keys = columns.keys_of(self.header.cells)

    def column(self, key: str) -> list[str]:
        return [self.typed(row, key) for row in self._body]

    def typed(self, row: Row, key: str) -> str:
        """A cell as it stands, or nothing where there is no such column."""
        index = self.keys.index(key) if key in self.keys else len(row.cells)
        return "".join(row.cells[index : index + 1])

    def entries(self) -> list[Row]:
        """The rows to read. Raises `InvalidInput` for a fault of the whole sheet."""
        faults = Faults(self._column_faults())
        for row in self.titles:
            if self._is_entry(row) and any(map(_FIGURE.fullmatch, row.cells)):
                cause = tr("this entry is above the header")
                faults.found.append(self.at(InvalidInput(cause), row))
        faults.raise_any()
        rows = [row for row in self._body if self._is_read(row)]
        for doubt in filter(None, [self.source.warning, *self._doubts(rows)]):
            self.warn(doubt)
        return rows

    def _doubts(self, rows: list[Row]) -> Iterator[str]:
        """Warnings of names and notes that look damaged. Any text is valid there, so none fails."""
        for key in (*NAMES, *FREE_TEXT):
            for cell, row in {self.typed(row, key): row for row in reversed(rows)}.items():
                if key in NAMES and DATE.fullmatch(cell):
                    cause = tr("{name} looks like a name that became a date", name=quoted(cell))
                    yield self.at(InvalidInput(cause), row, key).message
                elif key in FREE_TEXT and FAILED_FORMULA.fullmatch(cell):
                    yield self.at(InvalidInput(why_it_failed(cell)), row, key).message

    def _column_faults(self) -> Iterator[InvalidInput]:
        causes, present = {}, set(self.keys)
        used = {index for row in self._body for index, cell in enumerate(row.cells) if cell}
        for index, (key, name) in enumerate(zip(self.keys, self.header.cells, strict=False)):
            if key and self.keys.index(key) < index:
                causes[index] = tr("the key {key} is given twice", key=quoted(key))
            elif not key and name and (meant := self.columns.near_miss(name, present)):
                causes[index] = tr(
                    "{problem}; did you mean {word}?",
                    problem=tr("unknown column"),
                    word=quoted(meant),
                )
            elif name == "deck" and DECK_NOTE.search(self.source.text):
                continue
            elif not key and (name or index in used):
                self.warn(tr("{column} is not a key, and is ignored", column=self._name(index)))
        for index, cause in causes.items():
            yield self._in_column(InvalidInput(cause), self.header, index)
        for key in self.columns.required:
            if key not in present and not causes:
                cause = tr("the key {key} is missing", key=quoted(key))
                yield self.at(InvalidInput(cause), self.header)

    def _is_entry(self, row: Row) -> bool:
        return self.columns.marks_entry(self.typed(row, self.columns.required[0]))

    def _is_read(self, row: Row) -> bool:
        if any(map(self._holds_entry, row.cells)):
            self.warn_of(row, tr("a cell's quotes take in lines that look like rows"))
        if self._is_entry(row):
            return True
        # The author's own column may be a look-up, which fails beside every empty row.
        pairs = zip_longest(row.cells, self.keys[: len(row.cells)])
        read = (cell for cell, key in pairs if key or not FAILED_FORMULA.fullmatch(cell))
        cells = [cell for cell in read if not is_blank(cell)]
        if row.cells == self.header.cells or not cells or self._is_only_numbered(row, cells):
            return False
        first, *others = cells
        if self._is_total(row, first, others):
            self.warn_of(row, tr("a total, which is left out"))
        elif self._is_comment(row, first, others):
            self.warn_of(row, tr("a comment, which is left out"))
        else:
            return True
        return False

    def _holds_entry(self, cell: str) -> bool:
        """Two lone quotation marks make one cell of all the rows between them."""
        inner = (Row(0, line.split(self.separator)) for line in cell.split("\n"))
        return any(len(r.cells) >= max(3, len(self.keys)) and self._is_entry(r) for r in inner)

    def _is_only_numbered(self, row: Row, cells: list[str]) -> bool:
        """Rows are often numbered ahead, in a first column that is no key."""
        return not self.keys[0] and cells == row.cells[:1] and cells[0].isdigit()

    def _is_total(self, row: Row, first: str, others: list[str]) -> bool:
        if self.typed(row, "type") == "total" and self.typed(row, ANSWER):
            return False  # Someone's own kind of clue.
        return bool(_TOTAL.fullmatch(bare(first))) and all(map(_FIGURE.fullmatch, others))

    def _is_comment(self, row: Row, first: str, others: list[str]) -> bool:
        if not is_comment(row.cells[0]) or FAILED_FORMULA.fullmatch(first):
            return False
        return not re.match(r"#\d", first) and not any(re.search(r"\d", c) for c in others)

    def warn_of(self, row: Row, cause: str) -> None:
        self.warn(labelled(row_name(row.number), cause))

    def cells(self, row: Row) -> dict[str, str]:
        """The cells that hold something, by key."""
        pairs = zip(self.keys, row.cells, strict=False)
        return {key: content(key, cell) for key, cell in pairs if key and holds(key, cell)}

    def row_faults(self, row: Row) -> Iterator[tuple[str, str]]:
        """What makes a row unreadable: each cause, after its key if it has one."""
        if any(row.cells[len(self.keys) :]):
            yield (
                "",
                tr("it has more cells than the header; a list of tiles needs quotes or spaces"),
            )
        for key, cell in zip(self.keys, row.cells, strict=False):
            if key and key not in FREE_TEXT and FAILED_FORMULA.fullmatch(cell):
                yield key, why_it_failed(cell)

    def refuse_unreadable(self, rows: Iterable[Row], only_key: str | None = None) -> None:
        Faults(
            self.at(InvalidInput(cause), row, key)
            for row in rows
            for key, cause in self.row_faults(row)
            if only_key in (None, key)
        ).raise_any()

    def at(self, error: InvalidInput, row: Row, *keys: str) -> InvalidInput:
        """Places an error at a row, and at the first of these columns that the sheet has."""
        for key in keys:
            if key in self.keys:
                return self._in_column(error, row, self.keys.index(key))
        return placed(error, row_name(row.number), row=row.number)

    def _in_column(self, error: InvalidInput, row: Row, index: int) -> InvalidInput:
        place = joined([row_name(row.number), self._name(index)], ", ")
        return placed(error, place, row=row.number, column=index + 1)

    def _name(self, index: int) -> str:
        name = " ".join(self.header.cells[index].split())
        return tr("column {name}", name=quoted(name) if name else index + 1)


def sheet_name(name: str) -> str:
    return tr("sheet {name}", name=quoted(name))


def some_of(items: Sequence[str]) -> str:
    if len(items) <= _MOST_NAMED:
        return listed(items)
    return joined([*items[:_MOST_NAMED], "..."], ", ")


def no_header(columns: Columns) -> InvalidInput:
    keys = dict.fromkeys([*columns.required, "tile"][:2])
    return InvalidInput(
        tr("no row is a header, with columns such as {keys}", keys=listed(map(quoted, keys)))
    )


def lookalikes(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """In quotes, the pairs of names that differ only by punctuation or accents."""
    by_letters: dict[str, str] = {}
    for name in names:
        if (first := by_letters.setdefault(re.sub(r"\W", "", bare(name)) or name, name)) != name:
            yield quoted(first), quoted(name)
