"""Simulates a player who makes mistakes (*slips*) while entering a game, and then corrects them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, groupby, product
from operator import itemgetter
from random import Random
from typing import NamedTuple

from gotfive_solver import simulate
from gotfive_solver._editing import edits
from gotfive_solver._editing.clue_positions import by_colour, values_of
from gotfive_solver._editing.commands import (
    Command,
    Delete,
    Edit,
    Enter,
    Retile,
    SetCentre,
    SetColours,
    SetRack,
    SwapRacks,
)
from gotfive_solver._editing.value_changes import Change, changed
from gotfive_solver._game.game import Game
from gotfive_solver._game.mentions import mentions, mentions_of
from gotfive_solver._game.record import Clue, Draw, Event, event_index, event_pointer, tiles_shown
from gotfive_solver._game.view import first_events, view_of
from gotfive_solver._rules.questions import Value


def greedy_games(count: int, seed: int) -> list[Game]:
    """Games of two to four `greedy` bots, without the winning guess. `me` is the winner."""
    games: list[Game] = []
    for players in (2, 3, 4):
        simulate(["greedy"] * players, -(-count // 3), seed=seed, on_game=games.append)
    Random(seed).shuffle(games)
    return [first_events(game, len(game.events) - 1) for game in games[:count]]


def as_written(game: Game) -> Game:
    """What a careful scribe in `me`'s seat would have typed."""
    view = view_of(game)
    events = (
        replace(e, answer=None) if isinstance(e, Clue) and e.player != view.me else e
        for e in view.events
    )
    return Game(view.deck, view.players, view.me, view.centre, tuple(events))


class Slip(NamedTuple):
    """One mistake in entering a game, such as a mistyped tile or a skipped event."""

    kind: str
    tiles: tuple[int, ...] = ()
    """The tiles involved; no two slips share one. A typo has the true tile, then the typed one."""
    at: int | None = None
    """The index of the true event."""
    events: tuple[Event, ...] = ()
    """What was typed in that event's place."""
    colours: tuple[str, ...] = ()


class Scribe:
    """Enters a game with up to three random slips. `correction` gives a command to mend one."""

    def __init__(self, game: Game, rng: Random) -> None:
        self.truth, self.rng = replace(as_written(game), entries="all"), rng
        self.slips: list[Slip] = []
        kinds = self._possible_slips(game)
        for kind in rng.sample(sorted(kinds), rng.randint(1, 3)):
            taken = {tile for slip in self.slips for tile in slip.tiles}
            if free := [slip for slip in kinds[kind] if taken.isdisjoint(slip.tiles)]:
                self.slips.append(rng.choice(free))

    @property
    def record(self) -> Game:
        """The game as it reads with the slips that are still in it."""
        typed = {slip.at: slip.events for slip in self.slips}
        events = (
            e for index, true in enumerate(self.truth.events) for e in typed.get(index, (true,))
        )
        game = replace(self.truth, events=tuple(events))
        for slip in self.slips:
            if slip.kind == "tile":
                game = changed(
                    game,
                    [Change(m.pointer, slip.tiles[1]) for m in mentions_of(game, slip.tiles[0])],
                )
            if slip.kind == "racks":
                game = edits.with_racks_swapped(game, *self._opponents[:2])
            if slip.kind == "colours by colour":
                game = changed(game, by_colour(game, self._colours, slip.colours))
            if slip.colours:
                game = edits.with_player(game, game.me, colours=slip.colours)
        return replace(game, players=tuple(replace(p, tiles=p.hand) for p in game.players))

    def correction(self) -> Command:
        """Puts one slip right, whichever comes to light."""
        before = self.record
        slip = self.slips.pop(self.rng.randrange(len(self.slips)))
        after = self.record
        if slip.colours:
            return SetColours(
                after.me,
                self._colours,
                "colour" if slip.kind == "colours by colour" else "position",
            )
        if slip.kind == "racks":
            return SwapRacks(*self._opponents[:2])
        if slip.at is None:
            return self._tile_corrected(before, after, *slip.tiles)
        earlier = (other for other in self.slips if other.at is not None and other.at < slip.at)
        number = slip.at + 1 + sum(len(other.events) - 1 for other in earlier)
        events = after.events[number - 1 : number]
        if not slip.events:
            return Enter(events, number)
        return Edit(number, events) if len(slip.events) == 1 else Delete(number)

    def _tile_corrected(self, before: Game, after: Game, true: int, typed: int) -> Command:
        place = self.rng.choice(mentions_of(before, typed))
        if self.rng.random() < 1 / 4:
            return Retile(typed, true)
        if (index := event_index(place.entry)) is not None:
            return Edit(index + 1, (after.events[index],))
        if place.place == "centre":
            return SetCentre(after.centre)
        owner = next(player for player in after.players if true in (player.tiles or ()))
        return SetRack(owner.name, owner.tiles or ())

    @property
    def _colours(self) -> tuple[str, ...]:
        return self.truth.player().colours or ()

    @property
    def _opponents(self) -> list[str]:
        return [name for name in self.truth.names if name != self.truth.me]

    def _possible_slips(self, game: Game) -> dict[str, list[Slip]]:
        deck, shown = game.deck, {mention.tile for mention in mentions(self.truth)}
        unseen = [number for number in deck.numbers if number not in shown]
        slips = [
            Slip("tile", (true, typed))
            for true, typed in product(sorted(shown), unseen)
            if deck.colour[true] == deck.colour[typed] and abs(true - typed) <= 10
        ]
        for index, event in enumerate(game.events):
            if isinstance(event, Draw):
                slips += (Slip("tile", (event.tile, n)) for n in unseen if abs(n - event.tile) == 1)
            tiles = tiles_shown(event)
            slips += (
                Slip(kind, tiles, index, typed) for kind, typed in self._mistyped(index, event)
            )
        for low, high in combinations(range(deck.rack_size), 2):
            order = list(self._colours)
            order[low], order[high] = order[high], order[low]
            # A number that no tile has, so that only one slip of the colours is made.
            slips += (
                Slip(f"colours by {how}", (0,), colours=tuple(order))
                for how in ("colour", "position")
            )
        slips += [Slip("racks")] * (len(self._opponents) > 1)
        return {
            kind: [*run] for kind, run in groupby(sorted(slips, key=itemgetter(0)), itemgetter(0))
        }

    def _mistyped(self, index: int, answered: Event) -> Iterator[tuple[str, tuple[Event, ...]]]:
        truth = self.truth
        event, me = truth.events[index], truth.me
        yield "skipped", ()
        if not isinstance(event, Clue):
            return
        yield "doubled", (event, event)
        if event.player != me:
            yield "player", (replace(answered, player=me),)
            return
        yield "player", (Clue(self._opponents[0], event.question),)
        for given in values_of(event):
            for value in given.type.choices(truth.deck.rack_size):
                if abs(value - given.value) == 1:
                    typed = changed(truth, [Change(f"{event_pointer(index)}/{given.key}", value)])
                    yield "slot" if given.type is Value.SLOT else "answer", (typed.events[index],)
