import csv
import math
import re
from dataclasses import dataclass, replace
from itertools import pairwise

import joblib
import numpy as np
import pytest

from gotfive_solver import (
    Clue,
    Interval,
    InvalidInput,
    Question,
    Rules,
    TooLarge,
    balance,
    bot,
    parse_deck,
    possible,
    simulate,
)
from gotfive_solver._bots.ratings import rate_clue
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import view_of
from gotfive_solver._rules.deck import BOXED
from gotfive_solver._simulation import measures
from gotfive_solver._simulation.comparison import compare
from gotfive_solver._simulation.measures import Results
from gotfive_solver._simulation.variants import Variant
from tests.test_bots_house_rules import SMALL, Spread


def _hands(game, name, after):
    return possible(game, name, after=after, engine="count").hands


def _lead_changes(game):
    state, ahead = GameState(game), []
    for index, event in enumerate(game.events):
        state.follow(event)
        if isinstance(event, Clue) and event.player == game.names[-1] and not state.is_over:
            left = {name: _hands(game, name, index + 1) for name in game.names}
            ahead.append({name for name in left if left[name] == min(left.values())})
    leaders = [names for names in [*ahead, set(state.winners)] if len(names) == 1]
    return sum(one != other for one, other in pairwise(leaders))


def _best_kinds(view):
    rated = [(rate_clue(knowledge_of(view), q).bits, q.kind) for q in view.legal_moves]
    return {kind for bits, kind in rated if bits > max(rated)[0] - 1e-9}


def test_every_figure_is_that_of_the_games_themselves():
    games = []
    played = simulate(["greedy"] * 2, 30, seed=2, on_game=games.append)
    boxed, equal = balance({"equal_turns": [False, "yes"]}, 30, seed=2).variants
    assert boxed.seat_shares == [wins / 30 for wins in played.seat_wins]
    assert (boxed.mean_rounds, boxed.shared_wins) == (pytest.approx(played.mean_rounds), 0)
    assert boxed.skill == simulate(["greedy", "casual"], 30, seed=2).wins[0] / 30
    assert boxed.lead_changes == pytest.approx(np.mean([*map(_lead_changes, games)]))
    bits, points = {"interval": [], "points": []}, []
    for game in games:
        for index, clue in enumerate(game.events):
            if isinstance(clue, Clue):
                before, after = (_hands(game, clue.player, index + step) for step in (0, 1))
                bits[clue.question.kind].append(math.log2(before / after))
                best = _best_kinds(view_of(game, clue.player, index))
                points.append(("points" in best) / len(best))
    assert boxed.clue_bits == pytest.approx({kind: np.mean(told) for kind, told in bits.items()})
    assert boxed.clue_shares["points"] == sum(points) / len(points)
    assert 0.5 in points
    shared = simulate(["greedy"] * 2, 30, seed=2, rules=Rules(equal_turns=True))
    assert equal.settings == {"equal_turns": True}
    assert equal.shared_wins == shared.to_dict()["shared_wins"] > 0
    assert equal.seat_shares == [wins / 30 for wins in shared.seat_wins]


@pytest.mark.parametrize("strategy", ["greedy", "cautious", "casual", "random", "expert"])
def test_the_order_in_which_kinds_are_typed_changes_no_figure(strategy):
    vary = {"clues": ["interval+points", "points+interval"]}
    one, other = balance(vary, 6, strategy=strategy, skill=False).variants
    assert (one.clue_shares, one.clue_bits) == (other.clue_shares, other.clue_bits)
    assert (one.seat_shares, one.mean_rounds) == (other.seat_shares, other.mean_rounds)
    assert sum(one.clue_shares.values()) == pytest.approx(1)


@dataclass(frozen=True)
class Twin(Question):
    kind = "twin"

    def answer(self, deck, hand):
        return Interval(self.tile).answer(deck, hand)


@pytest.mark.parametrize("strategy", ["greedy", "cautious", "casual", "expert"])
def test_two_kinds_that_always_tie_have_equal_shares(strategy):
    rules = Rules(clues=(Twin, Interval))
    result = balance(games=4, strategy=strategy, deck=SMALL, rules=rules, skill=False)
    assert result.variants[0].clue_shares == {"interval": 0.5, "twin": 0.5}
    assert result.to_html().count("50%") >= 2


def _made_up(name, first_seat, rng, games=400, rounds=5):
    """A variant of two players, whose first seat has a known chance."""
    table = np.zeros((games, 12))
    table[:, 0], table[:, 2], table[:, 3] = rng.poisson([[rounds], [1], [0.5]], (3, games))
    table[:, 4] = rng.random(games) < first_seat
    table[:, 5] = 1 - table[:, 4]
    return Results(Variant({"centre": name}, 2, BOXED, Rules()), table)


def test_chance_is_seldom_called_real_and_a_large_difference_always_is():
    rng, misled = np.random.default_rng(0), 0
    for _ in range(100):
        (found,) = compare([_made_up(name, 0.5, rng) for name in range(6)])
        is_told_apart = len(found.as_fair) < 5 or any(each.real for each in found.differences)
        misled += found.is_uneven or is_told_apart
    assert misled <= 5
    unfair, fair, last = (
        _made_up(0, 0.8, rng),
        _made_up(1, 0.5, rng, rounds=7),
        _made_up(2, 0.2, rng),
    )
    (found,) = compare([unfair, fair, last])
    assert (found.fairest, found.as_fair, found.is_uneven) == (fair, [], False)
    expected = {"seat_gap": -0.6, "first_seat": -0.3, "mean_rounds": 2}
    assert found.differences[0].real == pytest.approx(expected, abs=0.4)
    assert found.differences[1].real == pytest.approx({"first_seat": -0.6}, abs=0.1)


def test_the_summary_says_what_is_real_and_when_the_games_are_too_few():
    vary = {"centre": [3, 0], "guesses": [1, 2]}
    assert balance(vary, 5, deck=SMALL).summary.startswith("Too few games")
    result = balance(vary, 100, deck=SMALL, skill=False)
    assert re.search(r"With 0 tiles face up at the start: [^:]*rounds longer", result.summary)
    assert "With 2 guesses each" not in result.summary
    assert re.match(r"Fairest: \d tiles face up at the start, 1 guess each\.", result.summary)
    assert result.summary.count("Too few games to be sure that the choice is fairer") == 1
    assert "no use of spare guesses" in result.notes[0]
    assert "fitted to the boxed" in balance({"centre": [5, 0]}, 1, strategy="expert").notes[0]
    assert not balance({"centre": [5]}, 1, strategy="expert").notes


def test_any_backend_and_a_kind_of_ones_own_give_the_same():
    vary = {"clues": [[Interval], (Interval, Spread)], "per_colour": [6, 7]}
    alone = balance(vary, 24, deck=SMALL).to_dict()
    assert alone["variants"][2]["settings"] == {"clues": ["interval", "spread"], "per_colour": 6}
    assert alone["variants"][2]["clue_shares"]["spread"] > 0
    assert balance(vary, 24, deck=SMALL, strategy=bot("greedy")).to_dict() == alone
    with joblib.parallel_config("threading"):
        assert balance(vary, 24, deck=SMALL, jobs=2).to_dict() == alone


def test_the_command_writes_its_three_forms(cli, tmp_path):
    page, sheet = tmp_path / "report.html", tmp_path / "rows.csv"
    options = ["--vary", "players=2,3", "--vary", "clues=interval,interval+count", "--games", 3]
    options += ["--rule", "centre=2", "--jobs", 1, "--html", page, "--csv", sheet]
    variants = cli("balance", *options, "--json").json["variants"]
    assert [(v["settings"]["players"], len(v["settings"]["clues"])) for v in variants] == [
        (2, 1),
        (2, 2),
        (3, 1),
        (3, 2),
    ]
    rows = list(csv.DictReader(sheet.read_text().splitlines()))
    assert [row["clues"] for row in rows[:2]] == ["interval", "interval+count"]
    assert (rows[0]["seat_3"], rows[0]["count_share"]) == ("", "")
    assert float(rows[3]["seat_3"]) == pytest.approx(variants[3]["seat_shares"][2], abs=1e-4)
    html = page.read_text()
    assert "centre=2" in html
    assert html.count("<rect") > 30
    assert not re.search("<script|<link|src=|url\\(|http", html)
    assert "exists already" in cli("balance", *options).text


def test_ctrl_c_keeps_the_deals_that_every_variant_has_played(cli, tmp_path, monkeypatch):
    options = ["balance", "--vary", "centre=0,5", "--jobs", 1, "--json"]
    expected, measure = cli(*options, "--games", 9).json, measures.measure

    def interrupted(variant, strategy, seed, number, **more):
        if number == 9 and variant.rules.centre:
            raise KeyboardInterrupt
        return measure(variant, strategy, seed, number, **more)

    monkeypatch.setattr(measures, "measure", interrupted)
    stopped = cli(*options, "--csv", tmp_path / "rows.csv")
    assert (stopped.status, stopped.json) == (130, expected)
    assert len((tmp_path / "rows.csv").read_text().splitlines()) == 3


@pytest.mark.parametrize(
    ("vary", "cause"),
    [
        ("centre", "such as centre=0,5"),
        ("centr=0,1", 'did you mean "centre"'),
        ("centre=0,x", "centre=x: expected a whole number"),
        ("centre=0,00", "centre=0 is listed twice"),
        ("centre=99", "a centre of 99"),
        ("players=1", "players=1: expected a number from 2"),
        ("colours=0", "colours=0: expected a number from 1"),
        ("colours=red", "colours=red: expected a whole number"),
        ("per_colour=2", "3 tiles of each colour"),
        ("clues=intervl", 'did you mean "interval"'),
    ],
)
def test_a_variant_that_cannot_be_played_is_named(vary, cause, cli):
    refused = cli("balance", "--vary", vary, "--json")
    assert refused.status == 2
    assert cause in refused.json["message"]


def test_the_library_refuses_what_it_cannot_vary():
    with pytest.raises(TooLarge, match="variants are over the limit"):
        balance({"centre": range(20), "guesses": range(1, 9)})
    with pytest.raises(InvalidInput, match="no formula"):
        balance({"per_colour": [8]}, deck=replace(BOXED, formula=None))
    with pytest.raises(InvalidInput, match=r'clues=interval: opening: .*"points"'):
        balance({"clues": ["interval"]}, rules=Rules(opening="points"))


def test_odd_variants_are_measured():
    nothing_to_draw = parse_deck({"colours": ["a"], "per_colour": 3})
    assert balance(games=2, deck=nothing_to_draw).variants[0].clue_bits["interval"] == 0
    vary = {"clues": [[Interval, Spread]], "opening": ["spread"]}
    (variant,) = balance(vary, 1, deck=SMALL, rules=Rules(opening="points")).variants
    assert variant.clue_shares["spread"] > 0
