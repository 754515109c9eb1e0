"""The steps of an argument, as data. Slots are counted from 0."""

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
    """A slot stands before or after its neighbour."""

    slot: int
    neighbour: int


@dataclass(frozen=True)
class EndOfColour:
    """No tile of the slot's colour lies beyond this one."""

    slot: int
    tile: int
    is_lowest: bool


@dataclass(frozen=True)
class NoHandLeft:
    pass


@dataclass(frozen=True)
class Squeezed:
    """One slot loses tiles to a neighbour, or each of the two to the other."""

    squeezes: tuple[Squeeze, ...]
    left: TileSet


Cause: TypeAlias = Fact | Order | EndOfColour | NoHandLeft | Squeezed | Counted


@dataclass(frozen=True)
class Bounded:
    cause: Cause
    slot: int
    bound: int
    is_floor: bool


@dataclass(frozen=True)
class Excluded:
    cause: Cause
    number: int


@dataclass(frozen=True)
class InSight:
    slot: int
    seen: TileSet
    left: TileSet


@dataclass(frozen=True)
class Narrowed:
    """`left` has all that a fact leaves, in every slot."""

    fact: Fact
    dropped: TileSet
    left: TileSet


@dataclass(frozen=True)
class Remainder:
    """How many tiles have the points that no clue counts."""

    quota: Quota


@dataclass(frozen=True)
class Moved:
    """A move beyond squeezing, and all that it leaves."""

    move: Counted | Miscount | Trial
    left: TileSet


@dataclass(frozen=True)
class Refuted:
    """A supposition, with its steps to a dead end."""

    move: Supposition
    steps: tuple[Pencilled, ...]
    left: TileSet


Pencilled: TypeAlias = Squeezed | Moved | Refuted


@dataclass(frozen=True)
class Supposed:
    number: int


@dataclass(frozen=True)
class OnlyHands:
    hands: tuple[Hand, ...]


@dataclass(frozen=True)
class HandOut:
    guess: Guessed


@dataclass(frozen=True)
class OneHand:
    hand: Hand


@dataclass(frozen=True)
class StillPossible:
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
    """Steps about a view, and the entries that they rest on."""

    view: View
    steps: tuple[Step, ...]
    because: tuple[str, ...] = ()
