"""Where a game stands after its events: the pool, whose turn it is, who is out."""

from __future__ import annotations

from gotfive_solver._game.record import Clue, Draw, Event, Guess, Pool, Record, Seen, answer_of
from gotfive_solver._text.message import tr


class Standing:
    """Follows any record, legal or not: whoever acts is taken to have had the turn."""

    def __init__(self, game: Record) -> None:
        self.game = game
        self.pool = list(game.centre)
        self.spent: set[int] = set()
        self.unplaced: set[int] = set()
        """Tiles that were seen since the pool was last stated, and may or may not be in it."""
        self.is_pool_stated = False
        """Whether a `pool` event has come since the last draw."""
        self.out: list[str] = []
        self.winner: str | None = None
        self.turn = game.players[0].name
        self.has_drawn = False
        """Whether the player whose turn it is has drawn, and has still to ask."""
        racked = len(game.players) * game.deck.rack_size
        self.face_down = len(game.deck.tiles) - racked - len(game.centre)

    @classmethod
    def after(cls, game: Record) -> Standing:
        standing = cls(game)
        for event in game.events:
            standing.follow(event)
        return standing

    @property
    def next_to_draw(self) -> str:
        return self.following(self.turn) if self.has_drawn else self.turn

    def still_in(self, first: str) -> list[str]:
        """The players who are not out, in turn order from `first`."""
        names = self.game.names
        start = names.index(first)
        return [name for name in names[start:] + names[:start] if name not in self.out]

    def following(self, name: str) -> str:
        return next((other for other in self.still_in(name) if other != name), name)

    def follow(self, event: Event) -> None:
        match event:
            case Draw():
                self.pool.append(event.tile)
                self.face_down -= 1
                self.turn, self.has_drawn, self.is_pool_stated = event.player, True, False
            case Clue():
                if event.tile in self.pool:
                    self.pool.remove(event.tile)
                elif event.tile not in self.spent:
                    self.face_down -= 1
                self.spent.add(event.tile)
                self._end_turn(event.player)
            case Seen():
                self.unplaced |= set(event.tiles)
            case Pool():
                self._restate_pool(event.tiles)
            case Guess() if self.winner is None and event.player not in self.out:
                self._guess(event)

    @property
    def pool_in_doubt(self) -> bool:
        """Whether entries must be missing: each draw is followed by a clue, which takes a tile."""
        racked = {tile for player in self.game.players for tile in player.tiles or ()}
        if self.unplaced.difference(self.pool, self.spent, racked):
            return True
        surplus = len(self.pool) - self.game.deck.rack_size - self.has_drawn
        if self.is_pool_stated or (self.face_down <= 0 and surplus <= 0):
            return False
        # A player who guesses wrong between their draw and their clue leaves a tile more.
        return not 0 <= surplus <= len(self.out)

    def _restate_pool(self, tiles: tuple[int, ...]) -> None:
        known = {*self.pool, *self.spent}
        self.face_down -= len(set(tiles) - known)
        self.spent = known - set(tiles)
        self.pool, self.unplaced, self.is_pool_stated = list(tiles), set(), True

    def _guess(self, guess: Guess) -> None:
        if answer_of(self.game, guess):
            self.winner = guess.player
            return
        self.out.append(guess.player)
        if guess.player == self.turn:
            self._end_turn(guess.player)
        if len(left := self.still_in(self.turn)) == 1:
            self.winner = left[0]

    def _end_turn(self, name: str) -> None:
        self.turn, self.has_drawn = self.following(name), False


def ending(standing: Standing, name: str | None = None) -> str | None:
    """Why the game is over for everyone, or for the player named, if it is."""
    if standing.winner is not None:
        return tr("The game is over: {name} has won.", name=standing.winner)
    if name in standing.out:
        return tr("{name} is out, after a wrong guess.", name=name)
    return None
