"""Measures making puzzles, and how the time to read or check a file grows with its length."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median

from benchmarks.measure import Row, at_most, import_seconds, seconds, side_by_side
from gotfive_solver import (
    Clue,
    Count,
    Game,
    InvalidInput,
    Seen,
    check,
    dump_game,
    generate,
    parse_game,
    possible,
)

_PUZZLES = 50
_PUZZLES_OF_A_GRADE = 200
_LINES = "seen 47 53\ni 30 pink<blue\np 12 blue y\ni 9 1\n"
_ROWS = "seen,47 53\ninterval,30,2\npoints,12,,3,yes\ninterval,9,1\n"


def _read(text: str) -> None:
    parse_game(text, colours="gpbro")


def _refuse(text: str) -> None:
    with suppress(InvalidInput):
        _read(text)
        raise RuntimeError("the file was to be refused")


def _reading(events: int) -> dict[str, Callable[[], object]]:
    transcript = _LINES * (events // 4)
    text = dump_game(parse_game(transcript, colours="gpbro"))
    solved = parse_game("tiles 1 2 3 4 5\n" + "seen 47\ni 6\np 12 1\ni 9\n" * (events // 4))
    return {
        "a transcript": partial(_read, transcript),
        "a spreadsheet": partial(_read, "type,tile,gap,slot,match\n" + _ROWS * (events // 4)),
        "JSON in single quotes": partial(_read, text.replace('"', "'")),
        "JSON with a fault in every other event": partial(_refuse, text.replace("interval", "x")),
        "`check`": partial(check, solved),
    }


def _trick_solves(puzzle: Game, *, from_low_end: bool) -> bool:
    """In each slot, take the nearest number that the order and the boxed clues allow."""
    events = tuple(
        Seen(puzzle.me, (e.tile,)) if isinstance(e, Clue) and isinstance(e.question, Count) else e
        for e in puzzle.events
    )
    slots = possible(replace(puzzle, events=events), engine="count").slots
    taken = tuple((min if from_low_end else max)(slot.possible) for slot in slots)
    return taken == possible(puzzle, engine="count").solution


def _grades(yardstick: float) -> Iterator[Row]:
    for grade in ("hard", "tricky", "fiendish"):
        times = [seconds(partial(generate, seed, grade)) for seed in range(_PUZZLES_OF_A_GRADE)]
        puzzles = [generate(seed, grade) for seed in range(_PUZZLES_OF_A_GRADE)]
        solved = sum(any(_trick_solves(p, from_low_end=e) for e in (True, False)) for p in puzzles)
        measure = f"of {len(puzzles)} {grade} puzzles, those that the shortcut solves"
        # The shortcut must solve every hard one, or it is not being tried properly.
        wanted = len(puzzles) if grade == "hard" else 0
        yield Row(measure, str(solved), str(wanted), solved == wanted)
        measure = f"a {grade} puzzle made, the slowest of {len(times)} / the import"
        yield at_most(measure, max(times), yardstick, 0.5)


def rows() -> Iterator[Row]:
    rng = Random(0)
    generate(clues=5)  # The import is the yardstick, and is not counted twice.
    yield from _grades(import_seconds())
    hands = [[5 * rng.randrange(12) + first for first in range(1, 6)] for _ in range(_PUZZLES)]
    times = [seconds(partial(generate, n, solution=hand, clues=5)) for n, hand in enumerate(hands)]
    yield at_most(
        f"a puzzle for a random solution with 5 clues, median of {_PUZZLES} / the import",
        median(times),
        import_seconds(),
        5,
    )
    short, thresholds = _reading(1_000), gc.get_threshold()
    gc.set_threshold(100_000)  # As the command sets it.
    for name, long in _reading(10_000).items():
        yield at_most(f"10,000 events / 1,000: {name}", *side_by_side(long, short[name], 3), 13)
    gc.set_threshold(*thresholds)
