"""Reading back the seating that a store keeps beside a game."""

from __future__ import annotations

import json
from dataclasses import is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from gotfive_solver._table.mode import Mode
from gotfive_solver._table.seats.seating import PART, Seating
from gotfive_solver._table.store import Store


def kept_seating(store: Store) -> Seating | None:
    """None if it is missing or damaged: seats can be taken again, so nothing is lost."""
    try:
        seating: Seating = _read(Seating, json.loads(store.kept(PART) or ""))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None
    return seating


def _read(kind: Any, value: Any) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if isinstance(kind, type) and is_dataclass(kind):
        kinds = get_type_hints(kind)
        # Another release may have kept more.
        return kind(**{key: _read(kinds[key], value[key]) for key in value.keys() & kinds.keys()})
    if origin is UnionType:
        return None if value is None else _read(inner[0], value)
    if origin is dict:
        return {key: _read(inner[1], member) for key, member in value.items()}
    if origin in (list, tuple):
        return origin(_read(inner[0], item) for item in value)
    if type(value) is (str if kind is Mode else kind):
        return kind(value)
    raise TypeError(kind)
