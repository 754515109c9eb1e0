"""Keeping a table in its store, and knowing when that has failed."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any

from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.decoding import check_size
from gotfive_solver._formats.write import dump_game, game_to_dict
from gotfive_solver._game.game import Game
from gotfive_solver._limits import MAX_BYTES
from gotfive_solver._table.store import SaveFailed, Store

_PART = "table"


def file_text(game: Game) -> str:
    """Without its layout and its defaults, if that is the only way to stay within the limit."""
    text = dump_game(game)
    if len(text.encode()) <= MAX_BYTES:
        return text
    data = game_to_dict(game)
    for event in data["events"]:
        if event["player"] == game.me:
            del event["player"]
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def check_fits(game: Game) -> None:
    """For a game from elsewhere, before it replaces the one in hand."""
    check_size(len(file_text(game).encode()))


class Autosave:
    """A game that can't be saved goes on in memory, and `failure` says why."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.failure: SaveFailed | None = None

    def kept(self) -> dict[str, Any]:
        if (text := self.store.kept(_PART)) is None:
            return {}
        with suppress(ValueError, RecursionError):
            if isinstance(kept := json.loads(text), dict):
                return kept
        return {"history": "damaged"}

    def save(self, game: Game, before: Game, state: dict[str, Any]) -> None:
        """Refuses a game that has grown past the limit. One that is over it may still shrink.

        The state goes first, so that no saved step is missing from its history.
        """
        text = file_text(game)
        if (size := len(text.encode())) > MAX_BYTES and size > len(file_text(before).encode()):
            check_size(size)
        with suppress(SaveFailed):  # The game is whole without it.
            self.store.keep(_PART, json.dumps(state))
        try:
            self.store.save(_within_limit(text))
            self.failure = None
        except SaveFailed as failure:
            self.failure = failure

    def move(self, game: Game, where: str | None) -> None:
        self.store = self.store.moved(_within_limit(file_text(game)), where)
        self.failure = None


def _within_limit(text: str) -> str:
    try:
        check_size(len(text.encode()))
    except InvalidInput as error:
        raise SaveFailed(error.message) from None
    return text
