"""The text around a puzzle: its title, the player's result, the message to share, the calendar."""

from __future__ import annotations

from contextlib import suppress
from datetime import date, timedelta
from typing import Literal, NamedTuple, TypeAlias

from gotfive_solver._design.difficulty import DIFFICULTY_NAMES
from gotfive_solver._table.puzzle_log import PuzzleLog, Statistics
from gotfive_solver._table.puzzle_progress import FIRST_DAY, Progress
from gotfive_solver._text.message import capitalised, joined, tr, tr_n

MONTHS = (
    *(tr("January"), tr("February"), tr("March"), tr("April"), tr("May"), tr("June")),
    *(tr("July"), tr("August"), tr("September"), tr("October"), tr("November"), tr("December")),
)
WEEKDAYS = (tr("Mon"), tr("Tue"), tr("Wed"), tr("Thu"), tr("Fri"), tr("Sat"), tr("Sun"))
_SQUARES = 5

DayState: TypeAlias = Literal["to-come", "new", "begun", "solved", "on-time"]
DAY_STATES: dict[DayState, str] = {
    "to-come": tr("not out yet"),
    "new": tr("not played"),
    "begun": tr("begun"),
    "solved": tr("solved, outside the streak"),
    "on-time": tr("solved on the day"),
}


class Month(NamedTuple):
    """A month of the puzzles' calendar. `previous` and `next` are days in the months beside it."""

    name: str
    days: dict[date, DayState]
    previous: date | None
    next: date | None


def day_and_month(day: date) -> str:
    number = tr("1st") if day.day == 1 else day.day
    return tr("{day} {month}", day=number, month=MONTHS[day.month - 1])


def long_date(day: date) -> str:
    return joined([day_and_month(day), day.year])


def short_title(progress: Progress) -> str:
    """Its number and its grade."""
    if progress.number is None:
        name = tr("Puzzle")
    elif progress.day:
        name = tr("Daily #{number}", number=progress.number)
    else:
        name = tr("Puzzle {number}", number=progress.number)
    return joined([name, *([DIFFICULTY_NAMES[progress.grade]] if progress.grade else [])], " · ")


def puzzle_title(progress: Progress) -> str:
    dates = [long_date(progress.day)] if progress.day else []
    return joined([short_title(progress), *dates], " · ")


def clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def streak_words(days: int) -> str:
    return tr_n("{n} day in a row", "{n} days in a row", days)


def _figures(progress: Progress) -> list[str]:
    return [
        clock(progress.seconds),
        tr_n("{n} hint", "{n} hints", progress.hints),
        tr_n("{n} wrong guess", "{n} wrong guesses", progress.wrong_guesses),
    ]


def _counts_for_streak(progress: Progress) -> bool:
    return progress.is_on_time and not progress.saw_answer


def remarks(progress: Progress, statistics: Statistics) -> list[str]:
    """Why a result does not add to the statistics, if it doesn't."""
    if progress.saw_answer:
        return [tr("The solution was shown, so this one is not counted.")]
    if progress.day and statistics.unsaved:
        return [tr("NOT SAVED: {cause}", cause=statistics.unsaved)]
    if progress.day and not progress.is_on_time:
        return [tr("Only a puzzle solved on its own day adds to the streak.")]
    return []


def _streak_at(progress: Progress, statistics: Statistics) -> int:
    """The length of the streak on the puzzle's own day."""
    return statistics.streaks.get(progress.day, 0) if progress.day else 0


def praise(progress: Progress, statistics: Statistics) -> str | None:
    if progress.saw_answer:
        return None
    if progress.day and statistics.solved > 1 and progress.seconds == statistics.best_seconds:
        return tr("Your best time!")
    if progress.hints or progress.wrong_guesses:
        return tr("You got there!")
    return tr("Flawless: no hint, and right first time!")


def result_lines(progress: Progress, statistics: Statistics) -> list[str]:
    if not progress.is_solved:
        return []
    solved = tr("Solved in {figures}.", figures=joined(_figures(progress), ", "))
    lines: list[str] = [*filter(None, [praise(progress, statistics)]), solved]
    if days := _streak_at(progress, statistics):
        streak, best = streak_words(days), statistics.best_streak
        lines.append(tr("{streak} (your best is {best}).", streak=streak, best=best))
    return lines + remarks(progress, statistics)


def picture(progress: Progress) -> str:
    """Five squares. A wrong guess turns one red, and a hint turns one yellow."""
    if progress.saw_answer:
        return "⬜" * _SQUARES
    spoilt = "🟥" * min(progress.wrong_guesses, _SQUARES) + "🟨" * min(progress.hints, _SQUARES)
    return spoilt[:_SQUARES].rjust(_SQUARES, "🟩") + ("" if spoilt else " 🏆")


def command_for(progress: Progress) -> str:
    """How a friend gets the same puzzle, where there is no site to link to."""
    if progress.day:
        return f"gotfive-solve practice --puzzle {progress.day}"
    seeded = f"gotfive-solve practice --puzzle {progress.grade} --seed {progress.seed}"
    return "" if progress.seed is None else seeded


def share_text(progress: Progress, statistics: Statistics, link: str = "") -> str:
    """It says nothing of any tile or colour."""
    figures = [joined(pair) for pair in zip("⏱💡❌", _figures(progress), strict=True)]
    title = joined(["Got Five!", puzzle_title(progress)])
    lines: list[str] = [title, picture(progress), joined(figures, "  ")]
    if progress.saw_answer:
        lines.append(joined(["👀", tr("with the solution shown")]))
    if days := _streak_at(progress, statistics):
        lines.append(joined(["🔥", streak_words(days)]))
    return joined(filter(None, [*lines, link or command_for(progress)]), "\n")


def day_state(log: PuzzleLog, day: date) -> DayState:
    if (progress := log.of(day)) is None:
        return "to-come" if day > log.today else "new"
    if not progress.is_solved:
        return "begun"
    return "on-time" if _counts_for_streak(progress) else "solved"


def today_line(log: PuzzleLog) -> str:
    """Where today's puzzle stands, and the streak."""
    today, streak = log.of(log.today), log.statistics().streak
    if today is None:
        state = tr("It is waiting for you.")
    else:
        state = tr("You have solved it.") if today.is_solved else tr("You have begun it.")
    return joined([state, joined([streak_words(streak), "."], "")]) if streak else state


def month_of(log: PuzzleLog, asked: str) -> Month:
    """The month of an ISO date; by default, this one."""
    today = day = log.today
    with suppress(ValueError):
        day = min(max(date.fromisoformat(asked), FIRST_DAY), today)
    first = day.replace(day=1)
    after = (first + timedelta(days=31)).replace(day=1)
    days = (first + timedelta(days=count) for count in range((after - first).days))
    return Month(
        capitalised(joined([MONTHS[first.month - 1], first.year])),
        {day: day_state(log, day) for day in days},
        first - timedelta(days=1) if first > FIRST_DAY else None,
        after if after <= today else None,
    )
