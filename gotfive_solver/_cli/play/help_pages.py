"""The pages that `help` shows during a game.

Each fits a terminal of 24 lines, and lists only the kinds of clue that the game allows.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from gotfive_solver._game.game import Game
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._text.message import joined, tr

HelpPage: TypeAlias = Sequence[tuple[str, ...]]


_MARKS = (
    (tr("cross 1 6 | uncross 6"), tr("your own marks")),
    (tr("hint"), tr("a nudge; repeat it to hear more")),
    (tr("check"), tr("count your mistakes; repeat it to see them")),
    (tr("check more"), tr("all that you could still cross off")),
    (tr("level everything|hints|none"), tr("how much is shown unasked")),
)
_GUESS = (tr("guess 1 7 33 44 55"), tr("your guess; alone, the one hand that is left"))
_UNDO = (tr("undo | redo"), tr("take a line back, or put it back"))
_LOOKS = (
    (tr("log | show"), tr("the events; the chance of each number")),
    (tr("why 31 | why"), tr("why 31 is out; how the solution follows")),
)
_ADVICE = (tr("advise | review"), tr("what to do now; how you played"))
_LEAVE = (tr("new | quit"), tr("another one; leave"))

_TECHNIQUES = (tr("help counting|supposing"), tr("how to use a count, with an example"))
_SUPPOSE = (tr("suppose 38 | suppose"), tr("try a number; take it back, with its crosses"))

PUZZLE_HELP = (*_MARKS, _SUPPOSE, _TECHNIQUES, _UNDO, _GUESS, *_LOOKS, _LEAVE)
MORE_HELP = (
    (tr("edit 4 i 30 3 | delete 4"), tr("change event 4 of the log")),
    (tr("insert 4 Ben: 41"), tr("a forgotten line, before event 4")),
    (tr("repair | repair 2"), tr("when no hand fits: list the repairs; make one")),
    (tr("review 1 7 33 44 55"), tr("with your real tiles: which entry was wrong")),
    (tr("pool 4 8 15 22 27"), tr("what the pool holds now")),
    (tr("colours gpbro"), tr("your colours, from the - end")),
    (tr("tiles Ben 4 16 28 42 50"), tr("an opponent's rack")),
    (tr("centre 6 12 18 24 35"), tr("the tiles turned up at the start")),
    (tr("players Ana Ben"), tr("who plays; or `rename Ben Bo`")),
    (tr("swap Ben Cleo"), tr("their racks were entered the wrong way round")),
    *_MARKS,
    (tr("entries light|all"), tr("only tiles and your own clues; or every turn")),
    (tr("save FILE"), tr("carry on in another file")),
)


def play_help(game: Game) -> HelpPage:
    clues = [words_of(kind) for kind in game.rules.kinds_for(game.deck)]
    return (
        (tr("30"), tr("the next player draws 30 (or `d 30`)")),
        *(clue.help_answered for clue in clues),
        (joined([30, clues[0].example]), tr("a draw and that player's clue")),
        (tr("Ben: i 41"), tr("Ben's line; you are told what to answer")),
        (tr("turn Ben"), tr("Ben draws next")),
        (tr("seen 47 53"), tr("cross tiles off")),
        (tr("guess 1 7 33 44 55 n"), tr("a guess, and whether it was right")),
        (tr("guess yes | guess no"), tr("you guessed the one hand that is left")),
        (tr("Ben won | Ben out"), tr("Ben's guess was right; or wrong")),
        *[(tr("pass | Ben: pass"), tr("no last guess, from those left; from Ben"))]
        * game.rules.equal_turns,
        _UNDO,
        *_LOOKS,
        _ADVICE,
        _LEAVE,
        (tr("help more"), tr("corrections, hints and settings")),
    )


def practice_help(game: Game) -> HelpPage:
    draw = (tr("blue | draw blue"), tr("draw a tile of that colour"))
    if game.rules.draw == "blind":
        draw = (tr("draw"), tr("draw a tile; Enter does too"))
    return (
        draw,
        *(words_of(kind).help_asked for kind in game.rules.kinds_for(game.deck)),
        (tr("the Enter key"), tr("the next bot plays")),
        *_MARKS,
        _GUESS,
        *_LOOKS,
        _ADVICE,
        (tr("retry 2 i 30"), tr("after the game, rate another move in event 2's place")),
        _LEAVE,
    )
