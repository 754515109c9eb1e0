"""At a whole table, a rack counts only once two readings of it agree."""

from __future__ import annotations

from gotfive_solver._errors import InvalidInput
from gotfive_solver._record.game import Game
from gotfive_solver._text.message import tr
from gotfive_solver._web.seating import RackEntry, Seating


def align_racks(seating: Seating, game: Game) -> None:
    """A rack that came with the file, or changed there, has been read by nobody here."""
    earlier, seating.racks = seating.racks, {}
    for player in game.players if seating.whole_table else ():
        if player.hand is not None:
            entry = earlier.get(player.name)
            if entry is None or entry.tiles != player.hand:
                entry = RackEntry(tiles=player.hand, entered_by=None)
            seating.racks[player.name] = entry


def may_confirm(seating: Seating, owner: str, seat: str) -> bool:
    entry = seating.racks.get(owner)
    return entry is not None and not entry.confirmed and seat not in (owner, entry.entered_by)


def must_repeat(seating: Seating, owner: str, seat: str) -> bool:
    """Whoever entered a rack enters it again, if no second opponent is there to confirm it."""
    entry = seating.racks.get(owner)
    alone = set(seating.held) <= {owner, seat}
    return entry is not None and not entry.confirmed and entry.entered_by == seat and alone


def note_reading(
    seating: Seating, owner: str, seat: str, tiles: tuple[int, ...], *, is_repeat: bool
) -> None:
    entry = seating.racks.get(owner)
    if entry is not None and entry.tiles == tiles:
        repeated = is_repeat and must_repeat(seating, owner, seat)
        entry.confirmed |= repeated or may_confirm(seating, owner, seat)
        return
    if entry is not None:
        text = tr(
            "{name} read {owner}'s rack differently, so it needs confirming again.",
            name=seat,
            owner=owner,
        )
        seating.announce(text)
    seating.racks[owner] = RackEntry(tiles=tiles, entered_by=seat)


def check_ready(seating: Seating, game: Game) -> None:
    for name in game.names:
        if name not in seating.racks or not seating.racks[name].confirmed:
            raise InvalidInput(tr("{name}'s rack is not confirmed yet", name=name))
    if not game.centre:
        raise InvalidInput(tr("the centre is not entered yet"))
