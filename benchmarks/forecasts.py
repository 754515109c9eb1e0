"""Whether advice's chances come true, when the expert follows it."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from benchmarks.matches import Match, Outcome, outcomes
from benchmarks.measure import Row
from gotfive_solver._bots.expert.race_model import OPPONENTS

GAMES = 2_000
TABLE_SIZES = (2, 2, 3, 4)
MOST_ERROR = 0.05
FEWEST_MOMENTS = 200


def match_against(against: str | None) -> Match:
    return Match(tuple((against or "mix",) * (size - 1) for size in TABLE_SIZES), against)


def _row(measure: str, by_game: list[tuple[list[float], bool]]) -> Row:
    """The moments of one game share its outcome, so the interval counts games."""
    counts = np.array([len(said) for said, _ in by_game])
    said = np.array([sum(said) for said, _ in by_game])
    errors = counts * [is_won for _, is_won in by_game] - said
    moments = int(counts.sum())
    if not moments:
        return Row(measure, "no moment")
    forecast, error = said.sum() / moments, errors.sum() / moments
    margin = 1.96 * np.linalg.norm(errors - counts * error) / moments
    result = f"said {forecast:.1%}, won {forecast + error:.1%} ± {100 * margin:.1f} ({moments:,})"
    if moments < FEWEST_MOMENTS:
        return Row(measure, result)
    return Row(measure, result, f"within {100 * MOST_ERROR:g} points", abs(error) <= MOST_ERROR)


def rows_of(name: str, games: list[Outcome]) -> Iterator[Row]:
    for fifth in range(5):
        by_game = [
            ([said for said in game.forecasts if min(int(5 * said), 4) == fifth], game.is_won)
            for game in games
        ]
        yield _row(f"{name}, {20 * fifth}% to {20 * fifth + 20}%", by_game)
    yield _row(f"{name}, gambles", [([game.gamble], game.is_won) for game in games if game.gamble])


def rows() -> Iterator[Row]:
    for against in (None, *OPPONENTS):
        name = f"`{against}`" if against else "the mix"
        yield from rows_of(name, outcomes(match_against(against), GAMES))
