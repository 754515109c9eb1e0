"""`why` and `walkthrough`: the steps of an argument, as sentences."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from gotfive_solver._analysis.pencil_steps import solution_steps
from gotfive_solver._analysis.ruled_out import argue
from gotfive_solver._analysis.steps import Argument, OneHand, StillPossible
from gotfive_solver._engines.engine import EngineName
from gotfive_solver._game.game import Game
from gotfive_solver._game.wording import describe_entry
from gotfive_solver._present.reasons import Reasons
from gotfive_solver._rules.deck import Hand
from gotfive_solver._text.json_values import json_of
from gotfive_solver._text.short_repr import short_repr


@dataclass(frozen=True)
class Explanation:
    """With the colour order, the entries in `because` rule the number out; none can be dropped.

    For a number that is still possible, `hands` hold it, and `example` is one of them.
    """

    number: int
    possible: bool
    steps: tuple[str, ...]
    because: tuple[str, ...] = ()
    hands: int = 0
    example: Hand | None = None

    def __repr__(self) -> str:
        return short_repr(
            "Explanation",
            number=self.number,
            possible=self.possible,
            because=self.because,
            hands=self.hands,
        )

    def to_dict(self) -> dict[str, Any]:
        details = "hands example" if self.possible else "because steps"
        return json_of(self, f"number possible {details}")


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

    def __repr__(self) -> str:
        return short_repr("Walkthrough", player=self.player, steps=len(self.steps))

    def to_dict(self) -> dict[str, Any]:
        return json_of(self, "player solution steps rests_on")


def why(
    game: Game,
    number: int,
    player: str | None = None,
    *,
    after: int | None = None,
    engine: EngineName = "count",
) -> Explanation:
    """Explain why a player can't have a number, or show a hand in which they do."""
    argument = argue(game, number, player, after, engine)
    steps, last = _sentences(argument), argument.steps[-1]
    if isinstance(last, StillPossible):
        return Explanation(number, True, steps, hands=last.hands, example=last.example)
    return Explanation(number, False, steps, argument.because)


def walkthrough(
    game: Game, player: str | None = None, *, after: int | None = None, engine: EngineName = "count"
) -> Walkthrough:
    """The steps to the solution of a solved game."""
    return worded_walkthrough(solution_steps(game, player, after, engine))


def worded_walkthrough(argument: Argument) -> Walkthrough:
    view, last = argument.view, argument.steps[-1]
    assert isinstance(last, OneHand)
    answers = tuple(describe_entry(view, entry) for entry in argument.because)
    return Walkthrough(view.me, last.hand, _sentences(argument), argument.because, answers)


def _sentences(argument: Argument) -> tuple[str, ...]:
    return tuple(map(Reasons(argument.view).sentence, argument.steps))
