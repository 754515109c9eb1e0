"""How far a figure from so many games may be from the truth, 19 times in 20."""

from __future__ import annotations

import math

Z_95 = 1.96


def wilson(wins: float, games: int) -> tuple[float, float]:
    """Wilson's interval for a rate. Where wins are split it is a little too wide."""
    square = Z_95**2
    middle = (wins + square / 2) / (games + square)
    spread = math.sqrt(max(wins * (games - wins), 0) / max(games, 1) + square / 4)
    margin = Z_95 * spread / (games + square)
    return (middle - margin if wins else 0.0), (middle + margin if wins < games else 1.0)
