"""The CP-SAT model of a rack: one variable for each slot, and constraints for each fact.

It is built from the deck's table alone, and shares no arithmetic with the counter.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import singledispatch
from itertools import pairwise

from ortools.sat.python import cp_model

from gotfive_solver._engines.knowledge import (
    Answered,
    Fact,
    Guessed,
    Knowledge,
    Visible,
    knowledge_of,
)
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import view_of
from gotfive_solver._rules.deck import Hand, Rack, Tile
from gotfive_solver._rules.questions import Answer, Interval, Points, Question


class RackModel:
    """`model` is an ortools `CpModel`, and `slots` has its variable for each slot."""

    def __init__(self, rack: Rack) -> None:
        self.rack = rack
        self.model = cp_model.CpModel()
        self.tiles = [
            [tile for tile in rack.deck.tiles if tile.colour == colour] for colour in rack.colours
        ]
        self.slots = [
            self.model.new_int_var_from_domain(
                cp_model.Domain.from_values([tile.number for tile in tiles]), f"slot {slot}"
            )
            for slot, tiles in enumerate(self.tiles, 1)
        ]
        for lower, higher in pairwise(self.slots):
            self.model.add(lower < higher)
        self.model.add_decision_strategy(
            self.slots, cp_model.CHOOSE_FIRST, cp_model.SELECT_MIN_VALUE
        )

    def add(self, fact: Fact) -> list[cp_model.Constraint]:
        match fact:
            case Visible(tile=tile):
                return [self.model.add(self.slot_for(tile) != tile)]
            case Answered():
                return constraints_of(fact.question, fact.answer, self)
            case Guessed(hand=hand, correct=True):
                return [self.model.add(s == n) for s, n in zip(self.slots, hand, strict=True)]
            case Guessed(hand=hand):
                return [self.forbid(hand)]
        raise NotImplementedError(fact)

    def keep(self, slot: int, wanted: Callable[[Tile], bool]) -> cp_model.Constraint:
        """Narrows a slot, counted from 1, to some of its tiles."""
        domain = cp_model.Domain.from_values([t.number for t in self.tiles[slot - 1] if wanted(t)])
        return self.model.add_linear_expression_in_domain(self.slots[slot - 1], domain)

    def slot_for(self, tile: int) -> cp_model.IntVar:
        return self.slots[self.rack.colours.index(self.rack.deck.colour[tile])]

    def forbid(self, hand: Hand) -> cp_model.Constraint:
        differences = []
        for slot, number in zip(self.slots, hand, strict=True):
            # Tied both ways: a helper left free would make enumeration repeat hands.
            differs = self.model.new_bool_var(f"{slot.name} is not {number}")
            self.model.add(slot != number).only_enforce_if(differs)
            self.model.add(slot == number).only_enforce_if(~differs)
            differences.append(differs)
        return self.model.add_bool_or(differences)

    def switch(self, name: str, constraints: Iterable[cp_model.Constraint]) -> cp_model.IntVar:
        """A literal, named for its entry, that turns these constraints on."""
        literal = self.model.new_bool_var(name)
        for constraint in constraints:
            constraint.only_enforce_if(literal)
        return literal


@singledispatch
def constraints_of(
    question: Question, answer: Answer, rack: RackModel
) -> list[cp_model.Constraint]:
    raise NotImplementedError(f"the kind {question.kind!r} has no constraint")


@constraints_of.register
def _interval(question: Interval, gap: Answer, rack: RackModel) -> list[cp_model.Constraint]:
    return [
        rack.model.add(slot < question.tile if index < gap else slot > question.tile)
        for index, slot in enumerate(rack.slots)
    ]


@constraints_of.register
def _points(question: Points, match: Answer, rack: RackModel) -> list[cp_model.Constraint]:
    points = rack.rack.deck.points[question.tile]
    return [rack.keep(question.slot, lambda tile: (tile.points == points) == match)]


def model_of(knowledge: Knowledge) -> RackModel:
    rack = RackModel(knowledge.rack)
    for fact in knowledge.facts:
        rack.add(fact)
    return rack


def build_model(game: Game, player: str | None = None, *, after: int | None = None) -> RackModel:
    """A player's knowledge as a CP-SAT model, to add constraints to and to solve."""
    return model_of(knowledge_of(view_of(game, player, after)))
