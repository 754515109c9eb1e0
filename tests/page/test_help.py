"""Levels of help, hints, practice and puzzles on the page."""

import re

import pytest

from gotfive_solver import advise, dump_game, parse_game, possible
from gotfive_solver._design.puzzles import seeded_puzzle
from gotfive_solver._game.view import view_of
from tests.files import case
from tests.rated import dealt_games
from tests.serving import PANELS, Alone, words_of


def _screens(game, level):
    player = Alone(parse_game(game), "solo")
    player.do("help", level=level)
    asked_for = ("hint", "sheet")
    targets = ["state", *(f"panel/{p}" for p in PANELS if not p.startswith(asked_for))]
    return player, [player.get(target).get("html", "") for target in targets]


@pytest.mark.parametrize("level", ["hints", "none"])
@pytest.mark.parametrize("name", ["solved", "slip", "mid-game"])
def test_below_everything_no_screen_depends_on_what_can_be_deduced(monkeypatch, name, level):
    """The same record, under rules by which its clues say nothing, must look the same."""
    _, real = _screens(case(name), level)
    _, told = _screens(case(name), "everything")
    for kind in ("MaskQuestion", "Interval"):
        target = f"gotfive_solver._rules.questions.{kind}.allowed"
        monkeypatch.setattr(target, lambda self, rack, answer: rack.deck.everything)
    assert _screens(case(name), level)[1] == real
    assert _screens(case(name), "everything")[1] != told
    assert not re.search(r"hands? left|Now guess|\d%|doesn't fit", words_of("".join(real)))


def test_hints_come_in_three_steps_and_solve_a_puzzle():
    puzzle = seeded_puzzle(3, "hard")
    solver, solution = Alone(puzzle), possible(puzzle, engine="count").solution
    assert "Tap to cross off, or drag along a row" in solver.text
    while "Tell me more" in (first := solver.get("panel/hint"))["html"]:
        assert not re.search(r"\d", words_of(first["html"]).partition("of 3")[2])
        third = solver.press(solver.press(first, "Tell me more"), "Show me")
        solver.press(third, "off for me")
    assert "one hand is left on it" in first["html"]
    checked = re.findall(r'value="(\d+)" required checked', solver.get("panel/guess")["html"])
    assert sorted(map(int, checked)) == list(solution)
    assert "is not it" in solver.guess("Solver", [1, 2, 3, 4, 5])["said"]
    solver.guess("Solver", solution)
    assert "Solved!" in solver.text
    assert solver.press(solver.state, "The steps")["html"].count("<li>") > 5


def test_a_check_says_how_many_before_it_says_which():
    puzzle = seeded_puzzle(1, "easy")
    solver, mine = Alone(puzzle), possible(puzzle, engine="count").solution[0]
    solver.do("cross", tile=mine)
    assert re.search(rf'"{mine} \([^"]*\), crossed off', solver.state["html"])
    check = solver.get("panel/sheet")
    assert "1 number is wrongly crossed off" in check["html"]
    assert "Put back" not in check["html"]
    assert f"Put back {mine}." in solver.press(check, "Which are wrong?")["html"]
    solver.do("cross", tile=mine)
    assert solver.page.game.player().crossed == ()
    solver.do("help", level="none")
    assert solver.panel("sheet") + solver.panel("hint") + solver.panel("advice") == ""


def test_the_puzzle_of_the_day_is_the_same_on_every_device():
    one, other = Alone(), Alone()
    for solver in (one, other):
        solver.press(solver.get("panel/new?mode=puzzle"), "Today's puzzle")
    assert one.page.game == other.page.game
    assert possible(one.page.game, engine="count").hands == 1


def _practice(**choices):
    player = Alone()
    reply = player.do("new", mode="practice", bot="expert", bots=1, seed="3", **choices)
    return player, reply


def _move_badly(player):
    state = player.state
    if "Play on" in state["html"]:
        return player.press(state, "Play on")
    if "pick a colour" in state["html"]:
        return player.do("colour", colour=player.page.table.state.drawable[0])
    return player.clue("You", player.page.game.pool[0], "points", slot=1)


def test_practice_hides_the_deal_until_the_end_and_then_lets_a_move_be_retried():
    player, _ = _practice()
    while player.state["screen"] == "play":
        given = parse_game(player.get("download")["file"])
        assert (given.seed, given.player().tiles) == (None, None)
        assert player.attempt("undo", step=player.state["revision"])["error"]
        assert player.panel("review") + player.panel("retry?index=1") == ""
        before = len(given.events)
        _move_badly(player)
        if len(player.page.game.events) == before + 2 and player.state["screen"] == "play":
            assert re.search("Bot 1 draws .* Bot 1's", player.text)
    assert parse_game(player.get("download")["file"]).seed == 3
    review = player.get("panel/review")
    assert ("<polyline" in review["html"], "better:" in review["html"]) == (True, False)
    assert "better:" in player.press(review, "Show the better moves")["html"]
    index = re.findall(r"retry\?index=(\d+)", review["html"])[0]
    retry = player.get(f"panel/retry?index={index}")
    assert "the best move gave" in retry["html"]
    verdict = words_of(player.press(retry, "Show the better move")["html"])
    better = re.search(r"%; (.*?) would have given", verdict)[1]
    better = better.removeprefix("drawing ").removeprefix("asking ").strip('"')
    assert "as good as any" in player.press(retry, better)["html"]


def test_practice_resumes():
    player, _ = _practice()
    _move_badly(player)
    again, store = Alone(), player.page.store
    again.page.resume(parse_game(store.text), store)
    assert again.state["html"] == player.state["html"]


def test_crossing_everything_off_buys_one_number_for_each_hint():
    puzzle = seeded_puzzle(3, "hard")
    player, solution = Alone(puzzle), possible(puzzle, engine="count").solution
    player.do("cross", tiles=list(puzzle.deck.numbers), crossed=True)
    for hints, number in enumerate(solution, 1):
        for _ in range(2):
            said = words_of(player.press(player.open("sheet"), "Which are wrong?")["html"])
            assert re.findall(r"\d+", said.partition("Put back")[2]) == [str(number)]
        assert player.page.table.progress.hints == hints
        player.do("cross", tile=number)


def test_a_puzzles_next_guess_starts_from_the_wrong_one():
    puzzle = seeded_puzzle(3, "hard")
    player = Alone(puzzle)
    first, second, *others = wrong = [56, 57, 58, 59, 60]

    def picked():
        return [
            int(n)
            for n in re.findall(r'value="(\d+)" required checked', player.open("guess")["html"])
        ]

    assert picked() == []
    player.guess(puzzle.me, wrong)
    assert picked() == wrong
    assert "Your last guess, 56 57 58 59 60, was wrong." in player.panel("guess")
    player.do("cross", tile=first)
    player.do("favourite", tile=second - 5)
    assert picked() == [second - 5, *others]


def test_a_puzzles_first_check_says_its_cost_before_it_counts():
    player = Alone(seeded_puzzle(3, "hard"))
    table, screen = player.page.table, player.state
    warned = player.press(screen, "Check")
    assert ("counts as a hint" in warned["html"], table.progress.hints) == (True, 0)
    assert "could go" in player.press(warned, "Check")["html"]
    assert ("could go" in player.press(screen, "Check")["html"], table.progress.hints) == (
        True,
        1,
    )


def test_only_the_advice_fills_in_a_gamble():
    def ticked(panel):
        return [
            *map(int, re.findall(r'name="tiles[.\d]*" value="(\d+)"[^>]* checked', panel["html"]))
        ]

    games = dealt_games("cautious", "cautious")
    views = (view_of(game, "Seat 1", len(game.events) - 2) for game in games)
    view = next(v for v in views if advise(v).summary.startswith("Risk a guess"))
    player = Alone(parse_game(dump_game(view)), "solo")
    certain = [min(slot.possible) for slot in possible(view).slots if len(slot.possible) == 1]
    assert sorted(ticked(player.open("guess"))) == certain
    gamble = player.press(player.open("advice"), "Guess")
    assert sorted(ticked(gamble)) == advise(view).move["tiles"] != certain
    assert "A gamble" in gamble["html"]
    ruled_out = [
        min(set(view.deck.numbers_in(view.deck.of_colour[s.colour])) - set(s.possible))
        for s in possible(view).slots
    ]
    for hand in ("+".join(map(str, ruled_out)), "x", "99"):
        assert sorted(ticked(player.open(f"guess?hand={hand}"))) == certain
