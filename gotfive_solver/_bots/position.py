"""What a strategy looks at to choose a move: one player's view, and the hands that fit it."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from gotfive_solver._bots.dealer import questions_with
from gotfive_solver._bots.missing_entries import MissingEntries, missing_entries_of
from gotfive_solver._bots.opponent_knowledge import Opponent, opponents_of
from gotfive_solver._engines.batch_counter import (
    AfterDraws,
    BatchCounter,
    Floats,
    Indices,
    batch_counter_of,
)
from gotfive_solver._engines.counter import count, count_fitting, fitting_hands, hands_of
from gotfive_solver._engines.hand_table import HandTable
from gotfive_solver._engines.knowledge import Answered, Knowledge, knowledge_of
from gotfive_solver._game.record import Clue, Draw, answer_of, event_pointer
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View
from gotfive_solver._rules.deck import Hand, Rack, TileSet
from gotfive_solver._rules.questions import Interval, Question


class Draws(NamedTuple):
    """What a draw could lead to. Each tile that could be turned up has a row.

    `chances` says how likely each tile is. `rows` has the tiles that the player could still hold
    after that draw, and `pools` has the pool after it.
    """

    tiles: Indices
    chances: Floats
    """[colour that can be drawn, row]"""
    rows: Floats
    pools: Indices


class Position:
    """One player's view of a game, with the counts that strategies need, each worked out once."""

    def __init__(self, view: View, before: Position | None = None) -> None:
        """`before` only saves time, when `view` is the same player's a few moves later."""
        self.view = view
        self.foreseen_bits: Floats | None = None
        """Each question's bits, where they were worked out to choose the draw before them."""
        self._table: HandTable | None = None
        self._earlier_table: HandTable | None = None
        self._after_draws: AfterDraws | None = None
        self._batch: BatchCounter | None = None
        self._is_certain: bool | None = None
        if before is None or not self._go_on_from(before):
            knowledge = self.knowledge
            self.rack, self.state = view.rack, GameState.after(view)
            self.allowed, self.unseen = knowledge.allowed, knowledge.unseen
            self.ties, self.wrong_hands = knowledge.ties, knowledge.wrong_hands
            self.kinds = self.state.kinds

    def _go_on_from(self, before: Position) -> bool:
        """Updates `before` with the new draws and clues. Returns False if anything else changed."""
        view, old = self.view, before.view
        known, deck = len(old.events), view.deck
        was = (old.players, old.me, old.centre, old.deck, old.rules, old.events)
        if (view.players, view.me, view.centre, deck, view.rules, view.events[:known]) != was:
            return False
        rack, allowed, unseen, ties = before.rack, before.allowed, before.unseen, before.ties
        state = _copy_for(view, before.state)
        for index, event in enumerate(view.events[known:], known):
            if not isinstance(event, (Draw, Clue)):
                return False
            unseen &= ~deck.only(event.tile)
            if event.player == view.me and isinstance(event, Clue):
                question, answer = event.question, answer_of(view, event)
                allowed &= question.allowed(rack, answer)
                if not question.is_mask:
                    ties += (Answered(event_pointer(index), question, answer),)
            state.follow(event)
        self.rack, self.state, self.wrong_hands = rack, state, before.wrong_hands
        self.allowed, self.unseen, self.ties = allowed & unseen, unseen, ties
        self.kinds = state.kinds if before.state.is_opening else before.kinds
        if self.kinds is before.kinds and ties is before.ties:
            self._batch = before._batch
            self._is_certain = before._is_certain if self.allowed == before.allowed else None
        self._earlier_table = before._table or before._earlier_table
        after, drawn = before._after_draws, before.unseen ^ unseen
        if after and drawn and state.has_drawn and len(view.events) == known + 1:
            self.foreseen_bits = after.bits[:, (unseen & drawn - 1).bit_count()]
        return True

    @cached_property
    def knowledge(self) -> Knowledge:
        return knowledge_of(self.view)

    @cached_property
    def hands(self) -> int:
        if self._earlier_table:
            return len(self.table)
        if self.wrong_hands:
            return count_fitting(self.knowledge)
        return count(self.rack, self.allowed, self.ties)

    @property
    def is_certain(self) -> bool:
        if self._is_certain is None:
            must_count = self.wrong_hands or self.ties
            self._is_certain = (
                self.hands == 1 if must_count else _is_one_hand(self.rack, self.allowed)
            )
        return self._is_certain

    @property
    def is_masks(self) -> bool:
        """Whether every clue only crosses tiles off. If so `batch` counts, and if not `table`."""
        kinds = self.view.rules.kinds_for(self.view.deck)
        return not self.ties and all(kind.is_mask for kind in kinds)

    @property
    def batch(self) -> BatchCounter:
        if self._batch is None:
            self._batch = batch_counter_of(self.rack, self.kinds if self.is_masks else (Interval,))
        return self._batch

    @property
    def table(self) -> HandTable:
        """Raises `TooLarge` where there are too many hands."""
        if self._table is None:
            if self._earlier_table:
                self._table = self._earlier_table.narrowed(self.row[0], self.ties)
            else:
                self._table = HandTable.of(self.knowledge, self.hands)
        return self._table

    @cached_property
    def row(self) -> Floats:
        return self.batch.row(self.allowed)[None]

    @cached_property
    def pool(self) -> Indices:
        return self.batch.columns(self.state.pool)[None]

    @cached_property
    def through(self) -> Floats:
        if self.ties:
            return self.table.through[None]
        return self.batch.through(self.row, self.wrong_hands)

    @cached_property
    def opponents(self) -> list[Opponent]:
        return opponents_of(self.view)

    @cached_property
    def missing(self) -> MissingEntries:
        return missing_entries_of(self.state)

    @property
    def must_draw(self) -> bool:
        return self.state.turn == self.view.me and not self.must_ask

    @property
    def must_ask(self) -> bool:
        return self.state.turn == self.view.me and (self.state.has_drawn or not self.colours_left)

    @cached_property
    def colours_left(self) -> list[str]:
        of_colour, unseen = self.view.deck.of_colour, self.unseen
        return [c for c in self.state.drawable if (of_colour[c] & unseen).bit_count() > 1]

    @property
    def after_draws(self) -> AfterDraws:
        """What each question would tell the player, after each unseen tile is drawn."""
        if self._after_draws is None:
            batch = self.batch
            pool, (tiles,) = batch.columns(self.state.pool), batch.row(self.unseen).nonzero()
            if self.is_masks:
                row = batch.row(self.allowed)
                self._after_draws = batch.after_each_draw(row, pool, tiles, self.wrong_hands)
            else:
                self._after_draws = self.table.after_each_draw(self.kinds, pool, tiles)
        return self._after_draws

    @cached_property
    def draws(self) -> Draws:
        """An unseen tile that is not mine is face down, and as likely as any of its colour."""
        deck, batch = self.view.deck, self.batch
        unseen = [batch.row(deck.of_colour[c] & self.unseen) for c in self.colours_left]
        weights = np.array(unseen) * np.maximum(1 - self.through / batch.hands(self.through), 0)
        tiles = np.flatnonzero(weights.any(0))
        rows = np.repeat(self.row, len(tiles), 0)
        rows[np.arange(len(tiles)), tiles] = 0
        pools = np.column_stack([np.repeat(self.pool, len(tiles), 0), tiles])
        return Draws(tiles, weights[:, tiles] / weights.sum(1, keepdims=True), rows, pools)

    def first_hand(self) -> Hand:
        if self.wrong_hands:
            return next(fitting_hands(self.knowledge))
        return next(hands_of(self.rack, self.allowed, self.ties))

    def question(self, index: int) -> Question:
        """The one at this index of `state.questions`."""
        deck, kinds, pool = self.view.deck, self.kinds, self.state.pool
        place, index = divmod(index, len(questions_with(deck, kinds, pool[0])))
        return questions_with(deck, kinds, pool[place])[index]


def _is_one_hand(rack: Rack, allowed: TileSet) -> bool:
    """One hand fits if the lowest is also the highest, which is quicker than counting."""
    lowest, left = [], allowed
    for slot in rack.slots:
        tiles = slot & left
        lowest.append(tile := tiles & -tiles)
        left &= -(tile << 1)
    left = allowed
    for slot in reversed(rack.slots):
        tile = lowest.pop()
        if not tile or slot & left >= tile << 1:
            return False
        left &= tile - 1
    return True


def _copy_for(view: View, state: GameState) -> GameState:
    """A copy that may follow draws and clues. It is quicker than `copy.copy`."""
    copy = object.__new__(GameState)
    copy.__dict__ = vars(state).copy()
    copy.game, copy.pool, copy.spent = view, state.pool.copy(), state.spent.copy()
    return copy
