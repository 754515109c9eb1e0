"""The steps that can be undone and redone, in a form that outlasts a restart."""

from __future__ import annotations

from bisect import bisect_left
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple
from zlib import crc32

from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.read import read_game
from gotfive_solver._formats.write import dump_game
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Player

_MOST_KEPT = 100
_MOST_CHARACTERS_KEPT = 200_000


class _Step(NamedTuple):
    """What turns one game's text into its neighbour's: a new middle, between a head and a tail."""

    head: int
    tail: int
    middle: str
    game: Game | None = None
    """None for a step of an earlier sitting, until it is needed."""


def _text(game: Game) -> str:
    return dump_game(with_sheets_of(None, game))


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


def _shared_start(one: str, other: str) -> int:
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: one[:length] != other[:length])


def _step(source: str, target: str, game: Game | None) -> _Step:
    head = _shared_start(source, target)
    tail = _shared_start(source[head:][::-1], target[head:][::-1])
    return _Step(head, tail, target[head : len(target) - tail], game)


class History:
    def __init__(self, game: Game, kept: Any = None) -> None:
        """What was kept counts only if it was kept with this very game."""
        self._game, self._text = game, _text(game)
        self._earlier: list[_Step] = []
        self._later: list[_Step] = []
        with suppress(TypeError, ValueError, KeyError):
            if kept["digest"] == crc32(self._text.encode()):
                self._earlier, self._later = (
                    [_Step(int(head), int(tail), str(middle)) for head, tail, middle in kept[key]]
                    for key in ("earlier", "later")
                )

    def to_dict(self) -> dict[str, Any]:
        def latest(steps: list[_Step]) -> list[object]:
            steps = steps[-_MOST_KEPT:]
            while sum(len(step.middle) for step in steps) > _MOST_CHARACTERS_KEPT:
                steps = steps[1:]
            return [step[:3] for step in steps]

        digest = crc32(self._text.encode())
        return {"digest": digest, "earlier": latest(self._earlier), "later": latest(self._later)}

    @property
    def undone(self) -> Game | None:
        """Before this sitting's own steps, events are taken back one at a time."""
        game = self._game
        shorter = replace(game, events=game.events[:-1]) if game.events else None
        if (
            self._earlier
            and self._earlier[-1].game is None
            and (target := self._read(self._earlier))
        ):
            start = replace(game, events=game.events[: len(target.events)])
            if (
                shorter
                and len(target.events) < len(shorter.events)
                and _text(start) == _text(target)
            ):
                halfway = _text(shorter)
                self._earlier[-1:] = [
                    _step(halfway, _text(target), None),
                    _step(self._text, halfway, shorter),
                ]
        return self._read(self._earlier) or shorter

    @property
    def redone(self) -> Game | None:
        return self._read(self._later)

    def advance(self, game: Game) -> None:
        self._later.clear()
        self._move(game, onto=self._earlier)

    def go_back(self, game: Game) -> None:
        del self._earlier[-1:]
        self._move(game, onto=self._later)

    def go_forth(self, game: Game) -> None:
        del self._later[-1:]
        self._move(game, onto=self._earlier)

    def forget(self) -> None:
        self._earlier.clear()
        self._later.clear()

    def _move(self, game: Game, onto: list[_Step]) -> None:
        text = _text(game)
        onto.append(_step(text, self._text, self._game))
        self._game, self._text = game, text

    def _read(self, steps: list[_Step]) -> Game | None:
        if steps and steps[-1].game is None:
            head, tail, middle, _ = step = steps[-1]
            try:
                game = read_game(self._text[:head] + middle + self._text[len(self._text) - tail :])
            except InvalidInput:
                steps.clear()
            else:
                steps[-1] = step._replace(game=game)
        return steps[-1].game if steps else None
