"""Which numbers each slot can still be, and in how many hands."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from gotfive_solver._analysis.diagnosis import Contradiction, consistent_view
from gotfive_solver._analysis.minimal_sets import checklist
from gotfive_solver._engines.choose_engine import load_engine
from gotfive_solver._engines.counter import count_fitting, list_hands, tally
from gotfive_solver._engines.engine import EngineName, Tally
from gotfive_solver._engines.knowledge import Knowledge, knowledge_of
from gotfive_solver._errors import InvalidInput, TooLarge
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import View
from gotfive_solver._rules.deck import Hand
from gotfive_solver._text.json_values import json_of
from gotfive_solver._text.message import figure, tr
from gotfive_solver._text.short_repr import brief, short_repr
from gotfive_solver._text.words import option

if TYPE_CHECKING:
    from gotfive_solver._engines.cp_sat.model import RackModel

FEW_HANDS = 8
MOST_LISTED = 1_000_000


class Mark(StrEnum):
    """What a player's sheet shows for a number."""

    SEEN = "seen"
    RULED_OUT = "ruled-out"
    POSSIBLE = "possible"
    CERTAIN = "certain"


@dataclass(frozen=True)
class Slot:
    """One slot of a rack. `possible` maps each number that it can be to how many hands have it."""

    slot: int
    colour: str
    possible: dict[int, int]

    def __repr__(self) -> str:
        return f"Slot(slot={self.slot}, colour={self.colour!r}, possible={brief(self.possible)})"

    def to_dict(self) -> dict[str, Any]:
        possible = [{"number": n, "hands": hands} for n, hands in self.possible.items()]
        return json_of(self, "slot colour") | {"possible": possible}


@dataclass(frozen=True)
class Deduction:
    """All that a player can deduce: how many hands fit, and which numbers each slot can be.

    The public class `Possibilities` derives from this one, and explains the public attributes.
    """

    player: str
    hands: int
    solution: Hand | None
    slots: tuple[Slot, ...]
    unrecorded: tuple[str, ...]
    view: View = field(repr=False, compare=False)
    knowledge: Knowledge = field(repr=False, compare=False)

    @classmethod
    def of(
        cls,
        game: Game,
        player: str | None = None,
        after: int | None = None,
        engine: str | None = "count",
    ) -> Self:
        view, knowledge = consistent_view(game, player, after, engine=engine or "count")
        return cls.from_tally(load_engine(engine, view.deck).tally(knowledge), view, knowledge)

    @classmethod
    def from_tally(cls, counts: Tally, view: View, knowledge: Knowledge) -> Self:
        rack = view.rack
        slots = tuple(Slot(index + 1, colour, {}) for index, colour in enumerate(rack.colours))
        for number, hands in counts.through.items():
            slots[rack.index_of(number)].possible[number] = hands
        solution = tuple(counts.through) if counts.hands == 1 else None
        return cls(view.me, counts.hands, solution, slots, view.unrecorded, view, knowledge)

    @cached_property
    def through(self) -> dict[int, int]:
        return {number: hands for slot in self.slots for number, hands in slot.possible.items()}

    @cached_property
    def checklist(self) -> tuple[str, ...] | None:
        """Once one hand is left, pointers to the few entries that prove it."""
        return None if self.solution is None else checklist(self.knowledge, self.solution)

    def chance(self, number: int) -> float:
        """Give the chance that the player holds a number, if all hands are equally likely.

        Args:
            number: The number on a tile.

        Returns:
            The share of the hands that hold it, from 0 to 1.
        """
        return self.through.get(number, 0) / self.hands

    def mark(self, number: int) -> Mark:
        if not self.knowledge.unseen & self.view.deck.only(number):
            return Mark.SEEN
        through = self.through.get(number, 0)
        if through == self.hands:
            return Mark.CERTAIN
        return Mark.POSSIBLE if through else Mark.RULED_OUT

    def ruled_out_since(self, before: View) -> list[int]:
        """The numbers that an earlier view left possible, and this one doesn't."""
        return [n for n in tally(knowledge_of(before)).through if n not in self.through]

    def few_hands(self) -> list[Hand]:
        """The hands themselves, if there are few enough to read."""
        return list_hands(self.knowledge, FEW_HANDS) if self.hands <= FEW_HANDS else []

    def to_dict(self) -> dict[str, Any]:
        """Give the result as `possible --json` prints it.

        Returns:
            A dict of plain values.
        """
        return json_of(self, "player hands solution slots checklist")


@dataclass(frozen=True)
class HandList:
    """The hands that fit, as `hands` lists them. Looping over it gives each hand of `list`.

    Attributes:
        player: The name of the player whose view was taken.
        hands: How many hands fit in all, even if a limit cut `list` short.
        list: The hands, lowest first. Each is a tuple of numbers, from the low end of the rack.
    """

    player: str
    hands: int
    list: tuple[Hand, ...]

    def __repr__(self) -> str:
        return short_repr("HandList", player=self.player, hands=self.hands, listed=len(self.list))

    def __iter__(self) -> Iterator[Hand]:
        return iter(self.list)

    def to_dict(self) -> dict[str, Any]:
        """Give the hands as `hands --json` prints them.

        Returns:
            A dict with the keys `player`, `hands` and `list`.
        """
        return {"player": self.player, "hands": self.hands, "list": [[*h] for h in self.list]}


def hands(
    game: Game | RackModel,
    player: str | None = None,
    *,
    after: int | None = None,
    limit: int | None = None,
    engine: EngineName | None = None,
) -> HandList:
    """List the hands that a player could be holding.

    Args:
        game: The game, from `load_game` or `parse_game`. It may also be a model from `build_model`,
            and the constraints that you added to the model then apply too.
        player: The name of the player whose view is taken. By default it is the game's `me`.
        after: Use only this many events, from the start of the game. By default all are used.
        limit: List at most this many hands. By default all are listed.
        engine: What finds the hands: `"cp-sat"` or `"count"`. Both give the same result, and
            `"count"` starts faster. The default is `"cp-sat"` on the boxed deck, and `"count"` on
            any other.

    Returns:
        The hands, lowest first, and how many there are in all.

    Raises:
        InvalidInput: An argument does not fit the game, or the game lacks the player's colour
            order. With a model, `player`, `after` and `engine="count"` are refused.
        Contradiction: No hand fits the game, or the constraints that were added to a model.
        TooLarge: Over a million hands would be listed, or CP-SAT would have to go through over
            200,000.

    Examples:
        >>> from gotfive_solver import hands, load_game
        >>> for hand in hands(load_game("examples/state.json"), limit=2):
        ...     print(hand)
        (2, 35, 36, 38, 39)
        (2, 35, 36, 38, 49)
    """
    if limit is not None and limit < 0:
        raise InvalidInput(tr("the limit can't be negative"))
    if not isinstance(game, Game):
        view, _, allowed = solved_model(game, player, after, engine)
        return HandList(view.me, len(allowed), tuple(allowed[:limit]))
    view, knowledge = consistent_view(game, player, after, engine=engine or "count")
    total = count_fitting(knowledge)
    wanted = total if limit is None else min(limit, total)
    if wanted > MOST_LISTED:
        raise TooLarge(
            tr(
                "{n} hands are too many to list; use {limit} with at most {most}, "
                "or count them with `possible` and {engine}",
                limit=option("limit"),
                engine=option("engine", "count"),
                n=figure(wanted),
                most=figure(MOST_LISTED),
            )
        )
    chosen = load_engine(engine, view.deck)
    listed = chosen.list_hands(knowledge, wanted)
    return HandList(view.me, chosen.count_fitting(knowledge), tuple(listed))


def solved_model(
    rack: RackModel, player: str | None, after: int | None, engine: str | None
) -> tuple[View, Knowledge, list[Hand]]:
    """The view and the knowledge that a model was built from, and the hands that it allows."""
    from gotfive_solver._engines.cp_sat.search import hands_of_model

    if (player, after) != (None, None) or engine not in (None, "cp-sat"):
        raise InvalidInput(tr("a model has its player and its events, and needs CP-SAT"))
    view, knowledge = consistent_view(rack.view)
    if not (allowed := hands_of_model(rack, knowledge)):
        raise Contradiction(tr("No hand fits the constraints that were added to the model."))
    return view, knowledge, allowed


def last_hand(view: View) -> Hand | None:
    """The hand that the player has narrowed the rack down to, or None if several are left.

    It comes from the deduction if the player is shown that, or else from the player's own marks.
    """
    if view.player().help == "everything":
        return Deduction.of(view).solution
    left = left_on_own_sheet(view)
    return None if None in left else tuple(number for number in left if number is not None)


def left_on_own_sheet(view: View) -> list[int | None]:
    """For each slot, the one number that the player hasn't crossed off, if there is only one."""
    left = knowledge_of(view).unseen & ~view.deck.set_of(view.player().crossed)
    rows = (view.deck.numbers_in(slot & left) for slot in view.rack.slots)
    return [numbers[0] if len(numbers) == 1 else None for numbers in rows]
