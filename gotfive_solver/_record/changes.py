"""Corrections to single values of a record."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from gotfive_solver._record.game import AnyGame


@dataclass(frozen=True)
class Change:
    """A new value for the place in the game file that a JSON Pointer names."""

    path: str
    value: Any

    def to_dict(self) -> dict[str, Any]:
        value = list(self.value) if isinstance(self.value, tuple) else self.value
        return {"path": self.path, "value": value}


def changed(game: AnyGame, changes: Iterable[Change]) -> AnyGame:
    """The game with these changes made, unchecked."""
    for change in changes:
        game = _with(game, change.path.split("/")[1:], change.value)
    return game


def _with(holder: Any, keys: list[str], value: Any) -> Any:
    if not keys:
        return value
    key, *rest = keys
    if isinstance(holder, tuple):
        index = int(key)
        return (*holder[:index], _with(holder[index], rest, value), *holder[index + 1 :])
    if question := getattr(holder, "question", None):
        if key == question.answer_key:
            return replace(holder, answer=value)
        if key != "player":
            return replace(holder, question=_with(question, keys, value))
    return replace(holder, **{key: _with(getattr(holder, key), rest, value)})
