"""The ways to set up a game, and a few of them that hold every pair of choices."""

from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

from gotfive_solver import Question, Rules, parse_deck
from gotfive_solver._rules.deck import BOXED
from gotfive_solver._rules.questions import Value


@dataclass(frozen=True)
class Near(Question):
    """The tests add it to the package by the manual's steps."""

    kind = "near"
    answer_type = Value.COUNT

    def answer(self, deck, hand):
        return sum(abs(number - self.tile) <= 10 for number in hand)


_PLAIN_TILES = [{"number": n, "colour": ("sun", "moon", "star")[n % 3]} for n in range(1, 25)]
_DECKS = {"boxed": BOXED, "no points": parse_deck({"tiles": _PLAIN_TILES})}
_HOUSE_RULES = {
    "boxed": {},
    "no centre": {"centre": 0},
    "small centre": {"centre": 2},
    "blind": {"draw": "blind"},
    "no opening": {"opening": "none"},
    "one opening": {},
    "equal turns": {"equal_turns": True},
    "two guesses": {"guesses": 2},
}


class Setting(NamedTuple):
    mode: str
    house_rule: str
    kinds: str
    level: str
    deck_name: str

    @property
    def deck(self):
        return _DECKS[self.deck_name]

    @property
    def rules(self):
        kinds = self.kinds.split("+")
        opening = {"opening": kinds[0]} if self.house_rule == "one opening" else {}
        return Rules(clues=kinds, **opening, **_HOUSE_RULES[self.house_rule])


CHOICES = Setting(
    ("solo", "light", "shared", "practice", "puzzle"),
    tuple(_HOUSE_RULES),
    ("interval+points", "higher", "higher+count", "near+points"),
    ("everything", "hints", "none"),
    tuple(_DECKS),
)


def pairs_in(setting):
    return set(combinations(enumerate(setting), 2))


def covering_all_pairs():
    """Takes the setting with the most pairs that are still missing, until none is."""
    candidates = {Setting(*choice): pairs_in(choice) for choice in product(*CHOICES)}
    missing, chosen = set().union(*candidates.values()), []
    while missing:
        chosen.append(max(candidates, key=lambda setting: len(candidates[setting] & missing)))
        missing -= candidates[chosen[-1]]
    return chosen
