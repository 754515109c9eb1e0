"""A game as plain data: the dicts and lists that its JSON file holds."""

from __future__ import annotations

from typing import Any

from gotfive_solver._game.event_dicts import event_to_dict
from gotfive_solver._game.record import Player, Record
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.rule_words import rules_to_dict

FORMAT_VERSION = 4


def game_to_dict(game: Record) -> dict[str, Any]:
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
