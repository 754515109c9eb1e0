"""`simulate`: plays many games between bots, and adds up the results."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from random import Random
from typing import Any, NamedTuple, TypeVar

from gotfive_solver._bots.dealer import Bot, check_seats
from gotfive_solver._bots.failures import raising_what_bots_raise
from gotfive_solver._bots.named import bot_name, check_bot, seated
from gotfive_solver._bots.referee import play_game
from gotfive_solver._errors import GotFiveError
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Clue, Guess
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.rule_words import rules_to_dict
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._simulation.workers import in_order, jobs_for
from gotfive_solver._text.in_notebooks import InNotebooks
from gotfive_solver._text.json_values import json_of
from gotfive_solver._text.message import tr
from gotfive_solver._text.short_repr import short_repr
from gotfive_solver._text.words import wrong_value

_TILES_PER_BATCH = 1_000

Result = TypeVar("Result")


Z_95 = 1.96
"""A figure is within this many standard errors of the truth, 19 times in 20."""


def wilson(wins: float, games: int) -> tuple[float, float]:
    """Wilson's interval for a rate. Where wins are split it is a little too wide."""
    square = Z_95**2
    middle = (wins + square / 2) / (games + square)
    spread = math.sqrt(max(wins * (games - wins), 0) / max(games, 1) + square / 4)
    margin = Z_95 * spread / (games + square)
    return (middle - margin if wins else 0.0), (middle + margin if wins < games else 1.0)


class Played(NamedTuple):
    """The outcome of one simulated game."""

    winners: tuple[int, ...]
    """The place of each winner in the list of strategies."""
    winning_seats: tuple[int, ...]
    rounds: int
    record: Game | None
    rows: list[dict[str, Any]]


@dataclass(frozen=True)
class Simulation(InNotebooks):
    """Who won the games that `simulate` played, and how long they lasted.

    A shared win is split between its winners, so a number of wins may be a fraction. A notebook
    shows the win rates and a chart of the lengths.

    Attributes:
        strategies: The bots' names, in the order in which you gave them.
        games: How many games were played.
        wins: How many games each bot won, in the order of `strategies`.
        seat_wins: How many games each seat won, from the seat that plays first.
        rounds: A dict from each length of game, in rounds, to how many games had that length.
        mean_rounds: The average length of a game, in rounds.
        rows: A dict for each seat of each game, ready for `pandas.DataFrame`. The keys are `game`,
            `seat`, `player`, `strategy`, `won`, `rounds`, `clues` and `wrong_guesses`.
        deck: The `Deck` that was played with.
    """

    strategies: tuple[str, ...]
    wins: tuple[float, ...]
    seat_wins: tuple[float, ...]
    rounds: dict[int, int]
    deck: Deck = BOXED
    rules: Rules = BOXED_RULES
    shared: int = 0
    rows: list[dict[str, Any]] = field(default_factory=list, repr=False)

    def __repr__(self) -> str:
        return short_repr(
            "Simulation",
            games=self.games,
            strategies=self.strategies,
            wins=tuple(round(won, 1) for won in self.wins),
        )

    @property
    def games(self) -> int:
        """How many games were played."""
        return sum(self.rounds.values())

    @property
    def mean_rounds(self) -> float:
        """The average length of a game, in rounds."""
        return sum(length * games for length, games in self.rounds.items()) / max(self.games, 1)

    @property
    def rounds_margin(self) -> float:
        """Half the width of the 95% interval of `mean_rounds`."""
        squares = sum((n - self.mean_rounds) ** 2 * games for n, games in self.rounds.items())
        return Z_95 * math.sqrt(squares / max(self.games * (self.games - 1), 1))

    def interval(self, wins: float) -> tuple[float, float]:
        """Give the range in which a true win rate is likely to lie.

        Args:
            wins: A number of wins, such as one from `wins` or `seat_wins`.

        Returns:
            The low and the high end of Wilson's 95% interval, each from 0 to 1.
        """
        return wilson(wins, self.games)

    def to_dict(self) -> dict[str, Any]:
        """Give the result as `simulate --json` prints it.

        Returns:
            A dict of plain values. It does not include `rows`.
        """
        house = rules_to_dict(self.rules)
        return {
            **json_of(self, "games strategies"),
            "deck": deck_summary(self.deck),
            **json_of(self, "wins seat_wins mean_rounds"),
            "win_intervals": [list(self.interval(wins)) for wins in self.wins],
            "seat_intervals": [list(self.interval(wins)) for wins in self.seat_wins],
            "rounds": [{"rounds": n, "games": games} for n, games in self.rounds.items()],
            **({"rules": house, "shared_wins": self.shared / max(self.games, 1)} if house else {}),
        }


def deck_summary(deck: Deck) -> dict[str, Any]:
    return {"colours": list(deck.colours), "tiles": len(deck.tiles)}


def including(totals: Simulation, game: Played) -> Simulation:
    rounds = {**totals.rounds, game.rounds: totals.rounds.get(game.rounds, 0) + 1}
    return replace(
        totals,
        wins=_with_win(totals.wins, game.winners),
        seat_wins=_with_win(totals.seat_wins, game.winning_seats),
        rounds=dict(sorted(rounds.items())),
        shared=totals.shared + (len(game.winners) > 1),
    )


def _with_win(wins: tuple[float, ...], winners: tuple[int, ...]) -> tuple[float, ...]:
    share = 1 / len(winners) if len(winners) > 1 else 1
    return tuple(won + share if index in winners else won for index, won in enumerate(wins))


def expert_caveat(strategies: Sequence[str], deck: Deck, rules: Rules) -> str | None:
    if "expert" not in strategies or not rules_to_dict(rules, deck):
        return None
    return tr("The expert was fitted to the boxed rules, and may play other rules less well.")


def dice_of(seed: int, number: int) -> tuple[Random, Random]:
    """Two random generators for one game: one deals, and the other makes the bots' choices.

    Every game has its own deal, since repeating a deal would make the intervals too narrow.
    """
    return Random(f"deal {seed} {number}"), Random(f"choices {seed} {number}")


@lru_cache(maxsize=32)
def shared_deck(deck: Deck) -> Deck:
    """Returns one object for all equal decks.

    A worker gets a new copy of the deck with each task, which caches would compare tile by tile.
    """
    return BOXED if deck == BOXED else deck


def each_game(
    play: Callable[[int], Result],
    games: int,
    jobs: int | None,
    tiles: int,
    bots: Sequence[str | Bot],
) -> Generator[Result, None, None]:
    """Yields `play(number)` for each game in order, using several processes if it can.

    `tiles` measures the work of one game, and so sets how many games go in a batch.
    """
    size = max(_TILES_PER_BATCH // tiles, 1)
    # A copy of a bot would forget what it learns.
    jobs = min(jobs_for(jobs), games // size) if all(isinstance(bot, str) for bot in bots) else 1
    if jobs <= 1:
        for number in range(games):  # `map` would take a StopIteration for the end.
            yield play(number)
        return
    batches = (range(start, min(start + size, games)) for start in range(0, games, size))
    with closing(in_order(partial(_batch, play), batches, jobs)) as finished:
        for results, error in finished:
            yield from results
            if error:
                raise error


def _batch(
    play: Callable[[int], Result], numbers: range
) -> tuple[list[Result], GotFiveError | None]:
    """An error is returned, since joblib would raise it ahead of the games before it."""
    results = []
    try:
        for number in numbers:
            results.append(play(number))
    except GotFiveError as error:
        return results, error
    return results, None


@dataclass(frozen=True)
class Match:
    """A series of games between the same bots. The seed and a game's number fix its deal."""

    strategies: tuple[str | Bot, ...]
    seed: int
    deck: Deck
    rules: Rules = BOXED_RULES
    keep_records: bool = False

    def __post_init__(self) -> None:
        for bot in self.strategies:
            check_bot(bot, "strategies")
        check_seats(self.deck, len(self.strategies), self.rules)

    def no_games(self) -> Simulation:
        names, zeros = tuple(map(bot_name, self.strategies)), (0,) * len(self.strategies)
        return Simulation(names, zeros, zeros, {}, self.deck, self.rules)

    def games(self, count: int, jobs: int | None) -> Generator[Played, None, None]:
        return each_game(self._game, count, jobs, len(self.deck.tiles), self.strategies)

    def _game(self, number: int) -> Played:
        deck, players = shared_deck(self.deck), len(self.strategies)
        places = [(seat + number) % players for seat in range(players)]
        deal, choices = dice_of(self.seed, number)
        bots = seated((self.strategies[place] for place in places), choices)
        title = tr("game {n}", n=number + 1)
        game, seats, rounds = play_game(deck, bots, deal, self.rules, title=title)
        record = None
        if self.keep_records:
            noted = (
                replace(p, note=bot_name(bot)) for p, bot in zip(game.players, bots, strict=True)
            )
            record = replace(game, players=tuple(noted), me=game.names[seats[0]])
        clues = Counter(e.player for e in game.events if isinstance(e, Clue))
        wrong = Counter(e.player for e in game.events if isinstance(e, Guess) and not e.answer)
        rows = [
            {
                "game": number + 1,
                "seat": seat + 1,
                "player": places[seat] + 1,
                "strategy": bot_name(bots[seat]),
                "won": (seat in seats) / len(seats),
                "rounds": rounds,
                "clues": clues[name],
                "wrong_guesses": wrong[name],
            }
            for seat, name in enumerate(game.names)
        ]
        return Played(tuple(places[seat] for seat in seats), seats, rounds, record, rows)


def simulate(
    strategies: Sequence[str | Bot],
    games: int = 1000,
    *,
    seed: int = 0,
    deck: Deck = BOXED,
    rules: Rules | None = None,
    jobs: int | None = None,
    on_game: Callable[[Game], object] | None = None,
) -> Simulation:
    """Play many games between bots, and count who wins.

    Each game has its own deal, and the bots move round one seat from game to game.

    Args:
        strategies: A bot for each player, at least two. Each is a `Bot` of your own, or one of the
            names `"random"`, `"casual"`, `"cautious"`, `"greedy"` and `"expert"`.
        games: How many games to play.
        seed: Fixes the deals, and the random choices of the bots that you gave by name. It does not
            fix any random choices that your own bot makes.
        deck: The tiles to use, from `load_deck` or `parse_deck`. By default it is the boxed deck.
        rules: The house rules to play by. By default they are the boxed rules.
        jobs: How many processes to use, which never changes the result. By default it is the
            `n_jobs` of `joblib.parallel_config`, or else 1. With more than 1, a script needs the
            usual `if __name__ == "__main__"` guard. A bot of your own always plays in the calling
            process.
        on_game: A function that is called with each finished `Game`. That game has every player's
            tiles, each bot's name as its player's `note`, and the first winner as `me`.

    Returns:
        The wins of each bot and of each seat, and the lengths of the games.

    Raises:
        InvalidInput: A name is unknown, the deck can't seat so many players, or your bot made an
            illegal move.
        TooLarge: The deck is too large for its kinds of clue, or a worker process was lost.
        Exception: A bot of your own raised it. A note on the exception names the game and the bot.

    Examples:
        >>> from gotfive_solver import simulate
        >>> result = simulate(["greedy", "random"], games=10)
        >>> result.games, len(result.rows)
        (10, 20)
        >>> result.wins[0] > result.wins[1]
        True
    """
    if not (on_game is None or callable(on_game)):
        raise wrong_value("on_game", tr("a function"), repr(on_game))
    match = Match(tuple(strategies), seed, deck, rules or BOXED_RULES, bool(on_game))
    totals, rows = match.no_games(), []
    with raising_what_bots_raise(), closing(match.games(games, jobs)) as played:
        for game in played:
            if on_game and game.record:
                on_game(game.record)
            totals = including(totals, game)
            rows += game.rows
    return replace(totals, rows=rows)
