"""Saving a game in a file, without overwriting changes that were made to it from outside."""

from __future__ import annotations

import errno
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from gotfive_solver._disk.atomic import (
    OWNER_ONLY,
    beside,
    first_unused,
    game_names,
    patiently,
    write_atomically,
)
from gotfive_solver._disk.forwarding import forwarding_address, leave_address, spare_folders
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._formats.read import read_game, read_stream
from gotfive_solver._formats.which_format import form_of
from gotfive_solver._game.game import Game
from gotfive_solver._game.physical_checks import EVERYONE
from gotfive_solver._table.store import SaveFailed, Store, file_text
from gotfive_solver._text.message import tr
from gotfive_solver._text.system import system_error


class InUse(InvalidInput):
    """Another `play` or `serve` has the game file open."""


class FileStore(Store):
    """A `Store` for one game file, which it locks until `close`.

    What is kept beside the game, such as its undo history, goes in hidden files in the same folder.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, str(path)
        self.real = Path(os.path.realpath(path))
        if os.path.lexists(self.real) and not os.path.isfile(self.real):
            raise InvalidInput(tr("{path} is not a file that a game can be saved in", path=path))
        if not os.path.lexists(self.real.parent):
            raise InvalidInput(tr("there is no folder {path}", path=path.parent))
        self.notices: list[str] = []
        self._has_failed = False
        self._on_disk = b""
        self._hand_written = False
        # A virus scanner may hold the lock's own file for a moment.
        self._lock = FileLock(beside(self.real, "lock"), timeout=1, thread_local=False)
        # Where no lock can be made, nothing can be saved either: `save` says so.
        with suppress(OSError):
            self._take_lock()

    @classmethod
    def unused(cls, folder: Path) -> FileStore:
        """A store under a name that no file has, and that no other game has just picked."""
        for path in game_names(folder):
            if not os.path.lexists(path):
                with suppress(InUse):
                    return cls(path)
        raise AssertionError("the names never run out")

    def close(self) -> None:
        self._lock.release(force=True)

    def load(self, viewer: str | None = None) -> Game | None:
        """None if there is no game yet."""
        if not (data := self._read()):
            return None
        game = read_game(data, viewer)
        self._on_disk = data
        self._hand_written = data != file_text(game).encode()
        return game

    def save(self, text: str) -> None:
        data = text.encode()
        try:
            self._take_lock()
            if self._read() not in (self._on_disk, b""):
                raise InvalidInput(tr("it has other contents, which are not overwritten"))
            if self.real.exists() and not os.access(self.real, os.W_OK):
                raise OSError(errno.EACCES, "")
            self._back_up()
            try:
                write_atomically(self.real, data)
            finally:
                # The file may be in place even though a later step failed.
                if self._read() == data:
                    self._on_disk = data
        except (OSError, InvalidInput) as error:
            self._has_failed = True
            raise _failure(self.path, error) from None
        self._has_failed = False

    def keep(self, part: str, text: str) -> None:
        path = beside(self.real, part)
        try:
            self._take_lock()
            # The history changes with every entry, and is not worth a second wait for the disk.
            write_atomically(path, text.encode(), OWNER_ONLY, sync=part != "table")
        except (OSError, InvalidInput) as error:
            raise _failure(path, error) from None

    def kept(self, part: str) -> str | None:
        try:
            return patiently(beside(self.real, part).read_bytes).decode()
        except (OSError, ValueError):
            return None

    def moved(self, text: str, where: str | None = None) -> FileStore:
        failure = None
        for folder in spare_folders(self.path) if where is None else [None]:
            try:
                store = FileStore.unused(folder) if folder else self._store_at(where or "")
                return self._go_on_in(store, text)
            except (InvalidInput, SaveFailed) as error:
                failure = failure or error
        assert failure is not None
        raise SaveFailed(failure.message)

    def take_notice(self) -> str | None:
        return self.notices.pop(0) if self.notices else None

    def _store_at(self, typed: str) -> FileStore:
        try:
            path = Path(typed).expanduser()
            return self if Path(os.path.realpath(path)) == self.real else FileStore(path)
        except (OSError, ValueError, RuntimeError) as error:
            raise _failure(typed, error) from None

    def _go_on_in(self, store: FileStore, text: str) -> FileStore:
        if store is self:
            self.save(text)
            return self
        try:
            store.save(text)
        except SaveFailed:
            store.close()
            raise
        if self._has_failed:
            leave_address(self.real, self._on_disk, store.real)
        self.close()
        return store

    def for_json(self) -> FileStore:
        """This store, or one with a JSON copy if the file is a transcript or a spreadsheet."""
        if not (data := self._read()) or form_of(data) == "json":
            return self
        text = file_text(read_game(data, EVERYONE))
        names = (f"{self.path.stem}{f'-{number}' if number else ''}.json" for number in count())
        store = self.moved(text, str(first_unused(map(self.path.with_name, names))))
        leave_address(self.real, data, store.real)
        return store

    def forwarded_to(self) -> Path | None:
        return forwarding_address(self.real, self._read())

    def _read(self) -> bytes:
        if not os.path.exists(self.real):
            return b""
        try:
            with patiently(lambda: self.real.open("rb")) as file:
                return read_stream(file)
        except OSError as error:
            message = tr("can't read {path}: {cause}", path=self.real, cause=system_error(error))
            raise InvalidInput(message) from None

    def _take_lock(self) -> None:
        try:
            if not self._lock.is_locked:
                self._lock.acquire()
        except Timeout:
            raise InUse(tr("{path} is open in another `play` or `serve`", path=self.path)) from None

    def _back_up(self) -> None:
        """Copies a file that this release did not write, before overwriting it for the first time.

        Saving drops comments and layout, and an earlier release may not read the result.
        """
        if self._hand_written:
            names = (f"{self.real.name}.bak{number or ''}" for number in count())
            backup = first_unused(map(self.real.with_name, names))
            write_atomically(backup, self._on_disk)
            self._hand_written = False
            self.notices.append(tr("The file as it was is kept as {path}", path=backup))


def open_store(file: str | None) -> FileStore:
    """The file named, or a new one in the current folder."""
    if file == "-":
        raise InvalidInput(tr("{path} is not a file that a game can be saved in", path=file))
    if file is None:
        return FileStore.unused(Path())
    trail = [store := FileStore(Path(file))]
    while (address := store.forwarded_to()) and all(address != each.real for each in trail):
        store.close()
        trail.append(store := FileStore(address))
    try:
        store = store.for_json()
    except GotFiveError:
        store.close()
        raise
    if store is not trail[0]:
        store.notices.append(
            tr("{path} is left as it was: its game goes on in {new}", path=file, new=store.path)
        )
    return store


def _failure(path: object, error: Exception) -> SaveFailed:
    cause = error.message if isinstance(error, InvalidInput) else system_error(error)
    return SaveFailed(tr("can't write {path}: {cause}", path=path, cause=cause))
