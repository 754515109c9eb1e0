"""From a `Game` to its file."""

from __future__ import annotations

import json
import re
from typing import Any

from gotfive_solver._formats.schema import FORMAT_VERSION
from gotfive_solver._game.event_dicts import event_to_dict
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Player
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.rule_words import rules_to_dict

# JSON lets these stand unescaped, but a terminal that is shown the file would obey them.
_HIGH_CONTROLS = re.compile("[\x7f-\x9f]")


def dump_game(game: Game) -> str:
    """The text of a game file, a line for each player and each event."""
    text = _laid_out(game_to_dict(game), "") + "\n"
    return _HIGH_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def game_to_dict(game: Game) -> dict[str, Any]:
    return _given(
        {
            "$schema": game.schema,
            "version": FORMAT_VERSION,
            "note": game.note,
            "me": game.me,
            "seed": game.seed,
            "deck": None if game.deck == BOXED else deck_to_dict(game.deck),
            "rules": rules_to_dict(game.rules, game.deck) or None,
            "entries": game.entries,
            "players": [_player_to_dict(player) for player in game.players],
            "centre": list(game.centre) or None,
            "events": [event_to_dict(event) for event in game.events],
        }
    )


def _player_to_dict(player: Player) -> dict[str, Any]:
    return _given(
        {
            "name": player.name,
            "colours": player.colours and list(player.colours),
            "tiles": player.tiles and list(player.tiles),
            "crossed": list(player.crossed) or None,
            "help": None if player.help == "everything" else player.help,
            "bot": player.bot,
            "note": player.note,
        }
    )


def deck_to_dict(deck: Deck) -> dict[str, Any]:
    if deck.formula:
        return {"colours": list(deck.colours), **deck.formula._asdict()}
    return {"colours": list(deck.colours), "tiles": [tile._asdict() for tile in deck.tiles]}


def _given(members: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in members.items() if value is not None}


def _is_table(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _laid_out(value: Any, indent: str) -> str:
    inner = indent + "  "
    if _is_table(value):
        rows = [inner + json.dumps(row, ensure_ascii=False) for row in value]
        return "[\n" + ",\n".join(rows) + f"\n{indent}]"
    if isinstance(value, dict) and any(map(_is_table, value.values())):
        rows = [f'{inner}"{key}": {_laid_out(member, inner)}' for key, member in value.items()]
        return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
    return json.dumps(value, ensure_ascii=False)
