"""The seating as a store keeps it, beside the game and never in it."""

from __future__ import annotations

import json
from dataclasses import asdict, is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from gotfive_solver._table.mode import Mode
from gotfive_solver._table.seats.seating import Seating
from gotfive_solver._table.store import SaveFailed, Store

PART = "seats"


def dump_seating(seating: Seating) -> str:
    return json.dumps(asdict(seating))


class SeatingAutosave:
    """Writes only what has changed, or what has moved to another store."""

    def __init__(self) -> None:
        self.failure: str | None = None
        self._written: tuple[Store, str] | None = None

    def save(self, seating: Seating, store: Store) -> None:
        text = dump_seating(seating)
        if self._written == (store, text) and not self.failure:
            return
        try:
            store.keep(PART, text)
            self._written, self.failure = (store, text), None
        except SaveFailed as failure:
            self.failure = failure.message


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
        return kind(**{key: _read(kinds[key], member) for key, member in value.items()})
    if origin is UnionType:
        return None if value is None else _read(inner[0], value)
    if origin is dict:
        return {key: _read(inner[1], member) for key, member in value.items()}
    if origin in (list, tuple):
        return origin(_read(inner[0], item) for item in value)
    if type(value) is (str if kind is Mode else kind):
        return kind(value)
    raise TypeError(kind)
