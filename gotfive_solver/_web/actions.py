"""What a page may ask for."""

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field


class _Action(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class NewGame(_Action):
    """The first name is the sender's own."""

    do: Literal["new"]
    whole_table: bool
    names: tuple[str, ...]


class SeatRequest(_Action):
    do: Literal["claim", "free"]
    seat: str


class Decision(_Action):
    do: Literal["decide"]
    claim: int
    approves: bool


class Read(_Action):
    do: Literal["read"]
    notice: int


class Plain(_Action):
    do: Literal["withdraw", "start", "rematch", "save"]


class SetColours(_Action):
    do: Literal["colours"]
    colours: tuple[str, ...]


class SetRack(_Action):
    """`repeat` is apart from `rack`, so that a double tap is not a second reading."""

    do: Literal["rack", "repeat", "confirm"]
    player: str
    tiles: tuple[int, ...]


class SetCentre(_Action):
    do: Literal["centre"]
    tiles: tuple[int, ...]


class SetFirst(_Action):
    do: Literal["first"]
    player: str


class TileEntry(_Action):
    """With no slot, a clue is an interval. With `event`, it takes that event's place."""

    do: Literal["draw", "seen", "clue"]
    player: str
    tile: int
    slot: int | None = None
    answer: int | None = None
    event: int | None = None


class GuessEntry(_Action):
    do: Literal["guess"]
    player: str
    tiles: tuple[int, ...]
    correct: bool | None = None


class Delete(_Action):
    do: Literal["delete"]
    event: int


class Step(_Action):
    """`mend` changes nothing but by the request's repair."""

    do: Literal["undo", "redo", "mend"]


SetUp: TypeAlias = SetColours | SetRack | SetCentre | SetFirst
LogChange: TypeAlias = TileEntry | GuessEntry | Delete | Step
Action: TypeAlias = NewGame | SeatRequest | Decision | Read | Plain | SetUp | LogChange


class Submission(_Action):
    """An action, with the game and the state of its log that the sender was looking at."""

    action: Annotated[Action, Field(discriminator="do")]
    game: int
    revision: str
    repair: int | None = None


class Join(_Action):
    key: str
    token: str | None = None
