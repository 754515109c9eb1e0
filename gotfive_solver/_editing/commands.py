"""The commands that a player can give to a game in progress, as plain data.

`Table.do` carries them out. Events are numbered from 1, as in the log.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from gotfive_solver._editing.value_changes import Change
from gotfive_solver._game.record import Entries, Event, HelpLevel
from gotfive_solver._rules.rules import Rules


@dataclass(frozen=True)
class Enter:
    """Adds events at the end of the record, or before the event numbered `before`."""

    events: tuple[Event, ...]
    before: int | None = None


@dataclass(frozen=True)
class Edit:
    """Replaces one event. Correcting its tile may also correct other entries that name the tile."""

    number: int
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Delete:
    """Removes one event."""

    number: int


@dataclass(frozen=True)
class Retile:
    """Corrects a mistyped tile: `old` becomes `new` wherever the record names it."""

    old: int
    new: int


@dataclass(frozen=True)
class SetColours:
    """Sets the order of the colours in a player's rack, from the low end."""

    player: str
    colours: tuple[str, ...]
    reading: Literal["colour", "position"] | None = None
    """Whether earlier clues keep their colour or their position. None asks, if it matters."""


@dataclass(frozen=True)
class SetRack:
    player: str
    tiles: tuple[int, ...]


@dataclass(frozen=True)
class SetCentre:
    tiles: tuple[int, ...]


@dataclass(frozen=True)
class SwapRacks:
    """Exchanges two opponents' racks, which were entered under each other's names."""

    one: str
    other: str


@dataclass(frozen=True)
class Rename:
    """Renames a player."""

    old: str
    new: str


@dataclass(frozen=True)
class SetPlayers:
    """Sets who is playing, in turn order."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class SetFirst:
    """Sets who has the first turn."""

    player: str


@dataclass(frozen=True)
class SetRules:
    rules: Rules


@dataclass(frozen=True)
class Mend:
    """Applies a repair, which corrects values that were recorded wrongly, such as an answer."""

    changes: tuple[Change, ...]


@dataclass(frozen=True)
class Undo:
    """Takes back the last step."""

    step: str | None = None
    """The `name` of the step that the player was shown. No other step is undone."""


@dataclass(frozen=True)
class Redo:
    """Makes again the step that was last undone. `step` is as for `Undo`."""

    step: str | None = None


@dataclass(frozen=True)
class Cross:
    """Crosses numbers off a player's sheet, or rubs crosses out. Only the sender can undo it."""

    numbers: tuple[int, ...]
    is_crossed: bool = True
    player: str | None = None
    """Whose sheet it is; by default, the sender's."""
    is_firm: bool = False
    """Whether the crosses outlast a supposition that is being tried."""


@dataclass(frozen=True)
class Suppose:
    """Pencils in a number on trial. None ends the trial, and rubs out the crosses made during it.

    Crossing off the supposed number also ends the trial, and that number stays crossed off.
    """

    number: int | None


@dataclass(frozen=True)
class Favourite:
    """Pencils a number as likely, or rubs that out."""

    number: int


@dataclass(frozen=True)
class SetHelp:
    """Sets how much the player is shown without asking: everything, hints or nothing."""

    level: HelpLevel


@dataclass(frozen=True)
class SetEntries:
    """Sets what is recorded: every turn, or only the tiles in sight and the player's own clues."""

    entries: Entries


@dataclass(frozen=True)
class AddNote:
    text: str


@dataclass(frozen=True)
class Save:
    """Saves the game to `where`. With None, to its present place, or another if that one fails."""

    where: str | None = None


@dataclass(frozen=True)
class DrawColour:
    """In a practice game, has the dealer turn up a tile of this colour."""

    colour: str


@dataclass(frozen=True)
class PlayOn:
    """In a practice game, has the next bot take its turn."""


@dataclass(frozen=True)
class GiveAway:
    """Sent before the whole solution is shown, so that a puzzle can ask the player to confirm."""


SetUpChange: TypeAlias = (
    SetColours | SetRack | SetCentre | SwapRacks | Rename | SetPlayers | SetFirst | SetRules
)
RecordChange: TypeAlias = SetUpChange | Enter | Edit | Delete | Retile | Mend
Marking: TypeAlias = Cross | Favourite | Suppose
Setting: TypeAlias = SetHelp | SetEntries | AddNote
"""Undo skips these commands, and leaves what they set as it is."""
GameChange: TypeAlias = RecordChange | Marking | Setting
Command: TypeAlias = GameChange | Undo | Redo | Save | DrawColour | PlayOn | GiveAway


def new_event(command: Command) -> Event | None:
    """What a command adds to the end of the log."""
    return command.events[0] if isinstance(command, Enter) and command.before is None else None
