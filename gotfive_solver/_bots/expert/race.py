"""Estimating a player's chance to win the *race* to guess first: now, and after each move."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from gotfive_solver._bots.expert.belief import belief_of
from gotfive_solver._bots.expert.doubt import BOLDNESS, HABITS
from gotfive_solver._bots.expert.progress import (
    MINE,
    SHARE_NEXT,
    SOLVED,
    SOLVES_NEXT,
    THEIRS,
    MyProgress,
    my_progress,
    their_progress,
)
from gotfive_solver._bots.expert.race_model import BOTS, HELPED, RaceModel
from gotfive_solver._bots.opponent_knowledge import yet_to_guess
from gotfive_solver._bots.position import Position
from gotfive_solver._engines.batch_counter import Floats, Indices, first_best
from gotfive_solver._game.record import Clue
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.rules import ANY

# The model has seen only the boxed deck's counts. With more hands than that, bits are what matter.
MOST_HANDS = 5_000
# A longer shot is within the estimate's own error.
MOST_HANDS_TO_GAMBLE = 20
MOST_OPPONENTS = 3
_LARGEST_POOL = 24
_HANDS_PER_DRAW = 8
_TABLE = 3 + len(BOTS)
_SEATING = 5
FEATURES = MINE + _TABLE + MOST_OPPONENTS * (_SEATING + THEIRS + HABITS + 1)


class _Moment(NamedTuple):
    """A point in the order of play, real or looked ahead to, at which the chance is estimated."""

    turn: str
    has_drawn: bool
    yet_to_guess: list[str]
    face_down: int


class Guessing(NamedTuple):
    """The chance to win by guessing now, in each of several positions.

    It is 0 where too many hands are left to consider a guess.
    """

    read: Floats
    """With hands weighted by the opponents' play. `exact` takes them as equally likely."""
    exact: Floats


class Drawn(NamedTuple):
    """For each tile that I might draw: how likely it is, and every player's progress after it."""

    chances: Floats
    """[colour, tile]"""
    mine: MyProgress
    guessing: Guessing
    theirs: list[Floats]


def has_model(position: Position) -> bool:
    """The model needs a choice of tiles, and clues that only cross tiles off."""
    view = position.view
    asked = (type(event.question) for event in view.events if isinstance(event, Clue))
    kinds = {*view.rules.kinds_for(view.deck), *asked}
    return position.state.pool_size > 0 and all(kind.is_mask for kind in kinds)


def can_race(position: Position) -> bool:
    """Whether the model can estimate this position."""
    state = position.state
    return (
        position.hands <= MOST_HANDS
        and state.may_guess(position.view.me)
        and not state.winners
        and not (state.is_opening and state.rules.opening != ANY)
        and (2 if position.must_ask else 1) <= len(state.pool) <= _LARGEST_POOL
        and has_model(position)
        and position.missing.is_whole
    )


def guesses_left(position: Position) -> int:
    return position.view.rules.guesses - position.state.wrong_guesses[position.view.me]


class Race:
    """The chance to win in one position: by guessing, by waiting, and after each draw or question.

    Each estimate assumes that the player goes on to make the best-rated moves.
    """

    def __init__(self, position: Position, model: RaceModel) -> None:
        self.position, self.model = position, model
        self.belief = belief_of(position, model.reader)
        self.opponents = [
            opponent for opponent in position.opponents if opponent.name not in position.state.out
        ]

    @property
    def likeliest(self) -> Hand:
        return self.belief.hands[first_best(self.belief.weights)]

    @cached_property
    def guessing(self) -> Guessing:
        return self._guessing(self.belief.weights[None], np.array([float(self.position.hands)]))

    @cached_property
    def guesses_now(self) -> bool:
        if (exact := self.guessing.exact[0]) in (0, 1):
            return bool(exact)
        if self.about_to_win:
            return True
        # A draw can only help, and the one who draws is the first who may guess after it.
        if self.position.must_draw:
            return False
        return bool(self.model.gambles(*self.guessing, np.array([self.waiting]))[0])

    @cached_property
    def about_to_win(self) -> str | None:
        """A helped opponent whose phone shows their hand, whichever hand I hold.

        The network has players guess in turn, but such an opponent may speak at any moment.
        """
        view = self.position.view
        if self.model.against != HELPED or view.rules.equal_turns:
            return None
        solved = (name for name, of in self._theirs_by_hand.items() if of[:, -1, SOLVED].all())
        return next((name for name in solved if view.player(name).help == "everything"), None)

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
        return {
            opponent.name: their_progress(opponent, holds, pool)[0] for opponent in self.opponents
        }

    @cached_property
    def drawn(self) -> Drawn:
        belief, draws = self.belief, self.position.draws
        chances = draws.chances
        if belief.is_listed:
            chances = _normalised((chances > 0) * belief.given(draws.rows).sum(1))
        sample = belief.thinned(_HANDS_PER_DRAW)
        weights = _normalised(sample.given(draws.rows) + 1e-12)
        theirs = [
            np.einsum("rh,rhtf->rtf", weights, their_progress(opponent, sample.holds, draws.pools))
            for opponent in self.opponents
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
        return np.asarray(drawn.chances @ self._best_of(drawn.guessing, waiting))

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
        mine, guessing = self._mine(rows, pool[kept + (kept >= spent[:, None])])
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
        values[spent, answer] = chances * self._best_of(guessing, waiting)
        return np.asarray(values @ batch.by_question)

    def _mine(self, rows: Floats, pools: Indices) -> tuple[MyProgress, Guessing]:
        weights = _normalised(self.belief.given(rows)) if self.belief.is_listed else None
        best = None if weights is None else weights.max(1)
        mine = my_progress(self.position.batch, rows, pools, best)
        return mine, self._guessing(weights, mine.hands)

    def _guessing(self, weights: Floats | None, hands: Floats) -> Guessing:
        """The chance to win by guessing. Each spare guess covers one more hand."""
        tries = guesses_left(self.position)
        exact = np.minimum(tries / hands, 1)
        read = exact if weights is None else np.sort(weights)[:, -tries:].sum(1)
        # With equal turns nobody can end the game before my last chance, so a gamble can wait.
        most = tries if self.position.view.rules.equal_turns else max(tries, MOST_HANDS_TO_GAMBLE)
        is_near = hands <= most
        return Guessing(np.where(exact == 1, 1, read) * is_near, exact * is_near)

    def _best_of(self, guessing: Guessing, waiting: Floats) -> Floats:
        return np.where(self.model.gambles(*guessing, waiting), guessing.read, waiting)

    def _features(self, mine: MyProgress, theirs: list[Floats], moment: _Moment) -> Floats:
        """`theirs` has [row, pool tile that I spend or none, figure] for each opponent."""
        view = self.position.view
        order = self.position.state.still_in(moment.turn)
        my_place = order.index(view.me)
        i_ask_next = moment.has_drawn and my_place == 0
        rows = np.zeros((len(mine.hands), FEATURES))
        rows[:, :MINE] = mine.figures
        face_down = moment.face_down / len(view.deck.tiles)
        assumed = (self.model.against == name for name in BOTS)
        rows[:, MINE : MINE + _TABLE] = my_place / 2, i_ask_next, 2 * face_down, *assumed
        seated = {
            opponent.name: figures for opponent, figures in zip(self.opponents, theirs, strict=True)
        }
        blocks = rows[:, MINE + _TABLE :].reshape(len(rows), MOST_OPPONENTS, -1)
        spent = mine.bits.round(9).argmax(0) if i_ask_next else -1
        for index, name in enumerate([name for name in order if name != view.me][:MOST_OPPONENTS]):
            block, figures, place = blocks[:, index], seated[name], order.index(name)
            asks_next = moment.has_drawn and place == 0
            block[:, : _SEATING - 1] = 1, place < my_place, asks_next, name in moment.yet_to_guess
            progress, habits = figures[np.arange(len(rows)), spent], self.belief.habits[name]
            block[:, _SEATING : _SEATING + THEIRS] = progress
            block[:, _SEATING + THEIRS : -1] = habits
            # How likely they are to win by a gamble, after their next question.
            by_luck = progress[:, SHARE_NEXT] - progress[:, SOLVES_NEXT]
            block[:, -1] = 4 * habits[BOLDNESS] * by_luck
            # How much more I could hold them back by spending another tile than my best.
            threat = figures[..., SHARE_NEXT]
            block[:, _SEATING - 1] = i_ask_next * (progress[:, SHARE_NEXT] - threat.min(1))
        return rows


def _normalised(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(1, keepdims=True))
