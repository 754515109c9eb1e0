"""The strongest strategy: it makes the move after which its chance to win is highest."""

from __future__ import annotations

from gotfive_solver._bots.baselines import GREEDY, Strategy
from gotfive_solver._bots.expert.race import MOST_HANDS_TO_GAMBLE, Race, can_race, guesses_left
from gotfive_solver._bots.expert.race_model import RaceModel
from gotfive_solver._bots.position import Position
from gotfive_solver._bots.ratings import question_bits
from gotfive_solver._engines.batch_counter import Floats, first_best
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Question


class Expert:
    """Chooses draws, questions and guesses by the chances that a `RaceModel` estimates."""

    def __init__(self, model: RaceModel) -> None:
        self.model = model
        self._last: Race | None = None

    @property
    def strategy(self) -> Strategy:
        return Strategy(self.draw, self.ask, self.guess, self.rate)

    def race(self, position: Position) -> Race | None:
        """None where there is no estimate. The expert then plays as `greedy`."""
        if self._last is None or self._last.position is not position:
            self._last = Race(position, self.model) if can_race(position) else None
        return self._last

    def guess(self, position: Position) -> Hand | None:
        is_last_chance = position.view.me in position.state.last_guessers
        if position.hands <= max(guesses_left(position), 1) or is_last_chance:
            return position.first_hand()
        race = self.race(position) if position.hands <= MOST_HANDS_TO_GAMBLE else None
        return race.likeliest if race and race.guesses_now else None

    def rate(self, position: Position) -> Floats:
        race = self.race(position)
        return question_bits(position) if race is None else race.after_questions

    def ask(self, position: Position) -> Question:
        return position.question(first_best(self.rate(position)))

    def draw(self, position: Position) -> str:
        if (race := self.race(position)) is None:
            return GREEDY.draw(position)
        return position.colours_left[first_best(race.after_draws)]
