"""Measures `play` in a pseudo-terminal: the keystrokes for a turn, and the wait after Enter."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import pexpect

from benchmarks.games import table_game
from benchmarks.measure import PROGRAM, Row, at_most, import_seconds
from gotfive_solver import load_game, possible
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Clue, Draw
from gotfive_solver._rules.questions import Points

GAMES = 10
_PROMPT = "\x1b[?2004h"


def _set_up(game: Game) -> list[str]:
    me, *others = game.players
    colours = "".join(colour[0] for colour in game.deck.colours_of(me.tiles or ()))
    tiles = [*(player.tiles or () for player in others), game.centre]
    return ["Ana Ben Cleo", colours, *(" ".join(map(str, row)) for row in tiles), ""]


def _turns(game: Game) -> Iterator[str]:
    for draw, clue in zip(game.events[::2], game.events[1::2], strict=False):
        if not isinstance(draw, Draw) or not isinstance(clue, Clue):
            return
        if not isinstance(clue.question, Points):
            line, answer = f"{draw.tile} i {clue.tile}", str(clue.answer)
        else:
            line = f"{draw.tile} p {clue.tile} {clue.question.slot}"
            answer = "y" if clue.answer else "n"
        yield f"{line} {answer}" if clue.player == game.me else line


def _record(game: Game, path: Path) -> Iterator[float]:
    """The seconds from each turn's Enter to the next prompt."""
    environment = {**os.environ, "TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1"}
    arguments = [*PROGRAM[1:], "play", str(path)]
    with pexpect.spawn(PROGRAM[0], arguments, env=environment, encoding="utf-8") as child:
        child.delaybeforesend = None
        child.expect_exact(_PROMPT)
        set_up, turns = _set_up(game), list(_turns(game))
        for number, line in enumerate([*set_up, *turns]):
            child.send(line)
            time.sleep(0.05)
            start = time.perf_counter()
            child.send("\r")
            child.expect_exact(_PROMPT)
            if number >= len(set_up):
                yield time.perf_counter() - start
    if possible(load_game(path)).slots != possible(game, after=2 * len(turns)).slots:
        raise RuntimeError("the game was not recorded as it was played")


def rows() -> Iterator[Row]:
    games = [table_game(seed, 3) for seed in range(GAMES)]
    with TemporaryDirectory(dir=".") as folder:
        waits = [
            s for n, game in enumerate(games) for s in _record(game, Path(folder, f"{n}.json"))
        ]
    yield at_most("Enter to the next prompt / the import", median(waits), import_seconds(), 0.1)
    keys = mean(len(line) + 1 for game in games for line in _turns(game))
    yield Row("keystrokes a turn, three players", f"{keys:.1f}", "at most 12", keys <= 12)
    set_up = mean(sum(len(line) + 1 for line in _set_up(game)) for game in games)
    yield Row("keystrokes for the set-up", f"{set_up:.0f}")
