"""All that one device may be shown. Pages are made from this alone, so they can't leak."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from gotfive_solver._record.game import Game
from gotfive_solver._record.turns import Standing
from gotfive_solver._record.view import View, redacted
from gotfive_solver._web import racks
from gotfive_solver._web.board import Board
from gotfive_solver._web.seating import Device, Notice, Seating
from gotfive_solver._web.sitting import Sitting

Screen = Literal["new", "lobby", "setup", "play", "over"]
RackState = Literal["missing", "to confirm", "to repeat", "waiting", "confirmed"]


class Claim(NamedTuple):
    number: int
    seat: str


@dataclass(frozen=True)
class Sight:
    version: str
    game_number: int
    is_host: bool
    invite_key: str
    screen: Screen = "new"
    revision: str = ""
    whole_table: bool = False
    seats: tuple[tuple[str, bool], ...] = ()
    """Each name, and whether a device holds that seat."""
    my_claim: str | None = None
    claims: tuple[Claim, ...] = ()
    """Those that wait for this seat's word."""
    notices: tuple[Notice, ...] = ()
    notices_read: int = 0
    unsaved: str | None = None
    view: View | None = None
    racks: tuple[tuple[str, RackState], ...] = ()
    guessers: tuple[str, ...] = ()
    """Whose guess this seat may enter: its own, and those of players with no phone."""
    own_tiles_recorded: bool = False
    can_undo: bool = False
    can_redo: bool = False
    whole_game: Game | None = None
    """Only where it holds no secret from this seat: once it is over, or with no own tiles."""

    @cached_property
    def board(self) -> Board | None:
        return None if self.view is None else Board(self.view)

    def answers_for(self, name: str) -> bool:
        """Whether a player's answers are worked out, and so need no tapping in."""
        assert self.view is not None
        is_me = name == self.view.me
        return self.own_tiles_recorded if is_me else self.view.player(name).tiles is not None


def sight_of(
    sitting: Sitting | None, seating: Seating, device: Device, version: str, unsaved: str | None
) -> Sight:
    sight = Sight(version, seating.games, device.is_host, seating.invite_key)
    if sitting is None:
        return sight
    seat, table = device.seat, sitting.table
    sight = replace(
        sight,
        screen="lobby",
        whole_table=seating.whole_table,
        seats=tuple((name, name in seating.held) for name in sitting.seats),
        my_claim=device.claim,
        notices=tuple(notice for notice in seating.notices if seat or notice.for_lobby),
        notices_read=device.notices_read,
        unsaved=unsaved if seat or device.is_host else None,
    )
    if seat is None:
        return sight
    game = table.game
    standing = Standing.after(game)
    is_over = seating.started and standing.winner is not None
    own_tiles_recorded = game.player(seat).tiles is not None
    is_open = is_over if seating.whole_table else not own_tiles_recorded
    return replace(
        sight,
        screen="over" if is_over else "play" if seating.started else "setup",
        revision=sitting.revision,
        claims=tuple(
            Claim(other.claim_number, other.claim)
            for other in seating.devices.values()
            if other.claim is not None and seat not in other.approved_by
        ),
        view=redacted(game, seat),
        racks=tuple((name, _rack_state(seating, name, seat)) for name in game.names),
        guessers=tuple(n for n in standing.still_in(seat) if n == seat or n not in seating.held),
        own_tiles_recorded=own_tiles_recorded,
        can_undo=table.undone is not None and not (is_over and seating.whole_table),
        can_redo=table.redone is not None,
        whole_game=game if is_open else None,
    )


def _rack_state(seating: Seating, owner: str, seat: str) -> RackState:
    if owner not in seating.racks:
        return "missing"
    if seating.started or seating.racks[owner].confirmed:
        return "confirmed"
    if racks.may_confirm(seating, owner, seat):
        return "to confirm"
    return "to repeat" if racks.must_repeat(seating, owner, seat) else "waiting"
