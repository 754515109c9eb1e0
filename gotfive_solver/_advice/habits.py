"""What several reviews have in common."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

from gotfive_solver._advice.rated_moves import MoveKind
from gotfive_solver._advice.review import Review


class Habit(NamedTuple):
    kind: MoveKind
    moves: int
    """Those with an estimate."""
    weak_moves: int
    cost_per_game: float


@dataclass(frozen=True)
class Habits:
    reviews: tuple[Review, ...]
    files: tuple[str, ...]

    @property
    def wins(self) -> int:
        return sum(review.has_won for review in self.reviews)

    @property
    def rated_games(self) -> int:
        return sum(any(m.win_chance is not None for m in review.moves) for review in self.reviews)

    @property
    def habits(self) -> list[Habit]:
        """The costliest first."""
        moves = [move for review in self.reviews for move in (*review.moves, *review.passes)]
        found = []
        for kind in get_args(MoveKind):
            if rated := [m for m in moves if m.kind == kind and m.win_chance is not None]:
                cost = sum(move.cost for move in rated) / max(self.rated_games, 1)
                found.append(Habit(kind, len(rated), sum(move.is_weak for move in rated), cost))
        return sorted(found, key=lambda habit: -habit.cost_per_game)

    def to_dict(self) -> dict[str, Any]:
        pairs = zip(self.files, self.reviews, strict=True)
        return {
            "games": len(self.reviews),
            "wins": self.wins,
            "rated_games": self.rated_games,
            "habits": [habit._asdict() for habit in self.habits],
            "reviews": [{"file": file, **review.to_dict()} for file, review in pairs],
        }
