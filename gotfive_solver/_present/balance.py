"""`balance`, which compares variants of the game, and its result."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

from gotfive_solver._bots.dealer import Bot
from gotfive_solver._bots.failures import raising_what_bots_raise
from gotfive_solver._bots.named import bot_name
from gotfive_solver._errors import TooLarge
from gotfive_solver._formats.write_sheet import dump_rows
from gotfive_solver._game.arguments import checks_arguments
from gotfive_solver._present.balance_finding import Finding, findings, real_differences, shortfall
from gotfive_solver._present.balance_plots import bar_plots, scatter
from gotfive_solver._present.balance_report import Report
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._simulation.choice import Ranking, wanted_rounds
from gotfive_solver._simulation.comparison import FEWEST_GAMES, compare
from gotfive_solver._simulation.measures import Deal, Results, Sweep
from gotfive_solver._simulation.simulation import deck_summary, expert_caveat
from gotfive_solver._simulation.variants import Variant, typed_value, variants_of
from gotfive_solver._text.in_notebooks import InNotebooks
from gotfive_solver._text.json_values import json_of
from gotfive_solver._text.languages import named_language
from gotfive_solver._text.message import joined, tr
from gotfive_solver._text.short_repr import short_repr
from gotfive_solver._text.words import wrong_value

_NEVER_GAMBLE = ("random", "cautious", "greedy")
_PACES = ("greedy", "casual", "random")
_MOST_TIMED = 300
"""So many games give a length to about a quarter of a round."""


class Balance(InNotebooks):
    """How fair and how long each variant of the game is, as `balance` measured it.

    A notebook shows the finding and a table of the variants. Each variant has these attributes:

    - `settings`: a dict of the keys that were varied, with this variant's values.
    - `seat_shares` and `seat_intervals`: each seat's share of the wins, and its 95% interval.
    - `seat_gap`: the best seat's share less the worst seat's. The fairest has the smallest gap.
    - `mean_rounds`: the average length of a game.
    - `shared_wins`: the share of the games that had several winners.
    - `clue_shares`: for each kind of clue, its share of all the clues.
    - `clue_bits`: for each kind, how much one clue told on average. One bit halves the hands.
    - `lead_changes`: how often the lead changes in an average game.
    - `skill`: the share of the games that the strategy wins against `casual` players, or None.

    Attributes:
        variants: The figures of each variant. The first key of `vary` changes slowest.
        games: How many games each variant played.
        fairest: A list of the variants with the smallest seat gap, whatever their length. It has
            one for each number of players, unless only `players` was varied.
        chosen: The fairest variant within half a round of the length that you asked for, or None if
            there is none. If you asked for no length, it is the fairest of all.
        rounds_by_strategy: A dict of the chosen variant's average length, when each of several
            strategies plays it. It is empty if no variant is chosen.
        games_needed: About how many games would settle which variant is fairest, or None if these
            games are enough.
        verdicts: The findings, in words.
        summary: One text with the findings, and the differences that chance can't explain.
        notes: Sentences that warn of a strategy which does not suit the rules.
    """

    def __init__(
        self,
        sweep: Sweep,
        deals: Sequence[Deal],
        deck: Deck,
        title: str | None = None,
        rounds: float | None = None,
    ) -> None:
        self.strategy, self.seed = bot_name(sweep.strategy), sweep.seed
        self.deck, self.title, self.rounds = deck, title, rounds
        self.variants = sweep.results(deals)
        self.games = self.variants[0].games if self.variants else 0
        # Only built-in strategies play from here on. A user's bot is let go, as it may not pickle.
        self._sweep = replace(sweep, strategy=_PACES[0])
        self._comparisons = compare(self.variants) if self.games else []
        self._ranking = Ranking(self.variants, rounds)
        self._lengths = {
            choice.best: {self.strategy: choice.best.mean_rounds}
            for choice in self._ranking.choices
        }

    def _timings(self) -> list[tuple[Results, str]]:
        return [(best, name) for best in self._lengths for name in _PACES if name != self.strategy]

    @property
    def games_to_time(self) -> int:
        return len(self._timings()) * min(self.games, _MOST_TIMED)

    def time_games(self, jobs: int | None) -> Generator[None, None, None]:
        # Finds how long the chosen variants take with other strategies. Yields after each game.
        games = min(self.games, _MOST_TIMED)
        for best, strategy in self._timings():
            played, rounds = self._sweep.played_by(strategy, best.variant, games, jobs), 0
            # The finding stands without a strategy that can't play this deck.
            with suppress(TooLarge), closing(played):
                for game in played:
                    rounds += game.rounds
                    yield
                self._lengths[best][strategy] = rounds / games

    @property
    def fairest(self) -> list[Results]:
        """The variant with the smallest gap between seats, for each number of players."""
        return [comparison.fairest for comparison in self._comparisons]

    @property
    def chosen(self) -> Results | None:
        """The fairest variant within half a round of `rounds`, or of all if that wasn't given."""
        return self._ranking.chosen

    @property
    def rounds_by_strategy(self) -> dict[str, float]:
        """The length of the chosen variant, with each of several strategies in every seat."""
        return dict(self._lengths[self.chosen]) if self.chosen else {}

    @property
    def games_needed(self) -> int | None:
        """How many games would do, if these are too few."""
        return need.games if (need := self._ranking.need) and need.games > self.games else None

    def _findings(self) -> list[Finding]:
        return findings(self._ranking, self._lengths)

    @property
    def verdicts(self) -> list[str]:
        """The findings in words, and a warning if the games are too few to trust them."""
        found: list[str] = [joined([each.answer, *each.reasons]) for each in self._findings()]
        doubt = shortfall(self._ranking)
        return [*doubt, *found] if self.games < FEWEST_GAMES else [*found, *doubt]

    @property
    def differences(self) -> list[str]:
        return real_differences(self._comparisons)

    @property
    def summary(self) -> str:
        """One text with the findings, and the differences that chance can't explain."""
        return joined([*self.verdicts, *self.differences])

    @property
    def notes(self) -> list[str]:
        """Sentences that warn of a strategy which does not suit the rules."""
        variants = [results.variant for results in self.variants]
        caveats = (expert_caveat([self.strategy], each.deck, each.rules) for each in variants)
        notes = list(dict.fromkeys(filter(None, caveats)))
        if self.strategy in _NEVER_GAMBLE and any(each.rules.guesses > 1 for each in variants):
            notes.append(
                tr(
                    "The strategy {strategy} guesses only when it is certain, so it makes no use "
                    "of spare guesses. Try casual or expert.",
                    strategy=self.strategy,
                )
            )
        return notes

    def __repr__(self) -> str:
        return short_repr("Balance", variants=len(self.variants), games=self.games)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Balance):
            return NotImplemented
        return self.variants == other.variants and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.strategy, self.seed, *self.variants))

    def to_dict(self) -> dict[str, Any]:
        """Give the result as `balance --json` prints it.

        Returns:
            A dict of plain values. It names a variant by its place in `variants`, from 0.
        """
        index = self.variants.index
        return {
            **json_of(self, "title games strategy seed rounds"),
            "deck": deck_summary(self.deck),
            **json_of(self, "variants"),
            "chosen": index(self.chosen) if self.chosen else None,
            **json_of(self, "rounds_by_strategy games_needed"),
            "fairest": [
                {"variant": index(each.fairest), "as_fair": list(map(index, each.as_fair))}
                for each in self._comparisons
            ],
            "differences": [
                {"variant": index(variant), "baseline": index(baseline), "real": real}
                for each in self._comparisons
                for variant, baseline, real in each.differences
            ],
            **json_of(self, "summary notes"),
        }

    def to_csv(self) -> str:
        """Give the figures for a spreadsheet.

        Returns:
            The text of a CSV file, with a row for each variant.
        """
        rows = [dict(_cells(results)) for results in self.variants]
        if self.strategy == "casual":
            rows = [{key: row[key] for key in row if key != "skill"} for row in rows]
        widest_first = sorted(rows, key=len, reverse=True)
        header = list(dict.fromkeys(key for row in widest_first for key in row))
        return dump_rows(header, ([row.get(key) for key in header] for row in rows))

    def report(self, command: str | None = None) -> Report:
        # The words and tables that a terminal, a notebook and the HTML report all show.
        return Report(
            self.title or tr("Which variant is fairest?"),
            self._findings(),
            [*shortfall(self._ranking), *self.notes],
            self.differences,
            self._ranking,
            self.strategy,
            self.seed,
            command,
        )

    @checks_arguments
    def to_html(self, language: str = "en", *, command: str | None = None) -> str:
        """Give the whole report, with its plots.

        Args:
            language: `"en"` for English, or `"fr"` for French.
            command: A command that repeats these games, to show in the report. By default none is
                shown.

        Returns:
            The text of a web page that needs no other file.

        Raises:
            InvalidInput: The language is unknown.
        """
        from gotfive_solver._present.rendering import templates

        template = templates(named_language(language)).get_template("balance.html")
        report = self.report(command)
        return template.render(
            report=report, scatter=scatter(self._ranking), plots=bar_plots(report)
        )


def balance(
    vary: Mapping[str, Iterable[object]] | None = None,
    games: int = 1000,
    *,
    players: int = 2,
    strategy: str | Bot = "greedy",
    seed: int = 0,
    deck: Deck = BOXED,
    rules: Rules | None = None,
    skill: bool = True,
    jobs: int | None = None,
    title: str | None = None,
    rounds: float | None = None,
) -> Balance:
    """Compare variants of the game, to find which gives every seat the fairest chance.

    Bots play every variant on the same deals.

    Args:
        vary: A dict from each setting to a list of the values to try. A setting is an argument of
            `Rules`, or `"players"`, `"colours"`, `"per_colour"` or `"max_points"`. Every
            combination is a variant. By default one game is measured, with nothing varied.
        games: How many games each variant plays.
        players: How many players there are, unless `vary` has `"players"`.
        strategy: Who plays in every seat: the name of a built-in bot, or a `Bot` of your own.
        seed: Fixes the deals, and the random choices of the built-in bots.
        deck: The deck that the variants start from. By default it is the boxed deck.
        rules: The rules that the variants start from. By default they are the boxed rules.
        skill: Whether to measure how often the strategy beats `casual` players. Those games are
            over half of the work.
        jobs: How many processes to use, which never changes the result. By default it is the
            `n_jobs` of `joblib.parallel_config`, or else 1. With more than 1, a script needs the
            usual `if __name__ == "__main__"` guard. A bot of your own always plays in the calling
            process.
        title: The title of the report.
        rounds: The length of game that you want, in rounds. Only a variant within half a round of
            it is then chosen.

    Returns:
        The figures of each variant, and which variant is fairest.

    Raises:
        InvalidInput: A setting is unknown, a variant can't be played, or your bot made an illegal
            move.
        TooLarge: There are over 100 variants, a deck is too large for its kinds of clue, or a
            worker process was lost.
        Exception: A bot of your own raised it. A note on the exception names the game and the bot.

    Examples:
        >>> from gotfive_solver import balance
        >>> result = balance({"equal_turns": [False, True]}, games=10)
        >>> [variant.settings for variant in result.variants]
        [{'equal_turns': False}, {'equal_turns': True}]
    """
    if games < 1:
        raise wrong_value("games", tr("at least {number}", number=1), games)
    rounds = wanted_rounds(rounds, "rounds")
    variants = variants_of(vary or {}, Variant({}, players, deck, rules or BOXED_RULES))
    sweep = Sweep(variants, strategy, int(seed), skill)
    with raising_what_bots_raise():
        result = Balance(sweep, list(sweep.deals(games, jobs)), deck, title, rounds)
    for _ in result.time_games(jobs):
        pass
    return result


def _cells(results: Results) -> Iterator[tuple[str, object]]:
    for key, value in results.settings.items():
        yield key, value if type(value) is int else typed_value(value)
    yield "games", results.games
    for key, value in results.to_dict().items():
        if isinstance(value, float):
            yield key, round(value, 4)
    for seat, share in enumerate(results.seat_shares, 1):
        low, high = results.seat_intervals[seat - 1]
        for suffix, value in [("", share), ("_low", low), ("_high", high)]:
            yield f"seat_{seat}{suffix}", round(value, 4)
    for kind, bits in results.clue_bits.items():
        yield f"{kind}_share", round(results.clue_shares[kind], 4)
        yield f"{kind}_bits", bits and round(bits, 4)
