"""The entries at a shared table that wait for a witness, and what each player is shown of them."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from gotfive_solver._editing.commands import Command, SetRack
from gotfive_solver._game.view import View
from gotfive_solver._page.actions import Action
from gotfive_solver._page.staleness import command_rests_on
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

    def witnesses(self, seated: Collection[str]) -> list[str]:
        not_these = self.sender, self.rack_owner
        return [name for name in self.view.names if name in seated and name not in not_these]

    def is_matched_by(self, other: HeldEntry) -> bool:
        """Whether another player has seen the same tiles in the same place."""
        is_alike = (self.tiles, self.rack_owner) == (other.tiles, other.rack_owner)
        return is_alike and self.sender != other.sender

    def still_holds(self, now: View) -> bool:
        return command_rests_on(self.command, self.view) == command_rests_on(self.command, now)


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


def waiting_for(
    seat: str, held: Mapping[str, HeldEntry], seated: Collection[str]
) -> Waiting | None:
    """The entry that this player is asked to witness, or else their own."""
    own = held.get(seat)
    asked = [entry for entry in held.values() if seat in entry.witnesses(seated)]
    is_disputed = bool(own and own.is_draw and any(entry.is_draw for entry in asked))
    if (entry := asked[0] if asked and not is_disputed else own) is None:
        return None
    tiles = () if entry.is_draw and entry is not own else entry.tiles
    witnesses = entry.witnesses(seated)
    return Waiting(entry.sender, witnesses, tiles, entry.rack_owner, entry.is_draw, is_disputed)


def are_tiles_there(tiles: Sequence[int], rack_owner: str | None = None) -> str:
    if rack_owner:
        return tr("Does {name} really have {tiles}?", name=rack_owner, tiles=listed(tiles))
    return tr_n(
        "Is {tiles} face up on the table?",
        "Are {tiles} face up on the table?",
        len(tiles),
        tiles=listed(tiles),
    )
