"""Sentences that tell a player what their command changed, so that they notice a mistake.

The functions are given views, which lack the player's own tiles, so they can't reveal them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate

from gotfive_solver._editing import edits
from gotfive_solver._editing.commands import (
    AddNote,
    Cross,
    Favourite,
    Marking,
    SetEntries,
    SetHelp,
    Setting,
    Suppose,
)
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Clue, Draw, Guess, HelpLevel, Pass, Player, Pool, Seen
from gotfive_solver._game.view import View
from gotfive_solver._game.wording import describe_event
from gotfive_solver._rules.colour_names import colour_name, colour_names
from gotfive_solver._rules.rule_words import describe_rules
from gotfive_solver._text.message import joined, listed, tr
from gotfive_solver._text.pronouns import PUZZLE_PLAYER

HELP_NAMES: dict[HelpLevel, str] = {
    "everything": tr("everything"),
    "hints": tr("hints"),
    "none": tr("none"),
}


def describe_tiles(view: Game, tiles: tuple[int, ...]) -> str:
    named = (joined([tile, colour_name(view.deck.colour[tile])]) for tile in sorted(tiles))
    return joined(named, ", ")


def describe_rack(view: Game, player: Player) -> str:
    rack = tr("not recorded") if player.colours is None else colour_names(player.colours)
    if player.tiles is not None:
        rack = describe_tiles(view, player.tiles)
    return tr("{name}'s rack: {rack}", name=player.name, rack=rack)


def describe_centre(view: Game) -> str:
    none = tr("not recorded") if edits.lacks_centre(view) else tr("empty")
    tiles = describe_tiles(view, view.centre) if view.centre else none
    return tr("Centre: {tiles}", tiles=tiles)


def describe_players(view: Game) -> str:
    return tr("Players, in turn order: {names}", names=listed(view.names))


def describe_setup(view: Game) -> list[str]:
    racks = [describe_rack(view, player) for player in view.players]
    players = [] if view.names == (PUZZLE_PLAYER,) else [describe_players(view)]
    return [*players, *racks, describe_centre(view)]


def describe_choice(command: Marking | Setting, after: Game, seat: str) -> str:
    match command:
        case SetHelp(level):
            return tr("Help for {name}: {level}.", name=seat, level=HELP_NAMES[level])
        case SetEntries("light"):
            return tr("Enter only the tiles that are turned up, and your own clues.")
        case SetEntries():
            return tr("Enter every turn: each draw, and each player's clue.")
        case AddNote():
            return tr("The note is saved with the game.")
        case Favourite(number) if number in after.player(seat).favourites:
            return tr("{number} is a favourite", number=number)
        case Favourite(number):
            return tr("{number} is no longer a favourite", number=number)
        case Suppose(None):
            return tr("The supposition is taken back, with the crosses that rested on it.")
        case Suppose(number):
            return tr(
                "Supposing {number}. Your next crosses hold only if it is right.", number=number
            )
    numbers = joined(sorted(set(command.numbers)))
    if command.is_crossed:
        return tr("Crossed off: {numbers}", numbers=numbers)
    return tr("Put back: {numbers}", numbers=numbers)


def marking_between(before: Player, after: Player) -> Marking:
    """The command (a cross, a favourite or a supposition) that turns one sheet into the other."""
    changed = tuple(sorted({*before.crossed} ^ {*after.crossed}))
    was, now = before.supposing, after.supposing
    if not changed and was != now:
        if was and now and was.number == now.number:
            tried = tuple(sorted({*was.crossed} ^ {*now.crossed}))
            return Cross(tried, len(now.crossed) > len(was.crossed))
        return Suppose(now.number if now else None)
    if not changed and (liked := {*before.favourites} ^ {*after.favourites}):
        return Favourite(min(liked))
    return Cross(changed, len(after.crossed) > len(before.crossed))


def marking_label(marking: Marking) -> str:
    if isinstance(marking, Suppose):
        number = marking.number
        return tr("take back") if number is None else tr("suppose {number}", number=number)
    if isinstance(marking, Favourite):
        return tr("favourite {number}", number=marking.number)
    numbers = joined([marking.numbers[0], "…"] if marking.numbers[2:] else marking.numbers)
    if marking.is_crossed:
        return tr("cross {numbers}", numbers=numbers)
    return tr("uncross {numbers}", numbers=numbers)


def describe_step(before: Game, after: Game) -> Iterator[str]:
    gone = [name for name in before.names if name not in after.names]
    new = [name for name in after.names if name not in before.names]
    if len(gone) == len(new) == 1:
        yield tr("{old} is now called {new}", old=gone[0], new=new[0])
        before = edits.renamed(before, gone[0], new[0])
    if before.names != after.names:
        yield describe_players(after)
    earlier = {player.name: player for player in before.players}
    for player in after.players:
        was = earlier.get(player.name, player)
        if (was.colours, was.hand) != (player.colours, player.hand):
            yield describe_rack(after, player)
    if before.rules != after.rules:
        yield joined(describe_rules(after.rules) or [tr("The rules are those in the box.")])
    if before.centre != after.centre:
        yield describe_centre(after)
    if set(before.names) <= set(after.names) or len(gone) > len(new):
        yield from _event_changes(before, after)


def _event_changes(before: Game, after: Game) -> Iterator[str]:
    """A sentence for each event that was added, removed or changed.

    If a player has changed, the events are compared by their wording: a new rack can change what an
    event says without changing the event.
    """
    old: Sequence[object] = before.events
    new: Sequence[object] = after.events
    if before.players != after.players:
        old, new = ([describe_event(game, e) for e in game.events] for game in (before, after))
    for was, now in _differences(old, new):
        if now is None:
            assert was is not None
            event = describe_event(before, before.events[was])
            yield tr("Event {n} is removed: {event}", n=was + 1, event=event)
            continue
        event = describe_event(after, after.events[now])
        if was is None:
            yield tr("Event {n}: {event}", n=now + 1, event=event)
        else:
            yield tr("Event {n} is now: {event}", n=now + 1, event=event)


def _differences(
    old: Sequence[object], new: Sequence[object]
) -> list[tuple[int | None, int | None]]:
    """The (old index, new index) of each item that differs. None marks an addition or a removal.

    It assumes that items were added or removed in one place only, as they are by one command.
    """
    surplus, common = len(new) - len(old), min(len(old), len(new))
    heads = [old[index] == new[index] for index in range(common)]
    tails = [old[index - common] == new[index - common] for index in range(common)]
    gains = [*accumulate((head - tail for head, tail in zip(heads, tails, strict=True)), initial=0)]
    split = max(range(common + 1), key=lambda index: (gains[index], index))
    extra = range(split, split + abs(surplus))
    return [
        *((index, index) for index in range(split) if not heads[index]),
        *((None, index) if surplus > 0 else (index, None) for index in extra),
        *(
            (index + max(-surplus, 0), index + max(surplus, 0))
            for index in range(split, common)
            if not tails[index]
        ),
    ]


def drop_words(before: Game, after: Game) -> str:
    """The offer to drop the newest entry, which is the likeliest mistake when no hand fits."""
    if isinstance(event := after.events[-1], Clue):  # "Clue 11" would read as the eleventh.
        return tr("Just a mis-tap? Drop the clue with {tile}", tile=event.tile)
    return tr("Just a mis-tap? Drop it: {entry}", entry=step_label(before, after))


def step_label(one: Game, other: Game) -> str:
    """A few words for an undo or redo button, such as "draw 30". The games may be in any order."""
    shorter, longer = sorted((one, other), key=lambda game: len(game.events))
    differences = _differences(shorter.events, longer.events)
    added = [now for was, now in differences if was is None and now is not None]
    if _set_up(one) != _set_up(other) or not added or len(added) < len(differences):
        return tr("the change")
    match event := longer.events[added[-1]]:
        case Draw():
            return tr("draw {tile}", tile=event.tile)
        case Clue():
            return tr("clue {tile}", tile=event.tile)
        case Seen():
            return joined(event.tiles[:3]) if event.tiles else tr("the change")
        case Pool():
            return tr("the pool")
        case Guess():
            return tr("the guess")
        case Pass():
            return tr("the pass")


def _set_up(game: Game) -> list[object]:
    return [game.centre, *((player.name, player.colours, player.tiles) for player in game.players)]


def crosses_check(view: View) -> str | None:
    """Says whether each colour has one tile in sight for each player, as the rules require.

    It returns None unless there are opponents, all their racks are recorded, and the centre is of
    the usual size.
    """
    is_boxed_centre = len(view.centre) == view.deck.rack_size
    if view.unrecorded or not is_boxed_centre or not view.opponents:
        return None
    tiles = [*view.centre, *(tile for player in view.opponents for tile in player.tiles or ())]
    crosses = view.deck.colours_of(tiles)
    players = len(view.players)
    if wrong := [colour for colour in view.deck.colours if crosses.count(colour) != players]:
        colours = listed(map(colour_name, wrong))
        return tr(
            "Check the set-up: {colours} should have {n} crosses.", colours=colours, n=players
        )
    return tr(
        "The set-up checks out: each colour has {n} crosses, one for the centre and one for each "
        "opponent.",
        n=players,
    )
