"""The strongest strategy: it picks the move after which its chance to win the race is highest."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from gotfive_solver._engines.batch_counter import Floats, Indices, first_best
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Question
from gotfive_solver._strategy.baselines import GREEDY, Strategy, guess_when_certain
from gotfive_solver._strategy.position import Position
from gotfive_solver._strategy.race import Opponent, features, progress, prospects, sample_hands
from gotfive_solver._strategy.race_model import RaceModel

# The model has seen only the boxed deck's counts. With more hands than that, bits are what matter.
MOST_HANDS = 5_000
# A longer shot could pay only against an opponent who never overlooks a solved rack.
MOST_HANDS_TO_GAMBLE = 20
_SAMPLE = 6
_QUESTIONS_PER_DRAW = 4
_LARGEST_POOL = 24


class Outlook(NamedTuple):
    """A moment at which I may guess."""

    features: Floats
    danger: float
    """The chance that an opponent whose chance to guess comes after mine has one hand left."""
    best_guess: Hand

    def chance_by_waiting(self, model: RaceModel) -> float:
        return (1 - self.danger) * float(model(self.features)[0])


def can_race(position: Position) -> bool:
    return (
        bool(position.opponents)
        and position.hands <= MOST_HANDS
        and len(position.standing.pool) <= _LARGEST_POOL
        and position.view.me not in position.standing.out
    )


def outlook(position: Position) -> Outlook:
    view, standing = position.view, position.standing
    hands = sample_hands(position, MOST_HANDS_TO_GAMBLE)
    opponents = _opponents(position, hands, position.pool)
    guessers = standing.still_in(view.events[-1].player if view.events else view.me)
    passed, doomed = np.zeros((2, len(hands)), bool)
    for name, opponent in opponents.items():
        flags = passed if guessers.index(name) < guessers.index(view.me) else doomed
        flags |= opponent.solved[0]
    # A hand that would have solved it for someone who has just kept quiet is the worse bet.
    plausible = ~passed | passed.all()
    mine = progress(prospects(position.batch, position.row, position.pool))
    theirs = {name: opponent.progress() for name, opponent in opponents.items()}
    return Outlook(
        features(mine, theirs, _racers(position, standing.turn), standing.has_drawn),
        float(doomed[plausible].mean()),
        hands[int(plausible.argmax())],
    )


def value_with_gamble(hands: Floats, by_waiting: Floats) -> Floats:
    return np.maximum((hands <= MOST_HANDS_TO_GAMBLE) / hands, by_waiting)


def _racers(position: Position, first: str) -> list[str]:
    racing = {position.view.me, *position.opponents}
    return [name for name in position.standing.still_in(first) if name in racing]


def _opponents(position: Position, hands: list[Hand], pools: Indices) -> dict[str, Opponent]:
    return {name: Opponent(known, hands, pools) for name, known in position.opponents.items()}


class Expert:
    def __init__(self, model: RaceModel) -> None:
        self.model = model

    @property
    def strategy(self) -> Strategy:
        return Strategy(self.draw, self.ask, self.guess)

    def guess(self, position: Position) -> Hand | None:
        if not can_race(position) or not 1 < position.hands <= MOST_HANDS_TO_GAMBLE:
            return guess_when_certain(position)
        standing = position.standing
        if standing.turn == position.view.me and not standing.has_drawn and position.colours_left:
            return None  # My draw can only help, and I am the first who may guess after it.
        now = outlook(position)
        return now.best_guess if 1 / position.hands > now.chance_by_waiting(self.model) else None

    def ask(self, position: Position) -> Question:
        if not can_race(position):
            return GREEDY.ask(position)
        opponents = _opponents(position, sample_hands(position, _SAMPLE), position.pool)
        values, _ = self._question_values(position, position.row, position.pool, opponents, None)
        return position.question(first_best(values))

    def draw(self, position: Position) -> str:
        if not can_race(position):
            return GREEDY.draw(position)
        draws = position.draws
        opponents = _opponents(position, sample_hands(position, _SAMPLE), draws.pools)
        values, hands = self._question_values(
            position, draws.rows, draws.pools, opponents, _QUESTIONS_PER_DRAW
        )
        # A draw that solves an opponent's rack ends the game before I can ask.
        fits = next(iter(opponents.values())).fits
        solved = np.any([opponent.solved for opponent in opponents.values()], 0)
        safe = 1 - (solved & fits).sum(1) / fits.sum(1)
        after_draw = value_with_gamble(hands, safe * values.max(1))
        return position.colours_left[first_best(draws.chances @ after_draw)]

    def _question_values(
        self,
        position: Position,
        rows: Floats,
        pools: Indices,
        opponents: dict[str, Opponent],
        most: int | None,
    ) -> tuple[Floats, Floats]:
        """[row, question] the chance to win after asking it, and [row] the hands before.

        With `most`, only that many promising questions a row are followed up; the rest get 0.
        """
        batch = position.batch
        through = batch.through(rows)
        hands, counts = batch.hands(through), batch.answer_counts(through, pools)
        promise = (np.sqrt(counts) @ batch.by_question).reshape(len(rows), -1)
        followed = np.zeros(promise.shape, bool)
        best = np.argsort(-np.round(promise, 9), 1, kind="stable")[:, :most]
        np.put_along_axis(followed, best, True, 1)
        followed = followed.reshape(*pools.shape, -1)[..., batch.question_of]
        row, spent, answer = np.nonzero(followed & (counts > 0))
        kept = np.arange(pools.shape[1] - 1)
        mine = prospects(
            batch,
            rows[row] * batch.left_by(pools[row, spent], answer),
            pools[row[:, None], kept + (kept >= spent[:, None])],
        )
        theirs = {name: o.progress_without_each()[row, spent] for name, o in opponents.items()}
        order = _racers(position, position.standing.following(position.view.me))
        by_waiting = self.model(features(progress(mine), theirs, order, has_drawn=False))
        values = np.zeros(counts.shape)
        values[row, spent, answer] = value_with_gamble(mine.hands, by_waiting)
        weighted = (values * counts) @ batch.by_question
        return weighted.reshape(len(rows), -1) / hands[:, None], hands
