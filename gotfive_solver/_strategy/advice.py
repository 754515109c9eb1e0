"""What to do now, with the figures behind it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._record.colours import colour_name
from gotfive_solver._record.game import Game
from gotfive_solver._record.record import Draw
from gotfive_solver._record.turns import ending
from gotfive_solver._record.wording import describe_question
from gotfive_solver._rules.deck import Hand
from gotfive_solver._strategy.expert import MOST_HANDS_TO_GAMBLE, Expert, can_race, outlook
from gotfive_solver._strategy.opponents import Closeness, closeness
from gotfive_solver._strategy.position import Position
from gotfive_solver._strategy.race_model import fitted_model
from gotfive_solver._strategy.ratings import ClueRating, DrawRating, rate_clues, rate_draws
from gotfive_solver._text.message import figure, joined, listed, percent, tr, tr_n

Phase = Literal["draw", "clue"]


@dataclass(frozen=True)
class GuessRating:
    """`chance` is exact. `waiting_chance`, of winning by playing on, is a fitted estimate."""

    tiles: Hand
    chance: float
    recommended: bool
    waiting_chance: float | None


@dataclass(frozen=True)
class Advice:
    """`summary` is `move` in a sentence; `notes` say what the record lacks for fuller advice."""

    player: str
    phase: Phase
    hands: int
    clues: tuple[ClueRating, ...]
    draws: tuple[DrawRating, ...]
    opponents: tuple[Closeness, ...]
    guess: GuessRating
    move: dict[str, Any]
    summary: str
    notes: tuple[str, ...]
    is_moot: bool
    """The game is over for this player."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "phase": self.phase,
            "hands": self.hands,
            "clues": [clue.to_dict() for clue in self.clues],
            "draws": [asdict(draw) for draw in self.draws],
            "opponents": [opponent.to_dict() for opponent in self.opponents],
            "guess": {**asdict(self.guess), "tiles": list(self.guess.tiles)},
            "move": self.move,
            "summary": self.summary,
            "notes": list(self.notes),
        }


def advise(game: Game, player: str | None = None, *, after: int | None = None) -> Advice:
    """What the `expert` strategy would do in a player's place, and the ranked alternatives."""
    view, knowledge = consistent_view(game, player, after)
    position = Position(view)
    last = view.events[-1] if view.events else None
    phase: Phase = "clue" if isinstance(last, Draw) and last.player == view.me else "draw"
    clues = rate_clues(knowledge, position.standing.pool)
    draws = rate_draws(position) if phase == "draw" else []
    opponents = closeness(position)
    expert = Expert(fitted_model())
    guess = _guess(position, expert)
    move, summary = _move(position, expert, guess, clues, draws)
    over = ending(position.standing, view.me)
    return Advice(
        view.me,
        phase,
        position.hands,
        tuple(clues),
        tuple(draws),
        tuple(opponents or ()),
        guess,
        move,
        over or summary,
        tuple(_notes(position, opponents)),
        over is not None,
    )


def _guess(position: Position, expert: Expert) -> GuessRating:
    tiles, waiting = position.first_hand(), None
    if can_race(position) and 1 < position.hands <= MOST_HANDS_TO_GAMBLE:
        now = outlook(position)
        tiles, waiting = now.best_guess, now.chance_by_waiting(expert.model)
    return GuessRating(tiles, 1 / position.hands, expert.guess(position) is not None, waiting)


def _move(
    position: Position,
    expert: Expert,
    guess: GuessRating,
    clues: list[ClueRating],
    draws: list[DrawRating],
) -> tuple[dict[str, Any], str]:
    if draws and not guess.recommended:
        colour = expert.draw(position)
        summary = tr("Draw {colour}.", colour=colour_name(colour))
        if position.standing.turn != position.view.me:
            summary = tr("On your turn, draw {colour}.", colour=colour_name(colour))
        return {"type": "draw", "colour": colour}, summary
    if clues and not guess.recommended:
        question = expert.ask(position)
        clue = next(clue for clue in clues if clue.question == question)
        return clue.to_dict(), tr_n(
            "Ask for {question}: about {n} hand left, {worst} at worst.",
            "Ask for {question}: about {n} hands left, {worst} at worst.",
            round(clue.expected_hands),
            question=describe_question(position.view.rack.colours, question),
            worst=figure(clue.worst_hands),
        )
    return {"type": "guess", "tiles": list(guess.tiles)}, _guess_summary(position, guess)


def _guess_summary(position: Position, guess: GuessRating) -> str:
    hand, chance = joined(guess.tiles), percent(1, position.hands)
    if position.hands == 1:
        return tr("Guess now: {hand} is the only hand left.", hand=hand)
    if guess.waiting_chance is None:
        return tr("Nothing is left to draw or ask. {hand} has {chance}.", hand=hand, chance=chance)
    return tr(
        "Guess now: {hand} has {chance}, against about {waiting} if you wait.",
        hand=hand,
        chance=chance,
        waiting=percent(guess.waiting_chance),
    )


def _notes(position: Position, opponents: list[Closeness] | None) -> Iterator[str]:
    view = position.view
    if not view.centre:
        yield tr("The centre isn't recorded, so the pool may have tiles that are not rated here.")
    if not view.opponents:
        yield tr("No opponent is recorded, so the race is not weighed and no gamble is advised.")
    if missing := [name for name in view.unrecorded if name not in position.standing.out]:
        yield tr("Without the tiles of {names}, the race leaves them out.", names=listed(missing))
    if opponents is None:
        yield tr("You have too many hands left to tell how close the opponents are.")
