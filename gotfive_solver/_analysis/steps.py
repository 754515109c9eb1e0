"""The steps of an explanation, as data that `_present` puts into words.

Slots are counted from 0. A field called `left` has the tiles that are not crossed off after the
step.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from gotfive_solver._engines.counting import Counted, Miscount, Quota
from gotfive_solver._engines.crossing_off import Squeeze
from gotfive_solver._engines.knowledge import Fact, Guessed
from gotfive_solver._engines.techniques import Supposition, Trial
from gotfive_solver._game.view import View
from gotfive_solver._rules.deck import Hand, TileSet


@dataclass(frozen=True)
class Order:
    """A cause: the slot's number must be above or below its neighbour's, since a rack ascends."""

    slot: int
    neighbour: int


@dataclass(frozen=True)
class EndOfColour:
    """A cause: this tile is the lowest, or the highest, of the slot's colour."""

    slot: int
    tile: int
    is_lowest: bool


@dataclass(frozen=True)
class NoHandLeft:
    """A cause: supposing the number leaves no hand."""


@dataclass(frozen=True)
class Squeezed:
    """A slot loses the numbers that its neighbour leaves no room for, or both slots lose some."""

    squeezes: tuple[Squeeze, ...]
    left: TileSet


Cause: TypeAlias = Fact | Order | EndOfColour | NoHandLeft | Squeezed | Counted


@dataclass(frozen=True)
class Bounded:
    """A slot's number is at least `bound` if `is_floor`, and otherwise at most `bound`."""

    cause: Cause
    slot: int
    bound: int
    is_floor: bool


@dataclass(frozen=True)
class Excluded:
    """The conclusion that a number is ruled out, with its cause."""

    cause: Cause
    number: int


@dataclass(frozen=True)
class InSight:
    """The tiles of one slot's colour that the player can see are crossed off."""

    slot: int
    seen: TileSet
    left: TileSet


@dataclass(frozen=True)
class Narrowed:
    """One fact, such as a clue's answer, crosses off `dropped`. `left` covers every slot."""

    fact: Fact
    dropped: TileSet
    left: TileSet


@dataclass(frozen=True)
class Remainder:
    """The count clues imply how many tiles have the one number of dots that no clue counts."""

    quota: Quota


@dataclass(frozen=True)
class Moved:
    """A step by the technique of counting, or by a `Trial` of hands."""

    move: Counted | Miscount | Trial
    left: TileSet


@dataclass(frozen=True)
class Refuted:
    """A number is supposed, `steps` lead to a dead end, and so the number is crossed off."""

    move: Supposition
    steps: tuple[Pencilled, ...]
    left: TileSet


Pencilled: TypeAlias = Squeezed | Moved | Refuted


@dataclass(frozen=True)
class Supposed:
    """The steps that follow assume that the player holds this number."""

    number: int


@dataclass(frozen=True)
class OnlyHands:
    """Only these hands fit, before wrong guesses are considered."""

    hands: tuple[Hand, ...]


@dataclass(frozen=True)
class HandOut:
    """A wrong guess rules out one hand."""

    guess: Guessed


@dataclass(frozen=True)
class OneHand:
    """The conclusion that only this hand fits."""

    hand: Hand


@dataclass(frozen=True)
class StillPossible:
    """The number is still possible: it is in `hands` hands out of `of`, such as `example`."""

    number: int
    hands: int
    of: int
    example: Hand


Step: TypeAlias = (
    Bounded
    | Excluded
    | InSight
    | Narrowed
    | Remainder
    | Pencilled
    | Supposed
    | OnlyHands
    | HandOut
    | OneHand
    | StillPossible
)


@dataclass(frozen=True)
class Argument:
    """A whole explanation for one player: its steps, and pointers to the entries that it uses."""

    view: View
    steps: tuple[Step, ...]
    because: tuple[str, ...] = ()
