import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from gotfive_solver import InvalidInput, balance, bot, dump_game, parse_deck, simulate
from gotfive_solver._simulation.workers import all_cores, in_order
from tests import brute
from tests.files import PROGRAM, case, digest_of
from tests.signals import OWN_CONSOLE, press_ctrl_c


@pytest.mark.parametrize(
    "arguments",
    [
        ["--strategies", "random,random"],
        ["--strategies", "expert,cautious"],
        ["--strategies", "expert,greedy,expert,random"],
        ["--strategies", "expert,cautious,random", "--deck", case("small-deck")],
        ["--strategies", "expert,greedy", "--deck", {"per_colour": 4}],
        ["--strategies", "expert,random", "--deck", {"colours": ["a"], "per_colour": 3}],
    ],
)
def test_every_simulated_game_is_legal(arguments, cli, tmp_path):
    result = cli("simulate", *arguments, "--games", 8, "--jobs", 1, "--save", tmp_path, "--json")
    assert result.json["games"] == sum(result.json["seat_wins"]) == 8
    winners = Counter()
    for path in tmp_path.iterdir():
        game = json.loads(path.read_text())
        last = game["events"][-1]
        checked = cli("check", path, "--strict", "--json")
        assert checked.json["legal"]
        left = len(brute.fitting(game, game["me"], guesses=False))
        assert checked.json["solvable"] == (left == 1)
        # Only a gamble, right or wrong, ends a game that the winner's clues haven't solved.
        assert left == 1 or brute.seat(game, last["player"])["note"] == "expert"
        out = {e["player"] for e in game["events"] if e.get("correct") is False}
        left = [last["player"]] if last["correct"] else {p["name"] for p in game["players"]} - out
        (winner,) = left
        assert game["me"] == winner
        winners[brute.seat(game, winner)["note"]] += 1
    expected = Counter()
    for name, wins in zip(arguments[1].split(","), result.json["wins"], strict=True):
        expected[name] += wins
    assert winners == expected


def test_only_the_seed_changes_a_result():
    table = ["random", "greedy"]
    assert simulate(table, 24, jobs=2) == simulate(table, 24) != simulate(table, 24, seed=1)


def test_intervals():
    result = simulate(["greedy", "greedy"], 10)
    assert result.interval(5) == pytest.approx((0.2366, 0.7634), abs=1e-4)
    assert result.interval(0) == pytest.approx((0, 0.2775), abs=1e-4)


def test_simulations_that_cannot_be_played():
    with pytest.raises(InvalidInput, match='did you mean "greedy"'):
        simulate(["gredy", "random"])
    with pytest.raises(InvalidInput, match="at least 2 players"):
        simulate(["greedy"])
    with pytest.raises(InvalidInput, match="3 tiles of each colour"):
        simulate(["greedy", "greedy"], deck=parse_deck({"per_colour": 2}))


def test_ctrl_c_reports_the_games_so_far(tmp_path):
    options = ["--games", "1000000", "--jobs", "2", "--save", tmp_path, "--json"]
    command = [*PROGRAM, "simulate", "--strategies", "random,cautious", *options]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        creationflags=OWN_CONSOLE,
    ) as process:
        while len(list(tmp_path.iterdir())) < 3 and process.poll() is None:
            time.sleep(0.05)
        press_ctrl_c(process)
        out, err = process.communicate(timeout=60)
    said = b"Stopped. These are the games finished so far." + os.linesep.encode()
    assert (process.returncode, err) == (130, said)
    assert json.loads(out)["games"] >= 2


def _workers_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return [
        int(pid) for pid in children if b"LokyProcess" in Path(f"/proc/{pid}/cmdline").read_bytes()
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_a_killed_worker_is_reported_with_the_games_so_far(tmp_path):
    options = ["--games", "10000000", "--jobs", "2", "--save", tmp_path, "--json"]
    command = [*PROGRAM, "simulate", "--strategies", "random,cautious", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while len(list(tmp_path.iterdir())) < 3 and process.poll() is None:
            time.sleep(0.05)
        killed, other = _workers_of(process)
        os.kill(killed, signal.SIGKILL)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err[:28]) == (4, b"A worker process was stopped")
    assert json.loads(out)["games"] == len(list(tmp_path.iterdir())) >= 3
    assert not Path(f"/proc/{other}").exists()


def test_workers_are_stopped_in_the_middle_of_a_task():
    results = in_order(time.sleep, [0, 3600, 3600], 2)
    next(results)
    results.close()
    assert not multiprocessing.active_children()


def test_saving_overwrites_nothing_and_holds_only_what_can_be_read_again(cli, tmp_path):
    (tmp_path / "game-00003.json").write_text("mine")
    options = ["--strategies", "greedy,greedy", "--jobs", 1, "--save", tmp_path]
    assert "game-00003.json exists" in cli("simulate", *options, "--games", 10**7).text
    assert cli("simulate", *options, "--games", 2).text.startswith("2 games on the boxed deck")
    crowd = cli("simulate", "--strategies", "greedy," * 9, "--save", tmp_path)
    assert "at most 8 players" in crowd.text


def test_workers_share_the_cores_and_the_caller_keeps_its_threads(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    threads = in_order(lambda name: os.environ[name], ["OPENBLAS_NUM_THREADS"] * 2, 2)
    assert list(threads) == [str(max(all_cores() // 2, 1))] * 2
    assert "OPENBLAS_NUM_THREADS" not in os.environ


def test_the_boxed_games_of_a_seed_are_those_of_release_1_1():
    games = []
    simulate(["greedy", "casual", "cautious", "random"], 12, seed=3, on_game=games.append)
    assert digest_of("".join(map(dump_game, games))) == "4cc6d5fef0138ac8"


def test_house_rules_are_shown_and_equal_strategies_told_apart(cli):
    options = ["simulate", "--strategies", "expert,expert", "--games", 2, "--jobs", 1]
    text = cli(*options, "--rule", "equal_turns=yes").text
    for shown in ("expert #1", "expert #2", "share the win", "fitted to the boxed rules"):
        assert shown in text
    assert cli(*options, "--rule", "centre=0", "--json").json["rules"] == {"centre": 0}


OWN = """
from gotfive_solver import bot

class Mine:
    def __init__(self):
        greedy = bot("greedy")
        self.draw, self.ask, self.guess = greedy.draw, greedy.ask, greedy.guess
        print("ready")

class Broken(Mine):
    def __init__(self):
        super().__init__()
        self.ask = lambda view: 1 / 0

class Needy(Mine):
    def __init__(self, size): ...
"""


def test_a_bot_of_ones_own_is_loaded_from_its_file(cli, tmp_path):
    (file := tmp_path / "My Bots.py").write_text(OWN)
    (tmp_path / "typo.py").write_text("\nclass Bot\n")

    def run(typed):
        return cli("simulate", "--strategies", f"{typed},Random", "--games", 6, "--json").json

    assert run(f"{file}:Mine") == {**run("greedy"), "strategies": ["Mine", "random"]}
    for typed, cause in [
        (f"{file}:Broken", "My Bots.py, line 13: ZeroDivisionError"),
        (f"{file}:Mien", '"Mine"'),
        (f"{file}:Needy", "size"),
        (f"{file}:__name__", "needs the methods"),
        (file, "name the bot too"),
        (f"{tmp_path}/typo.py:Bot", "typo.py, line 2"),
        (f"{tmp_path}/none.py:Bot", "none.py"),
    ]:
        assert cause in run(typed)["message"]


def test_a_built_in_bot_takes_any_game_and_never_looks_at_its_own_tiles():
    games, greedy = [], bot("greedy")
    simulate(["greedy"] * 2, 2, on_game=games.append)
    for game in games:
        start = replace(game, me="Seat 1", events=())
        assert greedy.guess(start) is None
        assert greedy.draw(start) == game.deck.colour[game.events[0].tile]
        assert greedy.ask(replace(start, events=game.events[:1])) == game.events[1].question
    with pytest.raises(InvalidInput, match="pool is empty"):
        greedy.ask(replace(start, centre=()))
    draws = [[each.draw(start) for _ in range(9)] for each in map(bot, ["random"] * 3, (1, 1, 2))]
    assert draws[0] == draws[1] != draws[2]


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (lambda: simulate("greedy,greedy"), "strategies"),
        (lambda: simulate(["greedy"] * 2, "3"), "games"),
        (lambda: simulate(["greedy"] * 2, rules={"centre": 0}), "rules"),
        (lambda: simulate(["greedy"] * 2, on_game=[]), "on_game"),
        (lambda: bot(None), "name"),
        (lambda: bot("random", "x"), "seed"),
        (lambda: bot("random").draw("state.json"), "view"),
        (lambda: balance("centre=0,5"), "vary"),
        (lambda: balance({"centre": 0}), "vary"),
        (lambda: balance(players="two"), "players"),
        (lambda: balance(strategy=None), "strategy"),
        (lambda: balance(games=0), "games"),
    ],
)
def test_a_wrong_type_names_its_argument(call, argument):
    with pytest.raises(InvalidInput, match=f"^{argument}"):
        call()
