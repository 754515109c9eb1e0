"""The geometry of a review's plot of the chance to win."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from gotfive_solver._advice.rated_moves import Move


WIDTH, HEIGHT = 260, 90
_RADII = {None: 0, "slight": 2.5, "costly": 4.5, "mistake": 6.5}

Point: TypeAlias = tuple[float, float]


class PlotDot(NamedTuple):
    """A weak move on the plot. `y` shows its chance to win, and `best_y` the best move's."""

    x: float
    y: float
    best_y: float
    radius: float
    grade: str | None


class ChancePlot(NamedTuple):
    """A review's plot of the chance to win through the game, with a dot for each weak move."""

    lines: list[list[Point]]
    """A line breaks off where there is no estimate."""
    marks: list[PlotDot]


def plot_of(chances: Sequence[float | None], weak_moves: Iterable[Move]) -> ChancePlot | None:
    """The plot of `chances[n]`, the chance after n events. None if fewer than two are known."""

    def point(events: int, chance: float | None) -> Point:
        x = WIDTH * events / max(len(chances) - 1, 1)
        return round(x, 1), round(HEIGHT * (1 - (chance or 0)), 1)

    def mark(move: Move) -> PlotDot:
        x, y = point(move.index + (move.kind == "pass"), move.win_chance)
        return PlotDot(x, y, point(0, move.best_win_chance)[1], _RADII[move.grade], move.grade)

    points = {n: point(n, chance) for n, chance in enumerate(chances) if chance is not None}
    if len(points) < 2:
        return None
    runs = groupby(range(len(chances)), key=points.__contains__)
    lines = [[points[n] for n in run] for is_known, run in runs if is_known]
    return ChancePlot(lines, [mark(move) for move in weak_moves])
