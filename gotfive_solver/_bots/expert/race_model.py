"""The expert's fitted model of the chance to win. `tools/fit_race_model.py` fits its weights."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from gotfive_solver._bots.expert.doubt import Doubt
from gotfive_solver._bots.expert.tells import Tells
from gotfive_solver._engines.batch_counter import Flags, Floats

PEOPLE = "people"
HELPED = "helped"
"""People whose sheets this program fills in, so that they overlook no tile."""
BOTS = ("casual", "cautious", "expert")
OPPONENTS = (PEOPLE, HELPED, *BOTS)
HELPED_NOTICE = 0.9
"""How often a helped player who has one hand left takes a chance to guess. It is a judgement."""
WEIGHTS = Path(__file__).with_name("race_model.json")
CLEAR_MISTAKE = 0.10
"""A move that gives away this much of the chance to win."""


@dataclass(frozen=True)
class RaceModel:
    """The model for one kind of opponent, which `against` names: one of `OPPONENTS`.

    `reader` weighs the player's hands by the opponents' moves. Calling the model runs a small
    neural network, which gives the chance to win if the player doesn't guess now.
    """

    against: str
    reader: Doubt | Tells
    layers: list[Floats]
    """Each has a row for each input, and a last row of biases."""
    bounds: Floats
    """The range of each feature in the fitted games. Outside it the network knows nothing."""

    def __call__(self, features: Floats) -> Floats:
        values = np.clip(features, *self.bounds)
        for layer in self.layers:
            summed = values @ layer[:-1] + layer[-1]
            values = np.maximum(summed, 0)
        return np.asarray((1 + np.tanh(summed[:, 0] / 2)) / 2)

    def gambles(self, read: Floats, exact: Floats, waiting: Floats) -> Flags:
        """Whether to guess now: if the guess is certain, or `read` beats the chance by `waiting`.

        `read` and `exact` are the guess's chances, as in `Guessing`. People's play may mean
        nothing, so against people `exact` must also be less than `CLEAR_MISTAKE` below `waiting`.
        """
        is_safe = (self.against in BOTS) | (exact > waiting - CLEAR_MISTAKE)
        return np.asarray((exact == 1) | (read > waiting) & is_safe)


@cache
def fitted_model(against: str = PEOPLE) -> RaceModel:
    """The bots share one network, which is told which of them it faces."""
    saved = json.loads(WEIGHTS.read_bytes())["bots" if against in BOTS else against]
    reader: Doubt | Tells
    if against in BOTS:
        reader = Tells(np.array(saved["tells"][against]))
    else:
        reader = Doubt(np.array(saved["styles"]), saved["trust"], saved["even_share"])
    layers = [np.array(layer) for layer in saved["layers"]]
    return RaceModel(against, reader, layers, np.array(saved["bounds"]))
