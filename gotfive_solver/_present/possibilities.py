"""`possible`, whose result a notebook shows as the sheet."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from gotfive_solver._analysis.possible import Deduction, solved_model
from gotfive_solver._engines.engine import EngineName
from gotfive_solver._engines.tied_counter import tally_of
from gotfive_solver._game.game import Game
from gotfive_solver._present.layout import sheet_of
from gotfive_solver._text.message import ENGLISH
from gotfive_solver._text.short_repr import short_repr

if TYPE_CHECKING:
    from gotfive_solver._engines.cp_sat.model import RackModel


class Possibilities(Deduction):
    """The numbers that each of a player's tiles can still be. `possible` returns it.

    It has two methods. `chance(number)` gives the share of the hands that hold a number, from 0 to
    1. `to_dict()` gives what `possible --json` prints. A notebook shows the result as the coloured
    sheet.

    Attributes:
        player: The name of the player whose view was taken.
        hands: How many hands fit.
        solution: The hand, once only one fits. Until then it is None.
        slots: The slots of the rack, from the low end. Each has its `slot` number, from 1, and its
            `colour`. Its `possible` is a dict from each number that it can be to how many hands
            have that number.
        checklist: Once one hand fits, JSON Pointers to a few entries that prove it. It is None
            until then, and always None for a model from `build_model`.
        unrecorded: The names of the opponents whose tiles the game lacks. Those tiles can't be
            crossed off, so `hands` may be too high.
    """

    def __repr__(self) -> str:
        return short_repr("Possibilities", player=self.player, hands=self.hands)

    def _repr_html_(self) -> str:
        from gotfive_solver._present.rendering import templates

        template = templates(ENGLISH).get_template("notebook.html")
        return template.render(result=self, deck=self.view.deck, sheet=sheet_of(self))


class _WithOwnConstraints(Possibilities):
    """The result for a model, to which a user may have added constraints."""

    @cached_property
    def checklist(self) -> None:
        """Always None, since the game's entries alone may not prove this solution."""


def possible(
    game: Game | RackModel,
    player: str | None = None,
    *,
    after: int | None = None,
    engine: EngineName | None = None,
) -> Possibilities:
    """Work out which numbers each of a player's tiles can still be.

    Args:
        game: The game, from `load_game` or `parse_game`. It may also be a model from `build_model`,
            and the constraints that you added to the model then apply too.
        player: The name of the player whose view is taken. By default it is the game's `me`.
        after: Use only this many events, from the start of the game. By default all are used.
        engine: What finds the hands: `"cp-sat"` or `"count"`. Both give the same result, and
            `"count"` starts faster. The default is `"cp-sat"` on the boxed deck, and `"count"` on
            any other.

    Returns:
        How many hands fit, and the possible numbers for each slot.

    Raises:
        InvalidInput: An argument does not fit the game, or the game lacks the player's colour
            order. With a model, `player`, `after` and `engine="count"` are refused.
        Contradiction: No hand fits the game, or the constraints that were added to a model.
        TooLarge: CP-SAT, or a kind of clue of your own, would have to go through over 200,000
            hands.

    Examples:
        >>> from gotfive_solver import load_game, possible
        >>> result = possible(load_game("examples/state.json"))
        >>> result.hands, result.slots[0].possible
        (9, {2: 3, 17: 3, 22: 3})
        >>> round(result.chance(38), 2)
        0.67
    """
    if isinstance(game, Game):
        return Possibilities.of(game, player, after, engine)
    view, knowledge, hands = solved_model(game, player, after, engine)
    return _WithOwnConstraints.from_tally(tally_of(hands), view, knowledge)
