"""The results of `check` on several games, cards or players: one row each, as text, JSON or CSV."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gotfive_solver._analysis.diagnosis import Contradiction, repair_words
from gotfive_solver._cli.output import Status
from gotfive_solver._cli.screen import Screen
from gotfive_solver._cli.show_check import (
    any_hand_summary,
    design_remarks,
    show_meanings,
    show_steps,
)
from gotfive_solver._design.any_hand import AnyHand
from gotfive_solver._design.check import Check, is_clue_sequence
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._formats.write_sheet import dump_rows
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Clue, event_index
from gotfive_solver._game.view import view_of
from gotfive_solver._present.check import check_summary, legality_summary
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.kind_words import yes_or_no
from gotfive_solver._text.message import joined, listed, tr, tr_n

_MOST_ERRORS_IN_A_ROW = 10
_LONGEST_TITLE = 20


@dataclass(frozen=True)
class CheckRow:
    """The result of checking one player in one game or card, or the error that prevented it."""

    file: str
    card: str | None
    player: str | None
    game: Game | None
    result: Check | AnyHand | GotFiveError
    status: Status
    twins: tuple[str, ...] = ()
    """The other cards that have the same solution."""

    @property
    def check(self) -> Check | None:
        return self.result if isinstance(self.result, Check) else None

    @property
    def title(self) -> str | None:
        return self.game.note if self.game else None

    @property
    def is_a_game(self) -> bool:
        return self.game is not None and not is_clue_sequence(self.game)

    @property
    def solution(self) -> Hand | None:
        """The solution. For a card that isn't solvable yet, the hand that the card records."""
        meant = self.game.player().hand if self.game and self.card is not None else None
        return (self.check and self.check.solution) or meant

    @property
    def needless(self) -> list[int]:
        """The tiles of the clues whose answers aren't needed."""
        if not (self.check and self.game):
            return []
        events = (self.game.events[event_index(e) or 0] for e in self.check.redundant or ())
        return [event.tile for event in events if isinstance(event, Clue)]

    @property
    def completion(self) -> str:
        """The clues that would make it solvable, written as they would be typed."""
        clues = (self.check and self.check.completion) or ()
        values = ([value for key, value in clue.items() if key != "player"] for clue in clues)
        return joined(
            (joined(yes_or_no(v) if isinstance(v, bool) else v for v in line) for line in values),
            ", ",
        )

    def to_dict(self) -> dict[str, Any]:
        place = {"file": self.file, "card": self.card, "player": self.player}
        twins = {} if self.card is None else {"same_solution_as": list(self.twins)}
        return {**place, **self.result.to_dict(), **twins}


def with_twins(rows: Sequence[CheckRow]) -> list[CheckRow]:
    alike: dict[Hand, list[CheckRow]] = {}
    for row in rows:
        if row.card is not None and row.solution:
            alike.setdefault(row.solution, []).append(row)

    def twins(row: CheckRow) -> Iterator[str]:
        for other in alike[row.solution] if row.card is not None and row.solution else ():
            if (other.file, other.card) != (row.file, row.card):
                yield str(other.card) if other.file == row.file else f"{other.file}:{other.card}"

    return [replace(row, twins=tuple(twins(row))) for row in rows]


def by_effort(rows: Sequence[CheckRow]) -> list[CheckRow]:
    """The rows in order of rising effort. Those that can't be solved come last."""

    def effort(row: CheckRow) -> float:
        return float("inf") if row.check is None or row.check.effort is None else row.check.effort

    return sorted(rows, key=effort)


def rows_as_csv(rows: Sequence[CheckRow]) -> str:
    """The rows as CSV, which is always in English, as JSON is."""

    def cells(row: CheckRow) -> dict[str, object]:
        result = row.result.to_dict()
        return {
            "file": row.file,
            "card": row.card,
            "title": row.title,
            "player": row.player,
            "solvable": row.check and yes_or_no(row.check.solvable),
            "hands": result.get("hands"),
            "solution": joined(row.solution or ()),
            "difficulty": result.get("difficulty"),
            "effort": result.get("effort"),
            "needless": joined(row.needless),
            "completion": row.completion,
            "same_solution_as": ", ".join(row.twins),
            "legal": yes_or_no(row.check.legal) if row.check and row.is_a_game else None,
            "error": _failure(row.result) if isinstance(row.result, GotFiveError) else None,
            "suppositions": result.get("suppositions"),
            "shortcut": yes_or_no(result["shortcut"]) if result.get("solvable") else None,
            "spare_tiles": joined(result.get("spare_tiles") or ()),
        }

    return dump_rows(list(cells(rows[0])), (list(cells(row).values()) for row in rows))


def show_rows(
    screen: Screen, rows: Sequence[CheckRow], *, is_strict: bool, is_completed: bool
) -> None:
    """With `is_completed`, the missing clues have just been added to the cards."""
    has_files = len({row.file for row in rows}) > 1 or rows[0].card is None

    def names(row: CheckRow) -> tuple[object, object]:
        if row.card is None:
            return row.file, row.player or ""
        title = screen.label(" ".join((row.title or "").split()), _LONGEST_TITLE)
        return f"{row.file}:{row.card}" if has_files else row.card, title

    def cells(row: CheckRow) -> list[object]:
        if is_completed and row.completion:
            added = tr("now solvable, with: {clues}", clues=row.completion)
            return [screen.styled(tr("fixed"), "yellow"), *names(row), added]
        verdict = (tr("FAIL"), "bold red") if row.status else (tr("pass"), "green")
        return [screen.styled(*verdict), *names(row), _summary(row, is_strict)]

    for row in rows:
        if row.game and row.check and row.check.steps is not None:
            screen.say(joined(names(row)), "bold")
            show_steps(screen, view_of(row.game, row.player), row.check)
            screen.line()
    screen.table([cells(row) for row in rows], "<<<<", headed=False)
    if any(row.card is not None and row.check and row.check.solvable for row in rows):
        screen.line()
        show_meanings(screen, {row.check.difficulty for row in rows if row.check})


def _summary(row: CheckRow, is_strict: bool) -> str:
    if isinstance(row.result, AnyHand):
        return any_hand_summary(row.result)
    if isinstance(row.result, GotFiveError):
        return _failure(row.result)
    parts = [check_summary(row.result), *design_remarks(row.result)]
    if row.card is not None and (tiles := row.needless):
        parts.append(
            tr_n(
                "the clue with {tiles} is needless",
                "the clues with {tiles} are needless",
                len(tiles),
                tiles=listed(tiles),
            )
        )
    if row.card is not None and row.completion:
        parts.append(tr("to finish it, add: {clues}", clues=row.completion))
    if row.twins:
        parts.append(tr("the same solution as card {cards}", cards=listed(row.twins)))
    if is_strict or row.is_a_game:
        parts.append(legality_summary(row.result))
    return joined(parts, "; ")


def _failure(error: GotFiveError) -> str:
    if isinstance(error, Contradiction) and error.repairs:
        likeliest = tr("Likeliest slip: {repair}", repair=repair_words(error.repairs[0]))
        return joined([error.message, likeliest])
    if isinstance(error, InvalidInput):
        return joined((each.message for each in error.errors[:_MOST_ERRORS_IN_A_ROW]), "; ")
    return error.message
