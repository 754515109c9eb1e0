"""Bots that imitate human ways of playing, as test opponents for the expert.

The expert's model is fitted to other opponents, those of `tools/fallible.py`. Unlike those, no bot
here rates a question in bits of information.

Only the bots in `FRESH` are a fully independent test. `tools/fallible.py` was revised after a look
at the results against all the others, and the forecasts are calibrated against those in `FALLIBLE`,
on other deals.
"""

from __future__ import annotations

from dataclasses import replace
from random import Random

from gotfive_solver._bots.dealer import SeatView
from gotfive_solver._bots.ratings import answer_groups
from gotfive_solver._engines.counter import count_fitting, fitting_hands, tally
from gotfive_solver._engines.knowledge import Knowledge, Visible, knowledge_of
from gotfive_solver._game.record import Clue, Draw, event_index
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Interval, Points, Question


class Style:
    """The base bot. It draws a colour that is in doubt, and guesses only when it is sure.

    It asks the question whose worst answer leaves the fewest hands.
    """

    def __init__(self, choices: Random) -> None:
        self.choices = choices

    def sheet(self, view: View) -> Knowledge:
        return knowledge_of(view)

    def numbers(self, view: View) -> dict[str, list[int]]:
        """What is left on the sheet, by colour."""
        left = sorted(tally(self.sheet(view)).through)
        return {c: [n for n in left if view.deck.colour[n] == c] for c in view.rack.colours}

    def draw(self, view: SeatView) -> str:
        numbers = self.numbers(view)
        in_doubt = [colour for colour in view.drawable if len(numbers[colour]) > 1]
        return self.choices.choice(in_doubt or view.drawable)

    def questions(self, view: View) -> list[Question]:
        questions = GameState.after(view).questions
        return self.choices.sample(questions, len(questions))

    def ask(self, view: SeatView) -> Question:
        sheet = self.sheet(view)
        return min(self.questions(view), key=lambda asked: max(answer_groups(sheet, asked)))

    def guess(self, view: SeatView) -> Hand | None:
        sheet = self.sheet(view)
        return next(fitting_hands(sheet)) if count_fitting(sheet) == 1 else None


class RuleOfThumb(Style):
    """Draws the colour with most numbers left, and asks what splits a row of its sheet best."""

    def draw(self, view: SeatView) -> str:
        numbers = self.numbers(view)
        return max(view.drawable, key=lambda colour: len(numbers[colour]))

    def ask(self, view: SeatView) -> Question:
        rows, points = list(self.numbers(view).values()), view.deck.points

        def split(question: Question) -> float:
            tile = question.tile
            if isinstance(question, Points):
                row = rows[question.slot - 1]
                alike = sum(points[n] == points[tile] for n in row)
                return min(alike, len(row) - alike) - 0.1
            return max(min(sum(n < tile for n in row), sum(n > tile for n in row)) for row in rows)

        return max(self.questions(view), key=split)


class GoodEnough(Style):
    """Asks the first question sure to rule out 40% of its hands. Overlooks every seventh tile."""

    def __init__(self, choices: Random) -> None:
        super().__init__(choices)
        self.missed = choices.randrange(7)

    def sheet(self, view: View) -> Knowledge:
        facts = knowledge_of(view).facts
        kept = (f for f in facts if not isinstance(f, Visible) or f.tile % 7 != self.missed)
        return Knowledge(view.rack, tuple(kept))

    def ask(self, view: SeatView) -> Question:
        sheet = self.sheet(view)
        for question in self.questions(view):
            groups = answer_groups(sheet, question)
            if max(groups) <= 0.6 * sum(groups):
                return question
        return super().ask(view)


class Dreamer(Style):
    """Asks what best tells five sample hands apart. Late on, it guesses among up to three hands."""

    def ask(self, view: SeatView) -> Question:
        hands = list(fitting_hands(self.sheet(view)))
        pictured = self.choices.sample(hands, min(5, len(hands)))
        return max(
            self.questions(view),
            key=lambda asked: len({asked.answer(view.deck, hand) for hand in pictured}),
        )

    def guess(self, view: SeatView) -> Hand | None:
        sheet, last = self.sheet(view), view.events[-1]
        is_late = len(view.events) > 22 and isinstance(last, Clue) and last.player == view.me
        if count_fitting(sheet) > (3 if is_late else 1):
            return None
        return self.choices.choice(list(fitting_hands(sheet)))


class Behind(Style):
    """Crosses off the others' draws a round late, and asks only intervals while one is of use."""

    def sheet(self, view: View) -> Knowledge:
        start = max(len(view.events) - 2 * len(view.players), 0)
        late = {
            index
            for index, event in enumerate(view.events[start:], start)
            if isinstance(event, Draw) and event.player != view.me
        }
        facts = knowledge_of(view).facts
        return Knowledge(view.rack, tuple(f for f in facts if event_index(f.entry) not in late))

    def ask(self, view: SeatView) -> Question:
        sheet = self.sheet(view)
        best = max(map(Interval, view.pool), key=lambda asked: len(answer_groups(sheet, asked)))
        return best if len(answer_groups(sheet, best)) > 1 else super().ask(view)


class Blinkered(Style):
    """Ignores the opponents' racks, so its moves reveal nothing about them."""

    def sheet(self, view: View) -> Knowledge:
        facts = knowledge_of(view).facts
        return Knowledge(view.rack, tuple(f for f in facts if not f.entry.startswith("/players")))


class Misleader(Style):
    """Misleads on purpose: it draws and asks as if each opponent held a different hand.

    That decoy is a hand that the opponent can't rule out.
    """

    def __init__(self, choices: Random) -> None:
        super().__init__(choices)
        self.decoys: dict[str, Hand] = {}

    def sheet(self, view: View) -> Knowledge:
        facts = [f for f in knowledge_of(view).facts if not f.entry.startswith("/players")]
        for opponent in view.opponents:
            facts += (Visible("decoy", tile) for tile in self._decoy(view, opponent.name))
        pretended = Knowledge(view.rack, tuple(facts))
        return pretended if count_fitting(pretended) else knowledge_of(view)

    def guess(self, view: SeatView) -> Hand | None:
        return Style(self.choices).guess(view)

    def _decoy(self, view: View, name: str) -> Hand:
        """The false hand for an opponent. It stays the same for as long as it fits their clues."""
        true = view.player(name).hand or ()
        blind = replace(view.player(name), tiles=None, colours=view.deck.colours_of(true))
        players = tuple(blind if seat.name == name else seat for seat in view.players)
        theirs = knowledge_of(View(view.deck, players, name, view.centre, view.events))
        decoy = self.decoys.get(name)
        if decoy is None or not count_fitting(theirs, view.deck.set_of(decoy)):
            others = [hand for hand in fitting_hands(theirs) if hand != true]
            decoy = self.decoys[name] = self.choices.choice(others or [true])
        return decoy


class RowByRow(Style):
    """Works out its tiles from left to right. With four players, it can't see the rack opposite.

    It guesses between two hands at random once it has been stuck on them for a whole turn.
    """

    def __init__(self, choices: Random) -> None:
        super().__init__(choices)
        self.hands_last_turn = 0

    def sheet(self, view: View) -> Knowledge:
        across = view.players[(view.names.index(view.me) + 2) % len(view.players)]
        hidden = (across.hand or ()) if len(view.players) == 4 else ()
        facts = knowledge_of(view).facts
        kept = (f for f in facts if not isinstance(f, Visible) or f.tile not in hidden)
        return Knowledge(view.rack, tuple(kept))

    def draw(self, view: SeatView) -> str:
        rows = self.numbers(view).items()
        in_doubt = (colour for colour, row in rows if len(row) > 1 and colour in view.drawable)
        return next(in_doubt, view.drawable[0])

    def ask(self, view: SeatView) -> Question:
        rows, points = list(self.numbers(view).values()), view.deck.points

        def smaller_parts(question: Question) -> list[int]:
            """Of each row, so that the first row that can be split decides."""
            tile = question.tile
            if isinstance(question, Points):
                parts = [0] * len(rows)
                slot = question.slot - 1
                parts[slot] = sum(points[n] == points[tile] for n in rows[slot])
            else:
                parts = [sum(n < tile for n in row) for row in rows]
            return [min(part, len(row) - part, 2) for part, row in zip(parts, rows, strict=True)]

        return max(self.questions(view), key=smaller_parts)

    def guess(self, view: SeatView) -> Hand | None:
        sheet, last = self.sheet(view), view.events[-1]
        if isinstance(last, Clue) and last.player == view.me:
            before, self.hands_last_turn = self.hands_last_turn, count_fitting(sheet)
            if before == self.hands_last_turn == 2:
                return self.choices.choice(list(fitting_hands(sheet)))
        return super().guess(view)


FALLIBLE = {
    "rule of thumb": RuleOfThumb,
    "good enough": GoodEnough,
    "dreamer": Dreamer,
    "behind": Behind,
}
SAYING_NOTHING = {"blinkered": Blinkered, "misleader": Misleader}
FRESH = {"row by row": RowByRow}
STYLES = FALLIBLE | SAYING_NOTHING | FRESH
