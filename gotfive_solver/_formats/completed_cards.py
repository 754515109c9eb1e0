"""Writing a card set back as CSV, with extra clues added at the end of some cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.cards import CardRows, is_card_set, rows_by_card
from gotfive_solver._formats.columns import ANSWER, event_columns
from gotfive_solver._formats.read import sheets_of
from gotfive_solver._formats.read_options import ReadOptions
from gotfive_solver._formats.sheet import SheetRows
from gotfive_solver._formats.write_sheet import dump_rows, event_cells, unescaped
from gotfive_solver._game.event_dicts import event_keys
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import folded

_TRUTHS = {"true": "yes", "vrai": "yes", "false": "no", "faux": "no"}
Clues: TypeAlias = Sequence[Mapping[str, object]]
_Column: TypeAlias = tuple[str, int]
"""A column's key (or its title, if it has no key), and how many earlier columns share that."""


def completed_cards(source: bytes, options: ReadOptions, added: Mapping[str, Clues]) -> str:
    """The author's own columns and titles are kept, and so are cards that can't be read."""
    columns = event_columns(event_keys(options.base_rules))
    sheets = [sheet for sheet in sheets_of(source, columns, options) if is_card_set(sheet, columns)]
    cards = list(rows_by_card(sheets, options).values())
    if any(card.options.rules != cards[0].options.rules for card in cards):
        raise InvalidInput(tr("its sheets have different rules, so one CSV can't hold them all"))
    header: dict[_Column, str] = {}
    for sheet in dict.fromkeys(card.sheet for card in cards):
        for column, title in zip(_columns(sheet), sheet.header.cells, strict=True):
            header.setdefault(column, title)
    rows = [row for card in cards for row in _rows(card, added.get(card.name, ()), header)]
    for column in (column for row in rows for column in row):
        header.setdefault(column, column[0])
    first, *others = [*(title.cells for title in cards[0].sheet.titles), list(header.values())]
    body = ([row.get(column) for column in header] for row in rows)
    return dump_rows(first, [*others, *body], cards[0].sheet.separator)


def _columns(sheet: SheetRows, width: int = 0) -> Iterator[_Column]:
    """A row that is wider than its header keeps its last cells, under no title."""
    names = [key or title for key, title in zip(sheet.keys, sheet.header.cells, strict=True)]
    before: Counter[str] = Counter()
    for name in [*names, *[""] * (width - len(names))]:
        yield name, before[name]
        before[name] += 1


def _rows(
    card: CardRows, clues: Clues, header: Mapping[_Column, str]
) -> Iterator[dict[_Column, object]]:
    for row in card.rows:
        columns = _columns(card.sheet, len(row.cells))
        cells: dict[_Column, object] = dict(zip(columns, map(unescaped, row.cells), strict=False))
        for column in cells.keys() & {("match", 0), (ANSWER, 0)}:
            # As text, a spreadsheet's own TRUE would be given an apostrophe.
            cells[column] = _TRUTHS.get(folded(str(cells[column])), cells[column])
        if row is card.rows[0] or cells.get(("card", 0)):
            cells["card", 0] = card.name
        yield cells
    for clue in clues:
        cells = {(key, 0): cell for key, cell in event_cells(clue).items()}
        answer = card.options.base_rules.kinds[str(clue["type"])].answer_key, 0
        if answer not in header and (ANSWER, 0) in header:
            cells[ANSWER, 0] = cells.pop(answer)
        if any(card.sheet.typed(row, "player") for row in card.rows):
            cells["player", 0] = clue["player"]
        yield cells
