"""The commands that only a live game has, such as `redo`, `cross` and `level`."""

from __future__ import annotations

from gotfive_solver._analysis.possible import Deduction
from gotfive_solver._editing.commands import Command, Cross, Mend, Redo, SetEntries, SetHelp, Undo
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.record import HelpLevel
from gotfive_solver._game.view import View
from gotfive_solver._present.layout import left_on_own_sheet
from gotfive_solver._rules.deck import Hand
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import bare, number_in, numbers_in

_LEVELS: dict[str, HelpLevel] = {
    **dict.fromkeys(("everything", "all", "tout"), "everything"),
    **dict.fromkeys(("hints", "hint", "pistes", "piste"), "hints"),
    **dict.fromkeys(("none", "nothing", "rien", "aucune"), "none"),
}
_ARE_LIGHT = {
    **dict.fromkeys(("light", "legere", "leger"), True),
    **dict.fromkeys(("all", "full", "tout", "complete"), False),
}


def live_command(verb: str, rest: str) -> Command | None:
    match verb:
        case "undo":
            return Undo()
        case "redo":
            return Redo()
        case "repair" if rest:
            return Mend(number_in(rest))
        case "cross" | "uncross":
            if not (numbers := numbers_in(rest)):
                raise InvalidInput(tr("give the numbers, such as `cross 1 6 11`"))
            return Cross(numbers, verb == "cross")
        case "level":
            if bare(rest) not in _LEVELS:
                raise InvalidInput(tr("the level is `everything`, `hints` or `none`"))
            return SetHelp(_LEVELS[bare(rest)])
        case "entries":
            if bare(rest) not in _ARE_LIGHT:
                raise InvalidInput(tr("give `entries light`, or `entries all`"))
            return SetEntries(_ARE_LIGHT[bare(rest)])
    return None


def last_hand(view: View) -> Hand:
    """The one hand that is left: by the deduction if that is shown, or else by their marks."""
    if view.player().help == "everything":
        hand = Deduction.of(view).solution
    else:
        left = left_on_own_sheet(view)
        hand = None if None in left else tuple(number for number in left if number is not None)
    if hand is None:
        raise InvalidInput(tr("more than one hand is left, so give the numbers that you guess"))
    return hand
