"""The start and end of a game in a terminal: naming its file, running it, and saving it on exit."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gotfive_solver._cli.output import ClosedPipe, Status, write_out
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.play.session import Session
from gotfive_solver._cli.signals import Terminated, on_termination
from gotfive_solver._disk.file_store import FileStore
from gotfive_solver._editing.commands import Command
from gotfive_solver._formats.write import dump_game
from gotfive_solver._table.store import SaveFailed
from gotfive_solver._text.message import tr


def announce(dialogue: Dialogue, store: FileStore, *, is_new: bool) -> None:
    while notice := store.take_notice():
        dialogue.messages.line(notice)
    saving = tr("Saving to {path}", path=store.name)
    dialogue.screen.line(saving if is_new else tr("Resuming {path}", path=store.name))


def run_session(session: Session, choices: Sequence[Command] = ()) -> int | None:
    """Returns the exit status, or None if the player asks for another game."""
    can_ask, wants_more = session.dialogue.keyboard.interactive, False
    with on_termination():
        try:
            for choice in choices:
                session.perform(choice, quietly=True)
            wants_more = session.run()
        except EOFError:
            pass
        except Terminated as signal:
            can_ask = False
            _rescue(session)
            return signal.status
        except (OSError, ClosedPipe):
            can_ask = False
            _rescue(session)
            raise
        finally:
            is_on_disk = _close(session, can_ask=can_ask)
    if wants_more:
        return None
    return Status.DONE if is_on_disk else Status.INVALID


def next_store(session: Session) -> FileStore:
    store = FileStore.unused(Path(session.table.store.name).parent)
    announce(session.dialogue, store, is_new=True)
    return store


def _close(session: Session, *, can_ask: bool) -> bool:
    """Returns whether the game is on disk. If it can't be, it is printed rather than lost."""
    dialogue, table = session.dialogue, session.table
    if table.unsaved:
        table.save()
    try:
        if table.unsaved and can_ask:
            question = tr("The game is not saved. Another file (Enter prints it instead):")
            dialogue.ask(question, lambda reply: session.save_as(reply) if reply else None)
    except (EOFError, KeyboardInterrupt):
        pass
    except Terminated:
        _rescue(session)
    table.store.close()
    if table.unsaved:
        dialogue.messages.say(tr("The game is not saved. Here it is, to copy:"), "bold red")
        write_out(dump_game(table.view()))
    return not table.unsaved


def _rescue(session: Session) -> None:
    """Saves wherever it can, and asks nothing, since the terminal may have closed."""
    if session.table.unsaved:
        with suppress(SaveFailed, OSError, ClosedPipe):
            session.save_as("")
