import json
import math
from statistics import mean

import numpy as np
import pytest

from gotfive_solver import advise, parse_game, simulate
from gotfive_solver._bots.baselines import CAUTIOUS, GREEDY
from gotfive_solver._bots.expert.belief import belief_of
from gotfive_solver._bots.expert.doubt import boldness_of, lag_of, likelihoods
from gotfive_solver._bots.expert.play import Play, play_of
from gotfive_solver._bots.expert.progress import (
    LOG_HANDS,
    LOG_SCALE,
    MINE,
    SHARE_NEXT,
    SOLVES_NEXT,
    their_progress,
)
from gotfive_solver._bots.expert.race import _TABLE, MOST_OPPONENTS, Race, can_race
from gotfive_solver._bots.expert.race_model import fitted_model
from gotfive_solver._bots.position import Position
from gotfive_solver._engines.counter import fitting_hands
from gotfive_solver._game.view import view_of
from tests import brute
from tests.rated import all_rated, dealt_games, pool_of


@pytest.mark.parametrize("seed", range(8))
def test_the_baselines_play_as_the_contract_says(seed):
    game = brute.random_game(seed, turns=4)
    position, advice = Position(view_of(parse_game(game))), advise(parse_game(game))
    ratings = {clue.question: clue for clue in advice.clues}
    assert GREEDY.draw(position) == advice.draws[0].colour
    assert GREEDY.ask(position) == advice.clues[0].question
    fewest = min(clue.expected_hands for clue in advice.clues)
    assert ratings[CAUTIOUS.ask(position)].expected_hands == pytest.approx(fewest)
    widths = {s["colour"]: len(s["possible"]) for s in brute.possible(game, "Ana")["slots"]}
    assert widths[CAUTIOUS.draw(position)] == max(widths[draw.colour] for draw in advice.draws)


def test_the_expert_gambles_as_advised_and_the_others_never_do(cli, tmp_path):
    cli("simulate", "--strategies", "expert,cautious", "--games", 24, "--save", tmp_path)
    gambles = 0
    for path in tmp_path.iterdir():
        game = json.loads(path.read_text())
        guess = game["events"][-1]
        advice = advise(parse_game(game), guess["player"], after=len(game["events"]) - 1)
        assert advice.move == {"type": "guess", "tiles": guess["tiles"]}
        if advice.hands > 1:
            gambles += 1
            assert brute.seat(game, guess["player"])["note"] == "expert"
            assert "if you wait" in advice.reason
    assert gambles


def test_the_expert_is_strong():
    """With its worst draws, or its worst questions, it falls short."""
    assert simulate(["expert", "cautious"], 120, seed=7).wins[0] >= 87


@pytest.mark.parametrize(
    ("me", "move_first"), [("Seat 1", [0, 0]), ("Seat 2", [1, 0]), ("Seat 3", [1, 1])]
)
def test_the_model_is_told_which_opponents_move_before_me(me, move_first):
    game = dealt_games("casual", "cautious", "greedy")[0]
    features = Race(Position(view_of(game, me, 6)), fitted_model()).features[0]
    opponents = features[MINE + _TABLE :].reshape(MOST_OPPONENTS, -1)
    assert opponents[:, :2].tolist() == [*([1, first] for first in move_first), [0, 0]]


def _near_the_end(games):
    for game in games:
        for after in range(len(game.events)):
            position = Position(view_of(game, "Seat 1", after))
            if 1 < position.hands <= 6 and can_race(position):
                yield game, position


@pytest.mark.parametrize(("against", "least"), [("people", 0.04), ("cautious", 0.08)])
def test_the_opponents_play_points_to_the_true_hand_and_rules_none_out(against, least):
    gains = []
    for game, position in _near_the_end(dealt_games("cautious", "greedy", games=40)):
        belief = Race(position, fitted_model(against)).belief
        assert belief.hands == list(fitting_hands(position.knowledge))
        assert belief.weights.min() > 0
        gains.append(belief.weights[belief.hands.index(game.players[0].hand)] - 1 / position.hands)
    assert mean(gains) > least


def test_poor_play_is_put_down_to_the_player():
    def read(opponent):
        games = dealt_games(opponent, opponent, games=20)
        beliefs = [Race(position, fitted_model()).belief for _, position in _near_the_end(games)]
        care = mean(belief.habits["Seat 2"][1] for belief in beliefs)
        return care, mean(belief.weights.max() - belief.weights.mean() for belief in beliefs)

    (care, swing), (no_care, no_swing) = read("greedy"), read("random")
    assert care > 0.6 > 0.3 > no_care
    assert swing > no_swing


def test_each_styles_chances_of_the_questions_on_offer_add_up_to_one():
    bits, none = np.random.default_rng(0).random((1, 3, 7)), np.ones((0, 3))
    rest = (none[..., None], none, none, np.zeros(3), none, 0)
    plays = (Play(bits, bits[..., n], *rest) for n in range(7))
    assert sum(map(likelihoods, plays)) == pytest.approx(1)


def _play_with(passes=(), wrong_guesses=0, silences=((9, 9),)):
    """Under my one hand, then with no rack seen."""
    counts = np.repeat(passes, 2).reshape(-1, 2)
    return Play(None, None, None, None, np.array(silences), None, counts, wrong_guesses)


def test_boldness_is_read_from_gambles_lost_and_gambles_let_pass():
    def first(*plays):
        return boldness_of(plays, np.ones(1))[0]

    unknown = _play_with()
    assert first(_play_with([40, 9])) == pytest.approx(first(unknown))
    assert first(_play_with([2, 2])) < first(_play_with([2])) < first(_play_with([3]))
    assert first(_play_with([3])) < first(unknown) < first(_play_with(wrong_guesses=1))
    # Friends may be alike.
    assert first(unknown, _play_with([2])) < first(unknown, unknown)
    assert first(unknown, _play_with(wrong_guesses=1)) > first(unknown, unknown)


def test_only_the_inattentive_lag():
    plays = [_play_with(silences=[(2, 16)])] * 2
    assert lag_of(plays, np.ones(1), attention=np.array([0, 1])).tolist() == [3, 0]


@pytest.mark.parametrize("seed", range(3))
def test_the_hands_that_an_opponent_did_not_gamble_on(seed):
    game = brute.random_game(seed, turns=9)
    position = Position(view_of(parse_game(game)))
    holds = position.batch.row(position.view.deck.set_of(game["players"][0]["tiles"]))[None]
    counts = [
        len(brute.fitting(game | {"events": game["events"][:after]}, "Ben"))
        for after, event in enumerate(game["events"], 1)
        if event["player"] == "Ben" and event["type"] != "draw"
    ]
    assert play_of(position.opponents[0], holds).passes[:, 0].tolist() == counts[-3:]


@pytest.mark.parametrize("seed", range(6))
def test_what_an_opponents_next_question_would_leave_them(seed):
    game = brute.random_game(seed, turns=3 if seed % 2 else 9)
    position, tiles = Position(view_of(parse_game(game))), brute.table(game)
    holds = position.batch.row(position.view.deck.set_of(game["players"][0]["tiles"]))[None]
    figures = their_progress(position.opponents[0], holds, position.pool)[0, 0]
    hands, true = brute.fitting(game, "Ben"), sorted(game["players"][1]["tiles"])
    for spent, row in zip([*pool_of(game), None], figures, strict=True):
        asked = all_rated(tiles, [tile for tile in pool_of(game) if tile != spent], hands)
        left = [
            sum(brute.answer(tiles, q, hand) == brute.answer(tiles, q, true) for hand in hands)
            for q in asked
        ]
        odds = [math.exp(8 * question["bits"]) for question in asked]
        assert 2 ** (LOG_SCALE * row[LOG_HANDS]) == pytest.approx(len(hands))
        assert row[SOLVES_NEXT] == pytest.approx(np.average(np.equal(left, 1), weights=odds))
        assert row[SHARE_NEXT] == pytest.approx(np.average(np.divide(1, left), weights=odds))


def test_a_sample_of_many_hands_is_an_even_spread_of_them():
    position = Position(view_of(parse_game(brute.random_game(0, turns=1))))
    hands, sample = (
        list(fitting_hands(position.knowledge)),
        belief_of(position, fitted_model().reader).hands,
    )
    assert sample == [hands[len(hands) * step // 12] for step in range(1, 12, 2)]
