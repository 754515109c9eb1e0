"""How much each of a player's clues told them, and how much the best one would have."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from gotfive_solver._bots.ratings import rate_clue
from gotfive_solver._engines.batch_counter import Floats, batch_counter_of, first_best
from gotfive_solver._engines.counter import count_fitting
from gotfive_solver._engines.knowledge import Knowledge, Visible
from gotfive_solver._game.record import Clue, event_index, event_pointer
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View
from gotfive_solver._game.wording import describe_question
from gotfive_solver._rules.questions import Question, questions_of


@dataclass(frozen=True)
class Turn:
    """How much one of the player's clues told them, in bits. One bit halves the hands left.

    `bits` is the entropy of the question asked, and `best_bits` that of the best one on offer.
    `asked` and `best` are those two questions in words. `gained_bits` is the actual fall in
    log2(hands).
    """

    event: str
    bits: float
    best_bits: float
    gained_bits: float
    asked: str
    best: str


def turns_of(view: View, knowledge: Knowledge, hands: Sequence[int]) -> Iterator[Turn]:
    """A `Turn` for each of the player's clues, until no hand fits. `hands` comes from `trace`."""
    state = GameState(view)
    known = [fact for fact in knowledge.facts if event_index(fact.entry) is None]
    ratings = None
    for index, event in enumerate(view.events):
        if not hands[index + 1]:
            return
        if isinstance(event, Clue) and event.player == view.me:
            # The count falls at most once a tile, so a long record costs no more a turn.
            if ratings is None or (ratings.hands, ratings.kinds) != (hands[index], state.kinds):
                ratings = _Ratings(Knowledge(view.rack, tuple(known)), state.kinds, hands[index])
            bits, best_bits, best = ratings.compare(event.question, state.pool)
            gained = math.log2(hands[index] / hands[index + 1])
            words = (describe_question(view.rack.colours, q) for q in (event.question, best))
            yield Turn(event_pointer(index), bits, best_bits, gained, *words)
        state.follow(event)
        known += knowledge.by_entry.get(event_pointer(index), ())


class _Ratings:
    """Works out and caches how many bits each question is worth, in one position."""

    def __init__(self, known: Knowledge, kinds: tuple[type[Question], ...], hands: int) -> None:
        self.known, self.kinds, self.hands = known, kinds, hands
        self.bits = cache(lambda question: rate_clue(known, question).bits)
        self.best_on = cache(self._best_on)

    def compare(self, asked: Question, pool: list[int]) -> tuple[float, float, Question]:
        """The bits of the question, and of the best on offer, and that one."""
        known = self.known
        if count_fitting(known, known.rack.holding(asked.tile)):
            # It came from no recorded pool, so it was first seen when it was asked with.
            seen = Knowledge(known.rack, (*known.facts, Visible("", asked.tile)))
            return _Ratings(seen, self.kinds, self.hands).compare(asked, pool)
        best = max(map(self.best_on, [*pool, asked.tile]), key=lambda on: round(on[0], 9))
        bits = self.bits(asked)
        return (bits, bits, asked) if best[0] - bits < 1e-9 else (bits, *best)

    def _best_on(self, tile: int) -> tuple[float, Question]:
        deck = self.known.rack.deck
        questions = [question for kind in self.kinds for question in questions_of(kind, deck, tile)]
        table = self._table
        bits = np.array([*map(self.bits, questions)]) if table is None else table[deck.rank[tile]]
        return float(bits.max()), questions[first_best(bits)]

    @cached_property
    def _table(self) -> Floats | None:
        """[tile, question] for the whole deck at once, where every clue only crosses tiles off."""
        if self.known.ties or not all(kind.is_mask for kind in self.kinds):
            return None
        batch = batch_counter_of(self.known.rack, self.kinds)
        through = batch.through(batch.row(self.known.allowed)[None])
        counts = batch.answer_counts(through, np.arange(batch.width)[None])
        return np.asarray(batch.bits(counts, batch.hands(through))[0])
