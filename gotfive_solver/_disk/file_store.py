"""A game file with one writer, which never overwrites what it hasn't read."""

from __future__ import annotations

import errno
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from gotfive_solver._disk.atomic import beside, first_unused, game_names, write_atomically
from gotfive_solver._errors import InvalidInput
from gotfive_solver._file.read import read_bytes, read_game
from gotfive_solver._file.write import dump_game
from gotfive_solver._record.game import Game
from gotfive_solver._table.store import SaveFailed
from gotfive_solver._text.message import tr
from gotfive_solver._text.system import system_error


class InUse(InvalidInput):
    pass


class FileStore:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.real = Path(os.path.realpath(path))
        if os.path.exists(self.real) and not self.real.is_file():
            raise InvalidInput(tr("{path} is not a file that a game can be saved in", path=path))
        self._backup: Path | None = None
        self._on_disk = b""
        self._hand_written = False
        self._lock = FileLock(beside(self.real, "lock"), blocking=False, thread_local=False)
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
        self._hand_written = data != dump_game(game).encode()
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
            cause = error.message if isinstance(error, InvalidInput) else system_error(error)
            raise SaveFailed(
                tr("can't write {path}: {cause}", path=self.path, cause=cause)
            ) from None

    def take_backup_notice(self) -> str | None:
        """Says once where a hand-written file has been kept."""
        path, self._backup = self._backup, None
        return tr("The file as you wrote it is kept as {path}", path=path) if path else None

    def _read(self) -> bytes:
        return read_bytes(self.real) if os.path.exists(self.real) else b""

    def _take_lock(self) -> None:
        try:
            if not self._lock.is_locked:
                self._lock.acquire()
        except Timeout:
            raise InUse(tr("{path} is open in another `play` or `serve`", path=self.path)) from None

    def _back_up(self) -> None:
        """A rewrite drops comments and layout."""
        if self._hand_written:
            names = (f"{self.real.name}.bak{number or ''}" for number in count())
            backup = first_unused(map(self.real.with_name, names))
            write_atomically(backup, self._on_disk)
            self._backup, self._hand_written = backup, False


def open_store(file: str | None) -> FileStore:
    """The file named, or a new one in the current folder."""
    if file == "-":
        raise InvalidInput(tr("{path} is not a file that a game can be saved in", path=file))
    return FileStore.unused(Path()) if file is None else FileStore(Path(file))
