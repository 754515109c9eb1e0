import errno
import io
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

import gotfive_solver
from gotfive_solver import dump_game, load_game
from gotfive_solver._cli import app, output
from gotfive_solver._text.message import percent
from tests.files import CASES, EXAMPLES, PROGRAM, case, solo
from tests.signals import OWN_CONSOLE, press_ctrl_c

STATE = EXAMPLES / "state.json"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("state", "9 hands left"),
        ("smallest", "4,368 hands left"),
        ("solved", "Got five! 30 31 39 42 58"),
        ("designer", "Got five! 30 31 39 42 58"),
        ("custom-deck", "5 hands left"),
    ],
)
def test_examples(name, words, cli):
    run = cli("possible", EXAMPLES / f"{name}.json")
    assert run.status == 0
    assert words in run.out
    assert run == cli("possible", EXAMPLES / f"{name}.json", "--engine", "count")
    assert max(map(len, run.out.splitlines())) <= 80


def test_the_sheet_tells_marks_apart_without_colour(cli):
    out = cli("possible", CASES / "mid-game.json").out
    assert "green . x . x . . . [36] x x . x" in " ".join(out.split())
    assert "pink . x x 17 22 . . . x . . ." in " ".join(out.split())
    assert "36 known" in out
    assert "38 (67%)" in out
    assert "  22 35 36 43 49\n" in out


def test_a_solution_comes_with_the_rack_to_check(cli):
    text = cli("possible", EXAMPLES / "solved.json").text
    assert "- 7 18 23 [30] [31] [39] [42] 45 47 [58] +" in text
    assert "check each line below" in text


def test_a_large_deck_fits_80_columns(cli):
    out = cli("possible", CASES / "largest-deck.json").out
    assert max(map(len, out.splitlines())) <= 80
    assert "42,634,215,112,710 hands left" in out


def test_a_missing_rack_is_mentioned(cli):
    game = solo()
    game["players"].append({"name": "Ben"})
    assert "tiles of Ben aren't recorded" in cli("possible", game).text


@pytest.mark.parametrize(
    ("part", "whole", "shown"),
    [(0, 9, "0%"), (1, 10**20, "<1%"), (1, 3, "33%"), (10**20 - 1, 10**20, ">99%"), (9, 9, "100%")],
)
def test_chances_round_honestly(part, whole, shown):
    assert percent(part, whole) == shown


def test_hands(cli):
    run = cli("hands", CASES / "two-columns.json", "--limit", 2, "--json")
    assert run.json == {"player": "Ana", "hands": 6, "list": [[1, 2, 3, 4, 5], [1, 2, 3, 4, 10]]}
    assert "the first 2" in cli("hands", STATE, "--limit", 2).out


def test_after_and_player(cli):
    run = cli("possible", CASES / "designer.json", "--after", 1, "--player", "chloé", "--json")
    assert (run.json["player"], run.json["hands"]) == ("Chloé", 1156)


@pytest.mark.parametrize(
    ("arguments", "status", "error"),
    [
        (["possible", "missing.json"], 2, "invalid"),
        (["possible", EXAMPLES], 2, "invalid"),
        (["possible", STATE, "--player", "Zoe"], 2, "invalid"),
        (["possible", STATE, "--after", "99"], 2, "invalid"),
        (["hands", CASES / "slip.json"], 3, "contradiction"),
        (["possible", CASES / "largest-deck.json", "--engine", "cp-sat"], 4, "too-large"),
        (["hands", CASES / "largest-deck.json"], 4, "too-large"),
    ],
)
def test_exit_codes(arguments, status, error, cli):
    for_people, as_json = cli(*arguments), cli(*arguments, "--json")
    assert for_people.status == as_json.status == status
    assert not for_people.out
    assert as_json.json["error"] == error
    assert as_json.json["message"] in for_people.text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["posible"], 'did you mean "possible"'),
        (["--jsn", "possible"], "unknown option --jsn"),
        (["booklet", STATE], "--out is missing"),
        (["possible", STATE, "-x"], "unknown option -x"),
        (["possible"], "FILE is missing"),
        (["possible", STATE, "--jsn"], 'did you mean "--json"'),
        (["possible", STATE, "--after"], "--after needs a value"),
        (["possible", STATE, "--json=1"], "--json takes no value"),
        (["possible", STATE, "--after", "x"], "--after: expected a whole number"),
        (["hands", STATE, "--limit", "-1"], "at least 0"),
        (["possible", STATE, "--engine", "x"], "cp-sat or count"),
        (["possible", STATE, "more"], "one argument too many"),
        (["possible", STATE, "--lang", "xx"], "unknown language"),
    ],
)
def test_bad_usage(arguments, words, cli):
    run = cli(*arguments)
    assert run.status == 2
    assert words in run.text


def test_version_and_help(cli):
    assert cli("--version").out == f"gotfive-solve {gotfive_solver.__version__}\n"
    assert "possible" in cli().out
    assert "--engine cp-sat|count" in cli("possible", "--help").out


def test_init_writes_a_working_file_and_overwrites_nothing(cli, tmp_path):
    path = tmp_path / "new.json"
    assert cli("init", path).status == 0
    assert cli("check", path, "--json").json["legal"]
    path.write_text("mine")
    assert cli("init", path).status == 2
    assert path.read_text() == "mine"


def test_names_stay_text(cli):
    game = case("slip")
    game["players"].pop()
    game["events"] = []
    game["players"].append({"name": "[red]x[/] \x1b[2J:smile:"})
    out = cli("possible", game).text
    assert "[red]x[/] \\x1b[2J:smile:" in out


def _run(*arguments, **options):
    return subprocess.run([*PROGRAM, *map(str, arguments)], capture_output=True, **options)


def test_a_pipe_in_and_an_ascii_console_out():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    run = _run("possible", "-", "--player", "Chloé", input=STATE.read_bytes(), env=environment)
    assert (run.returncode, run.stderr) == (0, b"")
    assert "Chloe's rack" in run.stdout.decode("ascii")
    assert b"?" not in run.stdout
    assert b"\x1b" not in run.stdout


def test_pipes_are_utf_8(tmp_path, monkeypatch):
    for name in ("PYTHONIOENCODING", "PYTHONUTF8"):
        monkeypatch.delenv(name, raising=False)
    lines = "players Łucja 美咲\r\ncolours gpbro\r\n30\r\nŁŁŁ\r\n"
    run = _run("play", tmp_path / "game.json", input=lines.encode())
    assert load_game(tmp_path / "game.json").names == ("Łucja", "美咲")
    assert "Łucja draws 30" in run.stdout.decode()
    assert "ŁŁŁ" in run.stderr.decode()


def test_the_null_device_is_not_a_terminal(tmp_path):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    (game := tmp_path / "game.json").write_bytes(STATE.read_bytes())
    run = subprocess.run([*PROGRAM, "play", game], **streams)
    assert (run.returncode, run.stderr) == (0, b"")


def test_shell_completion():
    words = {"COMP_WORDS": "gotfive-solve possible --engine c", "COMP_CWORD": "3"}
    run = _run(env={**os.environ, "_GOTFIVE_SOLVE_COMPLETE": "complete_bash", **words})
    assert run.stdout.split() == [b"cp-sat", b"count"]


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_is_quiet(flags):
    command = [*PROGRAM, "hands", CASES / "largest-deck.json", "--limit", "50000", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_stops_a_solve():
    script = """
from gotfive_solver._engines.cp_sat import search
from gotfive_solver.__main__ import _run
search.MOST_HANDS = 10**20
print("loaded", flush=True)
_run()
"""
    arguments = ["possible", CASES / "largest-deck.json", "--engine", "cp-sat"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "creationflags": OWN_CONSOLE}
    with subprocess.Popen([sys.executable, "-c", script, *arguments], **options) as process:
        process.stdout.readline()
        time.sleep(1.5)
        press_ctrl_c(process)
        assert process.communicate(timeout=30) == (b"", b"")
        assert process.returncode == 130


def test_counting_and_live_games_load_no_solver(tmp_path):
    (game := tmp_path / "game.json").write_bytes(dump_game(load_game(STATE)).encode())
    script = f"""
import sys
from gotfive_solver._cli.app import main
main(["possible", {str(STATE)!r}, "--engine", "count"])
assert not {{"ortools", "numpy", "pydantic"}} & set(sys.modules)
main(["play", {str(game)!r}])
import gotfive_solver._server.app
assert "ortools" not in sys.modules
"""
    lines = b"i 46 4\nwhy 27\nadvise\nreview\n"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, input=lines)
    assert (run.returncode, run.stderr) == (0, b"")


@pytest.mark.parametrize("name", ["COLUMNS", "LINES"])
def test_a_terminal_of_no_size_still_prints(name, cli, monkeypatch):
    monkeypatch.setenv(name, "0")
    assert "9 hands left" in cli("possible", STATE, "--engine", "count").out
    assert "can't read" in cli("possible", "missing.json").err


@pytest.mark.skipif(sys.platform != "linux", reason="needs a POSIX shell and /dev/full")
@pytest.mark.parametrize(
    ("ending", "status", "words"),
    [
        ("--json >&-", 141, b""),
        ("--json --after 99 >&-", 141, b""),
        (">/dev/full", 2, b"Error: the output: the disk is full\n"),
        ("--json >/dev/full", 2, b""),
        ("--after 99 2>/dev/full", 2, b""),
        ("--after 99 2>&-", 2, b""),
    ],
)
def test_output_that_cannot_be_written(ending, status, words, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    line = shlex.join([*PROGRAM, "possible", str(STATE), "--engine", "count"])
    run = subprocess.run(f"{line} {ending}", shell=True, capture_output=True)
    assert (run.returncode, run.stderr) == (status, words)


@pytest.fixture
def windows(monkeypatch):
    for module in (app, output):
        monkeypatch.setattr(module, "sys", _AsOnWindows())


class _AsOnWindows:
    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


@pytest.mark.usefixtures("windows")
def test_wildcards_are_expanded_on_windows(cli):
    rows = cli("check", EXAMPLES / "s[ot]*.json", "--json").json
    assert [Path(row["file"]).name for row in rows] == ["solved.json", "state.json"]


@pytest.mark.usefixtures("windows")
def test_a_pipe_does_not_keep_windows_code_page(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(sent := io.BytesIO(), encoding="cp1252"))
    assert app.main(["possible", str(STATE), "--engine", "count", "--player", "Chloé"]) == 0
    assert sent.getvalue().startswith("Chloé's rack".encode())


@pytest.mark.usefixtures("windows")
def test_piped_json_is_escaped_on_windows(cli):
    run = cli("check", CASES / "solved.json", "--minimise")
    assert run.out.isascii()
    assert run.json["players"][2]["name"] == "Chloé"


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_on_windows(flags, monkeypatch):
    class Closed(io.RawIOBase):
        def writable(self):
            return True

        def write(self, data):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Closed(), write_through=True))
    assert app.main(["possible", str(STATE), "--engine", "count", *flags]) == 141


@pytest.mark.parametrize(
    ("before", "numbers"),
    [
        (["review", EXAMPLES / "slip.json", "--tiles"], "30 31 39 42 58"),
        (["check", EXAMPLES / "state.json", "--tiles"], "2, 35, 36, 38, 39"),
        (["generate", "--seed", 1, "--solution"], "3 17 30 41 54"),
        (["hint", EXAMPLES / "smallest.json", "--crossed"], "1 6"),
        (["advise", EXAMPLES / "state.json", "--pool"], "6 18"),
    ],
)
def test_an_options_numbers_may_be_typed_with_spaces(cli, before, numbers):
    spaced, quoted = cli(*before, *numbers.split(), "--json"), cli(*before, numbers, "--json")
    assert (spaced.status, spaced.out) == (quoted.status, quoted.out)
    assert '"error"' not in spaced.out


def test_a_number_after_a_list_with_commas_is_not_part_of_it(cli):
    run = cli("why", EXAMPLES / "state.json", "--tiles", "2,35,36,38,39", 27, "--json")
    assert run.out.startswith('{"number": 27')
