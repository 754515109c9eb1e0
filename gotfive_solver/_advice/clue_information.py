"""How much each of a player's clues told them, and how much the best one would have."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from gotfive_solver._engines.batch_counter import BatchCounter, batch_counter_of, first_best
from gotfive_solver._engines.knowledge import Knowledge, allowed_by
from gotfive_solver._game.record import Clue, event_index, event_pointer
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View
from gotfive_solver._game.wording import describe_question
from gotfive_solver._rules.deck import TileSet
from gotfive_solver._rules.questions import Question
from gotfive_solver._rules.rules import Rules


@dataclass(frozen=True)
class Turn:
    """The entropy of the question asked and of the best on offer, and the fall in log2(hands).

    `asked` and `best` are those two questions in words.
    """

    event: str
    bits: float
    best_bits: float
    gained_bits: float
    asked: str
    best: str


def turns_of(view: View, knowledge: Knowledge, hands: Sequence[int]) -> Iterator[Turn]:
    """`hands` is the trace. It stops where no hand fits."""
    rack, batch = view.rack, batch_counter_of(view.rack, view.rules.clues)
    state = GameState(view)
    allowed = allowed_by(rack, (f for f in knowledge.facts if event_index(f.entry) is None))
    ratings: dict[int, _Ratings] = {}
    for index, event in enumerate(view.events):
        if not hands[index + 1]:
            return
        if isinstance(event, Clue) and event.player == view.me:
            # The count falls at most once a tile, so a long record costs no more a turn.
            if hands[index] not in ratings:
                ratings = {hands[index]: _Ratings(view.rules, batch, allowed)}
            bits, best_bits, best = ratings[hands[index]].compare(event.question, state.pool)
            gained = math.log2(hands[index] / hands[index + 1])
            words = (describe_question(rack.colours, asked) for asked in (event.question, best))
            yield Turn(event_pointer(index), bits, best_bits, gained, *words)
        state.follow(event)
        allowed &= knowledge.allowed_by_entry.get(event_pointer(index), -1)


class _Ratings:
    """The bits of every question on every tile of the deck, in one position."""

    def __init__(self, rules: Rules, batch: BatchCounter, allowed: TileSet) -> None:
        through = batch.through(batch.row(allowed)[None])
        counts = batch.answer_counts(through, np.arange(batch.width)[None])
        self.rules, self.batch, self.allowed, self.through = rules, batch, allowed, through[0]
        self.bits = np.maximum(batch.bits(counts, batch.hands(through))[0], 0)
        self.best_bits = self.bits.max(1).round(9)

    def compare(self, asked: Question, pool: list[int]) -> tuple[float, float, Question]:
        """The bits of the question, and of the best on offer, and that one."""
        batch, deck = self.batch, self.batch.deck
        column = deck.rank[asked.tile]
        if self.through[column]:
            # It came from no recorded pool, so it was first seen when it was asked with.
            return _Ratings(self.rules, batch, self.allowed & ~deck.only(asked.tile)).compare(
                asked, pool
            )
        bits = float(self.bits[column, self.rules.questions_on(deck, asked.tile).index(asked)])
        offered = batch.columns([*pool, asked.tile])
        best = offered[self.best_bits[offered].argmax()]
        place = first_best(self.bits[best])
        if (best_bits := float(self.bits[best, place])) - bits < 1e-9:
            return bits, bits, asked
        return bits, best_bits, self.rules.questions_on(deck, deck.numbers[best])[place]
