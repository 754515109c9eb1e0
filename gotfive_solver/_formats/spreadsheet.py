"""A spreadsheet's CSV or TSV: an event a row, under a header of event keys."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from gotfive_solver import _limits as limits
from gotfive_solver._errors import Faults, InvalidInput
from gotfive_solver._formats.columns import ANSWER, dialect, find_header, keys_of, near_miss
from gotfive_solver._formats.line_words import verb_of
from gotfive_solver._formats.read_json import with_checked_events
from gotfive_solver._formats.read_options import SOLE_PLAYER, ReadOptions, placed
from gotfive_solver._game.event_dicts import Keys, event_keys, value_types
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Player, event_index, event_pointer
from gotfive_solver._rules.questions import Value
from gotfive_solver._text.json_node import Node, clean_name
from gotfive_solver._text.message import joined, quoted, tr
from gotfive_solver._text.words import YES_OR_NO, folded

_TEXT_KEYS = ("player", "note")
_BLANKS = {"", "-", "\u2013", "\u2014", "na", "n/a", "#n/a", "nan", "null", "none"}
_FORMATTED = re.compile(r"-?[0-9]{1,9}(?:[.,]0+|(?:[.,][0-9]+)?[eE]\+?0?[0-9])")
_RULE = re.compile(r"[\s:-]*")
_MOST_COLUMNS = 1_000


class _Row(NamedTuple):
    number: int
    """Counted from 1, as the spreadsheet shows it."""
    cells: list[str]


def read_spreadsheet(text: str, options: ReadOptions) -> Game:
    header, *rows = _rows(text)
    Node(None, "/events").check_limit(len(rows), limits.MAX_EVENTS, tr("events"))
    sheet = _Sheet(header, rows)
    sheet.check_columns(options.warn)
    return sheet.game(options)


def _rows(text: str) -> Iterator[_Row]:
    """The header, then the rows that hold something."""
    header = find_header(text)
    assert header is not None
    body = io.StringIO(text.split("\n", header.line)[-1], newline="")
    number, names = header.line, None
    try:
        for record in csv.reader(body, strict=True, **dialect(header.separator)):
            number, cells = number + 1, [cell.strip().strip("\u200b\ufeff") for cell in record]
            if names is None:
                names = cells
            elif cells == names or _RULE.fullmatch("".join(cells)) or _is_comment(cells):
                continue
            yield _Row(number, cells)
    except csv.Error:
        cause = tr("a cell's quotes are not closed, or it is too long")
        raise placed(InvalidInput(cause), _row_name(number + 1), row=number + 1) from None


def _is_comment(cells: list[str]) -> bool:
    """A row numbered "#1" is none."""
    return bool(re.match(r"#(?!\d|N/A)|//", cells[0]))


def _row_name(number: int) -> str:
    return tr("row {n}", n=number)


class _Sheet:
    def __init__(self, header: _Row, rows: list[_Row]) -> None:
        self.header, self.rows = header, rows
        self.keys = keys_of(header.cells[:_MOST_COLUMNS])

    def check_columns(self, warn: Callable[[str], None]) -> None:
        faults, present = Faults(), set(self.keys)
        used = {index for row in self.rows for index, cell in enumerate(row.cells) if cell}
        for index, (key, name) in enumerate(zip(self.keys, self.header.cells, strict=False)):
            cause = None
            if key and self.keys.index(key) < index:
                cause = tr("the key {key} is given twice", key=quoted(key))
            elif not key and name and (meant := near_miss(name, present)):
                unknown = tr("unknown column")
                cause = tr("{problem}; did you mean {word}?", problem=unknown, word=quoted(meant))
            elif not key and (name or index in used):
                warn(tr("{column} is not a key, and is ignored", column=self._column(index)))
            if cause:
                faults.found.append(self._at(InvalidInput(cause), self.header, index))
        if "type" not in present and not faults.found:
            cause = tr("the key {key} is missing", key=quoted("type"))
            faults.found.append(self._at(InvalidInput(cause), self.header, None))
        faults.raise_any()

    def game(self, options: ReadOptions) -> Game:
        faults = Faults()
        events = [self._event(index, row, faults) for index, row in enumerate(self.rows)]
        game = options.seated(_seats(events, options))
        if not options.has_rack:
            cause = tr("a spreadsheet holds no rack; give --colours gpbro, or --tiles")
            raise InvalidInput(cause, "/players")
        nodes = (Node(event, event_pointer(index)) for index, event in enumerate(events))
        game = with_checked_events(game, nodes, options, faults, name_place=self._name_of)
        Faults(map(self._placed, faults.found)).raise_any()
        return game

    def _event(self, index: int, row: _Row, faults: Faults) -> dict[str, Any]:
        """A row as the JSON file would have it."""
        cells = {
            key: cell
            for key, cell in zip(self.keys, row.cells, strict=False)
            if key and cell and (key in _TEXT_KEYS or folded(cell) not in _BLANKS)
        }
        pointer = event_pointer(index)
        if any(row.cells[len(self.keys) :]):
            cause = tr("it has more cells than the header; a list of tiles needs quotes or spaces")
            faults.found.append(InvalidInput(cause, pointer))
        kind = verb_of(cells.get("type", "")) or ""
        if (keys := event_keys().get(kind)) is None:
            return cells
        event: dict[str, Any] = {"type": kind}
        for typed_key, cell in cells.items():
            key = _key_for(typed_key, keys, cells)
            if key in _TEXT_KEYS:
                event[key] = cell
            elif key in (*keys.required, *keys.optional):
                event[key] = _value(cell, key, value_types(kind).get(key))
            elif key != "type" and YES_OR_NO.get(folded(cell)) is not False:  # An unticked box.
                cause = tr("a row of the type {type} has none", type=quoted(kind))
                faults.found.append(InvalidInput(cause, f"{pointer}/{key}"))
        return event

    def _placed(self, error: InvalidInput) -> InvalidInput:
        if (index := event_index(error.path)) is None:
            return error
        key = [*error.path.split("/"), ""][3]
        stand_ins = (key, {"tile": "tiles", "tiles": "tile"}.get(key, ANSWER)) if key else ()
        column = next((self.keys.index(k) for k in stand_ins if k in self.keys), None)
        return self._at(error, self.rows[index], column)

    def _at(self, error: InvalidInput, row: _Row, column: int | None) -> InvalidInput:
        if column is None:
            return placed(error, _row_name(row.number), row=row.number)
        place = joined([_row_name(row.number), self._column(column)], ", ")
        return placed(error, place, row=row.number, column=column + 1)

    def _name_of(self, pointer: str) -> str:
        return _row_name(self.rows[event_index(pointer) or 0].number)

    def _column(self, index: int) -> str:
        name = self.header.cells[index]
        return tr("column {name}", name=quoted(name) if name else index + 1)


def _key_for(typed: str, keys: Keys, cells: Collection[str]) -> str:
    """A column may stand in for another that the row leaves empty."""
    stand_ins = {"tile": "tiles", "tiles": "tile", ANSWER: "".join(keys.optional)}
    other = stand_ins.get(typed, "")
    return other if other in (*keys.required, *keys.optional) and other not in cells else typed


def _value(cell: str, key: str, value: Value | None) -> object:
    # An apostrophe is a spreadsheet's way to keep a cell as text.
    cell = cell.removeprefix("'")
    if _FORMATTED.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        cell = str(int(number))
    if key == "tiles":
        return [word for word in re.split(r"[\s,;|]+", cell.strip("[]()")) if word]
    if value is Value.YES_OR_NO:
        return {"1": True, "0": False}.get(cell, cell)
    return cell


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
    players = tuple(map(Player, names.values())) or (Player(SOLE_PLAYER),)
    me = names.get(folded(mine), players[0].name)
    if len(players) > 1 and not options.named and folded(mine) not in names:
        options.warn(tr("the rack is taken to be {name}'s; --player names another", name=me))
    return Game(options.deck, players, me)
