"""A user's kind of clue, made from public names alone."""

from dataclasses import dataclass

from gotfive_solver import Count, Higher, Interval, Points, Question, Rules


@dataclass(frozen=True)
class Total(Question):
    kind = "total"

    def answer(self, deck, hand):
        return sum(hand) > len(hand) * self.tile


EVERY_KIND = Rules(clues=(Interval, Points, Higher, Count, Total))
