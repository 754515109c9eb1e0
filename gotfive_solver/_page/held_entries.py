"""The entries at a shared table that wait for a witness, and what each player is shown of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gotfive_solver._editing.commands import Command, SetRack, new_event
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.event_dicts import read_tiles
from gotfive_solver._game.mentions import mentions_of
from gotfive_solver._game.record import Draw, Guess
from gotfive_solver._game.view import View
from gotfive_solver._page.actions import Action
from gotfive_solver._page.requests import MovedOn
from gotfive_solver._table.seats.seating import Seating
from gotfive_solver._table.table import Table
from gotfive_solver._text.message import listed, tr, tr_n


class HeldEntry(NamedTuple):
    """A player's command that is on no other screen and in no file, until a witness agrees."""

    command: Command
    action: Action
    view: View
    """What its sender saw."""
    tiles: tuple[int, ...]
    """The tiles that it brings into sight."""
    is_draw: bool
    """Whether it is the draw that is due. A witness then taps the tile, without being shown it."""

    @property
    def sender(self) -> str:
        return self.view.me

    @property
    def rack_owner(self) -> str | None:
        return self.command.player if isinstance(self.command, SetRack) else None

    def is_matched_by(self, other: HeldEntry) -> bool:
        """Whether another player has seen the same tiles in the same place."""
        is_alike = (self.tiles, self.rack_owner) == (other.tiles, other.rack_owner)
        return is_alike and self.sender != other.sender

    def still_holds(self, now: View) -> bool:
        """A correction outlasts later moves. A new move outlasts only the others' guesses."""
        then = self.view.events
        if (_set_up(self.view), then) != (_set_up(now), now.events[: len(then)]):
            return False
        move, since = new_event(self.command), now.events[len(then) :]
        return not move or all(isinstance(e, Guess) and e.player != move.player for e in since)


def _set_up(view: View) -> object:
    """Not the order of play, which is often chosen while the starting pool waits."""
    return {player.name: player.hand for player in view.players}, view.centre, view.rules


class Waiting(NamedTuple):
    """What one player may know of a held entry."""

    sender: str
    witnesses: list[str]
    tiles: tuple[int, ...]
    """Empty for another player's draw."""
    rack_owner: str | None
    is_draw: bool
    is_disputed: bool
    """Whether this player and another have tapped different tiles for one draw."""


class HeldEntries:
    """At most one entry of each player's. After a restart, they must be tapped again."""

    def __init__(self, table: Table, seating: Seating) -> None:
        self._table, self._seating = table, seating
        self.by_sender: dict[str, HeldEntry] = {}

    @property
    def has_draw(self) -> bool:
        return any(isinstance(new_event(e.command), Draw) for e in self.by_sender.values())

    def keeps(self, entry: HeldEntry) -> bool:
        """Keeps an entry for a witness, unless it has one already or can have none."""
        if any(map(entry.is_matched_by, self.by_sender.values())):
            return False
        if self._witnesses(entry):
            old = self.by_sender.get(entry.sender)
            if old and old.command != entry.command and not new_event(old.command):
                self.tell_lost(old)
            self.by_sender[entry.sender] = entry
            return True
        if not entry.rack_owner:  # A rack has been read back already.
            line = tr(
                "No other player has a phone to check it, and a mis-tap could give a tile away."
            )
            entry.action.replies.confirm(
                "in sight", are_tiles_there(entry.tiles), line, tr("Yes, I see it")
            )
        return False

    def agreed(self, seat: str, answer: Action) -> HeldEntry | None:
        """Takes a yes or a no, and returns the entry after a yes. Its sender can only say no."""
        entry, agrees = self.by_sender.get(answer["player"].text()), answer["agrees"].yes_or_no()
        if entry is None:
            return None  # It has been answered already, perhaps by another witness.
        sender, is_asked = entry.sender, seat in self._witnesses(entry) and not entry.is_draw
        if (
            not (is_asked or (seat == sender and not agrees))
            or read_tiles(answer["tiles"]) != entry.tiles
        ):
            raise MovedOn
        if agrees and (own := {*entry.tiles} & {*(self._table.game.player(sender).hand or ())}):
            raise InvalidInput(
                tr(
                    "{tile} is recorded in {name}'s rack. Keep that to yourself, and answer No",
                    tile=min(own),
                    name=sender,
                )
            )
        del self.by_sender[sender]
        if is_asked and not agrees:
            text = tr(
                "{name} sees other tiles than {sender} tapped, so nothing has changed.",
                name=seat,
                sender=sender,
            )
            self._seating.announce(text, by=seat)
        return entry if agrees else None

    def drop_stale(self) -> None:
        """Drops the entries that the game has overtaken, and says so where one is thereby lost."""
        for sender, entry in list(self.by_sender.items()):
            now = self._table.view(sender) if sender in self._seating.held else None
            if now and self._witnesses(entry) and entry.still_holds(now):
                continue
            del self.by_sender[sender]
            if not (entry.is_draw or (now and all(mentions_of(now, tile) for tile in entry.tiles))):
                self.tell_lost(entry)

    def tell_lost(self, entry: HeldEntry) -> None:
        text = tr(
            "The game moved on before {name}'s change was checked, so that change was not made.",
            name=entry.sender,
        )
        self._seating.announce(text)

    def waiting_for(self, seat: str) -> Waiting | None:
        """The entry that this player is asked to witness, or else their own."""
        own = self.by_sender.get(seat)
        asked = [entry for entry in self.by_sender.values() if seat in self._witnesses(entry)]
        is_disputed = bool(own and own.is_draw and any(entry.is_draw for entry in asked))
        if (entry := asked[0] if asked and not is_disputed else own) is None:
            return None
        tiles = () if entry.is_draw and entry is not own else entry.tiles
        witnesses = self._witnesses(entry)
        return Waiting(entry.sender, witnesses, tiles, entry.rack_owner, entry.is_draw, is_disputed)

    def _witnesses(self, entry: HeldEntry) -> list[str]:
        seated = set(self._seating.held) - {entry.sender, entry.rack_owner}
        return [name for name in entry.view.names if name in seated]


def are_tiles_there(tiles: Sequence[int], rack_owner: str | None = None) -> str:
    if rack_owner:
        return tr("Does {name} really have {tiles}?", name=rack_owner, tiles=listed(tiles))
    return tr_n(
        "Is {tiles} face up on the table?",
        "Are {tiles} face up on the table?",
        len(tiles),
        tiles=listed(tiles),
    )
