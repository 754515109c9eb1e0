import csv
from dataclasses import replace
from itertools import product

import pytest

from gotfive_solver import (
    Clue,
    Count,
    Deck,
    Draw,
    Guess,
    Higher,
    InvalidInput,
    Rules,
    generate,
    parse_game,
    possible,
)
from gotfive_solver._game.legality import violations
from gotfive_solver._game.record import Pass
from gotfive_solver._game.state import GameState
from gotfive_solver._rules.deck import BOXED, Rack
from gotfive_solver._rules.questions import KINDS, Interval, Points, questions_of
from gotfive_solver._rules.rule_words import read_rule, rules_from, rules_to_dict
from tests import brute
from tests.files import ROOT


def test_the_seed_table_is_the_boxed_deck():
    with (ROOT / "seeds" / "tiles.csv").open() as file:
        rows = [(int(r["number"]), r["colour"], int(r["points"])) for r in csv.DictReader(file)]
    assert rows == list(BOXED.tiles)


def test_the_example_in_the_rules():
    hand = (2, 9, 23, 36, 50)
    assert Interval(24).answer(BOXED, hand) == 3
    matches = [n for slot, n in enumerate(hand, 1) if Points(24, slot).answer(BOXED, hand)]
    assert matches == [9, 23, 36]


@pytest.mark.parametrize("kind", [kind for kind in KINDS.values() if kind.is_mask])
@pytest.mark.parametrize("seed", range(4))
def test_a_mask_leaves_exactly_the_hands_that_give_the_answer(kind, seed):
    source = brute.random_game(seed, small=True, turns=0)
    deck, hands = parse_game(source).deck, brute.all_hands(source, "Ana")
    rack = Rack(deck, deck.colours_of(hands[0]))
    for tile in deck.numbers[::3]:
        for question, hand in product(questions_of(kind, deck, tile), hands[::5]):
            left = [
                a
                for a in question.answers(deck)
                if not deck.set_of(hand) & ~question.allowed(rack, a)
            ]
            assert tile in hand or left == [question.answer(deck, hand)]


RACKS = {"Ana": [1, 2, 3, 4, 5], "Ben": [6, 7, 8, 9, 10], "Cy": [11, 12, 13, 14, 15]}
WRONG = (56, 57, 58, 59, 60)


def _table(centre=(16, 17, 18, 19, 20), **rules):
    players = [{"name": name, "tiles": tiles} for name, tiles in RACKS.items()]
    return replace(parse_game({"players": players, "centre": centre}), rules=Rules(**rules))


def _turn(name, tile):
    return Draw(name, tile), Clue(name, Interval(tile))


def _right(name):
    return Guess(name, tuple(RACKS[name]))


def _faults(game):
    return [violation.path for violation in violations(game)]


def test_legal_moves():
    game = _table()
    assert game.legal_moves == BOXED.colours
    assert _table(draw="blind").legal_moves == ("any",)
    drawn = game.with_events(Draw("Ana", 30))
    assert (len(drawn.legal_moves), drawn.legal_moves[-1]) == (36, Points(30, 5))
    assert game.with_events(_right("Ben")).legal_moves == ()
    bare = replace(_table(()), rules=Rules(0, clues=[Count]))
    assert bare.with_events(Draw("Ana", 30)).legal_moves == (Count(30),)


def test_the_centre_takes_the_colours_in_turn():
    rules = Rules(centre=7)
    assert rules.centre_colours(BOXED) == (*BOXED.colours, "green", "pink")
    assert _faults(replace(_table(), rules=rules)) == ["/centre"]
    assert _faults(replace(_table((16, 17, 18, 19, 20, 21, 22)), rules=rules)) == []


def test_the_opening():
    game = _table(opening="points").with_events(*_turn("Ana", 30), *_turn("Ben", 31))
    assert _faults(game) == ["/events/1"]
    game = _table(opening="none").with_events(Draw("Ana", 30), *_turn("Ben", 31))
    state = GameState.after(game)
    assert (_faults(game), state.turn, len(state.pool), state.pool_in_doubt) == ([], "Cy", 6, False)


def test_a_clue_that_the_rules_forbid_is_still_used():
    game = _table().with_events(Draw("Ana", 30), Clue("Ana", Higher(30, 5)))
    assert _faults(game) == ["/events/1"]
    assert max(possible(game).slots[4].possible) < 30


def test_a_spare_guess():
    game = _table(guesses=2).with_events(Draw("Ana", 30), Guess("Ana", WRONG))
    assert (GameState.after(game).turn, GameState.after(game).out) == ("Ana", [])
    game = game.with_events(Guess("Ana", WRONG))
    assert (GameState.after(game).turn, GameState.after(game).out) == ("Ben", ["Ana"])
    assert _faults(game.with_events(Guess("Ana", WRONG))) == ["/events/3"]


def test_equal_turns():
    game = _table(equal_turns=True).with_events(*_turn("Ana", 30), _right("Ana"), *_turn("Ben", 31))
    assert (GameState.after(game).is_over, GameState.after(game).turn) == (False, "Cy")
    game = game.with_events(*_turn("Cy", 32))
    state = GameState.after(game)
    assert (state.phase, state.last_guessers) == ("last guesses", ["Ben", "Cy"])
    assert _faults(game.with_events(Draw("Ben", 33))) == ["/events/7"]
    passed = game.with_events(Pass("Ben"), Pass("Cy"))
    assert (_faults(passed), GameState.after(passed).phase) == ([], "over")
    assert GameState.after(passed.with_events(_right("Ben"))).winners == ["Ana"]
    game = game.with_events(_right("Cy"), Guess("Ben", WRONG))
    assert (_faults(game), GameState.after(game).winners) == ([], ["Ana", "Cy"])
    assert _faults(game.with_events(Draw("Ana", 33))) == ["/events/9"]


def test_a_pass_counts_only_once_someone_has_guessed_right():
    early = _table(equal_turns=True).with_events(Pass("Ben"))
    assert (_faults(early), GameState.after(early).may_guess("Ben")) == (["/events/0"], True)
    # Ben's clue and Cy's turn were not entered.
    game = _table(equal_turns=True).with_events(*_turn("Ana", 30), _right("Ana"), Draw("Ben", 31))
    assert GameState.after(game.with_events(Pass("Ben"), Pass("Cy"))).phase == "over"


def test_without_turns_the_last_guesses_are_due_at_once():
    game = replace(_table(equal_turns=True), entries="light").with_events(_right("Ben"))
    assert GameState.after(game).last_guessers == ["Ana", "Cy"]


def test_whoever_has_guessed_right_is_skipped():
    game = _table(equal_turns=True).with_events(*_turn("Ana", 30), _right("Ben"))
    assert (GameState.after(game).is_over, GameState.after(game).turn) == (False, "Cy")


def test_a_result_without_its_numbers():
    game = parse_game({"players": [{"name": "Ana", "colours": "gpbro"}, {"name": "Ben"}]})
    assert GameState.after(game.with_events(Guess("Ben", (), False))).winners == ["Ana"]
    assert possible(game.with_events(Guess("Ana", (), True)), engine="count").hands == 4368
    with pytest.raises(InvalidInput, match="tiles"):
        game.with_events(Guess("Ben", ()))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"centre": -1}, "a number from 0"),
        ({"centre": 46}, "need 13 green tiles, and the deck has 12"),
        ({"draw": "blnd"}, 'did you mean "blind"'),
        ({"clues": []}, "at least one"),
        ({"clues": "points+points"}, "listed twice"),
        ({"clues": "interval", "opening": "points"}, "opening"),
        ({"guesses": 0}, "a number from 1"),
        ({"equal turns": "maybe"}, "true or false"),
        ({"center": 1, "gueses": 2}, 'did you mean "guesses"'),
    ],
)
def test_impossible_rules_are_refused_with_the_cause(rules, cause):
    with pytest.raises(InvalidInput, match=cause) as raised:
        rules_from(rules).check(BOXED, 3)
    assert raised.value.path.startswith("/rules/")


def test_typed_rules():
    typed = ["Centre = 0", "clues=interval+count", "equal-turns=yes"]
    rules = rules_from(dict(map(read_rule, typed)))
    assert rules == Rules(centre=0, clues=(Interval, Count), equal_turns=True)
    assert rules_from(rules_to_dict(rules)) == rules
    assert rules_to_dict(Rules(centre=5), BOXED) == {}


def test_a_deck_with_no_points_offers_no_points_clue():
    deck = Deck(BOXED.colours, tuple(tile._replace(points=0) for tile in BOXED.tiles))
    assert Rules(clues=(Interval, Points, Count)).questions_on(deck, 7) == [Interval(7)]
    with pytest.raises(InvalidInput, match="no points"):
        Rules(clues=(Points,)).check(deck, 2)
    puzzle = generate(1, deck=deck)
    assert {type(e.question) for e in puzzle.events if isinstance(e, Clue)} == {Interval}
    assert possible(puzzle).hands == 1
