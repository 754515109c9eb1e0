"""Telling the player where the game is saved, and what to do when it isn't."""

from __future__ import annotations

from contextlib import suppress

from gotfive_solver._cli.output import ClosedPipe, write_out
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.signals import Terminated
from gotfive_solver._editing.commands import Save
from gotfive_solver._formats.write import dump_game
from gotfive_solver._table.store import SaveFailed
from gotfive_solver._table.table import Table
from gotfive_solver._text.message import tr


def report_saving(dialogue: Dialogue, table: Table) -> None:
    while notice := table.store.take_notice():
        dialogue.messages.line(notice)
    if failure := table.unsaved:
        warning = tr(
            "NOT SAVED: {cause}. The game goes on in memory; `save FILE` moves it elsewhere.",
            cause=failure.message,
        )
        dialogue.messages.say(warning, "bold red")


def save_as(dialogue: Dialogue, table: Table, typed: str) -> None:
    """With no path: the same file again, or else the first folder that takes the game."""
    for line in table.do(Save(typed.strip("\"'") or None)).echo:
        dialogue.screen.line(line)


def close_game(dialogue: Dialogue, table: Table, *, can_ask: bool) -> bool:
    """Returns whether the game is on disk. If it can't be, it is printed rather than lost."""
    if table.unsaved:
        table.save()
    try:
        if table.unsaved and can_ask:
            question = tr("The game is not saved. Another file (Enter prints it instead):")
            dialogue.ask(question, lambda reply: save_as(dialogue, table, reply) if reply else None)
    except (EOFError, KeyboardInterrupt):
        pass
    except Terminated:
        rescue(dialogue, table)
    table.store.close()
    if table.unsaved:
        dialogue.messages.say(tr("The game is not saved. Here it is, to copy:"), "bold red")
        write_out(dump_game(table.view()))
    return not table.unsaved


def rescue(dialogue: Dialogue, table: Table) -> None:
    """Saves wherever it can, and asks nothing, since the terminal may have closed."""
    if table.unsaved:
        with suppress(SaveFailed, OSError, ClosedPipe):
            save_as(dialogue, table, "")
