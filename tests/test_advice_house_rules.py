"""Advice and reviews under house rules, and with other kinds of clue."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from random import Random

import pytest

from gotfive_solver import (
    Clue,
    Count,
    Guess,
    Higher,
    Interval,
    Points,
    Question,
    Rules,
    advise,
    hands,
    review,
)
from gotfive_solver._bots.named import named_bot
from gotfive_solver._bots.referee import play_game
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import view_of
from gotfive_solver._present.advice import advice_sections
from gotfive_solver._present.review import review_notes, review_sections
from gotfive_solver._rules.deck import BOXED
from tests.files import CASES, solo


@dataclass(frozen=True)
class Total(Question):
    kind = "total"

    def answer(self, deck, hand):
        return sum(hand) > 5 * self.tile


WITH_ESTIMATES = [
    Rules(centre=1),
    Rules(draw="blind"),
    Rules(opening="points"),
    Rules(opening="none"),
    Rules(equal_turns=True),
    Rules(guesses=2),
    Rules(clues=(Higher, Interval)),
]
WITHOUT = [Rules(centre=0), Rules(clues=(Interval, Count)), Rules(clues=(Interval, Total))]


@cache
def _played(rules, seed=0):
    bots = [named_bot(name, Random(seed)) for name in ("expert", "cautious")]
    return play_game(BOXED, bots, Random(seed), rules).game


def _hands(game, player, after=None):
    return hands(view_of(game, player, after), engine="count").list


@pytest.mark.parametrize("rules", WITH_ESTIMATES + WITHOUT)
def test_the_advice_is_legal_and_says_what_it_rests_on(rules):
    game, estimates = _played(rules), 0
    for after in range(len(game.events)):
        view = view_of(game, "Seat 1", after)
        advice, state = advise(view), GameState.after(view)
        advice_sections(advice, view.rack.colours)
        if state.turn == "Seat 1" and advice.move["type"] != "guess":
            legal = [m if isinstance(m, str) else m.to_dict() for m in state.legal_moves]
            asked = {
                key: advice.move[key] for key in ("type", "tile", "slot") if key in advice.move
            }
            assert advice.move.get("colour", asked) in legal
        if advice.hands > 1 and not state.winners:
            estimates += advice.win_chance is not None
            notes = " ".join(advice.notes)
            assert ("meant for the rules in the box" in notes) == (advice.win_chance is not None)
            assert ("can't be estimated" in notes) == (rules in WITHOUT)
    assert bool(estimates) == (rules in WITH_ESTIMATES)


@pytest.mark.parametrize("rules", WITH_ESTIMATES + WITHOUT)
def test_the_review_is_exact_and_finds_no_fault_with_the_expert(rules):
    game = _played(rules)
    result = review(game, "Seat 1")
    review_sections(result)
    assert result.turning_point is None
    assert bool(review_notes(result)) == (rules in WITH_ESTIMATES)
    assert any(move.kind == "draw" for move in result.moves) == (rules.draw == "chosen")
    for turn in result.turns[1:]:
        index = int(turn.event.split("/")[-1])
        left = _hands(game, "Seat 1", index)
        bits = {}
        for question in GameState.after(view_of(game, "Seat 1", index)).questions:
            sizes = Counter(question.answer(BOXED, hand) for hand in left).values()
            bits[question] = sum(n / len(left) * math.log2(len(left) / n) for n in sizes)
        expected = bits[game.events[index].question], max(bits.values())
        assert (turn.bits, turn.best_bits) == pytest.approx(expected)


@pytest.mark.parametrize("question", [Count, Higher])
def test_an_opponents_hands_allow_for_any_clue_and_for_a_wrong_guess(question):
    game = _played(Rules(guesses=2))
    game = replace(game, events=game.events[:11])
    asked = Count(game.pool[0]) if question is Count else Higher(game.pool[0], 2)
    game = game.with_events(Clue("Seat 2", asked))
    wrong = next(h for h in _hands(game, "Seat 2") if tuple(h) != game.players[1].hand)
    game = game.with_events(Guess("Seat 2", tuple(wrong)))
    expected = Counter()
    for mine in _hands(game, "Seat 1"):
        players = (replace(game.players[0], tiles=tuple(mine)), game.players[1])
        expected[len(_hands(replace(game, players=players), "Seat 2"))] += 1
    advice = advise(game, "Seat 1")
    assert advice.opponents[0].distribution == expected
    assert (advice.win_chance is None) == (question is Count)
    assert len(review(game, "Seat 2").turns) == 3


def test_a_spare_guess_settles_two_hands():
    rules = Rules(clues=(Points, Interval), guesses=2)
    games = (_played(replace(rules, guesses=1), seed) for seed in range(9))
    views = (view_of(game, "Seat 2", n) for game in games for n in range(9, len(game.events)))
    view = next(view for view in views if len(_hands(view, "Seat 2")) == 2)
    assert "enough guesses left to try all 2 hands" in advise(replace(view, rules=rules)).reason


def test_with_equal_turns_a_gamble_waits_for_the_last_chance():
    game = _played(Rules(equal_turns=True))

    def after_a_win_by(winner, events):
        right = Guess(winner, game.player(winner).hand)
        return replace(game, events=game.events[:events]).with_events(right)

    assert advise(after_a_win_by("Seat 1", 6), "Seat 2").move["type"] == "draw"
    last = advise(after_a_win_by("Seat 1", 8), "Seat 2")
    assert (last.move["type"], "last chance" in last.summary) == ("guess", True)
    assert advise(after_a_win_by("Seat 1", 8), "Seat 1").move == {"type": "wait"}


def test_a_guess_may_have_no_tiles():
    game = _played(Rules(guesses=2))
    view = view_of(game, "Seat 1", 8)
    for name in game.names:
        for is_right in (True, False):
            told = view.with_events(Guess(name, (), is_right))
            assert advise(told).hands == advise(view).hands
            assert review(told, tiles=game.players[0].hand).slips == ()
            assert review(told).slips == ()


def test_whoever_can_make_no_more_moves_is_told_to_wait(cli):
    advice = cli("advise", CASES / "advise-out.json", "--json").json
    assert (advice["move"], advice["guess"]["recommended"]) == ({"type": "wait"}, False)
    won = solo({"type": "guess", "tiles": [1, 7, 33, 44, 55], "correct": True})
    assert cli("advise", won, "--json").json["move"] == {"type": "wait"}


def test_a_deck_with_no_points_is_advised_on_the_clues_that_it_can_ask(cli):
    advice = cli("advise", CASES / "no-points-count.json", "--after", 1, "--json").json
    assert (advice["move"]["type"], advice["win_chance"] is None) == ("higher", False)
    assert len(set(advice["notes"])) == len(advice["notes"]) == 2
    assert cli("review", CASES / "no-points-count.json", "--json").json["moves"][1]["win_chance"]
