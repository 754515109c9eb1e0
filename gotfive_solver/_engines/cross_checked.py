"""The CP-SAT engine, with each of its answers compared with the counter's."""

from __future__ import annotations

from collections.abc import Collection
from typing import TypeVar

from gotfive_solver._engines import counter
from gotfive_solver._engines.cp_sat import search
from gotfive_solver._engines.engine import Finder, Tally
from gotfive_solver._engines.knowledge import Knowledge
from gotfive_solver._errors import EnginesDisagree
from gotfive_solver._rules.deck import Hand
from gotfive_solver._text.message import tr

Result = TypeVar("Result")


def agreed(by_cp_sat: Result, counted: Result) -> Result:
    if by_cp_sat != counted:
        raise EnginesDisagree(
            tr("the two engines disagree, so no answer is given; please report this game")
        )
    return by_cp_sat


def tally(knowledge: Knowledge) -> Tally:
    return agreed(search.tally(knowledge), counter.tally(knowledge))


def count_fitting(knowledge: Knowledge) -> int:
    """CP-SAT counts by listing, so past what it can list only the counter answers."""
    counted = counter.count_fitting(knowledge)
    return counted if counted > search.MOST_HANDS else tally(knowledge).hands


def list_hands(knowledge: Knowledge, limit: int) -> list[Hand]:
    return agreed(search.list_hands(knowledge, limit), counter.list_hands(knowledge, limit))


def finder(knowledge: Knowledge) -> Finder:
    finders = search.finder(knowledge), counter.finder(knowledge)

    def find(
        entries: Collection[str], holding: int | None = None, other_than: Hand | None = None
    ) -> Hand | None:
        return agreed(*(each(entries, holding, other_than) for each in finders))

    return find
