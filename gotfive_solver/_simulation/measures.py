"""Playing the games that `balance` compares, and measuring them: wins by seat, length and more.

A *variant* is one version of the game: its rules, its deck and its number of players.
"""

from __future__ import annotations

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gotfive_solver._bots.baselines import GREEDY
from gotfive_solver._bots.dealer import Bot, Dealer
from gotfive_solver._bots.named import StrategyBot, check_bot, seated
from gotfive_solver._bots.position import Position
from gotfive_solver._bots.referee import play_game
from gotfive_solver._engines.batch_counter import Floats
from gotfive_solver._game.record import Clue, Draw, Event
from gotfive_solver._rules.questions import KINDS
from gotfive_solver._rules.rule_words import rules_to_dict
from gotfive_solver._rules.rules import Rules
from gotfive_solver._simulation.simulation import (
    Z_95,
    Match,
    Played,
    deck_summary,
    dice_of,
    each_game,
    shared_deck,
    wilson,
)
from gotfive_solver._simulation.variants import Variant
from gotfive_solver._text.json_values import json_of
from gotfive_solver._text.message import tr

_SINGLE_FIGURES = 4


def measure(
    variant: Variant, strategy: str | Bot, seed: int, number: int, *, with_skill: bool
) -> list[float]:
    """One deal, as a row of the table that `Results` reads."""
    deck, rules, seats = shared_deck(variant.deck), _sorted(variant.rules), range(variant.players)
    title = tr("game {n}", n=number + 1)
    if variant.settings:
        title = tr("game {n} with {variant}", n=number + 1, variant=variant.name)
    deal, choices = dice_of(seed, number)
    bots = seated([strategy for _ in seats], choices)
    watcher = _Watcher(bots, [kind.kind for kind in variant.rules.kinds_for(deck)])
    game, winners, rounds = play_game(deck, bots, deal, rules, watcher.see, title)
    watcher.note_lead([game.names[seat] for seat in winners])
    skill = math.nan
    if with_skill:
        mine, skilled = number % variant.players, winners
        if strategy != "casual":  # Otherwise it is the game that was just played.
            deal, choices = dice_of(seed, number)
            bots = seated([strategy if seat == mine else "casual" for seat in seats], choices)
            skilled = play_game(deck, bots, deal, rules, title=title).winning_seats
        skill = (mine in skilled) / len(skilled)
    return [
        *(rounds, len(winners) > 1, watcher.lead_changes, skill),
        *((seat in winners) / len(winners) for seat in seats),
        *watcher.clues.values(),
        *watcher.bits.values(),
        *watcher.credit.values(),
    ]


def _sorted(rules: Rules) -> Rules:
    """Bots break ties by the order of the kinds, and how those were typed must change nothing."""
    order = [*KINDS, *sorted(rules.kinds)]
    return replace(rules, clues=tuple(sorted(rules.clues, key=lambda k: order.index(k.kind))))


class _Watcher:
    """Watches one game, and counts the clues of each kind, their bits, and the changes of lead.

    The leader is the player with the fewest hands left at the end of a round.
    """

    def __init__(self, bots: Sequence[Bot], kinds: Sequence[str]) -> None:
        # A built-in bot has each position at hand already.
        self._bots = bots
        self._counters = [b if isinstance(b, StrategyBot) else StrategyBot(GREEDY) for b in bots]
        self.clues = dict.fromkeys(kinds, 0)
        self.bits = dict.fromkeys(kinds, 0.0)
        self.credit = dict.fromkeys(kinds, 0.0)
        """Like `clues`, but each clue is split between the kinds that its bot rated equally."""
        self.lead_changes = 0
        self._leader: str | None = None
        self._before: Position
        """The position of the player who is about to ask."""

    def see(self, dealer: Dealer, event: Event | None) -> None:
        state, names = dealer.state, dealer.state.game.names

        def position(name: str) -> Position:
            return self._counters[names.index(name)].position(dealer.view(name))

        if isinstance(event, Clue):
            bot, asked = self._bots[names.index(event.player)], event.question
            kind, tied = asked.kind, {asked.kind}
            if isinstance(bot, StrategyBot):
                tied = bot.strategy.tied_kinds(self._before, asked)
            self.bits[kind] += math.log2(self._before.hands / position(event.player).hands)
            self.clues[kind] += 1
            for each in tied:
                self.credit[each] += 1 / len(tied)
        if dealer.due and dealer.due.step == "ask":
            self._before = position(state.turn)
        if (
            isinstance(event, (Draw, Clue))
            and not (state.has_drawn or state.is_over or state.last_guessers)
            and names.index(state.turn) <= names.index(event.player)
        ):
            left = {name: position(name).hands for name in state.still_in(names[0])}
            self.note_lead([name for name in left if left[name] == min(left.values())])

    def note_lead(self, ahead: Sequence[str]) -> None:
        """A leader who is only caught up with keeps the lead."""
        if self._leader not in ahead:
            self.lead_changes += self._leader is not None
            self._leader = ahead[0] if len(ahead) == 1 else None


class Results:
    """One variant's statistics over all its games. A shared win is split between its winners."""

    def __init__(self, variant: Variant, table: Floats) -> None:
        """`table` has a row from `measure` for each deal."""
        self.variant, self.settings, self.name = variant, variant.settings, variant.name
        self.games = games = len(table)
        rounds, shared, lead_changes, skill = table.T[:_SINGLE_FIGURES]
        self.wins, clues = np.split(table.T[_SINGLE_FIGURES:], [variant.players])
        """[seat, deal]"""
        self.by_deal = {
            "first_seat": self.wins[0],
            "mean_rounds": rounds,
            "lead_changes": lead_changes,
            "skill": skill,
        }

        self.seat_shares: list[float] = self.wins.mean(1).tolist()
        self.seat_intervals = [wilson(wins, games) for wins in self.wins.sum(1).tolist()]
        self.seat_gap = max(self.seat_shares) - min(self.seat_shares)
        self.mean_rounds, self.rounds_margin = _mean_and_margin(rounds)
        self.lead_changes, self.lead_changes_margin = _mean_and_margin(lead_changes)
        self.shared_wins = float(shared.mean())
        self.skill = None if math.isnan(skill[0]) else float(skill.mean())
        self.skill_interval = None if self.skill is None else wilson(self.skill * games, games)

        kinds = [kind.kind for kind in variant.rules.kinds_for(variant.deck)]
        asked, told, credits = clues.sum(1).reshape(3, -1).tolist()
        self.clue_shares: dict[str, float] = {}
        self.clue_bits: dict[str, float | None] = {}
        for kind, count, bits, credit in zip(kinds, asked, told, credits, strict=True):
            self.clue_shares[kind] = credit / max(sum(asked), 1)
            self.clue_bits[kind] = bits / count if count else None

    def __repr__(self) -> str:
        return f"<Results of {self.games} games: {self.name}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Results):
            return NotImplemented
        is_alike = (self.variant, self.games) == (other.variant, other.games)
        return self is other or (is_alike and self.to_dict() == other.to_dict())

    def __hash__(self) -> int:
        return hash((self.name, self.games))

    def to_dict(self) -> dict[str, Any]:
        rules = rules_to_dict(self.variant.rules)
        return (
            {"settings": self.settings, "players": self.variant.players, "rules": rules}
            | {"deck": deck_summary(self.variant.deck)}
            | json_of(self, "seat_shares seat_intervals seat_gap mean_rounds rounds_margin")
            | json_of(self, "shared_wins clue_shares clue_bits lead_changes lead_changes_margin")
            | json_of(self, "skill skill_interval")
        )


def _mean_and_margin(values: Floats) -> tuple[float, float]:
    return float(values.mean()), Z_95 * float(values.std()) / math.sqrt(max(len(values) - 1, 1))


Deal = list[list[float]]
"""For each variant, its row from `measure`."""


@dataclass(frozen=True)
class Sweep:
    """A run of `balance`: it plays every variant on the same deals, with one strategy."""

    variants: Sequence[Variant]
    strategy: str | Bot
    seed: int
    with_skill: bool = True

    def __post_init__(self) -> None:
        check_bot(self.strategy, "strategy")

    def deals(self, games: int, jobs: int | None) -> Generator[Deal, None, None]:
        """Plays each deal under every variant, so that a run cut short still compares fairly."""
        tiles = sum(len(variant.deck.tiles) for variant in self.variants)
        return each_game(self._deal, games, jobs, tiles, [self.strategy])

    def _deal(self, number: int) -> Deal:
        strategy, seed, skill = self.strategy, self.seed, self.with_skill
        return [measure(each, strategy, seed, number, with_skill=skill) for each in self.variants]

    def played_by(
        self, strategy: str, variant: Variant, games: int, jobs: int | None
    ) -> Generator[Played, None, None]:
        """One variant's first deals again, with another strategy in every seat."""
        table = (strategy,) * variant.players
        return Match(table, self.seed, variant.deck, _sorted(variant.rules)).games(games, jobs)

    def results(self, deals: Sequence[Deal]) -> list[Results]:
        return list(map(Results, self.variants, map(np.array, zip(*deals, strict=True))))
