"""Writing CSV whose text stays text in a spreadsheet program: any rows, or a set of cards."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from gotfive_solver._game.event_dicts import event_to_dict
from gotfive_solver._game.game import Game
from gotfive_solver._rules.deck import BOXED

# What a spreadsheet would not keep as text: a formula, an error, a date, `007`, `TRUE`. An
# apostrophe guards it, and text that looks guarded already gets one more.
_NOT_TEXT = re.compile(
    r"'*(?:[-=+@\s\uff1d\uff0b\uff0d\uff20].*|#[A-Z].*|Err ?:.*|(?i:true|false|vrai|faux|n/a)"
    r"|(?![1-9]\d{0,9}$|0$)\d[\d.,/:%eE+-]*)",
    re.DOTALL,
)
DECK_NOTE = re.compile(r"custom: (\d{1,9}) tiles in (\d{1,9}) colours")
_CARD_COLUMNS = ("card", "title", "solution", "colours", "type", "tile", "gap", "slot", "match")


def escaped(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text


def unescaped(cell: str) -> str:
    return cell.removeprefix("'") if _NOT_TEXT.fullmatch(cell) else cell


def dump_rows(header: Sequence[str], rows: Iterable[Sequence[object]], separator: str = ",") -> str:
    """To be saved as UTF-8. Text stays text in a spreadsheet, and None is an empty cell."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, lineterminator="\n")
    for row in (header, *rows):
        writer.writerow(escaped(_one_newline(c)) if isinstance(c, str) else c for c in row)
    text = out.getvalue()
    # Without the mark, Excel garbles accents.
    return text if text.isascii() else f"\ufeff{text}"


def _one_newline(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


def dump_cards(cards: Mapping[str, Game]) -> str:
    """A card set of one-player puzzles, by name. It has no rules, and only a note of its deck."""
    rows = [row for name, game in cards.items() for row in _card_rows(name, game)]
    if (deck := next((game.deck for game in cards.values()), BOXED)) != BOXED:
        rows[0]["deck"] = f"custom: {len(deck.tiles)} tiles in {deck.rack_size} colours"
    used = dict.fromkeys(key for row in rows for key in row)
    usual = [key for key in _CARD_COLUMNS if key in used or key not in ("solution", "colours")]
    header = list(dict.fromkeys([*usual, "tiles", *used]))
    return dump_rows(header, ([row.get(key) for key in header] for row in rows))


def _card_rows(name: str, game: Game) -> Iterator[dict[str, Any]]:
    player = game.player()
    head: dict[str, Any] = {"card": name, "title": game.note}
    if player.hand:
        head["solution"] = _cell(list(player.hand))
    if player.colours:
        head["colours"] = _cell(list(player.colours))
    for event in map(event_to_dict, game.events):
        yield head | event_cells(event)
        head = {}
    if head:
        yield head


def event_cells(event: Mapping[str, object]) -> dict[str, object]:
    return {key: _cell(value) for key, value in event.items() if key != "player"}


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        words = list(map(str, value))
        return (", " if any(" " in word for word in words) else " ").join(words)
    return value
