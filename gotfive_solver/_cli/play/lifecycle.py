"""Announcing a game's file, running its session, and closing the game after it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from gotfive_solver._cli.output import ClosedPipe, Status
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.play.saving import close_game, rescue
from gotfive_solver._cli.play.session import Session
from gotfive_solver._cli.signals import Terminated, on_termination
from gotfive_solver._disk.file_store import FileStore
from gotfive_solver._editing.commands import Command
from gotfive_solver._text.message import tr


def announce(dialogue: Dialogue, store: FileStore, *, is_new: bool) -> None:
    while notice := store.take_notice():
        dialogue.messages.line(notice)
    saving = tr("Saving to {path}", path=store.name)
    dialogue.screen.line(saving if is_new else tr("Resuming {path}", path=store.name))


def run_session(session: Session, choices: Sequence[Command] = ()) -> int | None:
    """Returns the exit status, or None if the player asks for another game."""
    dialogue, wants_more = session.dialogue, False
    can_ask = dialogue.keyboard.interactive
    with on_termination():
        try:
            for choice in choices:
                session.perform(choice, quietly=True)
            wants_more = session.run()
        except EOFError:
            pass
        except Terminated as signal:
            can_ask = False
            rescue(dialogue, session.table)
            return signal.status
        except (OSError, ClosedPipe):
            can_ask = False
            rescue(dialogue, session.table)
            raise
        finally:
            is_on_disk = close_game(dialogue, session.table, can_ask=can_ask)
    if wants_more:
        return None
    return Status.DONE if is_on_disk else Status.INVALID


def next_store(session: Session) -> FileStore:
    store = FileStore.unused(Path(session.table.store.name).parent)
    announce(session.dialogue, store, is_new=True)
    return store
