"""Finding and removing *spare* tiles: those that a puzzle shows, but can be solved without."""

from __future__ import annotations

from collections.abc import Sequence

from gotfive_solver._design.difficulty import difficulty_of
from gotfive_solver._design.found_puzzle import knowledge_in
from gotfive_solver._engines.counter import count, count_fitting
from gotfive_solver._engines.crossing_off import squeezed
from gotfive_solver._engines.knowledge import Answered
from gotfive_solver._engines.puzzle_spec import Found, PuzzleSpec
from gotfive_solver._rules.deck import Deck, Rack, TileSet


def spare_among(rack: Rack, allowed: TileSet, ties: Sequence[Answered], seen: TileSet) -> list[int]:
    """The seen tiles that would be in no hand if they alone were hidden.

    `allowed` is what the rest of the puzzle leaves.
    """

    def is_needed(tile: int) -> bool:
        hidden = allowed & (~seen | rack.deck.only(tile)) & rack.holding(tile)
        return bool(squeezed(rack, hidden) and count(rack, hidden, ties))

    return [tile for tile in rack.deck.numbers_in(seen) if not is_needed(tile)]


def spare_in(deck: Deck, found: Found) -> list[int]:
    clues = knowledge_in(deck, found._replace(seen=[]))
    return spare_among(clues.rack, clues.allowed, clues.ties, deck.set_of(found.seen))


def tidied(spec: PuzzleSpec, found: Found) -> Found:
    """Without the visible tiles that neither the solution nor the grade asked for depends on."""
    deck = spec.deck
    wanted = None if spec.passes is None else difficulty_of(knowledge_in(deck, found))
    for tile in spare_in(deck, found):
        fewer = found._replace(seen=[other for other in found.seen if other != tile])
        knowledge = knowledge_in(deck, fewer)
        if count_fitting(knowledge) == 1 and wanted in (None, difficulty_of(knowledge)):
            found = fewer
    return found
