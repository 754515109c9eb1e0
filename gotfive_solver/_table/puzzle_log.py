"""The daily puzzles that have been played on this device, and the statistics that follow."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple, Protocol

from gotfive_solver._table.puzzle_progress import Progress, further, progress_text, read_progress
from gotfive_solver._table.store import SaveFailed

_ONE_DAY = timedelta(days=1)


class Texts(Protocol):
    """Where the log is stored: a text for each day, under its ISO date.

    A dict will do. Setting a text may raise `SaveFailed`.
    """

    def get(self, day: str, /) -> str | None: ...

    def __setitem__(self, day: str, text: str, /) -> None: ...

    def __iter__(self) -> Iterator[str]: ...


class Statistics(NamedTuple):
    """A player's totals, streaks and best time over the daily puzzles."""

    solved: int
    streak: int
    """Days in a row, up to today or yesterday, whose puzzle was solved on the day."""
    best_streak: int
    best_seconds: int | None
    unsaved: str | None
    """Why the latest progress could not be kept."""
    streaks: dict[date, int]
    """For each day that was solved on the day, the days in a row up to it."""


def _local_time() -> datetime:
    return datetime.now().astimezone()


class PuzzleLog:
    """The player's progress on each daily puzzle.

    A day is a date on the device's own calendar, so changing time zone doesn't affect a streak.
    """

    def __init__(self, texts: Texts | None = None, now: Callable[[], datetime] = _local_time):
        self._texts: Texts = {} if texts is None else texts
        self.now = now
        self._failure: str | None = None

    @property
    def today(self) -> date:
        return self.now().date()

    def of(self, day: date) -> Progress | None:
        progress = read_progress(self._texts.get(day.isoformat()))
        return progress if progress and progress.day == day else None

    def keep(self, progress: Progress) -> None:
        """Saves a daily puzzle's progress. A failure is not raised, but shown in `statistics`."""
        if progress.day is None:
            return
        day, text = progress.day.isoformat(), progress_text(progress)
        # Another window, or a backup, may have brought a result since the puzzle was opened.
        if (logged := self.of(progress.day)) and logged.is_solved:
            text = further(progress_text(logged), text) or text
        try:
            self._texts[day] = text
            self._failure = None
        except SaveFailed as failure:
            self._failure = failure.message

    def statistics(self) -> Statistics:
        played = (read_progress(self._texts.get(day)) for day in list(self._texts))
        solved = {p.day: p for p in played if p and p.day and p.is_solved and not p.saw_answer}
        runs: dict[date, int] = {}
        for day in sorted(day for day, progress in solved.items() if progress.is_on_time):
            runs[day] = 1 + (runs.get(day - _ONE_DAY, 0) if day > date.min else 0)
        # After a flight to the west, the latest day that was solved can be tomorrow.
        near = (runs.get(self.today + days * _ONE_DAY, 0) for days in (1, 0, -1))
        return Statistics(
            solved=len(solved),
            streak=next(filter(None, near), 0),
            best_streak=max(runs.values(), default=0),
            best_seconds=min((progress.seconds for progress in solved.values()), default=None),
            unsaved=self._failure,
            streaks=runs,
        )
