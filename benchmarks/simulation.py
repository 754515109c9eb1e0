"""Times simulated games between bots, and the gain from a second core."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Row, command, default_enumeration, side_by_side
from gotfive_solver import simulate

_GAMES = 40
_GAMES_FOR_TWO_CORES = 6_000


def rows() -> Iterator[Row]:
    for table, most in [("greedy,greedy", 0.025), ("expert,cautious", 2), ("expert,expert", 2)]:
        playing = partial(simulate, table.split(","), _GAMES)
        taken, listing = side_by_side(playing, default_enumeration, 5)
        ratio, times = (
            taken / _GAMES / listing,
            f"{taken / _GAMES * 1000:.1f} ms / {listing * 1000:.0f} ms",
        )
        name = f"a game of `{table}` / the enumeration"
        yield Row(name, f"{ratio:.3f} ({times})", f"at most {most:g}", ratio <= most)
    arguments = ["simulate", "--strategies", "greedy,greedy", "--games", _GAMES_FOR_TWO_CORES]
    one, two = side_by_side(command(*arguments, "--jobs", 1), command(*arguments, "--jobs", 2), 3)
    result = f"{one / two:.2f} ({one:.1f} s / {two:.1f} s)"
    yield Row("`--jobs 1` / `--jobs 2`", result, "at least 1.7", one / two >= 1.7)
