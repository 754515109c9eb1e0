"""Telling the player where the game is saved, and what to do when it isn't."""

from __future__ import annotations

from pathlib import Path

from gotfive_solver._cli.output import write_out
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._disk.file_store import FileStore
from gotfive_solver._errors import InvalidInput
from gotfive_solver._file.write import dump_game
from gotfive_solver._record.game import Game
from gotfive_solver._record.view import redacted
from gotfive_solver._table.store import SaveFailed
from gotfive_solver._table.table import Table
from gotfive_solver._text.message import tr
from gotfive_solver._text.system import system_error


class SavedTable:
    """A table, and the file that it is kept in."""

    def __init__(self, dialogue: Dialogue, game: Game, store: FileStore) -> None:
        self.dialogue = dialogue
        self.store = store
        self.table = Table(game, store)

    def report(self) -> None:
        messages = self.dialogue.messages
        if backup := self.store.take_backup_notice():
            messages.line(backup)
        if failure := self.table.unsaved:
            warning = tr(
                "NOT SAVED: {cause}. The game goes on in memory; `save FILE` moves it elsewhere.",
                cause=failure.message,
            )
            messages.say(warning, "bold red")

    def save_as(self, typed: str) -> None:
        """With no path, tries the same file again."""
        try:
            path = Path(typed.strip("\"'")).expanduser()
            same = not typed or path.resolve() == self.store.real
            store = self.store if same else FileStore(path)
        except (OSError, ValueError, RuntimeError) as error:
            cause = tr("can't write {path}: {cause}", path=typed, cause=system_error(error))
            raise InvalidInput(cause) from None
        try:
            self.table.save_to(store)
        except SaveFailed:
            if not same:
                store.close()
            raise
        if not same:
            self.store.close()
        self.store = store
        self.dialogue.screen.line(tr("Saving to {path}", path=store.path))

    def close(self) -> bool:
        """Returns whether the game is on disk. If it can't be, it is printed rather than lost."""
        if self.table.unsaved:
            self.table.save()
        try:
            if self.table.unsaved and self.dialogue.keyboard.interactive:
                question = tr("The game is not saved. Another file (Enter prints it instead):")
                self.dialogue.ask(question, lambda reply: self.save_as(reply) if reply else None)
        except (EOFError, KeyboardInterrupt):
            pass
        self.store.close()
        if self.table.unsaved:
            self.dialogue.messages.say(
                tr("The game is not saved. Here it is, to copy:"), "bold red"
            )
            write_out(dump_game(redacted(self.table.game)))
        return not self.table.unsaved
