"""The versions of the game that `balance` compares."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from gotfive_solver._bots.dealer import check_seats
from gotfive_solver._errors import InvalidInput, TooLarge
from gotfive_solver._formats.read_deck import read_deck
from gotfive_solver._limits import MAX_COLOURS, MAX_TILES
from gotfive_solver._rules.deck import BOXED_COLOURS, Deck, Formula
from gotfive_solver._rules.rule_words import RULE_KEYS, rules_from
from gotfive_solver._rules.rules import Rules
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.message import labelled, quoted, tr
from gotfive_solver._text.words import folded, over_the_limit, unknown_word, wrong_value

DECK_KEYS = ("colours", *Formula._fields)
KEYS = (*RULE_KEYS, "players", *DECK_KEYS)
_MOST_VARIANTS = 100


@dataclass(frozen=True)
class Variant:
    """One version of the game: its number of players, its deck and its rules."""

    settings: dict[str, Any]
    """The keys that are varied, with their values as a file would have them."""
    players: int
    deck: Deck
    rules: Rules

    @property
    def name(self) -> str:
        return _as_typed(self.settings) or tr("this game")


def key_named(typed: str) -> str:
    key = folded(typed).replace("-", "_").replace("center", "centre").replace("color", "colour")
    if key not in KEYS:
        raise InvalidInput(unknown_word(tr("unknown key {key}", key=quoted(typed)), key, KEYS))
    return key


def variants_of(vary: Mapping[str, Iterable[object]], base: Variant) -> list[Variant]:
    """Every combination, the first key changing slowest."""
    choices = {key_named(str(key)): _values(key, values) for key, values in vary.items()}
    if (count := math.prod(map(len, choices.values()))) > _MOST_VARIANTS:
        raise TooLarge(over_the_limit(count, _MOST_VARIANTS, tr("variants")))
    variants: list[Variant] = []
    for values in product(*choices.values()):
        settings = dict(zip(choices, values, strict=True))
        try:
            variant = _changed(base, settings)
        except InvalidInput as error:
            if not settings:
                raise
            key, cause = error.path.rpartition("/")[2], error.cause
            if key in KEYS and key not in settings:
                cause = labelled(key, cause)
            message = labelled(_as_typed(settings), cause)
            raise InvalidInput(message, error.path, error.cause) from None
        if variant in variants:
            raise InvalidInput(tr("{name} is listed twice", name=variant.name))
        variants.append(variant)
    return variants


def _values(key: str, values: Iterable[object]) -> list[object]:
    is_list = isinstance(values, Iterable) and not isinstance(values, str)
    if is_list and (listed := list(values)):
        return listed
    raise wrong_value(f"vary[{key!r}]", tr("a list of values"), values)


def _changed(base: Variant, settings: dict[str, Any]) -> Variant:
    players = Node(settings.get("players", base.players), "/players").integer(2, MAX_TILES)
    deck = _deck(base.deck, {key: settings[key] for key in DECK_KEYS if key in settings})
    rules = rules_from({key: settings[key] for key in RULE_KEYS if key in settings}, base.rules)
    check_seats(deck, players, rules)
    values = {
        **{key: getattr(rules, key) for key in RULE_KEYS},
        **(deck.formula or Formula())._asdict(),
        "centre": len(rules.centre_colours(deck)),
        "clues": [kind.kind for kind in rules.clues],
        "colours": deck.rack_size,
        "players": players,
    }
    return Variant({key: values[key] for key in settings}, players, deck, rules)


def _deck(base: Deck, changes: dict[str, Any]) -> Deck:
    if not changes:
        return base
    if base.formula is None:
        raise InvalidInput(tr("a deck that lists its tiles has no formula to vary"))
    count = Node(changes.get("colours", base.rack_size), "/colours").integer(1, MAX_COLOURS)
    # A name changes no game, so any will do once the deck's and the boxed ones run out.
    spare = [*BOXED_COLOURS, *(f"c{n}" for n in range(len(BOXED_COLOURS) + 1, MAX_COLOURS + 1))]
    taken = set(map(folded, base.colours))
    colours = [*base.colours, *(name for name in spare if name not in taken)][:count]
    return read_deck(Node({**base.formula._asdict(), **changes, "colours": colours}, "/deck"))


def _as_typed(settings: Mapping[str, object]) -> str:
    return " ".join(f"{key}={typed_value(value)}" for key, value in settings.items())


def typed_value(value: object) -> str:
    """As `--rule` takes it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return "+".join(map(typed_value, value))
    return str(getattr(value, "kind", value))
