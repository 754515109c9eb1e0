"""`check --seconds`, by a clock that moves only when it is read, so that speed plays no part."""

import json
from dataclasses import replace

import pytest

from gotfive_solver import Rules, TooLarge, check, complete, dump_game, parse_game, possible
from gotfive_solver._engines import time_limit
from gotfive_solver._engines.time_limit import GRACE
from tests import brute
from tests.files import CASES, EXAMPLES, case

LARGE, HAND = CASES / "count-1000.json", (84, 171, 330, 727, 978)


class Clock:
    now, tick = 0.0, 1e-4

    def __call__(self):
        self.now += self.tick
        assert self.now < 1000, "nothing stops it"
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(time_limit, "monotonic", clock := Clock())
    return clock


def test_a_large_deck_with_counts_gets_its_verdict_and_clues_that_finish_it(clock, cli):
    run = cli("check", LARGE, "--seconds", 0, "--json")
    assert clock.now < GRACE
    assert (run.status, run.json["hands"], run.json["proved"]) == (1, 217_924_188, False)
    game = case("count-1000")
    game["events"] += run.json["completion"]
    assert possible(parse_game(game)).solution == HAND


@pytest.mark.parametrize("option", ["--json", "--any-hand", "--complete", "--minimise", "--steps"])
def test_where_there_is_no_time_for_a_verdict_it_is_refused(option, clock, cli):
    clock.tick = 0.01
    run = cli("check", LARGE, "--seconds", 2, option)
    assert (run.status, "solvable" in run.text, "time" in run.text) == (4, False, True)
    assert clock.now < 2 + GRACE + 0.1


def test_the_walkthrough_is_inside_the_limit(clock, cli):
    options = ["check", CASES / "solved.json", "--seconds", 0]
    clock.tick = 2**-20
    cli(*options)
    clock.now, clock.tick = 0, GRACE / (clock.now / clock.tick)
    assert (cli(*options).status, cli(*options, "--walkthrough").status) == (0, 4)


def test_one_limit_holds_for_all_the_files_and_a_slow_one_starves_no_other(clock, cli):
    clock.tick = 1e-3
    files = [LARGE, LARGE, LARGE, CASES / "solved.json"]
    rows = cli("check", *files, "--seconds", 2, "--json").json
    assert clock.now < 2 + GRACE
    assert [row.get("error") for row in rows] == ["too-large"] * 3 + [None]
    assert rows[3]["solvable"]


def test_without_the_option_each_card_has_its_own_time(clock, cli):
    cards, expected = EXAMPLES / "cards.csv", cli("check", EXAMPLES / "cards.csv", "--json").json
    clock.now, clock.tick = 0, 1e-3
    assert cli("check", *[cards] * 30, "--json").json[-1]["proved"] == expected[-1]["proved"]
    assert clock.now > 10 + GRACE


def test_rows_say_what_is_unproved(clock, cli):
    run = cli("check", EXAMPLES / "cards.csv", "--seconds", 0)
    assert "cards.csv:1: Time ran out: fewer clues might do." in run.text
    assert run.out.count("pass ") == cli("check", EXAMPLES / "cards.csv").out.count("pass ")


@pytest.mark.parametrize("is_solved", [False, True])
def test_wherever_time_runs_out_what_is_said_is_true(is_solved, clock):
    rules = Rules(clues=("interval", "count"))
    game = parse_game({"players": [{"name": "Ana", "tiles": [7, 19, 28, 41, 55]}]}, rules=rules)
    game = complete(game, seconds=0, kinds="count")
    game = game if is_solved else replace(game, events=game.events[:3])
    file, ends = json.loads(dump_game(game)), set()
    fitting = brute.fitting(file, "Ana")
    assert (len(fitting) == 1) == is_solved
    for power in range(16):
        clock.now, clock.tick = 0, 2.0**-power
        try:
            result = check(game, seconds=0)
        except TooLarge:
            ends.add("refused")
            continue
        ends.add("answered")
        assert (result.solvable, result.hands) == (is_solved, len(fitting))
        finished = {**file, "events": [*file["events"], *(result.completion or ())]}
        assert len(brute.fitting(finished, "Ana", answers=result.needed)) == 1
    assert ends == {"refused", "answered"}
