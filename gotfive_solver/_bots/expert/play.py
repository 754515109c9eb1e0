"""How good an opponent's recent moves were, under each hand that the player may hold.

The opponent can see the player's rack. Under each hand they would have crossed off different
numbers, so the same move would have been better or worse. This only affects estimates: it never
rules a hand out.
"""

from __future__ import annotations

from itertools import chain
from typing import NamedTuple

import numpy as np

from gotfive_solver._bots.opponent_knowledge import Opponent
from gotfive_solver._engines.batch_counter import Floats

_TURNS_READ = 6
_PASSES_READ = 3


class Play(NamedTuple):
    """Figures about one opponent's recent moves, worked out for each *case*.

    There is a case for each of my hands, and a last one in which the opponent looked at no rack.
    """

    offered_bits: Floats
    """[clue, case, question]: what each question on offer would have told them."""
    asked_bits: Floats
    """[clue, case]"""
    widths: Floats
    """[draw, case, colour]: how many numbers were possible for them in each colour."""
    drawn_width: Floats
    """[draw, case]"""
    silences: Floats
    """[moment, case]: their hands, at their last chance to guess and after their last clue."""
    guessed_mine: Floats
    """[case]: whether their wrong guess named one of my tiles."""
    passes: Floats
    """[clue, case]: their hands after a clue of their own, when they did not guess."""
    wrong_guesses: int


def play_of(opponent: Opponent, holds: Floats) -> Play:
    """`holds` has a row of ones and zeros for each of my hands."""
    batch, cases = opponent.batch, len(holds) + 1
    asks, draws = opponent.asks[-_TURNS_READ:], opponent.draws[-_TURNS_READ:]
    moments = [move[0] for move in asks] + [move[0] for move in draws]
    moves = len(moments)
    moments += [opponent.at_last_chance, opponent.at_own_clue, *opponent.passes[-_PASSES_READ:]]
    rows = np.array([batch.row(tiles & batch.deck.everything) for tiles in moments])
    in_racks = np.vstack(
        [np.maximum(holds, batch.row(opponent.other_racks)), np.zeros(batch.width)]
    )
    through = batch.through((rows[:, None] * (1 - in_racks)).reshape(-1, batch.width))
    hands = np.maximum(batch.hands(through), 1)

    bits = np.zeros((0, cases, 1))
    if asks:
        size, rated = max(len(pool) for _, pool, _ in asks), len(asks) * cases
        pools = [batch.columns([*pool, *pool[:1] * (size - len(pool))]) for _, pool, _ in asks]
        counts = batch.answer_counts(through[:rated], np.repeat(pools, cases, 0))
        bits = batch.bits(counts, hands[:rated]).reshape(len(asks), cases, -1)
    is_possible = through.reshape(len(moments), cases, -1)[len(asks) : moves] > 0
    widths = np.maximum(is_possible @ np.eye(batch.size)[batch.slot], 1)
    slots = [opponent.rack.colours.index(colour) for _, colour in draws]
    silences, passes = np.split(hands.reshape(-1, cases)[moves:], [2])
    return Play(
        bits,
        bits[np.arange(len(asks)), :, [place for *_, place in asks]],
        widths,
        widths[np.arange(len(draws)), :, slots],
        silences,
        np.append(holds[:, batch.columns(chain(*opponent.guessed))].any(1), 0.0),
        passes,
        len(opponent.guessed),
    )
