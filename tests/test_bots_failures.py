"""A bot of one's own that fails: one line that says where, and the games before it."""

import runpy
import signal

import pytest

from gotfive_solver import InvalidInput, TooLarge, balance, simulate
from tests.files import CASES

BAD_BOTS = CASES / "bad_bots.py"
BAD = runpy.run_path(str(BAD_BOTS))

LATE = """\
import json, signal, sys
from gotfive_solver import Interval, bot

class Late:
    greedy, deals = bot("greedy"), set()
    draw, guess = greedy.draw, greedy.guess

    def ask(self, view):
        self.deals.add(view.centre)
        if len(self.deals) > 19:
            {fault}
        return self.greedy.ask(view)
"""
FAILED = "failed at late.py, line 11: "


@pytest.fixture
def late(tmp_path):
    """A bot that does something else in game 20, which is in the second batch."""

    def write(fault):
        (file := tmp_path / "late.py").write_text(LATE.format(fault=fault), encoding="utf-8")
        return f"{file}:Late"

    return write


@pytest.fixture
def _ctrl_c():
    """A job in the background starts with it ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("_ctrl_c")
@pytest.mark.parametrize(
    ("fault", "status", "said"),
    [
        ("next(iter([]))", 2, FAILED + "StopIteration"),
        ("sys.exit(0)", 2, FAILED + "SystemExit: 0"),
        ("raise GeneratorExit", 2, FAILED + "GeneratorExit"),
        ("raise BaseException('two\\nlines')", 2, FAILED + "BaseException: two lines"),
        ("raise BrokenPipeError", 2, FAILED + "BrokenPipeError"),
        (
            "json.loads('')",
            2,
            FAILED + "JSONDecodeError: Expecting value: line 1 column 1 (char 0)",
        ),
        ("bot(3)", 2, FAILED + 'name: expected text, not "3"'),
        ("return 7", 2, 'made an illegal move: "7" is not a question (late.py, line 8)'),
        ("signal.raise_signal(signal.SIGINT)", 130, "was interrupted at late.py, line 11"),
    ],
)
def test_a_failure_in_play_keeps_every_finished_game(fault, status, said, late, cli, tmp_path):
    options = ["--save", tmp_path / "games", "--json"]
    run = cli("simulate", "--strategies", f"{late(fault)},cautious", *options)
    line = f"game 20: the bot Late {said}"
    assert (run.status, run.err, run.json["message"]) == (status, f"Error: {line}\n", line)
    sound = simulate(["greedy", "cautious"], 19)
    assert (run.json["games"], run.json["wins"]) == (19, list(sound.wins))
    assert len(list((tmp_path / "games").iterdir())) == 19


def test_balance_keeps_the_finished_deals_and_writes_them(late, cli, tmp_path):
    options = ["balance", "--vary", "guesses=1,2", "--jobs", 1, "--json"]
    run = cli(*options, "--strategy", late("sys.exit()"), "--csv", tmp_path / "rows.csv")
    line = f"Error: game 20 with guesses=1: the bot Late {FAILED}SystemExit\n"
    assert (run.status, run.err, run.json["games"]) == (2, line, 19)
    sound = cli(*options, "--games", 19).json["variants"]
    assert [v["seat_shares"] for v in run.json["variants"]] == [v["seat_shares"] for v in sound]
    assert len((tmp_path / "rows.csv").read_text().splitlines()) == 3


@pytest.mark.parametrize(
    ("name", "games", "said"),
    [
        ("Stops", 9, "line 23: StopIteration"),
        ("Exits", 0, "line 28: SystemExit"),
        ("NoArgument", 0, "line 32: TypeError: NoArgument.draw() takes 1 positional argument"),
    ],
)
def test_everyday_mistakes(name, games, said, cli):
    run = cli("simulate", "--strategies", f"{BAD_BOTS}:{name},greedy")
    assert (run.status, len(run.err.splitlines())) == (2, 1)
    assert f"game {games + 1}: the bot {name} failed at bad_bots.py, {said}" in run.err
    assert run.out.startswith(f"{games} games")


@pytest.mark.usefixtures("_ctrl_c")
@pytest.mark.parametrize("command", ["simulate --strategies", "balance --strategy"])
@pytest.mark.parametrize(
    ("source", "status", "said"),
    [
        ("import sys\nsys.exit()", 2, "failed at mine.py, line 2: SystemExit"),
        ("\nopen('')", 2, "failed at mine.py, line 2: "),
        ("\n\nclass Bot", 2, "failed at mine.py, line 3: SyntaxError: expected ':'"),
        ("\nraise KeyboardInterrupt", 130, "was interrupted at mine.py, line 2"),
        ("class Bot:\n def __init__(self):\n  next(iter([]))", 2, "at mine.py, line 3: StopIter"),
        ("\nclass Bot:\n def __init__(self, size): ...", 2, "at mine.py, line 2: TypeError"),
        ("class Bot:\n @property\n def draw(self): 1 / 0", 2, "at mine.py, line 3: ZeroDivision"),
        ("\nclass Bot: ...", 2, "mine.py, line 2: the bot Bot needs the methods"),
    ],
)
def test_a_failure_before_the_first_game(command, source, status, said, cli, tmp_path):
    (file := tmp_path / "mine.py").write_text(source)
    run = cli(*command.split(), f"{file}:Bot")
    assert (run.status, run.out, len(run.err.splitlines())) == (status, "", 1)
    assert "the bot Bot" in run.err
    assert said in run.err


def test_a_signal_to_the_program_is_not_blamed_on_the_bot(late, cli):
    with pytest.raises(SystemExit, match=str(128 + signal.SIGTERM)):
        cli("simulate", "--strategies", late("signal.raise_signal(signal.SIGTERM)") + ",greedy")


def test_in_the_library_no_bot_ends_a_run_silently():
    games = []
    with pytest.raises(InvalidInput, match=r"^game 10: the bot Stops .* line 23") as raised:
        simulate([BAD["Stops"](), "greedy"], 200, on_game=games.append)
    assert (len(games), type(raised.value.__cause__)) == (9, StopIteration)
    with pytest.raises(InvalidInput, match=r"^game 1: the bot Exits .* line 28: SystemExit"):
        balance(games=200, strategy=BAD["Exits"]())


@pytest.mark.parametrize("error", [KeyError("mine"), TooLarge("too many"), KeyboardInterrupt()])
def test_a_program_can_catch_what_its_bot_raises(error):
    class Raises(BAD["Sound"]):
        def ask(self, view):
            raise error

    with pytest.raises(type(error)) as raised:
        simulate([Raises(), "greedy"], 1)
    assert raised.value is error
    assert error.__notes__[0].startswith("game 1: the bot Raises")
