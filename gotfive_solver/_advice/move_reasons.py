"""Wording the reason why a move is advised, or why it is better than the move that was played.

Advice compares its move with the most informative one. A reason always says what the player
learns. It names an opponent only after a test: if both moves helped the opponents equally, the
advised move would lose at least half its lead.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeAlias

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
from gotfive_solver._game.wording import describe_question
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.questions import Question
from gotfive_solver._text.languages import plainly
from gotfive_solver._text.message import figure, joined, percent, tr

_WORTH_SAYING = 0.05
_FEW_HANDS = 10
_CLEAR_RATIO = 1.2
"""Counts of hands that are closer than this would convince nobody, so a reason leaves them out."""

Rating: TypeAlias = ClueRating | DrawRating


def reason_for_clue(race: Race, advised: ClueRating, clues: Sequence[ClueRating]) -> str:
    asking = describe_question(race.position.view.rack.colours, clues[0].question)
    richest = plainly(tr('Asking "{question}"', question=asking))
    return _reason(race, advised, clues, richest) or tr("The other questions are about as good.")


def reason_for_draw(race: Race, advised: DrawRating, draws: Sequence[DrawRating]) -> str:
    richest = tr("Drawing {colour}", colour=colour_name(draws[0].colour))
    return _reason(race, advised, draws, richest) or tr("The other colours are about as good.")


def why_better(race: Race, best: Choice, played: Choice) -> str:
    """For a review, in which "it" is the better move. Anyone may be reading, so none is "you"."""
    position = race.position
    if isinstance(played, tuple) and not exact_chance(position, played):
        return tr("The hand that was guessed had been ruled out.")
    if isinstance(best, tuple) and isinstance(played, tuple):
        return tr("The opponents' moves pointed to that hand.")
    if isinstance(best, tuple):
        late = tr("Playing on leaves an opponent time to guess first.")
        gamble = tr("That hand was the best bet then, whether or not it was right.")
        return joined([late, gamble]) if position.hands > 1 else late
    ours, other = _rating_of(position, best), _rating_of(position, played)
    if isinstance(played, tuple):
        early = tr("With {n} hands left, there was time to learn more.", n=figure(position.hands))
        if ours and (hands := _apart(_hands_after(position, ours), position.hands)):
            return joined([early, tr("That turn would have left about {low}.", low=hands["low"])])
        return early
    unexplained = tr("It tells no more at once, but it seems to leave a better position.")
    if not (ours and other):
        return unexplained
    cause = _cause(race, ours, other)
    left, left_by_other = _hands_after(position, ours), _hands_after(position, other)
    if hands := _apart(left, left_by_other, _CLEAR_RATIO if cause else 1):
        gain = tr("It leaves fewer hands this turn: about {low}, not {high}.", **hands)
        return joined(filter(None, [gain, cause]))
    if cause and (hands := _apart(left_by_other, left, _CLEAR_RATIO)):
        loss = tr("That makes up for leaving about {high} hands this turn, not {low}.", **hands)
        return joined([cause, loss])
    return joined([cause, tr("The two moves tell about as much.")]) if cause else unexplained


def _reason(race: Race, advised: Rating, ratings: Sequence[Rating], richest: str) -> str | None:
    """None if any move will do. `ratings` has the most bits first, which `richest` names."""
    chance = advised.win_chance or 0
    leads = [chance - (rating.win_chance or 0) for rating in ratings]
    if len(ratings) > 1 and max(leads) < NEAR_TIE:
        return None
    if ratings[0].bits - advised.bits < 1e-9:
        return tr("No other move tells you more.")
    if leads[0] < NEAR_TIE:
        return tr("{move} would be about as good.", move=richest)
    best = tr("It has the best chance to win: about {chance}.", chance=estimate(chance))
    price = tr("{move} would tell you only a little more.", move=richest)
    fewest, left = (_hands_after(race.position, rating) for rating in (ratings[0], advised))
    if hands := _apart(fewest, left, _CLEAR_RATIO):
        price = tr(
            "{move} would leave you about {low} hands, not {high}, but is less likely to win.",
            move=richest,
            **hands,
        )
    return joined([_cause(race, advised, ratings[0]) or best, price])


def _rating_of(position: Position, choice: Choice) -> Rating | None:
    if isinstance(choice, Question):
        return rate_clue(position.knowledge, choice)
    draws = rate_draws(position) if isinstance(choice, str) else ()
    return next((draw for draw in draws if draw.colour == choice), None)


def _hands_after(position: Position, rating: Rating) -> float:
    """About how many hands are left at the end of the turn."""
    return (
        rating.expected_hands if isinstance(rating, ClueRating) else position.hands / 2**rating.bits
    )


def _cause(race: Race, ours: Rating, other: Rating) -> str | None:
    match ours, other:
        case ClueRating(), ClueRating():
            return _cause_of_clue(race, ours, other)
        case DrawRating(), DrawRating():
            return _cause_of_draw(race, ours, other)
    return None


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
    """The reason that spending this tile keeps it from an opponent, if that hinders them.

    `theirs` has [move, figure] for each opponent: first the other move, then the advised one.
    """
    name = _most_hindered(theirs)
    taken = tr("It takes the {tile} before {name} can use it.", name=name, tile=tile)
    high, low = theirs[name][:, SOLVES_NEXT]
    if high - low >= _WORTH_SAYING:
        effect = tr(
            "{name}'s next clue then has a chance of about {low} to leave one hand, not {high}.",
            name=name,
            high=estimate(high),
            low=estimate(low),
        )
        return joined([taken, effect])
    return _with_hands_left(taken, name, theirs[name])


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
    name = _most_hindered(theirs)
    high, low = theirs[name][:, SOLVED]
    if high - low >= _WORTH_SAYING:
        return tr(
            "It is less likely to turn up the last tile that {name} needs to see: about "
            "{low}, not {high}.",
            name=name,
            high=estimate(high),
            low=estimate(low),
        )
    helps = tr("{name} sees the drawn tile too, and learns less from this colour.", name=name)
    return _with_hands_left(helps, name, theirs[name])


def _most_hindered(theirs: dict[str, Floats]) -> str:
    return max(theirs, key=lambda name: np.subtract(*theirs[name][:, SHARE_NEXT]))


def _with_hands_left(cause: str, name: str, figures: Floats) -> str | None:
    """A cause, if it leaves that opponent more hands, with the counts if they differ clearly."""
    with_other, with_advised = map(float, 2 ** (LOG_SCALE * figures[:, LOG_HANDS_NEXT]))
    if hands := _apart(with_other, with_advised, _CLEAR_RATIO):
        effect = tr(
            "After one more clue, {name} should have about {high} hands left, not {low}.",
            name=name,
            **hands,
        )
        return joined([cause, effect])
    return cause if _apart(with_other, with_advised) else None


def _apart(low: float, high: float, ratio: float = 1) -> Mapping[str, str] | None:
    """Two counts of hands in words, if `high` is over `ratio` times `low` once rounded."""
    decimals = int(low < _FEW_HANDS or round(low) == round(high))
    low, high = round(low, decimals), round(high, decimals)
    words = {"low": figure(low, decimals), "high": figure(high, decimals)}
    return words if high > ratio * low else None


def _solves_more(low: float, high: float) -> str:
    return tr(
        "It is likelier to leave just one hand this turn: {high}, not {low}.",
        low=percent(round(low, 9)),
        high=percent(round(high, 9)),
    )


def _chance_of_few(position: Position, question: Question) -> float:
    return sum(n for n in answer_groups(position.knowledge, question) if n <= 2) / position.hands
