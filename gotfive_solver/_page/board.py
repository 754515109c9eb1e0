"""What the screens show of one player's game: the sheet, the pool, the last turn and so on."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

from gotfive_solver._analysis.diagnosis import Contradiction
from gotfive_solver._analysis.possible import Deduction, Mark, left_on_own_sheet
from gotfive_solver._engines.counter import count_fitting
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._game.mentions import mentions
from gotfive_solver._game.record import Clue, Draw, Event, Guess, Pass, answer_of, colour_order
from gotfive_solver._game.skipped_clues import SkippedClue, skipped_clues
from gotfive_solver._game.state import GameState, ending
from gotfive_solver._game.view import View, first_events, redacted
from gotfive_solver._present import layout


@dataclass(frozen=True)
class Board:
    """Facts worked out from one player's view. The costly ones are computed on first use, once."""

    view: View
    lags: bool = False
    """Whether the sheet leaves out the last event, for a learner to cross off by hand."""

    @cached_property
    def state(self) -> GameState:
        return GameState.after(self.view)

    @property
    def shows_everything(self) -> bool:
        return self.view.player().help == "everything"

    @cached_property
    def _deduced(self) -> Deduction | Contradiction | None:
        """Below the full level of help nothing is deduced, so no screen can show it."""
        if not self.shows_everything:
            return None
        try:
            return Deduction.of(first_events(self.view, len(self.view.events) - self.lags))
        except Contradiction as contradiction:
            return contradiction

    @property
    def result(self) -> Deduction | None:
        return self._deduced if isinstance(self._deduced, Deduction) else None

    @property
    def is_solved(self) -> bool:
        return self.result is not None and self.result.solution is not None

    @property
    def contradiction(self) -> Contradiction | None:
        return self._deduced if isinstance(self._deduced, Contradiction) else None

    @cached_property
    def sheet(self) -> layout.Sheet:
        if self.result:
            return layout.sheet_of(self.result)
        if self.contradiction and self.events_that_fit >= 0:
            # No hand fits, so no number is certain. Numbers that were ruled out before the
            # contradiction stay ruled out.
            before = Deduction.of(first_events(self.view, self.events_that_fit))
            ruled_out = [n for n in self.view.deck.numbers if before.mark(n) is Mark.RULED_OUT]
            return layout.own_sheet(self.view, ruled_out)
        return layout.own_sheet(self.view)

    @cached_property
    def events_that_fit(self) -> int:
        """How many events still leave a hand; -1 if the set-up alone leaves none."""

        def clashes(count: int) -> bool:
            return not count_fitting(knowledge_of(first_events(self.view, count)))

        return bisect_left(range(len(self.view.events) + 1), True, key=clashes) - 1

    @property
    def known(self) -> list[int | None]:
        if self.contradiction:
            return [None] * self.view.deck.rack_size
        if self.result is None:
            return left_on_own_sheet(self.view)
        return [min(s.possible) if len(s.possible) == 1 else None for s in self.result.slots]

    @cached_property
    def in_sight(self) -> set[int]:
        return {mention.tile for mention in mentions(self.view)}

    @cached_property
    def ruled_out(self) -> set[int]:
        cells = (cell for row in self.sheet.rows.values() for cell in row)
        return {
            cell.number for cell in cells if cell.mark is Mark.RULED_OUT and not cell.is_supposed
        }

    @cached_property
    def face_up(self) -> list[int]:
        """The tiles that a clue may take, the newest first. Some may have left the pool unseen."""
        free = {*self.state.pool, *self.state.unplaced} - self.state.spent
        free -= {tile for player in self.view.opponents for tile in player.tiles or ()}
        named = reversed([mention.tile for mention in mentions(self.view)])
        return [tile for tile in dict.fromkeys(named) if tile in free]

    @property
    def last_turn(self) -> tuple[Event, ...]:
        """The latest draw and clue, with the guesses that came with them."""
        events, start = self.view.events, len(self.view.events)
        for kind in (Guess | Pass, Clue, Guess, Draw):
            while start and isinstance(events[start - 1], kind):
                start -= 1
                if kind in (Clue, Draw):
                    break
        # Bots may guess between a player's tap and the draw that it asks for.
        is_a_draw = bool(events) and isinstance(events[-1], Draw)
        while is_a_draw and start and isinstance(events[start - 1], Guess):
            start -= 1
        return events[start:]

    @property
    def is_own_clue_unanswered(self) -> bool:
        """Whether others' guesses came between this player's draw and clue, and ended the turn."""
        moves = [
            e for e in self.view.events if e.player == self.view.me or isinstance(e, Draw | Clue)
        ]
        return bool(moves) and isinstance(moves[-1], Draw) and moves[-1].player == self.view.me

    @cached_property
    def skipped_clues(self) -> list[SkippedClue]:
        return skipped_clues(self.view)

    @property
    def clues_just_skipped(self) -> list[SkippedClue]:
        """Those whose player hasn't drawn again since."""
        return [
            skip
            for skip in self.skipped_clues[: len(self.view.players)]
            if not any(
                isinstance(event, Draw) and event.player == skip.player
                for event in self.view.events[skip.before :]
            )
        ]

    @property
    def losing_guess(self) -> Guess | None:
        """The guess that put this player out, if they are out."""
        me = self.view.me
        guesses = [e for e in self.view.events if isinstance(e, Guess) and e.player == me]
        return guesses[self.view.rules.guesses - 1] if me in self.state.out else None

    @property
    def deciding_guesses(self) -> list[Guess]:
        """The winners' right guesses, or else the last wrong one."""
        guesses = [event for event in self.view.events if isinstance(event, Guess)]
        right = {g.player: g for g in guesses if answer_of(self.view, g)}
        return [right[name] for name in self.state.winners if name in right] or guesses[-1:]

    @property
    def ending(self) -> str | None:
        """Why this player has no more to do, if so."""
        return None if self.state.may_guess(self.view.me) else ending(self.state, self.view.me)

    @property
    def is_won_by_default(self) -> bool:
        guesses = (event for event in self.view.events if isinstance(event, Guess))
        return self.state.is_over and not any(answer_of(self.view, guess) for guess in guesses)

    def colours_of(self, name: str) -> tuple[str, ...] | None:
        return colour_order(self.view, self.view.player(name))

    def rack_of(self, name: str) -> layout.RackLayout:
        return layout.rack_layout(redacted(self.view, name))
