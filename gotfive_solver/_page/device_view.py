"""Collecting what one device is allowed to see.

Screens are rendered from a `DeviceView` alone, so they can't reveal a player's own tiles.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from gotfive_solver._game.game import Game
from gotfive_solver._game.view import View, first_events, redacted
from gotfive_solver._page import modes
from gotfive_solver._page.board import Board
from gotfive_solver._page.held_entries import Waiting
from gotfive_solver._page.room import Ending, Room
from gotfive_solver._page.taps import Taps
from gotfive_solver._present.lesson import Lesson, is_guided_deal, lesson_in
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.rules import Rules
from gotfive_solver._table.doubts import standing_doubts
from gotfive_solver._table.mode import Mode
from gotfive_solver._table.practice import PlayerPhase, PracticeTable
from gotfive_solver._table.puzzle import PuzzleTable
from gotfive_solver._table.puzzle_progress import Progress
from gotfive_solver._table.seats.racks import RackTask, rack_task
from gotfive_solver._table.seats.seating import Device, Notice, Seating
from gotfive_solver._table.shared import are_rules_final
from gotfive_solver._table.table import Pending

ScreenName: TypeAlias = Literal["home", "lobby", "setup", "play", "over"]


class Seat(NamedTuple):
    """A player's seat: whether a device holds it, and whether this device may free it."""

    name: str
    is_held: bool
    may_free: bool


class Claim(NamedTuple):
    """A device's request for a seat. `awaited` names the players who have yet to approve it."""

    number: int
    seat: str
    is_mine_to_decide: bool
    awaited: list[str]
    has_seen_the_rack: bool


class Dealing(NamedTuple):
    """What a practice game waits for."""

    phase: PlayerPhase
    due: str
    is_guided: bool


@dataclass(frozen=True)
class DeviceView:
    """A snapshot of everything that one device may be shown.

    `view` is the game without the player's own tiles. It is None for a device with no seat.
    """

    version: str
    game_number: int
    modes: list[Mode]
    is_host: bool
    may_replace_game: bool
    ending: Ending | None
    invitations: list[str]
    """The links for other devices, the likeliest first."""
    new_rules: Rules
    """The rules that the form for a new game starts from."""
    new_deck: Deck
    last_players: tuple[str, ...]
    """The players of the latest real game. Empty if this device may not start the next."""
    screen: ScreenName = "home"
    mode: Mode = Mode.SOLO
    revision: str = ""
    has_own_deck: bool = False
    """Whether this game's deck is not the one that a new game would have."""
    seats: tuple[Seat, ...] = ()
    has_seat: bool = False
    host_seat: str | None = None
    my_claim: Claim | None = None
    claims: tuple[Claim, ...] = ()
    move_key: str | None = None
    notices: tuple[Notice, ...] = ()
    notices_read: int = 0
    unsaved: str | None = None
    view: View | None = None
    earlier: View | None = None
    """The view as it was when the device opened its panel, if that is still known."""
    swaps: tuple[tuple[str, str], ...] = ()
    """The pairs of opponents whose racks it may swap."""
    real_rack: tuple[int, ...] = ()
    had_slips: bool = False
    racks: tuple[RackTask, ...] = ()
    waiting: Waiting | None = None
    guessers: tuple[str, ...] = ()
    """Whose guess this seat may enter: its own, and those of players with no phone."""
    own_tiles_recorded: bool = False
    doubts: tuple[str, ...] = ()
    undo: Pending | None = None
    redo: Pending | None = None
    dealing: Dealing | None = None
    lesson: Lesson | None = None
    puzzle: Progress | None = None
    whole_game: Game | None = None
    """The full record, if the game is over or the record lacks this player's own tiles."""
    lingers: bool = False
    """Whether this device still shows the last game, after another has started a rematch."""

    @cached_property
    def board(self) -> Board | None:
        lags = self.lesson is not None and self.lesson.step.crosses is not None
        return None if self.view is None else Board(self.view, lags)

    @property
    def download(self) -> Game | None:
        return self.whole_game or self.view

    @property
    def is_shared(self) -> bool:
        return self.mode.is_shared

    @property
    def may_mend(self) -> bool:
        """Whether entries can be corrected, as they can in the current record of a real game."""
        return not self.mode.is_dealt and not self.lingers

    @property
    def may_change_rules(self) -> bool:
        if self.view is None or not self.may_mend:
            return False
        return not (self.is_shared and are_rules_final(self.view))

    @property
    def has_seats(self) -> bool:
        """Whether other devices can join."""
        return Mode.SHARED in self.modes

    @property
    def empty_seats(self) -> list[str]:
        return [seat.name for seat in self.seats if not seat.is_held]

    @property
    def needs_second_phone(self) -> bool:
        waiting = (rack for rack in self.racks if rack.state not in ("held back", "confirmed"))
        is_stuck = any(not rack.readers for rack in waiting)
        return is_stuck and len(self.seats) - len(self.empty_seats) == 1

    @property
    def are_racks_shown(self) -> bool:
        """At a shared table, whether no reading is missing or held back any longer."""
        return self.view is not None and self.own_tiles_recorded and not self.view.unrecorded

    @property
    def passer(self) -> str | None:
        """The player for whom a tap declines the last guess. In a solo game, the user is last."""
        assert self.board is not None
        names = [name for name in self.guessers if name in self.board.state.last_guessers]
        if not self.is_shared:
            names.sort(key=self.board.view.me.__eq__)
        return names[0] if names else None

    def answers_for(self, name: str) -> bool:
        """Whether a player's answers are worked out, and so need no tapping in."""
        assert self.view is not None
        if name == self.view.me:
            return self.own_tiles_recorded or not self.mode.has_turns
        return self.view.player(name).tiles is not None


def device_view(
    room: Room,
    device: Device,
    version: str,
    unsaved: str | None,
    since: str | None = None,
) -> DeviceView:
    """`since` is the revision at which the device opened the panel that it is asking for."""
    seating, taps = room.seating, room.taps
    seen = DeviceView(
        version,
        seating.games,
        modes.modes_of(room.host),
        seating.is_host(device),
        room.may_replace_game(device),
        room.ending,
        [f"{address}/#{seating.invite_key}" for address in room.host.addresses],
        room.rules,
        room.deck,
        room.last_players if room.may_replace_game(device) else (),
    )
    if taps is None:
        return seen
    seat = taps.seat_of(device)
    claims = (_claim(seating, other, device) for other in seating.devices.values() if other.claim)
    seen = replace(
        seen,
        screen="lobby",
        mode=seating.mode,
        has_own_deck=taps.table.game.deck != room.deck,
        seats=tuple(
            Seat(name, name in seating.held, seating.may_free(device, name)) for name in taps.seats
        ),
        has_seat=device.seat is not None,
        host_seat=seating.host_seat,
        my_claim=_claim(seating, device, device) if device.claim else None,
        claims=tuple(claims) if device.seat else (),
        move_key=device.move_key,
        notices=tuple(notice for notice in seating.notices if seat or notice.for_lobby),
        notices_read=device.notices_read,
        unsaved=unsaved if seat or seen.is_host else None,
    )
    if seat is None:
        return seen
    if left_behind := room.left_behind(device):
        finished, seat = left_behind
        return replace(
            seen,
            screen="over",
            game_number=seating.games - 1,
            may_replace_game=False,
            own_tiles_recorded=True,
            view=redacted(finished, seat),
            earlier=redacted(finished, seat),
            whole_game=finished,
            lingers=True,
        )
    seen = _seated(seen, taps, seat)
    return replace(seen, earlier=seen.view if since is None else taps.view_at(since, seat))


def _claim(seating: Seating, claimant: Device, device: Device) -> Claim:
    seat, awaited = claimant.claim or "", seating.awaited(claimant)
    has_seen = seat in claimant.has_seen
    return Claim(claimant.claim_number, seat, device.seat in awaited, awaited, has_seen)


def _seated(seen: DeviceView, taps: Taps, seat: str) -> DeviceView:
    table, seating = taps.table, taps.seating
    game, is_shared = table.game, seating.mode.is_shared
    state, view = table.state, table.view(seat)
    is_closed = taps.is_over and is_shared
    dealing = None
    is_guided = seating.teaches and is_guided_deal(game)
    lesson = lesson_in(game, seating.steps_read, seating.steps_back) if is_guided else None
    if lesson:
        view = first_events(view, lesson.step.events)
    if isinstance(table, PracticeTable):
        dealing = Dealing(table.phase, table.what_is_due, is_guided)
    return replace(
        seen,
        screen="over" if taps.is_over else "play" if seating.started else "setup",
        revision=taps.revision,
        view=view,
        racks=tuple(rack_task(seating, game, name) for name in game.names if is_shared),
        waiting=taps.held.waiting_for(seat),
        guessers=tuple(
            name
            for name in filter(state.may_guess, state.still_in(seat))
            if not taps.is_over
            if name == seat or (seen.may_mend and name not in seating.held)
        ),
        swaps=tuple(
            (one.name, other.name)
            for one, other in combinations((p for p in game.players if p.name != seat), 2)
            if (one.tiles or other.tiles) and taps.may_swap(one.name, other.name)
        ),
        real_rack=tuple(seating.real_rack),
        had_slips=seating.had_slips,
        own_tiles_recorded=game.player(seat).tiles is not None,
        doubts=tuple(standing_doubts(view)) if seen.may_mend else (),
        undo=None if is_closed else table.pending(seat, is_undo=True),
        redo=table.pending(seat, is_undo=False),
        dealing=dealing,
        lesson=lesson,
        puzzle=table.progress if isinstance(table, PuzzleTable) else None,
        whole_game=None if taps.has_secrets else game,
    )
