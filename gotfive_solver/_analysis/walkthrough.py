"""How the one hand that is left follows from the record."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.pencil import crossing_off
from gotfive_solver._analysis.shrink import shrink
from gotfive_solver._engines.counter import count_fitting, list_hands
from gotfive_solver._engines.engine import EngineName, load_engine
from gotfive_solver._engines.knowledge import Knowledge, Visible
from gotfive_solver._errors import InvalidInput
from gotfive_solver._record.game import Game
from gotfive_solver._record.view import View
from gotfive_solver._record.wording import describe_entry
from gotfive_solver._rules.deck import Hand
from gotfive_solver._text.message import figure, joined, tr

_ALL_TILES = "visible tiles"


@dataclass(frozen=True)
class Walkthrough:
    """The solution holds if the visible tiles and the answers in `rests_on` are right.

    `answers` has those entries in words.
    """

    player: str
    solution: Hand
    steps: tuple[str, ...]
    rests_on: tuple[str, ...]
    answers: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "solution": list(self.solution),
            "steps": list(self.steps),
            "rests_on": list(self.rests_on),
        }


def walkthrough(
    game: Game, player: str | None = None, *, after: int | None = None, engine: EngineName = "count"
) -> Walkthrough:
    """The steps to the solution of a solved game."""
    view, knowledge = consistent_view(game, player, after, engine=engine)
    if (hands := count_fitting(knowledge)) > 1:
        raise InvalidInput(
            tr(
                "{n} hands still fit, so there is no walkthrough yet; name a number",
                n=figure(hands),
            )
        )
    # A clue's tile stays in sight without its answer, so tiles are put under an entry apart.
    facts = [replace(f, entry=_ALL_TILES) if isinstance(f, Visible) else f for f in knowledge.facts]
    split = Knowledge(view.rack, tuple(facts))
    tiles = [entry for entry in split.by_entry if entry == _ALL_TILES]
    answers = [entry for entry in split.by_entry if entry != _ALL_TILES]
    find = load_engine(engine, view.deck).finder(split)
    solution = find(split.by_entry)
    rests_on = shrink(answers, lambda kept: find([*tiles, *kept], other_than=solution) is None)
    return walk_through(view, knowledge, tuple(rests_on))


def walk_through(view: View, knowledge: Knowledge, answers: tuple[str, ...]) -> Walkthrough:
    """`answers`, with the visible tiles, must leave one hand."""
    used = knowledge.with_answers_of(answers)
    (solution,) = list_hands(used, 2)
    steps = (*crossing_off(view, used), tr("One hand is left: {hand}.", hand=joined(solution)))
    in_words = tuple(describe_entry(view, entry) for entry in answers)
    return Walkthrough(view.me, solution, steps, answers, in_words)
