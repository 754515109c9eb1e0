"""Fits the expert's model of its chance to win: `python -m tools.fit_race_model`.

Each generation plays games with the model so far, against `casual`, `cautious` and itself. The
seat that learns never gambles, so that every race is seen to its end. The value of waiting at each
moment is then worked backwards from that end, taking a gamble wherever the model would. Its seeds
are its own, and no benchmark uses them.
"""

from __future__ import annotations

import argparse
import json
import os
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from gotfive_solver._bots.baselines import GREEDY, Strategy, guess_when_certain
from gotfive_solver._bots.expert.belief import Belief
from gotfive_solver._bots.expert.race import FEATURES, MOST_HANDS_TO_GAMBLE
from gotfive_solver._bots.expert.race_model import OPPONENTS, WEIGHTS, RaceModel
from gotfive_solver._bots.expert.strategy import Expert
from gotfive_solver._bots.expert.tells import TELLS
from gotfive_solver._bots.named import STRATEGIES, StrategyBot
from gotfive_solver._bots.position import Position
from gotfive_solver._bots.referee import play_game
from gotfive_solver._engines.batch_counter import Floats
from gotfive_solver._rules.deck import BOXED, Hand
from gotfive_solver._simulation.workers import all_cores, in_order

SIZES = (FEATURES, 64, 32, 1)
TABLE_SIZES = (2, 2, 2, 2, 3, 4)
FIELDS = (None, *OPPONENTS)
FIELD_ODDS = (3, 1, 1, 1)
TRUST_IN_OUTCOME = 0.7
"""The lambda of TD(lambda): the weight of what happened next, against what the model expected."""
IDLE_MOMENTS_KEPT = 0.25
"""Of those in another's turn, with too many hands to gamble. They are many, and decide nothing."""
GENERATIONS_KEPT = 4
EPOCHS = 20
BATCH = 512
TELLS_RIDGE = 2.0
GAMES_PER_TASK = 50
_NARROW: Any = np.float32
"""Half the memory, and twice the speed."""


class Told(NamedTuple):
    """The tells of each hand that the learner might have held, at one moment."""

    field: int
    tells: Floats
    true_hand: int


class Lessons(NamedTuple):
    moments: Floats
    """A row for each chance to guess: its features, then the other fields of `Moments`."""
    told: list[Told]


class Moments(NamedTuple):
    features: Floats
    gamble: Floats
    gamble_is_right: Floats
    is_last: Floats
    is_won: Floats


def _play(model: RaceModel, is_fitted: bool, seeds: list[str]) -> Lessons:
    return _joined([_game(model, is_fitted, Random(seed)) for seed in seeds])


def _joined(lessons: list[Lessons]) -> Lessons:
    moments = np.concatenate([part.moments for part in lessons])
    return Lessons(moments, [told for part in lessons for told in part.told])


def _game(model: RaceModel, is_fitted: bool, rng: Random) -> Lessons:
    """Until there is a fit, `greedy` stands in for the expert."""
    (against,) = rng.choices(FIELDS, FIELD_ODDS)
    learner = Expert(model, against)
    watched: list[tuple[Floats, Hand, float, Belief]] = []

    def watch(position: Position) -> Hand | None:
        view = position.view
        matters = position.hands <= MOST_HANDS_TO_GAMBLE or view.events[-1].player == view.me
        race = learner.race(position) if matters or rng.random() < IDLE_MOMENTS_KEPT else None
        if race:
            watched.append((race.features[0], *race.best_guess, race.belief))
        # It lets one certain guess go by, to learn what that costs.
        is_second_chance = len(watched) > 1 and watched[-2][2] == 1
        return guess_when_certain(position) if is_second_chance or not race else None

    def opponent(name: str) -> Strategy:
        if name != "expert":
            return STRATEGIES[name](rng)
        return Expert(model).strategy if is_fitted else GREEDY

    seats = [opponent(against or rng.choice(OPPONENTS)) for _ in range(rng.choice(TABLE_SIZES))]
    seat = rng.randrange(len(seats))
    seats[seat] = (learner.strategy if is_fitted else GREEDY)._replace(guess=watch)
    game, winner, _ = play_game(BOXED, [StrategyBot(strategy) for strategy in seats], rng)
    if not watched:
        return Lessons(np.empty((0, FEATURES + 4), _NARROW), [])
    rack = game.players[seat].hand
    assert rack is not None
    rows = np.array(
        [[*features, chance, hand == rack, 0, 0] for features, hand, chance, _ in watched],
        _NARROW,
    )
    rows[-1, -2:] = 1, winner == seat
    told = [
        Told(FIELDS.index(against), belief.tells, belief.hands.index(rack))
        for *_, belief in watched
        if 1 < len(belief.hands) <= MOST_HANDS_TO_GAMBLE and belief.is_listed
    ]
    return Lessons(rows, told)


def _fit_tells(told: list[Told]) -> Floats:
    """The weights under which the true hands were likeliest, by Newton's method."""
    weights = np.zeros(TELLS)
    if not told:
        return weights
    tells = np.concatenate([moment.tells - moment.tells[moment.true_hand] for moment in told])
    sizes = [len(moment.tells) for moment in told]
    starts = np.cumsum(sizes) - sizes
    for _ in range(25):
        odds = np.exp(tells @ weights)
        weighted = tells * (odds / np.repeat(np.add.reduceat(odds, starts), sizes))[:, None]
        means = np.add.reduceat(weighted, starts)
        curvature = weighted.T @ tells - means.T @ means + TELLS_RIDGE * np.eye(TELLS)
        step = np.linalg.solve(curvature, means.sum(0) + TELLS_RIDGE * weights)
        weights -= step / max(1, np.abs(step).max())
    return weights


def _targets(model: RaceModel, moments: Moments) -> Floats:
    """What waiting came to at each moment."""
    expected, trust = model(moments.features), TRUST_IN_OUTCOME
    gambles = (moments.gamble > expected) | (moments.gamble == 1)
    by_gamble = trust * moments.gamble_is_right + (1 - trust) * moments.gamble
    targets = np.zeros_like(expected)
    longest_game = int(np.diff(np.flatnonzero(moments.is_last), prepend=-1).max())
    for _ in range(longest_game):
        value = np.where(gambles, by_gamble, trust * targets + (1 - trust) * expected)
        targets = np.where(moments.is_last, moments.is_won, np.roll(value, -1))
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


def _fit(model: RaceModel, moments: Moments, rng: np.random.Generator) -> RaceModel:
    """Adam, with the targets worked out afresh for each epoch."""
    has_guessed = (np.roll(moments.gamble, 1) == 1) & (np.roll(moments.is_last, 1) == 0)
    waited = np.flatnonzero(~has_guessed)
    bounds = np.array([moments.features.min(0), moments.features.max(0)])
    layers = [layer.astype(_NARROW) for layer in model.layers]
    model = RaceModel(layers, model.tells, bounds)
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    step = 0
    for epoch in range(EPOCHS):
        targets, rate = _targets(model, moments), 0.003 * (1 - epoch / EPOCHS) ** 2
        for batch in np.array_split(rng.permutation(waited), len(waited) // BATCH + 1):
            step += 1
            gradients = _gradients(model, moments.features[batch], targets[batch])
            for layer, gradient, mean, square in zip(
                layers, gradients, means, squares, strict=True
            ):
                mean += 0.1 * (gradient - mean)
                square += 0.001 * (gradient**2 - square)
                scale = np.sqrt(square / (1 - 0.999**step)) + 1e-8
                layer -= rate * (mean / (1 - 0.9**step) / scale + 0.05 * layer)
                layer[np.abs(layer) < 1e-12] = 0  # Subnormal floats are very slow.
    return model


def _rounded(values: Floats) -> Floats:
    return values.astype(float).round(4)


def _save(model: RaceModel, path: Path) -> None:
    saved = {
        "layers": [_rounded(layer).tolist() for layer in model.layers],
        "tells": _rounded(model.tells).tolist(),
        "bounds": _rounded(model.bounds).tolist(),
    }
    path.write_text(json.dumps(saved, separators=(",", ":")) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games",
        type=int,
        nargs="+",
        default=[2000, 2000, 4000, 7000],
        help="in each generation",
    )
    parser.add_argument("--jobs", type=int, default=all_cores())
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    rng = np.random.default_rng(0)
    layers = [rng.normal(0, (1 / a) ** 0.5, (a + 1, b)) for a, b in pairwise(SIZES)]
    model = RaceModel(layers, np.zeros((len(FIELDS), TELLS)), np.zeros((2, FEATURES)))
    played: list[Lessons] = []
    for generation, games in enumerate(arguments.games):
        seeds = [f"fit {generation} {game}" for game in range(games)]
        tasks = [seeds[at : at + GAMES_PER_TASK] for at in range(0, games, GAMES_PER_TASK)]
        play = partial(_play, model, generation > 0)
        played.append(_joined([*in_order(play, tasks, arguments.jobs)]))
        # The first generation had no expert in it, so it serves only to start from.
        table, told = _joined((played[1:] or played)[-GENERATIONS_KEPT:])
        model = _fit(model, Moments(table[:, :FEATURES], *table[:, FEATURES:].T.copy()), rng)
        _save(model, arguments.out)  # With the tells that its last games were weighed by.
        by_field = ([one for one in told if one.field == n] for n in range(len(FIELDS)))
        model = replace(model, tells=np.array([_fit_tells(part) for part in by_field]))
        print(f"generation {generation + 1}: fitted to {len(table):,} moments", flush=True)


if __name__ == "__main__":
    main()
