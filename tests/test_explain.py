import random
import re

import pytest

from gotfive_solver import Contradiction, parse_game, possible, walkthrough, why
from tests import brute
from tests.files import CASES, case, solo

ENGINES = ["count", "cp-sat"]


def _holds(game, entries, number):
    return any(number in hand for hand in brute.fitting(game, "Ana", only=entries))


def _mention(game, entry):
    if entry.startswith("/events"):
        return rf"Event {int(entry.split('/')[2]) + 1} "
    ((tile,), _) = brute.entries(game, "Ana")[entry]
    return f"{tile} is in"


@pytest.mark.parametrize("seed", range(30))
def test_explanations_are_sufficient_with_nothing_to_spare(seed):
    game = brute.random_game(seed)
    if seed % 4 == 1:
        game = brute.with_wrong_guesses(game, seed)
    parsed, fitting = parse_game(game), brute.fitting(game, "Ana")
    numbers = sorted(brute.table(game))
    for position, number in enumerate(random.Random(seed).sample(numbers, 6)):
        result = why(parsed, number)
        if position < 2:
            assert why(parsed, number, engine="cp-sat") == result
        holding = [hand for hand in fitting if number in hand]
        assert (result.possible, result.hands) == (bool(holding), len(holding))
        if holding:
            assert result.example in holding
            continue
        because = set(result.because)
        assert not _holds(game, because, number)
        assert all(_holds(game, because - {entry}, number) for entry in because)
        if len(because) > 1:
            assert all(_holds(game, {entry}, number) for entry in brute.entries(game, "Ana"))
        if not any(event["type"] == "guess" for event in game["events"]):
            assert all(re.search(_mention(game, e), " ".join(result.steps)) for e in because)
            _check_bounds(game, result)


def _check_bounds(game, result):
    """Each bound that a step states holds in every hand that fits the entries cited."""
    hands = brute.fitting(game, "Ana", only=result.because)
    for step in result.steps:
        if match := re.search(r"so your (\w+) tile is at (most|least) (-?\d+)", step):
            numbers = [hand[brute.order(game, "Ana").index(match[1])] for hand in hands]
            bound = int(match[3])
            assert max(numbers) <= bound if match[2] == "most" else min(numbers) >= bound


def test_steps_leave_nothing_out():
    game = solo({"type": "interval", "tile": 30, "gap": 2}, {"type": "draw", "tile": 27})
    assert why(parse_game(game), 26).steps == (
        "Event 1 put 30 between pink and blue (gap 2), so your pink tile is at most 27.",
        "Event 2 showed 27, so your pink tile is at most 22.",
        "Green stands before pink, so your green tile can't be 26.",
    )


def test_the_colour_order_alone():
    result = why(parse_game(solo(colours="orbpg")), 8)
    assert result.because == ()
    assert result.steps == (
        "The lowest orange tile is 5, so your orange tile is at least 5.",
        "Red stands after orange, so your red tile is at least 9.",
        "Blue stands after red, so your blue tile can't be 8.",
    )


def test_a_number_that_only_a_wrong_guess_rules_out():
    wrong = {"type": "guess", "tiles": [1, 2, 3, 4, 5], "correct": False}
    result = why(parse_game(solo(wrong)), 5)
    assert result.because == ("/events/0",)
    assert result.steps[-3:-1] == (
        "That leaves only 1 2 3 4 5.",
        "Event 1 wrongly guessed 1 2 3 4 5, so that hand is out.",
    )


SOLVED = [
    game
    for game in (brute.random_game(seed, turns=30) for seed in range(24))
    if len(brute.fitting(game, "Ana")) == 1
]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("game", SOLVED)
def test_a_solution_rests_on_its_answers(game, engine):
    result = walkthrough(parse_game(game), engine=engine)
    answers = set(result.rests_on)
    assert brute.fitting(game, "Ana", answers=answers) == [result.solution]
    assert all(len(brute.fitting(game, "Ana", answers=answers - {a})) > 1 for a in answers)


def _slipped(seed):
    rng = random.Random(seed)
    game = brute.blind(brute.random_game(seed, turns=14))
    changes = list(brute.single_changes(game))
    slipped = (brute.changed(game, [change]) for change in rng.sample(changes, len(changes)))
    return next((game for game in slipped if not brute.fitting(game, "Ana")), None)


@pytest.mark.parametrize("game", list(filter(None, map(_slipped, range(24)))))
def test_conflicts_are_minimal_and_repairs_work(game):
    found = []
    for engine in ENGINES:
        with pytest.raises(Contradiction) as raised:
            walkthrough(parse_game(game), engine=engine)
        found.append(raised.value.to_dict())
    assert found[0] == found[1]
    conflict, repairs = set(found[0]["conflict"]), found[0]["repairs"]
    assert not brute.fitting(game, "Ana", only=conflict)
    assert all(brute.fitting(game, "Ana", only=conflict - {entry}) for entry in conflict)
    for repair in repairs:
        mended = brute.changed(game, repair["changes"])
        assert possible(parse_game(mended), engine="count").hands == repair["hands"]
        assert len(brute.fitting(mended, "Ana")) == repair["hands"] > 0
    offered = [repair["changes"] for repair in repairs]
    for change in brute.single_changes(game):
        assert ([change] in offered) == bool(brute.fitting(brute.changed(game, [change]), "Ana"))


@pytest.mark.parametrize("command", [["possible"], ["hands"], ["why"], ["why", 31], ["check"]])
def test_every_command_diagnoses(command, cli):
    arguments = [command[0], CASES / "slip.json", *command[1:]]
    best = cli(*arguments, "--json").json["repairs"][0]
    (expected,) = case("expected")["slip"][0]["repairs"]
    assert expected.items() <= best.items()
    run = cli(*arguments)
    assert run.status == 3
    assert "1. event 2: 7 stands before orange (gap 0), not in gap 1 (1 hand left)" in run.text


def _diagnosis(game):
    with pytest.raises(Contradiction) as raised:
        possible(parse_game(game), engine="count")
    return raised.value


def test_a_mirrored_rack_is_tried():
    game = case("solved")
    game["players"][0]["colours"].reverse()
    for event in game["events"]:
        if event["player"] == "Ana" and "gap" in event:
            event["gap"] = 5 - event["gap"]
    best = _diagnosis(game).repairs[0]
    assert "the whole rack was read from the wrong end" in best.description
    assert brute.changed(game, best.to_dict()["changes"]) == case("solved")


def test_a_clue_put_down_to_the_wrong_player_is_tried():
    game = case("solved")
    game["events"][11] |= {"player": "Ana", "gap": 3}
    game["events"][13] |= {"player": "Ana", "gap": 3}
    del game["events"][11]
    changes = [repair.to_dict()["changes"] for repair in _diagnosis(game).repairs]
    assert changes[0] == [{"path": "/events/12/player", "value": "Chloé"}]


def test_a_visible_tile_in_the_clash_is_to_be_checked():
    game = solo({"type": "interval", "tile": 6, "gap": 5}, centre=[3])
    assert _diagnosis(game).hint == "Check tile 3 against the table: it may be mistyped."


def test_each_repair_is_listed_under_what_it_changes():
    clues = [{"type": "interval", "tile": tile, "gap": gap} for tile, gap in ((20, 1), (25, 4))]
    clash = _diagnosis(solo(*clues, centre=[22]))
    numbers = [number for suspect in clash.suspects for number in suspect.repairs]
    assert sorted(numbers) == list(range(1, len(clash.repairs) + 1))
    changed = {
        suspect.words: {
            clash.repairs[n - 1].changes[0].path.rpartition("/")[0] for n in suspect.repairs
        }
        for suspect in clash.suspects
    }
    assert changed == {
        "20 stands between green and pink (gap 1)": {"/events/0"},
        "25 stands between red and orange (gap 4)": {"/events/1"},
        "Your colours: green pink blue red orange": {"/players/0"},
        "22 is in sight": {"/centre"},
    }


def test_a_rack_read_from_the_wrong_end_is_listed_under_its_colours():
    clues = [{"type": "interval", "tile": tile, "gap": gap} for tile, gap in ((12, 4), (47, 1))]
    clash = _diagnosis(solo(*clues))
    under_colours = [clash.repairs[n - 1].description for n in clash.suspects[-1].repairs]
    assert "every gap and slot was counted from the wrong end" in under_colours


def test_an_order_that_a_deck_forbids():
    diagnosis = _diagnosis(solo(colours="ba", deck={"colours": ["a", "b"], "per_colour": 1}))
    assert diagnosis.conflict == ()
    assert [repair.hands for repair in diagnosis.repairs] == [1]


def test_why_on_the_command_line(cli):
    assert cli("why", CASES / "mid-game.json", 17, "--json").json == {
        "number": 17,
        "possible": True,
        "hands": 3,
        "example": [17, 35, 36, 38, 39],
    }
    assert "rests on: - event 18" in cli("why", CASES / "solved.json").text
    assert "name a number" in cli("why", CASES / "mid-game.json").text
    assert "there is no tile 61" in cli("why", CASES / "mid-game.json", 61).text


def test_a_solution_that_rests_on_wrong_guesses():
    game = solo({"type": "interval", "tile": 11, "gap": 5}, colours=brute.COLOURS)
    *wrong, last = brute.fitting(game, "Ana")
    guesses = [(11, 12, 13, 14, 15), *wrong, wrong[0]]
    game["events"] += [{"type": "guess", "tiles": list(hand), "correct": False} for hand in guesses]
    result = walkthrough(parse_game(game))
    assert result.solution == last
    assert result.rests_on == tuple(f"/events/{index}" for index in (0, 2, 3, 4, 5, 6))


def test_of_two_slips_alike_the_one_that_leaves_more_hands_comes_first():
    asked = [{"type": "points", "tile": 11, "slot": 1, "match": said} for said in (False, True)]
    asked[1]["tile"] = 12
    drawn = {"type": "draw", "tile": 60}
    flips = [
        repair
        for repair in _diagnosis(solo(*asked, drawn)).repairs
        if repair.changes[0].path.endswith("/match")
    ]
    assert [repair.changes[0].path for repair in flips] == ["/events/1/match", "/events/0/match"]
    assert flips[0].hands > flips[1].hands


def test_the_clue_that_has_just_brought_on_a_clash_is_mended_first():
    early = [{"type": "interval", "tile": 50, "gap": 0}, {"type": "interval", "tile": 7, "gap": 1}]
    newest = _diagnosis(solo(*early)).repairs[0]
    assert [change.path for change in newest.changes] == ["/events/1/gap"]
    older = _diagnosis(solo(*early, {"type": "draw", "tile": 20})).repairs[0]
    assert [change.path for change in older.changes] != ["/events/1/gap"]
