"""Changing single values in a game's record, each named by a JSON Pointer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from gotfive_solver._game.record import AnyGame, Clue


@dataclass(frozen=True)
class Change:
    """A new value for the place in the game file that a JSON Pointer names."""

    path: str
    value: Any


def changed(game: AnyGame, changes: Iterable[Change]) -> AnyGame:
    """The game with these changes made, unchecked."""
    mended: AnyGame = _with(
        game, [(change.path.split("/")[1:], change.value) for change in changes]
    )
    return mended


def _with(holder: Any, changes: list[tuple[list[str], Any]]) -> Any:
    """A copy of `holder` with these changes. It is copied once, however many values change."""
    by_key: dict[str, list[tuple[list[str], Any]]] = defaultdict(list)
    for keys, value in changes:
        if not keys:
            return value
        by_key[keys[0]].append((keys[1:], value))
    if isinstance(holder, tuple):
        items = list(holder)
        for key, inner in by_key.items():
            items[int(key)] = _with(items[int(key)], inner)
        return tuple(items)
    if isinstance(holder, Clue):
        return _clue_with(holder, {key: _with(None, inner) for key, inner in by_key.items()})
    return replace(
        holder, **{key: _with(getattr(holder, key), inner) for key, inner in by_key.items()}
    )


def _clue_with(clue: Clue, values: dict[str, Any]) -> Clue:
    player = values.pop("player", clue.player)
    answer = values.pop(clue.question.answer_key, clue.answer)
    return Clue(player, replace(clue.question, **values), answer, clue.note)
