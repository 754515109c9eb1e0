"""The dealer shuffles, turns up tiles and answers clues, one move at a time."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import NamedTuple, Protocol, TypeVar

from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.legality import question_faults, violations
from gotfive_solver._game.record import (
    Clue,
    Draw,
    Event,
    Guess,
    Pass,
    Player,
    answer_of,
    event_pointer,
)
from gotfive_solver._game.state import GameState, Phase, ending
from gotfive_solver._game.view import View, view_of
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.questions import Question, questions_of
from gotfive_solver._rules.rules import ANY, BOXED_RULES, Rules
from gotfive_solver._text.json_node import refusal
from gotfive_solver._text.message import listed, quoted, tr

AnyEvent = TypeVar("AnyEvent", bound=Event)


class IllegalMove(InvalidInput):
    """The dealer refused a move, because the rules don't allow it at this moment."""


class Due(NamedTuple):
    """Who is to move, and how. Everyone is offered a guess after each draw and each clue."""

    player: str
    step: Phase


@dataclass(frozen=True, repr=False)
class SeatView(View):
    """What a bot is shown."""


class Bot(Protocol):
    """A computer player: any object with the methods `draw`, `ask` and `guess`.

    Give one to `simulate` or `balance`. Your class need not derive from `Bot`. The function `bot`
    gives the built-in ones.

    Each method is given a `view`. That is the `Game` so far, with the bot as its `me` and without
    the bot's own tiles. Any function that takes a game takes a view.

    Examples:
        >>> from gotfive_solver import Interval, possible, simulate
        >>> class Simple:
        ...     def draw(self, view):
        ...         return view.drawable[0]
        ...
        ...     def ask(self, view):
        ...         return Interval(view.pool[0])
        ...
        ...     def guess(self, view):
        ...         return possible(view, engine="count").solution
        >>> simulate([Simple(), "greedy"], 2).strategies
        ('Simple', 'greedy')
    """

    def draw(self, view: Game) -> str:
        """Choose the colour to draw. This is not called if the rules make draws blind.

        Args:
            view: The game as the bot sees it.

        Returns:
            One of the colours in `view.drawable`.
        """

    def ask(self, view: Game) -> Question:
        """Choose the question to ask.

        Args:
            view: The game as the bot sees it.

        Returns:
            One of the questions in `view.legal_moves`.
        """

    def guess(self, view: Game) -> Sequence[int] | None:
        """Decide whether to guess. This is called after every player's draw and clue.

        Args:
            view: The game as the bot sees it.

        Returns:
            The numbers to guess, or None to play on.
        """


@lru_cache(maxsize=4096)
def questions_with(
    deck: Deck, kinds: tuple[type[Question], ...], tile: int
) -> tuple[Question, ...]:
    """The questions that one tile can ask. `GameState.questions` is too slow for every turn."""
    return tuple(question for kind in kinds for question in questions_of(kind, deck, tile))


def check_seats(deck: Deck, players: int, rules: Rules = BOXED_RULES) -> None:
    if players < 2:
        raise InvalidInput(tr("a game needs at least 2 players, not {n}", n=players))
    rules.check(deck, players)
    needed = players + (rules.centre is None)
    if min(tiles.bit_count() for tiles in deck.of_colour.values()) < needed:
        cause = tr("the racks and the centre need {n} tiles of each colour", n=needed)
        raise InvalidInput(cause, "/deck")


class Dealer:
    """Runs one game: it holds the face-down tiles, says whose move is due, and records each move.

    An illegal move raises `IllegalMove`, and changes nothing. The same `deal` gives the same racks
    and the same piles under any rules.
    """

    def __init__(
        self, deck: Deck, names: Sequence[str], deal: Random, rules: Rules = BOXED_RULES
    ) -> None:
        check_seats(deck, len(names), rules)
        numbers = {colour: deck.numbers_in(tiles) for colour, tiles in deck.of_colour.items()}
        self._piles = {colour: deal.sample(pile, len(pile)) for colour, pile in numbers.items()}
        players = tuple(Player(name, tiles=self._take(deck.colours)) for name in names)
        centre = self._take(rules.centre_colours(deck))
        self._blind_draws: list[str] = []
        """The colour that each blind draw will turn up, the next one last."""
        if rules.draw == "blind":
            self._blind_draws = [colour for colour, pile in self._piles.items() for _ in pile]
            deal.shuffle(self._blind_draws)
        self._start(Game(deck, players, names[0], centre, rules=rules))

    def _start(self, game: Game) -> None:
        self._game, self.state = game, GameState(game)
        self._events: tuple[Event, ...] = ()
        self._may_guess: list[str] = []
        self._views: dict[str, SeatView] = {}
        self.due: Due | None = Due(self.state.turn, self.state.phase)
        """None once the game is over."""

    @classmethod
    def resume(cls, saved: Game, deal: Random) -> Dealer:
        """Go on with a saved game. Declined guesses are not saved, so they are offered again."""
        dealer = cls(saved.deck, saved.names, deal, saved.rules)
        not_dealt = tr("this is not what the seed deals")
        for seat, player in enumerate(saved.players):
            if player.hand != dealer.game.players[seat].hand:
                raise refusal(f"/players/{seat}/tiles", not_dealt)
        if sorted(saved.centre) != sorted(dealer.game.centre):
            raise refusal("/centre", not_dealt)
        if broken := [found for found in violations(saved) if found.path != "/players"]:
            raise InvalidInput(broken[0].message, broken[0].path)
        dealer._start(replace(saved, events=()))
        for index, event in enumerate(saved.events):
            if isinstance(event, Draw):
                colour = saved.deck.colour[event.tile]
                if not dealer._piles[colour] or dealer._turn_up(colour) != event.tile:
                    raise refusal(f"{event_pointer(index)}/tile", not_dealt)
            dealer._record(event)
        return dealer

    @property
    def game(self) -> Game:
        if self._game.events is not self._events:
            self._game = replace(self._game, events=self._events)
        return self._game

    def view(self, name: str) -> SeatView:
        """The game as one player sees it. The moves made since their first view are all public."""
        view = self._views.get(name)
        if view is None:
            view = self._views[name] = SeatView(**vars(view_of(self.game, name)))
        elif news := self._events[len(view.events) :]:
            view = self._views[name] = SeatView(
                view.deck, view.players, name, view.centre, view.events + news, rules=view.rules
            )
        return view

    def draw(self, colour: str = ANY) -> Draw:
        """A blind draw takes no colour."""
        name = self._player_due("draw")
        if self._blind_draws:
            if colour != ANY:
                raise IllegalMove(tr("draws are blind in this game: a colour can't be chosen"))
        elif not (isinstance(colour, str) and self._piles.get(colour)):
            raise IllegalMove(
                tr(
                    "{colour} can't be drawn; the colours left are {colours}",
                    colour=quoted(colour),
                    colours=listed([colour_name(left) for left in self.state.drawable]),
                )
            )
        return self._record(Draw(name, self._turn_up(colour)))

    def ask(self, question: Question) -> Clue:
        name, pool, game = self._player_due("ask"), self.state.pool, self._game
        if not isinstance(question, Question):
            raise IllegalMove(tr("{found} is not a question", found=quoted(question)))
        if question.tile not in pool:  # It may not even be a number.
            raise IllegalMove(tr("tile {tile} is not in the pool", tile=quoted(question.tile)))
        for fault in question_faults(self.state, question):
            raise IllegalMove(fault)
        # Record our own copy of the question, since a bot's may hold numpy's integers.
        askable = questions_with(game.deck, (type(question),), pool[pool.index(question.tile)])
        if question not in askable:
            raise IllegalMove(tr("{found} can't be asked of this rack", found=quoted(question)))
        ours = askable[askable.index(question)]
        return self._record(Clue(name, ours, answer_of(game, Clue(name, ours))))

    def guess(self, name: str, tiles: Sequence[int]) -> Guess:
        """Anyone who is still in may guess at any moment, whatever is due."""
        if not self.state.may_guess(name):
            raise IllegalMove(ending(self.state, name) or "")
        deck = self._game.deck
        try:
            hand = tuple(sorted({operator.index(tile) for tile in tiles}))
        except TypeError:
            hand = ()
        if not (len(hand) == deck.rack_size == len(tiles) and all(t in deck for t in hand)):
            raise IllegalMove(
                tr(
                    "a guess names {n} different tiles of the deck, not {found}",
                    n=deck.rack_size,
                    found=quoted(tiles),
                )
            )
        return self._record(Guess(name, hand, hand == self._game.player(name).hand))

    def decline(self) -> None:
        """The player who is due lets this chance to guess go by."""
        name = self._player_due("guess")
        if self.state.last_guessers:
            self.let_go(name)
            return
        if not self._may_guess:
            raise IllegalMove(tr("nothing is left to draw or ask, so a guess is due"))
        del self._may_guess[0]
        self._move_on()

    def let_go(self, name: str) -> Pass:
        """Records that a player makes no last guess, since the game's end waits for that."""
        if name not in self.state.last_guessers:
            raise IllegalMove(tr("no last guess is awaited"))
        return self._record(Pass(name))

    def move_of(self, bot: Bot) -> Event | None:
        """Has a bot make the move that is due. None if that was to let a guess go by."""
        name, step = self._due()
        if step == "draw":
            return self.draw(ANY if self._blind_draws else bot.draw(self.view(name)))
        if step == "ask":
            return self.ask(bot.ask(self.view(name)))
        if (tiles := bot.guess(self.view(name))) is not None:
            return self.guess(name, tiles)
        self.decline()
        return None

    def _due(self) -> Due:
        if (due := self.due) is None:
            raise IllegalMove(str(ending(self.state)))
        return due

    def _player_due(self, step: Phase) -> str:
        due = self._due()
        if due.step != step:
            waiting_for = {
                "draw": tr("{name} must draw first", name=due.player),
                "ask": tr("{name} must ask first", name=due.player),
                "guess": tr("{name} may guess first", name=due.player),
            }
            raise IllegalMove(waiting_for[due.step])
        return due.player

    def _take(self, colours: Sequence[str]) -> tuple[int, ...]:
        return tuple(sorted(self._piles[colour].pop() for colour in colours))

    def _turn_up(self, colour: str) -> int:
        return self._piles[self._blind_draws.pop() if self._blind_draws else colour].pop()

    def _record(self, event: AnyEvent) -> AnyEvent:
        state, had_turns = self.state, not self.state.last_guessers
        self._events += (event,)
        state.follow(event)
        if isinstance(event, (Draw, Clue)) or (had_turns and state.last_guessers):
            self._may_guess = state.still_in(event.player)
        if state.winners or isinstance(event, Guess):
            # Whoever has a guess to spare keeps this chance until they decline it.
            self._may_guess = [name for name in self._may_guess if state.may_guess(name)]
        self._move_on()
        return event

    def _move_on(self) -> None:
        if self._may_guess:
            self.due = Due(self._may_guess[0], "guess")
        else:
            self.due = None if self.state.is_over else Due(self.state.turn, self.state.phase)
