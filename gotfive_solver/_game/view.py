"""A game as one player sees it, without their own tiles.

Everything that a player is shown is made from their view, so it can't give their tiles away.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import (
    AnyGame,
    Clue,
    Event,
    Guess,
    Player,
    Seen,
    answer_of,
    colour_order,
)
from gotfive_solver._rules.deck import Rack, shared_rack
from gotfive_solver._text.message import tr


@dataclass(frozen=True, repr=False)
class View(Game):
    """A game as the player `me` sees it: their colours and answers, but not their tiles.

    Players and events keep their positions, so a pointer into the view also fits the whole game.
    """

    def __post_init__(self) -> None:
        if self.player().tiles is not None:
            raise ValueError("a view can't hold its own player's tiles")

    @property
    def rack(self) -> Rack:
        colours = self.player().colours
        assert colours is not None
        return shared_rack(self.deck, colours)

    @property
    def opponents(self) -> list[Player]:
        return [player for player in self.players if player.name != self.me]

    @property
    def unrecorded(self) -> tuple[str, ...]:
        """The opponents whose tiles the player can see, but the record lacks."""
        return tuple(player.name for player in self.opponents if player.tiles is None)


def view_of(game: Game, player: str | None = None, after: int | None = None) -> View:
    """A view that can be analysed: the player's colours must be known."""
    view = redacted(first_events(game, after), player)
    if view.player().colours is None:
        raise InvalidInput(
            tr('{name} has neither "colours" nor "tiles" in this game', name=view.me),
            f"/players/{view.names.index(view.me)}",
        )
    return view


def redacted(game: Game, player: str | None = None) -> View:
    """The game without one player's tiles.

    Notes, the others' pencil marks and the seed are left out too, since each may give a rack away.
    """
    viewer = game.player(player)
    blind = replace(viewer, colours=colour_order(game, viewer), tiles=None, note=None)
    players = tuple(blind if seat is viewer else _without_secrets(seat) for seat in game.players)
    events = tuple(_as_seen(game, event, viewer) for event in game.events)
    return View(
        game.deck, players, viewer.name, game.centre, events, rules=game.rules, entries=game.entries
    )


def _without_secrets(player: Player) -> Player:
    return (
        replace(player, note=None, crossed=(), favourites=(), supposing=None)
        if player.note is not None or player.crossed or player.favourites or player.supposing
        else player
    )


def first_events(game: AnyGame, after: int | None) -> AnyGame:
    if after is None:
        return game
    if not 0 <= after <= len(game.events):
        raise InvalidInput(
            tr(
                "can't stop after {after} events: the game has {n}", after=after, n=len(game.events)
            ),
            "/events",
        )
    return replace(game, events=game.events[:after])


def _as_seen(game: Game, event: Event, viewer: Player) -> Event:
    if event.note is not None:
        event = replace(event, note=None)
    if isinstance(event, Seen) and viewer.tiles:
        # Whoever wrote the record may have crossed off the viewer's tiles; the viewer can't have.
        return Seen(event.player, tuple(tile for tile in event.tiles if tile not in viewer.tiles))
    if event.player != viewer.name:
        return event
    if isinstance(event, Clue):
        return Clue(event.player, event.question, answer_of(game, event))
    if isinstance(event, Guess):
        return Guess(event.player, event.tiles, bool(answer_of(game, event)))
    return event


def in_public(game: Game) -> Game:
    """What every player can see: the colours of each rack, the face-up tiles and the answers."""
    players = tuple(Player(player.name, colour_order(game, player)) for player in game.players)
    events = tuple(_as_seen(game, event, Player(event.player)) for event in game.events)
    return Game(game.deck, players, game.me, game.centre, events, rules=game.rules)
