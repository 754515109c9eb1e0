"""The options for reading a game file, and helpers that check them and say where a fault is."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from gotfive_solver import _limits as limits
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.event_dicts import read_tiles
from gotfive_solver._game.game import Game
from gotfive_solver._game.physical_checks import EVERYONE, existing_tile
from gotfive_solver._game.record import Player
from gotfive_solver._rules.colour_names import colour_name, colour_words, read_colour_order
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.rule_words import rules_from
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.message import labelled, listed, tr
from gotfive_solver._text.words import is_command_line


@dataclass(frozen=True)
class ReadOptions:
    """What the caller adds to a file, or overrides: the viewer, their rack, deck and rules."""

    viewer: str | None = None
    """Whose view is taken; `me` by default. No error names their tiles."""
    colours: str | Sequence[str] | None = None
    tiles: Sequence[int] | None = None
    """With `colours`, the viewer's rack, in place of what the file says."""
    is_rack_kept: bool = True
    """If not, `tiles` only supply a colour order that the file lacks."""
    tells_answers: bool = False
    """Whether an answer that disagrees with a rack is given the true one."""
    deck: Deck = BOXED
    """The deck to use if the file has none."""
    warn: Callable[[str], None] = warnings.warn
    filename: str = ""
    card: str | None = None
    """Which card of a set is read."""
    rules: Rules | None = None
    """Rules to use in place of the file's."""

    @property
    def base_rules(self) -> Rules:
        """What a file starts from, which tells the kinds of clue that it may hold."""
        return self.rules or BOXED_RULES

    def ruled_by(self, settings: object, rules: Rules | None = None) -> Rules:
        """The rules after a file's own settings, which are checked even where they are not used."""
        changed = rules_from(settings, rules or self.base_rules)
        return self.rules or changed

    @property
    def extension(self) -> str:
        return os.path.splitext(self.filename)[1].lower()

    @property
    def has_rack(self) -> bool:
        return self.colours is not None or self.tiles is not None

    @property
    def named(self) -> str | None:
        return None if self.viewer == EVERYONE else self.viewer

    def seated(self, game: Game) -> Game:
        """The game with the viewer's rack in it."""
        if not self.has_rack:
            return game
        viewer = game.player(self.named)
        players = (self._racked(p, game.deck) if p is viewer else p for p in game.players)
        return replace(game, players=tuple(players))

    def _racked(self, player: Player, deck: Deck) -> Player:
        if self.colours is not None:
            with placed_at("--colours"):
                player = replace(player, colours=colour_order_in(Node(self.colours), deck))
        if self.tiles is None:
            return player
        with placed_at("--tiles"):
            tiles = sound_rack(self.tiles, deck)
        if self.is_rack_kept:
            return replace(player, tiles=tiles)
        if player.colours is None and player.tiles is None:
            return replace(player, colours=deck.colours_of(tiles))
        return player


def placed(error: InvalidInput, place: str, **details: object) -> InvalidInput:
    """The same error at another place, such as a line, a cell or an option."""
    moved = InvalidInput(labelled(place, error.cause), error.path, error.cause)
    moved.details = error.details | details
    return moved


@contextmanager
def placed_at(option: str) -> Iterator[None]:
    """Names this option as the place of any error raised inside. A function's has no dashes."""
    name = option if is_command_line.get() else option.removeprefix("--")
    try:
        yield
    except InvalidInput as error:
        raise InvalidInput(placed(error, name).message) from None


def colour_order_in(node: Node, deck: Deck) -> tuple[str, ...]:
    if isinstance(node.value, str):
        words = colour_words(deck, node.text())
    else:
        words = [item.text() for item in node.items(limits.MAX_COLOURS, tr("colours"))]
    try:
        return read_colour_order(deck, words)
    except InvalidInput as error:
        raise node.refuse(error.message) from None


def sound_rack(numbers: Sequence[int], deck: Deck) -> tuple[int, ...]:
    """These numbers, if they are one tile of each colour."""
    tiles = tuple(existing_tile(deck, tile) for tile in read_tiles(Node(numbers)))
    if not deck.is_rack(tiles):
        cause = tr("a rack has {size} tiles, one of each colour", size=deck.rack_size)
        if lacking := [colour_name(c) for c in deck.colours if c not in deck.colours_of(tiles)]:
            colours = listed(lacking, either=True)
            cause = tr("{rule}; none of these is {colours}", rule=cause, colours=colours)
        raise InvalidInput(cause)
    return tiles
