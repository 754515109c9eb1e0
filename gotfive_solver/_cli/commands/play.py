"""The `play` command: records a real game from typed lines. Its main loop is in `_cli/play`."""

from contextlib import closing
from typing import Annotated, Any

from gotfive_solver._cli import context
from gotfive_solver._cli.options import (
    Card,
    DeckFile,
    HouseRules,
    LiveFile,
    WhichGame,
    choice_option,
)
from gotfive_solver._cli.output import Status
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._cli.play.lifecycle import announce, next_store, run_session
from gotfive_solver._cli.play.session import Session
from gotfive_solver._disk.file_store import open_store
from gotfive_solver._editing import edits
from gotfive_solver._editing.commands import Command, SetEntries, SetHelp
from gotfive_solver._game.record import ENTRIES, HELP_LEVELS, SOLE_PLAYER
from gotfive_solver._table.table import Table
from gotfive_solver._text.message import tr

Level = Annotated[
    Any,
    choice_option(
        "--level",
        tr(
            "How much help you get: the whole deduction, your own sheet with hints, or "
            "only your own sheet."
        ),
        HELP_LEVELS,
    ),
]
_ENTRIES = choice_option(
    "--entries",
    tr(
        "What you type in. With `all`, you enter every turn. With `light`, you enter "
        "only the tiles that are turned up, and your own clues."
    ),
    ENTRIES,
)
_HOW_TO_SET_UP = tr("Enter skips any question but your colours, and `undo` goes back.")
_WAYS_TO_PLAY = tr(
    "Type `entries light` to enter no turns, or `level hints` to do your own deducing."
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
    choices += [SetEntries(entries)] if entries else []
    # A set of cards stays as it is: the card goes on in a new file.
    given = context.game_in(file, WhichGame(card), deck=tiles) if file and card else None
    with closing(open_store(None if given else file)) as store:
        saved = store.load()
        game = given or saved
        context.refuse_other_rules(game, rules)
        announce(dialogue, store, is_new=saved is None)
        if game is None:
            dialogue.screen.say(_HOW_TO_SET_UP)
            dialogue.screen.say(_WAYS_TO_PLAY, "dim")
        table = Table(game or edits.new_game(tiles, [SOLE_PLAYER], house_rules), store)
        status = run_session(session := Session(dialogue, table, is_new=game is None), choices)
    while status is None:
        table = Table(edits.rematch(session.game), next_store(session))
        status = run_session(session := Session(dialogue, table, is_new=True))
    has_missed_lines = dialogue.refusals and not dialogue.keyboard.interactive
    return status or (Status.INVALID if has_missed_lines else Status.DONE)
