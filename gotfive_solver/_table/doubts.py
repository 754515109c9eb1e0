"""Entries that could be true, but look like slips. Nothing else would ever catch them."""

from __future__ import annotations

from collections.abc import Iterator

from gotfive_solver._editing.edits import lacks_centre
from gotfive_solver._game.record import Clue, Draw, Guess, Seen
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View
from gotfive_solver._text.message import tr


def standing_doubts(view: View) -> list[str]:
    """With no centre recorded, or no turns kept, any tile may have been in the pool."""
    strays = _stray_clues(view) if not (view.are_entries_light or lacks_centre(view)) else ()
    return [*(_stray_warning(*stray) for stray in strays), *_seen_in_racks(view)]


def new_doubts(before: View, after: View) -> Iterator[str]:
    """What a step has brought on, as when a draw is deleted and its clue is not."""
    if not after.are_entries_light:
        known, earlier = {clue.question for _, clue in _stray_clues(before)}, set(before.events)
        for number, clue in _stray_clues(after):
            if clue.question not in known and (not lacks_centre(after) or clue in earlier):
                yield _stray_warning(number, clue)
        if after.events[: len(before.events)] == before.events != after.events:
            yield from _other_asker(after)
    match after.events[len(before.events) :]:
        case (Guess(tiles=(), player=after.me),):
            yield tr("Your guess is recorded without its numbers.")
    said = _seen_in_racks(before)
    yield from (doubt for doubt in _seen_in_racks(after) if doubt not in said)


def _stray_clues(view: View) -> Iterator[tuple[int, Clue]]:
    """Those whose tile was not in the pool, with their numbers in the log."""
    state = GameState(view)
    seen = {tile for event in view.events if isinstance(event, Seen) for tile in event.tiles}
    for number, event in enumerate(view.events, 1):
        if isinstance(event, Clue) and event.tile not in state.pool and event.tile not in seen:
            yield number, event
        state.follow(event)


def _stray_warning(number: int, clue: Clue) -> str:
    return tr(
        "Event {n} uses {tile}, which was not in the pool. If that is a typo, change it: "
        "{tile} is crossed off.",
        n=number,
        tile=clue.tile,
    )


def _seen_in_racks(view: View) -> list[str]:
    """Without turns a tile that is turned up is only `seen`, which no rack would refuse."""
    if not view.are_entries_light:
        return []
    seen = {tile for event in view.events if isinstance(event, Seen) for tile in event.tiles}
    return [
        tr(
            "{tile} was turned up, but is recorded in {name}'s rack too. Check both.",
            tile=tile,
            name=player.name,
        )
        for player in view.opponents
        for tile in sorted(seen.intersection(player.tiles or ()))
    ]


def _other_asker(view: View) -> Iterator[str]:
    """Only my own clues need their answers typed, and only a drawer asks."""
    match view.events[-2:]:
        case (Draw(player=name), Clue() as clue) if name != view.me and clue.answer is not None:
            hand = view.player(name).hand
            if not hand:
                return
            if clue.player == name:
                yield tr("That clue is put down to {name}. If it was yours, change it.", name=name)
            elif clue.player == view.me and clue.question.answer(view.deck, hand) == clue.answer:
                yield tr("That clue is put down to you. If it was {name}'s, change it.", name=name)
