"""The state of play after a game's events: whose turn it is, what is legal and who has won.

The *pool* is the face-up tiles that a clue may use. *Equal turns* is the house rule by which the
round is finished after a right guess.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Literal, TypeAlias

from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.record import (
    Clue,
    Draw,
    Event,
    Guess,
    Pass,
    Pool,
    Record,
    Seen,
    answer_of,
)
from gotfive_solver._rules.questions import Question, questions_of
from gotfive_solver._rules.rules import ANY, NONE
from gotfive_solver._text.message import listed, tr

Phase: TypeAlias = Literal["draw", "ask", "guess", "last guesses", "over"]


class GameState:
    """The turn, the pool and the winners, which `follow` updates one event at a time.

    It accepts illegal records too: whoever draws or asks is taken to have had the turn.
    """

    def __init__(self, game: Record) -> None:
        self.game, self.rules, self._names = game, game.rules, game.names
        self.pool = list(game.centre)
        self.spent: set[int] = set()
        self.unplaced: set[int] = set()
        """Tiles that were seen since the pool was last stated, and may or may not be in it."""
        self.is_pool_stated = False
        """Whether a `pool` event has come since the last draw."""
        self.pool_size = len(self.rules.centre_colours(game.deck))
        """How many tiles the pool holds between turns."""
        self.wrong_guesses: Counter[str] = Counter()
        self.out: list[str] = []
        self.winners: list[str] = []
        """With equal turns there may be several, and some before the game is over."""
        self.passed: list[str] = []
        self._is_last_round_complete = False
        self.turn = self._names[0]
        self.has_drawn = False
        """Whether the player whose turn it is has drawn, and has still to ask."""
        self.is_opening = True
        """Whether the game's first turn is still to be finished."""
        self.rounds = 0
        """How many rounds have begun."""
        self._last_seat = len(self._names)
        racked = len(game.players) * game.deck.rack_size
        self.face_down = len(game.deck.tiles) - racked - len(game.centre)

    @classmethod
    def after(cls, game: Record) -> GameState:
        state = cls(game)
        for event in game.events:
            state.follow(event)
        return state

    @property
    def phase(self) -> Phase:
        """What the game waits for. It is "guess" only once nothing is left to draw or ask."""
        if self.is_over:
            return "over"
        if self._is_last_round_complete:
            return "last guesses"
        if self.face_down > 0 and not self.has_drawn:
            return "draw"
        return "ask" if self.pool else "guess"

    @property
    def is_between_rounds(self) -> bool:
        return self.phase == "draw" and self._begins_a_round(self.turn)

    @property
    def is_over(self) -> bool:
        return bool(self.winners) and not any(map(self.may_guess, self._names))

    @property
    def last_guessers(self) -> list[str]:
        """With equal turns, the players who must guess or pass once the last round is complete."""
        return list(filter(self.may_guess, self._names)) if self._is_last_round_complete else []

    @property
    def drawable(self) -> tuple[str, ...]:
        """The colours that still have a face-down tile."""
        deck = self.game.deck
        face_up = deck.set_of([*self.pool, *self.spent])
        return tuple(
            colour
            for colour, tiles in deck.of_colour.items()
            if (tiles & ~face_up).bit_count() > len(self._names)
        )

    @property
    def kinds(self) -> tuple[type[Question], ...]:
        """The kinds of clue that this turn may ask."""
        opening = self.rules.opening if self.is_opening else ANY
        kinds = self.rules.kinds_for(self.game.deck)
        return tuple(kind for kind in kinds if opening in (ANY, NONE, kind.kind))

    @property
    def questions(self) -> list[Question]:
        """All that this turn may ask: tile by tile through the pool, then kind by kind."""
        deck, kinds = self.game.deck, self.kinds
        return [q for tile in self.pool for kind in kinds for q in questions_of(kind, deck, tile)]

    @property
    def legal_moves(self) -> tuple[str, ...] | tuple[Question, ...]:
        """The colours that may be drawn, or the questions that may be asked.

        A blind draw is the single move "any". Guesses aren't listed, since they need no turn.
        """
        if self.phase == "draw":
            return (ANY,) if self.rules.draw == "blind" else self.drawable
        return tuple(self.questions) if self.phase == "ask" else ()

    def may_guess(self, name: str) -> bool:
        is_open = self.rules.equal_turns or not self.winners
        return is_open and name not in self.out + self.winners + self.passed

    def may_pass(self, name: str) -> bool:
        """A pass is allowed as soon as someone has won, since a record may lack the last turns."""
        return bool(self.winners) and self.may_guess(name)

    @property
    def next_to_draw(self) -> str:
        return self.following(self.turn) if self.has_drawn else self.turn

    def still_in(self, first: str) -> list[str]:
        """The players who still take turns, in turn order from `first`."""
        start = self._names.index(first)
        gone = self.out + self.winners + self.passed if self.rules.equal_turns else self.out
        return [name for name in self._names[start:] + self._names[:start] if name not in gone]

    def following(self, name: str) -> str:
        return next((other for other in self.still_in(name) if other != name), name)

    @property
    def pool_in_doubt(self) -> bool:
        """Whether the pool's size, or a tile of unknown place, shows that entries are missing."""
        racked = {tile for player in self.game.players for tile in player.tiles or ()}
        if self.unplaced.difference(self.pool, self.spent, racked):
            return True
        surplus = len(self.pool) - self.pool_size - self.has_drawn
        if self.is_pool_stated or (self.face_down <= 0 and surplus <= 0):
            return False
        # A player whose guess ends their turn between its draw and its clue leaves a tile more.
        return not 0 <= surplus <= len(self._names) - len(self.still_in(self.turn))

    def follow(self, event: Event) -> None:
        match event:
            case Draw():
                self._draw(event)
            case Clue():
                self._ask(event)
            case Seen():
                self.unplaced |= set(event.tiles)
            case Pool():
                self._restate_pool(event.tiles)
            case Guess() if self.may_guess(event.player):
                self._guess(event)
            case Pass() if self.may_pass(event.player):
                self.passed.append(event.player)
                self._go_on_without(event.player)

    def _draw(self, draw: Draw) -> None:
        self._begin_turn(draw.player)
        self.pool.append(draw.tile)
        self.face_down -= 1
        self.turn, self.has_drawn, self.is_pool_stated = draw.player, True, False
        if self.is_opening and self.rules.opening == NONE:
            self.is_opening = False
            self.pool_size += 1
            self._end_turn(draw.player)

    def _ask(self, clue: Clue) -> None:
        if not self.has_drawn:
            self._begin_turn(clue.player)
        if clue.tile in self.pool:
            self.pool.remove(clue.tile)
        elif clue.tile not in self.spent:
            self.face_down -= 1
        self.spent.add(clue.tile)
        self.is_opening = False
        self._end_turn(clue.player)

    def _restate_pool(self, tiles: tuple[int, ...]) -> None:
        known = {*self.pool, *self.spent}
        self.face_down -= len(set(tiles) - known)
        self.spent = known - set(tiles)
        self.pool, self.unplaced, self.is_pool_stated = list(tiles), set(), True

    def _guess(self, guess: Guess) -> None:
        name = guess.player
        if answer_of(self.game, guess):
            self.winners.append(name)
            # Where no turns are recorded, there is no round to wait for.
            self._is_last_round_complete |= self.game.are_entries_light
        else:
            self.wrong_guesses[name] += 1
            if self.wrong_guesses[name] >= self.rules.guesses:
                self.out.append(name)
        left = self.still_in(self.turn)
        if not self.winners and len(left) == 1 and name in self.out:
            self.winners = left
        self._go_on_without(name)

    def _go_on_without(self, name: str) -> None:
        """A player who has just left the game leaves their turn too."""
        self._note_end_of_round()
        if name == self.turn and name not in self.still_in(name):
            self._end_turn(name)

    def _begins_a_round(self, name: str) -> bool:
        return self._names.index(name) <= self._last_seat

    def _begin_turn(self, name: str) -> None:
        self.rounds += self._begins_a_round(name)
        self._last_seat = self._names.index(name)

    def _end_turn(self, name: str) -> None:
        self.turn, self.has_drawn = self.following(name), False
        self._note_end_of_round()

    def _note_end_of_round(self) -> None:
        if self.winners and not self.has_drawn:
            to_play = self._names[self._last_seat + 1 :]
            self._is_last_round_complete |= self.phase == "guess" or not any(
                map(self.may_guess, to_play)
            )


def ending(state: GameState, name: str | None = None) -> str | None:
    """Why the game is over for everyone, or for the player named, if it is."""
    if state.is_over and len(state.winners) > 1:
        return tr("The game is over: {names} share the win.", names=listed(state.winners))
    if state.is_over:
        return tr("The game is over: {name} has won.", name=state.winners[0])
    if name in state.winners and state.last_guessers:
        return tr("{name} guessed right, and waits for the last guesses.", name=name)
    if name in state.winners:
        return tr("{name} guessed right. The round is played to its end.", name=name)
    if name in state.out:
        return tr("{name} is out, after a wrong guess.", name=name)
    if name in state.passed:
        return tr("No last guess from {name}.", name=name)
    return None


def last_guesses_due(state: GameState) -> str | None:
    if not state.last_guessers:
        return None
    return tr("The round is complete. Last guesses: {names}.", names=listed(state.last_guessers))


def check_may_pass(state: GameState, names: Sequence[str]) -> None:
    if not (names and all(map(state.may_pass, names))):
        raise InvalidInput(tr("no last guess is awaited"))
