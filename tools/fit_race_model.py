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
import warnings
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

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
DECAY = 0.02
TELLS_RIDGE = 2.0
GAMES_PER_TASK = 50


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
    finished = play_game(BOXED, [StrategyBot(strategy) for strategy in seats], rng)
    if not watched:
        return Lessons(np.empty((0, FEATURES + 4)), [])
    rack = finished.game.players[seat].hand
    assert rack is not None
    rows = np.array(
        [[*features, chance, hand == rack, 0, 0] for features, hand, chance, _ in watched]
    )
    rows[-1, -2:] = 1, finished.winning_seat == seat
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


def _fit(model: RaceModel, moments: Moments) -> RaceModel:
    """Goes on from the model's weights, with the targets worked out afresh for each epoch."""
    has_guessed = (np.roll(moments.gamble, 1) == 1) & (np.roll(moments.is_last, 1) == 0)
    bounds = np.array([moments.features.min(0), moments.features.max(0)])
    # The classifier takes no chances as targets, so each moment is given as a win and as a loss.
    features = np.tile(moments.features[~has_guessed], (2, 1))
    is_won = np.repeat([True, False], len(features) // 2)
    network = MLPClassifier(SIZES[1:-1], alpha=DECAY, batch_size=BATCH, max_iter=1, warm_start=True)
    network.set_params(random_state=np.random.RandomState(0)).fit(features[::99], is_won[::99])
    network.coefs_ = [layer[:-1].copy() for layer in model.layers]
    network.intercepts_ = [layer[-1].copy() for layer in model.layers]
    for epoch in range(EPOCHS):
        targets = _targets(model, moments)[~has_guessed]
        network.set_params(learning_rate_init=0.003 * (1 - epoch / EPOCHS) ** 2)
        network.fit(features, is_won, sample_weight=np.concatenate([targets, 1 - targets]))
        layers = list(map(np.vstack, zip(network.coefs_, network.intercepts_, strict=True)))
        model = replace(model, layers=layers, bounds=bounds)
    return model


def _save(model: RaceModel, path: Path) -> None:
    saved = {
        "layers": [layer.round(4).tolist() for layer in model.layers],
        "tells": model.tells.round(4).tolist(),
        "bounds": model.bounds.round(4).tolist(),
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
    warnings.simplefilter("ignore", ConvergenceWarning)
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
        model = _fit(model, Moments(table[:, :FEATURES], *table[:, FEATURES:].T.copy()))
        _save(model, arguments.out)  # With the tells that its last games were weighed by.
        by_field = ([one for one in told if one.field == n] for n in range(len(FIELDS)))
        model = replace(model, tells=np.array([_fit_tells(part) for part in by_field]))
        print(f"generation {generation + 1}: fitted to {len(table):,} moments", flush=True)


if __name__ == "__main__":
    main()
