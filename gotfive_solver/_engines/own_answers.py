"""Finding the answers that a question can have.

A built-in kind of clue lists its answers. A user's own kind doesn't, so it is tried on many hands.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from gotfive_solver._engines.counter import count, hands_of
from gotfive_solver._engines.tied_counter import MOST_TRIED
from gotfive_solver._rules.deck import Deck, Hand, shared_rack
from gotfive_solver._rules.questions import Answer, Question, Value, checked_answer

_SAMPLE = 10_000
_WIDEST_FILLED = 30


def possible_answers(
    question: Question, deck: Deck, colours: Sequence[str] | None
) -> Sequence[Answer]:
    """The answers to offer for a question, worked out from the colour order alone.

    So the list gives nothing away, and an answer that clashes with earlier clues can be entered.
    """
    return question.answers(deck) or _tried(question, deck, tuple(colours or ()))


@lru_cache(maxsize=64)
def _tried(question: Question, deck: Deck, colours: tuple[str, ...]) -> Sequence[Answer]:
    rack, others = shared_rack(deck, colours), deck.everything & ~deck.only(question.tile)
    is_exact = bool(colours) and 0 < count(rack, others) <= MOST_TRIED
    hands = hands_of(rack, others) if is_exact else _some_hands(deck)
    found = {checked_answer(question, deck, hand) for hand in hands}
    if all(isinstance(answer, bool) for answer in found):
        return Value.YES_OR_NO.choices(deck.rack_size)
    if not is_exact and max(found) - min(found) <= _WIDEST_FILLED:
        return range(min(found), max(found) + 1)  # The sample may have missed a rare answer.
    return sorted(map(int, found))


def _some_hands(deck: Deck) -> Iterator[Hand]:
    """Always the same ones. Rare answers often need tiles that are close, so those come first."""
    rows = [deck.numbers_in(tiles) for tiles in deck.of_colour.values()]
    yield from (tuple(sorted(column)) for column in zip(*rows, strict=False))
    dice = Random(0)
    for _ in range(_SAMPLE):
        yield tuple(sorted(map(dice.choice, rows)))
