"""A CP-SAT model that finds a puzzle to meet a request, choosing its hand too if none is given.

It rests on two facts. A hand is the only one when its *rivals* are crossed off: the tiles that
could replace one of its own (see `rivals`). And an answer crosses off a tile exactly when its
question picks (see `MaskQuestion`) either that tile or the hand's tile of the same colour, but not
both. So an answer is needed when it alone crosses off a rival.
"""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, permutations
from typing import NamedTuple, TypeAlias

from ortools.sat.python import cp_model

from gotfive_solver._engines.cp_sat.logic import Logic, Truth, negated
from gotfive_solver._engines.cp_sat.solving import new_solver, solve
from gotfive_solver._engines.puzzle_spec import MOST_SPARE, Found, PuzzleSpec
from gotfive_solver._rules.deck import TileSet
from gotfive_solver._rules.questions import (
    MaskQuestion,
    Question,
    SlotQuestion,
    questions_of,
)

Shuffle: TypeAlias = Callable[[Iterable[int]], list[int]]

_MOST_LITERALS = 3_000_000


class Undecided(Exception):
    """The time or the work allowed ran out, which proves nothing."""


class _Ask(NamedTuple):
    """A question that the puzzle may use. It names a colour, since the slots aren't known yet."""

    kind: type[Question]
    tile: int
    colour: str | None
    picked: TileSet
    is_used: Truth


class _Effect(NamedTuple):
    """A group of questions that cross off the same tiles. The puzzle uses one of them at most."""

    colour: str | None
    picked: TileSet
    is_used: Truth


def search(
    spec: PuzzleSpec, shuffle: Shuffle, deadline: float, work: float | None = None
) -> Found | None:
    """A puzzle that meets `spec`, or None if it is proved that there is none.

    `work` is a limit in CP-SAT's deterministic time, which is the same on any machine.
    """
    puzzle = _PuzzleModel(spec, shuffle, deadline)
    solver = new_solver(deadline - time.monotonic())
    solver.parameters.linearization_level = 2
    if work is not None:
        solver.parameters.max_deterministic_time = work
    if spec.hand:  # Such a model is solved sooner than it is simplified.
        solver.parameters.cp_model_presolve = False
        solver.parameters.symmetry_level = 0
        solver.parameters.cp_model_probing_level = 0
    outcome = solve(solver, puzzle.logic.model)
    if outcome.found:
        return puzzle.found(solver.boolean_value)
    if not outcome.finished:
        raise Undecided
    return None


class _PuzzleModel:
    """The variables and constraints that choose a hand, its clues and the tiles in sight."""

    def __init__(self, spec: PuzzleSpec, shuffle: Shuffle, deadline: float) -> None:
        self.spec, self.deck, self.deadline = spec, spec.deck, deadline
        self.logic = logic = Logic()
        self.columns = {c: self.deck.numbers_in(tiles) for c, tiles in self.deck.of_colour.items()}
        self.literals = 0
        # The solver takes variables in the order in which they are made, so this varies the puzzle.
        tiles = shuffle(self.deck.numbers)
        self.held = {t: logic.free() if spec.hand is None else t in spec.hand for t in tiles}
        spare = [tile for tile in tiles if self.held[tile] is not True]
        asks = [ask for tile in spare for ask in self._asks_on(tile)]
        self.asks = [asks[index] for index in shuffle(range(len(asks)))]
        self.seen = {tile: logic.free() for tile in spare}
        self.visible = self._one_use_a_tile()
        self.effects = self._effects()
        self.effects_on = {
            colour: [effect for effect in self.effects if effect.colour in (None, colour)]
            for colour in self.columns
        }
        self._add_counts()
        self._add_one_solution_and_no_spare_answer()
        if spec.passes is not None:
            self._add_passes(spec.passes)
        if spec.limits_spare_tiles:
            self._add_few_spare_tiles()

    def found(self, value: Callable[[Truth], bool]) -> Found:
        hand = tuple(sorted(tile for tile, held in self.held.items() if value(held)))
        slots = {colour: slot for slot, colour in enumerate(self.deck.colours_of(hand), 1)}
        questions = [
            ask.kind(ask.tile, *([slots[ask.colour]] if ask.colour else []))
            for ask in self.asks
            if value(ask.is_used)
        ]
        return Found(hand, questions, sorted(t for t, seen in self.seen.items() if value(seen)))

    def _asks_on(self, tile: int) -> Iterator[_Ask]:
        for kind in self.spec.kinds:
            question = questions_of(kind, self.deck, tile)[0]
            assert isinstance(question, MaskQuestion)
            picked = question.picked(self.deck)
            for colour in self.deck.colours if issubclass(kind, SlotQuestion) else [None]:
                yield _Ask(kind, tile, colour, picked, self.logic.free())

    def _one_use_a_tile(self) -> dict[int, Truth]:
        uses = {tile: [seen] for tile, seen in self.seen.items()}
        for ask in self.asks:
            uses[ask.tile].append(ask.is_used)
        for tile, literals in uses.items():
            self.logic.model.add_at_most_one([self.held[tile], *literals])
        return {tile: self.logic.any_of(literals) for tile, literals in uses.items()}

    def _effects(self) -> list[_Effect]:
        """Groups the questions that cross off the same tiles, since only one can be needed."""
        alike: dict[tuple[str | None, TileSet], list[Truth]] = defaultdict(list)
        for ask in self.asks:
            alike[ask.colour, ask.picked].append(ask.is_used)
        effects = [_Effect(*key, self.logic.any_of(used)) for key, used in alike.items()]
        for effect, used in zip(effects, alike.values(), strict=True):
            if len(used) > 1:
                self.logic.model.add_exactly_one([~effect.is_used, *used])
        return effects

    def _add_counts(self) -> None:
        model, spec = self.logic.model, self.spec
        for tiles in self.columns.values():
            model.add_exactly_one(self.held[tile] for tile in tiles)
        used = cp_model.LinearExpr.sum([effect.is_used for effect in self.effects])
        model.add_linear_constraint(used, spec.clues[0], spec.clues[-1])
        model.add(cp_model.LinearExpr.sum(list(self.seen.values())) <= spec.most_seen)
        for kind in spec.kinds if spec.needs_each_kind else ():
            self.logic.require_any(ask.is_used for ask in self.asks if ask.kind is kind)

    def _pairs(self) -> Iterator[tuple[int, int]]:
        """Each tile that the hand may hold, with each other of its colour."""
        for tiles in self.columns.values():
            for own in (tile for tile in tiles if self.held[tile] is not False):
                yield from ((own, other) for other in tiles if other != own)

    def _separating(self, own: int, other: int) -> list[Truth]:
        both = self.deck.only(own) | self.deck.only(other)
        effects = self.effects_on[self.deck.colour[own]]
        literals = [effect.is_used for effect in effects if 0 < effect.picked & both < both]
        self.literals += len(literals)
        if self.literals > _MOST_LITERALS or time.monotonic() > self.deadline:
            raise Undecided
        return literals

    def _unless_rival(self, own: int, other: int) -> list[Truth]:
        """Conditions that are all false exactly when `other` could replace `own` in the hand."""
        deck = self.deck
        low, high = sorted((deck.rank[own], deck.rank[other]))
        between = (t for t in deck.numbers[low + 1 : high] if deck.colour[t] != deck.colour[own])
        return [negated(self.held[own]), *map(self.held.get, between)]

    def _add_few_spare_tiles(self) -> None:
        """A seen tile is needed when it is a rival that no answer crosses off."""
        logic = self.logic
        ways: dict[int, list[Truth]] = defaultdict(list)
        for own, other in self._pairs():
            unless = chain(self._unless_rival(own, other), self._separating(own, other))
            ways[other].append(logic.none_of(unless))
        spare = [logic.none_of([~seen, *ways[tile]]) for tile, seen in self.seen.items()]
        logic.model.add(cp_model.LinearExpr.sum(spare) <= MOST_SPARE)

    def _add_one_solution_and_no_spare_answer(self) -> None:
        logic = self.logic
        reasons: dict[int, list[Truth]] = defaultdict(list)
        crossed_once = []
        for own, other in self._pairs():
            is_open_rival = logic.none_of([self.visible[other], *self._unless_rival(own, other)])
            if is_open_rival is False:
                continue
            crossing = self._separating(own, other)
            logic.require_any([negated(is_open_rival), *crossing])
            crossed_once.append(is_crossed_once := logic.free())
            logic.require_any([~is_crossed_once, is_open_rival])
            logic.model.add(cp_model.LinearExpr.sum(crossing) <= 1).only_enforce_if(is_crossed_once)
            for literal in crossing:
                reasons[literal.index].append(is_crossed_once)
        for effect in self.effects:
            logic.require_any([~effect.is_used, *reasons[effect.is_used.index]])
        # This follows from the above, but only by counting, which a solver is slow to do.
        logic.model.add(cp_model.LinearExpr.sum(crossed_once) >= self.spec.clues[0])

    def _add_passes(self, passes: int) -> None:
        """With one solution, passes end exactly when nothing but the hand is left."""
        logic = self.logic
        ways: dict[int, list[Truth]] = defaultdict(list)
        for own, other in self._pairs():
            crossing = self._separating(own, other)
            ways[other].append(
                logic.none_of([negated(self.held[own]), self.visible[other], *crossing])
            )
        extra = {tile: logic.any_of(ways[tile]) for tile in self.deck.numbers}
        logic.require_any([(logic.any_of if passes else logic.none_of)(extra.values())])
        if passes:
            left = self._after_a_pass(extra)
            logic.require_any([(logic.any_of if passes > 1 else logic.none_of)(left)])

    def _after_a_pass(self, extra: dict[int, Truth]) -> list[Truth]:
        """`extra` says which tiles are left beside the hand's."""
        logic = self.logic
        left = {tile: logic.any_of([self.held[tile], extra[tile]]) for tile in extra}
        dropped: dict[int, list[Truth]] = defaultdict(list)
        for (low, high), are_neighbours in self._neighbours():
            if are_neighbours is False:
                continue
            for tile in self.columns[high]:
                no_room = logic.none_of(left[t] for t in self.columns[low] if t < tile)
                dropped[tile].append(logic.all_of(are_neighbours, no_room))
            for tile in self.columns[low]:
                no_room = logic.none_of(left[t] for t in self.columns[high] if t > tile)
                dropped[tile].append(logic.all_of(are_neighbours, no_room))
        return [logic.none_of([negated(extra[tile]), *dropped[tile]]) for tile in extra]

    def _neighbours(self) -> Iterator[tuple[tuple[str, str], Truth]]:
        """For two colours, whether the first stands just before the second."""
        logic, held, columns = self.logic, self.held, self.columns
        before = {
            (low, high): logic.any_of(
                logic.all_of(held[tile], logic.any_of(held[t] for t in columns[high] if t > tile))
                for tile in columns[low]
            )
            for low, high in permutations(columns, 2)
        }
        for (low, high), is_before in before.items():
            others = (colour for colour in columns if colour not in (low, high))
            between = (logic.all_of(before[low, c], before[c, high]) for c in others)
            yield (low, high), logic.none_of([negated(is_before), *between])
