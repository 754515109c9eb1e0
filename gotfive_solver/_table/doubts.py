"""Entries that could be true, but look like slips. Nothing else would ever catch them."""

from __future__ import annotations

from collections.abc import Iterator

from gotfive_solver._record.record import Clue, Draw, Seen
from gotfive_solver._record.turns import Standing
from gotfive_solver._record.view import View
from gotfive_solver._text.message import tr


def _stray_clues(view: View) -> Iterator[tuple[int, Clue]]:
    """Those whose tile was not in the pool, with their numbers in the log."""
    standing = Standing(view)
    seen = {tile for event in view.events if isinstance(event, Seen) for tile in event.tiles}
    for number, event in enumerate(view.events, 1):
        if isinstance(event, Clue) and event.tile not in standing.pool and event.tile not in seen:
            yield number, event
        standing.follow(event)


def _stray_warning(number: int, clue: Clue) -> str:
    return tr(
        "Event {n} uses {tile}, which was not in the pool. If that is a typo, change it: "
        "{tile} is crossed off.",
        n=number,
        tile=clue.tile,
    )


def standing_doubts(view: View) -> list[str]:
    """With no centre recorded, any tile may have been in the pool."""
    return [_stray_warning(*stray) for stray in _stray_clues(view) if view.centre]


def new_doubts(before: View, after: View) -> Iterator[str]:
    """What a step has brought on, as when a draw is corrected and its clue is not."""
    known = {clue for _, clue in _stray_clues(before)}
    for number, clue in _stray_clues(after):
        if clue not in known and (after.centre or clue in before.events):
            yield _stray_warning(number, clue)


def likelier_asker(view: View) -> str | None:
    """Who has just drawn, if the last clue is put down to me but has their answer."""
    match view.events[-2:]:
        case (Draw(player=name), Clue() as clue) if clue.player == view.me:
            hand = view.player(name).hand
            if hand is not None and clue.question.answer(view.deck, hand) == clue.answer:
                return name
    return None
