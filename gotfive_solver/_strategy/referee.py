"""Dealing and playing one game. Only the referee sees the deal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from gotfive_solver._record.game import Game
from gotfive_solver._record.record import Clue, Draw, Event, Guess, Player, answer_of
from gotfive_solver._record.turns import Standing
from gotfive_solver._record.view import view_of
from gotfive_solver._rules.deck import Deck
from gotfive_solver._strategy.baselines import Strategy
from gotfive_solver._strategy.position import Position


class Finished(NamedTuple):
    game: Game
    winning_seat: int
    rounds: int
    """Counting the round in which it ended."""


def play_game(deck: Deck, seats: Sequence[Strategy], deal: Random) -> Finished:
    return _Referee(deck, seats, deal).play()


class _Referee:
    def __init__(self, deck: Deck, seats: Sequence[Strategy], deal: Random) -> None:
        numbers = {colour: deck.numbers_in(tiles) for colour, tiles in deck.of_colour.items()}
        self.piles = {colour: deal.sample(pile, len(pile)) for colour, pile in numbers.items()}
        self.strategies = {f"Seat {seat}": strategy for seat, strategy in enumerate(seats, 1)}
        players = tuple(Player(name, tiles=self._one_of_each()) for name in self.strategies)
        self.game = Game(deck, players, players[0].name, self._one_of_each())
        self.standing = Standing(self.game)
        self.positions: dict[str, Position] = {}

    def _one_of_each(self) -> tuple[int, ...]:
        return tuple(sorted(pile.pop() for pile in self.piles.values()))

    def play(self) -> Finished:
        # It ends: once the last tile is drawn, everyone is certain.
        rounds, last_seat = 0, len(self.strategies)
        while self.standing.winner is None:
            seat = self.game.names.index(self.standing.turn)
            rounds, last_seat = rounds + (seat <= last_seat), seat
            self._turn(self.standing.turn)
        return Finished(self.game, self.game.names.index(self.standing.winner), rounds)

    def _turn(self, name: str) -> None:
        strategy = self.strategies[name]
        if self.standing.face_down:
            self._record(Draw(name, self.piles[strategy.draw(self._position(name))].pop()))
            self._offer_guesses(name)
        if self.standing.winner is None and name not in self.standing.out:
            clue = Clue(name, strategy.ask(self._position(name)))
            self._record(replace(clue, answer=answer_of(self.game, clue)))
            self._offer_guesses(name)

    def _offer_guesses(self, first: str) -> None:
        for name in self.standing.still_in(first):
            if self.standing.winner is not None:
                return
            if hand := self.strategies[name].guess(self._position(name)):
                self._record(Guess(name, hand, hand == self.game.player(name).hand))

    def _position(self, name: str) -> Position:
        if name not in self.positions:
            self.positions[name] = Position(view_of(self.game, name))
        return self.positions[name]

    def _record(self, event: Event) -> None:
        self.game = replace(self.game, events=(*self.game.events, event))
        self.standing.follow(event)
        self.positions.clear()
