"""Inferring the player's hand from the moves of a known bot, which can see that hand.

A *tell* is one sign in the bot's play, such as whether its question was the best under some hand.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gotfive_solver._bots.expert.doubt import HABITS, Reading
from gotfive_solver._bots.expert.play import Play
from gotfive_solver._engines.batch_counter import Floats

TELLS = 12


class Tells(NamedTuple):
    """The fitted weight of each tell, for one kind of bot. `read` applies them."""

    weights: Floats
    """What each tell adds to the log-odds of a hand."""

    def read(self, plays: Sequence[Play]) -> Reading:
        scores = np.sum([tells_of(play) for play in plays], 0) @ self.weights
        # No tell is a proof, so no hand's weight may come to nothing.
        odds = np.exp(np.maximum(scores - scores.max(), -12))
        return Reading(odds / odds.sum(), np.zeros((len(plays), HABITS)))


def tells_of(play: Play) -> Floats:
    """[my hand, tell]: how good their questions and draws were, and what they kept quiet about."""
    better = play.offered_bits - play.asked_bits[..., None]
    loose, was_best = np.exp(3 * better), better.max(2) < 1e-9
    by_move = [
        -np.log(loose.sum(2)),
        np.log(1 / np.square(np.square(loose)).sum(2) + 0.01),
        was_best,
        (play.asked_bits < 1e-9) & ~was_best,
        np.log(play.drawn_width / play.widths.sum(2)),
        play.drawn_width == play.widths.max(2),
        play.drawn_width == 1,
    ]
    silences = [*(play.silences == 1), *(play.silences == 2)]
    return np.array([*(tell.sum(0) for tell in by_move), *silences, play.guessed_mine]).T[:-1]
