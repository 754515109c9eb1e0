"""A position as a race: how near each player is to one hand, and who moves when.

These figures are the input of the fitted model of the chance to win. An opponent's figures are
averaged over hands that I might hold, since they see my tiles and I don't.
"""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

import numpy as np

from gotfive_solver._engines.batch_counter import (
    BatchCounter,
    Flags,
    Floats,
    Indices,
    batch_counter_of,
)
from gotfive_solver._engines.counter import fitting_hands
from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._rules.deck import Hand
from gotfive_solver._strategy.position import Position

MOST_OPPONENTS = 3
_PROGRESS = 7
_PER_OPPONENT = _PROGRESS + 3
FEATURES = _PROGRESS + 2 + MOST_OPPONENTS * _PER_OPPONENT


class Prospects(NamedTuple):
    hands: Floats
    standing: Floats
    """[row, figure], whatever the pool holds."""
    by_tile: Floats
    """[row, pool tile, figure], for the best question on that tile."""


def prospects(batch: BatchCounter, rows: Floats, pools: Indices) -> Prospects:
    through = batch.through(rows)
    hands = np.maximum(batch.hands(through), 1)
    counts = batch.answer_counts(through, pools)
    each = hands[:, None]
    by_tile = [
        batch.bits(counts, hands).max(2) / 2,
        ((counts == 1) @ batch.by_question).max(2) / each,
        ((counts > 0) @ batch.by_question).max(2) / each,
    ]
    in_doubt = ((through > 0) & (through < each)).sum(1)
    known = (through == each).sum(1)
    standing = [np.log2(hands) / 5, 1 / hands, np.log2(1 + in_doubt) / 3, known / batch.size]
    return Prospects(hands, np.stack(standing, 1), np.stack(by_tile, 2))


def progress(of: Prospects) -> Floats:
    """[row, figure], with the whole pool to choose from."""
    return np.concatenate([of.standing, of.by_tile.max(1, initial=0)], 1)


def sample_hands(position: Position, most: int) -> list[Hand]:
    """All my possible hands if they are few, or else an even spread of them."""
    step = -(-position.hands // most)
    return list(islice(fitting_hands(position.knowledge), step // 2, None, step))


class Opponent:
    """One opponent in some positions, each under each hand that I might hold."""

    def __init__(self, knowledge: Knowledge, hands: list[Hand], pools: Indices) -> None:
        """The last tile of each pool may be one just drawn: every pool tile is crossed off."""
        batch = batch_counter_of(knowledge.rack)
        count, samples = len(pools), len(hands)
        mine = np.stack([batch.columns(hand) for hand in hands])
        rows = np.tile(batch.row(knowledge.allowed), (count, samples, 1))
        rows[:, np.arange(samples)[:, None], mine] = 0
        rows[np.arange(count)[:, None], :, pools] = 0
        flat = prospects(batch, rows.reshape(count * samples, -1), np.repeat(pools, samples, 0))
        self._standing = flat.standing.reshape(count, samples, -1)
        self._by_tile = flat.by_tile.reshape(count, samples, *flat.by_tile.shape[1:])
        self.fits: Flags = _or_all(~(mine[None, :, :, None] == pools[:, None, None]).any((2, 3)))
        self.solved: Flags = flat.hands.reshape(count, samples) == 1
        # The model is asked only about races that are still on.
        running = _or_all(self.fits & ~self.solved)
        self._weights = running / running.sum(1, keepdims=True)

    def progress(self) -> Floats:
        """[row, figure], with the whole pool."""
        figures = np.concatenate([self._standing, self._by_tile.max(2, initial=0)], 2)
        return np.asarray((figures * self._weights[..., None]).sum(1))

    def progress_without_each(self) -> Floats:
        """[row, pool tile, figure], once I have spent that tile."""
        by_tile = self._by_tile
        ranked = np.sort(np.concatenate([by_tile, np.zeros_like(by_tile[:, :, :1])], 2), 2)
        best, second = ranked[:, :, -1:], ranked[:, :, -2:-1]
        standing = np.repeat(self._standing[:, :, None], by_tile.shape[2], 2)
        figures = np.concatenate([standing, np.where(by_tile == best, second, best)], 3)
        return np.asarray((figures * self._weights[..., None, None]).sum(1))


def _or_all(flags: Flags) -> Flags:
    """A row with no flag set gets them all."""
    return np.asarray(flags | ~flags.any(1, keepdims=True))


def features(mine: Floats, theirs: dict[str, Floats], order: list[str], has_drawn: bool) -> Floats:
    """[row, feature]. `order` has me and the opponents in `theirs`, the next to ask first."""
    rows = np.zeros((len(mine), FEATURES))
    my_place = next(place for place, name in enumerate(order) if name not in theirs)
    rows[:, :_PROGRESS] = mine
    rows[:, _PROGRESS : _PROGRESS + 2] = my_place / 2, has_drawn and my_place == 0
    opponents = [(place, name) for place, name in enumerate(order) if name in theirs]
    for index, (place, name) in enumerate(opponents[:MOST_OPPONENTS]):
        start = _PROGRESS + 2 + index * _PER_OPPONENT
        rows[:, start : start + 3] = 1, place < my_place, has_drawn and place == 0
        rows[:, start + 3 : start + _PER_OPPONENT] = theirs[name]
    return rows
