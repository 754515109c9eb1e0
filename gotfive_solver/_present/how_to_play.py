"""The rules, for someone who has never played."""

from __future__ import annotations

from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._text.message import joined, tr


def how_to_play(rules: Rules = BOXED_RULES, deck: Deck = BOXED) -> list[str]:
    """True of any game. `describe_rules` has the finer points of its house rules."""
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
