"""Giving each phone its next task while a shared game is set up, so that all can work at once."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from gotfive_solver._editing.edits import lacks_centre
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._table.seats.racks import RackState, RackTask
from gotfive_solver._text.message import listed, tr

TaskKind: TypeAlias = Literal[
    "rack", "repeat", "order", "confirm", "centre", "witness", "wait", "start"
]
_IN_ORDER: dict[RackState, TaskKind] = {
    "missing": "rack",
    "to repeat": "repeat",
    "colours": "order",
    "to confirm": "confirm",
}


class Task(NamedTuple):
    """One phone's next task. `owner` is the player whose rack it concerns."""

    kind: TaskKind
    owner: str = ""
    colours: tuple[str, ...] = ()
    waits_for: tuple[str, ...] = ()


def setup_task(seen: DeviceView) -> Task:
    view = seen.view
    assert view is not None
    if seen.waiting:
        return Task("witness")
    # The next seat's rack comes first: it stays this phone's, whoever else joins.
    seat = view.names.index(view.me)
    mine = [rack for rack in seen.racks[seat:] + seen.racks[:seat] if view.me in rack.readers]
    for state, kind in _IN_ORDER.items():
        for rack in mine:
            if rack.state == state == "to repeat" and (first := _before_a_repeat(seen)):
                return Task("wait", waits_for=first)
            if rack.state == state:
                return Task(kind, rack.owner, rack.colours)
    waits = [_wait(rack) for rack in seen.racks if rack.state in _IN_ORDER]
    if lacks_centre(view) and seen.are_racks_shown:
        if (centre_reader := seen.host_seat or view.me) == view.me:
            return Task("centre")
        waits.append(tr("{name} enters the starting pool.", name=centre_reader))
    return Task("wait", waits_for=tuple(waits)) if waits else Task("start")


def _before_a_repeat(seen: DeviceView) -> tuple[str, ...]:
    """While players may still be joining, one of them is likely to make the second reading.

    Asking for it sooner would also turn one rack's form into another's, as a seat is approved.
    """
    if not seen.empty_seats:
        return ()
    joining = (tr("{name} asks for a seat.", name=claim.seat) for claim in seen.claims)
    unread = (rack for rack in seen.racks if rack.state == "missing" and rack.readers)
    return (*joining, *map(_wait, unread))


def _wait(rack: RackTask) -> str:
    if not rack.readers:
        return tr("Another player must join, to read {owner}'s rack.", owner=rack.owner)
    readers = listed(rack.readers, either=True)
    if rack.state == "missing":
        return tr("{name} enters {owner}'s rack.", name=readers, owner=rack.owner)
    if rack.readers == [rack.owner]:
        return tr("{name} checks their own colours.", name=rack.owner)
    if rack.state == "colours":
        return tr("{name} checks the colours of {owner}'s rack.", name=readers, owner=rack.owner)
    return tr("{name} reads {owner}'s rack a second time.", name=readers, owner=rack.owner)
