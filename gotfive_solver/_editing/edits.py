"""Simple edits to a game, such as inserting an event or renaming a player.

Each returns a new game. The caller checks that the result is physically possible.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from gotfive_solver._editing.commands import Favourite, Marking, Suppose
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.physical_checks import Untrue, check_truth, existing_tile
from gotfive_solver._game.record import (
    SOLE_PLAYER,
    Clue,
    Event,
    Guess,
    Player,
    Supposing,
    event_index,
    true_answer,
)
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.rule_words import centre_rule
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import folded


def refusal_of(error: Untrue, before: Game, edited: Game) -> InvalidInput:
    """The error to show. It names an event only if it is an old one: a new one has no number."""
    index = event_index(error.path)
    is_older = index is not None and edited.events[index] in before.events[index : index + 1]
    return error if is_older else InvalidInput(error.cause)


def new_game(deck: Deck, names: Sequence[str], rules: Rules = BOXED_RULES) -> Game:
    """The first of the names is `me`."""
    rules.check(deck, len(names))
    game = Game(deck, tuple(map(Player, names)), names[0], rules=rules, entries="all")
    try:
        check_truth(game)
    except Untrue as error:
        raise InvalidInput(error.cause) from None
    return game


def rematch(game: Game) -> Game:
    players = tuple(Player(player.name, help=player.help) for player in game.players)
    return Game(game.deck, players, game.me, rules=game.rules, entries=game.entries)


def inserted(game: Game, number: int, events: Sequence[Event]) -> Game:
    """Inserts events before the event `number`, which may be one past the last."""
    if number != len(game.events) + 1:
        event_at(game, number)
    return replace(game, events=(*game.events[: number - 1], *events, *game.events[number - 1 :]))


def event_at(game: Game, number: int) -> Event:
    """The event of that number, counted from 1 as in the log."""
    if not 1 <= number <= len(game.events):
        raise InvalidInput(
            tr("there is no event {number}; the log has {n}", number=number, n=len(game.events))
        )
    return game.events[number - 1]


def replaced(game: Game, number: int, events: Sequence[Event]) -> Game:
    """Replaces one event, and keeps its note. With no `events`, it deletes that event."""
    note = event_at(game, number).note
    noted = [replace(event, note=note) for event in events[:1]]
    before, after = game.events[: number - 1], game.events[number:]
    return replace(game, events=(*before, *noted, *events[1:], *after))


def with_player(game: Game, name: str, /, **changes: Any) -> Game:
    players = tuple(replace(p, **changes) if p.name == name else p for p in game.players)
    return replace(game, players=players)


def with_tiles(game: Game, name: str, tiles: Sequence[int]) -> Game:
    """Sets a player's tiles. They imply the colour order, so any order typed earlier is dropped."""
    return with_player(game, name, tiles=tuple(sorted(tiles)), colours=None)


def with_marks(game: Game, name: str, marks: Marking) -> Game:
    """Applies pencil marks to a player's sheet. No number is both crossed off and a favourite."""
    player = game.player(name)
    crossed, favourites, supposing = set(player.crossed), set(player.favourites), player.supposing
    if isinstance(marks, Suppose):
        number = None if marks.number is None else existing_tile(game.deck, marks.number)
        if supposing is None or supposing.number != number:
            supposing = None if number is None else Supposing(number)
    elif isinstance(marks, Favourite):
        favourites ^= {existing_tile(game.deck, marks.number)}
        crossed -= favourites
    else:
        numbers = {existing_tile(game.deck, number) for number in marks.numbers}
        trial = set(supposing.crossed if supposing else ())
        if not marks.is_crossed:
            crossed, trial = crossed - numbers, trial - numbers
        elif supposing is None or marks.is_firm:
            crossed |= numbers
        else:
            crossed, trial = crossed | numbers & {supposing.number}, trial | numbers
        supposing = supposing and supposing._replace(crossed=tuple(sorted(trial - crossed)))
    return with_player(
        game,
        name,
        crossed=tuple(sorted(crossed)),
        favourites=tuple(sorted(favourites - crossed)),
        supposing=None if supposing and supposing.number in crossed else supposing,
    )


def with_sheet_of(source: Player, game: Game, name: str) -> Game:
    marks = {"crossed": source.crossed, "favourites": source.favourites}
    return with_player(game, name, **marks, supposing=source.supposing)


def with_racks_swapped(game: Game, one: str, other: str) -> Game:
    swapped = game
    for name, source in [(one, game.player(other)), (other, game.player(one))]:
        swapped = with_player(swapped, name, tiles=source.tiles, colours=source.colours)
    return swapped


def with_answers_anew(before: Game, after: Game, typed: Collection[Event] = ()) -> Game:
    """Updates the answers after a rack or a tile has changed, except in the events just typed."""

    def anew(event: Event) -> Event:
        if not isinstance(event, Clue | Guess) or replace(event, note=None) in typed:
            return event
        truth = true_answer(after, event)
        if truth is None and event.answer is None:
            return replace(event, answer=true_answer(before, event))  # type: ignore[arg-type]
        return (
            event if truth is None or event.answer in (None, truth) else replace(event, answer=None)
        )

    return replace(after, events=tuple(map(anew, after.events)))


def with_centre(game: Game, tiles: Sequence[int]) -> Game:
    deck = game.deck
    if all(tile in deck for tile in tiles) and not game.rules.is_whole_centre(deck, tuple(tiles)):
        raise InvalidInput(centre_rule(game.rules, deck))
    return replace(game, centre=tuple(tiles))


def lacks_centre(game: Game) -> bool:
    return not game.centre and bool(game.rules.centre_colours(game.deck))


def started_by(game: Game, name: str) -> Game:
    first = game.names.index(name)
    return replace(game, players=game.players[first:] + game.players[:first])


def renamed(game: Game, old: str, new: str) -> Game:
    players = tuple(replace(p, name=new) if p.name == old else p for p in game.players)
    events = tuple(replace(e, player=new) if e.player == old else e for e in game.events)
    return replace(game, players=players, me=new if game.me == old else game.me, events=events)


def seat_in(game: Game, before: Game, seat: str) -> str:
    """What a player is called after a step, which may have renamed them."""
    if seat == before.me:
        return game.me
    new_names = (name for name in game.names if name not in (*before.names, game.me))
    return seat if seat in game.names else next(new_names, seat)


def with_players(game: Game, names: Sequence[str]) -> Game:
    """Seats in turn order. If `me` is not among the names, the first is a new name for `me`."""
    if game.names == (SOLE_PLAYER,):
        game = renamed(game, game.me, names[0])
    elif folded(game.me) not in map(folded, names):
        if folded(names[0]) in map(folded, game.names):
            raise InvalidInput(tr("the players must include you, {name}", name=game.me))
        game = renamed(game, game.me, names[0])
    known = {folded(player.name): player for player in game.players}
    seated = replace(game, players=tuple(known.get(folded(n), Player(n)) for n in names))
    for event in game.events:
        if event.player not in seated.names:
            raise InvalidInput(tr("{name} has events in the log, and must stay", name=event.player))
    return started_by(seated, game.names[0]) if game.names[0] in seated.names else seated
