"""What a player can ask of a live game. Events are counted from 1, as in the log."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from gotfive_solver._editing.value_changes import Change
from gotfive_solver._game.record import Entries, Event, HelpLevel
from gotfive_solver._rules.rules import Rules


@dataclass(frozen=True)
class Enter:
    """New events: at the end, or put in before an earlier one."""

    events: tuple[Event, ...]
    before: int | None = None


@dataclass(frozen=True)
class Edit:
    """A mistyped tile is corrected wherever it is named."""

    number: int
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Delete:
    number: int


@dataclass(frozen=True)
class Retile:
    """The tile that is recorded as `old` is really `new`, wherever it is named."""

    old: int
    new: int


@dataclass(frozen=True)
class SetColours:
    player: str
    colours: tuple[str, ...]
    reading: Literal["colour", "position"] | None = None
    """What earlier clues stay with. With none, it is asked where that matters."""


@dataclass(frozen=True)
class SetRack:
    player: str
    tiles: tuple[int, ...]


@dataclass(frozen=True)
class SetCentre:
    tiles: tuple[int, ...]


@dataclass(frozen=True)
class SwapRacks:
    one: str
    other: str


@dataclass(frozen=True)
class Rename:
    old: str
    new: str


@dataclass(frozen=True)
class SetPlayers:
    names: tuple[str, ...]


@dataclass(frozen=True)
class SetFirst:
    player: str


@dataclass(frozen=True)
class SetRules:
    rules: Rules


@dataclass(frozen=True)
class Mend:
    """Makes a repair of a game in which no hand fits."""

    changes: tuple[Change, ...]


@dataclass(frozen=True)
class Undo:
    step: str | None = None
    """The `name` of the step that the player was shown. Any other is left alone."""


@dataclass(frozen=True)
class Redo:
    step: str | None = None


@dataclass(frozen=True)
class Cross:
    """Pencil marks on the player's own sheet. Only that player can undo them."""

    numbers: tuple[int, ...]
    is_crossed: bool = True
    player: str | None = None
    """Whose sheet it is; by default, the sender's."""
    is_firm: bool = False
    """Whether the crosses outlast a supposition that is being tried."""


@dataclass(frozen=True)
class Suppose:
    """Tries a number. With None, it takes that back, with every cross made since.

    Crossing off the number itself takes those back too, and leaves the number crossed off.
    """

    number: int | None


@dataclass(frozen=True)
class Favourite:
    """Pencils a number as likely, or rubs that out."""

    number: int


@dataclass(frozen=True)
class SetHelp:
    level: HelpLevel


@dataclass(frozen=True)
class SetEntries:
    """Whether only the tiles in sight and the player's own clues are entered, with no turns."""

    entries: Entries


@dataclass(frozen=True)
class AddNote:
    text: str


@dataclass(frozen=True)
class Save:
    """In the place named; with none, in the same place or else the first that takes the game."""

    where: str | None = None


@dataclass(frozen=True)
class DrawColour:
    """In practice, where the table deals."""

    colour: str


@dataclass(frozen=True)
class PlayOn:
    """In practice: the next bot takes its turn."""


@dataclass(frozen=True)
class GiveAway:
    """Comes before anything that shows the whole solution. A puzzle asks the player first."""


SetUpChange: TypeAlias = (
    SetColours | SetRack | SetCentre | SwapRacks | Rename | SetPlayers | SetFirst | SetRules
)
RecordChange: TypeAlias = SetUpChange | Enter | Edit | Delete | Retile | Mend
Marking: TypeAlias = Cross | Favourite | Suppose
Setting: TypeAlias = SetHelp | SetEntries | AddNote
"""These are no steps: undo leaves them as they are."""
GameChange: TypeAlias = RecordChange | Marking | Setting
Command: TypeAlias = GameChange | Undo | Redo | Save | DrawColour | PlayOn | GiveAway
