"""Checking that a recorded game is physically possible: no tile is in two places, for example.

Answers must also agree with the racks that are recorded. `legality` checks the rules of play.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from gotfive_solver import _limits as limits
from gotfive_solver._errors import Faults, InvalidInput
from gotfive_solver._game.record import (
    Clue,
    Draw,
    Event,
    Guess,
    Player,
    Pool,
    Record,
    Seen,
    colour_order,
    event_pointer,
    true_answer,
)
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.kind_words import yes_or_no
from gotfive_solver._rules.questions import Answer
from gotfive_solver._text.json_node import Node, place, refusal
from gotfive_solver._text.message import quoted, tr
from gotfive_solver._text.words import folded

# No name is blank, so this can't be a player.
EVERYONE = " "
_ENTRY_NAME = partial(place, with_key=False)


class Untrue(InvalidInput):
    """An entry of the record is physically impossible.

    `cause` is the message without the place, for a typed line that has no event number yet.
    """

    def __init__(self, pointer: str, cause: str) -> None:
        super().__init__(refusal(pointer, cause, with_key=False).message, pointer, cause)


def check_truth(game: Record, viewer: str | None = None) -> None:
    """Raises `Untrue` at the first impossible entry. No message names the viewer's tiles.

    The viewer is `me` by default, and may be `EVERYONE`.
    """
    if found := untruths(game, viewer):
        raise found[0]


def untruths(
    game: Record,
    viewer: str | None = None,
    *,
    tells_answers: bool = False,
    name_place: Callable[[str], str] = _ENTRY_NAME,
    unsound: Iterable[str] = (),
) -> list[InvalidInput]:
    """An error for each impossible entry. With `tells_answers`, errors give the true answer."""
    Node(None, "/players").check_limit(len(game.players), limits.MAX_PLAYERS, tr("players"))
    Node(None, "/events").check_limit(len(game.events), limits.MAX_EVENTS, tr("events"))
    game.rules.check(game.deck, len(game.players))
    tiles = _Whereabouts(game, folded(viewer or game.me), tells_answers, name_place, set(unsound))
    faults = Faults()
    names: set[str] = set()
    for index, player in enumerate(game.players):
        if folded(player.name) in names:
            cause = tr("two players are called {name}", name=quoted(player.name))
            faults.found.append(Untrue(f"/players/{index}/name", cause))
        names.add(folded(player.name))
        try:
            tiles.fill_rack(player, f"/players/{index}")
        except Untrue as error:
            tiles.unsound.add(player.name)
            faults.found.append(error)
    for index, tile in enumerate(game.centre):
        with faults:
            tiles.turn_up(tile, f"/centre/{index}", tr("it can't be in the centre"))
    for index, event in enumerate(game.events):
        with faults:
            tiles.follow(event, event_pointer(index))
    return faults.found


def existing_tile(deck: Deck, number: int) -> int:
    if number not in deck:
        raise InvalidInput(_no_such_tile(deck, number))
    return number


def _no_such_tile(deck: Deck, number: int) -> str:
    return tr(
        "there is no tile {tile}; the deck runs from {low} to {high}",
        tile=number,
        low=deck.numbers[0],
        high=deck.numbers[-1],
    )


@dataclass
class _Whereabouts:
    """Tracks where each tile is as the record is read, and raises `Untrue` at a conflict."""

    game: Record
    viewer: str
    tells_answers: bool
    name_place: Callable[[str], str]
    unsound: set[str]
    """The players whose racks are at fault, so that no answer of theirs can be judged."""
    owner: dict[int, str] = field(default_factory=dict)
    face_up: dict[int, str] = field(default_factory=dict)

    def fill_rack(self, player: Player, pointer: str) -> None:
        for index, tile in enumerate(player.crossed):
            self._check_exists(tile, f"{pointer}/crossed/{index}")
        if player.tiles is None:
            return
        deck = self.game.deck
        self._check_size(player.tiles, f"{pointer}/tiles")
        colours: set[str] = set()
        for index, tile in enumerate(player.tiles):
            at = f"{pointer}/tiles/{index}"
            self._check_exists(tile, at)
            colour = deck.colour[tile]
            if colour in colours:
                cause = tr(
                    "{name}'s rack has two {colour} tiles; a rack has one of each colour",
                    name=player.name,
                    colour=colour_name(colour),
                )
                raise Untrue(at, cause)
            colours.add(colour)
            also = tr("it can't be in {name}'s too", name=player.name)
            self._check_in_no_rack(tile, at, also, secret=folded(player.name) == self.viewer)
            self.owner[tile] = player.name
        if player.colours not in (None, deck.colours_of(player.tiles)):
            cause = tr("{name}'s colours are not in the order of their tiles", name=player.name)
            raise Untrue(f"{pointer}/colours", cause)

    def turn_up(self, tile: int, pointer: str, consequence: str) -> None:
        self._check_in_no_rack(tile, pointer, consequence)
        if tile in self.face_up:
            cause = tr(
                "tile {tile} is already face up ({place})",
                tile=tile,
                place=self.name_place(self.face_up[tile]),
            )
            raise Untrue(pointer, cause)
        self.face_up[tile] = pointer

    def follow(self, event: Event, pointer: str) -> None:
        match event:
            case Draw():
                self.turn_up(event.tile, f"{pointer}/tile", tr("it can't be drawn"))
            case Clue():
                self._check_in_no_rack(event.tile, f"{pointer}/tile", tr("it can't be a clue"))
                self.face_up.setdefault(event.tile, pointer)
                self._check_answer(event, pointer, event.question.answer_key)
            case Seen():
                for index, tile in enumerate(event.tiles):
                    at = f"{pointer}/tiles/{index}"
                    self._check_exists(tile, at)
                    if self.owner.get(tile) == self.game.me:
                        self._check_in_no_rack(tile, at, tr("they can't have seen it"))
            case Pool():
                self._check_distinct(event.tiles, f"{pointer}/tiles")
                for index, tile in enumerate(event.tiles):
                    at = f"{pointer}/tiles/{index}"
                    self._check_in_no_rack(tile, at, tr("it can't be in the pool"))
                    self.face_up.setdefault(tile, at)
            case Guess():
                if event.tiles or event.answer is None:
                    self._check_size(event.tiles, f"{pointer}/tiles")
                self._check_distinct(event.tiles, f"{pointer}/tiles")
                self._check_answer(event, pointer, "correct")

    def _check_distinct(self, tiles: Sequence[int], pointer: str) -> None:
        earlier = set()
        for index, tile in enumerate(tiles):
            self._check_exists(tile, f"{pointer}/{index}")
            if tile in earlier:
                raise Untrue(f"{pointer}/{index}", tr("{name} is listed twice", name=tile))
            earlier.add(tile)

    def _check_exists(self, tile: int, pointer: str) -> None:
        if tile not in self.game.deck:
            raise Untrue(pointer, _no_such_tile(self.game.deck, tile))

    def _check_size(self, tiles: Sequence[int], pointer: str) -> None:
        size = self.game.deck.rack_size
        if len(tiles) != size:
            cause = tr("a rack has {size} tiles, not {count}", size=size, count=len(tiles))
            raise Untrue(pointer, cause)

    def _check_in_no_rack(
        self, tile: int, pointer: str, consequence: str, *, secret: bool = False
    ) -> None:
        self._check_exists(tile, pointer)
        if (owner := self.owner.get(tile)) is None:
            return
        secret = secret or self.viewer in (folded(owner), folded(EVERYONE))
        cause = tr(
            "{tile} is in {name}'s rack, so {consequence}",
            tile=tr("a tile named here") if secret else tr("tile {tile}", tile=tile),
            name=owner,
            consequence=consequence,
        )
        raise Untrue(pointer, cause)

    def _check_answer(self, event: Clue | Guess, pointer: str, key: str) -> None:
        if event.player in self.unsound:
            return
        truth = true_answer(self.game, event)
        if truth is None and event.answer is None:
            cause = tr(
                "the answer ({key}) is missing, and can't be worked out without {name}'s tiles",
                key=quoted(key),
                name=event.player,
            )
            raise Untrue(f"{pointer}/{key}", cause)
        if truth is not None and event.answer not in (None, truth):
            cause = tr(
                "the answer ({key}) doesn't agree with {name}'s tiles",
                key=quoted(key),
                name=event.player,
            )
            if not self.tells_answers:
                raise Untrue(f"{pointer}/{key}", cause)
            said = _in_words(self.game, event, truth)
            error = Untrue(
                f"{pointer}/{key}",
                tr("{cause}; the true one is: {answer}", cause=cause, answer=said),
            )
            error.details["value"] = truth
            raise error


def _in_words(game: Record, event: Clue | Guess, answer: Answer) -> str:
    if isinstance(event, Guess):
        return yes_or_no(answer)
    colours = colour_order(game, game.player(event.player))
    return words_of(event.question).answered(event.question, answer, colours)


def could_be_true(game: Record) -> bool:
    try:
        check_truth(game)
    except InvalidInput:
        return False
    return True
