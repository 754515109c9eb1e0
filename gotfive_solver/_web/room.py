"""The served table from game to game: who may do what."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gotfive_solver._disk.file_store import FileStore
from gotfive_solver._errors import InvalidInput
from gotfive_solver._file.read import read_game
from gotfive_solver._record import edits
from gotfive_solver._record.game import Game
from gotfive_solver._record.node import clean_name
from gotfive_solver._record.physical_checks import EVERYONE
from gotfive_solver._record.record import unknown_player
from gotfive_solver._record.turns import Standing
from gotfive_solver._rules.deck import Deck
from gotfive_solver._table.table import Table
from gotfive_solver._text.message import tr
from gotfive_solver._web import actions
from gotfive_solver._web.keeper import Keeper
from gotfive_solver._web.seat_file import read_seating
from gotfive_solver._web.seating import Device, Seating
from gotfive_solver._web.sight import Sight, sight_of
from gotfive_solver._web.sitting import Sitting


class UnknownToken(InvalidInput):
    def __init__(self) -> None:
        super().__init__(tr("open the link or scan the QR code of this table"))


class Room:
    """Safe to call from any thread. `tell` takes lines for the host's terminal."""

    def __init__(self, store: FileStore, deck: Deck, tell: Callable[[str], None]) -> None:
        game = store.load(EVERYONE)
        saved = read_seating(store.real) if game else None
        self.seating = saved or Seating()
        self.seating.starts += 1
        self.seating.moved_to = None
        self.keeper = Keeper(store, self.seating, tell)
        self.sitting: Sitting | None = None
        self._deck, self._tell = deck, tell
        self._lock = threading.Lock()
        self._changes = 0
        if game:
            if saved is None or not _belongs_to(saved, game):
                _clear_for(self.seating, game)
            self.sitting = Sitting(Table(game, store), self.seating)
            self.keeper.save_seating()

    @property
    def version(self) -> str:
        """Changes whenever any device may have something new to see."""
        return f"{self.seating.starts}.{self._changes}"

    @property
    def unsaved(self) -> str | None:
        failure = self.sitting and self.sitting.table.unsaved
        return failure.message if failure else self.keeper.seating_unsaved

    def join(self, join: actions.Join) -> str:
        with self._changing():
            if (token := self.seating.join(join.key, join.token)) is None:
                raise UnknownToken
            return token

    def sight(self, token: str) -> Sight:
        with self._lock:
            device = self._device(token)
            return sight_of(self.sitting, self.seating, device, self.version, self.unsaved)

    def submit(self, token: str, submission: actions.Submission) -> None:
        with self._changing():
            device = self._device(token)
            if submission.game != self.seating.games:
                raise InvalidInput(tr("the table has moved on; look again"))
            self._do(device, submission)

    def open_file(self, token: str, contents: bytes) -> None:
        """The game is copied to a new file, so that none is overwritten."""
        with self._changing():
            self._check_may_replace_game(device := self._device(token))
            game = read_game(contents, EVERYONE)
            _clear_for(self.seating, game)
            self._begin(game)
            device.is_host, device.seat = True, None if self.seating.whole_table else game.me

    def close(self) -> bool:
        """Returns whether the game is on disk."""
        with self._lock:
            if self.sitting and self.unsaved:
                self.keeper.save_somewhere(self.sitting.table)
            self.keeper.store.close()
            return not (self.sitting and self.sitting.table.unsaved)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """A refusal may leave a notice, so the seating is looked at either way."""
        with self._lock:
            before, state = self.seating.model_dump_json(), self._state()
            try:
                yield
            finally:
                reseated = self.seating.model_dump_json() != before
                if self.sitting and (reseated or self.keeper.seating_unsaved):
                    self.keeper.save_seating()
                self._changes += reseated or self._state() != state
                if self.unsaved and not state[-1]:
                    self._tell(tr("NOT SAVED: {cause}", cause=self.unsaved))
                if backup := self.keeper.store.take_backup_notice():
                    self._tell(backup)

    def _state(self) -> tuple[str | None, str | None]:
        return self.sitting.revision if self.sitting else None, self.unsaved

    def _device(self, token: str) -> Device:
        if token not in self.seating.devices:
            raise UnknownToken
        return self.seating.devices[token]

    def _do(self, device: Device, submission: actions.Submission) -> None:
        action, sitting, seating = submission.action, self.sitting, self.seating
        if isinstance(action, actions.NewGame):
            self._new_game(device, action)
            return
        if sitting is None:
            raise InvalidInput(tr("play has not started yet"))
        match action:
            case actions.Read():
                device.notices_read = min(action.notice, seating.last_notice)
            case actions.SeatRequest() if action.seat not in sitting.seats:
                raise InvalidInput(unknown_player(action.seat, sitting.seats))
            case actions.SeatRequest(do="claim"):
                seating.claim(device, action.seat)
            case actions.SeatRequest():
                _check_host(device)
                seating.free(action.seat)
            case actions.Decision():
                seating.decide(_seat(device), action.claim, action.approves)
            case actions.Plain(do="withdraw"):
                device.claim = None
            case actions.Plain(do="start"):
                _seat(device)
                sitting.start()
            case actions.Plain(do="rematch"):
                self._check_may_replace_game(device)
                seating.next_game(keep_seats=True)
                self._begin(edits.rematch(sitting.table.game))
            case actions.Plain():
                _check_host(device)
                self.keeper.save_somewhere(sitting.table)
            case actions.TileEntry() | actions.GuessEntry() | actions.Delete() | actions.Step():
                sitting.change_log(_seat(device), action, submission.revision, submission.repair)
            case _:
                sitting.set_up(_seat(device), action, submission.repair)

    def _check_may_replace_game(self, device: Device) -> None:
        if self.sitting is None:
            return
        if not device.seat or Standing.after(self.sitting.table.game).winner is None:
            _check_host(device)
        if self.sitting.table.unsaved:
            raise InvalidInput(tr("this game is not saved yet"))

    def _new_game(self, device: Device, action: actions.NewGame) -> None:
        self._check_may_replace_game(device)
        names = [clean_name(name) for name in action.names]
        if len(names) < 1 + action.whole_table:
            raise InvalidInput(tr("a game has 2 to 4 players, not {n}", n=len(names)))
        deck = self.sitting.table.game.deck if self.sitting else self._deck
        game = edits.new_game(deck, names, names[0])
        self.seating.next_game(keep_seats=False)
        self.seating.whole_table = action.whole_table
        self._begin(game)
        device.is_host, device.seat = True, game.me

    def _begin(self, game: Game) -> None:
        if self.sitting is not None:
            self.keeper.take_new_file()
        self.sitting = Sitting(Table(game, self.keeper.store), self.seating)
        self.sitting.table.save()


def _clear_for(seating: Seating, game: Game) -> None:
    """For a game that comes from a file. It is a whole table's if it has every rack."""
    seating.next_game(keep_seats=False)
    seating.whole_table = len(game.players) > 1 and all(player.tiles for player in game.players)
    seating.started = not seating.whole_table


def _belongs_to(seating: Seating, game: Game) -> bool:
    """The file may have been edited, or played on in a terminal, since it was served."""
    if not seating.whole_table:
        return set(seating.held) <= {game.me}
    complete = all(player.tiles for player in game.players)
    return set(seating.held) <= set(game.names) and (
        complete or not (seating.started or game.events)
    )


def _seat(device: Device) -> str:
    if device.seat is None:
        raise InvalidInput(tr("take a seat first"))
    return device.seat


def _check_host(device: Device) -> None:
    if not device.is_host:
        raise InvalidInput(tr("only the host can do that"))
