"""Rating each of a player's moves for a review: its chance to win, beside the best move's."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from gotfive_solver._advice.chances import (
    NEAR_TIE,
    Choice,
    best_chance,
    draw_chances,
    exact_chance,
    expert_against,
    in_points,
    question_chances,
    read_chance,
    waiting_chance,
)
from gotfive_solver._advice.move_reasons import why_better
from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._bots.expert.race import Race, guesses_left
from gotfive_solver._bots.expert.race_model import CLEAR_MISTAKE
from gotfive_solver._bots.expert.strategy import Expert
from gotfive_solver._bots.opponent_knowledge import yet_to_guess
from gotfive_solver._bots.position import Position
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Clue, Draw, Event, Guess, answer_of, event_pointer
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View, first_events
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Question
from gotfive_solver._text.json_values import json_of

MoveKind: TypeAlias = Literal["draw", "clue", "guess", "pass"]
Grade: TypeAlias = Literal["slight", "costly", "mistake"]
_GRADES: dict[Grade, int] = {"mistake": round(100 * CLEAR_MISTAKE), "costly": 5, "slight": 1}
"""For each grade, the fewest percentage points of the chance to win that a move gives away."""

# An estimate costs a sweep of the deck and one of the record. A real game is well within both.
_TILE_BUDGET = 9_000
_EVENT_BUDGET = 40_000


@dataclass(frozen=True)
class Move:
    """One of the player's moves and the best move at that moment, each with its chance to win.

    `index` is the move's event. A move of the kind `pass` is a chance to guess that was let go,
    just after that event. Where there is no estimate, `best` is the same as `played`.
    """

    index: int
    kind: MoveKind
    played: Choice
    best: Choice
    win_chance: float | None = None
    best_win_chance: float | None = None
    exact_chances: tuple[float | None, float | None] = (None, None)
    """The exact chances of `played` and `best`, where they are guesses, by the count of hands."""
    reason: str | None = None
    """Why `best` is better, for a weak move."""
    choices: tuple[Choice, ...] = field(default=(), repr=False)
    """The draws or questions that were open. With none, the move can't be tried again."""
    follows: Event | None = field(default=None, repr=False)
    """For a pass, the event at `index`."""

    @property
    def event(self) -> str:
        return event_pointer(self.index)

    @property
    def cost(self) -> float:
        return (self.best_win_chance or 0) - (self.win_chance or 0)

    @property
    def points_lost(self) -> int:
        """Between the two percentages that are shown, so that the grade agrees with them."""
        return in_points(self.best_win_chance or 0) - in_points(self.win_chance or 0)

    @property
    def is_weak(self) -> bool:
        return self.cost >= NEAR_TIE and self.points_lost > 0

    @property
    def grade(self) -> Grade | None:
        grades = (grade for grade, least in _GRADES.items() if self.points_lost >= least)
        return next(grades) if self.is_weak else None

    def to_dict(self) -> dict[str, Any]:
        best = None if self.win_chance is None else _choice_to_dict(self.best)
        return json_of(self, "event kind win_chance best_win_chance reason") | {"best": best}


class RatedGame(NamedTuple):
    """A player's rated moves, with their chance to win and the round at each point of the game."""

    moves: tuple[Move, ...]
    passes: tuple[Move, ...]
    """The advised guesses that weren't made. Between two moves, only the costliest is kept."""
    chances: tuple[float | None, ...]
    """The chance to win after 0, 1, 2, ... events."""
    rounds: tuple[int, ...]


def rate_game(view: View, expert: Expert, trusted: int) -> RatedGame:
    """Only positions after fewer than `trusted` events are estimated."""
    events = view.events
    budget = min(_TILE_BUDGET // len(view.deck.tiles), _EVENT_BUDGET // (len(events) + 1))
    moves: list[Move] = []
    passes: dict[int, Move] = {}
    chances: list[float | None] = []
    rounds: list[int] = []
    state = GameState(view)
    for index, event in enumerate([*events, None]):
        race = None
        if len(events) - budget <= index < trusted:
            race = expert.race(Position(first_events(view, index)))
        chances.append(_outcome(state) if race is None else best_chance(race))
        if event is None:
            break
        if event.player == view.me and (choice := _choice_in(view, event)):
            moves.append(rated(expert, race, index, choice))
        elif race and index and _had_the_chance(race, event) and expert.guess(race.position):
            let_go = replace(rated(expert, race, index - 1, None), follows=events[index - 1])
            passes[len(moves)] = max(passes.get(len(moves), let_go), let_go, key=lambda m: m.cost)
        # A guess just before one's own draw belongs to the round that the draw would begin.
        opens = state.is_between_rounds and isinstance(event, Guess) and event.player == state.turn
        state.follow(event)
        rounds.append(max(state.rounds + opens, 1, *rounds[-1:]))
    return RatedGame(tuple(moves), tuple(passes.values()), tuple(chances), tuple(rounds))


def rate_move(
    game: Game, index: int, choice: Choice, player: str | None = None, *, against: str | None = None
) -> Move:
    """Another move in the place of the event at `index`, or in a pass's place just before it."""
    expert = expert_against(against)
    position = Position(consistent_view(game, player, index)[0])
    return rated(expert, expert.race(position), index, choice)


def rated(expert: Expert, race: Race | None, index: int, choice: Choice) -> Move:
    kind = _kind_of(choice)
    if race is None or (chance := _chance_of(race, choice)) is None:
        return Move(index, kind, choice, choice)
    best_win_chance = max(best_chance(race), chance)
    best = _best(expert, race.position)
    if best_win_chance - chance < 1e-9:
        best, chance = choice, best_win_chance
    exact = [
        exact_chance(race.position, c) if isinstance(c, tuple) else None for c in (choice, best)
    ]
    chances = chance, best_win_chance, (exact[0], exact[1])
    move = Move(index, kind, choice, best, *chances, choices=_choices(race.position.state, kind))
    return replace(move, reason=why_better(race, best, choice)) if move.is_weak else move


def _choices(state: GameState, kind: MoveKind) -> tuple[Choice, ...]:
    """A guess on the player's own turn took the place of that turn's draw or clue."""
    is_on_turn = kind == "guess" and state.turn == state.game.me
    if kind == "clue" or (is_on_turn and state.phase == "ask"):
        return tuple(state.questions)
    is_drawing = kind == "draw" or (is_on_turn and state.phase == "draw")
    return state.drawable if is_drawing and state.rules.draw == "chosen" else ()


def _best(expert: Expert, position: Position) -> Choice:
    if hand := expert.guess(position):
        return hand
    if position.must_ask:
        return expert.ask(position)
    is_my_turn = position.must_draw or not position.view.events
    has_choice = position.colours_left and position.view.rules.draw == "chosen"
    return expert.draw(position) if is_my_turn and has_choice else None


def _chance_of(race: Race, choice: Choice) -> float | None:
    match choice:
        case str():
            return draw_chances(race).get(choice)
        case Question():
            return question_chances(race).get(choice)
        case None:
            return waiting_chance(race)
    return _of_guess(race, tuple(sorted(choice)))


def _of_guess(race: Race, hand: Hand) -> float | None:
    """The model knows nothing of playing on after a wrong guess, so a spare one has no estimate."""
    is_spare = guesses_left(race.position) > 1 and race.position.hands > 1
    return None if is_spare else read_chance(race, hand)


def _choice_in(view: View, event: Event) -> Choice:
    match event:
        case Draw() if view.rules.draw == "chosen":
            return view.deck.colour[event.tile]
        case Clue():
            return event.question
        case Guess():
            return tuple(sorted(event.tiles))
    return None


def _kind_of(choice: Choice) -> MoveKind:
    if choice is None:
        return "pass"
    return "draw" if isinstance(choice, str) else "guess" if isinstance(choice, tuple) else "clue"


def _choice_to_dict(choice: Choice) -> Mapping[str, object]:
    if isinstance(choice, Question):
        return choice.to_dict()
    if isinstance(choice, tuple):
        return {"type": "guess", "tiles": list(choice)}
    return {"type": "wait"} if choice is None else {"type": "draw", "colour": choice}


def _had_the_chance(race: Race, following: Event) -> bool:
    """Whether the player had a fair chance to guess. The middle of another's turn isn't one."""
    state = race.position.state
    if state.has_drawn and state.turn != state.game.me:
        return False
    if isinstance(following, Guess):  # A wrong one takes nobody's chance away.
        view = race.position.view
        return bool(answer_of(view, following)) and following.player in yet_to_guess(view)
    return isinstance(following, Draw | Clue)


def _outcome(state: GameState) -> float | None:
    me = state.game.me
    return None if state.may_guess(me) else float(me in state.winners)
