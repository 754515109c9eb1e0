"""Advice and reviews, on a terminal."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from gotfive_solver._advice.advice import Advice
from gotfive_solver._advice.review import Habits, Review
from gotfive_solver._cli.screen import Screen
from gotfive_solver._present.advice import advice_sections
from gotfive_solver._present.layout import Section
from gotfive_solver._present.review import (
    habits_sections,
    review_headline,
    review_notes,
    review_sections,
)
from gotfive_solver._text.message import tr


def show_advice(
    screen: Screen, advice: Advice, colours: tuple[str, ...], told: Collection[str] = ()
) -> None:
    """`told` has the caveats that the reader has seen already."""
    screen.say(advice.summary, "bold green")
    if advice.reason:
        screen.say(advice.reason)
    notes = [note for note in advice.notes if note not in told]
    _show_rest(screen, notes, advice_sections(advice, colours))


def show_review(screen: Screen, review: Review, *, shows_best: bool = True) -> None:
    screen.say(tr("Review: {name}", name=review.player), "bold")
    screen.say(review_headline(review, shows_best=shows_best), "bold green")
    _show_rest(screen, review_notes(review), review_sections(review, shows_best=shows_best))


def show_habits(screen: Screen, habits: Habits) -> None:
    screen.sections(habits_sections(habits))


def _show_rest(screen: Screen, notes: Sequence[str], sections: list[Section]) -> None:
    for note in notes:
        screen.say(note, "yellow")
    screen.sections(sections)
