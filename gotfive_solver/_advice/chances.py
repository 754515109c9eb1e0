"""The chance to win with each move, which both advice and reviews show.

The expert's `Race` makes the estimates. This module combines them and rounds them for display.
"""

from __future__ import annotations

from typing import TypeAlias

import numpy as np

from gotfive_solver._bots.expert.race import MOST_HANDS_TO_GAMBLE, Race
from gotfive_solver._bots.expert.race_model import HELPED_NOTICE, OPPONENTS, PEOPLE, fitted_model
from gotfive_solver._bots.expert.strategy import Expert
from gotfive_solver._bots.position import Position
from gotfive_solver._engines.batch_counter import Floats
from gotfive_solver._engines.counter import count_fitting
from gotfive_solver._errors import InvalidInput
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Question
from gotfive_solver._text.message import percent, quoted, tr
from gotfive_solver._text.words import unknown_word

Choice: TypeAlias = str | Question | Hand | None
"""A colour to draw, a question to ask, a hand to guess, or letting a chance to guess go by."""

NEAR_TIE = 0.01
"""Moves whose chances differ by less than this are too close for the estimate to tell apart."""
FITTED_TO_THE_BOX = tr("The chances to win are rough: they are meant for the rules in the box.")


def estimate(chance: float) -> str:
    """An estimate is never sure, so it never reads 0% or 100%."""
    return percent(min(max(chance, 0.01), 0.99))


def in_points(chance: float) -> int:
    """The percentage that a review shows. Only a guess can be sure to win or to lose."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def expert_against(against: str | None) -> Expert:
    if against is not None and against not in OPPONENTS:
        complaint = tr("unknown opponent {name}", name=quoted(against))
        raise InvalidInput(unknown_word(complaint, str(against), OPPONENTS))
    return Expert(fitted_model(against or PEOPLE))


def waiting_chance(race: Race) -> float:
    """The chance to win if the player doesn't guess now."""
    return _playing_on(race) * (1 - HELPED_NOTICE if race.about_to_win else 1)


def _playing_on(race: Race) -> float:
    """For a blind draw, each colour is weighted by how many of its tiles are face down."""
    position, deck = race.position, race.position.view.deck
    if not (position.must_draw and position.colours_left):
        return race.waiting
    if position.view.rules.draw == "chosen":
        return float(race.after_draws.max())
    unseen = (deck.of_colour[c] & position.knowledge.unseen for c in position.colours_left)
    return float(np.average(race.after_draws, weights=[tiles.bit_count() - 1 for tiles in unseen]))


def best_chance(race: Race) -> float:
    """The chance to win if the player does as the expert would."""
    return float(race.guessing.read[0]) if race.guesses_now else waiting_chance(race)


def draw_chances(race: Race) -> dict[str, float]:
    colours = race.position.colours_left
    return dict(zip(colours, _scaled(race, race.after_draws), strict=True)) if colours else {}


def question_chances(race: Race) -> dict[Question, float]:
    """Empty unless it is for me to ask."""
    position = race.position
    if not position.must_ask:
        return {}
    return dict(zip(position.state.questions, _scaled(race, race.after_questions), strict=True))


def exact_chance(position: Position, hand: Hand) -> float:
    return count_fitting(position.knowledge, position.view.deck.set_of(hand)) / position.hands


def read_chance(race: Race, hand: Hand) -> float:
    """The chance that a hand is right, going by the opponents' play.

    With too many hands left to gamble on, it is the exact chance.
    """
    belief = race.belief
    if race.position.hands > MOST_HANDS_TO_GAMBLE or hand not in belief.hands:
        return exact_chance(race.position, hand)
    return float(belief.weights[belief.hands.index(hand)])


def _scaled(race: Race, values: Floats) -> list[float]:
    """Scales the moves' chances so that the best equals `waiting_chance`.

    That allows for someone guessing before I move, which the search over moves does not.
    """
    scaled = values.ravel() / max(values.max(), 1e-12) * waiting_chance(race)
    return [float(value) for value in scaled]
