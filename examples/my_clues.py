"""Two kinds of clue that are not in the box. docs/guides/own-clues.md shows how to use them."""

from dataclasses import dataclass

from gotfive_solver import Question


@dataclass(frozen=True)
class Near(Question):
    kind = "near"
    asks = {
        "en": "How many of my tiles are within 10 of {tile}?",
        "fr": "Combien de mes tuiles sont à 10 ou moins de {tile} ?",
    }

    def answer(self, deck, hand):
        return sum(abs(number - self.tile) <= 10 for number in hand)


@dataclass(frozen=True)
class Parity(Question):
    kind = "parity"
    asks = {
        "en": "Are this tile and {tile} both odd, or both even?",
        "fr": "Cette tuile et {tile} ont-elles la même parité ?",
    }

    slot: int

    def answer(self, deck, hand):
        return hand[self.slot - 1] % 2 == self.tile % 2
