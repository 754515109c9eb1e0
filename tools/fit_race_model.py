"""Fits a model of the expert's opponents: `python -m tools.fit_race_model people|helped|bots`.

The first step uses quick games to fit what an opponent's moves suggest about the rack that they
see. The second trains the network that predicts who wins. It starts from the current weights, and
learns from one batch of games at a time.

The learning player never guesses early, so that every game is seen to its end. The value of waiting
at each moment is then worked backwards from that end, with an early guess wherever the model would
make one. No benchmark uses these seeds.
"""

from __future__ import annotations

import argparse
import json
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from joblib import Memory, Parallel, delayed
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from gotfive_solver._bots.baselines import GREEDY, Strategy, guess_when_certain
from gotfive_solver._bots.expert.belief import holds_of
from gotfive_solver._bots.expert.doubt import Doubt, likelihoods
from gotfive_solver._bots.expert.play import Play, play_of
from gotfive_solver._bots.expert.race import FEATURES, MOST_HANDS_TO_GAMBLE
from gotfive_solver._bots.expert.race_model import (
    BOTS,
    HELPED,
    PEOPLE,
    WEIGHTS,
    RaceModel,
    fitted_model,
)
from gotfive_solver._bots.expert.strategy import Expert
from gotfive_solver._bots.expert.tells import TELLS, Tells, tells_of
from gotfive_solver._bots.named import STRATEGIES, StrategyBot
from gotfive_solver._bots.position import Position
from gotfive_solver._bots.referee import play_game
from gotfive_solver._engines.batch_counter import Floats
from gotfive_solver._engines.counter import fitting_hands
from gotfive_solver._rules.deck import BOXED, Hand
from tools.fallible import Fallible, Helped

OPPONENT_COUNTS = (1, 1, 1, 2, 3, 3)
BOTS_AMONG_PEOPLE = {"casual": 4, "cautious": 10, "greedy": 4, "expert": 4, PEOPLE: 78}
TRUST_IN_OUTCOME = 0.7
"""The lambda of TD(lambda): the weight of what happened next, against what the model expected."""
IDLE_MOMENTS_KEPT = 0.25
"""The share of idle moments to train on. They are many, and decide nothing.

A moment is idle if it comes in another player's turn, with too many hands left to guess.
"""
EPOCHS, BATCH, RATE, DECAY = 6, 512, 0.0007, 0.05
"""Gentle, to keep what the weights in use have learnt. Chosen on games left out of a fit."""
TELLS_RIDGE = 1.0
LEAST_EVEN_SHARE = 0.15
"""The least chance to allow that an opponent's moves mean nothing.

It is set by judgement. The fit alone gives less, but the simulated opponents don't cover every way
of playing that reveals nothing.
"""


class Watched(NamedTuple):
    """The opponents' moves up to one moment, and which of the learner's possible hands was true."""

    plays: list[Play]
    true_hand: int


class Moments(NamedTuple):
    """The training data: a row for each moment at which the learning bot could have guessed.

    `read` is a guess's chance judging by the opponents' moves, and `exact` its chance if all hands
    are equally likely. `is_last` marks a game's last row, where `is_won` gives the result.
    """

    features: Floats
    read: Floats
    exact: Floats
    is_right: Floats
    is_last: Floats
    is_won: Floats


def _opponents(against: str, rng: Random) -> list[Strategy]:
    seeds = [rng.random() for _ in range(rng.choice(OPPONENT_COUNTS))]
    if rng.random() < 1 / 2:
        seeds = seeds[:1] * len(seeds)
    return [_opponent(against, Random(seed), rng) for seed in seeds]


def _opponent(name: str, habits: Random, choices: Random) -> Strategy:
    if name == HELPED:
        return Helped(habits, choices).strategy
    if name == PEOPLE:
        (name,) = habits.choices([*BOTS_AMONG_PEOPLE], [*BOTS_AMONG_PEOPLE.values()])
    return Fallible(habits, choices).strategy if name == PEOPLE else STRATEGIES[name](choices)


def _play(learner: Strategy, against: str, rng: Random) -> tuple[Hand | None, bool]:
    """The learner's rack, and whether it won."""
    seats = _opponents(against, rng)
    seats.insert(seat := rng.randrange(len(seats) + 1), learner)
    finished = play_game(BOXED, [StrategyBot(strategy) for strategy in seats], rng)
    return finished.game.players[seat].hand, finished.winning_seats[0] == seat


def watch_play(against: str, seed: str) -> list[Watched]:
    """After each of the learner's clues that leaves few hands. `greedy` is quick, so it asks."""
    noted: list[tuple[list[Play], list[Hand]]] = []

    def watch(position: Position) -> Hand | None:
        is_after_clue = position.view.events[-1].player == position.view.me != position.state.turn
        if is_after_clue and 1 < position.hands <= MOST_HANDS_TO_GAMBLE:
            hands = list(fitting_hands(position.knowledge))
            holds = holds_of(position.batch, hands)
            noted.append(([play_of(opponent, holds) for opponent in position.opponents], hands))
        return guess_when_certain(position)

    rack, _ = _play(GREEDY._replace(guess=watch), against, Random(seed))
    return [Watched(plays, hands.index(rack or ())) for plays, hands in noted]


def fit_doubt(watched: Sequence[Watched]) -> Doubt:
    """The styles' shares by expectation-maximisation, then the rest by likelihood."""
    moments = [([likelihoods(play) for play in plays], true) for plays, true in watched]
    of_truth = np.array([of[:, true] for by_opponent, true in moments for of in by_opponent])
    styles = np.ones(of_truth.shape[1])
    for _ in range(100):
        joint = of_truth * styles
        # Each style is given a few players to begin with, so that none is ruled out.
        styles = (joint / joint.sum(1, keepdims=True)).sum(0) + 10
    styles /= styles.sum()

    def surprise(settings: Floats) -> float:
        doubt = Doubt(styles, *settings)
        return -float(np.mean([np.log(doubt.weigh(of).weights[true]) for of, true in moments]))

    bounds = [(0, 1), (LEAST_EVEN_SHARE, 1)]
    return Doubt(styles, *minimize(surprise, [0.8, 0.2], bounds=bounds, tol=1e-5).x.round(4))


def fit_tells(watched: Sequence[Watched]) -> Tells:
    """The weights under which the true hands were likeliest."""
    tells = np.zeros((len(watched), MOST_HANDS_TO_GAMBLE, TELLS))
    is_hand = np.zeros(tells.shape[:2])
    for moment, (plays, true) in enumerate(watched):
        told = np.sum([tells_of(play) for play in plays], 0)
        tells[moment, : len(told)], is_hand[moment, : len(told)] = told - told[true], 1

    def surprise(weights: Floats) -> float:
        return float(logsumexp(tells @ weights, 1, is_hand).sum() + TELLS_RIDGE * weights @ weights)

    return Tells(minimize(surprise, np.zeros(TELLS)).x)


def watch_race(model: RaceModel, seed: str) -> Floats:
    """A row for each chance to guess: its features, then the other fields of `Moments`."""
    learner, rng = Expert(model), Random(seed)
    noted: list[tuple[Floats, Hand, float, float]] = []

    def watch(position: Position) -> Hand | None:
        view = position.view
        matters = position.hands <= MOST_HANDS_TO_GAMBLE or view.events[-1].player == view.me
        race = learner.race(position) if matters or rng.random() < IDLE_MOMENTS_KEPT else None
        if race:
            read, exact = race.guessing
            noted.append((race.features[0], race.likeliest, read[0], exact[0]))
        # It lets one certain guess go by, to learn what that costs.
        is_second_chance = len(noted) > 1 and noted[-2][3] == 1
        return guess_when_certain(position) if is_second_chance or not race else None

    rack, is_won = _play(learner.strategy._replace(guess=watch), model.against, rng)
    rows = [[*features, read, exact, hand == rack, 0, 0] for features, hand, read, exact in noted]
    table = np.array(rows).reshape(-1, FEATURES + len(Moments._fields) - 1)
    table[-1:, -2:] = 1, is_won
    return table


def _targets(model: RaceModel, moments: Moments) -> Floats:
    """The training target at each moment: the chance to win by waiting instead of guessing."""
    expected, trust = model(moments.features), TRUST_IN_OUTCOME
    gambles = model.gambles(moments.read, moments.exact, expected)
    by_gamble = trust * moments.is_right + (1 - trust) * moments.read
    targets = np.zeros_like(expected)
    longest_game = int(np.diff(np.flatnonzero(moments.is_last), prepend=-1).max())
    for _ in range(longest_game):
        value = np.where(gambles, by_gamble, trust * targets + (1 - trust) * expected)
        targets = np.where(moments.is_last, moments.is_won, np.roll(value, -1))
    return targets


def fit_network(model: RaceModel, table: Floats) -> RaceModel:
    """Goes on from the model's weights, with the targets worked out afresh for each epoch."""
    moments = Moments(table[:, :FEATURES], *table[:, FEATURES:].T)
    has_guessed = (np.roll(moments.exact, 1) == 1) & (np.roll(moments.is_last, 1) == 0)
    bounds = np.array([moments.features.min(0), moments.features.max(0)])
    # The classifier takes no chances as targets, so each moment is given as a win and as a loss.
    features = np.tile(moments.features[~has_guessed], (2, 1))
    is_won = np.repeat([True, False], len(features) // 2)
    sizes = [layer.shape[1] for layer in model.layers[:-1]]
    network = MLPClassifier(sizes, alpha=DECAY, max_iter=1, warm_start=True)
    # A first fit makes the layers, which then take the model's weights.
    network.set_params(random_state=np.random.RandomState(0)).fit(features[::99], is_won[::99])
    network.coefs_ = [layer[:-1].copy() for layer in model.layers]
    network.intercepts_ = [layer[-1].copy() for layer in model.layers]
    for epoch in range(EPOCHS):
        targets = _targets(model, moments)[~has_guessed]
        network.set_params(batch_size=BATCH, learning_rate_init=RATE * (1 - epoch / EPOCHS) ** 2)
        network.fit(features, is_won, sample_weight=np.concatenate([targets, 1 - targets]))
        layers = list(map(np.vstack, zip(network.coefs_, network.intercepts_, strict=True)))
        model = replace(model, layers=layers, bounds=bounds)
    return model


def save(models: Sequence[RaceModel], path: Path) -> None:
    """Writes one set of weights, and keeps the other sets as they are."""
    model = models[0]
    fitted: dict[str, Any] = {"layers": model.layers, "bounds": model.bounds}
    if isinstance(model.reader, Doubt):
        saved = {model.against: fitted | model.reader._asdict()}
    else:
        saved = {"bots": fitted | {"tells": {one.against: one.reader[0] for one in models}}}
    saved = json.loads(WEIGHTS.read_bytes()) | saved
    text = json.dumps(saved, separators=(",", ":"), default=lambda array: array.round(4).tolist())
    path.write_text(text + "\n")


def _played(watch: Callable[[Any, str], Any], whom: object, seeds: list[str], jobs: int) -> Any:
    return Parallel(jobs)(delayed(watch)(whom, seed) for seed in seeds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("against", choices=(PEOPLE, HELPED, "bots"))
    parser.add_argument("--reading-games", type=int, default=3000)
    parser.add_argument(
        "--games", type=int, nargs="+", default=[3000, 6000], help="in each generation"
    )
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--cache", help="a folder for the games; empty it when the players change")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)

    def played(watch: Callable[[Any, str], Any], whom: object, stage: str, games: int) -> list[Any]:
        seeds = [f"fit {stage} {game}" for game in range(games)]
        cached = Memory(arguments.cache, verbose=0).cache(_played, ignore=["jobs"])
        return list(cached(watch, whom, seeds, arguments.jobs))

    models = []
    for name in BOTS if arguments.against == "bots" else (arguments.against,):
        games = played(watch_play, name, "reading", arguments.reading_games)
        fit = fit_tells if name in BOTS else fit_doubt
        models.append(replace(fitted_model(name), reader=fit([m for game in games for m in game])))
    rows: list[Floats] = []
    for generation, count in enumerate(arguments.games, 1):
        for model in models:
            rows += played(watch_race, model, f"{model.against} {generation}", count)
        network = fit_network(models[0], np.concatenate(rows))
        models = [replace(one, layers=network.layers, bounds=network.bounds) for one in models]
        save(models, arguments.out)
        print(f"generation {generation}: fitted to {len(rows):,} games", flush=True)


if __name__ == "__main__":
    main()
