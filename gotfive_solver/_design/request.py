"""Checking a designer's request for a puzzle, and turning it into a `PuzzleSpec` for a search."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from gotfive_solver._design.counting_puzzle import MOST_CLUES_WITH_COUNTS
from gotfive_solver._design.difficulty import (
    BY_PASSES,
    DIFFICULTY_NAMES,
    WITH_COUNTS,
    Difficulty,
    known_difficulty,
)
from gotfive_solver._design.found_puzzle import MOST_CLUES, MOST_SEEN
from gotfive_solver._engines.puzzle_spec import PuzzleSpec
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.read_options import placed_at, sound_rack
from gotfive_solver._limits import MAX_TILES
from gotfive_solver._rules.deck import Deck, Hand
from gotfive_solver._rules.questions import Count, Question
from gotfive_solver._rules.rule_words import rules_from
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import folded

EVERY_KIND = "both"
KindChoice: TypeAlias = str | Sequence[str | type[Question]] | None


def kinds_in(choice: KindChoice, rules: Rules, deck: Deck) -> tuple[type[Question], ...]:
    """Those named, as in "interval+count". By default, all that the rules allow."""
    with placed_at("kinds"):
        if _tidied(choice) not in (None, EVERY_KIND):
            rules = rules_from({"clues": choice, "opening": "any"}, rules)
        rules.check(deck, 1)
    return rules.kinds_for(deck)


def _tidied(choice: KindChoice) -> KindChoice:
    return folded(choice) if isinstance(choice, str) else choice


def with_count(rules: Rules) -> Rules:
    """The boxed clues gain `count`. Any other choice of clues is the player's, and stays."""
    is_boxed = rules.clues == BOXED_RULES.clues
    return replace(rules, clues=(*rules.clues, Count)) if is_boxed else rules


def check_has_count(difficulty: Difficulty | None, kinds: Collection[type[Question]]) -> None:
    if difficulty in WITH_COUNTS and Count not in kinds:
        raise InvalidInput(
            tr(
                "a {grade} puzzle needs a count, which these kinds of clue leave out; "
                "add it, as in interval+points+count",
                grade=DIFFICULTY_NAMES[difficulty],
            )
        )


@dataclass(frozen=True)
class PuzzleRequest:
    """The puzzle that a designer asks for. A field that is None may take any value."""

    deck: Deck
    difficulty: Difficulty | None = None
    solution: Hand | None = None
    clues: int | None = None
    kinds: KindChoice = None
    most_seen: int | None = None
    rules: Rules = BOXED_RULES

    def checked(self) -> PuzzleRequest:
        grade = None if self.difficulty is None else known_difficulty(self.difficulty)
        rules = with_count(self.rules) if grade in WITH_COUNTS else self.rules
        kinds = _tidied(self.kinds)
        with placed_at("solution"):
            given = self.solution
            solution = None if given is None else tuple(sorted(sound_rack(given, self.deck)))
        clues, most_seen = _count("clues", self.clues), _count("most_seen", self.most_seen)
        request = PuzzleRequest(self.deck, grade, solution, clues, kinds, most_seen, rules)
        request._check_grade(kinds_in(kinds, rules, self.deck))
        return request

    def _check_grade(self, kinds: tuple[type[Question], ...]) -> None:
        if (grade := self.difficulty) is None:
            return
        name = DIFFICULTY_NAMES[grade]
        if grade in WITH_COUNTS and len(self.deck.of_points) < 2:
            cause = tr("a {grade} puzzle needs a deck whose tiles differ in points", grade=name)
            raise InvalidInput(cause)
        check_has_count(grade, kinds)
        if grade in WITH_COUNTS and (self.clues or 0) > MOST_CLUES_WITH_COUNTS:
            most = MOST_CLUES_WITH_COUNTS
            raise InvalidInput(tr("a {grade} puzzle has at most {n} clues", grade=name, n=most))
        if not self._kinds or (self.kinds not in (None, EVERY_KIND) and self._kinds != kinds):
            raise InvalidInput(
                tr(
                    "a puzzle that needs a kind of your own is tricky, not {grade}; "
                    "ask for no grade to get one",
                    grade=name,
                )
            )

    @property
    def _kinds(self) -> tuple[type[Question], ...]:
        """The kinds of clue that a puzzle of this grade can need."""
        kinds = kinds_in(self.kinds, self.rules, self.deck)
        if self.difficulty in (None, "tricky"):
            return kinds
        return tuple(kind for kind in kinds if kind.is_mask or kind is Count)

    @property
    def spec(self) -> PuzzleSpec:
        kinds, grade = self._kinds, self.difficulty
        most = MOST_CLUES_WITH_COUNTS if grade in WITH_COUNTS else MOST_CLUES
        is_mix_wanted = kinds != BOXED_RULES.clues and self.clues is None
        return PuzzleSpec(
            self.deck,
            self.solution,
            range(1, most + 1) if self.clues is None else range(self.clues, self.clues + 1),
            MOST_SEEN if self.most_seen is None else self.most_seen,
            kinds,
            needs_each_kind=len(kinds) > 1 and (self.kinds is not None or is_mix_wanted),
            passes=BY_PASSES.index(grade) if grade in BY_PASSES else None,
        )

    @property
    def is_plain(self) -> bool:
        """Whether it asks so little that `seeded_puzzle` meets it."""
        wishes = (self.solution, self.clues, self.most_seen)
        # With other kinds of clue no medium puzzle may exist, and that grade is only preferred.
        has_grade = self.difficulty is not None or self.rules.clues == BOXED_RULES.clues
        return has_grade and wishes == (None, None, None) and self.kinds in (None, EVERY_KIND)


def _count(name: str, value: int | None) -> int | None:
    with placed_at(name):
        return None if value is None else Node(value).integer(0, MAX_TILES)
