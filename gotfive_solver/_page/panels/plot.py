"""The chance to win through a game, as the lines of a picture."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

WIDTH, HEIGHT = 260, 90

Point: TypeAlias = tuple[float, float]


class Plot(NamedTuple):
    lines: list[list[Point]]
    """A line breaks off where there is no estimate."""
    marks: list[Point]
    events: int


def plot_of(chances: Sequence[float | None], marked: Collection[int]) -> Plot | None:
    """`chances[n]` is the chance after n events. The result alone is no plot."""
    points = {
        n: (round(WIDTH * n / max(len(chances) - 1, 1), 1), round(HEIGHT * (1 - chance), 1))
        for n, chance in enumerate(chances)
        if chance is not None
    }
    if len(points) < 2:
        return None
    runs = groupby(range(len(chances)), key=points.__contains__)
    lines = [[points[n] for n in run] for is_known, run in runs if is_known]
    return Plot(lines, [points[n] for n in marked if n in points], len(chances) - 1)
