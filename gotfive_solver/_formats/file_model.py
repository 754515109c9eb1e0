"""The shape of a game file.

The reader takes its keys from here, and the JSON Schema is generated from it.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, Required

from typing_extensions import TypedDict

from gotfive_solver import _limits as limits
from gotfive_solver._game.record import HelpLevel

FORMAT_VERSION = 2


@dataclass(frozen=True)
class About:
    """What the schema says of a key. It is duck-typed, so that reading needs no pydantic."""

    description: str
    bounds: tuple[tuple[str, int], ...] = ()

    def __get_pydantic_json_schema__(self, core_schema: Any, handler: Any) -> dict[str, Any]:
        return {**handler(core_schema), "description": self.description, **dict(self.bounds)}


def _about(description: str, **bounds: int) -> About:
    return About(description, tuple(bounds.items()))


Note = Annotated[str, _about("Free text, kept on saving.")]
Number = Annotated[int, _about("A tile's number.")]


class TileRow(TypedDict, closed=True):
    """One tile of a custom deck."""

    number: Number
    colour: str
    points: Annotated[int, _about("The dots on its face.", minimum=0)]


class DeckFile(TypedDict, total=False, closed=True):
    """Replaces the boxed tiles: the boxed formulas with other figures, or a table of tiles."""

    colours: Annotated[list[str], _about("In their cycle.", maxItems=limits.MAX_COLOURS)]
    per_colour: Annotated[int, _about("Tiles of each colour; 12 in the box.", minimum=1)]
    max_points: Annotated[int, _about("The most points on a tile; 3 in the box.", minimum=1)]
    tiles: Annotated[list[TileRow], _about("Every tile.", maxItems=limits.MAX_TILES)]


class PlayerFile(TypedDict, total=False, closed=True):
    """A seat: your own has `colours`, an opponent's has `tiles`."""

    name: Required[Annotated[str, _about("Unique.", maxLength=limits.MAX_NAME_LENGTH)]]
    colours: Annotated[list[str] | str, _about('The rack from its low end, or as "gpbro".')]
    tiles: Annotated[list[int], _about("The rack's numbers, in any order.")]
    crossed: Annotated[list[int], _about("The numbers crossed off on the player's own sheet.")]
    help: Annotated[HelpLevel, _about("How much the assistant shows this player unasked.")]
    bot: Annotated[str, _about("The strategy that plays this seat in a practice game.")]
    note: Note


GameFile = TypedDict(
    "GameFile",
    {
        "$schema": str,
        "version": Literal[1, 2],
        "note": Note,
        "me": Annotated[str, _about("The player whose view is analysed by default.")],
        "deck": DeckFile,
        "players": Required[
            Annotated[
                list[PlayerFile],
                _about("In turn order.", minItems=1, maxItems=limits.MAX_PLAYERS),
            ]
        ],
        "centre": Annotated[list[int], _about("The tiles turned up at the start.")],
        "events": Annotated[
            list[Any], _about("What happened, in order.", maxItems=limits.MAX_EVENTS)
        ],
        "seed": Annotated[int, _about("The deal of a practice game.")],
    },
    total=False,
    closed=True,
)
