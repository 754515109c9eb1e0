"""What a step changed, in words, so that a slip shows. It is given views, and so has no secrets."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile, zip_longest

from gotfive_solver._record.colours import colour_name, colour_names
from gotfive_solver._record.record import Player
from gotfive_solver._record.view import View
from gotfive_solver._record.wording import describe_event
from gotfive_solver._text.message import joined, listed, tr


def describe_tiles(view: View, tiles: tuple[int, ...]) -> str:
    named = (joined([tile, colour_name(view.deck.colour[tile])]) for tile in sorted(tiles))
    return joined(named, ", ")


def describe_rack(view: View, player: Player) -> str:
    rack = tr("not recorded") if player.colours is None else colour_names(player.colours)
    if player.tiles is not None:
        rack = describe_tiles(view, player.tiles)
    return tr("{name}'s rack: {rack}", name=player.name, rack=rack)


def describe_centre(view: View) -> str:
    tiles = describe_tiles(view, view.centre) if view.centre else tr("not recorded")
    return tr("Centre: {tiles}", tiles=tiles)


def describe_players(view: View) -> str:
    return tr("Players, in turn order: {names}", names=listed(view.names))


def describe_setup(view: View) -> list[str]:
    racks = [describe_rack(view, player) for player in view.players]
    return [describe_players(view), *racks, describe_centre(view)]


def describe_step(before: View, after: View) -> Iterator[str]:
    if before.names != after.names:
        yield describe_players(after)
    earlier = {player.name: player for player in before.players}
    for player in after.players:
        if earlier.get(player.name, player) != player:
            yield describe_rack(after, player)
    if before.centre != after.centre:
        yield describe_centre(after)
    if set(before.names) <= set(after.names):
        yield from _event_changes(before, after)


def _event_changes(before: View, after: View) -> Iterator[str]:
    pairs = zip(before.events, after.events, strict=False)
    same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    old, new = list(before.events[same:]), list(after.events[same:])
    while len(old) != len(new) and old and new and old[-1] == new[-1]:
        old.pop()
        new.pop()
    for number, (was, now) in enumerate(zip_longest(old, new), same + 1):
        if was == now:
            continue
        if now is None:
            yield tr("Event {n} is removed: {event}", n=number, event=describe_event(before, was))
        elif was is None:
            yield tr("Event {n}: {event}", n=number, event=describe_event(after, now))
        else:
            yield tr("Event {n} is now: {event}", n=number, event=describe_event(after, now))


def crosses_check(view: View) -> str | None:
    """The rules' own check of a full set-up."""
    if view.unrecorded or not view.centre or not view.opponents:
        return None
    tiles = [*view.centre, *(tile for player in view.opponents for tile in player.tiles or ())]
    crosses = view.deck.colours_of(tiles)
    players = len(view.players)
    if wrong := [colour for colour in view.deck.colours if crosses.count(colour) != players]:
        colours = listed(map(colour_name, wrong))
        return tr(
            "Check the set-up: {colours} should have {n} crosses.", colours=colours, n=players
        )
    return tr("The set-up checks out: each colour has {n} crosses, one for each player.", n=players)
