"""The slips that people make at a table, each as the correction that would undo it.

The weights are judgement, not measurement: how likely one such slip is beside another.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from gotfive_solver._record.changes import Change
from gotfive_solver._record.colours import colour_name, colour_names
from gotfive_solver._record.game import Clue, Draw, Seen, event_index, event_pointer
from gotfive_solver._record.view import View
from gotfive_solver._record.wording import describe_gap, describe_slot, yes_or_no
from gotfive_solver._rules.questions import Interval
from gotfive_solver._text.message import tr

GAP_OFF_BY_ONE = 1.0
YES_FOR_NO = 2.0
NEXT_SLOT = 0.8
WRONG_END = 0.6
ANY_OTHER_VALUE = 0.03
NEIGHBOURS_SWAPPED = 0.6
OTHERS_SWAPPED = 0.2
COLOURS_REVERSED = 1.5
RACK_MIRRORED = 1.0
CLUES_MIRRORED = 0.3
WRONG_PLAYER_IN_TURN = 2.0
WRONG_PLAYER = 0.02
MISTYPED_TILE = 0.005

# Past this many clashing entries, naming each tile's typos is noise.
_MOST_TILES_TO_RETYPE = 30


class Slip(NamedTuple):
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
    if len(conflict) <= _MOST_TILES_TO_RETYPE:
        yield from _tile_slips(view, conflict)


def _clue_slips(view: View, index: int, clue: Clue) -> Iterator[Slip]:
    pointer, n, colours = event_pointer(index), index + 1, view.rack.colours
    size, question = len(colours), clue.question
    assert clue.answer is not None
    if isinstance(question, Interval):
        for gap in range(size + 1):
            yield Slip(
                _weight(clue.answer, gap, size - clue.answer, GAP_OFF_BY_ONE),
                (Change(f"{pointer}/gap", gap),),
                tr(
                    "event {n}: {tile} stands {gap}, not in gap {old}",
                    n=n,
                    tile=clue.tile,
                    gap=describe_gap(colours, gap),
                    old=clue.answer,
                ),
            )
    else:
        yield Slip(
            YES_FOR_NO,
            (Change(f"{pointer}/match", not clue.answer),),
            tr(
                "event {n}: the answer for {tile} was {new}, not {old}",
                n=n,
                tile=clue.tile,
                new=yes_or_no(not clue.answer),
                old=yes_or_no(clue.answer),
            ),
        )
        for slot in range(1, size + 1):
            yield Slip(
                _weight(question.slot, slot, size + 1 - question.slot, NEXT_SLOT),
                (Change(f"{pointer}/slot", slot),),
                tr(
                    "event {n}: {tile} was held over {slot}, not slot {old}",
                    n=n,
                    tile=clue.tile,
                    slot=describe_slot(colours, slot),
                    old=question.slot,
                ),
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


def _weight(recorded: int, true: int, mirrored: int, off_by_one: float) -> float:
    near = abs(recorded - true) == 1
    return ANY_OTHER_VALUE + off_by_one * near + WRONG_END * (true == mirrored)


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
        yield Slip(
            NEIGHBOURS_SWAPPED if high == low + 1 else OTHERS_SWAPPED,
            (Change(pointer, tuple(swapped)),),
            tr(
                "{one} and {other} are swapped: {colours}",
                one=colour_name(colours[low]),
                other=colour_name(colours[high]),
                colours=colour_names(swapped),
            ),
        )
    if mirrored := tuple(_mirrored_clues(view)):
        yield Slip(
            RACK_MIRRORED,
            (backwards, *mirrored),
            tr(
                "the whole rack was read from the wrong end: {colours}, "
                "with every gap and slot mirrored",
                colours=names,
            ),
        )
        yield Slip(
            CLUES_MIRRORED, mirrored, tr("every gap and slot was counted from the wrong end")
        )


def _mirrored_clues(view: View) -> Iterator[Change]:
    size = view.deck.rack_size
    for index, clue in enumerate(view.events):
        if isinstance(clue, Clue) and clue.player == view.me and clue.answer is not None:
            if isinstance(clue.question, Interval):
                key, old, new = "gap", clue.answer, size - clue.answer
            else:
                key, old, new = "slot", clue.question.slot, size + 1 - clue.question.slot
            if new != old:
                yield Change(f"{event_pointer(index)}/{key}", new)


def _tile_slips(view: View, conflict: Sequence[str]) -> Iterator[Slip]:
    """A tile is retyped everywhere that it is named: its draw and its clue, say."""
    places = list(_tile_places(view))
    for tile in dict.fromkeys(tile for entry, _, tile in places if entry in conflict):
        swapped_digits = int(str(abs(tile))[::-1])
        nearby = {swapped_digits, *(tile + step for step in (-10, -5, -1, 1, 5, 10))}
        for meant in sorted(number for number in nearby if number in view.deck):
            yield Slip(
                MISTYPED_TILE,
                tuple(Change(path, meant) for _, path, named in places if named == tile),
                tr("tile {old} was mistyped: it is {new}", old=tile, new=meant),
            )


def _tile_places(view: View) -> Iterator[tuple[str, str, int]]:
    """The entry, the pointer and the number, for each mention of a visible tile."""
    racks = [(f"/players/{seat}/tiles", p.tiles or ()) for seat, p in enumerate(view.players)]
    for pointer, tiles in [*racks, ("/centre", view.centre)]:
        yield from ((f"{pointer}/{i}", f"{pointer}/{i}", tile) for i, tile in enumerate(tiles))
    for index, event in enumerate(view.events):
        entry = event_pointer(index)
        if isinstance(event, Draw | Clue):
            yield entry, f"{entry}/tile", event.tile
        elif isinstance(event, Seen):
            yield from ((entry, f"{entry}/tiles/{i}", tile) for i, tile in enumerate(event.tiles))
