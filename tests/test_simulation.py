import json
import multiprocessing
import os
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

import pytest

from gotfive_solver import InvalidInput, parse_deck, simulate
from gotfive_solver._simulation.workers import all_cores, in_order
from tests import brute
from tests.files import PROGRAM, case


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
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while len(list(tmp_path.iterdir())) < 3 and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, b"Stopped. These are the games finished so far.\n")
    assert json.loads(out)["games"] >= 2


def _workers_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return [
        int(pid) for pid in children if b"LokyProcess" in Path(f"/proc/{pid}/cmdline").read_bytes()
    ]


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="finds the workers in /proc")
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
