"""The JSON Schema of the game file."""

from __future__ import annotations

from typing import Any

from pydantic import TypeAdapter

from gotfive_solver._formats.file_model import GameFile
from gotfive_solver._game.event_dicts import Keys, event_keys
from gotfive_solver._rules.questions import KINDS, Value

_ABOUT = {
    "draw": "A face-down tile is turned up.",
    "seen": "Tiles to cross off.",
    "guess": "A player names their whole rack.",
    "pool": "From here on, the pool is exactly these tiles.",
}
_KEYS: dict[str, dict[str, Any]] = {
    "player": {"type": "string", "description": "Whose event it is; `me` by default."},
    "note": {"type": "string", "description": "Free text, kept on saving."},
    "tile": {"type": "integer", "description": "A tile's number."},
    "tiles": {"type": "array", "items": {"type": "integer"}},
    "correct": {"type": "boolean"},
}
_VALUES: dict[Value, dict[str, Any]] = {
    Value.GAP: {
        "type": "integer",
        "minimum": 0,
        "description": "How many of the rack's tiles are lower.",
    },
    Value.SLOT: {"type": "integer", "minimum": 1, "description": "Counted from 1, at the low end."},
    Value.YES_OR_NO: {"type": "boolean", "description": "The answer."},
}


def json_schema() -> dict[str, Any]:
    schema = TypeAdapter(GameFile).json_schema()
    events = {f"{name.title()}File": _event(name, keys) for name, keys in event_keys().items()}
    schema["$defs"] |= events
    schema["properties"]["events"]["items"] = {
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in events]
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "Got Five! game file",
    }


def _event(name: str, keys: Keys) -> dict[str, Any]:
    about, known = _ABOUT.get(name), _KEYS
    if kind := KINDS.get(name):
        values = {**kind.fields, kind.answer_key: kind.answer_type}
        about, known = kind.__doc__, _KEYS | {key: _VALUES[value] for key, value in values.items()}
    allowed = ("player", *keys.required, *keys.optional, "note")
    return {
        "description": about,
        "type": "object",
        "properties": {"type": {"const": name}, **{key: known[key] for key in allowed}},
        "required": ["type", *keys.required],
        "additionalProperties": False,
    }
