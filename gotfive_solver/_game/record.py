"""The data of a game: its players and its events."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from gotfive_solver._errors import InvalidInput
from gotfive_solver._rules.deck import Deck, Hand
from gotfive_solver._rules.questions import Answer, Question, checked_answer
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._text.message import listed, quoted, tr
from gotfive_solver._text.short_repr import short_repr
from gotfive_solver._text.words import folded

HelpLevel: TypeAlias = Literal["everything", "hints", "none"]
HELP_LEVELS: tuple[HelpLevel, ...] = ("everything", "hints", "none")
Entries: TypeAlias = Literal["all", "light"]
ENTRIES: tuple[Entries, ...] = ("all", "light")
SOLE_PLAYER = "Me"
"""The name of the player in a game that names none."""


class Supposing(NamedTuple):
    """A number that a player is trying in a puzzle, and the numbers crossed off because of it."""

    number: int
    crossed: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Player:
    """One player: the name, what is recorded of the rack, and the player's own pencil marks."""

    name: str
    colours: tuple[str, ...] | None = None
    tiles: tuple[int, ...] | None = None
    """In the same order as in the file, so that a JSON Pointer finds the same tile."""
    note: str | None = None
    crossed: tuple[int, ...] = ()
    """The player's own pencil marks. Nothing is deduced from them."""
    help: HelpLevel = "everything"
    bot: str | None = None
    """The strategy that takes this seat in a practice game."""
    favourites: tuple[int, ...] = ()
    """Numbers pencilled as likely. A puzzle's progress stores them, and the game file does not."""
    supposing: Supposing | None = None
    """This too is stored with a puzzle's progress, and not in the game file."""

    def __repr__(self) -> str:
        return short_repr("Player", name=self.name)

    @property
    def hand(self) -> Hand | None:
        return None if self.tiles is None else tuple(sorted(self.tiles))


@dataclass(frozen=True, slots=True)
class Draw:
    """An event: a player turns up a face-down tile, which joins the pool.

    Add it to a game with `Game.with_events`, which checks it. Each argument is an attribute too.

    Args:
        player: The name of the player who draws.
        tile: The number on the tile.
        note: Free text, which is kept when the game is saved.
    """

    player: str
    tile: int
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Clue:
    """An event: a player uses a tile to ask about their own rack, and gets an answer.

    Add it to a game with `Game.with_events`, which checks it. Each argument is an attribute too.

    Args:
        player: The name of the player who asks.
        question: What is asked, such as `Interval(30)` or `Points(12, 3)`.
        answer: A whole number for `Interval` and `Count`, or True or False for `Points` and
            `Higher`. It may be left out if the game has the player's tiles.
        note: Free text, which is kept when the game is saved.
    """

    player: str
    question: Question
    answer: Answer | None = None
    note: str | None = None

    @property
    def tile(self) -> int:
        return self.question.tile


@dataclass(frozen=True, slots=True)
class Seen:
    """An event: some tiles are in sight, so they can be crossed off. They don't join the pool.

    Add it to a game with `Game.with_events`, which checks it. Each argument is an attribute too.

    Args:
        player: The name of the player who records it.
        tiles: The numbers on the tiles.
        note: Free text, which is kept when the game is saved.
    """

    player: str
    tiles: tuple[int, ...]
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Guess:
    """An event: a player names all the numbers in their own rack.

    Add it to a game with `Game.with_events`, which checks it. Each argument is an attribute too.

    Args:
        player: The name of the player who guesses.
        tiles: The numbers that were named. Give `()` if you know only whether the guess was right.
        answer: Whether the guess was right. It may be left out if `tiles` are given and the game
            has the player's tiles.
        note: Free text, which is kept when the game is saved.
    """

    player: str
    tiles: tuple[int, ...]
    """Empty where only the result is known: "Ben has won"."""
    answer: bool | None = None
    """Whether the guess was right."""
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Pool:
    """An event: from here on, the pool is exactly these tiles.

    Use it to catch up when some turns were not recorded. Add it to a game with `Game.with_events`,
    which checks it. Each argument is an attribute too.

    Args:
        player: The name of the player who records it.
        tiles: The numbers on the tiles in the pool.
        note: Free text, which is kept when the game is saved.
    """

    player: str
    tiles: tuple[int, ...]
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Pass:
    """An event: a player chooses not to make a last guess.

    It occurs only with the house rule `equal_turns`, where the others may still guess after
    somebody has guessed right. Add it to a game with `Game.with_events`, which checks it. Each
    argument is an attribute too.

    Args:
        player: The name of the player who passes.
        note: Free text, which is kept when the game is saved.
    """

    player: str
    note: str | None = None


Event: TypeAlias = Draw | Clue | Seen | Guess | Pool | Pass


@dataclass(frozen=True)
class Record:
    """The fields of a `Game`. The modules that `Game` itself imports work with this class."""

    deck: Deck
    players: tuple[Player, ...]
    me: str
    centre: tuple[int, ...] = ()
    events: tuple[Event, ...] = ()
    note: str | None = None
    schema: str | None = None
    seed: int | None = None
    """The deal of a practice game, which fixes the order of the face-down tiles."""
    rules: Rules = BOXED_RULES
    entries: Entries | None = None
    """Whether turns are recorded. None if the file doesn't say."""

    @property
    def are_entries_light(self) -> bool:
        """Whether the record has only the tiles in sight and the clues of `me`, with no turns."""
        return self.entries == "light" if self.entries else _looks_light(self)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    def player(self, name: str | None = None) -> Player:
        """The player of that name, in any letter case; by default, `me`."""
        wanted = self.me if name is None else name
        for player in self.players:
            if player.name == wanted:
                return player
        for player in self.players:
            if folded(player.name) == folded(wanted):
                return player
        raise InvalidInput(unknown_player(wanted, self.names), "/players")


AnyGame = TypeVar("AnyGame", bound=Record)


def _looks_light(game: Record) -> bool:
    """Guesses whether a game was entered without turns: it has single tiles as `seen`."""
    sightings = 0
    for event in reversed(game.events):
        if isinstance(event, Draw) or (isinstance(event, Clue) and event.player != game.me):
            return sightings > 2
        sightings += isinstance(event, Seen) and len(event.tiles) == 1
    return sightings > 0 and len(game.players) > 1


def guesses_of(game: Record, name: str) -> list[tuple[int, ...]]:
    """The numbers of each guess that a player made, lowest first."""
    return [
        tuple(sorted(e.tiles)) for e in game.events if isinstance(e, Guess) and e.player == name
    ]


def without_guesses(game: AnyGame) -> AnyGame:
    return replace(game, events=tuple(e for e in game.events if not isinstance(e, Guess | Pass)))


def unknown_player(name: str, names: tuple[str, ...]) -> str:
    return tr(
        "there is no player {name}; the players are {names}", name=quoted(name), names=listed(names)
    )


def colour_order(game: Record, player: Player) -> tuple[str, ...] | None:
    return player.colours if player.tiles is None else game.deck.colours_of(player.tiles)


def true_answer(game: Record, event: Clue | Guess) -> Answer | None:
    """What the asker's tiles answer, if they are recorded."""
    hand = game.player(event.player).hand
    if hand is None:
        return None
    if isinstance(event, Guess):
        return tuple(sorted(event.tiles)) == hand if event.tiles else None
    return checked_answer(event.question, game.deck, hand)


def answer_of(game: Record, event: Clue | Guess) -> Answer:
    """The answer as recorded, or else as worked out. A checked game has one or the other."""
    answer = true_answer(game, event) if event.answer is None else event.answer
    assert answer is not None
    return answer


def event_pointer(index: int) -> str:
    return f"/events/{index}"


def event_index(pointer: str) -> int | None:
    """Which event a pointer is in, if it is in one."""
    parts = pointer.split("/")
    return int(parts[2]) if len(parts) > 2 and parts[1] == "events" else None


def event_number(pointer: str) -> int:
    """The event that a pointer is in, counted from 1 as in the log; 0 for the set-up."""
    return 0 if (index := event_index(pointer)) is None else index + 1


def tiles_shown(event: Event) -> tuple[int, ...]:
    """The tiles that an event puts in sight."""
    if isinstance(event, Draw | Clue):
        return (event.tile,)
    return () if isinstance(event, Guess | Pass) else event.tiles
