"""`Game`, the public class: a record, with methods that check what is added to it."""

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
    """A game record. Get one from `load_game` or `parse_game`."""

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
        return game_to_dict(self)

    def with_events(self, *events: Event) -> Self:
        """A new game with more events, checked as a file's are. Raises `InvalidInput`."""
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
