"""Reading house rules from a file or from text such as `centre=0`, and describing them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any

from gotfive_solver._errors import InvalidInput
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.colour_names import colour_names
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.own_kinds import with_remedy
from gotfive_solver._rules.questions import Question
from gotfive_solver._rules.rules import ANY, BOXED_RULES, NONE, Rules, listed_kinds
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.message import expected, joined, listed, quoted, tr, tr_n
from gotfive_solver._text.words import folded, unknown_word

RULE_KEYS = tuple(field.name for field in fields(Rules))
_KEYS = {"required": (), "properties": RULE_KEYS}


def rules_from(settings: object, base: Rules = BOXED_RULES) -> Rules:
    """`base`, changed by settings from a file or from `read_rule`.

    The settings may name any kind of clue that `base` knows, a user's own included.
    """
    members = Node(settings, "/rules").members(_KEYS)
    values = {key: node.value for key, node in members.items()}
    if clues := members.get("clues"):
        values["clues"] = [_kind_named(name, base) for name in listed_kinds(clues)]
    return replace(base, **values)


def _kind_named(node: Node, rules: Rules) -> type[Question]:
    if isinstance(node.value, type):
        return node.value  # `Rules` checks that the class is a kind of clue.
    if (typed := folded(node.text())) not in rules.kinds:
        complaint = tr("unknown word {word}", word=quoted(typed))
        raise node.refuse(with_remedy(unknown_word(complaint, typed, rules.kinds), typed))
    return rules.kinds[typed]


def read_rule(typed: str) -> tuple[str, str]:
    """The key and the value of `centre=0`, for `rules_from`."""
    key, _, value = (part.strip() for part in typed.partition("="))
    if not (key and value):
        raise InvalidInput(expected(tr("a rule such as centre=0"), typed))
    (key,) = Node({folded(key).replace("-", "_"): value}, "/rules").members(_KEYS)
    return key, value


def read_rules(typed: str) -> dict[str, str]:
    """The keys and values of several rules, as in `centre=0 draw=blind`."""
    return dict(map(read_rule, re.split(r",? (?=[\w-]+ ?=)", typed)))


def rules_to_dict(rules: Rules, deck: Deck | None = None) -> dict[str, Any]:
    """The rules that differ from the boxed game's.

    If `deck` is given, a centre of one tile for each colour counts as the boxed rule.
    """
    if deck and rules.centre == deck.rack_size:
        rules = replace(rules, centre=None)
    values = {key: getattr(rules, key) for key in RULE_KEYS}
    return {
        key: [kind.kind for kind in value] if key == "clues" else value
        for key, value in values.items()
        if value != getattr(BOXED_RULES, key)
    }


def describe_rules(rules: Rules) -> list[str]:
    """A sentence for each rule that differs from the box."""
    return list(_sentences(rules))


def _sentences(rules: Rules) -> Iterator[str]:
    if rules.centre:
        yield tr_n("{n} tile starts face up.", "{n} tiles start face up.", rules.centre)
    elif rules.centre == 0:
        yield tr("No tile starts face up.")
    if rules.draw == "blind":
        yield tr("Draws are blind: there is no choice of colour.")
    if rules.clues != BOXED_RULES.clues:
        yield tr("The clues are: {kinds}.", kinds=listed(words_of(k).name for k in rules.clues))
    if rules.opening == NONE:
        yield tr("The first turn is a draw alone, with no clue.")
    elif rules.opening != ANY:
        kind = words_of(rules.kinds[rules.opening]).name
        yield tr("The first turn may only ask: {kind}.", kind=kind)
    if rules.equal_turns:
        yield tr(
            "After a right guess the round is finished, and all who guess right share the win."
        )
    if rules.guesses > 1:
        yield tr("A player is out after {n} wrong guesses.", n=rules.guesses)


def centre_rule(rules: Rules, deck: Deck) -> str:
    """What a centre must be, as the cause of a refusal."""
    if rules.centre in (None, deck.rack_size):
        return tr("the centre starts with one tile of each colour")
    if not rules.centre:
        return tr("by these rules, no tile starts face up")
    colours = colour_names(rules.centre_colours(deck))
    return tr("by these rules, the centre starts with these colours: {colours}", colours=colours)


def how_to_play(rules: Rules = BOXED_RULES, deck: Deck = BOXED) -> list[str]:
    """For someone who has never played. `describe_rules` has the finer points of house rules."""
    turn = tr(
        "On your turn, draw a tile of any colour into the pool. Then spend one tile of the pool"
        " on a clue."
    )
    if rules.draw == "blind":
        turn = tr("On your turn, draw a tile into the pool. Then spend one tile of it on a clue.")
    guess = tr("You have one guess, at any moment. Right wins; wrong puts you out.")
    if rules.guesses > 1:
        guess = tr("You have {n} guesses, at any moment. A right one wins.", n=rules.guesses)
    clues = [about for kind in rules.kinds_for(deck) if (about := words_of(kind).about)]
    return [
        tr(
            "You have one hidden tile of each colour, standing from the lowest number to the "
            "highest. Everyone can read them but you. Be the first to name them all."
        ),
        tr("No tile that you can see is yours, so cross it off."),
        turn,
        *([joined(clues)] if clues else []),
        guess,
    ]
