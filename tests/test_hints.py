import re
from random import Random

import pytest

from gotfive_solver import InvalidInput, generate, hint, parse_game, walkthrough
from gotfive_solver._analysis.hints import MarkedSheet
from gotfive_solver._present.hints import hint_for, sheet_check
from tests import brute
from tests.files import EXAMPLES, case, solo

STATE = EXAMPLES / "state.json"
CLUE = solo({"type": "interval", "tile": 13, "gap": 2})


@pytest.mark.parametrize("seed", range(40))
def test_following_hints_from_any_marks_ends_at_the_possible_numbers(seed):
    rng, game = Random(seed), brute.random_game(seed)
    game = brute.with_wrong_guesses(game, seed) if seed % 4 < 2 else game
    numbers, parsed = set(brute.table(game)), parse_game(game)
    possible = {number for hand in brute.fitting(game, "Ana") for number in hand}
    crossed = set(rng.sample(sorted(numbers), rng.randrange(len(numbers)) * (seed % 3 > 0)))
    while (step := hint(parsed, crossed=crossed, level=3)).kind != "done":
        assert (step.kind == "mistake") == bool(crossed & possible)
        assert {brute.table(game)[number][0] for number in step.numbers} == {step.colour}
        assert set(step.numbers) <= (crossed & possible or numbers - crossed - possible)
        assert set(step.because) <= brute.entries(game, "Ana").keys()
        crossed ^= set(step.numbers)
    assert numbers - crossed == possible


def test_each_level_tells_one_thing_more():
    first, second, third = (hint(parse_game(CLUE), crossed=[13], level=n) for n in (1, 2, 3))
    assert first.to_dict() == {
        "kind": "step",
        "text": "Look at green: more can be crossed off.",
        "colour": "green",
        "because": None,
        "numbers": None,
    }
    assert (second.text, second.because, second.numbers) == (
        "What does your clue with 13 say about green?",
        ("/events/0",),
        None,
    )
    assert third.text.startswith(
        "Your clue put 13 between pink and blue, and green stands before pink, so cross off 16, 21,"
    )


def test_a_neighbour_is_read_from_the_players_own_marks():
    game = parse_game(solo(colours="pgbro"))
    assert hint(game, level=2).text == "Compare green with its neighbour, pink."
    assert hint(game, level=3).numbers == (1,)


def test_a_number_that_only_a_wrong_guess_rules_out():
    game = parse_game(solo({"type": "guess", "tiles": [1, 2, 3, 4, 5], "correct": False}))
    assert (hint(game, level=3).numbers, hint(game, level=3).because) == ((5,), ("/events/0",))


def test_a_sheet_on_a_screen_has_the_tiles_in_sight_crossed_off():
    game = solo(centre=[33])
    assert hint(parse_game(game), level=3).text.startswith("You can see 33 face up")
    game["players"][0] |= {"help": "hints", "crossed": [1]}
    assert hint(parse_game(game), level=3).text == "Put back 1."
    game["players"][0]["crossed"] = []
    assert hint(parse_game(game)).kind == "done"


def test_the_command(cli):
    assert cli("hint", STATE, "--crossed", "1,36", "--json").json["kind"] == "mistake"
    counted = cli("hint", STATE, "--crossed", "1,36", "--check").text
    assert counted == "1 number is wrongly crossed off. 50 more numbers could go."
    assert cli("hint", STATE, "--crossed", "36", "--check", "--level", 3, "--json").json[
        "wrong_numbers"
    ] == [36]
    assert "there is no tile 61" in cli("hint", STATE, "--crossed", "61").err
    with pytest.raises(InvalidInput, match="from 1 to 3"):
        hint(parse_game(CLUE), level=4)


@pytest.mark.parametrize("seed", range(40))
def test_a_walkthrough_uses_the_tightest_bound_and_no_relation_twice_running(seed):
    left, last = {}, None
    for step in walkthrough(generate(seed, "hard")).steps:
        order = re.match(
            r"(\w+) stands (?:before|after) (\w+), (?:which is (\D*)(\d+))?", step.lower()
        )
        pair = order and {order[1], order[2]}
        assert pair is None or pair != last
        if order and order[4] and (known := left.get(order[2])):
            assert int(order[4]) == (max if "most" in order[3] else min)(known)
            assert (len(known) == 1) == (not order[3])
        last, rest = pair, step.partition("that leaves ")[2]
        subject = order[1] if order else step.split()[3]
        for colour, numbers in re.findall(r"([a-z]*) ?(\d[\d ]*)", rest):
            left[colour or subject] = [int(number) for number in numbers.split()]


def _numbers_in(text):
    return set(map(int, re.findall(r"\d+(?! (?:more )?(?:number|point)|\d)", text)))


def test_a_wrong_cross_is_named_and_nothing_else():
    found = hint(parse_game(case("spoiled-hint")), crossed=[4], level=3)
    assert (found.kind, _numbers_in(found.text)) == ("mistake", {4})


@pytest.mark.parametrize("seed", range(30))
def test_help_names_only_what_was_asked_for(seed):
    """Beside its own numbers, it names tiles in sight, and ends of rows on the player's sheet."""
    rng, puzzle = Random(seed), generate(seed, ("easy", "medium", "hard")[seed % 3])
    deck, solution = puzzle.deck, set(walkthrough(puzzle).solution)
    in_sight = {n for event in puzzle.events for n in getattr(event, "tiles", None) or [event.tile]}
    crossed = set(rng.sample(deck.numbers, rng.randrange(12)))
    while True:
        sheet = MarkedSheet.of(puzzle, crossed=crossed)
        if (step := hint_for(sheet, 3)).kind == "done":
            break
        left = [
            [n for n in deck.numbers if deck.colour[n] == c and n not in crossed]
            for c in deck.colours
        ]
        ends = {n for row in left for n in row[:1] + row[-1:]} if "stands" in step.text else set()
        assert len(_numbers_in(step.text) - in_sight - set(step.numbers)) <= bool(ends)
        assert _numbers_in(step.text) <= in_sight | ends | set(step.numbers)
        assert not _numbers_in(hint_for(sheet, 1).text + sheet_check(sheet).text)
        assert _numbers_in(hint_for(sheet, 2).text) <= in_sight
        wrong = sorted(crossed & solution)
        assert _numbers_in(sheet_check(sheet, names="wrong").text) == set(wrong[:1])
        assert _numbers_in(sheet_check(sheet, names="wrong", lists_both=True).text) == set(wrong)
        more = set(deck.numbers) - crossed - solution
        assert _numbers_in(sheet_check(sheet, names="more").text) == more
        crossed ^= set(step.numbers)
