"""The counter: the engine that counts a player's possible hands exactly, without listing them.

Most facts only cross tiles off, so the slots of a rack depend on each other only because their
numbers must ascend. One sweep up the tiles counts the ways to fill the slots before each tile, and
one sweep down counts the ways to fill those after it. Python's integers keep this exact at any
size. A *tie* is an answer that binds several slots at once, as a count clue's does. `tied_counter`
handles those.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from gotfive_solver._engines.engine import Finder, Tally
from gotfive_solver._engines.knowledge import Answered, Knowledge
from gotfive_solver._engines.tied_counter import TiedHands, check_triable
from gotfive_solver._engines.time_limit import check_time
from gotfive_solver._rules.deck import Hand, Rack, TileSet, ranks
from gotfive_solver._rules.questions import Answer, Question, checked_answer


def count(rack: Rack, allowed: TileSet, ties: Sequence[Answered] = ()) -> int:
    """The hands that can be made of the allowed tiles, and that give these answers."""
    check_time()
    if ties:
        return TiedHands(rack, allowed, ties).count()
    filled = [1] + [0] * len(rack.colours)
    index_by_rank = rack.index_by_rank
    for rank in ranks(allowed):
        index = index_by_rank[rank]
        filled[index + 1] += filled[index]
    return filled[-1]


def count_fitting(knowledge: Knowledge, within: TileSet = -1) -> int:
    """The hands that fit some knowledge, and use only the tiles `within`."""
    allowed = knowledge.allowed & within
    return count(knowledge.rack, allowed, knowledge.ties) - len(_wrong_hands(knowledge, allowed))


def _wrong_hands(knowledge: Knowledge, allowed: TileSet) -> list[Hand]:
    return [hand for hand in knowledge.wrong_hands if knowledge.admits(hand, allowed)]


def answer_counts(knowledge: Knowledge, question: Question) -> dict[Answer, int]:
    """How many hands give each possible answer. Hands with the question's tile are left out."""
    rack, deck = knowledge.rack, knowledge.rack.deck
    allowed = knowledge.allowed & ~deck.only(question.tile)
    counts = split(rack, allowed, knowledge.ties, question)
    for hand in _wrong_hands(knowledge, allowed):
        counts[question.answer(deck, hand)] -= 1
    return {answer: hands for answer, hands in counts.items() if hands}


def split(
    rack: Rack, allowed: TileSet, ties: Sequence[Answered], question: Question
) -> dict[Answer, int]:
    """Counts hands as `count` does, grouped by their answer to one more question."""
    deck = rack.deck
    if question.is_mask:
        masks = {a: allowed & question.allowed(rack, a) for a in question.answers(deck)}
        return {answer: count(rack, tiles, ties) for answer, tiles in masks.items()}
    if answers := question.answers(deck):
        return {a: count(rack, allowed, (*ties, Answered("", question, a))) for a in answers}
    check_triable(count(rack, allowed, ties), question)
    return Counter(checked_answer(question, deck, hand) for hand in hands_of(rack, allowed, ties))


def tally(knowledge: Knowledge) -> Tally:
    before = tally_within(knowledge.rack, knowledge.allowed, knowledge.ties)
    wrong, through = _wrong_hands(knowledge, knowledge.allowed), before.through
    for hand in wrong:
        for number in hand:
            through[number] -= 1
    return Tally(before.hands - len(wrong), {n: hands for n, hands in through.items() if hands})


def tally_within(rack: Rack, allowed: TileSet, ties: Sequence[Answered] = ()) -> Tally:
    check_time()
    if ties:
        return TiedHands(rack, allowed, ties).tally()
    size = len(rack.colours)
    tiles = [(rack.deck.numbers[r], rack.index_by_rank[r]) for r in ranks(allowed)]

    through = {}
    from_low = [1] + [0] * size
    for number, index in tiles:
        through[number] = from_low[index]
        from_low[index + 1] += from_low[index]

    from_high = [0] * size + [1]
    for number, index in reversed(tiles):
        through[number] *= from_high[index + 1]
        from_high[index] += from_high[index + 1]
    return Tally(from_low[-1], {n: hands for n, hands in through.items() if hands})


def hands_of(rack: Rack, allowed: TileSet, ties: Sequence[Answered] = ()) -> Iterator[Hand]:
    """The hands that `count` counts, ascending."""
    if ties:
        yield from TiedHands(rack, allowed, ties)
        return
    # Each slot keeps only the tiles below the next slot's highest, so no branch is a dead end.
    slots: list[TileSet] = []
    ceiling = rack.deck.everything
    for slot in reversed(rack.slots):
        if not (tiles := slot & allowed & ceiling):
            return
        slots.insert(0, tiles)
        ceiling = (1 << tiles.bit_length() - 1) - 1
    numbers = rack.deck.numbers

    def extend(start: Hand, floor: TileSet) -> Iterator[Hand]:
        check_time()
        for rank in ranks(slots[len(start)] & floor):
            hand = (*start, numbers[rank])
            if len(hand) == len(slots):
                yield hand
            else:
                yield from extend(hand, -2 << rank)

    yield from extend((), -1)


def fitting_hands(knowledge: Knowledge, within: TileSet = -1) -> Iterator[Hand]:
    hands = hands_of(knowledge.rack, knowledge.allowed & within, knowledge.ties)
    return (hand for hand in hands if hand not in knowledge.wrong_hands)


def list_hands(knowledge: Knowledge, limit: int) -> list[Hand]:
    return list(islice(fitting_hands(knowledge), limit))


def finder(knowledge: Knowledge) -> Finder:
    rack = knowledge.rack

    def find(
        entries: Collection[str], holding: int | None = None, other_than: Hand | None = None
    ) -> Hand | None:
        within = -1 if holding is None else rack.holding(holding)
        hands = fitting_hands(knowledge.only(entries), within)
        return next((hand for hand in hands if hand != other_than), None)

    return find
