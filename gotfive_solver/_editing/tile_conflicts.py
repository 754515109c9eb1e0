"""Making room for a tile that an older entry has elsewhere.

The table is the truth, so what a player can see is never refused because of the record.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from gotfive_solver._editing import edits
from gotfive_solver._editing.mistyped_tiles import Draft
from gotfive_solver._editing.prompts import Option, Prompt, Replies
from gotfive_solver._game.game import Game
from gotfive_solver._game.mentions import Mention, mentions, mentions_of
from gotfive_solver._game.record import Draw, event_index
from gotfive_solver._game.wording import describe_entry
from gotfive_solver._text.message import tr

_DRAWN_EARLIER = "earlier"
_NEVER_HAPPENED = "delete"


def with_room_made(draft: Draft, seat: str, replies: Replies) -> Game:
    """Asks what an older entry really is, where its tile is now said to be elsewhere."""
    while displaced := _displaced(draft, seat):
        reply = replies.to(_prompt(draft.game, displaced))
        if reply == _DRAWN_EARLIER:
            return _with_draw_moved(draft.game, displaced[0])
        if reply == _NEVER_HAPPENED:
            return _without(draft.game, displaced[0])
        draft = draft.retyped(displaced, int(reply))
    return draft.game


def _displaced(draft: Draft, seat: str) -> list[Mention]:
    """The seat's own rack is left out: asking about it would show it."""
    own = f"/players/{draft.game.names.index(seat)}/"
    by_tile: dict[int, list[Mention]] = defaultdict(list)
    for place in mentions(draft.game):
        if place.place != "seen" and not place.pointer.startswith(own):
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
    tiles = (
        deck.everything
        if event_index(first.entry) is not None
        else deck.of_colour[deck.colour[first.tile]]
    )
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
    return edits.replaced(game, (event_index(draw.entry) or 0) + 1, [])
