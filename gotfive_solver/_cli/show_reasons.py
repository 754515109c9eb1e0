"""Explanations, walkthroughs and errors, on a terminal."""

from __future__ import annotations

from gotfive_solver._analysis.diagnosis import SHOWN_REPAIRS, Contradiction, repair_words
from gotfive_solver._cli.screen import Screen
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._present.explanations import Explanation, Walkthrough
from gotfive_solver._text.message import figure, tr

_MOST_ERRORS = 20


def show_explanation(screen: Screen, explanation: Explanation) -> None:
    if explanation.possible:
        screen.say(explanation.steps[0])
        return
    screen.say(tr("{number} is ruled out.", number=explanation.number), "bold")
    screen.numbered(explanation.steps)


def show_walkthrough(screen: Screen, walkthrough: Walkthrough) -> None:
    screen.say(tr("How {name} gets there", name=walkthrough.player), "bold")
    screen.numbered(walkthrough.steps)
    if not walkthrough.answers:
        screen.heading(tr("The solution rests on the colours and the visible tiles alone."))
        return
    screen.heading(tr("Beside the colours and the visible tiles, the solution rests on:"))
    screen.bullets(walkthrough.answers)
    screen.say(tr("Check these: a misheard answer often leaves one wrong hand."))


def show_contradiction(screen: Screen, contradiction: Contradiction) -> None:
    screen.say(contradiction.message, "bold red")
    screen.bullets(contradiction.clash)
    if contradiction.hint:
        screen.say(contradiction.hint)
    if contradiction.repairs:
        screen.heading(tr("The likeliest slips (nothing has been changed):"))
        screen.numbered([repair_words(r) for r in contradiction.repairs[:SHOWN_REPAIRS]])
    elif contradiction.conflict:
        screen.say(tr("No single correction mends it, so there may be several slips."))


def show_error(screen: Screen, error: GotFiveError) -> None:
    if isinstance(error, Contradiction):
        show_contradiction(screen, error)
        return
    errors = error.errors if isinstance(error, InvalidInput) else (error,)
    for each in errors[:_MOST_ERRORS]:
        # Not wrapped, so that a path or a place can be searched for and copied whole.
        screen.line(screen.styled(tr("Error:"), "bold red"), " ", each.message)
    if isinstance(error, InvalidInput) and error.example:
        screen.heading(error.example[0])
        for line in error.example[1:]:
            screen.line("  ", line)
    if more := len(errors[_MOST_ERRORS:]):
        screen.line(tr("And {n} more; --json lists them all.", n=figure(more)))
