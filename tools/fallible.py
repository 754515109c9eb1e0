"""Simulated opponents with human faults, to which the default advice is fitted.

Each game picks their habits at random, such as overlooking tiles or guessing early. The ranges are
judgement: no people were measured. They are wide on purpose, and include players whose moves reveal
nothing about anyone's rack.
"""

from __future__ import annotations

from random import Random

import numpy as np

from gotfive_solver._bots.baselines import Strategy, guess_when_certain
from gotfive_solver._bots.expert.race_model import HELPED, HELPED_NOTICE, fitted_model
from gotfive_solver._bots.expert.strategy import Expert
from gotfive_solver._bots.position import Position
from gotfive_solver._engines.batch_counter import Floats
from gotfive_solver._engines.counter import count, hands_of
from gotfive_solver._engines.knowledge import Visible, allowed_by
from gotfive_solver._rules.deck import BOXED, Hand, TileSet
from gotfive_solver._rules.questions import Question


class Fallible:
    """One such opponent. The same `habits` seed gives the same habits, as friends may have."""

    def __init__(self, habits: Random, choices: Random) -> None:
        def one_of(*options: tuple[float, float]) -> float:
            """Picks a value at random. Each option is a share of the players, and their value."""
            shares, values = zip(*options, strict=True)
            return float(habits.choices(values, shares)[0])

        between = habits.uniform
        misses_in_racks = one_of((25, 0), (50, between(0, 0.4)), (8, between(0.4, 1)), (17, 1))
        misses_on_table = one_of((50, 0), (50, between(0, 0.2)))
        self.bluffs = habits.random() < 0.12
        self.care_in_asking = one_of((4, 0), (96, 1.5 * 30 ** habits.random()))
        self.liking_for_first_kind = one_of((50, 0), (50, habits.gauss(0.1, 0.25)))
        self.care_in_drawing = one_of((25, 0), (50, between(0, 6)), (25, 30))
        self.notices = one_of((50, 1), (50, between(0.4, 1)))
        self.guesses_out_of_turn = habits.random() < 0.6
        self.gambles_on = habits.choice((2, 2, 3, 4))
        self.boldness = one_of((50, 0), (50, habits.random() ** 2))
        # Those who keep a good sheet know when they are close, and many of them race.
        if misses_in_racks < 0.2 and habits.random() < 0.5:
            self.notices, self.boldness, self.gambles_on = 1, between(0.7, 1), habits.choice((2, 3))
        self.choices = choices
        self.missed_in_racks = {n for n in BOXED.numbers if choices.random() < misses_in_racks}
        self.missed_on_table = {n for n in BOXED.numbers if choices.random() < misses_on_table}
        self.pretended = {n: n + choices.choice((-10, -5, -5, 5, 5, 10)) for n in BOXED.numbers}

    @property
    def strategy(self) -> Strategy:
        return Strategy(self.draw, self.ask, self.guess)

    def draw(self, position: Position) -> str:
        batch, colours = position.batch, position.colours_left
        widths = np.bincount(batch.slot, self._through(position)[0] > 0)
        slots = [position.view.rack.colours.index(colour) for colour in colours]
        return self.choices.choices(colours, list(widths[slots] ** self.care_in_drawing))[0]

    def ask(self, position: Position) -> Question:
        batch, through = position.batch, self._through(position)
        worth = batch.bits(batch.answer_counts(through, position.pool), batch.hands(through))[0]
        worth[:, 0] += self.liking_for_first_kind * (worth[:, 0] > 0)
        odds = np.exp(self.care_in_asking * (worth - worth.max())).ravel()
        return position.question(self.choices.choices(range(len(odds)), list(odds))[0])

    def guess(self, position: Position) -> Hand | None:
        view = position.view
        if position.state.phase == "guess":
            return guess_when_certain(position) or position.first_hand()
        is_own_move = view.events[-1].player == view.me
        is_looking = is_own_move or self.guesses_out_of_turn
        if (
            position.hands > self.gambles_on
            or not is_looking
            or self.choices.random() > self.notices
        ):
            return None
        sheet = self._sheet(position, bluffing=False)
        hands = count(view.rack, sheet)
        is_bold = is_own_move and not position.state.has_drawn
        if hands == 1 or (
            is_bold and hands <= self.gambles_on and self.choices.random() < self.boldness
        ):
            return self.choices.choice(list(hands_of(view.rack, sheet)))
        return None

    def _through(self, position: Position) -> Floats:
        sheet = self._sheet(position, bluffing=self.bluffs)
        if not count(position.view.rack, sheet):
            sheet = self._sheet(position, bluffing=False)
        return position.batch.through(position.batch.row(sheet)[None])

    def _sheet(self, position: Position, *, bluffing: bool) -> TileSet:
        """What they have not crossed off. A bluffer moves as if the racks held other tiles."""
        view, facts = position.view, position.knowledge.facts
        racked = {tile for player in view.opponents for tile in player.tiles or ()}
        seen = {fact.tile for fact in facts if isinstance(fact, Visible)}
        in_racks = (
            {self.pretended[n] for n in racked} if bluffing else racked - self.missed_in_racks
        )
        crossed = (in_racks | seen - racked - self.missed_on_table).intersection(BOXED.numbers)
        return allowed_by(view.rack, position.knowledge.answers) & ~BOXED.set_of(crossed)


class Helped(Fallible):
    """An opponent whose phone fills in the sheet. They follow its advice some of the time."""

    def __init__(self, habits: Random, choices: Random) -> None:
        super().__init__(habits, choices)
        self.missed_in_racks, self.missed_on_table = set(), set()
        self.notices, self.guesses_out_of_turn = 1, True
        self.advised_share = habits.choice((0, habits.random(), 1))
        self.adviser = Expert(fitted_model(HELPED))

    def draw(self, position: Position) -> str:
        return self.adviser.draw(position) if self._takes_advice() else super().draw(position)

    def ask(self, position: Position) -> Question:
        return self.adviser.ask(position) if self._takes_advice() else super().ask(position)

    def guess(self, position: Position) -> Hand | None:
        if position.state.phase != "guess" and self.choices.random() > HELPED_NOTICE:
            return None
        return self.adviser.guess(position) if self._takes_advice() else super().guess(position)

    def _takes_advice(self) -> bool:
        return self.choices.random() < self.advised_share
