"""The CP-SAT model of a rack: one variable for each slot, and constraints for each fact.

It is built from the deck's table alone, and shares no arithmetic with the counter.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import singledispatch
from itertools import pairwise

from ortools.sat.python import cp_model

from gotfive_solver._engines.counter import count
from gotfive_solver._engines.knowledge import (
    Answered,
    Fact,
    Guessed,
    Knowledge,
    Visible,
    knowledge_of,
)
from gotfive_solver._engines.tied_counter import check_triable
from gotfive_solver._engines.time_limit import check_time
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import View, view_of
from gotfive_solver._rules.deck import Hand, Rack, Tile
from gotfive_solver._rules.questions import (
    Answer,
    Count,
    Higher,
    Interval,
    Points,
    Question,
    checked_answer,
)
from gotfive_solver._text.short_repr import short_repr


class RackModel:
    """What a player knows, as constraints for the CP-SAT solver of ortools.

    Get one from `build_model`, and add constraints of your own. Then give it to `possible` or
    `hands`, or solve it yourself.

    Attributes:
        model: The ortools `CpModel`.
        slots: An ortools variable for each slot of the rack, from the low end. Its value is the
            number in that slot.
    """

    view: View
    """Whose knowledge it holds, if it came from `build_model`."""

    def __init__(self, rack: Rack) -> None:
        self.rack = rack
        self.model = cp_model.CpModel()
        self._has_points: dict[tuple[int, int], cp_model.IntVar] = {}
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

    def __repr__(self) -> str:
        return short_repr(
            "RackModel", slots=len(self.slots), constraints=len(self.model.proto.constraints)
        )

    def add(self, fact: Fact) -> list[cp_model.Constraint]:
        check_time()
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
        # Narrows a slot, counted from 1, to some of its tiles.
        domain = cp_model.Domain.from_values([t.number for t in self.tiles[slot - 1] if wanted(t)])
        return self.model.add_linear_expression_in_domain(self.slots[slot - 1], domain)

    def has_points(self, slot: int, points: int) -> cp_model.IntVar:
        # The variable is forced both ways. If it were left free, a listing would repeat hands.
        if (slot, points) not in self._has_points:
            has = self._has_points[slot, points] = self.model.new_bool_var("")
            self.keep(slot, lambda tile: tile.points == points).only_enforce_if(has)
            self.keep(slot, lambda tile: tile.points != points).only_enforce_if(~has)
        return self._has_points[slot, points]

    def every_hand(self) -> list[Hand]:
        # Hands are built from the high end down. `floors` has the lowest number that each slot can
        # hold, so no partial hand is a dead end.
        floors: list[int] = []
        for tiles in self.tiles:
            higher = (t.number for t in tiles if not floors or t.number > floors[-1])
            if (floor := min(higher, default=None)) is None:
                return []
            floors.append(floor)
        hands: list[Hand] = [()]
        for tiles, floor in zip(reversed(self.tiles), reversed(floors), strict=True):
            numbers = [tile.number for tile in tiles if tile.number >= floor]
            hands = [(n, *hand) for hand in hands for n in numbers if not hand or n < hand[0]]
        return hands

    def slot_for(self, tile: int) -> cp_model.IntVar:
        return self.slots[self.rack.colours.index(self.rack.deck.colour[tile])]

    def forbid(self, hand: Hand) -> cp_model.Constraint:
        differences = []
        for slot, number in zip(self.slots, hand, strict=True):
            # Forced both ways, as in `has_points`.
            differs = self.model.new_bool_var(f"{slot.name} is not {number}")
            self.model.add(slot != number).only_enforce_if(differs)
            self.model.add(slot == number).only_enforce_if(~differs)
            differences.append(differs)
        return self.model.add_bool_or(differences)

    def switch(self, name: str, constraints: Iterable[cp_model.Constraint]) -> cp_model.IntVar:
        # Returns a boolean variable, named after an entry, that turns these constraints on.
        literal = self.model.new_bool_var(name)
        for constraint in constraints:
            constraint.only_enforce_if(literal)
        return literal


@singledispatch
def constraints_of(
    question: Question, answer: Answer, rack: RackModel
) -> list[cp_model.Constraint]:
    """The constraints for an answer. A user's own kind gets a table of the hands that give it."""
    deck = rack.rack.deck
    # The counter only says whether starting is wise; no result comes from it.
    check_triable(count(rack.rack, deck.everything), question)
    fitting = [h for h in rack.every_hand() if checked_answer(question, deck, h) == answer]
    return [rack.model.add_allowed_assignments(rack.slots, fitting)]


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


@constraints_of.register
def _higher(question: Higher, is_higher: Answer, rack: RackModel) -> list[cp_model.Constraint]:
    slot = rack.slots[question.slot - 1]
    return [rack.model.add(slot > question.tile if is_higher else slot <= question.tile)]


@constraints_of.register
def _count(question: Count, alike: Answer, rack: RackModel) -> list[cp_model.Constraint]:
    points = rack.rack.deck.points[question.tile]
    matches = [rack.has_points(slot, points) for slot in range(1, len(rack.slots) + 1)]
    return [rack.model.add(sum(matches) == alike)]


def model_of(knowledge: Knowledge) -> RackModel:
    rack = RackModel(knowledge.rack)
    for fact in knowledge.facts:
        rack.add(fact)
    return rack


def build_model(game: Game, player: str | None = None, *, after: int | None = None) -> RackModel:
    """Turn what a player knows into a CP-SAT model, to which you can add constraints.

    Args:
        game: The game, from `load_game` or `parse_game`.
        player: The name of the player whose view is taken. By default it is the game's `me`.
        after: Use only this many events, from the start of the game. By default all are used.

    Returns:
        The model, with a variable for each slot. If the game contradicts itself, the model has no
        solution.

    Raises:
        InvalidInput: The game has no such player, lacks the player's colour order, or has fewer
            events than `after`.
        TooLarge: A kind of clue of your own would have to be tried on over 200,000 hands.

    Examples:
        >>> from gotfive_solver import build_model, load_game, possible
        >>> rack = build_model(load_game("examples/state.json"))
        >>> _ = rack.model.add(rack.slots[0] > 10)
        >>> possible(rack).hands
        6
    """
    view = view_of(game, player, after)
    rack = model_of(knowledge_of(view))
    rack.view = view
    return rack
