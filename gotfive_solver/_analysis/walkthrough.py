"""How the one hand that is left follows from the record."""

from __future__ import annotations

from dataclasses import replace

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.minimal_sets import shrink, wrong_guesses
from gotfive_solver._analysis.pencil_steps import crossing_off
from gotfive_solver._analysis.steps import Argument, OneHand
from gotfive_solver._engines.choose_engine import load_engine
from gotfive_solver._engines.counter import count_fitting, list_hands
from gotfive_solver._engines.knowledge import Answered, Guessed, Knowledge, Visible
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import View
from gotfive_solver._text.message import figure, tr

_ALL_TILES = "visible tiles"


def solution_steps(game: Game, player: str | None, after: int | None, engine: str) -> Argument:
    """`because` has the answers that are needed beside the visible tiles."""
    view, knowledge = consistent_view(game, player, after, engine=engine)
    if (hands := count_fitting(knowledge)) > 1:
        raise InvalidInput(
            tr(
                "{n} hands still fit, so there is no walkthrough yet; name a number",
                n=figure(hands),
            )
        )
    # A clue's tile stays in sight without its answer, so tiles are put under an entry apart.
    facts = [replace(f, entry=_ALL_TILES) if isinstance(f, Visible) else f for f in knowledge.facts]
    split = Knowledge(view.rack, tuple(facts))
    tiles = [entry for entry in split.by_entry if entry == _ALL_TILES]
    find = load_engine(engine, view.deck).finder(split)
    solution = find(split.by_entry)

    def enough(kept: list[str]) -> bool:
        return find([*tiles, *kept], other_than=solution) is None

    # Each wrong guess removes its own hand, so they are set aside, and then counted off.
    answers = [
        f.entry for f in facts if isinstance(f, Answered) or (isinstance(f, Guessed) and f.correct)
    ]
    guesses = [] if enough(answers) else wrong_guesses(split, tiles)
    kept = shrink(answers, lambda kept: enough(kept + guesses))
    needed = {*kept, *(wrong_guesses(split, [*tiles, *kept]) if guesses else ())}
    rests_on = [entry for entry in split.by_entry if entry in needed]
    return walk_through(view, knowledge, tuple(rests_on))


def walk_through(view: View, knowledge: Knowledge, answers: tuple[str, ...]) -> Argument:
    """`answers`, with the visible tiles, must leave one hand."""
    used = knowledge.with_answers_of(set(answers))
    (solution,) = list_hands(used, 2)
    return Argument(view, (*crossing_off(used), OneHand(solution)), answers)
