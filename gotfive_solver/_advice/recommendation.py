"""The advised move, as data and as a sentence with its reason."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from gotfive_solver._advice.chances import best_chance, estimate, read_chance, waiting_chance
from gotfive_solver._advice.move_reasons import reason_for_clue, reason_for_draw
from gotfive_solver._bots.expert.race import guesses_left
from gotfive_solver._bots.expert.strategy import Expert
from gotfive_solver._bots.position import Position
from gotfive_solver._bots.ratings import ClueRating, DrawRating
from gotfive_solver._game.wording import describe_question
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.rules import ANY
from gotfive_solver._text.message import joined, percent, tr


@dataclass(frozen=True)
class GuessRating:
    """`chance` is exact, and the same for every hand. The other two are estimates."""

    tiles: Hand
    """The lowest hand, or `likeliest` once a guess is recommended."""
    chance: float
    recommended: bool
    waiting_chance: float | None
    """Of winning by playing on."""
    likeliest: Hand
    win_chance: float | None
    """Of `likeliest`, weighed by the opponents' play."""


class Recommendation(NamedTuple):
    move: dict[str, Any]
    summary: str
    reason: str | None = None


def rate_guess(position: Position, expert: Expert) -> GuessRating:
    lowest, chance, advised = position.first_hand(), 1 / position.hands, expert.guess(position)
    rating = GuessRating(advised or lowest, chance, advised is not None, None, lowest, None)
    if (race := expert.race(position)) is None or position.hands == 1:
        return rating
    likeliest = race.likeliest
    weighed = read_chance(race, likeliest)
    return replace(
        rating, waiting_chance=waiting_chance(race), likeliest=likeliest, win_chance=weighed
    )


def advised_draw(position: Position, expert: Expert, draws: list[DrawRating]) -> Recommendation:
    if position.view.rules.draw == "blind":
        summary = tr("Draw any face-down tile.")
        if position.state.turn != position.view.me:
            summary = tr("On your turn, draw any face-down tile.")
        return Recommendation({"type": "draw", "colour": ANY}, summary)
    colour = expert.draw(position)
    summary = tr("Draw {colour}.", colour=colour_name(colour))
    if position.state.turn != position.view.me:
        summary = tr("On your turn, draw {colour}.", colour=colour_name(colour))
    race, draw = expert.race(position), next(draw for draw in draws if draw.colour == colour)
    reason = reason_for_draw(race, draw, draws) if race else tr("No other move tells you more.")
    return Recommendation({"type": "draw", "colour": colour}, summary, reason)


def advised_clue(position: Position, expert: Expert, clues: list[ClueRating]) -> Recommendation:
    clue = clues[0]
    reason: str | None = (
        None if position.missing.pool_in_doubt else tr("No other move tells you more.")
    )
    if clue.win_chance is not None and (race := expert.race(position)):
        question = expert.ask(position)
        clue = next(clue for clue in clues if clue.question == question)
        reason = reason_for_clue(race, clue, clues)
    words = describe_question(position.view.rack.colours, clue.question)
    return Recommendation(clue.to_dict(), tr("Ask for {question}.", question=words), reason)


def advised_guess(position: Position, expert: Expert, guess: GuessRating) -> Recommendation:
    move = {"type": "guess", "tiles": list(guess.tiles)}
    hand, chance = joined(guess.tiles), percent(1, position.hands)
    if position.hands == 1:
        return Recommendation(move, tr("Guess now: {hand} is the only hand left.", hand=hand))
    if position.state.last_guessers:
        summary = tr(
            "Guess now: it is your last chance. {hand} has {chance}.", hand=hand, chance=chance
        )
        return Recommendation(move, summary)
    if position.hands <= (tries := guesses_left(position)):
        reason = tr("You have a guess for each of the {n} hands.", n=position.hands)
        return Recommendation(move, tr("Guess {hand} now.", hand=hand), reason)
    if not (guess.recommended and (race := expert.race(position))):
        summary = tr(
            "Nothing is left to draw or ask. {hand} has {chance}.", hand=hand, chance=chance
        )
        return Recommendation(move, summary)
    exact = tr(
        "It is one of {n} hands, so its chance is {chance}.", n=position.hands, chance=chance
    )
    values = {"chance": estimate(best_chance(race)), "waiting": estimate(waiting_chance(race))}
    reading = tr(
        "The opponents' play suggests about {chance}, against about {waiting} if you wait.",
        **values,
    )
    if tries > 1:
        reading = tr(
            "With your {n} guesses, the opponents' play suggests about {chance}, against about "
            "{waiting} if you wait.",
            n=tries,
            **values,
        )
    return Recommendation(move, tr("Gamble now on {hand}.", hand=hand), joined([exact, reading]))
