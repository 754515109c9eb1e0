"""Where the served table is saved: the game in its file, and the seating beside it."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gotfive_solver._disk.file_store import FileStore
from gotfive_solver._table.store import SaveFailed
from gotfive_solver._table.table import Table
from gotfive_solver._text.message import tr
from gotfive_solver._text.system import system_error
from gotfive_solver._web.seat_file import write_seating
from gotfive_solver._web.seating import Seating


class Keeper:
    def __init__(self, store: FileStore, seating: Seating, tell: Callable[[str], None]) -> None:
        self.store, self._seating, self._tell = store, seating, tell
        self.seating_unsaved: str | None = None

    def save_seating(self) -> None:
        try:
            write_seating(self.store.real, self._seating)
            self.seating_unsaved = None
        except OSError as error:
            self.seating_unsaved = tr("can't keep the seats: {cause}", cause=system_error(error))

    def take_new_file(self) -> None:
        self._move_to(FileStore.unused(self.store.path.parent))

    def save_somewhere(self, table: Table) -> None:
        """The same file again, or else a new one in the first folder that will take it."""
        table.save()
        for folder in (self.store.path.parent, Path.home(), Path(tempfile.gettempdir())):
            if table.unsaved:
                store = FileStore.unused(folder)
                try:
                    table.save_to(store)
                    self._move_to(store)
                except SaveFailed:
                    store.close()
        self.save_seating()

    def _move_to(self, store: FileStore) -> None:
        with suppress(OSError):
            forwarded = self._seating.model_copy(update={"moved_to": str(store.real)})
            write_seating(self.store.real, forwarded)
        self.store.close()
        self.store = store
        self._tell(tr("Saving to {path}", path=store.path))
