"""Whether each opponent will guess sooner than their count of hands suggests, or later."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from gotfive_solver._bots.expert.play import Play
from gotfive_solver._engines.batch_counter import Floats

_BOLDNESS = np.array([0.02, 0.35, 0.9])
"""How often a player gambles on two hands, after a clue of their own."""
_SHARES = np.array([0.55, 0.2, 0.25])
"""The share of players who are each that bold."""
_ALIKE = 0.5
"""The share of tables at which all are equally bold."""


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
    """[boldness, my hand]. Three hands tempt half as much as two."""
    hands = play.passes[:, :-1]
    temptation = (hands <= 2) + (hands == 3) / 2
    passing = (1 - np.multiply.outer(_BOLDNESS, temptation)).prod(1)
    return np.asarray(passing * _BOLDNESS[:, None] ** min(play.wrong_guesses, 1))


def lag_of(plays: Sequence[Play], weights: Floats, attention: Floats) -> Floats:
    """[opponent]: the bits that they are likely to be behind, for not crossing off the racks."""
    bits = np.log2([play.silences[0] for play in plays])
    return np.asarray((1 - attention) * (bits[:, -1] - bits[:, :-1] @ weights))
