from contextlib import closing
from functools import partial
from typing import Annotated, Any

from gotfive_solver._cli import context
from gotfive_solver._cli.options import Card, DeckFile, HouseRules, LiveFile, choice_option
from gotfive_solver._cli.output import Status
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.play.lifecycle import announce, next_store, run_session
from gotfive_solver._cli.play.session import Session
from gotfive_solver._cli.play.setup import SetUp
from gotfive_solver._disk.file_store import open_store
from gotfive_solver._editing import edits
from gotfive_solver._editing.commands import Command, SetEntries, SetHelp
from gotfive_solver._game.record import HELP_LEVELS
from gotfive_solver._table.table import Table
from gotfive_solver._text.message import tr

Level = Annotated[
    Any, choice_option("--level", tr("How much of the deduction is shown unasked."), HELP_LEVELS)
]
_ENTRIES = choice_option(
    "--entries", tr("With light, only the tiles turned up and your own clues."), ("all", "light")
)


def command(
    file: LiveFile = None,
    deck: DeckFile = None,
    rules: HouseRules = None,
    card: Card = None,
    level: Level = None,
    entries: Annotated[Any, _ENTRIES] = None,
) -> int:
    dialogue, tiles = Dialogue(), context.deck_in(deck)
    house_rules = context.rules_in(rules, deck=tiles)
    choices: list[Command] = [SetHelp(level)] if level else []
    choices += [SetEntries(entries == "light")] if entries else []
    set_up = SetUp(dialogue, choices)
    # A set of cards stays as it is: the card goes on in a new file.
    given = context.game_in(file, None, card=card, deck=tiles) if file and card else None
    with closing(open_store(None if given else file)) as store:
        saved = store.load()
        game = given or saved
        context.refuse_other_rules(game, rules)
        announce(dialogue, store, is_new=saved is None)
        try:
            session = Session(dialogue, Table(game or set_up.players(tiles, house_rules), store))
        except EOFError:
            return Status.DONE
        status = run_session(session, partial(set_up.complete, session, is_new=game is None))
    while status is None:
        set_up = SetUp(dialogue, [SetEntries(True)] if session.table.are_entries_light else [])
        session = Session(dialogue, Table(edits.rematch(session.game), next_store(session)))
        status = run_session(session, partial(set_up.complete, session, is_new=True))
    return status
