"""Panels that say what is recorded, and correct it."""

from __future__ import annotations

from gotfive_solver._advice.real_rack import Mistake, mistakes, verdict_on_guess
from gotfive_solver._analysis.diagnosis import Contradiction
from gotfive_solver._game.event_dicts import event_to_dict
from gotfive_solver._game.mentions import mentions_of
from gotfive_solver._game.record import Clue, Guess, event_number
from gotfive_solver._game.view import View, first_events
from gotfive_solver._page.alerts import Button
from gotfive_solver._page.board import Board
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._page.panels.query import Query, Values
from gotfive_solver._present.checklist import Item, whereabouts
from gotfive_solver._rules.deck import Hand
from gotfive_solver._table.echo import drop_words
from gotfive_solver._text.message import tr


def rack(seen: DeviceView, board: Board, query: Query) -> Values:
    player = query.player(board.view, board.view.me)
    return None if player == board.view.me else {"player": player}


def tile(seen: DeviceView, board: Board, query: Query) -> Values:
    """The panel about one number: where its tile is, why it is ruled out, or how likely it is."""
    view, number = board.view, query.tile(board.view)
    if number is None:
        return None
    values = {"template": "tile", "tile": number}
    if named := mentions_of(view, number):
        numbers = dict.fromkeys(event_number(mention.entry) for mention in named)
        return values | {
            "where": whereabouts(view)[number],
            "events": list(filter(None, numbers))[:3],
            "correction": tile_correction(seen, view, number),
        }
    if board.result is None:
        return mend(seen, board, query)
    from gotfive_solver._present.explanations import why

    return values | {"where": None, "explanation": why(view, number)}


def event(seen: DeviceView, board: Board, query: Query) -> Values:
    if (chosen := query.event(board.view)) is None:
        return None
    return {
        "event": chosen,
        "kind": "clue" if isinstance(chosen, Clue) else event_to_dict(chosen)["type"],
    }


def mend(seen: DeviceView, board: Board, query: Query) -> Values:
    return clash_values(seen, board, board.contradiction) if board.contradiction else None


def clash_values(seen: DeviceView, board: Board, clash: Contradiction) -> Values:
    """The panel for when no hand fits. It offers to drop the newest entry if that is the cause."""
    view, last = board.view, len(board.view.events) - 1
    may_drop = seen.may_mend and board.events_that_fit == last >= 0
    is_slip = may_drop and not isinstance(view.events[last], Guess)
    drop = drop_words(first_events(view, last), view) if is_slip else None
    return {"template": "mend", "clash": clash, "drop": drop}


def real(seen: DeviceView, board: Board, query: Query) -> Values:
    """After a wrong guess, the real tiles show which entry was wrong."""
    view = board.view
    if not board.state.wrong_guesses[view.me] or seen.own_tiles_recorded:
        return None
    if not seen.real_rack or query.text("again"):
        return {"slips": None}
    slips = mistakes(view, seen.real_rack)
    # A tile in sight may be a mis-tap just now, and mending the colours may move the clues. So each
    # of those is settled before a clue is judged.
    in_sight = [slip for slip in slips if slip.value is None]
    due = in_sight or [slip for slip in slips if slip.path.endswith("/colours")] or slips
    mends = [(slip.description, _putting_right(view, slip, seen.real_rack)) for slip in due]
    return {"slips": mends, "verdict": verdict_on_guess(view, seen.had_slips)}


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


def _putting_right(view: View, slip: Mistake, real_rack: Hand) -> Button:
    """The button that corrects a mistake: at once for colours or an answer, or else by a panel."""
    if slip.path.endswith("/colours"):
        return Button(tr("Mend"), {"do": "mend", "tiles": real_rack})
    number = event_number(slip.path)
    if slip.value is not None and isinstance(clue := view.events[number - 1], Clue):
        mended = event_to_dict(clue) | {clue.question.answer_key: slip.value}
        return Button(tr("Mend"), {"do": "enter", "number": number, "event": mended})
    return Button(tr("Change"), panel=_correction_at(slip.path))


def _correction_at(pointer: str) -> str:
    if number := event_number(pointer):
        return f"event?number={number}"
    _, key, *rest = pointer.split("/")
    if key == "centre":
        return "centre"
    return f"rack?seat={rest[0]}"
