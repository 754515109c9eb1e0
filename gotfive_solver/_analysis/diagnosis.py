"""When no hand fits: which entries clash, and which corrections would let a hand fit."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from gotfive_solver._analysis.minimal_sets import few_entries
from gotfive_solver._analysis.slips import slips
from gotfive_solver._analysis.suspects import Suspect, suspects_of, tiles_in_sight
from gotfive_solver._editing.value_changes import Change, changed
from gotfive_solver._engines.choose_engine import load_engine
from gotfive_solver._engines.counter import count_fitting
from gotfive_solver._engines.knowledge import Knowledge, knowledge_of
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.physical_checks import could_be_true
from gotfive_solver._game.record import event_pointer
from gotfive_solver._game.view import View, first_events, view_of
from gotfive_solver._game.wording import describe_entry, hands_left
from gotfive_solver._rules.colour_names import colour_names
from gotfive_solver._text.json_values import json_of
from gotfive_solver._text.message import listed, tr, tr_n
from gotfive_solver._text.short_repr import short_repr

SHOWN_REPAIRS = 3


@dataclass(frozen=True)
class Repair:
    """A correction to a game that no hand fits. After its `changes`, `hands` hands fit."""

    changes: tuple[Change, ...]
    hands: int
    description: str

    def __repr__(self) -> str:
        return short_repr("Repair", hands=self.hands, description=self.description)

    def to_dict(self) -> dict[str, Any]:
        """Give the repair as a dict, with the keys `changes`, `hands` and `description`."""
        return json_of(self)


@dataclass(eq=False, repr=False)
class Contradiction(GotFiveError):
    """No hand fits the game, so at least one of its entries is wrong.

    It is a `GotFiveError`.

    Attributes:
        message: Whose hand could not be found, and how many entries clash.
        conflict: JSON Pointers to entries that can't all be true, such as `"/events/1"`. Without
            any one of them, the others could be true.
        repairs: Corrections that would let a hand fit, the likeliest first. Each has a
            `description` in words, the number of `hands` that would then fit, and `to_dict()`.
    """

    kind = "contradiction"

    message: str
    conflict: tuple[str, ...] = ()
    repairs: tuple[Repair, ...] = ()
    clash: tuple[str, ...] = ()
    hint: str | None = None
    suspects: tuple[Suspect, ...] = ()

    def __post_init__(self) -> None:
        super().__init__(self.message)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | json_of(self, "conflict repairs")


def consistent_view(
    game: Game,
    player: str | None = None,
    after: int | None = None,
    *,
    guesses: bool = True,
    engine: str = "count",
) -> tuple[View, Knowledge]:
    """Returns a player's view and knowledge, or raises `Contradiction`. Analyses start here."""
    view = view_of(game, player, after)
    knowledge = knowledge_of(view, guesses=guesses)
    if count_fitting(knowledge):
        return view, knowledge
    find = load_engine(engine, view.deck).finder(knowledge)
    find(knowledge.by_entry)  # CP-SAT, if it was asked for, must find no hand either.
    conflict = few_entries(knowledge, lambda entries: find(entries) is None)
    repairs = _newest_first(_repairs(game, view.me, after, conflict, guesses), view, knowledge)
    clash = knowledge.only(conflict)
    raise Contradiction(
        _headline(view, conflict),
        conflict,
        repairs,
        tuple(describe_entry(view, entry) for entry in conflict),
        _tiles_to_check(tiles_in_sight(clash)),
        suspects_of(view, clash, [repair.changes for repair in repairs]),
    )


def repair_words(repair: Repair) -> str:
    return tr("{repair} ({hands})", repair=repair.description, hands=hands_left(repair.hands))


def repair_of(game: Game, number: int) -> Repair:
    """One of the repairs of a contradictory game, counted from 1."""
    try:
        consistent_view(game)
    except Contradiction as contradiction:
        if 1 <= number <= len(contradiction.repairs):
            return contradiction.repairs[number - 1]
    raise InvalidInput(tr("there is no repair {n} to make", n=number))


def _headline(view: View, conflict: tuple[str, ...]) -> str:
    colours = colour_names(view.rack.colours)
    if not conflict:
        return tr("No hand of this deck has the colours {colours}.", colours=colours)
    return tr_n(
        "No hand fits for {name}: with the colours {colours}, one entry can't hold.",
        "No hand fits for {name}: with the colours {colours}, {n} entries can't all hold.",
        len(conflict),
        name=view.me,
        colours=colours,
    )


def _tiles_to_check(tiles: list[int]) -> str | None:
    if not tiles:
        return None
    return tr_n(
        "Check tile {tiles} against the table: it may be mistyped.",
        "Check tiles {tiles} against the table: one may be mistyped.",
        len(tiles),
        tiles=listed(tiles),
    )


def _newest_first(repairs: list[Repair], view: View, knowledge: Knowledge) -> tuple[Repair, ...]:
    """Moves a repair of the newest event to the front, if hands still fitted before that event.

    That event is then the likeliest slip. A repair that changes its tile is not moved, because a
    neighbouring number would mend the game just as well.
    """
    newest = event_pointer(len(view.events) - 1)
    if not count_fitting(knowledge.only(e for e in knowledge.by_entry if e != newest)):
        return tuple(repairs)
    for repair in repairs:
        entry, _, key = repair.changes[0].path.rpartition("/")
        if entry == newest and key != "tile" and len(repair.changes) == 1:
            return (repair, *(other for other in repairs if other is not repair))
    return tuple(repairs)


def _repairs(
    game: Game, player: str, after: int | None, conflict: tuple[str, ...], guesses: bool
) -> list[Repair]:
    """The repairs that leave a valid game, the likeliest first.

    By Bayes' rule, a repair's likelihood is the slip's weight times the hands that then fit.
    """
    ranked: dict[tuple[Change, ...], tuple[float, Repair]] = {}
    whole = view_of(game, player)
    for slip in slips(whole, conflict):
        mended = changed(whole, slip.changes)
        hands = count_fitting(knowledge_of(first_events(mended, after), guesses=guesses))
        if hands and slip.changes not in ranked and could_be_true(changed(game, slip.changes)):
            repair = Repair(slip.changes, hands, slip.description)
            ranked[slip.changes] = slip.weight * hands, repair
    return [repair for _, repair in sorted(ranked.values(), key=lambda pair: -pair[0])]
