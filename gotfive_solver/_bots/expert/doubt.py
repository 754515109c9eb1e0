"""Inferring the player's hand from the moves of unknown opponents, who can see that hand.

An opponent may be careful, careless or not looking at the racks at all. Each is assumed to have one
of a grid of *styles*, and a style gives every move a probability. Bayes' rule then weighs the hands
and the styles together. So play that is poor under every hand is put down to the opponent, and says
little about the hand.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gotfive_solver._bots.expert.play import Play
from gotfive_solver._engines.batch_counter import Floats

ATTENTION = np.array([0, 0.5, 0.95])
"""The share of their moves that they make with the racks crossed off."""
CARE_IN_ASKING = np.array([0, 2, 5, 12, 40])
"""A question's odds are e to this many times its bits."""
CARE_IN_DRAWING = np.array([0, 1.5, 5, 20])
"""A colour's odds are its count of possible numbers, to this power."""
STYLES = (len(ATTENTION), len(CARE_IN_ASKING), len(CARE_IN_DRAWING))
HABITS = len(STYLES) + 2
BOLDNESS = len(STYLES)
"""The index of boldness among an opponent's habits."""
_WHIMS = 0.05
"""The share of anyone's moves that follow no rule."""
_NOTICES = 0.7
"""How often someone attentive who has one hand left takes a chance to guess."""
_BOLDNESS = np.array([0.02, 0.35, 0.9])
"""How often a player gambles on two hands, after a clue of their own."""
_SHARES = np.array([0.55, 0.2, 0.25])
"""The share of players who are each that bold."""
_ALIKE = 0.5
"""The share of tables at which all are equally bold."""
_LARGE_LAG = 2
_SCALES = np.stack(np.meshgrid(*(np.linspace(0, 1, n) for n in STYLES), indexing="ij"), -1)


class Reading(NamedTuple):
    """What the opponents' play suggests: the chance of each of my hands, and their own habits."""

    weights: Floats
    """The chance of each of my hands."""
    habits: Floats
    """[opponent, habit]: attention, care in asking and in drawing, boldness and lag."""


class Doubt(NamedTuple):
    """The fitted settings for judging the play of unknown opponents. `read` applies them."""

    styles: Floats
    """The share of players who have each style."""
    trust: float
    """A power below 1 on the evidence, since nobody plays exactly in a style."""
    even_share: float
    """The chance that the play means nothing, whatever it looks like: a bluff can't be seen."""

    def read(self, plays: Sequence[Play]) -> Reading:
        weights, styles = self.weigh([likelihoods(play) for play in plays])
        lag = lag_of(plays, weights, attention=styles[:, 0]) / _LARGE_LAG
        return Reading(weights, np.column_stack([styles, boldness_of(plays, weights), lag]))

    def weigh(self, by_opponent: Sequence[Floats]) -> Reading:
        """A reading from each opponent's `likelihoods`. Its habits lack boldness and lag."""
        joint = np.array(by_opponent) * self.styles[:, None]
        evidence = joint.sum(1)
        odds = np.prod(evidence / evidence.max(1, keepdims=True), 0) ** self.trust
        weights = (1 - self.even_share) * odds / odds.sum() + self.even_share / len(odds)
        styles = joint / evidence[:, None] @ weights
        return Reading(weights, styles @ _SCALES.reshape(-1, len(STYLES)))


def likelihoods(play: Play) -> Floats:
    """[style, my hand]: the probability of the play."""
    asking = _of_choices(CARE_IN_ASKING, play.offered_bits, play.asked_bits)
    drawing = _of_choices(CARE_IN_DRAWING, np.log(play.widths), np.log(play.drawn_width))
    attention = ATTENTION[:, None]
    silent = (1 - _NOTICES * attention) ** (play.silences[:, :-1] == 1).sum(0)
    guessing = silent * (1 - attention * play.guessed_mine[:-1])
    by_style = asking[:, :, None] * drawing[:, None] * guessing[:, None, None]
    return np.asarray(by_style.reshape(-1, by_style.shape[-1]))


def _of_choices(care: Floats, offered: Floats, chosen: Floats) -> Floats:
    """[attention, care, my hand], from the worth of what was on offer and of what was chosen."""
    with np.errstate(over="ignore"):
        odds = np.exp(np.multiply.outer(care, offered - chosen[..., None])).sum(-1)
    chances = (1 - _WHIMS) / odds + _WHIMS / offered.shape[-1]
    looking, not_looking = chances[..., :-1], chances[..., -1:]
    return np.asarray((not_looking + np.multiply.outer(ATTENTION, looking - not_looking)).prod(2))


def boldness_of(plays: Sequence[Play], weights: Floats) -> Floats:
    """[opponent], from the gambles that they and the others have lost, or let pass.

    `weights` has the chance of each of my hands.
    """
    evidence = np.array([_of_gambles(play) @ weights for play in plays])
    each, together = evidence * _SHARES, evidence.prod(0) * _SHARES
    totals = each.sum(1, keepdims=True)
    joint = _ALIKE * together + (1 - _ALIKE) * totals.prod() * each / totals
    return np.asarray(joint @ _BOLDNESS / joint.sum(1))


def _of_gambles(play: Play) -> Floats:
    """[boldness, my hand]: the probability of an opponent's gambles and of those let pass.

    A gamble on three hands is taken to be half as tempting as one on two.
    """
    hands = play.passes[:, :-1]
    temptation = (hands <= 2) + (hands == 3) / 2
    passing = (1 - np.multiply.outer(_BOLDNESS, temptation)).prod(1)
    return np.asarray(passing * _BOLDNESS[:, None] ** min(play.wrong_guesses, 1))


def lag_of(plays: Sequence[Play], weights: Floats, attention: Floats) -> Floats:
    """[opponent]: the bits that they are likely to be behind, for not crossing off the racks."""
    bits = np.log2([play.silences[0] for play in plays])
    return np.asarray((1 - attention) * (bits[:, -1] - bits[:, :-1] @ weights))
