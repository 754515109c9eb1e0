"""Showing and reading the names of colours, in English or French, in full or abbreviated."""

from __future__ import annotations

import re
from collections.abc import Sequence

from gotfive_solver._errors import InvalidInput
from gotfive_solver._rules.deck import BOXED_COLOURS, Deck
from gotfive_solver._text.message import ENGLISH, Language, joined, listed, quoted, tr
from gotfive_solver._text.words import folded

_NAMES = {
    "green": tr("green"),
    "pink": tr("pink"),
    "blue": tr("blue"),
    "red": tr("red"),
    "orange": tr("orange"),
}
SHORT_FORMS = tr("g p b r o")

# Files are read alike in every language, so French is known without its catalogue.
_FRENCH = {
    "green": ("vert", "verte"),
    "pink": ("rose", "rs"),
    "blue": ("bleu", "bleue"),
    "red": ("rouge", "rg"),
    "orange": ("orange",),
}
# Many take the boxed orange for yellow.
_YELLOW, _FRENCH_YELLOW = "yellow", "jaune"

EITHER_LANGUAGE = Language("und")
"""For text that may be English or French, in which `r` is red or rose."""


class AmbiguousColour(InvalidInput):
    """A typed word could mean several colours, as `r` can mean red or rose."""

    def __init__(self, word: str, choices: Sequence[str], position: int | None = None) -> None:
        names = listed(map(colour_name, choices), either=True)
        super().__init__(tr("{word} could be {names}: say which", word=quoted(word), names=names))
        self.word = word
        self.choices = tuple(choices)
        self.position = position
        """The word's index, if it is in a list of colours."""


def colour_name(colour: str) -> str:
    return _NAMES.get(colour, colour)


def colour_names(colours: Sequence[str]) -> str:
    return joined(map(colour_name, colours))


def short_form(deck: Deck, colour: str, language: Language) -> str:
    """The fewest letters that tell a colour from the deck's others."""
    if set(deck.colours) <= set(BOXED_COLOURS):
        return language.say(SHORT_FORMS).split()[BOXED_COLOURS.index(colour)]
    names = [language.say(colour_name(other)) for other in deck.colours]
    name = names.pop(deck.colours.index(colour))
    starts = (name[:length] for length in range(1, len(name)))
    return next((s for s in starts if not any(other.startswith(s) for other in names)), name)


def _foreign_names(colour: str, language: Language) -> list[str]:
    if colour not in _FRENCH:
        return []
    short = language.say(SHORT_FORMS).split()[BOXED_COLOURS.index(colour)]
    chosen = [] if language is ENGLISH else [folded(language.say(_NAMES[colour])), short]
    return [*_FRENCH[colour], *chosen]


def _readings(deck: Deck, word: str, language: Language) -> tuple[list[str], list[str]]:
    """The colours that a word may stand for: by the deck's own names, and by translations."""
    word = folded(word)
    if exact := [colour for colour in deck.colours if folded(colour) == word]:
        return exact, [c for c in exact if word in _foreign_names(folded(c), language)]
    own = [colour for colour in deck.colours if folded(colour).startswith(word)]
    foreign = [
        colour
        for colour in deck.colours
        if any(name.startswith(word) for name in _foreign_names(folded(colour), language))
    ]
    if not (own or foreign) and set(deck.colours) == set(BOXED_COLOURS):
        own, foreign = (["orange"] * name.startswith(word) for name in (_YELLOW, _FRENCH_YELLOW))
    if not word or not (own or foreign):
        raise InvalidInput(
            tr(
                "unknown colour {word}; the colours are {names}. "
                "If your set names them otherwise, list its names in deck.colours",
                word=quoted(word),
                names=listed(map(colour_name, deck.colours)),
            )
        )
    return own, foreign


def _candidates(deck: Deck, own: list[str], foreign: list[str], prefer_own: bool) -> list[str]:
    if own and prefer_own:
        return own
    return [colour for colour in deck.colours if colour in own or colour in foreign]


def is_yellow(word: str) -> bool:
    return _YELLOW.startswith(folded(word)) or _FRENCH_YELLOW.startswith(folded(word))


def read_colour(deck: Deck, word: str, language: Language = ENGLISH) -> str:
    candidates = _candidates(deck, *_readings(deck, word, language), language is ENGLISH)
    if len(candidates) > 1:
        raise AmbiguousColour(word, candidates)
    return candidates[0]


def colour_words(deck: Deck, typed: str) -> list[str]:
    """The words of "g p b r o", "green, pink, ..." or "gpbro"."""
    typed = folded(typed)
    if typed in map(folded, deck.colours):
        return [typed]
    if len(parts := re.split(r" ?[,;<] ?", typed)) == deck.rack_size > 1:
        return parts
    words = [word for word in re.split(r"[ ,;<]+", typed) if word]
    if len(words) != 1:
        return words
    return list(typed) if len(typed) <= deck.rack_size else re.findall("rs|rg|.", typed)


def read_colour_order(
    deck: Deck, words: Sequence[str], language: Language = ENGLISH
) -> tuple[str, ...]:
    """Reads a rack's colours. `r` is red only if the other words show that the list is English."""
    if len(words) != deck.rack_size:
        raise InvalidInput(
            tr(
                "a rack has {size} colours, one of each ({names}), not {count}",
                size=deck.rack_size,
                names=listed(map(colour_name, deck.colours)),
                count=len(words),
            )
        )
    readings = [_readings(deck, word, language) for word in words]
    english = all(own for own, _ in readings) and not all(foreign for _, foreign in readings)
    order: list[str] = []
    for position, (word, (own, foreign)) in enumerate(zip(words, readings, strict=True)):
        colour, *others = _candidates(deck, own, foreign, english)
        if others:
            raise AmbiguousColour(word, [colour, *others], position)
        if colour in order:
            raise InvalidInput(
                tr("{colour} is there twice; a rack has one of each", colour=colour_name(colour))
            )
        order.append(colour)
    return tuple(order)
