"""Saving the undo history beside the game, so that undo and redo still work after a restart."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from gotfive_solver._editing.history import History, Snapshot, UndoStep, with_settings_of
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.read import read_game
from gotfive_solver._formats.write import dump_game
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Entries, Pass
from gotfive_solver._game.state import GameState
from gotfive_solver._table.kept_marks import marks_to_dict, with_marks
from gotfive_solver._table.store import Store

PART = "table"
_MOST_STATES = 100
_MOST_CHARACTERS = 300_000


@dataclass(frozen=True, eq=False)
class _Stored:
    """A saved state of the game, which is parsed only when it is needed."""

    text: str

    def __call__(self) -> Game:
        return read_game(self.text)


@lru_cache(maxsize=_MOST_STATES + 1)
def _text(state: Snapshot) -> str:
    return state.text if isinstance(state, _Stored) else dump_game(state())


def kept_in(store: Store) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(kept := json.loads(store.kept(PART) or "{}"), dict):
            return kept
    return {"history": "damaged"}


def history_to_dict(history: History, game: Game) -> dict[str, Any]:
    """The states of the game nearest the present, oldest first, ready to be saved as JSON."""
    earlier, later = (
        [step.other for step in steps if step.marker is None]
        for steps in (history.done, history.undone)
    )
    states, now = [*earlier, lambda: game, *reversed(later)], len(earlier)
    texts, room = {}, _MOST_CHARACTERS
    for place in sorted(range(len(states)), key=lambda place: abs(place - now))[:_MOST_STATES]:
        if (room := room - len(text := _text(states[place]))) < 0:
            break
        texts[place] = text
    first = min(texts, default=0)
    kept = [texts[place] for place in sorted(texts)]
    is_cut, marks = history.has_lost_steps or first > 0, marks_to_dict(history, game)
    return {"states": kept, "place": now - first, "lost": is_cut, "marks": marks}


def read_history(game: Game, kept: Any) -> History:
    """Rebuilds the undo history from what `history_to_dict` saved.

    The history is saved before the game, so a kill can leave the game one step behind. The game is
    therefore looked for among the saved states.
    """
    with suppress(TypeError, KeyError, InvalidInput):
        steps, now = [UndoStep(_Stored(str(text))) for text in kept["states"]], dump_game(game)
        for place in sorted(range(len(steps)), key=lambda place: abs(place - kept["place"])):
            if dump_game(with_settings_of(game, steps[place].other())) == now:
                history = History(steps[:place], steps[:place:-1], bool(kept["lost"]))
                return with_marks(history, game, kept.get("marks"))
    return History(has_lost_steps=kept is not None)


def upgraded(game: Game, kept: dict[str, Any]) -> Game:
    """Adds `entries` and the passes to a game from a file older than version 4.

    Those versions saved both beside the game, except the bots' passes, which they did not save.
    """
    if game.entries:
        return game
    entries: Entries = "light" if kept.get("light", game.are_entries_light) is True else "all"
    game, waived = replace(game, entries=entries), kept.get("waived")
    passes = (
        Pass(name)
        for name in GameState.after(game).last_guessers
        if game.player(name).bot or (isinstance(waived, list) and name in waived)
    )
    return replace(game, events=(*game.events, *passes))
