"""Wording the reason why a move is advised, or why it is better than the move that was played.

Advice compares its move with the most informative one. A reason blames an opponent only after a
test: if both moves helped the opponents equally, the advised move would lose at least half its
lead.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from gotfive_solver._advice.chances import NEAR_TIE, Choice, estimate, exact_chance
from gotfive_solver._bots.expert.progress import (
    I_SOLVE,
    LOG_HANDS_NEXT,
    LOG_SCALE,
    SHARE_NEXT,
    SOLVED,
    SOLVES_NEXT,
)
from gotfive_solver._bots.expert.race import Race
from gotfive_solver._bots.position import Position
from gotfive_solver._bots.ratings import (
    ClueRating,
    DrawRating,
    answer_groups,
    rate_clue,
    rate_draws,
)
from gotfive_solver._engines.batch_counter import Floats
from gotfive_solver._rules.questions import Question
from gotfive_solver._text.message import figure, joined, percent, tr

_WORTH_SAYING = 0.05
_FEW_HANDS = 10

Rating = TypeVar("Rating", ClueRating, DrawRating)


def reason_for_clue(race: Race, advised: ClueRating, clues: Sequence[ClueRating]) -> str:
    any_will_do = tr("The other questions are about as good.")
    return _reason(advised, clues, any_will_do, partial(_cause_of_clue, race, advised))


def reason_for_draw(race: Race, advised: DrawRating, draws: Sequence[DrawRating]) -> str:
    any_will_do = tr("The other colours are about as good.")
    return _reason(advised, draws, any_will_do, partial(_cause_of_draw, race, advised))


def why_better(race: Race, best: Choice, played: Choice) -> str:
    """For a review, in which "it" is the better move. Anyone may be reading, so none is "you"."""
    position = race.position
    if isinstance(played, tuple) and not exact_chance(position, played):
        return tr("The hand that was guessed had been ruled out.")
    if isinstance(best, tuple) and isinstance(played, tuple):
        return tr("The opponents' moves pointed to that hand.")
    if isinstance(played, tuple):
        return tr("With {n} hands left, there was time to learn more.", n=figure(position.hands))
    if isinstance(best, tuple):
        late = tr("Playing on leaves an opponent time to guess first.")
        gamble = tr("That hand was the best bet then, and may not be the real one.")
        return joined([late, gamble]) if position.hands > 1 else late
    cause, hands = None, [0.0, 0.0]
    if isinstance(best, Question) and isinstance(played, Question):
        clues = [rate_clue(position.knowledge, question) for question in (best, played)]
        cause, hands = _cause_of_clue(race, *clues), [clue.expected_hands for clue in clues]
    elif isinstance(best, str) and isinstance(played, str):
        by_colour = {draw.colour: draw for draw in rate_draws(position)}
        draws = by_colour[best], by_colour[played]
        cause, hands = _cause_of_draw(race, *draws), [position.hands / 2**d.bits for d in draws]
    if not cause and round(hands[0], 1) < round(hands[1], 1):
        is_fine = hands[0] < _FEW_HANDS or round(hands[0]) == round(hands[1])
        low, high = (figure(count, 1) if is_fine else figure(round(count)) for count in hands)
        cause = tr("It leaves fewer hands this turn: about {low}, not {high}.", low=low, high=high)
    return cause or tr("It tells no more at once, but it seems to leave a better position.")


def _reason(
    advised: Rating,
    ratings: Sequence[Rating],
    any_will_do: str,
    cause: Callable[[Rating], str | None],
) -> str:
    """`ratings` has the most bits first."""
    chance, richest = advised.win_chance or 0, ratings[0]
    leads = [chance - (rating.win_chance or 0) for rating in ratings]
    if len(ratings) > 1 and max(leads) < NEAR_TIE:
        return any_will_do
    if richest.bits - advised.bits < 1e-9:
        return tr("No other move tells you more.")
    if leads[0] < NEAR_TIE:
        return tr(
            "No move gives you a better chance to win, not even one that would teach you more."
        )
    best = tr("It has the best chance to win: about {chance}.", chance=estimate(chance))
    return cause(richest) or best


def _cause_of_clue(race: Race, advised: ClueRating, richest: ClueRating) -> str | None:
    position = race.position
    ours, other = (
        divmod(position.state.questions.index(clue.question), position.batch.questions)
        for clue in (advised, richest)
    )
    real, alike = race.after_questions, race.after_questions_hiding(ours[0])
    if alike[ours] - alike[other] <= (real[ours] - real[other]) / 2:
        theirs = {name: figures[[other[0], ours[0]]] for name, figures in race.theirs.items()}
        if found := _threat(theirs, advised.question.tile):
            return found
    if advised.solve_chance - richest.solve_chance >= _WORTH_SAYING:
        return _solves_more(richest.solve_chance, advised.solve_chance)
    few, fewer = (_chance_of_few(position, clue.question) for clue in (advised, richest))
    if few - fewer >= _WORTH_SAYING:
        return tr(
            "It is likelier to leave one or two hands: {high}, not {low}.",
            low=percent(fewer),
            high=percent(few),
        )
    return None


def _threat(theirs: dict[str, Floats], tile: int) -> str | None:
    """The reason that spending this tile keeps it from an opponent, if that matters enough.

    `theirs` has [move, figure] for each opponent: first the other move, then the advised one.
    """
    name = max(theirs, key=lambda name: np.subtract(*theirs[name][:, SHARE_NEXT]))
    high, low = theirs[name][:, SOLVES_NEXT]
    if high - low >= _WORTH_SAYING:
        return tr(
            "That move takes the {tile} before {name} can use it. Their chance to find their "
            "tiles with their next clue falls from about {high} to {low}.",
            name=name,
            tile=tile,
            high=estimate(high),
            low=estimate(low),
        )
    if hands := _told_apart(theirs[name][:, LOG_HANDS_NEXT]):
        return tr(
            "That move takes the {tile} before {name} can use it. After their next clue, they "
            "should have about {high} hands left instead of {low}.",
            name=name,
            tile=tile,
            **hands,
        )
    return None


def _cause_of_draw(race: Race, advised: DrawRating, richest: DrawRating) -> str | None:
    drawn, colours = race.drawn, race.position.colours_left
    pair = [colours.index(richest.colour), colours.index(advised.colour)]
    theirs = [np.tensordot(drawn.chances[pair], figures, 1) for figures in drawn.theirs]
    same = [np.repeat(figures[1:], len(drawn.mine.hands), 0) for figures in theirs]
    real, alike = race.after_draws[pair], race.value_of(drawn._replace(theirs=same))[pair]
    if alike[1] - alike[0] <= (real[1] - real[0]) / 2:
        whole = {r.name: figures[:, -1] for r, figures in zip(race.opponents, theirs, strict=True)}
        if found := _gift(whole):
            return found
    low, high = drawn.chances[pair] @ drawn.mine.figures[:, I_SOLVE]
    return _solves_more(low, high) if high - low >= _WORTH_SAYING else None


def _gift(theirs: dict[str, Floats]) -> str | None:
    name = max(theirs, key=lambda name: np.subtract(*theirs[name][:, SHARE_NEXT]))
    high, low = theirs[name][:, SOLVED]
    if high - low >= _WORTH_SAYING:
        return tr(
            "It is less likely to turn up the last tile that {name} needs to see: about "
            "{low}, not {high}.",
            name=name,
            high=estimate(high),
            low=estimate(low),
        )
    if hands := _told_apart(theirs[name][:, LOG_HANDS_NEXT]):
        return tr(
            "It helps {name} less. After their next clue, they should have about {high} hands"
            " left instead of {low}.",
            name=name,
            **hands,
        )
    return None


def _told_apart(logs: Floats) -> dict[str, str] | None:
    """The two counts of hands in words, or None unless the first is lower after rounding."""
    decimals = int(2 ** (LOG_SCALE * logs[1]) < 10)
    low, high = (round(float(2 ** (LOG_SCALE * log)), decimals) for log in logs)
    return {"low": figure(low, decimals), "high": figure(high, decimals)} if low < high else None


def _solves_more(low: float, high: float) -> str:
    return tr(
        "It is likelier to leave just one hand this turn: {high}, not {low}.",
        low=percent(round(low, 9)),
        high=percent(round(high, 9)),
    )


def _chance_of_few(position: Position, question: Question) -> float:
    return sum(n for n in answer_groups(position.knowledge, question) if n <= 2) / position.hands
