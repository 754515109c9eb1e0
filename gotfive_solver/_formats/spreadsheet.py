"""Reading a game from a sheet with an event in each row, or a deck from one with a tile in each."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from gotfive_solver import _limits as limits
from gotfive_solver._errors import Faults, InvalidInput, together
from gotfive_solver._formats.cells import is_unticked
from gotfive_solver._formats.columns import (
    ANSWER,
    CARD_NAMES,
    TILE_COLUMNS,
    event_columns,
    event_type,
)
from gotfive_solver._formats.csv_text import Row, SheetText, row_name
from gotfive_solver._formats.line_words import rule_in
from gotfive_solver._formats.read_deck import read_deck
from gotfive_solver._formats.read_json import with_checked_events
from gotfive_solver._formats.read_options import ReadOptions
from gotfive_solver._formats.sheet import SheetRows, lookalikes
from gotfive_solver._game.event_dicts import Keys, event_keys, value_types
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import SOLE_PLAYER, Player, event_index, event_pointer
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.questions import Value
from gotfive_solver._rules.rule_words import read_rules
from gotfive_solver._rules.rules import Rules
from gotfive_solver._text.json_node import Node, clean_name
from gotfive_solver._text.message import quoted, tr
from gotfive_solver._text.words import YES_OR_NO, folded, option

_TEXT_KEYS = ("player", "note")
_TICKS = {"1": True, "0": False, "\u2611": True, "\u2610": False}


def event_sheet(source: SheetText, options: ReadOptions) -> tuple[SheetRows, ReadOptions]:
    """The sheet, and the options with its rules."""
    types = event_keys(options.base_rules)
    sheet = SheetRows(source, event_columns(types), options.warn)
    # In a sheet with no such clue, a column of counts is the author's own.
    is_spare = "count" in sheet.keys and not any(sheet.column("count"))
    if not is_spare and all(event_type(cell, types) != "count" for cell in sheet.column("type")):
        sheet.use(event_columns({kind: keys for kind, keys in types.items() if kind != "count"}))
    return sheet, _with_rules_of(sheet, options)


def _with_rules_of(sheet: SheetRows, options: ReadOptions) -> ReadOptions:
    """Rows above the header may set rules, as a transcript's lines do."""
    rules = options.base_rules
    for row in sheet.titles:
        try:
            if settings := rule_in(" ".join(row.cells)):
                rules = options.ruled_by(read_rules(settings), rules)
        except InvalidInput as error:
            raise sheet.at(error, row) from None
    return replace(options, rules=rules)


def entries_of(sheet: SheetRows) -> list[Row]:
    rows = sheet.entries()
    Node(None, "/events").check_limit(len(rows), limits.MAX_EVENTS, tr("events"))
    return rows


def read_spreadsheet(source: SheetText, options: ReadOptions) -> Game:
    sheet, options = event_sheet(source, options)
    rows = entries_of(sheet)
    if not options.has_rack:
        cause = tr(
            "a spreadsheet holds no rack; give {colours} (as in gpbro), or {tiles}, "
            'or add the columns "card" and "solution"',
            colours=option("colours"),
            tiles=option("tiles"),
        )
        raise InvalidInput(cause, "/players")
    return EventRows(sheet, rows).game(options)


def tile_list(cell: str) -> list[str]:
    return [word for word in re.split(r"[\s,;|]+", cell.strip("[]()")) if word]


@dataclass(frozen=True)
class EventRows:
    """The rows of one game. `game` reads them, and reports each fault by its row and column."""

    sheet: SheetRows
    rows: list[Row]
    rack_rows: Mapping[str, Row] = field(default_factory=dict)
    """For a card, where its `solution` and its `colours` are."""

    def game(self, options: ReadOptions) -> Game:
        faults = Faults()
        events = [
            self._event(index, row, options.base_rules, faults)
            for index, row in enumerate(self.rows)
        ]
        unreadable = {error.path for error in faults.found}
        game = options.seated(_seats(events, options))
        nodes = (Node(event, event_pointer(index)) for index, event in enumerate(events))
        later = Faults(() if options.named else _unowned(events, options.base_rules))
        game = with_checked_events(game, nodes, options, later, name_place=self._name_of)
        faults.found += (error for error in later.found if error.path not in unreadable)
        placed = map(self._placed, faults.found)
        Faults(sorted(placed, key=lambda error: error.details.get("row", 0))).raise_any()
        return game

    def _event(self, index: int, row: Row, rules: Rules, faults: Faults) -> dict[str, Any]:
        """A row as the JSON file would have it."""
        cells = {key: cell for key, cell in self.sheet.cells(row).items() if key not in CARD_NAMES}
        pointer, types = event_pointer(index), event_keys(rules)
        keys = types.get(kind := event_type(cells.get("type", ""), types))
        for key, cause in self.sheet.row_faults(row):
            if key not in CARD_NAMES:
                meant = _key_for(key, keys, cells) if keys else key
                faults.found.append(InvalidInput(cause, f"{pointer}/{meant}".rstrip("/")))
                cells.pop(key, None)
        if keys is None:
            return cells
        event: dict[str, Any] = {"type": kind}
        for typed_key, cell in cells.items():
            key = _key_for(typed_key, keys, cells)
            if key in _TEXT_KEYS:
                event[key] = cell
            elif key in (*keys.required, *keys.optional):
                event[key] = _value(cell, key, value_types(kind, rules).get(key))
            elif key != "type" and not is_unticked(cell) and YES_OR_NO.get(folded(cell), True):
                cause = tr("a row of the type {type} has none", type=quoted(kind))
                faults.found.append(InvalidInput(cause, f"{pointer}/{key}"))
        return event

    def _placed(self, error: InvalidInput) -> InvalidInput:
        key = [*error.path.split("/"), "", "", ""][3]
        if (index := event_index(error.path)) is not None:
            stand_ins = (key, {"tile": "tiles", "tiles": "tile"}.get(key, ANSWER)) if key else ()
            return self.sheet.at(error, self.rows[index], *stand_ins)
        column = "solution" if key == "tiles" else key
        row = self.rack_rows.get(column)
        return self.sheet.at(error, row, column) if row else error

    def _name_of(self, pointer: str) -> str:
        return row_name(self.rows[event_index(pointer) or 0].number)


def _key_for(typed: str, keys: Keys, cells: Collection[str]) -> str:
    """A column may stand in for another that the row leaves empty."""
    stand_ins = {"tile": "tiles", "tiles": "tile", ANSWER: "".join(keys.optional[-1:])}
    other = stand_ins.get(typed, "")
    return other if other in (*keys.required, *keys.optional) and other not in cells else typed


def _value(cell: str, key: str, value: Value | None) -> object:
    if key == "tiles":
        return tile_list(cell)
    return _TICKS.get(cell, cell) if value is Value.YES_OR_NO else cell


def _unowned(events: list[dict[str, Any]], rules: Rules) -> Iterator[InvalidInput]:
    """An error for each row with no player, if it is unsafe to take such rows as the user's.

    It is unsafe if a named player's row has an answer: that player may be the user, or a name may
    have been left out by mistake.
    """
    answer_keys = {kind.answer_key for kind in rules.kinds.values()}
    others = (e for e in events if folded(e.get("player", SOLE_PLAYER)) != folded(SOLE_PLAYER))
    if any(answer_keys & event.keys() for event in others):
        cause = tr(
            "it is empty, so whose row is this? Fill it in, or say who you are with {option}",
            option=option("player"),
        )
        for index, event in enumerate(events):
            if "player" not in event:
                yield InvalidInput(cause, f"{event_pointer(index)}/player")


def _seats(events: list[dict[str, Any]], options: ReadOptions) -> Game:
    """The players as they first appear. A row that names nobody is the viewer's."""
    names: dict[str, str] = {}
    mine = options.named or SOLE_PLAYER
    for event in events or [{}]:
        # A name that can't be one is refused with its row.
        with suppress(InvalidInput):
            name = clean_name(event.get("player", mine))
            names.setdefault(folded(name), name)
    Node(None, "/players").check_limit(len(names), limits.MAX_PLAYERS, tr("players"))
    for one, other in lookalikes(names.values()):
        options.warn(tr("{one} and {other} are taken for two players", one=one, other=other))
    players = tuple(map(Player, names.values())) or (Player(SOLE_PLAYER),)
    me = names.get(folded(mine), players[0].name)
    if len(players) > 1 and not options.named and folded(mine) not in names:
        taken = tr(
            "the rack is taken to be {name}'s; {option} names another",
            name=me,
            option=option("player"),
        )
        options.warn(taken)
    return Game(options.deck, players, me, rules=options.base_rules)


def read_deck_sheet(source: SheetText, warn: Callable[[str], None]) -> Deck:
    """Reads a deck from a sheet with the columns `number`, `colour` and `points`."""
    sheet = SheetRows(source, TILE_COLUMNS, warn)
    rows = sheet.entries()
    sheet.refuse_unreadable(rows)
    try:
        deck = read_deck(Node({"tiles": list(map(sheet.cells, rows))}, "/deck"))
    except InvalidInput as found:

        def in_its_row(error: InvalidInput) -> InvalidInput:
            index, *key = error.path.split("/")[3:] or [""]
            return sheet.at(error, rows[int(index)], *key) if index else error

        raise together(map(in_its_row, found.errors)) from None
    for one, other in lookalikes(deck.colours):
        warn(tr("{one} and {other} are taken for two colours", one=one, other=other))
    # However the sheet is sorted, it is the same deck.
    tiles = tuple(sorted(deck.tiles))
    if tiles == BOXED.tiles:
        return BOXED
    return Deck(tuple(dict.fromkeys(tile.colour for tile in tiles)), tiles)
