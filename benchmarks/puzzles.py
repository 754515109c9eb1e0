"""The designer's tools: puzzles to order, and how reading and checking grow with a file."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from statistics import median

from benchmarks.measure import Row, at_most, import_seconds, seconds, side_by_side
from gotfive_solver import InvalidInput, check, dump_game, generate, parse_game

_PUZZLES = 50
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


def rows() -> Iterator[Row]:
    rng = Random(0)
    generate(clues=5)  # The import is the yardstick, and is not counted twice.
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
        row = at_most(f"10,000 events / 1,000: {name}", *side_by_side(long, short[name], 3), 13)
        yield row._replace(target="about 10 (13 passes)")
    gc.set_threshold(*thresholds)
