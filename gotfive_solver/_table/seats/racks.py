"""Entering the racks in a game on several devices, without showing a player their own tiles.

An opponent enters each rack; that entry is a *reading*. It is held back from the game, and so from
every screen, until two things are known: each rack has the order of colours that its owner sees,
and no tile is in two racks. A second opponent then confirms its numbers.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from gotfive_solver._editing.edits import lacks_centre
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._rules.deck import Hand
from gotfive_solver._table.seats.seating import RackReading, Seating
from gotfive_solver._text.message import listed, tr

RackState: TypeAlias = Literal[
    "missing", "to repeat", "colours", "held back", "to confirm", "confirmed"
]


class RackTask(NamedTuple):
    """How far the entry of one rack has got. It names no number, so any player may be shown it."""

    owner: str
    state: RackState
    readers: list[str]
    """The players who can do the next step."""
    colours: tuple[str, ...] = ()
    """The order of colours that was entered, while it waits to be checked."""


def rack_task(seating: Seating, game: Game, owner: str) -> RackTask:
    if (reading := seating.racks.get(owner)) is None:
        # The nearest seat before the owner's is asked, so that all can work at once.
        place = game.names.index(owner)
        before = reversed(game.names[place + 1 :] + game.names[:place])
        return RackTask(owner, "missing", [name for name in before if name in seating.held][:1])
    opponents = [seat for seat in seating.held if seat != owner]
    witnesses = [seat for seat in opponents if seat != reading.entered_by]
    if not (reading.confirmed or witnesses):
        return RackTask(owner, "to repeat", opponents)
    if not reading.has_right_colours:
        checkers = [owner] if owner in seating.held else witnesses
        return RackTask(owner, "colours", checkers, game.deck.colours_of(reading.tiles))
    if game.player(owner).tiles is None:
        return RackTask(owner, "held back", [])
    if reading.confirmed:
        return RackTask(owner, "confirmed", [])
    return RackTask(owner, "to confirm", witnesses)


def note_reading(
    seating: Seating, game: Game, owner: str, seat: str, tiles: Hand, *, is_repeat: bool
) -> None:
    """Records that `seat` read `owner`'s rack as `tiles`.

    `is_repeat` marks a deliberate second reading by one player, as opposed to a double tap.
    """
    reading = seating.racks.get(owner)
    if reading is not None and reading.tiles == tiles:
        is_awaited = is_repeat and rack_task(seating, game, owner).state == "to repeat"
        reading.confirmed |= is_awaited or seat != reading.entered_by
        return
    if reading is not None:
        text = tr(
            "{name} read {owner}'s rack differently, so it needs confirming again.",
            name=seat,
            owner=owner,
        )
        seating.announce(text)
    seating.racks[owner] = RackReading(tiles, seat)


def note_colours(seating: Seating, owner: str, *, are_right: bool) -> None:
    if are_right:
        seating.racks[owner].has_right_colours = True
        return
    del seating.racks[owner]
    text = tr(
        "The tiles entered for {owner} don't match the colours of that rack. It may have been the "
        "wrong rack, so it is read again. Nobody was shown those tiles.",
        owner=owner,
    )
    seating.announce(text)


def readings_to_show(seating: Seating, game: Game) -> dict[str, RackReading]:
    """The readings that were held back, once it is safe to put them in the game.

    If a tile was entered twice, the readings that have it are dropped, and none is returned.
    """
    tasks = [rack_task(seating, game, name) for name in game.names]
    if any(task.state in ("missing", "to repeat", "colours") for task in tasks):
        return {}
    held = {task.owner: seating.racks[task.owner] for task in tasks if task.state == "held back"}
    tiles = [*game.centre, *(tile for name in game.names for tile in seating.racks[name].tiles)]
    clashing = [name for name in held if any(tiles.count(tile) > 1 for tile in held[name].tiles)]
    for name in clashing:
        del seating.racks[name]
    if clashing:
        # Naming the tile would tell one of the two that it is theirs.
        text = tr(
            "One tile was entered twice, so these racks are read again: {names}.",
            names=listed(clashing),
        )
        seating.announce(text)
    return {} if clashing else held


def align_racks(seating: Seating, game: Game) -> None:
    """Brings the seating up to date with the racks in the game, which the opponents can see.

    A rack that came from a file is recorded as read by nobody.
    """
    seating.racks = {name: seating.racks[name] for name in game.names if name in seating.racks}
    for name, hand in ((player.name, player.hand) for player in game.players if player.hand):
        if name not in seating.racks or seating.racks[name].tiles != hand:
            seating.racks[name] = RackReading(hand, None)
        seating.racks[name].has_right_colours = True
        seating.racks[name].confirmed |= seating.started
        shown = seating.shown.setdefault(name, [])
        new = [tile for tile in hand if tile not in shown]
        if name in seating.held and any(
            t in tiles for t in new for tiles in seating.shown.values()
        ):
            seating.tell_to_deal_again(name)
        shown += new


def check_ready(seating: Seating, game: Game) -> None:
    for name in game.names:
        if rack_task(seating, game, name).state != "confirmed":
            raise InvalidInput(tr("{name}'s rack is not confirmed yet", name=name))
    if lacks_centre(game):
        raise InvalidInput(tr("the starting pool is not entered yet"))
