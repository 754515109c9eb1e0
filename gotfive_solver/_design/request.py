"""What a designer asks of a puzzle."""

from __future__ import annotations

from dataclasses import dataclass, replace

from gotfive_solver._design.difficulty import Difficulty, known_difficulty
from gotfive_solver._formats.read_options import placed_at, sound_rack
from gotfive_solver._limits import MAX_TILES
from gotfive_solver._rules.deck import Deck, Hand
from gotfive_solver._rules.questions import Question
from gotfive_solver._rules.rule_words import rules_from
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.words import folded

EVERY_KIND = "both"


def kinds_in(choice: str | None, rules: Rules, deck: Deck) -> tuple[type[Question], ...]:
    """Those named, as in "interval+count". By default, all that the rules allow."""
    with placed_at("kinds"):
        if choice is not None and folded(choice) != EVERY_KIND:
            rules = rules_from({"clues": choice, "opening": "any"}, rules)
        rules.check(deck, 1)
    return rules.kinds_for(deck)


@dataclass(frozen=True)
class PuzzleRequest:
    """What is None is left to the search."""

    deck: Deck
    difficulty: Difficulty | None
    solution: Hand | None
    clues: int | None
    kinds: str | None
    most_seen: int | None
    rules: Rules = BOXED_RULES

    def checked(self) -> PuzzleRequest:
        if self.difficulty is not None:
            known_difficulty(self.difficulty)
        kinds = None if self.kinds is None else folded(self.kinds)
        kinds_in(kinds, self.rules, self.deck)
        with placed_at("solution"):
            given = self.solution
            solution = None if given is None else tuple(sorted(sound_rack(given, self.deck)))
        clues, most_seen = _count("clues", self.clues), _count("most_seen", self.most_seen)
        return replace(self, solution=solution, clues=clues, kinds=kinds, most_seen=most_seen)

    @property
    def is_plain(self) -> bool:
        """Whether any seed's own puzzle meets it."""
        wishes = (self.solution, self.clues, self.most_seen)
        # With other kinds of clue no medium puzzle may exist, and that grade is only preferred.
        has_grade = self.difficulty is not None or self.rules.clues == BOXED_RULES.clues
        return has_grade and wishes == (None, None, None) and self.kinds in (None, EVERY_KIND)


def _count(name: str, value: int | None) -> int | None:
    with placed_at(name):
        return None if value is None else Node(value).integer(0, MAX_TILES)
