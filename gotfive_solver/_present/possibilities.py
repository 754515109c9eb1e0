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
    """How many hands fit, slot by slot."""

    def __repr__(self) -> str:
        return short_repr("Possibilities", player=self.player, hands=self.hands)

    def _repr_html_(self) -> str:
        from gotfive_solver._present.rendering import templates

        template = templates(ENGLISH).get_template("notebook.html")
        return template.render(result=self, deck=self.view.deck, sheet=sheet_of(self))


class _WithOwnConstraints(Possibilities):
    @cached_property
    def checklist(self) -> None:
        """The game's entries alone don't prove this solution."""


def possible(
    game: Game | RackModel,
    player: str | None = None,
    *,
    after: int | None = None,
    engine: EngineName | None = None,
) -> Possibilities:
    """What a player's tiles can still be, after all events or only the first `after`.

    The engine is CP-SAT on the boxed deck and the counter on any other, unless one is named.
    Raises `Contradiction` where no hand fits, and `TooLarge` where CP-SAT can't list them.
    Given a model from `build_model`, it counts the hands with the constraints added to it.
    """
    if isinstance(game, Game):
        return Possibilities.of(game, player, after, engine)
    view, knowledge, hands = solved_model(game, player, after, engine)
    return _WithOwnConstraints.from_tally(tally_of(hands), view, knowledge)
