"""Compares the advice's chances to win with the games that the expert bot wins by following it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from benchmarks.matches import STYLE_GAMES, Match, Outcome, outcomes
from benchmarks.measure import Row
from benchmarks.styles import FALLIBLE, SAYING_NOTHING, STYLES
from gotfive_solver._bots.expert.race_model import BOTS, HELPED

BOT_GAMES = 300
MOST_ERROR, MOST_ERROR_IF_PLAY_SAYS_NOTHING = 0.08, 0.15
MOST_ERROR_IN_A_BAND = 0.05
BANDS = ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1))


class Tally(NamedTuple):
    """The mean chance that the advice gave, and the share won, over `moments` forecasts.

    `margin` is half the width of the 95% interval of their difference.
    """

    said: float
    won: float
    margin: float
    moments: int

    def __str__(self) -> str:
        won = f"won {self.won:.1%} ± {100 * self.margin:.1f}"
        return f"said {self.said:.1%}, {won} ({self.moments:,})" if self.moments else "none"


def _tally(by_game: list[tuple[list[float], bool]]) -> Tally:
    """Sums up forecasts. Those of one game share its outcome, so the interval counts games."""
    counts = np.array([len(said) for said, _ in by_game])
    said = np.array([sum(said) for said, _ in by_game])
    errors = counts * [is_won for _, is_won in by_game] - said
    if not (moments := int(counts.sum())):
        return Tally(0, 0, 0, 0)
    forecast, error = said.sum() / moments, errors.sum() / moments
    margin = 1.96 * np.linalg.norm(errors - counts * error) / moments
    return Tally(forecast, forecast + error, float(margin), moments)


def _forecasts(name: str, games: list[Outcome], low: float = 0, high: float = 1) -> Row:
    tally = _tally(
        [([f for f in game.forecasts if low < f <= high], game.is_won) for game in games]
    )
    most = MOST_ERROR if (low, high) == (0, 1) else MOST_ERROR_IN_A_BAND
    target = f"within {100 * most:g} points"
    return Row(f"{name}: forecasts", str(tally), target, abs(tally.said - tally.won) <= most)


def _gambles(name: str, games: list[Outcome], most: float | None) -> Row:
    tally = _tally([([game.gamble] if game.gamble else [], game.is_won) for game in games])
    if most is None:
        return Row(f"{name}: gambles", str(tally))
    target = f"at most {100 * most:g} over"
    return Row(f"{name}: gambles", str(tally), target, tally.said - tally.won <= most)


def rows() -> Iterator[Row]:
    for style in STYLES:
        most = MOST_ERROR_IF_PLAY_SAYS_NOTHING if style in SAYING_NOTHING else MOST_ERROR
        for count, word in ((1, "one"), (3, "three")):
            games = outcomes(Match(style, count), STYLE_GAMES)
            yield _forecasts(f"against {word} {style}", games)
            yield _gambles(f"against {word} {style}", games, most)
    matches = [Match(style, count) for style in FALLIBLE for count in (1, 3)]
    games = [game for match in matches for game in outcomes(match, STYLE_GAMES)]
    yield _gambles("the first four styles", games, MOST_ERROR)
    for low, high in BANDS:
        yield _forecasts(f"the first four styles, {low:.0%} to {high:.0%}", games, low, high)
    others = [Match(style, count) for style in STYLES if style not in FALLIBLE for count in (1, 3)]
    games = [game for match in others for game in outcomes(match, STYLE_GAMES)]
    for low, high in BANDS:
        yield _forecasts(f"the last three styles, {low:.0%} to {high:.0%}", games, low, high)
    for bot in BOTS:
        games = outcomes(Match(bot, 1, against=bot), BOT_GAMES)
        yield _forecasts(f"`--against {bot}`", games)
        yield _gambles(f"`--against {bot}`", games, None)
    yield from _helped_rows()


def _helped_rows() -> Iterator[Row]:
    for count, bot in ((2, "greedy"), (1, "expert"), (2, "expert"), (3, "expert")):
        games = outcomes(Match(bot, count, against=HELPED), BOT_GAMES)
        yield _forecasts(f"`--against helped`, facing {count} `{bot}`", games)
        yield _gambles(f"`--against helped`, facing {count} `{bot}`", games, None)
