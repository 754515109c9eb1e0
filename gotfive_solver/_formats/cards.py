"""Reading a *card set*: a spreadsheet of many puzzles, each named in its `card` column."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from gotfive_solver._errors import Faults, InvalidInput, together
from gotfive_solver._formats.cells import is_unticked, plain_name
from gotfive_solver._formats.columns import CARD_NAMES, Columns
from gotfive_solver._formats.csv_text import Row, SheetText, find_header, row_name, split_rows
from gotfive_solver._formats.read_options import ReadOptions, colour_order_in, sound_rack
from gotfive_solver._formats.sheet import SheetRows, sheet_name, some_of
from gotfive_solver._formats.spreadsheet import EventRows, entries_of, event_sheet, tile_list
from gotfive_solver._formats.write_sheet import DECK_NOTE
from gotfive_solver._game.game import Game
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._text.json_node import Node, clean_name
from gotfive_solver._text.message import joined, quoted, tr
from gotfive_solver._text.words import folded, is_command_line, number_in, option, whole_number


@dataclass
class CardRows:
    """The rows of a sheet that belong to one card, before they are read as a game."""

    name: str
    sheet: SheetRows
    options: ReadOptions
    """The caller's options, with the rules that the card's sheet sets."""
    rows: list[Row] = field(default_factory=list)


def is_card_set(source: SheetText, columns: Columns) -> bool:
    if (header := find_header(source.text, columns)) is None:
        return False
    _, rows = split_rows(source.text, header)
    keys = columns.with_cards().keys_of(next(rows).cells)
    return "card" in keys and ("solution" in keys or "colours" in keys)


def read_cards(
    sources: Sequence[SheetText], options: ReadOptions, *, only_one: bool = False
) -> dict[str, Game | InvalidInput]:
    """Each card's game, or what is wrong with it; or only the card that the options name."""
    cards = rows_by_card(sources, options)
    names = some_of([quoted(card.name) for card in cards.values()])
    if options.card is not None:
        chosen = cards.get(folded(options.card)) or cards.get(plain_name(options.card))
        if chosen is None:
            name = quoted(options.card)
            raise InvalidInput(
                tr("there is no card {name}; the cards are {names}", name=name, names=names)
            )
        cards = {"": chosen}
    elif only_one and len(cards) > 1:
        how = "--card" if is_command_line.get() else "load_cards"
        raise InvalidInput(
            tr(
                "this is a set of cards; choose one of {names} with {option}",
                names=names,
                option=how,
            )
        )
    games = {card.name: _game_or_error(card) for card in cards.values()}
    _warn_of_lost_cards(games, options)
    return games


def _warn_of_lost_cards(games: Mapping[str, Game | InvalidInput], options: ReadOptions) -> None:
    """Warns if a faulty card is followed by a gap in the cards' numbers.

    Deleting a card's first row deletes its name, so its other rows are read as the card above.
    """
    for name, game in games.items():
        if not (isinstance(game, InvalidInput) and (number := whole_number(name))):
            continue
        if str(lost := number + 1) not in games and str(lost + 1) in games:
            cause = tr(
                "there is no card {lost}; if its first row was deleted, "
                "its other rows are being read as card {name}'s",
                lost=lost,
                name=name,
            )
            options.warn(cause)


def rows_by_card(sources: Sequence[SheetText], options: ReadOptions) -> dict[str, CardRows]:
    """Groups the rows by card. The keys are the cards' names, after `folded`."""
    cards: dict[str, CardRows] = {}
    if len(sources) == 1:  # A place names its sheet only where there are several.
        sources = [sources[0]._replace(name="")]
    for source in sources:
        for card in _cards(source, options):
            while folded(card.name) in cards:
                card.name = f"{source.name.strip() or '?'} {card.name}"
            cards[folded(card.name)] = card
    if not cards:
        raise InvalidInput(tr("the sheet has no cards"))
    return cards


def _cards(source: SheetText, options: ReadOptions) -> list[CardRows]:
    """A row with no name continues the card above."""

    def warn(doubt: str) -> None:
        options.warn(_on_sheet(InvalidInput(doubt), source).message)

    try:
        sheet, ruled = event_sheet(source, replace(options, warn=warn))
        sheet.use(sheet.columns.with_cards())
        _check_deck(sheet, options.deck)
        rows = entries_of(sheet)
        if options.card is not None:  # A row whose name is lost may belong to that card.
            sheet.refuse_unreadable(rows, "card")
    except InvalidInput as found:
        raise together(_on_sheet(error, source) for error in found.errors) from None
    cards: dict[str, CardRows] = {}
    card = None
    for row in rows:
        name = " ".join(sheet.cells(row).get("card", "").split())
        if name or card is None:
            named = cards.setdefault(folded(name), CardRows(name or "?", sheet, ruled))
            if named.rows and named is not card:
                cause = tr("card {name} goes on here, after another card", name=quoted(name))
                sheet.warn_of(row, cause)
            card = named
        card.rows.append(row)
    return list(cards.values())


def _check_deck(sheet: SheetRows, deck: Deck) -> None:
    """Refuses a sheet that was made for another deck, whose every card would seem faulty."""
    if deck != BOXED:
        return
    solutions = [tile_list(cell) for cell in sheet.column("solution") if re.search(r"\d", cell)]
    sizes = set(map(len, solutions))
    if note := DECK_NOTE.search(sheet.source.text):
        cause = tr(
            "this sheet was made for a deck of {tiles} tiles in {colours} colours; "
            "give that deck with {option}",
            tiles=note[1],
            colours=note[2],
            option=option("deck"),
        )
        raise InvalidInput(cause, "/deck")
    if len(solutions) > 1 and len(sizes) == 1 and (size := sizes.pop()) not in (1, deck.rack_size):
        cause = tr(
            "every solution has {n} tiles, so this sheet is not for the boxed deck; "
            "give its deck with {option}",
            n=size,
            option=option("deck"),
        )
        raise InvalidInput(cause, "/deck")


def _game_or_error(card: CardRows) -> Game | InvalidInput:
    try:
        return _game(card)
    except InvalidInput as found:
        return together(
            _on_sheet(_on_card(error, card.name), card.sheet.source) for error in found.errors
        )


def _on_card(error: InvalidInput, name: str) -> InvalidInput:
    return _within(error, tr("card {name}", name=quoted(name)), card=name)


def _on_sheet(error: InvalidInput, source: SheetText) -> InvalidInput:
    return _within(error, sheet_name(source.name), sheet=source.name) if source.name else error


def _within(error: InvalidInput, place: str, **details: str) -> InvalidInput:
    moved = InvalidInput(joined([place, error.message], ", "), error.path, error.cause)
    moved.details = details | error.details
    return moved


def _game(card: CardRows) -> Game:
    sheet, options = card.sheet, card.options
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
