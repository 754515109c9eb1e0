"""Which puzzle is being solved, and how that has gone so far."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

from gotfive_solver._design.difficulty import DIFFICULTIES, Difficulty
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.record import Supposing
from gotfive_solver._rules.deck import Hand
from gotfive_solver._text.json_node import Node

FIRST_DAY = date(2026, 1, 1)
"""The daily puzzles are numbered from here."""
LARGEST_COUNT = 1_000_000_000


class Marks(NamedTuple):
    """The numbers that the player has crossed off, and those marked as favourites."""

    crossed: tuple[int, ...] = ()
    favourites: tuple[int, ...] = ()


@dataclass(frozen=True)
class Progress:
    """One attempt at a puzzle: which puzzle it is, the player's marks, and the time and help used.

    It is saved, and other releases read it, so fields may only be added.
    """

    day: date | None = None
    """For a daily puzzle."""
    seed: int | None = None
    """Set if the puzzle can be made again from this seed and its grade."""
    grade: Difficulty | None = None
    marks: Marks = field(default_factory=Marks)
    seconds: int = 0
    hints: int = 0
    wrong_guesses: int = 0
    saw_answer: bool = False
    """Whether the solution was ever shown."""
    is_solved: bool = False
    is_on_time: bool = False
    """Whether a daily puzzle was solved on its day, and so counts for the streak."""
    supposing: Supposing | None = None
    is_early: bool = False
    """Whether a release with no tricky grade began it. The day then keeps that release's puzzle."""
    begun_at: datetime | None = None
    """It tells this attempt from another at the same puzzle."""
    last_active: datetime | None = None
    sitting_began: date | None = None
    helped_with: tuple[int, ...] | None = None
    """The numbers that were crossed off when the latest hint was given."""
    tried: tuple[Hand, ...] = ()
    """The latest wrong guesses, oldest first."""

    @property
    def attempt(self) -> str:
        return str(self.begun_at.timestamp()) if self.begun_at else ""

    @property
    def number(self) -> int | None:
        if self.day is None:
            return self.seed
        return (self.day - FIRST_DAY).days + 1 if self.day >= FIRST_DAY else None


def progress_text(progress: Progress) -> str:
    return json.dumps(asdict(progress), default=lambda moment: moment.isoformat())


def read_progress(text: str | None) -> Progress | None:
    """None if there is none, or it is damaged."""
    try:
        return _progress(json.loads(text or ""))
    except (InvalidInput, ValueError, TypeError, LookupError, OverflowError, RecursionError):
        return None


def further(one: str | None, other: str | None) -> str | None:
    """Of two saved attempts at one puzzle, the one that got further. A tie gives the first."""

    def rank(text: str | None) -> tuple[bool, ...]:
        progress = read_progress(text)
        return (progress.is_solved, progress.is_on_time) if progress else ()

    return max(one, other, key=rank)


def _progress(data: dict[str, Any]) -> Progress:
    def count(value: object) -> int:
        return Node(value).integer(0, LARGEST_COUNT)

    def moment(key: str) -> datetime | None:
        return datetime.fromisoformat(data[key]).astimezone() if data.get(key) else None

    data = {"is_early": True, **data}
    supposing, helped_with, sitting = map(data.get, ("supposing", "helped_with", "sitting_began"))
    return Progress(
        supposing=supposing and Supposing(count(supposing[0]), tuple(map(count, supposing[1]))),
        begun_at=moment("begun_at"),
        last_active=moment("last_active"),
        sitting_began=date.fromisoformat(sitting) if sitting else None,
        helped_with=None if helped_with is None else tuple(map(count, helped_with)),
        tried=tuple(tuple(map(count, hand)) for hand in data.get("tried", ())),
        is_early=data["is_early"] is True,
        day=None if data["day"] is None else date.fromisoformat(data["day"]),
        seed=None if data["seed"] is None else int(data["seed"]),
        grade=data["grade"] if data["grade"] in DIFFICULTIES else None,
        marks=Marks(*(tuple(map(count, numbers)) for numbers in data["marks"])),
        seconds=count(data["seconds"]),
        hints=count(data["hints"]),
        wrong_guesses=count(data["wrong_guesses"]),
        saw_answer=data["saw_answer"] is True,
        is_solved=data["is_solved"] is True,
        is_on_time=data["is_on_time"] is True,
    )
