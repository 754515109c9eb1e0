"""A puzzle's name, its result and the calendar, in words."""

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

DayState: TypeAlias = Literal["to-come", "new", "begun", "solved", "on-time"]
DAY_STATES: dict[DayState, str] = {
    "to-come": tr("not out yet"),
    "new": tr("not played"),
    "begun": tr("begun"),
    "solved": tr("solved, outside the streak"),
    "on-time": tr("solved on the day"),
}


class Month(NamedTuple):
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


def result_lines(progress: Progress, statistics: Statistics) -> list[str]:
    if not progress.is_solved:
        return []
    lines: list[str] = [tr("Solved in {figures}.", figures=joined(_figures(progress), ", "))]
    if _counts_for_streak(progress) and statistics.streak:
        streak, best = streak_words(statistics.streak), statistics.best_streak
        lines.append(tr("{streak} (your best is {best}).", streak=streak, best=best))
    return lines + remarks(progress, statistics)


def share_text(progress: Progress, statistics: Statistics, site: str = "") -> str:
    """It says nothing of any tile or colour. With the app's address, it links to the day."""
    figures = [joined(pair) for pair in zip("⏱💡❌", _figures(progress), strict=True)]
    lines: list[str] = [joined(["Got Five!", puzzle_title(progress)]), joined(figures, "  ")]
    if progress.saw_answer:
        lines.append(joined(["👀", tr("with the solution shown")]))
    if _counts_for_streak(progress) and statistics.streak:
        lines.append(joined(["🔥", streak_words(statistics.streak)]))
    if site and progress.day:
        lines.append(f"{site}#day={progress.day}")
    return joined(lines, "\n")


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
        state = tr("Today's is waiting.")
    else:
        state = tr("Today's is solved.") if today.is_solved else tr("Today's is begun.")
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
