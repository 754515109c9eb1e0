"""What a strategy works from: one player's view, and the counts that follow from it."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from gotfive_solver._bots.missing_entries import Gaps, gaps_of
from gotfive_solver._bots.opponent_knowledge import Rival, rivals_of
from gotfive_solver._engines.batch_counter import BatchCounter, Floats, Indices, batch_counter_of
from gotfive_solver._engines.counter import count_fitting, fitting_hands
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Question


class Draws(NamedTuple):
    """A row for each tile that a draw could turn up."""

    tiles: Indices
    chances: Floats
    """[colour that can be drawn, row]"""
    rows: Floats
    pools: Indices


class Position:
    def __init__(self, view: View) -> None:
        self.view = view
        self.knowledge = knowledge_of(view)
        self.hands = count_fitting(self.knowledge)

    @cached_property
    def state(self) -> GameState:
        return GameState.after(self.view)

    @cached_property
    def batch(self) -> BatchCounter:
        return batch_counter_of(self.view.rack, self.state.kinds)

    @cached_property
    def row(self) -> Floats:
        return self.batch.row(self.knowledge.allowed)[None]

    @cached_property
    def pool(self) -> Indices:
        return self.batch.columns(self.state.pool)[None]

    @cached_property
    def through(self) -> Floats:
        return self.batch.through(self.row, self.knowledge.wrong_hands)

    @cached_property
    def rivals(self) -> list[Rival]:
        return rivals_of(self.view)

    @cached_property
    def gaps(self) -> Gaps:
        return gaps_of(self.state)

    @property
    def must_draw(self) -> bool:
        return self.state.turn == self.view.me and not self.must_ask

    @property
    def must_ask(self) -> bool:
        return self.state.turn == self.view.me and (self.state.has_drawn or not self.colours_left)

    @cached_property
    def colours_left(self) -> list[str]:
        of_colour, unseen = self.view.deck.of_colour, self.knowledge.unseen
        return [c for c in self.state.drawable if (of_colour[c] & unseen).bit_count() > 1]

    @cached_property
    def draws(self) -> Draws:
        """An unseen tile that is not mine is face down, and as likely as any of its colour."""
        deck, batch = self.view.deck, self.batch
        unseen = [batch.row(deck.of_colour[c] & self.knowledge.unseen) for c in self.colours_left]
        weights = np.array(unseen) * np.maximum(1 - self.through / batch.hands(self.through), 0)
        tiles = np.flatnonzero(weights.any(0))
        rows = np.repeat(self.row, len(tiles), 0)
        rows[np.arange(len(tiles)), tiles] = 0
        pools = np.column_stack([np.repeat(self.pool, len(tiles), 0), tiles])
        return Draws(tiles, weights[:, tiles] / weights.sum(1, keepdims=True), rows, pools)

    def first_hand(self) -> Hand:
        return next(fitting_hands(self.knowledge))

    def question(self, index: int) -> Question:
        """The question at a flat index into [pool tile, question]."""
        return self.state.questions[index]
