"""The dealer shuffles, turns up tiles and answers clues, one move at a time."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, Protocol, TypeVar

from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.legality import violations
from gotfive_solver._game.record import Clue, Draw, Event, Guess, Player, answer_of, event_pointer
from gotfive_solver._game.state import GameState, Step, ending
from gotfive_solver._game.view import View, view_of
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.questions import Question
from gotfive_solver._text.json_node import refusal
from gotfive_solver._text.message import listed, quoted, tr

AnyEvent = TypeVar("AnyEvent", bound=Event)


class IllegalMove(InvalidInput):
    pass


class Due(NamedTuple):
    """Who is to move, and how. Everyone is offered a guess after each draw and each clue."""

    player: str
    step: Step


@dataclass(frozen=True)
class SeatView(View):
    """What a bot is shown."""

    @property
    def drawable(self) -> tuple[str, ...]:
        """The colours that still have a face-down tile."""
        return GameState.after(self).drawable


class Bot(Protocol):
    def draw(self, view: SeatView) -> str: ...

    def ask(self, view: SeatView) -> Question: ...

    def guess(self, view: SeatView) -> Sequence[int] | None: ...


def check_seats(deck: Deck, players: int) -> None:
    if players < 2:
        raise InvalidInput(tr("a game needs at least 2 players, not {n}", n=players))
    if min(tiles.bit_count() for tiles in deck.of_colour.values()) <= players:
        cause = tr("the racks and the centre need {n} tiles of each colour", n=players + 1)
        raise InvalidInput(cause, "/deck")


class Dealer:
    """Each move is checked first: an illegal one raises `IllegalMove`, and changes nothing."""

    def __init__(self, deck: Deck, names: Sequence[str], deal: Random) -> None:
        check_seats(deck, len(names))
        numbers = {colour: deck.numbers_in(tiles) for colour, tiles in deck.of_colour.items()}
        self._piles = {colour: deal.sample(pile, len(pile)) for colour, pile in numbers.items()}
        players = tuple(Player(name, tiles=self._one_of_each()) for name in names)
        self.game = Game(deck, players, names[0], self._one_of_each())
        self.state = GameState(self.game)
        self._may_guess: list[str] = []
        self._views: dict[str, SeatView] = {}

    @classmethod
    def resume(cls, saved: Game, deal: Random) -> Dealer:
        """Go on with a saved game. Declined guesses are not saved, so they are offered again."""
        dealer = cls(saved.deck, saved.names, deal)
        not_dealt = tr("this is not what the seed deals")
        for seat, player in enumerate(saved.players):
            if player.hand != dealer.game.players[seat].hand:
                raise refusal(f"/players/{seat}/tiles", not_dealt)
        if sorted(saved.centre) != sorted(dealer.game.centre):
            raise refusal("/centre", not_dealt)
        if broken := [found for found in violations(saved) if found.path != "/players"]:
            raise InvalidInput(broken[0].message, broken[0].path)
        dealer.game = replace(saved, events=())
        dealer.state = GameState(dealer.game)
        for index, event in enumerate(saved.events):
            if isinstance(event, Draw):
                pile = dealer._piles[saved.deck.colour[event.tile]]
                if not pile or pile.pop() != event.tile:
                    raise refusal(f"{event_pointer(index)}/tile", not_dealt)
            dealer._record(event)
        return dealer

    @property
    def due(self) -> Due | None:
        """None once the game is over."""
        state = self.state
        if state.is_over:
            return None
        if self._may_guess:
            return Due(self._may_guess[0], "guess")
        return Due(state.turn, state.due)

    @property
    def drawable(self) -> tuple[str, ...]:
        return self.state.drawable

    def view(self, name: str) -> SeatView:
        """The game as one player sees it. Only the events that are new are redacted."""
        view = self._views.get(name)
        known = view.events if view else ()
        if view is None or len(known) < len(self.game.events):
            news = view_of(replace(self.game, events=self.game.events[len(known) :]), name)
            view = SeatView(**{**vars(news), "events": known + news.events})
            self._views[name] = view
        return view

    def draw(self, colour: str) -> Draw:
        name = self._player_due("draw")
        if colour not in self.drawable:
            raise IllegalMove(
                tr(
                    "{colour} can't be drawn; the colours left are {colours}",
                    colour=quoted(colour),
                    colours=listed([colour_name(left) for left in self.drawable]),
                )
            )
        return self._record(Draw(name, self._piles[colour].pop()))

    def ask(self, question: Question) -> Clue:
        name, pool = self._player_due("ask"), self.state.pool
        if not isinstance(question, Question):
            raise IllegalMove(tr("{found} is not a question", found=quoted(question)))
        if question.tile not in pool:
            raise IllegalMove(tr("tile {tile} is not in the pool", tile=quoted(question.tile)))
        # Ours equals theirs, and is made of plain numbers where theirs may hold numpy's.
        askable = self.state.questions
        if question not in askable:
            raise IllegalMove(tr("{found} can't be asked of this rack", found=quoted(question)))
        clue = Clue(name, askable[askable.index(question)])
        return self._record(replace(clue, answer=answer_of(self.game, clue)))

    def guess(self, name: str, tiles: Sequence[int]) -> Guess:
        """Anyone who is still in may guess at any moment, whatever is due."""
        if not self.state.may_guess(name):
            raise IllegalMove(ending(self.state, name) or "")
        deck = self.game.deck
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
        return self._record(Guess(name, hand, hand == self.game.player(name).hand))

    def decline(self) -> None:
        """The player who is due lets this chance to guess go by."""
        self._player_due("guess")
        if not self._may_guess:
            raise IllegalMove(tr("nothing is left to draw or ask, so a guess is due"))
        del self._may_guess[0]

    def move_of(self, bot: Bot) -> Event | None:
        """Has a bot make the move that is due. None if that was to let a guess go by."""
        name, step = self._due()
        view = self.view(name)
        match step:
            case "draw":
                return self.draw(bot.draw(view))
            case "ask":
                return self.ask(bot.ask(view))
        if (tiles := bot.guess(view)) is not None:
            return self.guess(name, tiles)
        self.decline()
        return None

    def _due(self) -> Due:
        if (due := self.due) is None:
            raise IllegalMove(str(ending(self.state)))
        return due

    def _player_due(self, step: Step) -> str:
        due = self._due()
        if due.step != step:
            waiting_for = {
                "draw": tr("{name} must draw first", name=due.player),
                "ask": tr("{name} must ask first", name=due.player),
                "guess": tr("{name} may guess first", name=due.player),
            }
            raise IllegalMove(waiting_for[due.step])
        return due.player

    def _one_of_each(self) -> tuple[int, ...]:
        return tuple(sorted(pile.pop() for pile in self._piles.values()))

    def _record(self, event: AnyEvent) -> AnyEvent:
        self.game = replace(self.game, events=(*self.game.events, event))
        self.state.follow(event)
        if isinstance(event, Draw | Clue):
            self._may_guess = self.state.still_in(event.player)
        elif isinstance(event, Guess) and event.player in self._may_guess:
            self._may_guess.remove(event.player)
        return event
