import json
from collections import Counter
from itertools import combinations

import pytest

from gotfive_solver import (
    check,
    check_any_hand,
    complete,
    dump_game,
    minimise,
    parse_game,
)
from gotfive_solver._design.effort import effort_of
from gotfive_solver._engines.counter import count_fitting
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._game.view import view_of
from tests import brute
from tests.files import CASES, case, solo

ROWS = [
    (name, row)
    for name, rows in case("expected").items()
    for row in rows
    if row["hands"] and "trace" in row
]


def _own_clues(game, name):
    return [pointer for pointer, (_, asked) in brute.entries(game, name).items() if asked]


@pytest.mark.parametrize(("name", "row"), ROWS)
def test_worked_cases(name, row):
    result = check(parse_game(case(name)), row["player"])
    assert list(result.trace) == row["trace"]
    assert result.difficulty == row.get("difficulty")
    assert (result.needed and len(result.needed)) == row.get("needed_count")


@pytest.mark.parametrize("seed", range(40))
def test_needed_and_completion_are_smallest(seed):
    game = brute.random_game(seed, turns=[30, 4, 16, 8][seed % 4])
    result, fitting = check(parse_game(game)), brute.fitting(game, "Ana")
    assert (result.hands, result.proved, result.legal) == (len(fitting), True, True)
    if result.solvable:
        _check_solvable(game, result)
        return
    assert len(set(result.witnesses) & set(fitting)) == 2
    finished = {**game, "events": game["events"] + list(result.completion)}
    assert check(parse_game(finished)).solvable
    assert not any("spent" in v.message for v in check(parse_game(finished)).violations)
    assert not _can_finish(game, fitting, len(result.completion) - 1)


def _check_solvable(game, result):
    clues = _own_clues(game, "Ana")
    subsets = (s for size in range(len(clues) + 1) for s in combinations(clues, size))
    first = next(s for s in subsets if len(brute.fitting(game, "Ana", answers=s)) == 1)
    assert result.needed == first
    assert result.difficulty == brute.difficulty(game, "Ana")
    assert result.trace[result.solved_after] == 1 < (2, *result.trace)[result.solved_after]
    smaller = check(minimise(parse_game(game)))
    assert (smaller.solution, smaller.needed, smaller.redundant) == (result.solution, first, ())


def _can_finish(game, fitting, clues):
    tiles, truth = brute.table(game), tuple(sorted(game["players"][0]["tiles"]))
    taken = {tile for player in game["players"] for tile in player["tiles"]}
    taken |= {event["tile"] for event in game["events"] if brute.is_clue(event)}

    def survivors(question):
        said = brute.answer(tiles, question, truth)
        unseen = (hand for hand in fitting if question["tile"] not in hand)
        return {hand for hand in unseen if brute.answer(tiles, question, hand) == said}

    options = [
        (tile, survivors(question))
        for tile in tiles.keys() - taken
        for question in brute.questions(tile, len(truth))
    ]

    def search(hands, used):
        if len(hands) == 1 or len(used) == clues:
            return len(hands) == 1
        victim = min(hands - {truth})
        useful = (o for o in options if o[0] not in used and victim not in o[1])
        return any(search(hands & left, used | {tile}) for tile, left in useful)

    return search(set(fitting), frozenset())


def test_an_unproved_result_says_so_and_still_works(cli):
    game = {"players": [{"name": "Ana", "tiles": [7, 19, 28, 41, 55]}]}
    result = check(parse_game(game), seconds=0)
    assert not result.proved
    assert check(parse_game({**game, "events": result.completion})).solvable
    assert "not enough to prove" in cli("check", game, "--seconds", 0).text


@pytest.mark.parametrize("seed", range(16))
def test_any_hand(seed):
    game = brute.random_game(seed)
    tiles, hands = brute.table(game), brute.fitting(game, "Ana", answers=())
    asked = [e for e in game["events"] if brute.is_clue(e) and e["player"] == "Ana"]
    groups = Counter(tuple(brute.answer(tiles, e, hand) for e in asked) for hand in hands).values()
    result = check_any_hand(parse_game(game))
    assert (result.hands, result.solved, result.worst) == (
        len(hands),
        [*groups].count(1),
        max(groups),
    )


def _legal_game(*events, players=3):
    game = case("mid-game")
    ana, ben = ({"type": "draw", "player": name} for name in ("Ana", "Ben"))
    kinds = {
        "Ana draws": ana | {"tile": 30},
        "Ana draws again": ana | {"tile": 24},
        "Ben draws": ben | {"tile": 16},
        "Ana asks": {"type": "interval", "tile": 25, "gap": 1},
        "Ana asks off the pool": {"type": "interval", "tile": 1, "gap": 0},
        "Ben asks": {"type": "interval", "player": "Ben", "tile": 25},
        "Ana misses": {"type": "guess", "tiles": [1, 2, 3, 4, 5], "correct": False},
        "Ben wins": {"type": "guess", "player": "Ben", "tiles": [8, 12, 19, 41, 45]},
        "a tile shows": {"type": "seen", "tiles": [60]},
    }
    return {**game, "players": game["players"][:players], "events": [kinds[e] for e in events]}


@pytest.mark.parametrize(
    ("game", "path", "words"),
    [
        (_legal_game(players=1), "/players", "2 to 4 players"),
        ({**_legal_game(), "centre": [1, 6, 11, 16, 21]}, "/centre", "one tile of each colour"),
        (_legal_game("Ben draws"), "/events/0", "Ana's turn, not Ben's"),
        (_legal_game("Ana asks"), "/events/0", "must draw"),
        (_legal_game("Ana draws", "Ben asks"), "/events/1", "Ana's turn"),
        (_legal_game("Ana draws", "Ana draws again"), "/events/1", "must ask first"),
        (_legal_game("Ana draws", "Ana asks off the pool"), "/events/1", "not in the pool"),
        (_legal_game("Ana draws", "Ana asks", "Ben draws", "Ben asks"), "/events/3", "spent"),
        (_legal_game("Ana misses", "Ana misses"), "/events/1", "is out, after a wrong guess"),
        (_legal_game("Ana misses", "Ana draws"), "/events/1", "is out"),
        (_legal_game("Ben wins", "Ana draws"), "/events/1", "Ben has won"),
        (_legal_game("Ana misses", "Ben draws", players=2), "/events/1", "Ben has won"),
        (_legal_game("a tile shows"), "/events/0", "face-down"),
    ],
)
def test_each_rule(game, path, words):
    (violation,) = check(parse_game(game)).violations
    assert violation.path == path
    assert words in violation.message


def test_the_turn_passes_over_a_player_who_is_out():
    assert check(parse_game(_legal_game("Ana draws", "Ana misses", "Ben draws", "Ben asks"))).legal


def test_no_draw_is_due_once_the_tiles_run_out():
    players = [{"name": "Ana", "tiles": [1]}, {"name": "Ben", "tiles": [2]}]
    deck = {"colours": ["a"], "per_colour": 3}
    game = {
        "deck": deck,
        "players": players,
        "centre": [3],
        "events": [{"type": "sort", "tile": 3}],
    }
    assert check(parse_game(game)).legal


def test_check_on_the_command_line(cli):
    solved, one_clue, designer = (CASES / f"{n}.json" for n in ("solved", "one-clue", "designer"))
    run = cli("check", solved, "--strict", "--walkthrough")
    assert run.status == 0
    for words in ("Event 39 solves it", "also hides its tile", "One hand is left", "a legal game"):
        assert words in run.text
    assert (cli("check", one_clue).status, cli("check", one_clue, "--strict").status) == (0, 1)
    assert cli("check", one_clue, "--any-hand").status == 1
    assert "fewest clues that would finish" in cli("check", designer, "--player", "Ben").text
    seats = cli("check", designer, "--all-players", "--json")
    assert (seats.status, [row["hands"] for row in seats.json]) == (1, [1, 4, 2])
    assert cli("check", solved, one_clue).status == 0
    files = cli("check", solved, "missing.json", CASES / "slip.json")
    assert (files.status, files.out.count("FAIL"), files.out.count("pass")) == (3, 2, 1)
    assert len(_own_clues(cli("check", solved, "--minimise").json, "Ana")) == 1
    assert cli("check", CASES / "widest.json", "--minimise").status == 1
    assert cli("check", solved, "--minimise", "--any-hand").status == 2


def test_any_hand_passes_when_every_hand_is_singled_out(cli):
    deck = {"colours": ["a"], "per_colour": 3}
    game = solo({"type": "interval", "tile": 2, "gap": 0}, colours="a", deck=deck)
    run = cli("check", game, "--any-hand", "--json")
    assert (run.status, run.json) == (0, {"player": "Ana", "hands": 2, "solved": 2, "worst": 1})


def _work(steps):
    """From the sentences that a person is given."""
    sight = sum("in sight" in step for step in steps)
    answers = sum(step.startswith("Event") for step in steps)
    squeezes = [step for step in steps if " stands " in step and not step.startswith("Event")]
    return sight + 2 * answers + sum(4 if "which is" in step else 8 for step in squeezes)


@pytest.mark.parametrize("seed", [0, 4, 8, 38])
def test_effort_is_the_least_work_of_any_walkthrough(seed, cli):
    game = complete(parse_game(brute.random_game(seed, turns=20)))
    result = check(game)
    shown = cli("check", json.loads(dump_game(game)), "--walkthrough", "--json").json
    assert result.effort == shown["effort"] == _work(shown["walkthrough"])
    knowledge = knowledge_of(view_of(game), guesses=False)
    entries = [fact.entry for fact in knowledge.answers]
    choices = (c for size in range(len(entries) + 1) for c in combinations(entries, size))
    parts = map(knowledge.with_answers_of, choices)
    assert result.effort == min(effort_of(part) for part in parts if count_fitting(part) == 1)


@pytest.mark.parametrize("kinds", ["interval", "points"])
def test_complete(kinds, cli):
    arguments = ["check", CASES / "widest.json", "--complete", "--kinds", kinds]
    run = cli(*arguments, "--tiles", "1,7,33,44,55")
    assert (run.status, brute.fitting(run.json, run.json["me"])) == (0, [(1, 7, 33, 44, 55)])
    assert {event["type"] for event in run.json["events"]} == {kinds}
    assert cli("check", run.json, "--complete").json == run.json
    assert cli("check", run.json, "--complete", "--strict").status == 1
    assert (cli(*arguments).status, cli(*arguments).out) == (2, "")


def test_a_puzzles_verdict_comes_last_and_rules_count_only_if_strict(cli):
    file = CASES / "one-clue.json"
    for options in ([], ["--walkthrough"], ["--strict"]):
        run = cli("check", file, *options)
        assert ": solvable" in run.out.splitlines()[-1]
        assert ("broken" in run.text) == ("--strict" in options)
    assert "broken" not in cli("check", file, file).text
    assert "broken" in cli("check", file, file, "--strict").text
