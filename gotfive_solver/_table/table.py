"""A game in progress, with its history."""

from __future__ import annotations

from dataclasses import replace

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._engines.counter import count_fitting
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._errors import InvalidInput
from gotfive_solver._file.syntax import check_size
from gotfive_solver._file.write import dump_game
from gotfive_solver._record.game import Game
from gotfive_solver._record.physical_checks import check_truth
from gotfive_solver._record.view import view_of
from gotfive_solver._table.store import SaveFailed, Store
from gotfive_solver._text.message import tr


class Table:
    """The whole state is the game, so it always equals a fresh replay of the file.

    A change that can't be saved is kept in memory, and `unsaved` says why.
    """

    def __init__(self, game: Game, store: Store) -> None:
        self.game = game
        self.store = store
        self.unsaved: SaveFailed | None = None
        self._earlier: list[Game] = []
        self._later: list[Game] = []

    def apply(self, game: Game) -> None:
        """Takes a changed game as one step, or refuses it and changes nothing.

        A contradiction is refused unless there is one already: mending two slips takes two steps.
        """
        check_truth(game)
        if not _has_a_hand(game) and _has_a_hand(self.game):
            consistent_view(game)  # raises the diagnosis
        before = self.game
        self._move_to(game)
        self._earlier.append(before)
        self._later.clear()

    @property
    def undone(self) -> Game | None:
        """What `undo` would leave. Past this sitting's own steps, it takes back an event."""
        if self._earlier:
            return self._earlier[-1]
        return replace(self.game, events=self.game.events[:-1]) if self.game.events else None

    @property
    def redone(self) -> Game | None:
        return self._later[-1] if self._later else None

    def undo(self) -> None:
        if (game := self.undone) is None:
            raise InvalidInput(tr("there is nothing to undo"))
        before = self.game
        self._move_to(game)
        del self._earlier[-1:]
        self._later.append(before)

    def redo(self) -> None:
        if (game := self.redone) is None:
            raise InvalidInput(tr("there is nothing to redo"))
        before = self.game
        self._move_to(game)
        self._later.pop()
        self._earlier.append(before)

    def forget_history(self) -> None:
        self._earlier.clear()
        self._later.clear()

    def save(self) -> None:
        self._move_to(self.game)

    def save_to(self, store: Store) -> None:
        """Carries on in another store, if the game can be saved there."""
        store.save(dump_game(self.game))
        self.store, self.unsaved = store, None

    def _move_to(self, game: Game) -> None:
        text = dump_game(game)
        check_size(len(text.encode()))
        try:
            self.store.save(text)
            self.unsaved = None
        except SaveFailed as failure:
            self.unsaved = failure
        self.game = game


def _has_a_hand(game: Game) -> bool:
    """Only a player whose tiles are unknown can be left with none."""
    me = game.player()
    if me.colours is None or me.tiles is not None:
        return True
    return count_fitting(knowledge_of(view_of(game))) > 0
