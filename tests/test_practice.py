import io
import re
import sys
from datetime import datetime, timedelta

import pytest

from gotfive_solver import InvalidInput, check, dump_game, generate, load_game, parse_game, possible
from gotfive_solver._bots import named as bots
from gotfive_solver._cli import context
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._editing.commands import Delete, DrawColour, Enter, PlayOn, Retile, Undo
from gotfive_solver._editing.prompts import Replies
from gotfive_solver._game.record import Clue, Draw, Guess
from gotfive_solver._game.state import GameState
from gotfive_solver._rules.questions import Interval
from gotfive_solver._table.practice import PracticeTable, practice_game
from gotfive_solver._table.puzzle import PuzzleTable, puzzle_game
from gotfive_solver._table.puzzle_log import PuzzleLog
from tests.app.days import solution
from tests.files import CASES, case
from tests.stores import Memory, prompt_for


def _table(seed=1, opponents=("casual", "cautious"), level="everything"):
    return PracticeTable(practice_game("Ana", opponents, seed, level=level), Memory())


def _next_command(table):
    view = table.view()
    if solution := possible(view, engine="count").solution:
        return Enter((Guess("Ana", solution),))
    if table.phase == "ask":
        return Enter((Clue("Ana", Interval(view.pool[-1])),))
    return (
        DrawColour(table.state.drawable[len(view.events) % len(table.state.drawable)])
        if table.phase == "draw"
        else PlayOn()
    )


def _played(table, *, resuming=False):
    while table.phase != "over":
        before = len(table.game.events)
        outcome = table.do(_next_command(table), replies=Replies(can_ask=False))
        assert 1 <= len(outcome.echo) == len(table.game.events) - before
        if resuming:
            table = PracticeTable(parse_game(table.store.text), table.store)
    return table.game


@pytest.mark.parametrize(
    "opponents", [["expert"], ["casual", "greedy"], ["casual", "cautious", "casual"]]
)
@pytest.mark.parametrize("seed", range(3))
def test_a_game_is_legal_and_goes_on_alike_when_resumed(seed, opponents):
    game = _played(_table(seed, opponents))
    assert GameState.after(game).is_over
    assert check(game).legal
    assert _played(_table(seed, opponents), resuming=True) == game


def test_the_seed_fixes_the_deal():
    assert _table(7).game == _table(7, level="everything").game
    assert _table(7).game.players[0].tiles != _table(8).game.players[0].tiles


def test_nobody_is_shown_their_own_tiles_or_the_seed(monkeypatch):
    table, views, real = _table(), [], bots.named_bot

    class Watched:
        def __init__(self, *arguments):
            self.bot = real(*arguments)

        def __getattr__(self, move):
            return lambda view: (views.append(view), getattr(self.bot, move)(view))[1]

    monkeypatch.setattr(bots, "named_bot", Watched)
    _played(table)
    assert {view.me for view in views} == {"Bot 1", "Bot 2"}
    assert {(view.player().tiles, view.seed) for view in [*views, table.view()]} == {(None, None)}


@pytest.mark.parametrize(
    "command",
    [
        Undo(),
        Delete(1),
        Retile(1, 6),
        DrawColour("red"),
        PlayOn(),
        Enter((Draw("Ana", 1),)),
        Enter((Clue("Ana", Interval(0)),)),
    ],
)
def test_nothing_is_taken_back_or_done_out_of_turn(command):
    table = _table()
    table.do(DrawColour("blue"))
    before = table.game
    with pytest.raises(InvalidInput):
        table.do(command)
    assert (table.game, table.phase, table.pending(is_undo=True)) == (before, "ask", None)


def test_after_a_wrong_guess_the_bots_finish():
    table = _table()
    guess = Enter((Guess("Ana", table.game.centre, True),))
    assert "are in sight" in prompt_for(table, guess).lines[-1]
    table.do(guess, replies=Replies(["faulty"]))
    assert table.game.events[0].answer is False
    assert GameState.after(table.game).winners in (["Bot 1"], ["Bot 2"])


def test_a_puzzle_can_be_tried_again():
    puzzle = generate(3, "easy", with_tiles=True)
    table = PuzzleTable(puzzle_game(puzzle), Memory())
    assert table.game.player().tiles is None
    assert "is not it" in table.do(Enter((Guess("Solver", (1, 2, 3, 4, 5)),))).echo[0]
    assert not table.is_closed
    table.do(Enter((Guess("Solver", puzzle.player().tiles),)))
    assert table.is_closed
    with pytest.raises(InvalidInput, match="not a puzzle"):
        puzzle_game(parse_game(case("mid-game")))


@pytest.fixture
def practice(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(lines, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        return cli("practice", *arguments)

    return run


def test_practice_in_a_terminal(practice):
    game = practice_game("Player", ["cautious"], 4)
    first = practice(
        ["30", "blue", f"i {game.centre[0]}", "", "log"],
        "game.json",
        "--seed",
        4,
        "--opponents",
        "cautious",
    )
    assert "Everyone can read them but you" in first.text
    assert "name a colour" in first.err
    assert "Event 4: Bot 1's clue" in first.text
    hand = " ".join(map(str, game.player().tiles))
    second = practice(["undo", "draw pink", f"guess {hand}"], "game.json")
    assert "nothing can be taken back" in second.err
    assert f"you have won. Your tiles were: {hand}" in second.text
    assert len(load_game("game.json").events) == 6


def test_a_puzzle_in_a_terminal_is_left_as_it_was(practice, tmp_path):
    (path := tmp_path / "puzzle.json").write_text(text := dump_game(puzzle := generate(3, "easy")))
    hand = possible(puzzle).solution
    rest = " ".join(str(n) for n in range(1, 61) if n not in hand)
    run = practice(["guess", "hint", "hint", f"cross {rest}", "check", "guess"], path)
    assert "more than one hand is left" in run.err
    assert "hands left" not in run.out
    assert "Nothing more can go yet. Got five!" in run.text
    assert path.read_text() == text
    assert practice([], CASES / "mid-game.json").status == 2
    assert practice([], "--puzzle", "today").status == 0


@pytest.mark.parametrize("opponents", ["gredy", "", "casual,casual,casual,casual"])
def test_opponents_that_cannot_be_seated(practice, opponents, tmp_path):
    assert practice([], "--opponents", opponents).status == 2
    assert list(tmp_path.iterdir()) == []


def test_a_bots_turn_stops_for_a_draw_that_solves_it_only_if_that_is_shown():
    def stops_midway(seed, level):
        table = _table(seed, ["random"], level)
        while table.phase != "over":
            command = _next_command(table)
            table.do(command, replies=Replies(can_ask=False))
            if command == PlayOn() and table.phase == "wait":
                return True
        return False

    seed = next(seed for seed in range(40) if stops_midway(seed, "everything"))
    assert not stops_midway(seed, "hints")


def test_a_weak_move_can_be_tried_again_before_the_best_is_named(practice):
    game = practice_game("Player", ["casual"], 4)
    lines = [
        "retry 1 red",
        "blue",
        "p 14 orange",
        "guess 1 2 3 4 5",
        "retry 2 i 23",
        "retry 2 i 60",
    ]
    run = practice([*lines, "retry 1 red", "retry 3 red", "retry", "review"], "--seed", 4)
    assert {14, 23} <= set(game.centre)
    tried, named = run.text.split("Your review")[1:]
    assert re.findall(r"better: (\w+)", tried) == ["waiting"]  # For the guess out of turn.
    assert "better: asking" in named
    assert "Asking for an interval with 23 gave a chance to win of about" in tried
    assert "Drawing red gave a chance to win of about" in tried
    assert [
        run.err.count(words)
        for words in ("once the game is over", "pool then held", "not your turn", "Try a move")
    ] == [1, 1, 1, 1]


@pytest.mark.parametrize("line", ["show", "why", "check more", "advise", "level everything"])
def test_in_a_terminal_a_line_that_shows_the_solution_is_scored_so(practice, line):
    hand = " ".join(map(str, solution(21)))
    assert (
        "with the solution shown"
        in practice([line, f"guess {hand}"], "--puzzle", "2026-12-21").text
    )


def test_a_terminal_times_its_lines_and_leaves_out_a_break(practice, monkeypatch):
    clock, read = [datetime(2026, 12, 21, 9).astimezone()], Dialogue.read
    waits = iter([12, 31])

    def slowly(*arguments):
        clock[0] += timedelta(minutes=next(waits))
        return read(*arguments)

    log = PuzzleLog(now=lambda: clock[0])
    monkeypatch.setattr(context, "puzzle_log", lambda: log)
    monkeypatch.setattr(Dialogue, "read", slowly)
    practice(["why 1 2", "quit"], "--puzzle", "today")
    waits = iter([1, 2])
    run = practice([f"guess {' '.join(map(str, solution(21)))}", "quit"], "--puzzle", "today")
    assert "Solved in 13:00, 2 hints" in run.text


def test_a_hasty_guess_can_be_tried_again(practice):
    hand = " ".join(map(str, practice_game("You", ["cautious"], 4).player().hand))
    retries = ["retry 2 i 23", f"retry 2 guess {hand}", "retry 2 red", "retry 2 guess 1 2"]
    run = practice(["green", "guess 1 2 3 4 5", *retries], "--seed", 4)
    assert "Asking for an interval with 23 gave a chance to win of about" in run.text
    assert f"Not this one. Guessing {hand} gave" in run.text
    assert run.err.count("Try a move again") == 1
    assert "5 tiles" in run.err


def test_a_guess_out_of_turn_has_no_draw_to_try_so_its_better_move_is_named(practice):
    run = practice(["green", "p 14 1", "guess 1 2 3 4 5", "retry 3 red"], "--seed", 4)
    assert "waiting would have given" in run.text
    assert "it was not your turn then" in run.err
