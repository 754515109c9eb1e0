"""The chance to win a race by playing on: a small network, fitted by `tools/fit_race_model.py`."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from gotfive_solver._engines.batch_counter import Floats

OPPONENTS = ("casual", "cautious", "expert")
WEIGHTS = Path(__file__).with_name("race_model.json")


@dataclass(frozen=True)
class RaceModel:
    layers: list[Floats]
    """Each has a row for each input, and a last row of biases."""
    tells: Floats
    """[the even mix and then each of `OPPONENTS`, tell]: what a tell adds to a hand's log-odds."""
    bounds: Floats
    """The range of each feature in the fitted games. Outside it the network knows nothing."""

    def tell_weights(self, against: str | None) -> Floats:
        return np.asarray(self.tells[(None, *OPPONENTS).index(against)])

    def __call__(self, features: Floats) -> Floats:
        values = np.clip(features, *self.bounds)
        for layer in self.layers:
            summed = values @ layer[:-1] + layer[-1]
            values = np.maximum(summed, 0)
        return np.asarray((1 + np.tanh(summed[:, 0] / 2)) / 2)


@cache
def fitted_model(path: Path = WEIGHTS) -> RaceModel:
    saved = json.loads(path.read_bytes())
    layers = [np.array(layer) for layer in saved["layers"]]
    return RaceModel(layers, np.array(saved["tells"]), np.array(saved["bounds"]))
