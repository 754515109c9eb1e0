import json
import os
import subprocess
import sys
import time
from functools import cache
from itertools import combinations, product

import pytest

from gotfive_solver import (
    InvalidInput,
    NoSuchPuzzle,
    TooLarge,
    check,
    dump_game,
    generate,
    hint,
    load_game,
    parse_deck,
    parse_game,
    walkthrough,
)
from tests import brute
from tests.files import PROGRAM, case, digest_of
from tests.pencil import Solver
from tests.signals import OWN_CONSOLE, press_ctrl_c

GRADES = ("easy", "medium", "hard")
WITH_COUNTS = ("tricky", "fiendish")


def _clues(puzzle):
    return [pointer for pointer, (_, asked) in brute.entries(puzzle, puzzle["me"]).items() if asked]


@pytest.mark.parametrize("deck", [{}, case("small-deck")["deck"]])
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize("seed", range(5))
def test_puzzles_are_unique_tight_and_of_their_grade(seed, difficulty, deck):
    puzzle = json.loads(dump_game(generate(seed, difficulty, deck=parse_deck(deck))))
    name = puzzle["me"]
    clues = set(_clues(puzzle))
    assert "tiles" not in puzzle["players"][0]
    assert len(brute.fitting(puzzle, name)) == 1
    assert all(len(brute.fitting(puzzle, name, answers=clues - {clue})) > 1 for clue in clues)
    assert brute.difficulty(puzzle, name) == difficulty
    assert {"interval", "points"} <= {event["type"] for event in puzzle["events"]}
    assert len(clues) <= 12
    assert len(_spare_tiles(puzzle)) <= 3
    assert sum(len(event.get("tiles", ())) for event in puzzle["events"]) <= 20


def test_a_puzzle_on_the_largest_deck():
    result = check(generate(1, "hard", deck=parse_deck(case("largest-deck"))))
    assert (result.difficulty, result.redundant) == ("hard", ())


def test_a_request_that_a_deck_cannot_meet():
    with pytest.raises(TooLarge, match="no puzzle of the grade hard was found"):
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


def test_efforts_rise_in_bands_that_dont_overlap():
    easy, medium, hard = ([check(generate(s, grade)).effort for s in range(25)] for grade in GRADES)
    assert max(easy) < min(medium) <= max(medium) < min(hard)


# The same was printed by CPython 3.14.
SEEDS_DIGEST = "c853289da669d85b"
WITHOUT_ORTOOLS = """
import sys
sys.modules.update(ortools=None, numpy=None)
from gotfive_solver import dump_game, generate
puzzles = [generate(seed, grade) for grade in sys.argv[1:] for seed in range(20)]
print("".join(map(dump_game, puzzles)), end="")
"""


def test_a_seed_gives_the_same_puzzle_with_and_without_ortools():
    grades = (*GRADES, *WITH_COUNTS)
    puzzles = "".join(dump_game(generate(seed, grade)) for grade in grades for seed in range(20))
    bare = subprocess.check_output([sys.executable, "-c", WITHOUT_ORTOOLS, *grades], text=True)
    assert (bare, digest_of(puzzles)) == (puzzles, SEEDS_DIGEST)


def _as_dict(puzzle):
    return json.loads(dump_game(puzzle))


def _spare_tiles(puzzle):
    clues = [event for event in puzzle["events"] if event["type"] != "seen"]
    seen = {tile for event in puzzle["events"] for tile in event.get("tiles", ())}

    def is_spare(tile):
        fewer = [{"type": "seen", "tiles": [other]} for other in seen - {tile}]
        return len(brute.fitting({**puzzle, "events": clues + fewer}, puzzle["me"])) == 1

    return [*filter(is_spare, seen)]


def _confirm_good(game, grade):
    """The manual's limits on a tricky or fiendish puzzle."""
    puzzle = _as_dict(game)
    solver, clues = Solver(puzzle, "Solver"), set(_clues(puzzle))
    (hand,), without_counts = brute.fitting(puzzle, "Solver"), solver.without_ties()
    assert len(puzzle["events"]) == len(clues) <= 8
    assert all(len(brute.fitting(puzzle, "Solver", answers=clues - {one})) > 1 for one in clues)
    assert len(without_counts) >= 12
    assert hand in without_counts[1:-1]
    assert (solver.grade(), solver.is_solved_by_supposing()) == (grade, True)
    result, steps = check(game), " ".join(walkthrough(game).steps)
    assert (result.difficulty, result.shortcut, result.spare_tiles) == (grade, False, ())
    assert result.suppositions in (range(1, 5) if grade == "fiendish" else [0])
    assert steps.count("Suppose") == steps.count("Suppose that") == result.suppositions
    assert "agrees" not in steps
    return hand, len(clues)


@pytest.mark.parametrize("grade", WITH_COUNTS)
@pytest.mark.parametrize("seed", range(15))
def test_tricky_and_fiendish_puzzles_are_good(seed, grade):
    deck = {"colours": ["a", "b", "c", "d", "e"], "per_colour": 9} if seed % 5 == 4 else {}
    _confirm_good(generate(seed, grade, deck=parse_deck(deck)), grade)


@pytest.mark.parametrize("grade", WITH_COUNTS)
def test_tricky_and_fiendish_puzzles_to_order(grade):
    wanted = (3, 17, 30, 41, 54)
    assert _confirm_good(generate(1, grade, solution=wanted), grade)[0] == wanted
    assert _confirm_good(generate(1, grade, clues=7), grade)[1] == 7
    _confirm_good(puzzle := generate(1, grade, kinds="higher+count"), grade)
    assert {event.question.kind for event in puzzle.events} == {"higher", "count"}
    with pytest.raises(TooLarge, match="the search gave up") as refusal:
        generate(1, grade, solution=(1, 2, 3, 4, 5))
    assert not isinstance(refusal.value, NoSuchPuzzle)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--rule", "clues=interval+points"], "--rule: a tricky puzzle needs a count"),
        (["--kinds", "interval+points"], "a tricky puzzle needs a count"),
        (["--clues", 9], "at most 8 clues"),
    ],
)
def test_a_tricky_puzzle_that_is_ruled_out_is_refused_before_any_is_made(cli, arguments, cause):
    run = cli("generate", "--difficulty", "easy,tricky", *arguments)
    assert (run.status, run.out, cause in run.text) == (2, "", True)


def test_with_counts_alone_the_search_ends_in_a_puzzle_or_gives_up():
    assert check(generate(1, kinds="count")).solvable
    with pytest.raises(TooLarge, match="the search gave up"):
        generate(1, "fiendish", kinds="count", solution=(3, 17, 30, 41, 54))


def test_count_is_added_only_for_the_grades_that_need_it(cli):
    run = cli("generate", "--difficulty", "easy,tricky", "--rule", "guesses=2", "--seed", 1)
    assert [json.loads(line)["rules"] for line in run.out.splitlines()] == [
        {"guesses": 2},
        {"clues": ["interval", "points", "count"], "guesses": 2},
    ]


@pytest.mark.parametrize("grade", [*GRADES, *WITH_COUNTS])
@pytest.mark.parametrize("seed", range(4))
def test_following_the_hints_solves_a_generated_puzzle(seed, grade):
    puzzle, crossed = generate(seed, grade, with_tiles=True), set()
    while (found := hint(puzzle, crossed=crossed, level=3)).kind == "step":
        assert "agrees" not in found.text
        crossed.update(found.numbers)
    assert {*puzzle.deck.numbers} - crossed == {*puzzle.player().tiles}


def _made(cli, *arguments):
    run = cli("generate", *arguments)
    return run, [check(parse_game(line)) for line in run.out.splitlines()]


def test_the_effort_of_a_set_rises_evenly(cli):
    made = _made(cli, "--seed", 5, "--difficulty", "easy,medium", "--count", 14)[1]
    assert [result.effort for result in made] == [*range(11, 18), *range(19, 26)]
    efforts = [r.effort for r in _made(cli, "--difficulty", "tricky", "--count", 8, "--seed", 1)[1]]
    assert efforts == sorted(efforts)


def test_no_two_puzzles_of_a_run_share_a_solution(cli, tmp_path):
    (deck := tmp_path / "deck.json").write_text('{"colours": ["a", "b"], "per_colour": 6}')
    alone = {
        check(generate(s, "easy", deck=parse_deck(deck.read_text()))).solution for s in range(15)
    }
    arguments = ["--seed", 0, "--difficulty", "easy", "--deck", deck, "--count"]
    assert len(alone) < 15 == len({result.solution for result in _made(cli, *arguments, 15)[1]})
    run, made = _made(cli, *arguments, 40)
    assert (run.status, "none with a new solution" in run.text) == (4, True)
    assert 15 <= len(made) == len({result.solution for result in made})


def _confirm(game, difficulty=None, solution=None, clues=None, kinds=None, most_seen=20):
    puzzle = json.loads(dump_game(game))
    name, asked = puzzle["me"], set(_clues(puzzle))
    (hand,) = brute.fitting(puzzle, name)
    assert all(len(brute.fitting(puzzle, name, answers=asked - {clue})) > 1 for clue in asked)
    assert solution is None or hand == tuple(sorted(solution))
    assert clues in (None, len(asked))
    assert difficulty in (None, brute.difficulty(puzzle, name))
    used = {event["type"] for event in puzzle["events"]} - {"seen"}
    assert kinds is None or used == ({"interval", "points"} if kinds == "both" else {kinds})
    shown = [tile for event in puzzle["events"] for tile in event.get("tiles") or [event["tile"]]]
    assert len(set(shown)) == len(shown) <= len(asked) + most_seen
    assert len(_spare_tiles(puzzle)) <= 3


@pytest.mark.parametrize(
    "wishes",
    [
        {"solution": [54, 3, 17, 30, 41], "clues": 5},
        {"solution": [3, 17, 30, 41, 54], "difficulty": "hard", "kinds": "both"},
        {"kinds": "points", "difficulty": "medium"},
        {"kinds": "interval", "most_seen": 0},
        {"clues": 1, "most_seen": 0},
        {"clues": 1},
        {"clues": 3, "difficulty": "easy"},
        {"solution": [3, 17, 30, 41, 54], "difficulty": "easy"},
        {"clues": 0},
    ],
    ids=str,
)
def test_puzzles_to_order(wishes):
    puzzle = generate(3, **wishes)
    _confirm(puzzle, **wishes)
    assert generate(3, **wishes) == puzzle != generate(4, **wishes)


def test_an_easy_puzzle_of_points_alone():
    """Few exist with at most three spare tiles, so the search is long."""
    _confirm(generate(1, "easy", kinds="points", seconds=600), "easy", kinds="points")


TINY = {"colours": ["a", "b", "c"], "per_colour": 3, "max_points": 2}


@cache
def _every_tiny_puzzle():
    """(hand, clues, kinds, tiles seen, grade) for every puzzle of up to three clues."""
    tiles, found = brute.table({"deck": TINY}), set()
    for hand in map(tuple, map(sorted, product((1, 4, 7), (2, 5, 8), (3, 6, 9)))):
        game = {"deck": TINY, "players": [{"name": "Ana", "tiles": list(hand)}]}
        others = set(brute.all_hands(game, "Ana")) - {hand}
        spare = sorted(set(tiles) - set(hand))

        def differing(question, hand=hand, others=others):
            said = brute.answer(tiles, question, hand)
            return {other for other in others if brute.answer(tiles, question, other) != said}

        uses = {t: [(q, differing(q)) for q in brute.questions(t, 3)] for t in spare}
        for shown in (s for size in range(7) for s in combinations(spare, size)):
            left = {other for other in others if not set(other) & set(shown)}
            for asked in (a for size in range(4) for a in combinations(shown, size)):
                for chosen in product(*(uses[tile] for tile in asked)):
                    cuts = [cut for _, cut in chosen]
                    fewer = (cuts[:i] + cuts[i + 1 :] for i in range(len(cuts)))
                    if left.difference(*cuts) or not all(left.difference(*c) for c in fewer):
                        continue
                    events = [*(q for q, _ in chosen), {"type": "seen", "tiles": list(shown)}]
                    grade = brute.difficulty({**game, "me": "Ana", "events": events}, "Ana")
                    kinds = {question["type"] for question, _ in chosen}
                    kinds = "both" if len(kinds) == 2 else "".join(kinds)
                    found.add((hand, len(asked), kinds, len(shown) - len(asked), grade))
    return found


@pytest.mark.parametrize("solution", [None, (1, 5, 9), (3, 4, 8), (2, 6, 7)])
def test_brute_force_confirms_each_there_is_none(solution):
    verdicts = []
    for clues, kinds, most_seen, grade in product(
        (1, 2, 3), ("interval", "points", "both"), (0, 2), GRADES
    ):
        exists = any(
            (n, used, graded) == (clues, kinds, grade)
            and solution in (None, hand)
            and seen <= most_seen
            for hand, n, used, seen, graded in _every_tiny_puzzle()
        )
        wishes = {"solution": solution, "clues": clues, "kinds": kinds, "most_seen": most_seen}
        if exists:
            _confirm(generate(1, grade, deck=parse_deck(TINY), **wishes), grade, **wishes)
        else:
            with pytest.raises(NoSuchPuzzle):
                generate(1, grade, deck=parse_deck(TINY), **wishes)
        verdicts.append(exists)
    assert 0 < sum(verdicts) < len(verdicts)


def test_a_proof_and_a_time_out_are_told_apart(cli):
    wishes = ["generate", "--solution", "3,17,30,41,54", "--most-seen", 0, "--json", "--clues"]
    none, late = cli(*wishes, 2), cli(*wishes, 6, "--seconds", 0)
    assert (none.status, none.json["impossible"], late.status) == (4, True, 4)
    assert "proved impossible" in none.json["message"]
    assert "impossible" not in late.out
    assert "time ran out" in late.out


@pytest.mark.parametrize(
    "wishes",
    [
        {"solution": [1, 6, 3, 4, 5]},
        {"solution": []},
        {"clues": -1},
        {"kinds": "dots"},
        {"most_seen": "x"},
    ],
)
def test_a_wish_that_makes_no_sense(wishes):
    with pytest.raises(InvalidInput, match=f"^{next(iter(wishes))}: "):
        generate(**wishes)


def test_a_rising_series(cli):
    run = cli("generate", "--difficulty", "hard,easy,medium", "--count", 7, "--seed", 1)
    grades = [brute.difficulty(json.loads(line), "Solver") for line in run.out.splitlines()]
    assert grades == ["easy"] * 3 + ["medium"] * 2 + ["hard"] * 2
    assert cli("generate", "--difficulty", "easy,hrad").status == 2


def test_outputs_are_checked_before_any_puzzle_is_made(cli, tmp_path):
    (tmp_path / "file").touch()
    for html in ("file", "file/booklet.html", "new"):
        assert cli("generate", "--out", tmp_path / "new", "--html", tmp_path / html).status == 2
    assert os.listdir(tmp_path) == ["file"]


def test_ctrl_c_keeps_what_is_finished(tmp_path):
    out, html = tmp_path / "puzzles", tmp_path / "booklet.html"
    arguments = ["generate", "--count", "9000", "--clues", "5", "--out", out, "--html", html]
    with subprocess.Popen(
        [*PROGRAM, *arguments],
        stderr=subprocess.PIPE,
        text=True,
        creationflags=OWN_CONSOLE,
    ) as process:
        while len(list(out.glob("*.json"))) < 3 and process.poll() is None:
            time.sleep(0.05)
        press_ctrl_c(process)
        said = process.communicate()[1]
    assert (process.returncode, "Traceback" in said) == (130, False)
    kept = [check(load_game(path)).solvable for path in out.iterdir()]
    assert all(kept)
    assert 3 <= len(kept) <= html.read_text(encoding="utf-8").count('class="solution"')


@pytest.mark.parametrize("seed", range(4))
def test_a_puzzle_to_order_aims_at_its_band_and_shows_no_idle_tile(seed):
    game = generate(seed, "medium", solution=[3, 17, 30, 41, 54], clues=5)
    assert 19 <= check(game).effort <= 25
    puzzle = json.loads(dump_game(game))
    clues, seen = puzzle["events"][:5], [t for e in puzzle["events"][5:] for t in e["tiles"]]
    for idle in seen:
        fewer = {**puzzle, "events": [*clues, {"type": "seen", "tiles": list({*seen} - {idle})}]}
        assert (
            len(brute.fitting(fewer, "Solver")) > 1 or brute.difficulty(fewer, "Solver") == "hard"
        )


def test_a_hard_puzzle_to_order_is_brought_into_its_band():
    assert min(check(generate(seed, "hard", clues=4)).effort for seed in range(5)) >= 32
