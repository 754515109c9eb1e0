"""What each clue and each draw is worth in information."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gotfive_solver._bots.position import Position
from gotfive_solver._engines.batch_counter import Floats
from gotfive_solver._engines.counter import count_fitting
from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._rules.questions import Question, questions_of


@dataclass(frozen=True)
class ClueRating:
    """`bits` is the entropy of the answer; the rest describe the hands that it would leave."""

    question: Question
    bits: float
    expected_hands: float
    worst_hands: int
    solve_chance: float
    win_chance: float | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.question.to_dict(),
            "bits": self.bits,
            "expected_hands": self.expected_hands,
            "worst_hands": self.worst_hands,
            "solve_chance": self.solve_chance,
            "win_chance": self.win_chance,
        }


@dataclass(frozen=True)
class DrawRating:
    """`bits` is the expected fall in log2(hands), from the draw and the best clue after it."""

    colour: str
    bits: float
    win_chance: float | None = None


def answer_groups(knowledge: Knowledge, question: Question) -> list[int]:
    """The hands that give each answer that is possible."""
    rack = knowledge.rack
    others = ~rack.deck.only(question.tile)
    allowed = (question.allowed(rack, answer) for answer in question.answers(rack.deck))
    return [size for tiles in allowed if (size := count_fitting(knowledge, tiles & others))]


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


def rate_clues(
    knowledge: Knowledge, pool: Iterable[int], kinds: tuple[type[Question], ...]
) -> list[ClueRating]:
    """Every question on every tile, most bits first."""
    deck = knowledge.rack.deck
    questions = (q for tile in pool for kind in kinds for q in questions_of(kind, deck, tile))
    ratings = [rate_clue(knowledge, question) for question in questions]
    return sorted(ratings, key=lambda rating: -round(rating.bits, 9))


def question_bits(position: Position) -> Floats:
    """[1, pool tile, question]"""
    batch, through = position.batch, position.through
    return batch.bits(batch.answer_counts(through, position.pool), batch.hands(through))


def draw_bits(position: Position) -> Floats:
    """For each colour that is left."""
    batch, draws = position.batch, position.draws
    through = batch.through(draws.rows, position.knowledge.wrong_hands)
    hands = batch.hands(through)
    best_clue = batch.bits(batch.answer_counts(through, draws.pools), hands).max((1, 2))
    fall = np.log2(float(position.hands) / hands)
    return np.asarray(np.maximum(draws.chances @ (fall + best_clue), 0))


def rate_draws(position: Position) -> list[DrawRating]:
    if not position.colours_left:
        return []
    ratings = map(DrawRating, position.colours_left, draw_bits(position).tolist())
    return sorted(ratings, key=lambda rating: -round(rating.bits, 9))
