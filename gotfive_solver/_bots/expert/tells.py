"""What the opponents' play says of my rack, which they can see.

Under each hand that I might hold, they would have had other numbers crossed off, and their moves
would have been better or worse. This only weighs estimates: it never says what is possible.
"""

from __future__ import annotations

import numpy as np

from gotfive_solver._bots.opponent_knowledge import Rival
from gotfive_solver._engines.batch_counter import BatchCounter, Floats
from gotfive_solver._rules.deck import TileSet

_OF_ASKS, _OF_DRAWS, _OF_SILENCE = 4, 3, 5
TELLS = _OF_ASKS + _OF_DRAWS + _OF_SILENCE
_TURNS_READ = 6


def tells(rival: Rival, holds: Floats) -> Floats:
    """[my hand, tell]. `holds` has a row of ones and zeros for each of my hands."""
    batch = rival.batch
    asks, draws = rival.asks[-_TURNS_READ:], rival.draws[-_TURNS_READ:]
    moments = [ask[0] for ask in asks] + [draw[0] for draw in draws]
    moments += [rival.at_last_chance, rival.at_own_clue]
    rows = np.array([batch.row(tiles & batch.deck.everything) for tiles in moments])
    through = batch.through((rows[:, None] * (1 - holds)).reshape(-1, batch.width))
    hands = batch.hands(through).reshape(len(moments), -1)
    through = through.reshape(*hands.shape, -1)
    found = np.zeros((TELLS, len(holds)))
    if asks:
        found[:_OF_ASKS] = _of_asks(batch, asks, through[: len(asks)], hands[: len(asks)])
    if draws:
        slots = [rival.rack.colours.index(colour) for _, colour in draws]
        found[_OF_ASKS:-_OF_SILENCE] = _of_draws(batch, slots, through[len(asks) : -2])
    found[-_OF_SILENCE:-1] = [*(hands[-2:] == 1), *(hands[-2:] == 2)]
    found[-1] = holds[:, batch.columns(rival.guessed)].any(1)
    return found.T


def _of_asks(
    batch: BatchCounter,
    asks: list[tuple[TileSet, tuple[int, ...], int]],
    through: Floats,
    hands: Floats,
) -> Floats:
    """How near each question came to the most informative one."""
    width = max(len(pool) for _, pool, _ in asks)
    pools = np.array(
        [batch.columns([*pool, *pool[:1] * (width - len(pool))]) for _, pool, _ in asks]
    )
    counts = batch.answer_counts(
        through.reshape(-1, batch.width), np.repeat(pools, hands.shape[1], 0)
    )
    bits = batch.bits(counts, hands.ravel()).reshape(*hands.shape, -1)
    taken = bits[np.arange(len(asks)), :, [chosen for *_, chosen in asks]]
    better = bits - taken[..., None]
    loose = np.exp(3 * better)
    shortfall = better.max(2)
    found = [
        -np.log(loose.sum(2)),
        np.log(1 / np.square(np.square(loose)).sum(2) + 0.01),
        shortfall < 1e-9,
        (taken < 1e-9) & (shortfall > 1e-9),
    ]
    return np.asarray(np.sum(found, 1))


def _of_draws(batch: BatchCounter, slots: list[int], through: Floats) -> Floats:
    """How much doubt there was in each colour that was drawn."""
    widths = (through > 0) @ np.eye(batch.size)[batch.slot]
    drawn = widths[np.arange(len(slots)), :, slots]
    return np.asarray(
        np.sum([np.log(drawn / widths.sum(2)), drawn == widths.max(2), drawn == 1], 1)
    )
