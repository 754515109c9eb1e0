"""The *slips* that people make when they record a game, such as entering yes for no.

When no hand fits the record, these are the candidates for a repair. The weights say how likely one
kind of slip is beside another. They are judgement, not measurement.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from gotfive_solver._editing.clue_positions import (
    Given,
    by_colour,
    mirror_image,
    mirrored,
    values_of,
)
from gotfive_solver._editing.value_changes import Change
from gotfive_solver._engines.counter import split
from gotfive_solver._game.mentions import mentions
from gotfive_solver._game.record import Clue, Draw, event_index, event_pointer
from gotfive_solver._game.view import View
from gotfive_solver._rules.colour_names import colour_name, colour_names
from gotfive_solver._rules.kind_words import Colours, describe_gap, describe_slot, yes_or_no
from gotfive_solver._rules.questions import Answer, Value
from gotfive_solver._text.message import tr

OFF_BY_ONE = 1.0
YES_FOR_NO = 2.0
NEXT_SLOT = 0.8
WRONG_END = 0.6
ANY_OTHER_VALUE = 0.03
NEIGHBOURS_SWAPPED = 0.6
OTHERS_SWAPPED = 0.2
CLUES_BY_COLOUR = 1.0
COLOURS_REVERSED = 1.5
RACK_MIRRORED = 1.0
CLUES_MIRRORED = 0.3
WRONG_PLAYER_IN_TURN = 2.0
WRONG_PLAYER = 0.02
MISTYPED_TILE = 0.005

# Past this many clashing tiles, naming each one's typos is noise.
_MOST_TILES_TO_RETYPE = 30
# Nobody makes the same typo so often.
_MOST_MENTIONS_TO_RETYPE = 100


class Slip(NamedTuple):
    """A possible mistake in the record: how likely it is, and the changes that would correct it."""

    weight: float
    changes: tuple[Change, ...]
    description: str


def slips(view: View, conflict: Sequence[str]) -> Iterator[Slip]:
    """A change to one entry can only help if that entry is in the conflict."""
    for entry in conflict:
        index = event_index(entry)
        if index is not None and isinstance(clue := view.events[index], Clue):
            yield from _clue_slips(view, index, clue) if clue.player == view.me else ()
    yield from _rack_slips(view)
    yield from _tile_slips(view, set(conflict))


def _clue_slips(view: View, index: int, clue: Clue) -> Iterator[Slip]:
    pointer, n, colours = event_pointer(index), index + 1, view.rack.colours
    for given in values_of(clue):
        values = given.type.choices(len(colours))
        for value in values or sorted(split(view.rack, view.deck.everything, (), clue.question)):
            if value != given.value:
                yield Slip(
                    _weight(given, value, mirror_image(clue, len(colours))[given.key]),
                    (Change(f"{pointer}/{given.key}", value),),
                    _value_words(n, clue.tile, given, value, colours),
                )
    before = view.events[index - 1] if index else None
    for opponent in view.opponents:
        had_drawn = isinstance(before, Draw) and before.player == opponent.name
        yield Slip(
            WRONG_PLAYER_IN_TURN if had_drawn else WRONG_PLAYER,
            (Change(f"{pointer}/player", opponent.name),),
            tr(
                "event {n}: the clue with {tile} was {name}'s",
                n=n,
                tile=clue.tile,
                name=opponent.name,
            ),
        )


def _weight(recorded: Given, true: Answer, mirror_value: Answer) -> float:
    if isinstance(recorded.value, bool):
        return YES_FOR_NO
    off_by_one = NEXT_SLOT if recorded.type is Value.SLOT else OFF_BY_ONE
    is_near = abs(recorded.value - true) == 1
    return ANY_OTHER_VALUE + off_by_one * is_near + WRONG_END * (true == mirror_value)


def _value_words(n: int, tile: int, recorded: Given, true: Answer, colours: Colours) -> str:
    values: dict[str, object] = {"n": n, "tile": tile, "old": recorded.value}
    match recorded.type:
        case Value.GAP:
            gap, values["was"] = (describe_gap(colours, at) for at in (true, recorded.value))
            return tr("event {n}: {tile} stands {gap}, not in gap {old}", gap=gap, **values)
        case Value.SLOT:
            slot, values["was"] = (describe_slot(colours, at) for at in (true, recorded.value))
            return tr("event {n}: {tile} was held over {slot}, not slot {old}", slot=slot, **values)
        case _:
            said = yes_or_no if isinstance(true, bool) else str
            values |= {"new": said(true), "old": said(recorded.value)}
            return tr("event {n}: the answer for {tile} was {new}, not {old}", **values)


def _rack_slips(view: View) -> Iterator[Slip]:
    colours = view.rack.colours
    pointer = f"/players/{view.names.index(view.me)}/colours"
    backwards = Change(pointer, colours[::-1])
    names = colour_names(colours[::-1])
    yield Slip(
        COLOURS_REVERSED, (backwards,), tr("the colours go the other way: {colours}", colours=names)
    )
    for low, high in combinations(range(len(colours)), 2):
        swapped = list(colours)
        swapped[low], swapped[high] = colours[high], colours[low]
        weight = NEIGHBOURS_SWAPPED if high == low + 1 else OTHERS_SWAPPED
        order = Change(pointer, tuple(swapped))
        words = tr(
            "{one} and {other} are swapped: {colours}",
            one=colour_name(colours[low]),
            other=colour_name(colours[high]),
            colours=colour_names(swapped),
        )
        yield Slip(weight, (order,), words)
        if moved := by_colour(view, colours, swapped):
            words = tr("{swap}, and the clues go with their colours", swap=words)
            yield Slip(weight * CLUES_BY_COLOUR, (order, *moved), words)
    if clues := mirrored(view):
        yield Slip(
            RACK_MIRRORED,
            (backwards, *clues),
            tr(
                "the whole rack was read from the wrong end: {colours}, "
                "with every gap and slot mirrored",
                colours=names,
            ),
        )
        yield Slip(CLUES_MIRRORED, clues, tr("every gap and slot was counted from the wrong end"))


def _tile_slips(view: View, conflict: Collection[str]) -> Iterator[Slip]:
    """A tile is retyped everywhere that it is named: its draw and its clue, say."""
    places = list(mentions(view))
    suspects = dict.fromkeys(place.tile for place in places if place.entry in conflict)
    for tile in suspects if len(suspects) <= _MOST_TILES_TO_RETYPE else ():
        swapped_digits = int(str(abs(tile))[::-1])
        nearby = {swapped_digits, *(tile + step for step in (-10, -5, -1, 1, 5, 10))}
        pointers = [place.pointer for place in places if place.tile == tile]
        if len(pointers) > _MOST_MENTIONS_TO_RETYPE:
            continue
        for meant in sorted(number for number in nearby if number in view.deck):
            yield Slip(
                MISTYPED_TILE,
                tuple(Change(pointer, meant) for pointer in pointers),
                tr("tile {old} was mistyped: it is {new}", old=tile, new=meant),
            )
