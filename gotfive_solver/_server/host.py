"""The page's host under `serve`, which saves games as files."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from gotfive_solver._disk.file_store import FileStore
from gotfive_solver._game.physical_checks import EVERYONE
from gotfive_solver._page.host import Host
from gotfive_solver._page.page import Page
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._server.resuming import note_next_game
from gotfive_solver._table.puzzle_log import PuzzleLog
from gotfive_solver._table.store import Store
from gotfive_solver._text.message import tr


class ServerHost(Host):
    """The `Host` for `serve`. It resumes the game in `store`, or saves the first game there."""

    package = "gotfive_solver._server"
    static_url = "internal/static/"
    has_seats = True

    def __init__(
        self,
        store: FileStore,
        deck: Deck,
        addresses: Sequence[str],
        tell: Callable[[str], None],
        rules: Rules = BOXED_RULES,
        puzzle_log: PuzzleLog | None = None,
    ) -> None:
        self.addresses, self._first, self._tell = addresses, store, tell
        self.puzzle_log = puzzle_log or PuzzleLog()
        self.page = Page(self, deck, rules)
        if game := store.load(EVERYONE):
            self.page.resume(game, store)
            note_next_game(store, None)

    def new_store(self) -> Store:
        if (last := self.page.store) is None:
            return self._first
        store = FileStore.unused(Path(last.name).parent)
        note_next_game(last, store.real)
        self.tell(tr("Saving to {path}", path=store.name))
        return store

    def tell(self, line: str) -> None:
        self._tell(line)
