"""A kind of one's own works from the library, with no change to the package."""

import json
from dataclasses import dataclass

import numpy as np
import pytest

import gotfive_solver as g
from gotfive_solver._engines.cp_sat.model import constraints_of
from gotfive_solver._rules.clue_words import CLUE_WORDS
from gotfive_solver._rules.questions import KINDS
from tests import brute
from tests.files import case, solo
from tests.own_kind import Total

RULES = g.Rules(clues=(g.Interval, Total), equal_turns=True)
TOTAL = {"type": "total", "tile": 30, "answer": True}


@dataclass(frozen=True)
class LastDigit(g.Question):
    kind = "digit"
    slot: int

    def answer(self, deck, hand):
        return np.int64(hand[self.slot - 1] % 10)


def test_every_built_in_kind_has_its_constraint_and_its_words():
    assert KINDS.keys() == CLUE_WORDS.keys()
    assert set(KINDS.values()) <= constraints_of.registry.keys()


def test_it_is_saved_and_read_again():
    game = g.parse_game(solo(TOTAL), rules=RULES)
    saved = json.loads(g.dump_game(game))
    assert (saved["version"], saved["events"]) == (4, [TOTAL | {"player": "Ana"}])
    assert g.parse_game(saved, rules=RULES) == game
    assert g.possible(game).hands == len(brute.fitting(solo(TOTAL, colours=brute.COLOURS), "Ana"))


def test_it_leaks_into_no_other_game():
    g.parse_game(solo(TOTAL), rules=RULES)
    with pytest.raises(g.InvalidInput, match='unknown type "total"'):
        g.parse_game(solo(TOTAL))
    moves = g.parse_game(solo({"type": "draw", "tile": 30})).legal_moves
    assert {type(move) for move in moves} == {g.Interval, g.Points}


@pytest.mark.parametrize("engine", ["count", "cp-sat"])
def test_a_kind_with_a_slot_and_a_number_for_its_answer(engine):
    source = {"players": [{"name": "Ana", "tiles": [1, 7, 33, 44, 55]}]}
    game = g.parse_game(source, rules=g.Rules(clues=[LastDigit]))
    game = game.with_events(g.Clue("Ana", LastDigit(30, 2)))
    assert {n % 10 for n in g.possible(game, engine=engine).slots[1].possible} == {7}
    assert g.why(game, 2, engine=engine).steps[-2:] == (
        "Event 1 says that digit with 30 on slot 2 (pink) gives 7. No hand that is left agrees.",
        "No hand is left, so your pink tile can't be 2.",
    )


@pytest.mark.parametrize("engine", ["count", "cp-sat"])
def test_a_deck_too_large_to_try_is_refused(engine):
    game = g.parse_game({**case("largest-deck"), "events": [TOTAL]}, rules=RULES)
    with pytest.raises(g.TooLarge, match="must be tried on each hand"):
        g.possible(game, engine=engine)


def test_bots_ask_it_and_the_advice_rates_it():
    games = []
    g.simulate(["expert", "greedy", "random"], 3, rules=RULES, on_game=games.append)
    clues = [event for game in games for event in game.events if isinstance(event, g.Clue)]
    assert {type(clue.question) for clue in clues} == {g.Interval, Total}
    rated = g.advise(games[0], "Seat 1", after=1).to_dict()["clues"]
    assert {row["type"] for row in rated} == {"interval", "total"}


def _kind(base=g.Question, **members):
    return type("Mine", (base,), {"kind": "mine", "answer": lambda *_: 1} | members)


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        (_kind(g.Interval), "not from a built-in kind"),
        (_kind(kind="draw"), "no other type of event"),
        (_kind(answer=g.Question.answer), "needs the method answer"),
        (dataclass(frozen=True)(_kind(__annotations__={"size": int})), "only fields"),
        (Total(3), "a kind of clue"),
    ],
)
def test_a_kind_that_cannot_work_is_refused(kind, cause):
    with pytest.raises(g.InvalidInput, match=cause):
        g.Rules(clues=[kind])


def test_an_answer_of_another_type_is_refused():
    rules = g.Rules(clues=[_kind(answer=lambda *_: "big")])
    with pytest.raises(g.InvalidInput, match="must answer with a bool or an int"):
        g.possible(g.parse_game(solo(TOTAL | {"type": "mine"}), rules=rules))
