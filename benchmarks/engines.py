"""Times the two engines (the counter and CP-SAT) as library calls, and on very long games."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from benchmarks.measure import EXAMPLES, Row, at_most, default_enumeration, side_by_side
from gotfive_solver import Contradiction, Game, Guess, hands, load_game, parse_game, possible
from gotfive_solver._engines.engine import EngineName

_CALLS = 200


def _long_record(events: int) -> str:
    cycle = [
        {"type": "seen", "tiles": [47, 53]},
        {"type": "interval", "tile": 30, "gap": 2},
        {"type": "points", "tile": 12, "slot": 3, "match": True},
        {"type": "guess", "tiles": [1, 2, 43, 44, 45], "correct": False},
    ]
    players = [{"name": "Ana", "colours": "gpbro"}]
    return json.dumps({"players": players, "events": cycle * (events // len(cycle))})


def _repeats(count: int) -> Game:
    events = [{"type": "seen", "tiles": [3] * count}, {"type": "interval", "tile": 6, "gap": 5}]
    return parse_game({"players": [{"name": "Ana", "colours": "gpbro"}], "events": events})


def _wrong_guesses(count: int) -> Game:
    """A game in which each of `count` possible hands has been guessed wrongly, so none fits."""
    colours = list("abcd")
    numbers = range(30 + count // 1_000)
    tiles = [{"number": n, "colour": colours[n // 10], "points": 1} for n in numbers]
    game = parse_game({"deck": {"tiles": tiles}, "players": [{"name": "Ana", "colours": colours}]})
    return game.with_events(*(Guess("Ana", hand, False) for hand in hands(game).list))


def _diagnose(game: Game) -> None:
    with suppress(Contradiction):
        possible(game, engine="count")
        raise RuntimeError("a hand fits")


def _read_and_count(text: str, engine: EngineName) -> None:
    possible(parse_game(text), engine=engine)


def rows() -> Iterator[Row]:
    widest = load_game(EXAMPLES / "smallest.json")
    counting, listing = side_by_side(
        lambda: [possible(widest, engine="count") for _ in range(_CALLS)], default_enumeration
    )
    faster = listing / (counting / _CALLS)
    yield Row(
        "the enumeration / `possible()` on the counter",
        f"{faster:,.0f} ({listing * 1000:.0f} ms / {counting / _CALLS * 1000:.2f} ms)",
        "at least 300",
        faster >= 300,
    )
    engines: tuple[EngineName, ...] = ("count", "cp-sat")
    for engine in engines:
        long, short = (partial(_read_and_count, _long_record(n), engine) for n in (10_000, 1_000))
        yield at_most(f"10,000 events / 1,000, on `{engine}`", *side_by_side(long, short, 5), 11)
    for measure, record in [("sightings of one tile", _repeats), ("wrong guesses", _wrong_guesses)]:
        long, short = (partial(_diagnose, record(n)) for n in (10_000, 1_000))
        name = f"no hand fits, after 10,000 {measure} / 1,000"
        yield at_most(name, *side_by_side(long, short, 5), 13)
