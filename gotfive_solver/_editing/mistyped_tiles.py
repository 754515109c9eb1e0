"""Correcting a mistyped tile number in every entry that has it.

If a new entry puts a tile where an older entry says it can't be, the player is believed, since they
can see the real tiles. They are asked what the older entry should have been.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from gotfive_solver._editing import edits
from gotfive_solver._editing.prompts import Option, Prompt, Replies
from gotfive_solver._editing.value_changes import Change, changed
from gotfive_solver._game.game import Game
from gotfive_solver._game.mentions import Mention, mentions, mentions_of
from gotfive_solver._game.record import Draw, event_index, event_number
from gotfive_solver._game.wording import describe_entry
from gotfive_solver._text.message import tr


class Draft(NamedTuple):
    """A game partway through a change. `fresh` points to the tile numbers just entered."""

    game: Game
    fresh: frozenset[str] = frozenset()
    seat: str | None = None
    """Whose change it is. Nothing that they are asked may depend on their own rack."""

    def retyped(self, places: Iterable[Mention], tile: int) -> Draft:
        changes = [Change(place.pointer, tile) for place in places]
        game = changed(self.game, changes)
        return Draft(game, self.fresh | {change.path for change in changes}, self.seat)

    def others_naming(self, tile: int) -> list[Mention]:
        own = self.game.player(self.seat).tiles or ()
        places = (p for p in mentions_of(self.game, tile) if p.place != "rack" or tile not in own)
        return [place for place in places if place.pointer not in self.fresh]


def drafted(game: Game, entries: Collection[str], seat: str) -> Draft:
    """`entries` point to the events, the racks or the centre that have just been given."""
    within = tuple(f"{entry}/" for entry in entries)
    fresh = frozenset(m.pointer for m in mentions(game) if m.pointer.startswith(within))
    return Draft(game, fresh, seat)


def carried_from_home(draft: Draft, old: int, new: int) -> Draft:
    """After a rack, centre or drawn tile is corrected, corrects the other entries that name it."""
    followers = draft.others_naming(old)
    is_real = any(place.is_home for place in followers)
    is_spent = any(place.place == "clue" for place in draft.others_naming(new))
    has_home = any(place.is_home for place in draft.others_naming(new))
    if old == new or is_real or (is_spent and not has_home):
        return draft
    return draft.retyped(followers, new)


def carried_from_clue(draft: Draft, old: int, new: int, is_sure: bool, replies: Replies) -> Draft:
    """A clue now has a tile that never came into sight, so the typo may be older than the clue.

    `is_sure` says that the record has every tile of the pool.
    """
    earlier, deck = draft.others_naming(old), draft.game.deck
    places = {place.place for place in earlier}
    if not earlier or draft.others_naming(new) or "clue" in places or "rack" in places:
        return draft
    if "centre" in places and deck.colour[old] != deck.colour[new]:
        return draft
    prompt = Prompt(
        tr("Was {old} a typo for {new} from the start?", old=old, new=new),
        (describe_entry(draft.game, earlier[0].entry),),
        (
            Option("everywhere", tr("Yes: there is no {old} in sight", old=old)),
            Option("here", tr("No: both are in sight")),
        ),
        unasked="everywhere",
    )
    return draft.retyped(earlier, new) if is_sure or replies.to(prompt) == "everywhere" else draft


_DRAWN_EARLIER = "earlier"
_NEVER_HAPPENED = "delete"


def with_room_made(draft: Draft, seat: str, replies: Replies, *, trusts_racks: bool) -> Game:
    """Asks what an older entry really is, where its tile is now said to be elsewhere."""
    while displaced := _displaced(draft, seat, trusts_racks):
        reply = replies.to(_prompt(draft.game, displaced))
        if reply == _DRAWN_EARLIER:
            return _with_draw_moved(draft.game, displaced[0])
        if reply == _NEVER_HAPPENED:
            return _without(draft.game, displaced[0])
        draft = draft.retyped(displaced, int(reply))
    return draft.game


def _displaced(draft: Draft, seat: str, trusts_racks: bool) -> list[Mention]:
    """The older mentions of a tile that a new entry has put somewhere else.

    The sender's own rack is left out, since asking about it would show it.
    """
    left_out = "/players/" if trusts_racks else f"/players/{draft.game.names.index(seat)}/"
    by_tile: dict[int, list[Mention]] = defaultdict(list)
    for place in mentions(draft.game):
        if place.place != "seen" and not place.pointer.startswith(left_out):
            by_tile[place.tile].append(place)
    for places in by_tile.values():
        first, *later = places
        older = [place for place in places if place.pointer not in draft.fresh]
        collides = any(place.is_home or first.place == "rack" for place in later)
        if collides and 0 < len(older) < len(places):
            return older
    return []


def _prompt(game: Game, displaced: list[Mention]) -> Prompt:
    first, deck = displaced[0], game.deck
    options = []
    # A rack and the centre have one tile of each colour, so only the number can be wrong.
    same_colour = deck.of_colour[deck.colour[first.tile]]
    tiles = deck.everything if event_number(first.entry) else same_colour
    if first.place == "clue" and any(m.place == "draw" for m in mentions_of(game, first.tile)):
        options.append(Option(_DRAWN_EARLIER, tr("It is right: the draw came before it")))
    if first.place == "draw":
        options.append(Option(_NEVER_HAPPENED, tr("It never happened: delete it")))
    return Prompt(
        tr("{tile} is recorded elsewhere. Which tile is really there?", tile=first.tile),
        (describe_entry(game, first.entry),),
        tuple(options),
        tuple(deck.numbers_in(tiles & ~deck.only(first.tile))),
    )


def _with_draw_moved(game: Game, clue: Mention) -> Game:
    draw = next(e for e in game.events if isinstance(e, Draw) and e.tile == clue.tile)
    others = replace(game, events=tuple(event for event in game.events if event is not draw))
    index = event_index(clue.entry) or 0
    return edits.inserted(others, index + 1, [replace(draw, player=game.events[index].player)])


def _without(game: Game, draw: Mention) -> Game:
    return edits.replaced(game, event_number(draw.entry), [])
