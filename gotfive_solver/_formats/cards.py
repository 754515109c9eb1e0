"""A card set: one spreadsheet of many puzzles, each under its name in the `card` column."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from gotfive_solver._errors import Faults, InvalidInput, together
from gotfive_solver._formats.columns import CARD_NAMES
from gotfive_solver._formats.csv_text import Row, row_name
from gotfive_solver._formats.read_options import ReadOptions, colour_order_in, sound_rack
from gotfive_solver._formats.sheet import SheetRows, is_unticked
from gotfive_solver._formats.spreadsheet import EventRows, entries_of, tile_list
from gotfive_solver._game.game import Game
from gotfive_solver._text.json_node import Node, clean_name
from gotfive_solver._text.message import joined, listed, quoted, tr
from gotfive_solver._text.words import folded, number_in

_MOST_NAMES_SHOWN = 20


@dataclass
class _Card:
    name: str
    rows: list[Row] = field(default_factory=list)


def is_card_set(sheet: SheetRows) -> bool:
    keys = sheet.columns.with_cards().keys_of(sheet.header.cells)
    return "card" in keys and ("solution" in keys or "colours" in keys)


def read_cards(
    sheet: SheetRows, options: ReadOptions, *, only_one: bool = False
) -> dict[str, Game | InvalidInput]:
    """Each card's game, or what is wrong with it; or only the card that the options name."""
    sheet.use(sheet.columns.with_cards())
    cards = _cards(sheet)
    if not cards:
        raise InvalidInput(tr("the sheet has no cards"))
    names = _some_of([card.name for card in cards.values()])
    if options.card is not None:
        if (card := cards.get(folded(options.card))) is None:
            name = quoted(options.card)
            raise InvalidInput(
                tr("there is no card {name}; the cards are {names}", name=name, names=names)
            )
        cards = {"": card}
    elif only_one and len(cards) > 1:
        raise InvalidInput(
            tr("this is a set of cards; choose one of {names} with --card", names=names)
        )
    return {card.name: _game_or_error(sheet, card, options) for card in cards.values()}


def _some_of(names: list[str]) -> str:
    if len(names) <= _MOST_NAMES_SHOWN:
        return listed(map(quoted, names))
    return joined([*map(quoted, names[:_MOST_NAMES_SHOWN]), "..."], ", ")


def _cards(sheet: SheetRows) -> dict[str, _Card]:
    """By their folded names. A row with no name continues the card above."""
    cards: dict[str, _Card] = {}
    card = None
    for row in entries_of(sheet):
        name = " ".join(sheet.cells(row).get("card", "").split())
        if name or card is None:
            named = cards.setdefault(folded(name), _Card(name or "?"))
            if named.rows and named is not card:
                cause = tr("card {name} goes on here, after another card", name=quoted(name))
                sheet.warn_of(row, cause)
            card = named
        card.rows.append(row)
    return cards


def _game_or_error(sheet: SheetRows, card: _Card, options: ReadOptions) -> Game | InvalidInput:
    try:
        return _game(sheet, card, options)
    except InvalidInput as found:
        return together(_on_card(error, card.name) for error in found.errors)


def _on_card(error: InvalidInput, name: str) -> InvalidInput:
    message = tr("card {name}, {problem}", name=quoted(name), problem=error.message)
    moved = InvalidInput(message, error.path, error.cause)
    moved.details = {"card": name, **error.details}
    return moved


def _game(sheet: SheetRows, card: _Card, options: ReadOptions) -> Game:
    values: dict[str, Any] = {}
    rows: dict[str, Row] = {}
    faults, events = Faults(), []
    with faults, _in_cell(sheet, card.rows[0], "card"):
        clean_name(sheet.cells(card.rows[0]).get("card", ""))
    for row in card.rows:
        cells, broken = sheet.cells(row), dict(sheet.row_faults(row))
        if "" in broken or any(
            k not in CARD_NAMES and not is_unticked(c) for k, c in cells.items()
        ):
            events.append(row)
        for key in (key for key in CARD_NAMES if key in cells):
            with faults, _in_cell(sheet, row, key):
                if key in broken:
                    raise InvalidInput(broken[key])
                value = _value(key, cells[key], options)
                if values.setdefault(key, value) != value:
                    cause = tr(
                        'it differs from {row}; a new card needs its name under "card"',
                        row=row_name(rows[key].number),
                    )
                    raise InvalidInput(cause)
                rows.setdefault(key, row)
    faults.raise_any()
    # As in any file, what the options give of the rack comes before the card's.
    if "solution" in values and (options.tiles is None or not options.is_rack_kept):
        options = replace(options, tiles=values["solution"], is_rack_kept=True)
    if options.colours is None:
        options = replace(options, colours=values.get("colours"))
    if not options.has_rack:
        error = InvalidInput(tr("the card has no solution and no colours"), "/players")
        raise sheet.at(error, card.rows[0], "solution", "colours")
    return replace(EventRows(sheet, events, rows).game(options), note=values.get("title"))


def _value(key: str, cell: str, options: ReadOptions) -> object:
    if key == "solution":
        return sound_rack(sorted(map(number_in, tile_list(cell))), options.deck)
    if key == "colours":
        return colour_order_in(Node(cell), options.deck)
    return folded(cell) if key == "card" else Node(cell).text()


@contextmanager
def _in_cell(sheet: SheetRows, row: Row, key: str) -> Iterator[None]:
    try:
        yield
    except InvalidInput as error:
        path = {"solution": "/players/0/tiles", "colours": "/players/0/colours"}.get(key, "")
        raise sheet.at(InvalidInput(error.cause, path), row, key) from None
