"""Reading the form of house rules, for a new game or for one in progress."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from gotfive_solver._errors import InvalidInput
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.rule_words import RULE_KEYS, rules_from
from gotfive_solver._rules.rules import Rules
from gotfive_solver._text.message import labelled, tr

RULE_LABELS = {
    "centre": tr("Tiles in the starting pool"),
    "draw": tr("Draws"),
    "clues": tr("Clues"),
    "opening": tr("The first turn may ask"),
    "guesses": tr("Wrong guesses that put a player out"),
    "equal_turns": tr("Equal turns"),
}
"""Each rule's label on the form. Errors name a rule by the same label."""


def rules_in_form(sent: Mapping[str, object], shown: Rules, deck: Deck, players: int) -> Rules:
    """The form sends every rule, but for boxes that are not ticked and a blank centre.

    `shown` is the rules that the form started from, which may have a user's own kinds of clue.
    """
    given = {key: sent[key] for key in RULE_KEYS if sent.get(key) not in (None, "")}
    try:
        rules = rules_from({"clues": [], **given}, Rules(clues=shown.clues))
        rules.check(deck, players)
    except InvalidInput as error:
        raise InvalidInput(labelled(RULE_LABELS[error.path.split("/")[2]], error.cause)) from None
    return replace(rules, centre=None) if rules.centre == deck.rack_size else rules
