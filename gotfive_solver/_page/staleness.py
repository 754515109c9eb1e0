"""What each command and panel takes for granted. If that has changed since it was seen, it is void.

Each function gives the part of a view that matters, to compare between then and now.
"""

from __future__ import annotations

from collections.abc import Mapping

from gotfive_solver._editing import commands
from gotfive_solver._game.record import (
    Clue,
    Draw,
    Event,
    Guess,
    Pass,
    Seen,
    guesses_of,
    tiles_shown,
)
from gotfive_solver._game.view import View
from gotfive_solver._text.words import whole_number


def command_rests_on(command: commands.Command, view: View) -> object:
    """For the set-up, which several phones work on at once."""
    racks = {player.name: player.hand for player in view.players}
    match command:
        case commands.SetRack(player):
            return racks.get(player)
        case commands.SwapRacks(one, other):
            return racks.get(one), racks.get(other)
        case commands.SetCentre():
            return view.centre
        case commands.SetColours():
            return view.player().colours
        case commands.Rename(old):
            return old in racks
    return view.names


def is_so_already(command: commands.Command, view: View) -> bool:
    match command:
        case commands.SetRack(player, tiles):
            return view.player(player).hand == tiles
        case commands.SetCentre(tiles):
            return tuple(sorted(view.centre)) == tiles
        case commands.SetFirst(player):
            return view.names[0] == player
    return False


def panel_rests_on(name: str, query: Mapping[str, str], view: View) -> list[object]:
    """Events and players are named by position, which means something only while they stay."""
    found: list[object] = []
    if (seat := whole_number(query.get("seat", ""))) is not None:
        for player in view.players[seat : seat + 1]:
            about = {"rack": player.hand, "guess": guesses_of(view, player.name)}
            found.append((player.name, about.get(name)))
    if (number := whole_number(query.get("number") or query.get("before", ""))) is not None:
        return [*found, view.events[:number]]
    if name in ("pool", "mend", "turn") or (name == "pad" and query.get("purpose") == "draw"):
        return [*found, view.events]
    if name == "swap":
        return [[(player.name, player.hand) for player in view.players]]
    return [view.centre] if name == "centre" else found


def is_same_entry(sent: Event, made: Event, *, names_player: bool) -> bool:
    """A double tap, or two people entering the same thing. A key doesn't say who draws."""
    match sent, made:
        case (Draw(), Seen()):
            return tiles_shown(made) == (sent.tile,)
        case _ if names_player and sent.player != made.player:
            return False
        case (Draw(), Draw()):
            return sent.tile == made.tile
        case (Clue(), Clue()):
            return sent.question == made.question and sent.answer in (None, made.answer)
        case (Guess(), Guess()):
            return sent.tiles == made.tiles and sent.answer in (None, made.answer)
    return isinstance(sent, Pass) and sent == made
