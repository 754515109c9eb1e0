"""Fits the expert's model of its chance to win: `python -m tools.fit_race_model`.

Each generation plays games with the model so far, never gambling, so that every race is seen to
its end. The value of waiting at each moment is then worked backwards from that end, taking a
gamble wherever the model would. Its seeds are its own, and no benchmark uses them.
"""

from __future__ import annotations

import argparse
import json
import os
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from gotfive_solver._engines.batch_counter import Floats
from gotfive_solver._rules.deck import BOXED, Hand
from gotfive_solver._strategy.baselines import CAUTIOUS, GREEDY, guess_when_certain
from gotfive_solver._strategy.expert import MOST_HANDS_TO_GAMBLE, Expert, outlook
from gotfive_solver._strategy.position import Position
from gotfive_solver._strategy.race import FEATURES
from gotfive_solver._strategy.race_model import WEIGHTS, RaceModel
from gotfive_solver._strategy.referee import play_game
from gotfive_solver._strategy.workers import all_cores, in_order

SIZES = (FEATURES, 48, 24, 1)
TABLE_SIZES = (2, 2, 2, 3, 4, 4)
TRUST_IN_OUTCOME = 0.6
"""The lambda of TD(lambda): the weight of what happened next, against what the model expected."""
GENERATIONS_KEPT = 3
EPOCHS = 30
BATCH = 512


class Moments(NamedTuple):
    """Every moment at which the expert could have guessed, game after game."""

    features: Floats
    hands: Floats
    danger: Floats
    is_last: Floats
    is_too_late: Floats
    """An opponent guessed right straight after this moment."""


def _play(model: RaceModel | None, seeds: list[str]) -> Floats:
    return np.concatenate([_moments(model, Random(seed)) for seed in seeds])


def _moments(model: RaceModel | None, rng: Random) -> Floats:
    rows: list[Floats] = []
    events_seen = 0

    def watch(position: Position) -> Hand | None:
        nonlocal events_seen
        now, events_seen = outlook(position), len(position.view.events)
        rows.append(np.concatenate([now.features[0], [position.hands, now.danger, 0, 0]]))
        return guess_when_certain(position)

    seats = [rng.choice([CAUTIOUS, CAUTIOUS, GREEDY]) for _ in range(rng.choice(TABLE_SIZES))]
    player = Expert(model).strategy if model else GREEDY
    seats[rng.randrange(len(seats))] = player._replace(guess=watch)
    game = play_game(BOXED, seats, rng).game
    if not rows:
        return np.empty((0, FEATURES + 4))
    rows[-1][-2:] = 1, events_seen == len(game.events) - 1
    return np.array(rows)


def _targets(model: RaceModel, moments: Moments) -> Floats:
    """What waiting came to at each moment."""
    expected = model(moments.features)
    gamble = (moments.hands <= MOST_HANDS_TO_GAMBLE) / moments.hands
    gambles = (gamble > (1 - moments.danger) * expected) | (moments.hands == 1)
    targets = np.zeros(len(expected))
    longest_game = int(np.diff(np.flatnonzero(moments.is_last), prepend=-1).max())
    for _ in range(longest_game):
        waiting = TRUST_IN_OUTCOME * targets + (1 - TRUST_IN_OUTCOME) * expected
        value = np.where(gambles, gamble, waiting * (1 - moments.is_too_late))
        targets = np.roll(value, -1) * (1 - moments.is_last)
    return targets


def _gradients(model: RaceModel, features: Floats, targets: Floats) -> list[Floats]:
    """Of the cross-entropy."""
    *inputs, odds = model.activations(features)
    error = ((1 + np.tanh(odds / 2)) / 2 - targets[:, None]) / len(targets)
    gradients = []
    for layer, values in zip(reversed(model.layers), reversed(inputs), strict=True):
        gradients.append(np.vstack([values.T @ error, error.sum(0)]))
        error = error @ layer[:-1].T * (values > 0)
    return gradients[::-1]


def _fit(layers: list[Floats], moments: Moments, rng: np.random.Generator) -> RaceModel:
    """Adam, with the targets worked out afresh for each epoch."""
    usable = np.flatnonzero(moments.is_too_late == 0)
    seen = moments.features[usable]
    model = RaceModel(layers, np.array([seen.min(0), seen.max(0)]))
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    step = 0
    for epoch in range(EPOCHS):
        targets, rate = _targets(model, moments), 0.003 * (1 - epoch / EPOCHS) ** 2
        for batch in np.array_split(rng.permutation(usable), len(usable) // BATCH + 1):
            step += 1
            gradients = _gradients(model, moments.features[batch], targets[batch])
            for layer, gradient, mean, square in zip(
                layers, gradients, means, squares, strict=True
            ):
                mean += 0.1 * (gradient - mean)
                square += 0.001 * (gradient**2 - square)
                scale = np.sqrt(square / (1 - 0.999**step)) + 1e-8
                layer -= rate * (mean / (1 - 0.9**step) / scale + 0.05 * layer)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="in each generation")
    parser.add_argument("--generations", type=int, default=4)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    rng = np.random.default_rng(0)
    layers = [rng.normal(0, (1 / a) ** 0.5, (a + 1, b)) for a, b in pairwise(SIZES)]
    model, played = None, []
    for generation in range(arguments.generations):
        seeds = [f"fit {generation} {game}" for game in range(arguments.games)]
        batches = [seeds[start : start + 50] for start in range(0, len(seeds), 50)]
        played.append(np.concatenate([*in_order(partial(_play, model), batches, all_cores())]))
        table = np.concatenate(played[-GENERATIONS_KEPT:])
        model = _fit(layers, Moments(table[:, :FEATURES], *table[:, FEATURES:].T), rng)
        rounded = [layer.round(4).tolist() for layer in layers]
        saved = {"layers": rounded, "bounds": model.bounds.round(4).tolist()}
        arguments.out.write_text(json.dumps(saved, separators=(",", ":")) + "\n")
        print(f"generation {generation + 1}: fitted to {len(table):,} moments", flush=True)


if __name__ == "__main__":
    main()
