import json
from collections import Counter
from itertools import combinations

import pytest

from gotfive_solver import (
    TooLarge,
    booklet,
    check,
    check_any_hand,
    dump_game,
    generate,
    minimise,
    parse_deck,
    parse_game,
)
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
        (_legal_game("Ana misses", "Ana misses"), "/events/1", "one guess"),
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


@pytest.mark.parametrize("deck", [{}, case("small-deck")["deck"]])
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize("seed", range(5))
def test_puzzles_are_unique_tight_and_of_their_grade(seed, difficulty, deck):
    puzzle = json.loads(dump_game(generate(seed, difficulty, deck=parse_deck(deck))))
    name = puzzle["me"]
    clues = set(_own_clues(puzzle, name))
    assert "tiles" not in puzzle["players"][0]
    assert len(brute.fitting(puzzle, name)) == 1
    assert all(len(brute.fitting(puzzle, name, answers=clues - {clue})) > 1 for clue in clues)
    assert brute.difficulty(puzzle, name) == difficulty
    assert {"interval", "points"} <= {event["type"] for event in puzzle["events"]}
    assert len(clues) <= 12
    assert sum(len(event.get("tiles", ())) for event in puzzle["events"]) <= 20


def test_a_puzzle_on_the_largest_deck():
    result = check(generate(1, "hard", deck=parse_deck(case("largest-deck"))))
    assert (result.difficulty, result.redundant) == ("hard", ())


def test_a_request_that_a_deck_cannot_meet():
    with pytest.raises(TooLarge, match="found no puzzle"):
        generate(1, "hard", deck=parse_deck({"colours": ["a"]}))


def test_generate_on_the_command_line(cli, tmp_path):
    assert (
        cli("generate", "--seed", 7) == cli("generate", "--seed", 7) != cli("generate", "--seed", 8)
    )
    assert "tiles" in cli("generate", "--with-tiles").json["players"][0]
    out, html = tmp_path / "puzzles", tmp_path / "booklet.html"
    arguments = ["generate", "--seed", 7, "--count", 3, "--out", out, "--html", html]
    assert cli(*arguments).status == cli("check", *out.iterdir()).status == 0
    assert (out / "puzzle-medium-8.json").read_text() == cli("generate", "--seed", 8).out
    assert html.read_text(encoding="utf-8").count("One hand is left") == 3
    assert "exists already" in cli(*arguments).text


def test_colour_names_stay_text_in_a_booklet():
    page = booklet([generate(1, deck=parse_deck({"colours": ["<img>", '"b', "c"]}))])
    assert "<img>" not in page
    assert "&lt;img&gt;" in page
