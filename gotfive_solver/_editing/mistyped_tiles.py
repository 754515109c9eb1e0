"""Correcting a tile wherever it is named."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from gotfive_solver._editing.prompts import Option, Prompt, Replies
from gotfive_solver._editing.value_changes import Change, changed
from gotfive_solver._game.game import Game
from gotfive_solver._game.mentions import Mention, mentions, mentions_of
from gotfive_solver._game.wording import describe_entry
from gotfive_solver._text.message import tr


class Draft(NamedTuple):
    """A changed game, with pointers to the numbers that the player has just vouched for."""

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
    """A tile was mistyped where it came into sight, so what named it since means the new one."""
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
