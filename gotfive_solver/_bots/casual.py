"""A strategy nearer to people. Its settings are judgement, not measurements of any player."""

from __future__ import annotations

from random import Random

import numpy as np

from gotfive_solver._bots.baselines import CAUTIOUS, Strategy, guess_when_certain
from gotfive_solver._bots.position import Position
from gotfive_solver._bots.ratings import question_bits
from gotfive_solver._engines.counter import fitting_hands
from gotfive_solver._game.record import Clue
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Question

_WHIMSICAL_DRAWS = 1 / 3
_GOOD_QUESTIONS = 5
_NOTICES = 2 / 3
"""How often it brings its sheet up to date, after its own draw or clue. It never does otherwise."""
_GAMBLES = {2: 1 / 4, 3: 1 / 10}
"""How often it guesses after its own clue, by the hands that are left."""


def casual_strategy(rng: Random) -> Strategy:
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

    return Strategy(draw, ask, guess)
