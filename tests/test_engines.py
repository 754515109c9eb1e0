import itertools

import pytest

from gotfive_solver import (
    Clue,
    Contradiction,
    Count,
    Draw,
    TooLarge,
    build_model,
    hands,
    parse_game,
    possible,
    why,
)
from gotfive_solver._engines.counter import count_fitting
from gotfive_solver._engines.cp_sat import search, solving
from gotfive_solver._engines.cp_sat.model import RackModel
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._errors import EnginesDisagree
from gotfive_solver._game.view import view_of
from tests import brute
from tests.files import case, solo

ENGINES = ["count", "cp-sat"]
ROWS = [(name, row) for name, rows in case("expected").items() for row in rows if "slots" in row]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("name", "row"), ROWS)
def test_worked_cases(name, row, engine):
    result = brute.without_checklist(possible(parse_game(case(name)), row["player"], engine=engine))
    assert result == {key: row[key] for key in ("player", "hands", "solution", "slots")}
    assert result == brute.possible(case(name), row["player"])


def test_every_colour_order():
    counts = []
    for colours in itertools.permutations(brute.COLOURS):
        game = solo(colours=list(colours))
        expected = brute.possible(game, "Ana")
        for engine in ENGINES:
            assert brute.without_checklist(possible(parse_game(game), engine=engine)) == expected
        counts.append(expected["hands"])
    assert (min(counts), max(counts), sum(counts)) == (792, 4368, 12**5)


@pytest.mark.parametrize("seed", range(80))
def test_random_games(seed):
    game = brute.random_game(seed)
    if seed % 4 < 2:
        game = brute.with_wrong_guesses(game, seed)
    for player, engine in itertools.product(game["players"], ENGINES):
        name, parsed = player["name"], parse_game(game)
        fitting = brute.fitting(game, name)
        assert tuple(sorted(player["tiles"])) in fitting
        assert brute.without_checklist(possible(parsed, name, engine=engine)) == brute.possible(
            game, name
        )
        assert list(hands(parsed, name, engine=engine).list) == fitting
        first = hands(parsed, name, engine=engine, limit=3)
        assert (first.hands, list(first.list)) == (len(fitting), fitting[:3])


@pytest.mark.parametrize("engine", ENGINES)
def test_guesses(engine):
    right = {"type": "guess", "tiles": [5, 4, 3, 2, 1], "correct": True}
    assert possible(parse_game(solo(right)), engine=engine).solution == (1, 2, 3, 4, 5)
    misfit = {"type": "guess", "tiles": [1, 6, 11, 16, 21], "correct": False}
    wrong = {**right, "correct": False}
    assert possible(parse_game(solo(misfit, wrong, wrong)), engine=engine).hands == 4367
    with pytest.raises(Contradiction):
        possible(parse_game(solo({**misfit, "correct": True})), engine=engine)


def test_the_largest_deck():
    result = possible(parse_game(case("largest-deck")))
    assert result.hands == 42_634_215_112_710
    assert all(sum(slot.possible.values()) == result.hands for slot in result.slots)


def test_counts_stay_exact_past_64_bits():
    tiles = [{"number": n + 1, "colour": f"c{n // 100}", "points": 1} for n in range(1000)]
    game = solo(colours=[f"c{n}" for n in range(10)], deck={"tiles": tiles})
    assert possible(parse_game(game)).hands == 10**20
    game["events"] = [{"type": "guess", "tiles": list(range(1, 1000, 100)), "correct": False}]
    assert possible(parse_game(game)).slots[0].possible[1] == 10**18 - 1


@pytest.mark.parametrize("engine", ENGINES)
def test_a_huge_listing_is_refused_unless_limited(engine):
    game = parse_game(case("largest-deck"))
    with pytest.raises(TooLarge, match="use limit= with"):
        hands(game, engine=engine)
    assert hands(game, engine=engine, limit=2).list == ((*range(1, 11),), (*range(1, 10), 20))


def test_a_time_out_is_never_an_answer(monkeypatch):
    monkeypatch.setattr(search, "new_solver", lambda: solving.new_solver(0))
    with pytest.raises(TooLarge, match="out of time"):
        possible(parse_game(solo()), engine="cp-sat")


ANALYSES = [
    lambda game: possible(game, engine="cp-sat"),
    lambda game: hands(game, engine="cp-sat", limit=1),
    lambda game: why(game, 1, engine="cp-sat"),
]


@pytest.mark.parametrize("analyse", ANALYSES)
@pytest.mark.parametrize("gap", [1, 5])
def test_an_answer_that_cp_sat_does_not_give_is_never_given(analyse, gap, monkeypatch):
    """With gap 5 no hand fits. A model that forgets its facts finds some, and others with gap 1."""
    game = parse_game(solo({"type": "interval", "tile": 2, "gap": gap}))
    monkeypatch.setattr(RackModel, "add", lambda self, fact: [])
    with pytest.raises(EnginesDisagree):
        analyse(game)


def test_a_disagreement_prints_neither_answer(cli, monkeypatch):
    monkeypatch.setattr(RackModel, "add", lambda self, fact: [])
    run = cli("possible", case("mid-game"))
    assert (run.status, run.out) == (70, "")


@pytest.mark.parametrize("seed", [0, 2, 4])
def test_the_public_model_takes_constraints_of_ones_own(seed):
    game = brute.with_wrong_guesses(brute.random_game(seed, turns=3), seed)
    rack, solver = build_model(parse_game(game), "Ana"), solving.new_solver()
    totals = sorted({sum(hand) for hand in brute.fitting(game, "Ana")})
    rack.model.add(sum(rack.slots) > totals[0])
    rack.model.minimize(sum(rack.slots))
    solver.solve(rack.model)
    assert solver.objective_value == totals[1]


def test_many_wrong_guesses_that_leave_no_hand():
    game = solo(colours=["a", "b"], deck={"colours": ["a", "b"], "per_colour": 6})
    guesses = [
        {"type": "guess", "tiles": list(h), "correct": False} for h in brute.all_hands(game, "Ana")
    ]
    game = {**game, "events": [*guesses, *guesses, {"type": "draw", "tile": 1}]}
    with pytest.raises(Contradiction) as raised:
        possible(parse_game(game))
    conflict = set(raised.value.conflict)
    assert not brute.fitting(game, "Ana", only=conflict)
    assert all(brute.fitting(game, "Ana", only=conflict - {entry}) for entry in conflict)


def test_a_search_that_was_stopped_proves_nothing_whatever_it_reports(monkeypatch):
    model = build_model(parse_game(solo())).model
    assert solving.solve(solving.new_solver(), model).finished
    monkeypatch.setattr(solving.cp_model.CpSolver, "wall_time", solving.SECONDS)
    assert not solving.solve(solving.new_solver(), model).finished


@pytest.mark.parametrize("has_free_variable", [False, True])
def test_possible_counts_a_model_with_ones_own_constraints(has_free_variable):
    game = brute.random_game(0, turns=3)
    rack = build_model(parse_game(game), "Ana")
    totals = sorted(sum(hand) for hand in brute.fitting(game, "Ana"))
    rack.model.add(sum(rack.slots) > totals[len(totals) // 2])
    rack.model.minimize(rack.slots[0])
    if has_free_variable:
        rack.model.new_int_var(0, 10**6, "free")
    assert possible(rack).hands == sum(total > totals[len(totals) // 2] for total in totals) > 0
    rack.model.add(sum(rack.slots) > totals[-1])
    with pytest.raises(Contradiction, match="constraints that were added"):
        possible(rack)


def test_counts_stay_exact_on_the_largest_deck():
    game = parse_game(case("largest-deck"))
    drawn = possible(game.with_events(Draw(game.me, 500))).hands
    asked = [game.with_events(Clue(game.me, Count(500), alike)) for alike in range(11)]
    assert sum(count_fitting(knowledge_of(view_of(each))) for each in asked) == drawn
    result = possible(asked[4])
    assert all(sum(slot.possible.values()) == result.hands for slot in result.slots)
