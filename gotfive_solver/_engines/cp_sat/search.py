"""The CP-SAT engine: it lists the hands that fit what a player knows, or looks for one of them."""

from __future__ import annotations

import time
from collections.abc import Collection
from functools import cache

from ortools.sat.python import cp_model

from gotfive_solver._engines.counter import count_fitting, fitting_hands
from gotfive_solver._engines.cp_sat.model import RackModel, model_of
from gotfive_solver._engines.cp_sat.solving import SECONDS, new_solver, out_of_time, solve
from gotfive_solver._engines.engine import Finder, Tally
from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._engines.tied_counter import tally_of
from gotfive_solver._errors import TooLarge
from gotfive_solver._rules.deck import Hand
from gotfive_solver._text.message import figure, tr
from gotfive_solver._text.words import option

MOST_HANDS = 200_000
_REPEATS_BORNE = 4


class _Collector(cp_model.CpSolverSolutionCallback):
    """Collects the hand of each solution, and stops the search after `limit` hands."""

    def __init__(self, slots: list[cp_model.IntVar], limit: int | None) -> None:
        super().__init__()
        self.indices = [slot.index for slot in slots]
        self.limit = limit
        self.hands: list[Hand] = []

    def on_solution_callback(self) -> None:
        self.hands.append(tuple(map(self.SolutionIntegerValue, self.indices)))
        if len(self.hands) == self.limit:
            self.stop_search()


def _ordered_solver() -> cp_model.CpSolver:
    """Follows the model's strategy and nothing else, so hands come lowest first."""
    solver = new_solver()
    solver.parameters.search_branching = cp_model.FIXED_SEARCH
    solver.parameters.cp_model_presolve = False
    solver.parameters.linearization_level = 0
    solver.parameters.symmetry_level = 0
    return solver


def _check_listable(hands: int) -> None:
    if hands > MOST_HANDS:
        raise TooLarge(
            tr(
                "{n} hands are too many for CP-SAT to list; use {option}",
                n=figure(hands),
                option=option("engine", "count"),
            )
        )


def _enumerate(knowledge: Knowledge, limit: int | None) -> list[Hand]:
    # The counter only says whether starting is wise; no result comes from it.
    _check_listable(count_fitting(knowledge) if limit is None else limit)
    rack = model_of(knowledge)
    return _solutions(rack.model, rack.slots, limit)


def _solutions(
    model: cp_model.CpModel, slots: list[cp_model.IntVar], limit: int | None
) -> list[Hand]:
    solver, collector = _ordered_solver(), _Collector(slots, limit)
    solver.parameters.enumerate_all_solutions = True
    if not solve(solver, model, collector).finished and len(collector.hands) != limit:
        raise out_of_time()
    return sorted(collector.hands)


def tally(knowledge: Knowledge) -> Tally:
    return tally_of(_enumerate(knowledge, None))


def hands_of_model(rack: RackModel, knowledge: Knowledge) -> list[Hand]:
    """The hands that fit, and that also meet the constraints which a user added to the model."""
    _check_listable(most := count_fitting(knowledge))
    model = rack.model.clone()
    model.clear_objective()  # type: ignore[no-untyped-call, unused-ignore]
    limit = _REPEATS_BORNE * most + 1
    if len(hands := _solutions(model, rack.slots, limit)) < limit:
        return sorted(set(hands))

    # A user's variable that is left free repeats each hand many times, so test the hands one by
    # one.
    def allows(hand: Hand) -> bool:
        trial = model.clone()
        trial.add_allowed_assignments(rack.slots, [hand])
        result = solve(new_solver(deadline - time.monotonic()), trial)
        if not (result.found or result.finished):
            raise out_of_time()
        return result.found

    deadline = time.monotonic() + SECONDS
    return list(filter(allows, fitting_hands(knowledge)))


def list_hands(knowledge: Knowledge, limit: int) -> list[Hand]:
    return _enumerate(knowledge, limit) if limit else []


def finder(knowledge: Knowledge) -> Finder:
    rack = RackModel(knowledge.rack)
    switches = {
        entry: rack.switch(entry, [constraint for fact in facts for constraint in rack.add(fact)])
        for entry, facts in knowledge.by_entry.items()
    }

    @cache
    def holds(number: int) -> cp_model.IntVar:
        return rack.switch(f"holds {number}", [rack.model.add(rack.slot_for(number) == number)])

    @cache
    def differs(hand: Hand) -> cp_model.IntVar:
        return rack.switch(f"is not {hand}", [rack.forbid(hand)])

    def find(
        entries: Collection[str], holding: int | None = None, other_than: Hand | None = None
    ) -> Hand | None:
        assumed = [switches[entry] for entry in entries]
        if holding is not None:
            assumed.append(holds(holding))
        if other_than is not None:
            assumed.append(differs(other_than))
        rack.model.clear_assumptions()  # type: ignore[no-untyped-call, unused-ignore]
        rack.model.add_assumptions(assumed)
        solver = _ordered_solver()
        outcome = solve(solver, rack.model)
        if outcome.found:
            return tuple(solver.value(slot) for slot in rack.slots)
        if not outcome.finished:
            raise out_of_time()
        return None

    return find
