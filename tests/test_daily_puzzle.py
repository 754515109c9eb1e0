"""The daily puzzle, below the faces: what it remembers and what it counts."""

import json
from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from gotfive_solver import Guess, InvalidInput, check, dump_game, parse_game, possible
from gotfive_solver._design.daily_puzzle import puzzle_of_the_day
from gotfive_solver._disk.puzzle_folder import puzzle_log_in
from gotfive_solver._editing.commands import (
    Cross,
    Enter,
    Favourite,
    GiveAway,
    Redo,
    SetHelp,
    Suppose,
    Undo,
)
from gotfive_solver._editing.prompts import MustAsk, Replies
from gotfive_solver._present import puzzles
from gotfive_solver._table.puzzle import PuzzleTable, daily_puzzle, puzzle_game
from gotfive_solver._table.puzzle_log import PuzzleLog
from tests.app.days import FROZEN, solution
from tests.files import digest_of
from tests.stores import Memory


class Solver:
    def __init__(self, log=None):
        self.texts = {}
        self.log = log or PuzzleLog(self.texts)
        self.log.now = lambda: self.time
        self.at("21T09:00")

    def at(self, time, zone="+01:00"):
        self.time = datetime.fromisoformat(f"2026-12-{time}{zone}")
        return self

    def open(self, day=None):
        game = daily_puzzle(self.log, day and date(2026, 12, day))
        self.table = PuzzleTable(game, Memory(), self.log)
        self.table.save()
        return self.table

    def guess(self, tiles=None):
        tiles = tiles or solution(self.table.progress.day.day)
        return self.table.do(Enter((Guess(self.table.game.me, tiles),)))

    def solve(self, day=None):
        self.open(day)
        self.guess()
        return self.log.statistics().streak


@pytest.fixture
def solver():
    return Solver()


@pytest.mark.parametrize("day", FROZEN)
def test_a_date_gives_the_same_puzzle_for_ever(day):
    log = PuzzleLog(now=lambda: datetime.fromisoformat(day).astimezone())
    game = daily_puzzle(log)
    events = json.loads(dump_game(game))["events"]
    assert events == [{**event, "player": game.me} for event in FROZEN[day]["events"]]
    table = PuzzleTable(game, Memory(), log)
    table.do(Enter((Guess(game.me, tuple(FROZEN[day]["solution"])),)))
    assert table.is_closed


def _days(first, count):
    return [first + timedelta(days) for days in range(count)]


@pytest.mark.parametrize(
    ("first", "count", "is_early", "digest"),
    [
        # Every day up to the change, and later days, as release 1.2 gives them.
        (date(2026, 1, 1), 368, False, "0d52dac2d26ac17a"),
        (date(2027, 1, 4), 182, True, "18cf43e30d692e5d"),
        (date(2027, 1, 4), 182, False, "2c591bc7af187d5a"),
    ],
)
def test_whole_seasons_of_puzzles_never_change(first, count, is_early, digest):
    puzzles = (puzzle_of_the_day(day, is_early=is_early) for day in _days(first, count))
    files = [json.loads(dump_game(puzzle)) for puzzle in puzzles]
    assert digest_of(json.dumps([[file["players"], file["events"]] for file in files])) == digest


def test_the_week_changes_on_the_first_monday_of_2027():
    grades = [check(puzzle_of_the_day(day)).difficulty for day in _days(date(2026, 12, 28), 14)]
    assert " ".join(grades[:7]) == "easy easy medium medium medium hard hard"
    assert " ".join(grades[7:]) == "easy hard tricky tricky tricky fiendish fiendish"


def test_a_later_day_that_was_begun_in_1_2_keeps_its_puzzle():
    """Its crosses would be wrong on the new one."""
    day, stored = date(2028, 2, 29), {"seed": None, "grade": "easy", "marks": [[1], []]}
    stored |= dict.fromkeys(("seconds", "hints", "wrong_guesses"), 0)
    stored |= dict.fromkeys(("saw_answer", "is_solved", "is_on_time"), False)
    texts = {str(day): json.dumps({"day": str(day), **stored})}
    log = PuzzleLog(texts, now=lambda: datetime(2028, 2, 29).astimezone())
    for _ in range(2):
        table = PuzzleTable(daily_puzzle(log), Memory(), log)
        table.do(Cross((2,)))
        assert table.game.player().crossed == (1, 2)
        assert possible(table.game).solution == (12, 19, 21, 33, 55)


def test_a_supposition_is_tried_kept_undone_and_taken_back(solver):
    table, (one, other, third, *_) = solver.open(), solution(21)
    sheets = [table.game.player()]
    for command in (Cross((third,)), Suppose(one), Cross((other, third)), Suppose(None)):
        table.do(command)
        sheets.append(table.game.player())
    assert [(sheet.crossed, sheet.supposing) for sheet in sheets[1:]] == [
        ((third,), None),
        ((third,), (one, ())),
        ((third,), (one, (other,))),
        ((third,), None),
    ]
    labels = []
    for sheet in sheets[-2:0:-1]:
        labels.append(table.pending(is_undo=True).label)
        table.do(Undo())
        assert table.game.player() == sheet
    assert labels == ["take back", f"cross {other}", f"suppose {one}"]
    table.do(Redo())
    table.do(Redo())
    table = solver.open()
    assert table.game.player().supposing == (one, (other,))
    with pytest.raises(InvalidInput, match=f"you are supposing {one}"):
        table.do(Suppose(other))
    table.do(Cross((1,), is_firm=True))
    table.do(Cross((one,)))
    assert (table.game.player().crossed, table.game.player().supposing) == ((1, one, third), None)
    for number, cause in ((third, "put it back first"), (49, "in sight"), (99, "99")):
        with pytest.raises(InvalidInput, match=cause):
            table.do(Suppose(number))


def test_it_has_a_date_a_number_and_a_grade(solver):
    solver.at("27T09:00")
    assert [puzzles.puzzle_title(solver.open(day).progress) for day in (21, 24, 27)] == [
        "Daily #355 · easy · 21 December 2026",
        "Daily #358 · medium · 24 December 2026",
        "Daily #361 · hard · 27 December 2026",
    ]
    with pytest.raises(InvalidInput, match="not out yet"):
        solver.open(28)


def test_it_opens_as_it_was_left(solver):
    mine = solution(21)
    solver.open().do(Cross(mine[:2]))
    solver.table.do(Favourite(mine[1]))
    again = solver.open()
    assert (again.game.player().crossed, again.progress.marks.favourites) == (mine[:1], mine[1:2])
    solver.guess()
    assert solver.open().is_closed
    with pytest.raises(InvalidInput, match="is solved"):
        solver.guess()


def test_a_copy_left_open_does_not_take_back_a_result(solver):
    left_open = solver.open()
    solver.solve()
    left_open.do(Cross(solution(21)))
    assert solver.log.statistics().streak == 1


def test_marks_are_undone_and_redone(solver):
    table, (one, other, *_) = solver.open(), solution(21)
    marks = [table.progress.marks]
    for command in (Favourite(one), Cross((one, other)), Favourite(other)):
        table.do(command)
        marks.append(table.progress.marks)
    assert marks == [((), ()), ((), (one,)), ((one, other), ()), ((one,), (other,))]
    step = table.pending(is_undo=True).name
    table.do(Undo(step))
    with pytest.raises(InvalidInput, match="moved on"):
        table.do(Undo(step))
    for command, place in ((Undo(), 1), (Undo(), 0), (Redo(), 1), (Redo(), 2)):
        table.do(command)
        assert (table.game.player().crossed, table.progress.marks.favourites) == marks[place]
    for number in (table.game.events[0].tile, 99):
        with pytest.raises(InvalidInput, match=str(number)):
            table.do(Favourite(number))


def test_every_kind_of_mark_is_undone_and_redone_after_a_restart(solver):
    table, (one, other, third, fourth, _) = solver.open(), solution(21)
    sheets = [table.game.player()]
    for command in (Favourite(one), Cross((other,)), Suppose(third), Cross((fourth,))):
        table.do(command)
        sheets.append(table.game.player())
    for command, expected in ((Undo, sheets[-2::-1]), (Redo, sheets[1:])):
        for sheet in expected:
            table = PuzzleTable(parse_game(table.store.text), table.store, solver.log)
            table.do(command())
            assert table.game.player() == sheet


def test_the_result_counts_time_hints_and_wrong_guesses_and_spoils_nothing(solver):
    table, mine = solver.open(), solution(21)
    wrong = (*mine[:4], mine[4] - 5)
    for seconds in (20, 361, 40):
        table.note_time(seconds)
        table.note_help()
        solver.guess(wrong)
        table = solver.open()
    table.note_help()
    table.do(Cross(wrong[4:]))
    table.note_help()
    solver.time += timedelta(hours=3)
    solver.guess()
    table.note_time(999)
    table.note_help()
    solver.at("22T09:00").solve()
    assert puzzles.share_text(table.progress, solver.log.statistics()) == (
        "Got Five! Daily #355 · easy · 21 December 2026\n"
        "🟩🟩🟥🟨🟨\n"
        "⏱ 6:01  💡 2 hints  ❌ 1 wrong guess\n"
        "🔥 1 day in a row\n"
        "gotfive-solve practice --puzzle 2026-12-21"
    )


def test_a_streak_ends_at_a_gap_which_a_late_solving_does_not_fill(solver):
    assert [solver.at(f"{day}T09:00").solve() for day in (21, 22, 23)] == [1, 2, 3]
    assert solver.at("24T23:00").log.statistics().streak == 3
    solver.open()
    assert solver.at("25T09:00").guess().echo
    assert solver.log.statistics().streak == 0
    assert solver.solve() == 1
    assert solver.log.statistics()[:3] == (5, 1, 3)


def test_a_streak_goes_past_midnight_and_across_time_zones(solver):
    solver.at("21T23:55").open()
    solver.at("22T00:01").open(21)
    solver.at("22T00:05").guess()
    assert solver.at("22T01:00", "+13:00").solve() == 2
    assert solver.at("21T20:00", "-10:00").log.statistics().streak == 2
    assert solver.open(22).is_closed
    assert solver.at("23T20:00", "-10:00").solve() == 3


def test_a_long_thought_on_screen_is_no_break_at_midnight(solver):
    solver.at("21T23:30").open()
    solver.at("22T00:20").table.note_time(50 * 60)
    solver.guess()
    assert solver.table.progress.is_on_time


@pytest.mark.parametrize("command", [SetHelp("everything"), GiveAway()])
def test_showing_the_solution_is_warned_of_and_not_counted(solver, command):
    with pytest.raises(MustAsk) as asked:
        solver.open().do(command)
    assert "not count for your streak" in asked.value.prompt.lines[0]
    assert not solver.open().progress.saw_answer
    solver.table.do(command, replies=Replies(["show"]))
    assert solver.solve() == 0
    shared = puzzles.share_text(solver.table.progress, solver.log.statistics())
    assert ("solution shown" in shared, "⬜" * 5 in shared) == (True, True)


def test_a_file_is_a_days_puzzle_only_if_it_has_that_days_clues(solver):
    game = parse_game(json.loads(dump_game(solver.open().game)))
    assert puzzle_game(game).note == "Puzzle of 2026-12-21"
    for note in ("Puzzle of 2026-12-20", "Puzzle of 2026-13-45", "The green tile is 6"):
        assert puzzle_game(replace(game, note=note)).note is None


def test_the_log_on_disk_outlasts_a_restart_and_a_damaged_day(tmp_path):
    for day in (21, 22, 23):
        assert Solver(puzzle_log_in(tmp_path / "log")).at(f"{day}T09:00").solve() == day - 20
    for damage in (b"", b"\xff[", b"[1]", b'{"day": 3}'):
        (tmp_path / "log" / "2026-12-21.json").write_bytes(damage)
        assert Solver(puzzle_log_in(tmp_path / "log")).at("23T10:00").log.statistics().streak == 2


def test_a_log_that_cannot_be_written_says_so(tmp_path):
    (tmp_path / "log").write_text("in the way")
    solver = Solver(puzzle_log_in(tmp_path / "log"))
    solver.solve()
    assert "NOT SAVED" in puzzles.result_lines(solver.table.progress, solver.log.statistics())[-1]
