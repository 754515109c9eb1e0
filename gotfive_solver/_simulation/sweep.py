"""Playing every variant on the same deals."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import dataclass

import numpy as np

from gotfive_solver._bots.dealer import Bot
from gotfive_solver._bots.named import check_bot
from gotfive_solver._engines.batch_counter import Floats
from gotfive_solver._simulation.measures import Results, measure
from gotfive_solver._simulation.simulation import in_batches
from gotfive_solver._simulation.variants import Variant

Batch = list[Floats]
"""For each variant, [deal, figure]."""


@dataclass(frozen=True)
class Sweep:
    variants: Sequence[Variant]
    strategy: str | Bot
    seed: int
    with_skill: bool = True

    def __post_init__(self) -> None:
        check_bot(self.strategy, "strategy")

    def batches(self, games: int, jobs: int) -> Generator[Batch, None, None]:
        """Each has every variant, so a sweep that is cut short still compares like with like."""
        tiles = sum(len(variant.deck.tiles) for variant in self.variants)
        return in_batches(self._batch, games, jobs, tiles, [self.strategy])

    def _batch(self, numbers: range) -> Batch:
        strategy, seed, skill = self.strategy, self.seed, self.with_skill
        return [
            np.array([measure(variant, strategy, seed, n, with_skill=skill) for n in numbers])
            for variant in self.variants
        ]

    def results(self, batches: Sequence[Batch]) -> list[Results]:
        tables = map(np.concatenate, zip(*batches, strict=True))
        return list(map(Results, self.variants, tables))
