"""Reading a typed place in a rack: `3`, `blue`, `pink<blue`, `after green`.

A *slot* is a tile's place, counted from 1. A *gap* is a place between tiles, counted from 0.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.record import Record, colour_order
from gotfive_solver._rules.colour_names import (
    EITHER_LANGUAGE,
    AmbiguousColour,
    colour_names,
    read_colour,
)
from gotfive_solver._text.message import Language, expected, quoted, tr
from gotfive_solver._text.words import folded, whole_number

_BETWEEN = re.compile(r"(?:between|entre) (.+?) (?:(?:and|et|&) )?(.+)")
_AFTER = re.compile(r"(?:after|apres) (.+)")
_BEFORE = re.compile(r"(?:before|avant) (.+)")
_TWO_COLOURS = re.compile(r"([^\W\d]+)(?: and | et | ?[-/&,] ?| )([^\W\d]+)")


class NotAPlace(InvalidInput):
    """The typed words don't have the form of a slot or a gap."""


def refuse_doubt(doubt: AmbiguousColour) -> str:
    raise doubt


@dataclass(frozen=True)
class RackWords:
    """Turns typed words into the number of a slot or a gap in one player's rack.

    `choose` is called when a word could mean several colours.
    """

    game: Record
    name: str
    """Whose rack it is."""
    language: Language = EITHER_LANGUAGE
    choose: Callable[[AmbiguousColour], str] = refuse_doubt

    def slot(self, typed: str) -> int:
        return self._one(typed, self._slots(typed))

    def gap(self, typed: str) -> int:
        size = self.game.deck.rack_size
        if (gap := whole_number(typed)) is not None:
            if not 0 <= gap <= size:
                raise InvalidInput(tr("a gap is 0 to {size}, not {gap}", size=size, gap=gap))
            return gap
        words = folded(typed).replace("après", "apres")
        if match := _AFTER.fullmatch(words):
            return self.slot(match[1])
        if match := _BEFORE.fullmatch(words):
            return self.slot(match[1]) - 1
        low, high = _neighbours(words)
        lows = [0] if low in ("", "-") else self._slots(low)
        highs = [size + 1] if high in ("", "+") else self._slots(high)
        if not (gaps := [slot for slot in lows if slot + 1 in highs]):
            raise InvalidInput(
                tr(
                    "{word} is not a gap of {name}'s rack: {colours}",
                    word=quoted(typed),
                    name=self.name,
                    colours=colour_names(self._colours()),
                )
            )
        return self._one(low, gaps)

    def _one(self, word: str, slots: list[int]) -> int:
        if len(slots) == 1:
            return slots[0]
        order = self._colours()
        return order.index(self.choose(AmbiguousColour(word, [order[s - 1] for s in slots]))) + 1

    def _slots(self, word: str) -> list[int]:
        """The slots that a word may stand for."""
        size = self.game.deck.rack_size
        if (slot := whole_number(word)) is not None:
            if not 1 <= slot <= size:
                raise InvalidInput(tr("a slot is 1 to {size}, not {slot}", size=size, slot=slot))
            return [slot]
        try:
            colours: Sequence[str] = [read_colour(self.game.deck, word, self.language)]
        except AmbiguousColour as doubt:
            colours = doubt.choices
        return [self._colours().index(colour) + 1 for colour in colours]

    def _colours(self) -> tuple[str, ...]:
        game, player = self.game, self.game.player(self.name)
        # A file's racks are checked after its events are read.
        is_sound = all(tile in game.deck for tile in player.tiles or ())
        colours = colour_order(game, player) if is_sound else None
        if colours is None or sorted(colours) != sorted(game.deck.colours):
            raise InvalidInput(
                tr("{name}'s colours aren't recorded, so use a number", name=self.name)
            )
        return colours


def _neighbours(words: str) -> tuple[str, str]:
    low, sign, high = (part.strip() for part in words.partition("<"))
    if sign and (low or high):
        return low, high
    if match := _BETWEEN.fullmatch(words) or _TWO_COLOURS.fullmatch(words):
        return match[1], match[2]
    kind = tr("a gap, such as 2 or pink<blue")
    raise NotAPlace(expected(kind, words))
