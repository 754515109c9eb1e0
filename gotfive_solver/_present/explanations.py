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
    """Why a number is ruled out, or a hand which shows that it is not. `why` returns it.

    Attributes:
        number: The number that you asked about.
        possible: Whether the player could still hold it.
        steps: The explanation, as sentences.
        because: JSON Pointers to the entries that rule the number out, together with the colour
            order. Each of them is needed. It is empty if the order is enough, or if the number is
            possible.
        hands: How many of the hands that fit hold the number.
        example: One of those hands, or None if the number is ruled out.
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
        """Give the explanation as `why --json` prints it.

        Returns:
            A dict with `number` and `possible`. It also has `hands` and `example` if the number is
            possible, or else `because` and `steps`.
        """
        details = "hands example" if self.possible else "because steps"
        return json_of(self, f"number possible {details}")


@dataclass(frozen=True)
class Walkthrough:
    """How to reach a puzzle's solution by hand. `walkthrough` returns it.

    Attributes:
        player: The name of the player whose view was taken.
        solution: The one hand that fits.
        steps: The reasoning, as sentences in order.
        rests_on: JSON Pointers to the answers that the solution needs. The solution is right if
            these answers, the colour order and the visible tiles were recorded correctly.
    """

    player: str
    solution: Hand
    steps: tuple[str, ...]
    rests_on: tuple[str, ...]
    answers: tuple[str, ...]

    def __repr__(self) -> str:
        return short_repr("Walkthrough", player=self.player, steps=len(self.steps))

    def to_dict(self) -> dict[str, Any]:
        """Give the walkthrough as `why --json` prints it when no number is given.

        Returns:
            A dict with a key for each attribute.
        """
        return json_of(self, "player solution steps rests_on")


def why(
    game: Game,
    number: int,
    player: str | None = None,
    *,
    after: int | None = None,
    engine: EngineName = "count",
) -> Explanation:
    """Explain why a player can't hold a number, or show a hand in which they do hold it.

    Args:
        game: The game, from `load_game` or `parse_game`.
        number: The number on a tile.
        player: The name of the player whose view is taken. By default it is the game's `me`.
        after: Use only this many events, from the start of the game. By default all are used.
        engine: What checks the reasoning: `"count"` or `"cp-sat"`. Both give the same result.

    Returns:
        The explanation in sentences, with the entries that it rests on.

    Raises:
        InvalidInput: The deck has no such number, another argument does not fit the game, or the
            game lacks the player's colour order.
        Contradiction: No hand fits, so an entry of the game must be wrong.
        TooLarge: A kind of clue of your own would have to be tried on over 200,000 hands.

    Examples:
        >>> from gotfive_solver import load_game, why
        >>> print(why(load_game("examples/state.json"), 27).steps[0])
        Event 8 put 24 between pink and orange (gap 1), so your pink tile can't be 27.
    """
    argument = argue(game, number, player, after, engine)
    steps, last = _sentences(argument), argument.steps[-1]
    if isinstance(last, StillPossible):
        return Explanation(number, True, steps, hands=last.hands, example=last.example)
    return Explanation(number, False, steps, argument.because)


def walkthrough(
    game: Game, player: str | None = None, *, after: int | None = None, engine: EngineName = "count"
) -> Walkthrough:
    """Explain, step by step, how a player's clues lead to the one hand that fits.

    Args:
        game: A game in which only one hand fits.
        player: The name of the player whose view is taken. By default it is the game's `me`.
        after: Use only this many events, from the start of the game. By default all are used.
        engine: What checks the reasoning: `"count"` or `"cp-sat"`. Both give the same result.

    Returns:
        The solution, and the steps that lead to it.

    Raises:
        InvalidInput: Several hands still fit, an argument does not fit the game, or the game lacks
            the player's colour order.
        Contradiction: No hand fits, so an entry of the game must be wrong.
        TooLarge: A kind of clue of your own would have to be tried on over 200,000 hands.

    Examples:
        >>> from gotfive_solver import load_game, walkthrough
        >>> result = walkthrough(load_game("examples/solved.json"))
        >>> result.solution
        (30, 31, 39, 42, 58)
    """
    return worded_walkthrough(solution_steps(game, player, after, engine))


def worded_walkthrough(argument: Argument) -> Walkthrough:
    view, last = argument.view, argument.steps[-1]
    assert isinstance(last, OneHand)
    answers = tuple(describe_entry(view, entry) for entry in argument.because)
    return Walkthrough(view.me, last.hand, _sentences(argument), argument.because, answers)


def _sentences(argument: Argument) -> tuple[str, ...]:
    return tuple(map(Reasons(argument.view).sentence, argument.steps))
