"""Panels that say what is recorded, and correct it."""

from __future__ import annotations

from gotfive_solver._page.board import Board
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._page.panels.query import Query, Values
from gotfive_solver._present.checklist import Item, whereabouts
from gotfive_solver._record.entries import event_to_dict
from gotfive_solver._record.mentions import mentions_of
from gotfive_solver._record.record import Clue, event_index
from gotfive_solver._record.view import View


def setup(seen: DeviceView, board: Board, query: Query) -> Values:
    return {} if seen.may_mend else None


def rack(seen: DeviceView, board: Board, query: Query) -> Values:
    player = query.player(board.view, board.view.me)
    return None if player == board.view.me or not seen.may_mend else {"player": player}


def tile(seen: DeviceView, board: Board, query: Query) -> Values:
    """Where a tile in sight is; of any other, why it is out, or how likely it is."""
    view, number = board.view, query.tile(board.view)
    if number is None:
        return None
    values = {"template": "tile", "tile": number}
    if named := mentions_of(view, number):
        indices = (event_index(mention.entry) for mention in named)
        return values | {
            "where": whereabouts(view, number),
            "events": [index + 1 for index in dict.fromkeys(indices) if index is not None][:3],
            "correction": tile_correction(seen, view, number),
        }
    if board.result is None:
        return mend(seen, board, query)
    from gotfive_solver._present.explanations import why

    return values | {"where": None, "explanation": why(view, number)}


def event(seen: DeviceView, board: Board, query: Query) -> Values:
    if (chosen := query.event(board.view)) is None or not seen.may_mend:
        return None
    return {
        "event": chosen,
        "kind": "clue" if isinstance(chosen, Clue) else event_to_dict(chosen)["type"],
    }


def mend(seen: DeviceView, board: Board, query: Query) -> Values:
    return {"template": "mend", "clash": board.contradiction} if board.contradiction else None


def correction(seen: DeviceView, board: Board, item: Item) -> str | None:
    """The panel that corrects an item of the checklist."""
    if item.tile is not None:
        return tile_correction(seen, board.view, item.tile)
    if item.event is not None:
        return f"event?number={item.event}"
    return None if seen.own_tiles_recorded else "colours"


def tile_correction(seen: DeviceView, view: View, number: int) -> str | None:
    if not seen.may_mend:
        return None
    for seat, player in enumerate(view.players):
        if number in (player.tiles or ()):
            return f"rack?seat={seat}"
    return f"pad?purpose=retile&old={number}"


def correction_at(view: View, pointer: str) -> str:
    """The panel that corrects a place in the record."""
    if (index := event_index(pointer)) is not None:
        return f"event?number={index + 1}"
    _, key, *rest = pointer.split("/")
    if key == "centre":
        return "centre"
    return "colours" if view.names[int(rest[0])] == view.me else f"rack?seat={rest[0]}"
