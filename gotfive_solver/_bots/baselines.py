"""A strategy is three decisions. Here are the simplest: `random`, `cautious` and `greedy`."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np

from gotfive_solver._bots.position import Position
from gotfive_solver._bots.ratings import draw_bits, question_bits, shares_left
from gotfive_solver._engines.batch_counter import first_best
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Question, questions_of


class Strategy(NamedTuple):
    draw: Callable[[Position], str]
    ask: Callable[[Position], Question]
    guess: Callable[[Position], Hand | None]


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


CAUTIOUS = Strategy(_widest_colour, _fewest_expected, guess_when_certain)
GREEDY = Strategy(_most_bits_colour, _most_bits, guess_when_certain)
