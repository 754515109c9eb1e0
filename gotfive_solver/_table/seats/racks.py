"""At a shared table, a rack counts only once two readings of it agree."""

from __future__ import annotations

from typing import Literal, TypeAlias

from gotfive_solver._editing.edits import lacks_centre
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._table.seats.seating import RackReading, Seating
from gotfive_solver._text.message import tr

RackState: TypeAlias = Literal["missing", "to confirm", "to repeat", "waiting", "confirmed"]


def align_racks(seating: Seating, game: Game) -> None:
    """A rack that came with the file, or was changed by a correction, has been read by nobody."""
    earlier, seating.racks = seating.racks, {}
    for player in game.players:
        if player.hand is not None:
            reading = earlier.get(player.name)
            if reading is None or reading.tiles != player.hand:
                reading = RackReading(player.hand, None)
            reading.confirmed |= seating.started
            seating.racks[player.name] = reading


def second_readers(seating: Seating, owner: str) -> list[str]:
    """Whoever entered a rack enters it again, if no second opponent is there to confirm it."""
    reading = seating.racks.get(owner)
    if reading is None or reading.confirmed:
        return []
    opponents = [seat for seat in seating.held if seat != owner]
    return [seat for seat in opponents if seat != reading.entered_by] or opponents


def rack_state(seating: Seating, owner: str, seat: str) -> RackState:
    if (reading := seating.racks.get(owner)) is None:
        return "missing"
    if reading.confirmed:
        return "confirmed"
    if seat not in second_readers(seating, owner):
        return "waiting"
    return "to repeat" if reading.entered_by == seat else "to confirm"


def note_reading(
    seating: Seating, owner: str, seat: str, tiles: tuple[int, ...], *, is_repeat: bool
) -> None:
    """`is_repeat` tells a second reading from a double tap on the first."""
    reading = seating.racks.get(owner)
    if reading is not None and reading.tiles == tiles:
        state = rack_state(seating, owner, seat)
        reading.confirmed |= state == "to confirm" or (is_repeat and state == "to repeat")
        return
    if reading is not None:
        text = tr(
            "{name} read {owner}'s rack differently, so it needs confirming again.",
            name=seat,
            owner=owner,
        )
        seating.announce(text)
    seating.racks[owner] = RackReading(tiles, seat)


def first_reader(seating: Seating, names: tuple[str, ...], owner: str) -> str | None:
    """Who is asked for a rack, so that all can work at once: the nearest seat before its own."""
    place = names.index(owner)
    before = reversed(names[place + 1 :] + names[:place])
    return next((name for name in before if name in seating.held), None)


def check_ready(seating: Seating, game: Game) -> None:
    for name in game.names:
        if name not in seating.racks or not seating.racks[name].confirmed:
            raise InvalidInput(tr("{name}'s rack is not confirmed yet", name=name))
    if lacks_centre(game):
        raise InvalidInput(tr("the centre is not entered yet"))
