"""Building a walkthrough: a deduction as steps that a player can follow with a pencil."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.minimal_sets import shrink, wrong_guesses
from gotfive_solver._analysis.steps import (
    Argument,
    HandOut,
    InSight,
    Moved,
    Narrowed,
    OneHand,
    OnlyHands,
    Pencilled,
    Refuted,
    Remainder,
    Squeezed,
    Step,
    Supposed,
)
from gotfive_solver._engines.choose_engine import load_engine
from gotfive_solver._engines.counter import count_fitting, hands_of, list_hands
from gotfive_solver._engines.counting import Counted, Miscount
from gotfive_solver._engines.crossing_off import Squeeze
from gotfive_solver._engines.knowledge import Answered, Guessed, Knowledge, Visible
from gotfive_solver._engines.techniques import Move, Pencil, Supposition, Technique, unfolded
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.view import View
from gotfive_solver._rules.deck import Rack, TileSet
from gotfive_solver._text.message import figure, tr

_ALL_TILES = "visible tiles"


def crossing_off(knowledge: Knowledge, suppose: int | None = None) -> Iterator[Step]:
    """Cross off tiles, then answers, then by each technique in turn, then wrong guesses."""
    rack, allowed = knowledge.rack, knowledge.allowed
    yield from routine_steps(knowledge)
    if suppose is not None:
        allowed &= rack.holding(suppose)
        yield Supposed(suppose)
    pencil = Pencil(rack, knowledge.ties)
    if pencil.settled(allowed):
        moves = tuple(pencil.moves(allowed, is_supposed=suppose is not None, counts_early=True))
    else:
        moves = pencil.shortest_chain(allowed, allowed)
    yield from with_remainder(pencilled(rack, allowed, moves))
    if knowledge.wrong_hands and (hands := dict.fromkeys(hands_of(rack, allowed, knowledge.ties))):
        yield OnlyHands(tuple(hands))
        for fact in knowledge.facts:
            if isinstance(fact, Guessed) and not fact.correct and fact.hand in hands:
                yield HandOut(fact)


def routine_steps(knowledge: Knowledge) -> Iterator[InSight | Narrowed]:
    rack, allowed = knowledge.rack, knowledge.unseen
    for slot, tiles in enumerate(rack.slots):
        if tiles & ~allowed:
            yield InSight(slot, tiles & ~allowed, tiles & allowed)
    for fact in knowledge.facts:
        if isinstance(fact, Answered | Guessed) and (dropped := allowed & ~fact.allowed(rack)):
            allowed &= ~dropped
            yield Narrowed(fact, dropped, allowed)


def pencilled(rack: Rack, allowed: TileSet, moves: Iterable[Move]) -> Iterator[Pencilled]:
    """Moves as steps. Two neighbours that squeeze each other in turn make one step."""

    def pair(move: Move) -> object:
        return {move.slot, move.neighbour} if isinstance(move, Squeeze) else object()

    for _, run in groupby(moves, pair):
        first, *rest = run
        before, allowed = allowed, allowed & ~first.dropped & ~sum(m.dropped for m in rest)
        if isinstance(first, Squeeze):
            yield Squeezed((first, *(m for m in rest if isinstance(m, Squeeze))), allowed)
        elif isinstance(first, Supposition):
            inside = pencilled(rack, before & rack.holding(first.number), first.moves)
            yield Refuted(first, tuple(inside), allowed)
        else:
            yield Moved(first, allowed)


def with_remainder(steps: Iterable[Pencilled]) -> Iterator[Remainder | Pencilled]:
    """The count that the clues only imply is worked out once, just before it is first used."""
    is_said = False
    for step in steps:
        for move in () if isinstance(step, Squeezed) else unfolded([step.move]):
            if isinstance(move, Counted | Miscount) and move.quota.is_remainder and not is_said:
                is_said = True
                yield Remainder(move.quota)
        yield step


def solution_steps(game: Game, player: str | None, after: int | None, engine: str) -> Argument:
    """How the one hand follows. `because` has the answers needed beside the visible tiles."""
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
    # An answer that isn't needed is kept where it spares the player a harder technique.
    others = ~view.deck.set_of(solution or ())
    hardest = hardest_needed(split, others)

    def enough(kept: list[str]) -> bool:
        is_alone = find([*tiles, *kept], other_than=solution) is None
        return is_alone and hardest_needed(split.only([*tiles, *kept]), others) <= hardest

    # Each wrong guess removes its own hand, so they are set aside, and then counted off.
    answers = [
        f.entry for f in facts if isinstance(f, Answered) or (isinstance(f, Guessed) and f.correct)
    ]
    guesses = [] if enough(answers) else wrong_guesses(split, tiles)
    kept = shrink(answers, lambda kept: enough(kept + guesses))
    needed = {*kept, *(wrong_guesses(split, [*tiles, *kept]) if guesses else ())}
    rests_on = [entry for entry in split.by_entry if entry in needed]
    return walk_through(view, knowledge, tuple(rests_on))


def hardest_needed(knowledge: Knowledge, unwanted: TileSet) -> Technique:
    return Pencil(knowledge.rack, knowledge.ties).hardest_needed(knowledge.allowed, unwanted)


def walk_through(view: View, knowledge: Knowledge, answers: tuple[str, ...]) -> Argument:
    """`answers`, with the visible tiles, must leave one hand."""
    used = knowledge.with_answers_of(set(answers))
    (solution,) = list_hands(used, 2)
    return Argument(view, (*crossing_off(used), OneHand(solution)), answers)
