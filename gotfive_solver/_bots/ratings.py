"""Rating each question and each draw by its information, in bits. One bit halves the hands left."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from gotfive_solver._bots.position import Position
from gotfive_solver._engines.batch_counter import AfterDraws, Floats
from gotfive_solver._engines.counter import answer_counts
from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._rules.questions import Question
from gotfive_solver._text.json_values import json_of


@dataclass(frozen=True)
class ClueRating:
    """How much one question is expected to tell the player.

    `bits` is the entropy of the answer. `expected_hands` and `worst_hands` are the hands left after
    it, on average and at worst. `solve_chance` is the chance that only one is left. `win_chance` is
    the expert's estimate of the chance to win, if there is one.
    """

    question: Question
    bits: float
    expected_hands: float
    worst_hands: int
    solve_chance: float
    win_chance: float | None = None

    def to_dict(self) -> dict[str, Any]:
        figures = json_of(self, "bits expected_hands worst_hands solve_chance win_chance")
        return self.question.to_dict() | figures


@dataclass(frozen=True)
class DrawRating:
    """How much drawing one colour is expected to tell the player.

    `bits` is the expected fall in log2(hands), from the draw and the best clue after it.
    `win_chance` is the expert's estimate of the chance to win, if there is one.
    """

    colour: str
    bits: float
    win_chance: float | None = None


def answer_groups(knowledge: Knowledge, question: Question) -> list[int]:
    """The hands that give each answer that is possible."""
    return list(answer_counts(knowledge, question).values())


def rate_clue(knowledge: Knowledge, question: Question) -> ClueRating:
    groups = answer_groups(knowledge, question)
    hands = sum(groups)
    return ClueRating(
        question,
        bits=math.fsum(size / hands * math.log2(hands / size) for size in groups),
        expected_hands=sum(size * size for size in groups) / hands,
        worst_hands=max(groups),
        solve_chance=groups.count(1) / hands,
    )


def rate_clues(position: Position) -> list[ClueRating]:
    """Every question on every tile, most bits first."""
    ratings = [rate_clue(position.knowledge, question) for question in position.state.questions]
    return sorted(ratings, key=lambda rating: -round(rating.bits, 9))


def question_bits(position: Position) -> Floats:
    """[1, pool tile, question]"""
    if position.foreseen_bits is not None:
        bits = position.foreseen_bits
    elif position.is_masks:
        batch, through = position.batch, position.through
        bits = batch.bits(batch.answer_counts(through, position.pool), batch.hands(through))
    else:
        bits = position.table.bits(position.kinds, position.pool[0])
    return bits.reshape(1, len(position.state.pool), -1)


def shares_left(position: Position) -> Floats:
    """[pool tile, question]: the share of the hands that each leaves, on average."""
    if not position.is_masks:
        return position.table.share_left(position.kinds, position.pool[0])
    batch = position.batch
    shares = batch.answer_counts(position.through, position.pool) / float(position.hands)
    return np.asarray(shares**2 @ batch.by_question)


def draw_bits(position: Position) -> Floats:
    """The `bits` of a `DrawRating`, for each colour that can still be drawn."""
    batch, after = position.batch, position.after_draws
    hands, slots = batch.hands(after.through), batch.slot[after.tiles]
    face_down = hands - after.through[after.tiles]
    gains = np.bincount(slots, face_down * _gains(after, hands), batch.size)
    left = [position.rack.colours.index(colour) for colour in position.colours_left]
    return np.asarray(gains.take(left) / np.bincount(slots, face_down, batch.size).take(left))


def _gains(after: AfterDraws, hands: Floats | float) -> Floats:
    """[draw]: the bits of the draw itself, and of the best clue after it."""
    return np.asarray(np.log2(hands / after.hands) + after.bits.max(0))


def rate_draws(position: Position) -> list[DrawRating]:
    """Empty where there is no colour to choose."""
    if not position.colours_left or position.view.rules.draw == "blind":
        return []
    after, draws = position.after_draws, position.draws
    gains = _gains(after, float(position.hands))[after.tiles.searchsorted(draws.tiles)]
    ratings = map(DrawRating, position.colours_left, np.maximum(draws.chances @ gains, 0).tolist())
    return sorted(ratings, key=lambda rating: -round(rating.bits, 9))
