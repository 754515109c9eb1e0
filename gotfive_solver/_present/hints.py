"""Hints at three levels, and a check of the numbers that a player has crossed off."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from gotfive_solver._analysis.hints import MarkedSheet, Nudge
from gotfive_solver._analysis.pencil_steps import with_remainder
from gotfive_solver._analysis.steps import (
    HandOut,
    InSight,
    Moved,
    Narrowed,
    Pencilled,
    Refuted,
    Squeezed,
)
from gotfive_solver._engines.counting import Counted
from gotfive_solver._engines.knowledge import Answered
from gotfive_solver._engines.techniques import Trial, ties_cited
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import View
from gotfive_solver._present.checklist import whereabouts
from gotfive_solver._present.counting_words import clues_of, counted_words, points_of
from gotfive_solver._present.reasons import Reasons, so
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._text.json_values import json_of
from gotfive_solver._text.languages import plainly
from gotfive_solver._text.message import expected, joined, listed, tr, tr_n
from gotfive_solver._text.short_repr import short_repr

HINT_LEVELS = range(1, 4)


@dataclass(frozen=True)
class Hint:
    """A hint about what to cross off next. `hint` returns it.

    An attribute is None if the hint's level does not give it away, or if `kind` is `"done"`.

    Attributes:
        kind: `"mistake"` if a number that is still possible has been crossed off. Otherwise
            `"step"` if more can be crossed off, or `"done"` if nothing can.
        text: The hint in words.
        colour: The colour to look at.
        because: From level 2, JSON Pointers to the entries to look at. It is empty if the hint is
            about a mistake or a neighbouring slot.
        numbers: At level 3, the numbers to cross off, or to put back.
    """

    kind: Literal["mistake", "step", "done"]
    text: str
    colour: str | None = None
    because: tuple[str, ...] | None = None
    numbers: tuple[int, ...] | None = None

    def __repr__(self) -> str:
        return short_repr("Hint", kind=self.kind, text=self.text)

    def to_dict(self) -> dict[str, Any]:
        """Give the hint as `hint --json` prints it.

        Returns:
            A dict with a key for each attribute.
        """
        return json_of(self)


@dataclass(frozen=True)
class SheetCheck:
    """How many numbers are wrongly crossed off, and how many more could be crossed off.

    The numbers themselves are None unless the player asked for them.
    """

    text: str
    wrong: int
    more: int
    wrong_numbers: tuple[int, ...] | None = None
    more_numbers: tuple[int, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        return json_of(self)


def hint(
    game: Game,
    player: str | None = None,
    *,
    crossed: Iterable[int] | None = None,
    level: int = 1,
    after: int | None = None,
) -> Hint:
    """Give the simplest next step for a player who crosses numbers off a sheet.

    Args:
        game: The game, from `load_game` or `parse_game`.
        player: The name of the player whose view is taken. By default it is the game's `me`.
        crossed: All the numbers that the player has crossed off. By default they are the player's
            `crossed` in the game file. The tiles in sight are added to that default if the player's
            `help` is not `"everything"`.
        level: How much to give away. Level 1 names a colour, level 2 says where to look, and level
            3 names the numbers.
        after: Use only this many events, from the start of the game. By default all are used.

    Returns:
        The hint. A number that is wrongly crossed off comes before any other step.

    Raises:
        InvalidInput: The level is not 1, 2 or 3, another argument does not fit the game, or the
            game lacks the player's colour order.
        Contradiction: No hand fits, so an entry of the game must be wrong.
        TooLarge: A kind of clue of your own would have to be tried on over 200,000 hands.

    Examples:
        >>> from gotfive_solver import hint, load_game
        >>> game = load_game("examples/smallest.json")
        >>> hint(game, crossed=[1, 6]).text
        'Look again at green: you have crossed off too much.'
        >>> hint(game, crossed=[1, 6], level=3).numbers
        (1, 6)
    """
    if level not in HINT_LEVELS:
        levels = tr("a number from {low} to {high}", low=HINT_LEVELS[0], high=HINT_LEVELS[-1])
        raise InvalidInput(expected(levels, level))
    return hint_for(MarkedSheet.of(game, player, after, crossed), level)


def hint_for(sheet: MarkedSheet, level: int) -> Hint:
    view = sheet.view
    if (nudge := sheet.nudge) is None:
        if (view.deck.everything & ~sheet.crossed).bit_count() == view.deck.rack_size:
            return Hint("done", tr("Your sheet is right, and one hand is left on it: guess!"))
        return Hint("done", tr("Your sheet is right, and nothing more can be crossed off yet."))
    words = (_which_colour, _where_to_look, _which_numbers)[level - 1]
    return Hint(
        "mistake" if nudge.step is None else "step",
        plainly(_apart_from_supposing(view, words(view, nudge))),
        view.rack.colours[nudge.slot],
        nudge.because if level >= 2 else None,
        tuple(view.deck.numbers_in(nudge.numbers)) if level >= 3 else None,
    )


def sheet_check(
    sheet: MarkedSheet,
    *,
    names: Literal["wrong", "more"] | None = None,
    lists_both: bool = False,
) -> SheetCheck:
    """Checks a player's sheet. `names` says which numbers the text gives away, if any.

    Where one hand fits, either list could reveal it. So the text never gives both lists, and names
    only the first wrong cross unless the caller wants everything (`lists_both`).
    """
    wrong, more = (
        tuple(sheet.view.deck.numbers_in(tiles))
        for tiles in (sheet.wrongly_crossed, sheet.could_go)
    )
    mistakes = tr("Nothing is wrongly crossed off.")
    if wrong:
        mistakes = tr_n(
            "{n} number is wrongly crossed off.", "{n} numbers are wrongly crossed off.", len(wrong)
        )
    rest = tr("Nothing more can go yet.")
    if more:
        rest = tr_n("{n} more number could go.", "{n} more numbers could go.", len(more))
    named = wrong[:1] if sheet.has_one_hand and not lists_both else wrong
    if wrong and names == "wrong":
        put_back = tr("Put back {numbers}.", numbers=listed(named))
        if named != wrong:
            put_back = tr(
                "Put back {number}. Each is one of yours, so a check names only one.",
                number=named[0],
            )
        mistakes = joined([mistakes, put_back])
    if more and names == "more":
        rest = joined([rest, tr("Cross off {numbers}.", numbers=listed(more))])
    return SheetCheck(
        _apart_from_supposing(sheet.view, joined([mistakes, rest])),
        len(wrong),
        len(more),
        named if lists_both or names == "wrong" else None,
        more if lists_both or names == "more" else None,
    )


def _apart_from_supposing(view: View, text: str) -> str:
    if view.player().supposing is None:
        return text
    return joined([tr("This leaves out your supposition, and the crosses made since."), text])


def _colour(view: View, slot: int) -> str:
    return colour_name(view.rack.colours[slot])


def _which_colour(view: View, nudge: Nudge) -> str:
    colour = _colour(view, nudge.slot)
    if nudge.step is None:
        return tr("Look again at {colour}: you have crossed off too much.", colour=colour)
    return tr("Look at {colour}: more can be crossed off.", colour=colour)


def _where_to_look(view: View, nudge: Nudge) -> str:
    colour = _colour(view, nudge.slot)
    match nudge.step:
        case None:
            return tr(
                "Go over your {colour} row: one that you crossed off is not in sight, "
                "and no clue or neighbour rules it out.",
                colour=colour,
            )
        case InSight(seen=seen):
            where = whereabouts(view)
            places = dict.fromkeys(where[n] for n in view.deck.numbers_in(seen))
            return tr("Look for {colour} {places}.", colour=colour, places=listed(places))
        case Narrowed(fact=Answered(question=question)):
            return tr(
                "What does your clue with {tile} say about {colour}?",
                tile=question.tile,
                colour=colour,
            )
        case Moved(Counted(quota)):
            return tr(
                "Counting: which colours can still have {points}, and which must? "
                "Compare that with {clues}.",
                points=points_of(quota),
                clues=clues_of(quota.counts),
            )
        case Refuted(move):
            return tr(
                "Supposing: try one of your {colour} numbers, then follow the order and {clues} "
                "to a dead end.",
                colour=colour,
                clues=clues_of(ties_cited([move])),
            )
        case Moved(Trial() as trial):
            return tr(
                "Try each {colour} number against your clue with {tiles}.",
                colour=colour,
                tiles=listed(tie.question.tile for tie in trial.ties),
            )
        case Squeezed(squeezes):
            other = _colour(view, squeezes[0].neighbour)
            return tr("Compare {colour} with its neighbour, {other}.", colour=colour, other=other)
        case _:
            return tr("What does your guess say about {colour}?", colour=colour)


def _which_numbers(view: View, nudge: Nudge) -> str:
    numbers = view.deck.numbers_in(nudge.numbers)
    reasons = Reasons(view)
    cross = tr("cross off {numbers}", numbers=listed(numbers))
    match nudge.step:
        case None:
            return tr("Put back {numbers}.", numbers=listed(numbers))
        case InSight():
            where = whereabouts(view)
            seen = (joined([number, where[number]]) for number in numbers)
            return so(tr("You can see {tiles}", tiles=listed(seen)), cross)
        case Narrowed(fact=fact):
            return so(reasons.cause(fact, nudge.slot), cross)
        case Squeezed():
            return so(reasons.crowding(nudge.step), cross)
        case Moved(Counted() as move):
            said = tr("{reason}: {action}.", reason=counted_words(move, view.rack), action=cross)
            return joined([*_remainder(reasons, nudge.step), said])
        case Refuted():
            verdict = tr("So cross off {number}.", number=numbers[0])
            return joined(
                [*_remainder(reasons, nudge.step), reasons.supposition(nudge.step), verdict]
            )
        case Moved(move):
            assert isinstance(move, Trial)
            none = tr("No hand that agrees has {numbers}", numbers=listed(numbers, either=True))
            return joined([reasons.causes(move.ties), so(none, cross)])
        case HandOut():
            return so(
                tr("Every hand left with {number} has been wrongly guessed", number=numbers[0]),
                cross,
            )


def _remainder(reasons: Reasons, step: Pencilled) -> list[str]:
    return [reasons.sentence(each) for each in with_remainder([step]) if each is not step]
