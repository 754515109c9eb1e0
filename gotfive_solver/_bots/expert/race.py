"""The chance to win: now, after each draw, and after each question."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from gotfive_solver._bots.expert.belief import belief_of
from gotfive_solver._bots.expert.progress import (
    MINE,
    SHARE_NEXT,
    THEIRS,
    MyProgress,
    my_progress,
    their_progress,
)
from gotfive_solver._bots.expert.race_model import OPPONENTS, RaceModel
from gotfive_solver._bots.opponent_knowledge import yet_to_guess
from gotfive_solver._bots.position import Position
from gotfive_solver._engines.batch_counter import Floats, Indices, first_best
from gotfive_solver._rules.deck import Hand

# The model has seen only the boxed deck's counts. With more hands than that, bits are what matter.
MOST_HANDS = 5_000
# A longer shot is within the estimate's own error.
MOST_HANDS_TO_GAMBLE = 20
MOST_OPPONENTS = 3
_LARGEST_POOL = 24
_HANDS_PER_DRAW = 8
_TABLE = 3 + len(OPPONENTS)
_SEATING = 5
FEATURES = MINE + _TABLE + MOST_OPPONENTS * (_SEATING + THEIRS)


class _Moment(NamedTuple):
    turn: str
    has_drawn: bool
    yet_to_guess: list[str]
    face_down: int


class Drawn(NamedTuple):
    """The race after each tile that I might turn up."""

    chances: Floats
    """[colour, tile]"""
    mine: MyProgress
    gamble: Floats
    theirs: list[Floats]


def can_race(position: Position) -> bool:
    """Whether the model can estimate this position."""
    state = position.state
    return (
        position.hands <= MOST_HANDS
        and state.may_guess(position.view.me)
        and (2 if position.must_ask else 1) <= len(state.pool) <= _LARGEST_POOL
        and position.gaps.is_whole
    )


class Race:
    """One position's estimates. Each takes it that I go on to play as they advise."""

    def __init__(self, position: Position, model: RaceModel, against: str | None) -> None:
        self.position, self.model, self.against = position, model, against
        self.belief = belief_of(position, model.tell_weights(against))
        self.rivals = [rival for rival in position.rivals if rival.name not in position.state.out]

    @property
    def best_guess(self) -> tuple[Hand, float]:
        """The likeliest hand and its chance, which counts as 0 among too many hands."""
        best = first_best(self.belief.weights)
        is_near = self.position.hands <= MOST_HANDS_TO_GAMBLE
        return self.belief.hands[best], float(self.belief.weights[best]) * is_near

    @cached_property
    def features(self) -> Floats:
        position, state = self.position, self.position.state
        moment = _Moment(state.turn, state.has_drawn, yet_to_guess(position.view), state.face_down)
        mine, _ = self._mine(position.row, position.pool)
        return self._features(mine, [figures[None] for figures in self.theirs.values()], moment)

    @cached_property
    def waiting(self) -> float:
        """The chance to win if I don't guess now."""
        return float(self.model(self.features)[0])

    @cached_property
    def theirs(self) -> dict[str, Floats]:
        """[pool tile that I spend or none, figure] for each opponent, over all my hands."""
        weights = self.belief.weights
        return {name: np.tensordot(weights, of, 1) for name, of in self._theirs_by_hand.items()}

    @cached_property
    def _theirs_by_hand(self) -> dict[str, Floats]:
        holds, pool = self.belief.holds, self.position.pool
        return {rival.name: their_progress(rival, holds, pool)[0] for rival in self.rivals}

    @cached_property
    def drawn(self) -> Drawn:
        belief, draws = self.belief, self.position.draws
        chances = draws.chances
        if belief.is_listed:
            chances = _normalised((chances > 0) * belief.given(draws.rows).sum(1))
        sample = belief.thinned(_HANDS_PER_DRAW)
        weights = _normalised(sample.given(draws.rows) + 1e-12)
        theirs = [
            np.einsum("rh,rhtf->rtf", weights, their_progress(rival, sample.holds, draws.pools))
            for rival in self.rivals
        ]
        return Drawn(chances, *self._mine(draws.rows, draws.pools), theirs)

    @cached_property
    def after_draws(self) -> Floats:
        """The chance to win after each colour that can be drawn, as if it were my turn."""
        return self.value_of(self.drawn)

    def value_of(self, drawn: Drawn) -> Floats:
        state, me = self.position.state, self.position.view.me
        moment = _Moment(me, True, state.still_in(me)[1:], state.face_down - 1)
        waiting = self.model(self._features(drawn.mine, drawn.theirs, moment))
        return np.asarray(drawn.chances @ np.maximum(drawn.gamble, waiting))

    @cached_property
    def after_questions(self) -> Floats:
        """[pool tile, question], if nobody guesses before I ask."""
        return self.after_questions_hiding(None)

    def after_questions_hiding(self, hidden: int | None) -> Floats:
        """With `hidden`, the opponents lose that place of the pool, whichever tile I spend."""
        position, belief, batch = self.position, self.belief, self.position.batch
        state, me, pool = position.state, position.view.me, position.pool[0]
        counts = batch.answer_counts(position.through, position.pool)[0]
        spent, answer = np.nonzero(counts)
        rows = position.row * batch.left_by(pool[spent], answer)
        kept = np.arange(len(pool) - 1)
        mine, gamble = self._mine(rows, pool[kept + (kept >= spent[:, None])])
        if belief.is_listed:
            weights = belief.given(rows)
            chances = weights.sum(1)
        else:
            weights = np.tile(belief.weights, (len(rows), 1))
            chances = counts[spent, answer] / position.hands
        weights = _normalised(weights)
        gone = spent if hidden is None else np.full_like(spent, hidden)
        theirs = [
            np.tensordot(weights, figures, 1)[np.arange(len(rows)), gone][:, None]
            for figures in self._theirs_by_hand.values()
        ]
        others = state.still_in(me)[1:]
        moment = _Moment(others[0], False, others, state.face_down)
        waiting = self.model(self._features(mine, theirs, moment))
        values = np.zeros(counts.shape)
        values[spent, answer] = chances * np.maximum(gamble, waiting)
        return np.asarray(values @ batch.by_question)

    def _mine(self, rows: Floats, pools: Indices) -> tuple[MyProgress, Floats]:
        """My progress in each row, and the chance that my best guess there would have."""
        best = _normalised(self.belief.given(rows)).max(1) if self.belief.is_listed else None
        mine = my_progress(self.position.batch, rows, pools, best)
        gamble = 1 / mine.hands if best is None else best
        return mine, gamble * (mine.hands <= MOST_HANDS_TO_GAMBLE)

    def _features(self, mine: MyProgress, theirs: list[Floats], moment: _Moment) -> Floats:
        """`theirs` has [row, pool tile that I spend or none, figure] for each opponent."""
        view = self.position.view
        order = self.position.state.still_in(moment.turn)
        my_place = order.index(view.me)
        i_ask_next = moment.has_drawn and my_place == 0
        rows = np.zeros((len(mine.hands), FEATURES))
        rows[:, :MINE] = mine.figures
        face_down = moment.face_down / len(view.deck.tiles)
        assumed = (self.against == name for name in OPPONENTS)
        rows[:, MINE : MINE + _TABLE] = my_place / 2, i_ask_next, 2 * face_down, *assumed
        seated = {rival.name: figures for rival, figures in zip(self.rivals, theirs, strict=True)}
        blocks = rows[:, MINE + _TABLE :].reshape(len(rows), MOST_OPPONENTS, -1)
        spent = mine.bits.round(9).argmax(0) if i_ask_next else -1
        for index, name in enumerate([name for name in order if name != view.me][:MOST_OPPONENTS]):
            block, figures, place = blocks[:, index], seated[name], order.index(name)
            asks_next = moment.has_drawn and place == 0
            block[:, : _SEATING - 1] = 1, place < my_place, asks_next, name in moment.yet_to_guess
            block[:, _SEATING:] = figures[np.arange(len(rows)), spent]
            # How much more I could hold them back by spending another tile than my best.
            threat = figures[..., SHARE_NEXT]
            block[:, _SEATING - 1] = i_ask_next * (block[:, _SEATING + SHARE_NEXT] - threat.min(1))
        return rows


def _normalised(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(1, keepdims=True))
