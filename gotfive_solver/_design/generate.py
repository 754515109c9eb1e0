"""`generate`: makes the puzzle of a seed, or searches for one that meets a designer's request."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import find_spec

from gotfive_solver._design.difficulty import Difficulty
from gotfive_solver._design.puzzles import seeded_puzzle
from gotfive_solver._design.request import PuzzleRequest
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import view_of
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.questions import Question
from gotfive_solver._rules.rules import BOXED_RULES, Rules

SEARCH_SECONDS = 60


def generate(
    seed: int = 0,
    difficulty: Difficulty | None = None,
    *,
    deck: Deck = BOXED,
    with_tiles: bool = False,
    solution: Sequence[int] | None = None,
    clues: int | None = None,
    kinds: str | Sequence[str | type[Question]] | None = None,
    most_seen: int | None = None,
    seconds: float = SEARCH_SECONDS,
    rules: Rules = BOXED_RULES,
) -> Game:
    """Make a puzzle: a set of clues that exactly one hand fits, with no needless answer.

    Args:
        seed: Chooses the puzzle. Within a release, the same arguments give the same puzzle. A
            puzzle that is made to order depends on the version of ortools too.
        difficulty: `"easy"`, `"medium"`, `"hard"`, `"tricky"` or `"fiendish"`. The last two add
            `count` to the boxed kinds of clue. By default you get a medium puzzle, but the other
            arguments may lead to another grade.
        deck: The tiles to use, from `load_deck` or `parse_deck`. By default it is the boxed deck.
        with_tiles: Whether the game records the solution, as its player's tiles.
        solution: The hand that must be the solution. By default the seed chooses it.
        clues: Exactly how many clues the puzzle must have. By default there are at most 12.
        kinds: The kinds of clue that the puzzle must use, as a text such as `"interval+points"` or
            as a list of names or classes. `"both"` means all that the rules allow. By default the
            puzzle may use any that the rules allow.
        most_seen: At most how many tiles are in sight, apart from the clues' own. By default it is
            20.
        seconds: How long to search for a puzzle that is made to order, such as one with a given
            `solution` or number of `clues`.
        rules: The house rules that the puzzle records. Their `clues` are the kinds of clue that it
            may use. By default they are the boxed rules.

    Returns:
        A game with one player. Give it to `check`, `booklet` or `dump_game`.

    Raises:
        InvalidInput: An argument is wrong, or two of them disagree. For example, a tricky puzzle
            can't be made from kinds that leave out `count`.
        NoSuchPuzzle: It is proved that no puzzle meets the request.
        TooLarge: The search gave up. Such a puzzle may still exist.

    Examples:
        >>> from gotfive_solver import check, generate
        >>> check(generate(7, "easy")).difficulty
        'easy'
        >>> check(generate(solution=[3, 17, 30, 41, 54])).solution
        (3, 17, 30, 41, 54)
    """
    hand = None if solution is None else tuple(solution)
    request = PuzzleRequest(deck, difficulty, hand, clues, kinds, most_seen, rules).checked()
    if request.is_plain:
        puzzle = seeded_puzzle(
            seed, difficulty or "medium", deck=deck, with_tiles=with_tiles, rules=rules
        )
    else:
        from gotfive_solver._design.requested_puzzle import ordered_puzzle

        puzzle = ordered_puzzle(seed, request, with_tiles, seconds)
    # The counter has proved it. CP-SAT does too, except on a phone, which has no ortools.
    if find_spec("ortools"):
        from gotfive_solver._engines import cross_checked

        cross_checked.list_hands(knowledge_of(view_of(puzzle)), 2)
    return puzzle
