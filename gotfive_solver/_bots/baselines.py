"""The `Strategy` type, and the simpler built-in strategies: random, cautious, greedy and casual."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np

from gotfive_solver._bots.dealer import questions_with
from gotfive_solver._bots.position import Position
from gotfive_solver._bots.ratings import draw_bits, question_bits, shares_left
from gotfive_solver._engines.batch_counter import Floats, first_best
from gotfive_solver._engines.counter import fitting_hands
from gotfive_solver._game.record import Clue
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Question, questions_of


class Strategy(NamedTuple):
    """How a built-in bot plays: which colour it draws, what it asks, and whether it guesses."""

    draw: Callable[[Position], str]
    ask: Callable[[Position], Question]
    guess: Callable[[Position], Hand | None]
    rate: Callable[[Position], Floats] | None = None
    """The figure that `ask` goes by, for each question."""

    def tied_kinds(self, position: Position, asked: Question) -> set[str]:
        """The kinds of clue with a question that was rated the same as the one that was asked."""
        if self.rate is None:
            return {asked.kind}
        pool = position.state.pool
        questions = questions_with(position.view.deck, position.kinds, asked.tile)
        ratings = self.rate(position).round(9).reshape(len(pool), -1)
        is_tied = ratings == ratings[pool.index(asked.tile), questions.index(asked)]
        return {questions[column].kind for column in is_tied.nonzero()[1]}


def guess_when_certain(position: Position) -> Hand | None:
    return position.first_hand() if position.is_certain else None


def random_strategy(rng: Random) -> Strategy:
    def ask(position: Position) -> Question:
        tile = rng.choice(position.state.pool)
        kind = position.kinds[int(rng.random() * len(position.kinds))]
        questions = questions_of(kind, position.view.deck, tile)
        return rng.choice(questions) if kind.fields else questions[0]

    return Strategy(lambda position: rng.choice(position.colours_left), ask, guess_when_certain)


def _widest_colour(position: Position) -> str:
    def numbers_possible(colour: str) -> int:
        slot = position.batch.slots[position.view.rack.colours.index(colour)]
        return int(np.count_nonzero(position.through[0, slot]))

    return max(position.colours_left, key=numbers_possible)


def _fewest_expected(position: Position) -> Question:
    return position.question(first_best(-shares_left(position)))


def _most_bits_colour(position: Position) -> str:
    return position.colours_left[first_best(draw_bits(position))]


def _most_bits(position: Position) -> Question:
    return position.question(first_best(question_bits(position)))


CAUTIOUS = Strategy(_widest_colour, _fewest_expected, guess_when_certain, shares_left)
GREEDY = Strategy(_most_bits_colour, _most_bits, guess_when_certain, question_bits)


_WHIMSICAL_DRAWS = 1 / 3
_GOOD_QUESTIONS = 5
_NOTICES = 2 / 3
"""How often the casual bot considers a guess after its own move. After others' it never does."""
_GAMBLES = {2: 1 / 4, 3: 1 / 10}
"""How often the casual bot risks a guess after its own clue, by the number of hands left."""


def casual_strategy(rng: Random) -> Strategy:
    """A strategy that plays more as people do. Its settings are judgement, not measurements."""

    def draw(position: Position) -> str:
        if rng.random() < _WHIMSICAL_DRAWS:
            return rng.choice(position.colours_left)
        return CAUTIOUS.draw(position)

    def ask(position: Position) -> Question:
        bits = question_bits(position).round(9).ravel()
        ranked = np.argsort(-bits, kind="stable")[:_GOOD_QUESTIONS]
        useful = [int(index) for index in ranked if bits[index] > 0]
        return position.question(rng.choice(useful or [0]))

    def guess(position: Position) -> Hand | None:
        view = position.view
        if position.state.phase not in ("draw", "ask"):
            return guess_when_certain(position)
        if not view.events or view.events[-1].player != view.me or rng.random() > _NOTICES:
            return None
        if isinstance(view.events[-1], Clue) and rng.random() < _GAMBLES.get(position.hands, 0):
            return rng.choice(list(fitting_hands(position.knowledge)))
        return guess_when_certain(position)

    return Strategy(draw, ask, guess, question_bits)
