"""What a notebook shows for a game and for the larger results."""

import html
import re
import subprocess
import sys
from dataclasses import dataclass

import pytest

import gotfive_solver as g
from tests.files import EXAMPLES, solo

MARKUP = "<img src=x>"


def _words(result):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", result._repr_html_())).split())


def _example(name):
    return g.load_game(EXAMPLES / f"{name}.json")


@pytest.mark.parametrize(
    ("command", "result"),
    [
        (["advise", EXAMPLES / "state.json"], lambda: g.advise(_example("state"))),
        (["review", EXAMPLES / "solved.json"], lambda: g.review(_example("solved"))),
    ],
)
def test_a_notebook_has_all_the_words_of_the_terminal(command, result, cli):
    assert sorted(_words(result()).split()) == sorted(cli(*command).text.split())


def test_a_check_shows_its_verdict_and_what_would_finish_it():
    unsolved = _words(g.check(_example("designer"), "Ben", steps=True))
    assert unsolved.startswith("Ben: not solvable, 4 hands left")
    assert "can't tell apart 3 12 20 44 56 3 17 20 44 56 The fewest clues" in unsolved
    assert re.search(r"rules out .* would finish it Ben's clue: .* a legal game$", unsolved)
    solved = _words(g.check(_example("designer")))
    assert re.match(r"Ana: solvable, hard.* CP-SAT proves.* Needed.* Redundant answers", solved)


def test_a_check_shows_a_completion_of_a_kind_that_the_rules_lack():
    @dataclass(frozen=True)
    class Second(g.Question):
        kind, asks = "second", f"{MARKUP} with {{tile}}?"

        def answer(self, deck, hand):
            return hand[1]

    result = g.check(_example("designer"), "Ben", kinds=[Second])
    assert (MARKUP in _words(result), MARKUP in result._repr_html_()) == (True, False)


def test_a_simulation_shows_the_terminals_figures(cli):
    printed = cli("simulate", "--strategies", "greedy,random", "--games", 9, "--jobs", 1).text
    shown = _words(g.simulate(["greedy", "random"], 9))
    assert shown.replace("rounds games ", "") == re.sub(" █+", "", printed)
    assert _words(g.simulate(["greedy", "random"], 0)) == "0 games on the boxed deck"


def test_a_balance_shows_its_finding_and_its_variants():
    result = g.balance({"centre": [0, 5]}, 4, title=MARKUP, skill=False)
    words = _words(result)
    assert (words.startswith(MARKUP), MARKUP in result._repr_html_()) == (True, False)
    assert [verdict for verdict in result.verdicts if verdict not in words] == []
    assert "The variants, best first" in words


def test_a_game_shows_the_racks_the_pool_and_the_log():
    assert _words(_example("state")).startswith(
        "A game on the boxed deck It is Ana's turn. Ana ? ? ? ? ? Ben 8 12 19 41 45 "
        "Chloé 3 7 10 44 56 Pool 4 6 18 46 54 59 13 events 1 Ana draws 30"
    )
    bare = g.parse_game({"players": [{"name": "Ana", "colours": "gpbro"}, {"name": "Ben"}]})
    assert _words(bare).endswith("Ana ? ? ? ? ? Ben not recorded Pool empty")


def test_a_game_never_shows_the_tiles_of_me():
    def shown(tiles):
        players = [{"name": "Ana", "tiles": tiles, "note": str(tiles)}, {"name": "Ben"}]
        game = g.parse_game({"note": str(tiles), "players": players})
        events = [g.Draw("Ana", 60), g.Clue("Ana", g.Interval(60)), g.Guess("Ana", tiles)]
        return game.with_events(*events)._repr_html_()

    assert shown((1, 2, 3, 4, 5)) == shown((11, 22, 33, 44, 55))
    assert "The game is over: Ana has won." in shown((1, 2, 3, 4, 5))


def test_a_long_log_is_cut():
    words = _words(g.parse_game(solo(*[{"type": "seen", "tiles": [7]}] * 300)))
    assert (words.count("seen: 7"), "300 events 101 seen" in words) == (200, True)


@pytest.mark.parametrize("analyse", [lambda game: game, g.advise, g.review, g.check])
def test_names_stay_text(analyse):
    text = (EXAMPLES / "state.json").read_text(encoding="utf-8")
    result = analyse(g.parse_game(text.replace("Ana", f"{MARKUP}a").replace("Ben", MARKUP)))
    assert (MARKUP in _words(result), "<img" in result._repr_html_()) == (True, False)


def test_counting_hands_loads_nothing_that_only_a_notebook_needs():
    script = """
import sys, gotfive_solver as g
game = g.load_game(sys.argv[1])
repr([game, g.possible(game, engine="count"), g.hands(game, engine="count"), game.to_dict()])
print(sorted({"jinja2", "numpy", "ortools"}.intersection(sys.modules)))
"""
    printed = subprocess.check_output([sys.executable, "-c", script, EXAMPLES / "state.json"])
    assert printed.split() == [b"[]"]
