"""Saving the undo steps of pencil marks. Each needs only one player's sheet, not the whole game."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Any

from gotfive_solver._editing.history import History, UndoStep
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.physical_checks import existing_tile
from gotfive_solver._game.record import Player, Supposing
from gotfive_solver._text.json_node import Node

_MOST_STEPS = 100


def marks_to_dict(history: History, game: Game) -> dict[str, Any]:
    """The latest steps, to be saved as JSON. None holds the place of a step of the record."""

    def saved(steps: list[UndoStep]) -> list[object]:
        return [
            step.sheet and [step.marker, *_sheet(step.other().player(step.sheet))]
            for step in steps[-_MOST_STEPS:]
        ]

    sheets = [_sheet(player) for player in game.players]
    return {"sheets": sheets, "done": saved(history.done), "undone": saved(history.undone)}


def with_marks(history: History, game: Game, kept: Any) -> History:
    """Puts the saved marks back among the record's steps, unless a sheet has changed since."""
    with suppress(TypeError, ValueError, KeyError, InvalidInput):
        if kept["sheets"] == [_sheet(player) for player in game.players]:
            done = _merged(history.done, kept["done"], game)
            return replace(history, done=done, undone=_merged(history.undone, kept["undone"], game))
    return history


def _sheet(player: Player) -> list[object]:
    supposed = [player.supposing.number, *player.supposing.crossed] if player.supposing else []
    return [player.name, [*player.crossed], [*player.favourites], supposed]


def _merged(of_the_record: list[UndoStep], saved: list[Any], game: Game) -> list[UndoStep]:
    left, nearest_first = [*of_the_record], []
    for mark in reversed(saved):
        if not (mark or left):
            break
        nearest_first.append(_step(game, *mark) if mark else left.pop())
    return [*left, *reversed(nearest_first)]


def _step(game: Game, marker: str, name: str, *marks: list[object]) -> UndoStep:
    crossed, favourites, supposed = (
        tuple(existing_tile(game.deck, Node(number).integer()) for number in numbers)
        for numbers in marks
    )
    supposing = Supposing(supposed[0], supposed[1:]) if supposed else None
    sheet = Player(Node(name).text(), crossed=crossed, favourites=favourites, supposing=supposing)
    return UndoStep(lambda: replace(game, players=(sheet,)), Node(marker).text(), sheet.name)
