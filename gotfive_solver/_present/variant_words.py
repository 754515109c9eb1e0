"""Decks and variants of the game, in words for a reader who knows no option's name."""

from __future__ import annotations

from collections.abc import Iterable

from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.colour_names import colour_names
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.rule_words import rules_to_dict
from gotfive_solver._rules.rules import ANY, NONE
from gotfive_solver._simulation.variants import Variant
from gotfive_solver._text.message import joined, listed, quoted, tr, tr_n

_SUBJECTS = {
    "interval": tr("a tile's place"),
    "points": tr("the dots"),
    "higher": tr("higher or lower"),
    "count": tr("counts of dots"),
}


def deck_name(deck: Deck) -> str:
    if deck == BOXED:
        return tr("the boxed deck")
    colours = colour_names(deck.colours)
    return tr("a deck of {n} tiles ({colours})", n=len(deck.tiles), colours=colours)


def deck_in_full(variant: Variant) -> str:
    if not variant.deck.formula:
        return deck_name(variant.deck)
    return joined([deck_name(variant.deck), described(variant, ["per_colour", "max_points"])], ", ")


def described(variant: Variant, keys: Iterable[str] | None = None) -> str:
    """A variant's settings in words. By default, only those that vary between the variants."""
    phrases = [_phrase(variant, key) for key in (variant.settings if keys is None else keys)]
    return joined(phrases, ", ") if phrases else tr("this game")


def in_common(variant: Variant) -> str | None:
    """The players and house rules that are not varied."""
    keys = ["players", *rules_to_dict(variant.rules)]
    common = [key for key in keys if key not in variant.settings]
    return described(variant, common) if common else None


def _phrase(variant: Variant, key: str) -> str:
    deck, rules = variant.deck, variant.rules

    def subject(kind: str) -> str:
        return _SUBJECTS.get(kind) or quoted(words_of(rules.kinds[kind]).name)

    match key:
        case "players":
            return tr("{n} players", n=variant.players)
        case "colours":
            return tr_n("{n} colour", "{n} colours", deck.rack_size)
        case "per_colour":
            return tr("{n} tiles a colour", n=len(deck.tiles) // deck.rack_size)
        case "max_points":
            most = deck.formula.max_points if deck.formula else max(deck.points.values())
            return tr_n("{n} dot on each tile", "up to {n} dots on a tile", most)
        case "centre":
            count = len(rules.centre_colours(deck))
            return tr_n("{n} tile face up at the start", "{n} tiles face up at the start", count)
        case "draw":
            return tr("blind draws") if rules.draw == "blind" else tr("draws of a chosen colour")
        case "clues":
            subjects = listed(subject(kind.kind) for kind in rules.clues)
            return tr("clues about {subjects}", subjects=subjects)
        case "opening":
            fixed = {ANY: tr("any first clue"), NONE: tr("no clue on the first turn")}
            return fixed.get(rules.opening) or tr(
                "first clue about {subject}", subject=subject(rules.opening)
            )
        case "equal_turns":
            return (
                tr("last round played out") if rules.equal_turns else tr("first right guess wins")
            )
        case _:
            return tr_n("{n} guess each", "{n} guesses each", rules.guesses)
