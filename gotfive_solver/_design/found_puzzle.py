"""Converting a puzzle that a search found into `Knowledge` for the engines, or into a `Game`."""

from __future__ import annotations

from gotfive_solver._design.difficulty import difficulty_of
from gotfive_solver._engines.counter import list_hands
from gotfive_solver._engines.knowledge import Answered, Knowledge, Visible
from gotfive_solver._engines.puzzle_spec import Found
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Clue, Event, Player, Seen
from gotfive_solver._rules.deck import Deck, Rack
from gotfive_solver._rules.questions import checked_answer
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._text.pronouns import PUZZLE_PLAYER

MOST_CLUES = 12
MOST_SEEN = 20


def knowledge_in(deck: Deck, found: Found) -> Knowledge:
    hand, questions, seen = found
    shown = (Visible("", tile) for tile in (*seen, *(question.tile for question in questions)))
    answers = (Answered("", q, checked_answer(q, deck, hand)) for q in questions)
    return Knowledge(Rack(deck, deck.colours_of(hand)), (*shown, *answers))


def as_puzzle(
    deck: Deck, found: Found, seed: int, rules: Rules = BOXED_RULES, with_tiles: bool = False
) -> Game:
    """The puzzle as a game, after the counter confirms its one solution.

    The game's note has the seed and the grade.
    """
    (hand, questions, seen), knowledge = found, knowledge_in(deck, found)
    assert list_hands(knowledge, 2) == [hand]
    solver = Player(PUZZLE_PLAYER, deck.colours_of(hand), hand if with_tiles else None)
    events: list[Event] = [Clue(PUZZLE_PLAYER, q, checked_answer(q, deck, hand)) for q in questions]
    events += [Seen(PUZZLE_PLAYER, tuple(seen))] if seen else []
    note = f"Seed {seed}, {difficulty_of(knowledge)}"
    return Game(deck, (solver,), PUZZLE_PLAYER, events=tuple(events), note=note, rules=rules)
