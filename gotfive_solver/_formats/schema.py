"""The JSON Schema of the game file. The reader takes its keys from here."""

from __future__ import annotations

from typing import Any, TypeAlias

from gotfive_solver import _limits as limits
from gotfive_solver._game.event_dicts import event_keys, value_types
from gotfive_solver._game.game_dicts import FORMAT_VERSION
from gotfive_solver._game.record import ENTRIES, HELP_LEVELS
from gotfive_solver._rules.questions import Value
from gotfive_solver._rules.rules import ANY, BOXED_RULES, NONE, Rules

Schema: TypeAlias = dict[str, Any]


def _of(kind: str, description: str, **more: object) -> Schema:
    return {"type": kind, "description": description, **more}


def _object(description: str, properties: dict[str, Schema], *required: str) -> Schema:
    return _of(
        "object",
        description,
        properties=properties,
        required=list(required),
        additionalProperties=False,
    )


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


_TEXT, _INTEGER = {"type": "string"}, {"type": "integer"}
_NOTE = _of("string", "Free text, kept on saving.")
_NUMBER = _of("integer", "A tile's number.")

TILE = _object(
    "One tile of a custom deck.",
    {
        "number": _NUMBER,
        "colour": _TEXT,
        "points": _of("integer", "The dots on its face: given for every tile, or none.", minimum=0),
    },
    "number",
    "colour",
)
DECK = _object(
    "Replaces the boxed tiles: the boxed formulas with other figures, or a table of tiles.",
    {
        "colours": _of("array", "In their cycle.", items=_TEXT, maxItems=limits.MAX_COLOURS),
        "per_colour": _of("integer", "Tiles of each colour; 12 in the box.", minimum=1),
        "max_points": _of("integer", "The most points on a tile; 3 in the box.", minimum=1),
        "tiles": _of("array", "Every tile.", items=_ref("TileRow"), maxItems=limits.MAX_TILES),
    },
)
PLAYER = _object(
    "A seat: your own has `colours`, an opponent's has `tiles`.",
    {
        "name": _of("string", "Unique.", maxLength=limits.MAX_NAME_LENGTH),
        "colours": {
            "description": 'The rack from its low end, or as "gpbro".',
            "anyOf": [{"type": "array", "items": _TEXT}, _TEXT],
        },
        "tiles": _of("array", "The rack's numbers, in any order.", items=_INTEGER),
        "crossed": _of("array", "The numbers crossed off on their own sheet.", items=_INTEGER),
        "help": _of("string", "How much is shown to them unasked.", enum=list(HELP_LEVELS)),
        "bot": _of("string", "The strategy that plays this seat in a practice game."),
        "note": _NOTE,
    },
    "name",
)
GAME = _object(
    "A game, a puzzle, or as much of either as is known.",
    {
        "$schema": _TEXT,
        "version": {**_INTEGER, "enum": list(range(1, FORMAT_VERSION + 1))},
        "note": _NOTE,
        "me": _of("string", "The player whose view is analysed by default."),
        "deck": _ref("DeckFile"),
        "rules": _ref("RulesFile"),
        "entries": _of("string", "Whether every turn is recorded.", enum=list(ENTRIES)),
        "players": _of(
            "array",
            "In turn order.",
            items=_ref("PlayerFile"),
            minItems=1,
            maxItems=limits.MAX_PLAYERS,
        ),
        "centre": _of("array", "The tiles turned up at the start.", items=_INTEGER),
        "events": _of("array", "What happened, in order.", maxItems=limits.MAX_EVENTS),
        "seed": _of("integer", "The deal of a practice game."),
    },
    "players",
)

_ABOUT_EVENTS = {
    "draw": "A face-down tile is turned up.",
    "interval": "A tile is stood in the gap of the player's rack where its number belongs.",
    "points": "Has this tile as many points as the player's tile in a slot?",
    "higher": "Is the player's tile in a slot higher than this one?",
    "count": "How many of the player's tiles have as many points as this one?",
    "seen": "Tiles to cross off.",
    "guess": "A player names their whole rack. With `correct`, the tiles may be left out.",
    "pool": "From here on, the pool is exactly these tiles.",
    "pass": "With equal turns, a player lets their last guess go.",
}
_EVENT_KEYS = {
    "player": _of("string", "Whose event it is; `me` by default."),
    "note": _NOTE,
    "tile": _NUMBER,
    "tiles": {"type": "array", "items": _INTEGER},
}
_VALUES = {
    Value.GAP: _of("integer", "How many of the rack's tiles are lower.", minimum=0),
    Value.SLOT: _of("integer", "Counted from 1, at the low end.", minimum=1),
    Value.YES_OR_NO: _of("boolean", "The answer."),
    Value.COUNT: _of("integer", "How many of the rack's tiles have these points.", minimum=0),
    Value.ANY: {"type": ["boolean", "integer"], "description": "The answer."},
}


def json_schema(rules: Rules = BOXED_RULES) -> Schema:
    """With `rules`, it knows their own kinds of clue too."""
    events = {f"{name.title()}File": _event(name, rules) for name in event_keys(rules)}
    any_event = {**GAME["properties"]["events"], "items": {"anyOf": list(map(_ref, events))}}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Got Five! game file",
        **GAME,
        "properties": GAME["properties"] | {"events": any_event},
        "$defs": {
            "DeckFile": DECK,
            "PlayerFile": PLAYER,
            "RulesFile": _rules(rules),
            "TileRow": TILE,
            **events,
        },
    }


def _rules(rules: Rules) -> Schema:
    kinds = list(rules.kinds)
    return _object(
        "House rules. Any that is left out is as in the box.",
        {
            "centre": _of("integer", "How many tiles start face up.", minimum=0),
            "draw": _of("string", "Whether its colour is chosen.", enum=["chosen", "blind"]),
            "clues": _of(
                "array", "The kinds that may be asked.", items={"enum": kinds}, minItems=1
            ),
            "opening": _of("string", "What the first turn may ask.", enum=[ANY, NONE, *kinds]),
            "equal_turns": _of("boolean", "Whether the round is finished after a right guess."),
            "guesses": _of("integer", "How many wrong guesses put a player out.", minimum=1),
        },
    )


def _event(name: str, rules: Rules) -> Schema:
    keys, values = event_keys(rules)[name], value_types(name, rules)
    known = _EVENT_KEYS | {key: _VALUES[value] for key, value in values.items()}
    allowed = ("player", *keys.required, *keys.optional, "note")
    properties = {"type": {"const": name}, **{key: known[key] for key in allowed}}
    about = _ABOUT_EVENTS.get(name) or rules.kinds[name].__doc__ or ""
    event = _object(about, properties, "type", *keys.required)
    if name == "guess":
        event["anyOf"] = [{"required": [key]} for key in keys.optional]
    return event
