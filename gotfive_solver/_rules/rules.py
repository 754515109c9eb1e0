"""The rules that a game is played by. The defaults are those in the box."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import cycle, islice
from typing import Literal

from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.questions import Interval, Points, Question, questions_of

PLAYER_COUNTS = range(2, 5)
ANY, NONE = "any", "none"


@dataclass(frozen=True)
class Rules:
    """They decide what is legal, dealt, offered and advised, and never what is possible."""

    centre: int | None = None
    """How many tiles start face up. None is one of each colour."""
    draw: Literal["chosen", "blind"] = "chosen"
    clues: tuple[type[Question], ...] = (Interval, Points)
    opening: str = ANY
    """What the game's first turn may ask: "any", the name of one kind, or "none"."""
    equal_turns: bool = False
    """Whether a right guess ends the game only once the round is complete."""
    guesses: int = 1
    """How many wrong guesses put a player out."""

    def centre_colours(self, deck: Deck) -> tuple[str, ...]:
        """The colour of each tile that starts face up."""
        size = deck.rack_size if self.centre is None else self.centre
        return tuple(islice(cycle(deck.colours), size))

    def is_whole_centre(self, deck: Deck, tiles: tuple[int, ...]) -> bool:
        return sorted(deck.colours_of(tiles)) == sorted(self.centre_colours(deck))

    def questions_on(self, deck: Deck, tile: int) -> list[Question]:
        """Every way to spend a tile, on any turn but the first."""
        return [question for kind in self.clues for question in questions_of(kind, deck, tile)]


BOXED_RULES = Rules()
