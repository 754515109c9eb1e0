"""Undo and redo: the states that a game has been in, in a form that outlasts a restart."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.read import read_game
from gotfive_solver._formats.write import dump_game
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Player

_MOST_KEPT = 100
_MOST_CHARACTERS_KEPT = 300_000


@dataclass(frozen=True, eq=False)
class _State:
    source: Game | str
    """Text, for a state from before a restart."""

    @cached_property
    def game(self) -> Game | None:
        with suppress(InvalidInput):
            return read_game(self.source) if isinstance(self.source, str) else self.source
        return None


@lru_cache(maxsize=_MOST_KEPT + 1)
def _text(state: _State) -> str:
    source = state.source
    return source if isinstance(source, str) else dump_game(with_sheets_of(None, source))


def with_sheets_of(source: Game | None, game: Game) -> Game:
    """Pencil marks and levels of help stay as they are through every undo."""
    if source is None:
        sheets = [Player(name) for name in game.names]
    elif set(source.names) == set(game.names) or len(source.names) != len(game.names):
        known = {player.name: player for player in source.players}
        sheets = [known.get(name, Player(name)) for name in game.names]
    else:
        sheets = list(source.players)
    players = zip(game.players, sheets, strict=True)
    return replace(
        game, players=tuple(replace(p, crossed=s.crossed, help=s.help) for p, s in players)
    )


@dataclass(frozen=True)
class History:
    """The states, oldest first, and the place of the present one among them."""

    states: tuple[_State, ...]
    place: int = 0
    has_lost_steps: bool = False
    """Whether there were steps before the first state, which are no longer known."""

    @classmethod
    def of(cls, game: Game, kept: Any = None) -> History:
        """A kill may leave the game a step behind its history, so it is looked for there."""
        now = _State(game)
        with suppress(TypeError, ValueError, KeyError):
            states = [_State(str(text)) for text in kept["states"]]
            places = (place for place, state in enumerate(states) if _text(state) == _text(now))
            place = min(places, key=lambda place: abs(place - kept["place"]))
            states[place] = now
            return cls(tuple(states), place, bool(kept["lost"]))
        return cls((now,), has_lost_steps=kept is not None)

    def to_dict(self) -> dict[str, Any]:
        """The states nearest the present, as many as are worth their room."""
        nearest = sorted(range(len(self.states)), key=lambda place: abs(place - self.place))
        texts, room = {}, _MOST_CHARACTERS_KEPT
        for place in nearest[:_MOST_KEPT]:
            if (room := room - len(text := _text(self.states[place]))) < 0:
                break
            texts[place] = text
        first = min(texts, default=0)
        states, is_lost = (
            [texts[place] for place in sorted(texts)],
            self.has_lost_steps or first > 0,
        )
        return {"states": states, "place": self.place - first, "lost": is_lost}

    @cached_property
    def undone(self) -> History | None:
        """Where no step is known, or it was made before a restart, events go one at a time."""
        game, place = self.game, self.place
        if place and (earlier := self.states[place - 1]).game:
            count = len(earlier.game.events)
            is_several = isinstance(earlier.source, str) and count < len(game.events) - 1
            if not (is_several and _text(_State(_cut(game, count))) == earlier.source):
                return replace(self, place=place - 1)
        if not game.events:
            return None
        states = (*self.states[:place], _State(_cut(game, -1)), *self.states[place:])
        return replace(self, states=states)

    @property
    def redone(self) -> History | None:
        later = self.states[self.place + 1 :]
        return replace(self, place=self.place + 1) if later and later[0].game else None

    @property
    def game(self) -> Game:
        game = self.states[self.place].game
        assert game is not None
        return game

    def then(self, game: Game) -> History:
        states = (*self.states[: self.place + 1], _State(game))
        return replace(self, states=states, place=self.place + 1)


def _cut(game: Game, events: int) -> Game:
    return replace(game, events=game.events[:events])
