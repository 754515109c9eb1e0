"""Measuring how near each player is to knowing their hand, as inputs for the expert's network."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from gotfive_solver._bots.opponent_knowledge import Opponent
from gotfive_solver._engines.batch_counter import (
    BatchCounter,
    Flags,
    Floats,
    Indices,
)

MINE = 11
THEIRS = 11
I_SOLVE = 6
"""The place among my figures of the best question's chance to leave one hand."""
LOG_HANDS, SOLVED, SOLVES_NEXT, SHARE_NEXT, LOG_HANDS_NEXT = 0, 2, 8, 9, 10
"""Places among an opponent's figures: now, and after their next question."""
LOG_SCALE = 5
_KEENNESS = 8
"""An opponent is taken to ask a question with odds of e to this many times its bits."""
_MOST_HANDS_WEIGHED = 6


class MyProgress(NamedTuple):
    """How near I am to knowing my hand, in each of several positions (the rows)."""

    hands: Floats
    figures: Floats
    """[row, figure]"""
    bits: Floats
    """[pool tile, row], of the best question on that tile."""


def my_progress(
    batch: BatchCounter, rows: Floats, pools: Indices, best_guess: Floats | None
) -> MyProgress:
    """`best_guess` is the weight of each row's likeliest hand, where hands are weighed."""
    through = batch.through(rows)
    hands = np.maximum(batch.hands(through), 1)
    counts = batch.answer_counts(through, pools)
    each = hands[:, None]
    bits = _bits(batch, counts, hands).max(0).T
    solves = _by_question(batch, counts == 1).max(0).T / hands
    shares = _by_question(batch, counts > 0).max(0).T / hands
    # The second best tile counts too, since an opponent may take the best.
    ranked = np.sort([bits / 2, shares], 1)
    second = -min(2, len(bits))
    edge = 0 if best_guess is None else best_guess - 1 / hands
    figures = [
        np.log2(hands) / LOG_SCALE,
        1 / hands,
        2 * edge * (hands <= _MOST_HANDS_WEIGHED),
        np.log2(1 + _count((through > 0) & (through < each))) / 3,
        _count(through == each) / batch.size,
        _count((through == each - 1) & (through > 0)) / 3,
        solves.max(0),
        *ranked[:, -1],
        *ranked[:, second],
    ]
    return MyProgress(hands, np.array(figures).T, bits)


def their_progress(opponent: Opponent, holds: Floats, pools: Indices) -> Floats:
    """[row, my hand, pool tile that I spend or, last, none, figure].

    I see their rack, so I know what each question would leave them, which they don't.
    """
    batch = opponent.batch
    rows = np.repeat(batch.row(opponent.allowed)[None], len(pools), 0)
    np.put_along_axis(rows, pools, 0, 1)
    through = batch.through((rows[:, None] * (1 - holds)).reshape(-1, batch.width))
    hands = np.maximum(batch.hands(through), 1)
    each, own = hands[:, None], batch.row(batch.deck.set_of(opponent.hand))
    wrong = through * (1 - own)
    now = [
        np.log2(hands) / LOG_SCALE,
        1 / hands,
        hands == 1,
        hands == 2,
        _count(wrong) / hands / 3,
        _count((wrong == each - 1) & (wrong > 0)) / 3,
        np.log2(1 + _count(wrong > 0)) / 3,
    ]
    counts = batch.answer_counts(through, np.repeat(pools, len(holds), 0))
    is_true = batch.answer_counts(np.repeat(own[None], len(pools), 0), pools)
    left = np.maximum(_by_question(batch, counts * np.repeat(is_true, len(holds), 0)), 1)
    bits = _bits(batch, counts, hands)
    odds = np.exp(_KEENNESS * bits)
    after = [1, bits / 2, left == 1, 1 / left, np.log2(left) / LOG_SCALE]
    width = pools.shape[1]
    kept = 1 - np.eye(width, width + 1)
    total, *sums = np.array([(odds * figure).sum(0) for figure in after]) @ kept
    figures = np.empty((THEIRS, *total.shape))
    figures[: len(now)] = np.array(now)[..., None]
    figures[len(now) :] = sums / np.maximum(total, 1e-9)
    return figures.transpose(1, 2, 0).reshape(len(pools), len(holds), width + 1, THEIRS)


def _by_question(batch: BatchCounter, values: Floats | Flags) -> Floats:
    """[question, row, pool tile]: numpy is far quicker along a first axis than a short last one."""
    summed = batch.by_question.T @ values.reshape(-1, values.shape[2]).T
    return np.asarray(summed.reshape(-1, *values.shape[:2]))


def _bits(batch: BatchCounter, counts: Floats, hands: Floats) -> Floats:
    weighted = _by_question(batch, counts * np.log2(np.maximum(counts, 1)))
    return np.asarray(np.log2(hands)[:, None] - weighted / hands[:, None])


def _count(values: Floats | Flags) -> Floats:
    return np.asarray(values @ np.ones(values.shape[1]))
