import sys

from gotfive_solver._cli import context
from gotfive_solver._cli.options import DeckFile, LiveFile
from gotfive_solver._cli.output import Status
from gotfive_solver._cli.play import setup
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.play.keyboard import Keyboard, Pipe, Terminal
from gotfive_solver._cli.play.session import Session
from gotfive_solver._cli.show_reasons import show_error
from gotfive_solver._disk.file_store import FileStore, open_store
from gotfive_solver._record import edits
from gotfive_solver._record.game import Game
from gotfive_solver._text.message import tr


def command(file: LiveFile = None, deck: DeckFile = None) -> Status:
    screen, messages = context.screen(), context.screen(stderr=True)
    at_terminal = sys.stdin is not None and sys.stdin.isatty()
    keyboard: Keyboard = Terminal() if at_terminal else Pipe(lambda e: show_error(messages, e))
    dialogue = Dialogue(screen, messages, keyboard)
    tiles = context.deck_in(deck)
    store = open_store(file)
    try:
        if game := store.load():
            screen.line(tr("Resuming {path}", path=store.path))
            return _play(dialogue, game, store, is_new=False)
        screen.line(tr("Saving to {path}", path=store.path))
        return _play(dialogue, setup.ask_players(dialogue, tiles), store, is_new=True)
    except EOFError:
        return Status.DONE
    finally:
        store.close()


def _play(dialogue: Dialogue, game: Game, store: FileStore, *, is_new: bool) -> Status:
    while True:
        session = Session(dialogue, game, store)
        try:
            session.open(is_new=is_new)
            rematch = session.run()
        except EOFError:
            rematch = False
        finally:
            on_disk = session.saved.close()
        if not rematch:
            return Status.DONE if on_disk else Status.INVALID
        game, is_new = edits.rematch(session.game), True
        store = FileStore.unused(session.saved.store.path.parent)
        dialogue.screen.line(tr("Saving to {path}", path=store.path))
