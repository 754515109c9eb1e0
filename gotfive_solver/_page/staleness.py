"""Deciding whether a tap or a panel still applies, when the game has changed since it was shown.

The `rests_on` functions return the part of a view that a command or a panel depends on. The caller
compares that part in the old view and in the current one.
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
    """What a command of the set-up depends on. Several phones work on the set-up at once."""
    racks = {player.name: player.hand for player in view.players}
    match command:
        case commands.SetRack(player):
            return racks.get(player)
        case commands.SwapRacks(one, other):
            return racks.get(one), racks.get(other)
        case commands.SetCentre():
            return view.centre
        case commands.SetRules():
            return view.rules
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
        case commands.SetRules(rules):
            return view.rules == rules
        case commands.SetFirst(player):
            return view.names[0] == player
    return False


def panel_rests_on(name: str, query: Mapping[str, str], view: View) -> list[object]:
    """What a panel depends on. It names events and players by position, so those must not move."""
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
    if name == "house":
        return [view.rules]
    return [view.centre] if name == "centre" else found


def is_same_entry(sent: Event, made: Event, *, names_player: bool) -> bool:
    """Whether `sent` repeats `made`, as after a double tap or when two people enter one event.

    `names_player` is false for a tap on a number, which doesn't say who drew the tile.
    """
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
