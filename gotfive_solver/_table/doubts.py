"""Warnings about entries that could be true, but look like typing mistakes.

An example is a clue whose tile was not in the pool. Some hand may still fit such an entry, so the
search for contradictions can't be relied on to catch it.
"""

from __future__ import annotations

from collections.abc import Iterator

from gotfive_solver._editing.edits import lacks_centre
from gotfive_solver._game.record import Clue, Draw, Guess, Seen
from gotfive_solver._game.skipped_clues import skipped_clues
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View
from gotfive_solver._text.message import joined, tr


def standing_doubts(view: View) -> list[str]:
    """Every warning that applies to the game as it stands.

    Clues' tiles are not checked against the pool if the centre or the turns are not recorded, since
    any tile may then have been in the pool.
    """
    strays = _stray_clues(view) if not (view.are_entries_light or lacks_centre(view)) else ()
    return [*(_stray_warning(*stray) for stray in strays), *_seen_in_racks(view)]


def new_doubts(before: View, after: View) -> Iterator[str]:
    """The warnings that one change has caused, as when a draw is deleted and its clue is not."""
    if not after.are_entries_light:
        known, earlier = {clue.question for _, clue in _stray_clues(before)}, set(before.events)
        for number, clue in _stray_clues(after):
            if clue.question not in known and (not lacks_centre(after) or clue in earlier):
                yield _stray_warning(number, clue)
        if after.events[: len(before.events)] == before.events != after.events:
            yield from _other_asker(after)
            yield from _just_skipped(after, since=len(before.events))
    match after.events[len(before.events) :]:
        case (Guess(tiles=(), player=after.me),):
            yield tr("Your guess is recorded without its numbers.")
    said = _seen_in_racks(before)
    yield from (doubt for doubt in _seen_in_racks(after) if doubt not in said)


def _stray_clues(view: View) -> Iterator[tuple[int, Clue]]:
    """The clues whose tile was not in the pool, each with its event number."""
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
    """Warns of a tile that was turned up and is also recorded in an opponent's rack.

    A game entered without turns records a drawn tile as `seen`, and a `seen` tile may be in a rack,
    so nothing refuses that entry.
    """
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


def _just_skipped(view: View, since: int) -> Iterator[str]:
    for skip in skipped_clues(view)[:1]:
        if skip.before > since:
            how = tr(
                "To add it, type `insert {n} {who}:` and the clue.", n=skip.before, who=skip.player
            )
            yield joined([skip.words, how])


def _other_asker(view: View) -> Iterator[str]:
    """Warns if a clue that follows an opponent's draw may be recorded for the wrong player.

    The player who drew asks next, and only the user's own clues need a typed answer. So a typed
    answer after an opponent's draw is suspect.
    """
    match view.events[-2:]:
        case (Draw(player=name), Clue() as clue) if name != view.me and clue.answer is not None:
            hand = view.player(name).hand
            if not hand:
                return
            if clue.player == name:
                yield tr("That clue is put down to {name}. If it was yours, change it.", name=name)
            elif clue.player == view.me and clue.question.answer(view.deck, hand) == clue.answer:
                yield tr("That clue is put down to you. If it was {name}'s, change it.", name=name)
