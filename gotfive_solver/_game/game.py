"""`Game`, the public class. It adds the state of play, and checked changes, to a `Record`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Self

from gotfive_solver._game.event_dicts import event_to_dict, read_event
from gotfive_solver._game.game_dicts import game_to_dict
from gotfive_solver._game.physical_checks import check_truth
from gotfive_solver._game.record import Clue, Event, Record, event_pointer
from gotfive_solver._game.state import GameState
from gotfive_solver._rules.questions import Question
from gotfive_solver._text.in_notebooks import InNotebooks
from gotfive_solver._text.json_node import Node, refusal
from gotfive_solver._text.message import expected, tr
from gotfive_solver._text.short_repr import short_repr


@dataclass(frozen=True)
class Game(Record, InNotebooks):
    """The record of a game or a puzzle: who plays, and what has happened so far.

    Get one from `load_game`, `parse_game` or `generate`. A game never changes: `with_events`
    returns a new one. A notebook shows the racks, the pool and the events, but not the tiles of
    `me`.

    Attributes:
        me: The name of the player whose view is taken by default.
        names: The players' names, in turn order.
        players: The players, in turn order. Each has a `name`, and a `note` that may be None.
        events: What has happened, in order. Each event is a `Draw`, `Clue`, `Guess`, `Pass`, `Seen`
            or `Pool`.
        deck: The `Deck` that the game is played with.
        rules: The `Rules` that it is played by.
        note: The file's free text, such as a card's title, or None.
        pool: The face-up tiles that no clue has taken, in the order in which they came.
        drawable: The colours that still have a face-down tile.
        legal_moves: What the player whose turn it is may do. Before the draw, it has the colours to
            choose from, or `("any",)` if draws are blind. After the draw, it has the questions.
            Guesses are never listed.
        is_over: Whether somebody has won, and nobody else may still guess.
        winners: The winners' names. It is empty until the game is over. With equal turns, several
            players may share the win.
    """

    def __repr__(self) -> str:
        return short_repr("Game", me=self.me, names=self.names, events=len(self.events))

    @property
    def pool(self) -> tuple[int, ...]:
        """The face-up tiles that no clue has taken, in the order in which they came."""
        return tuple(GameState.after(self).pool)

    @property
    def legal_moves(self) -> tuple[str, ...] | tuple[Question, ...]:
        """What the player who is due may do: the colours to draw, or the questions to ask."""
        return GameState.after(self).legal_moves

    @property
    def drawable(self) -> tuple[str, ...]:
        """The colours that still have a face-down tile."""
        return GameState.after(self).drawable

    @property
    def is_over(self) -> bool:
        """Whether somebody has won, and nobody else may still guess."""
        return GameState.after(self).is_over

    @property
    def winners(self) -> tuple[str, ...]:
        """The winners' names, in the order in which they won. Empty until the game is over."""
        state = GameState.after(self)
        return tuple(state.winners) if state.is_over else ()

    def to_dict(self) -> dict[str, Any]:
        """Give the game as the dict that its JSON file holds.

        Returns:
            A dict of plain values, which `parse_game` reads back. It has every tile that the game
            records, including those of `me`.
        """
        return game_to_dict(self)

    def with_events(self, *events: Event) -> Self:
        """Make a new game that has more events at its end.

        The events are checked as a file's events are. They need not follow the order of play.

        Args:
            *events: Each is a `Draw`, `Clue`, `Guess`, `Pass`, `Seen` or `Pool`.

        Returns:
            The new game. This one is not changed.

        Raises:
            InvalidInput: An event can't be true. For example, it names an unknown player, or draws
                a tile that is already face up.

        Examples:
            >>> from gotfive_solver import Clue, Interval, load_game
            >>> game = load_game("examples/state.json")
            >>> game.with_events(Clue("Ana", Interval(18), 1)).pool
            (46, 54, 59, 4, 6)
        """
        numbered = enumerate(events, len(self.events))
        added = (self._checked(event, event_pointer(index)) for index, event in numbered)
        game = replace(self, events=(*self.events, *added))
        check_truth(game)
        return game

    def _checked(self, event: object, pointer: str) -> Event:
        if not isinstance(event, Event) or (
            isinstance(event, Clue) and not isinstance(event.question, Question)
        ):
            kind = tr("a Draw, a Clue on a question, a Seen, a Pool, a Guess or a Pass")
            raise refusal(pointer, expected(kind, event))
        return read_event(Node(event_to_dict(event), pointer), self)
