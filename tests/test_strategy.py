import copy
import json
import math
import signal
import subprocess
import time
from collections import Counter
from statistics import mean

import pytest

from gotfive_solver import InvalidInput, advise, parse_deck, parse_game, review, simulate
from gotfive_solver._record.view import view_of
from gotfive_solver._strategy.baselines import CAUTIOUS, GREEDY
from gotfive_solver._strategy.position import Position
from tests import brute
from tests.files import CASES, EXAMPLES, PROGRAM, case, solo


def _pool(game):
    pool = list(game["centre"])
    for event in game["events"]:
        if event["type"] == "draw":
            pool.append(event["tile"])
        elif brute.is_clue(event):
            pool.remove(event["tile"])
    return pool


def _rated(tiles, question, hands):
    groups = Counter(brute.answer(tiles, question, hand) for hand in hands).values()
    return {
        **question,
        "bits": sum(size / len(hands) * math.log2(len(hands) / size) for size in groups),
        "expected_hands": sum(size * size for size in groups) / len(hands),
        "worst_hands": max(groups),
        "solve_chance": [*groups].count(1) / len(hands),
    }


def _all_rated(tiles, pool, hands):
    return [_rated(tiles, q, hands) for tile in pool for q in brute.questions(tile, len(hands[0]))]


def _mid_game(seed):
    game = brute.random_game(seed, turns=[9, 2, 12, 5][seed % 4])
    return brute.with_wrong_guesses(game, seed) if seed % 5 == 4 else game


@pytest.mark.parametrize("seed", range(20))
def test_clues_and_draws(seed):
    game = _mid_game(seed)
    tiles, hands, pool = brute.table(game), brute.fitting(game, "Ana"), _pool(game)
    advice = advise(parse_game(game)).to_dict()

    def key(clue):
        return clue["tile"], clue.get("slot", 0)

    expected = sorted(_all_rated(tiles, pool, hands), key=key)
    assert sorted(advice["clues"], key=key) == [pytest.approx(clue) for clue in expected]

    seen = {tile for shown, _ in brute.entries(game, "Ana").values() for tile in shown}
    draws = {}
    for colour in brute.order(game, "Ana"):
        unseen = [n for n in tiles if tiles[n][0] == colour and n not in seen]
        for tile in unseen:
            if left := [hand for hand in hands if tile not in hand]:
                best = max(clue["bits"] for clue in _all_rated(tiles, [*pool, tile], left))
                chance = len(left) / len(hands) / (len(unseen) - 1)
                gain = math.log2(len(hands) / len(left)) + best
                draws[colour] = draws.get(colour, 0) + chance * gain
    assert {d["colour"]: d["bits"] for d in advice["draws"]} == pytest.approx(draws)
    for ranking in (advice["clues"], advice["draws"]):
        bits = [round(row["bits"], 6) for row in ranking]
        assert bits == sorted(bits, reverse=True)


@pytest.mark.parametrize("seed", range(12))
def test_opponents(seed):
    game = brute.random_game(seed, turns=3 if seed % 2 else 12)
    expected = []
    for player in game["players"][1:]:
        without_mine = brute.fitting(brute.blind(game), player["name"])
        counts = [
            sum(set(mine).isdisjoint(theirs) for theirs in without_mine)
            for mine in brute.fitting(game, "Ana")
        ]
        expected.append((player["name"], mean(counts), min(counts), max(counts)))
        expected[-1] += (counts.count(1) / len(counts),)
    found = advise(parse_game(game)).opponents
    assert [
        (o.name, o.expected_hands, o.min_hands, o.max_hands, o.solved_chance) for o in found
    ] == [pytest.approx(row) for row in expected]


@pytest.mark.parametrize("seed", range(10))
def test_advice_ignores_the_players_own_tiles(seed):
    game = brute.random_game(seed, turns=2 if seed % 2 else 8)
    twin = copy.deepcopy(game)
    own, fitting = tuple(sorted(game["players"][0]["tiles"])), brute.fitting(game, "Ana")
    twin["players"][0]["tiles"] = next((hand for hand in fitting if hand != own), own)
    first, *others = (advise(parse_game(g)).to_dict() for g in (game, twin, brute.blind(game)))
    assert others == [first, first]


@pytest.mark.parametrize("seed", range(8))
def test_the_baselines_play_as_the_contract_says(seed):
    game = brute.random_game(seed, turns=4)
    position, advice = Position(view_of(parse_game(game))), advise(parse_game(game))
    ratings = {clue.question: clue for clue in advice.clues}
    assert GREEDY.draw(position) == advice.draws[0].colour
    assert GREEDY.ask(position) == advice.clues[0].question
    fewest = min(clue.expected_hands for clue in advice.clues)
    assert ratings[CAUTIOUS.ask(position)].expected_hands == pytest.approx(fewest)
    widths = {s["colour"]: len(s["possible"]) for s in brute.possible(game, "Ana")["slots"]}
    assert widths[CAUTIOUS.draw(position)] == max(widths[draw.colour] for draw in advice.draws)


def test_the_phase_decides_the_move(cli):
    asking = cli("advise", EXAMPLES / "state.json", "--json").json
    assert (asking["phase"], asking["draws"]) == ("clue", [])
    assert asking["move"] in asking["clues"]
    drawing = cli("advise", EXAMPLES / "state.json", "--after", 12, "--json").json
    assert (drawing["phase"], drawing["move"]["type"]) == ("draw", "draw")
    assert cli("advise", EXAMPLES / "state.json").out.startswith("Ask for ")
    solved = cli("advise", EXAMPLES / "solved.json", "--json").json
    assert solved["move"] == {"type": "guess", "tiles": [30, 31, 39, 42, 58]}
    assert (solved["guess"]["chance"], solved["guess"]["recommended"]) == (1, True)


def test_a_partial_record_gets_the_rest(cli):
    game = solo()
    game["players"].append({"name": "Ben"})
    text = cli("advise", game).text
    assert text.startswith("Draw ")
    assert "The centre isn't recorded" in text
    assert "Without the tiles of Ben" in text
    assert cli("advise", CASES / "largest-deck.json").status == 0


@pytest.mark.parametrize("seed", range(6))
def test_review(seed):
    game = brute.random_game(seed, turns=12)
    tiles, expected, counts = brute.table(game), [], []
    for index in range(len(game["events"]) + 1):
        before = {**game, "events": game["events"][:index]}
        hands = brute.fitting(before, "Ana")
        counts.append(len(hands))
        for event in game["events"][index : index + 1]:
            if brute.is_clue(event) and event["player"] == "Ana":
                after = brute.fitting({**game, "events": game["events"][: index + 1]}, "Ana")
                best = max(clue["bits"] for clue in _all_rated(tiles, _pool(before), hands))
                bits, gain = _rated(tiles, event, hands)["bits"], math.log2(len(hands) / len(after))
                expected.append(pytest.approx((f"/events/{index}", bits, best, gain)))
    result = review(parse_game(game))
    assert [(t.event, t.bits, t.best_bits, t.gained_bits) for t in result.turns] == expected
    assert result.solved_after == (counts.index(1) if 1 in counts else None)


def test_review_says_its_baselines(cli):
    text = cli("review", EXAMPLES / "solved.json").text
    assert "most informative one in the pool" in text
    assert "first have known after event 39" in text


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
        # Only a gamble ends a game that the winner's clues haven't solved.
        assert checked.status == 0 or "expert" in arguments[1]
        out = {e["player"] for e in game["events"] if e.get("correct") is False}
        left = [last["player"]] if last["correct"] else {p["name"] for p in game["players"]} - out
        (winner,) = left
        assert game["me"] == winner
        winners[brute.seat(game, winner)["note"]] += 1
    expected = Counter()
    for name, wins in zip(arguments[1].split(","), result.json["wins"], strict=True):
        expected[name] += wins
    assert winners == expected


def test_the_expert_gambles_as_advised_and_the_others_never_do(cli, tmp_path):
    cli("simulate", "--strategies", "expert,cautious", "--games", 16, "--save", tmp_path)
    gambles = 0
    for path in tmp_path.iterdir():
        game = json.loads(path.read_text())
        guess = game["events"][-1]
        advice = advise(parse_game(game), guess["player"], after=len(game["events"]) - 1)
        assert advice.move == {"type": "guess", "tiles": guess["tiles"]}
        if advice.hands > 1:
            gambles += 1
            assert brute.seat(game, guess["player"])["note"] == "expert"
            assert "if you wait" in advice.summary
    assert gambles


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
