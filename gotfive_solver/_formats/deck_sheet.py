"""A deck from a spreadsheet: a tile a row, under `number`, `colour` and `points`."""

from __future__ import annotations

from collections.abc import Callable

from gotfive_solver._errors import Faults, InvalidInput
from gotfive_solver._formats.columns import TILE_COLUMNS
from gotfive_solver._formats.read_deck import read_deck
from gotfive_solver._formats.sheet import SheetRows, lookalikes
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.message import tr


def read_deck_sheet(text: str, warn: Callable[[str], None]) -> Deck:
    sheet = SheetRows(text, TILE_COLUMNS, warn)
    rows = sheet.entries()
    Faults(
        sheet.at(InvalidInput(cause), row, key)
        for row in rows
        for key, cause in sheet.row_faults(row)
    ).raise_any()
    try:
        deck = read_deck(Node({"tiles": list(map(sheet.cells, rows))}, "/deck"))
    except InvalidInput as found:
        faults = Faults()
        for error in found.errors:
            index, *key = error.path.split("/")[3:] or [""]
            faults.found.append(sheet.at(error, rows[int(index)], *key) if index else error)
        faults.raise_any()
    for one, other in lookalikes(deck.colours):
        warn(tr("{one} and {other} are taken for two colours", one=one, other=other))
    # However the sheet is sorted, it is the same deck.
    tiles = tuple(sorted(deck.tiles))
    if tiles == BOXED.tiles:
        return BOXED
    return Deck(tuple(dict.fromkeys(tile.colour for tile in tiles)), tiles)
