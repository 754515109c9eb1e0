"""The finding of `balance`, checked against games and sums that don't go through it."""

import csv
import json
import re
import shlex
from html import unescape

import numpy as np
import pytest

from gotfive_solver import (
    InvalidInput,
    Rules,
    __version__,
    balance,
    dump_game,
    parse_deck,
    simulate,
)
from gotfive_solver._present.balance_finding import shortfall
from gotfive_solver._simulation.choice import Ranking
from gotfive_solver._simulation.comparison import compare
from gotfive_solver._simulation.variants import KEYS
from tests.files import ROOT
from tests.test_balance import _made_up
from tests.test_bots_house_rules import SMALL

JUNIOR = {"colours": ["green", "pink", "blue", "red"], "per_colour": 8}
QUICK = ("--deck", JUNIOR, "--games", 3, "--jobs", 1)


def _words(page):
    body = page.partition("<main>")[2]
    return " ".join(unescape(re.sub("<[^>]+>", " ", body)).split())


def _even(name, first_seat, rounds):
    """100 games with exactly these figures."""
    made = _made_up(name, 0, np.random.default_rng(0), 100)
    table = np.zeros((100, 12))
    # Variant 0 takes the even deals first, so that its wins are unrelated to those of the others.
    order = np.arange(100) if name else np.arange(100).reshape(2, 50).T.ravel()
    table[:, 0], table[:, 4] = rounds, order < first_seat
    table[:, 5] = 1 - table[:, 4]
    return type(made)(made.variant, table)


def test_the_choice_is_the_fairest_within_half_a_round():
    short, edge, exact, long = variants = [
        _even(0, 50, 3.49),
        _even(1, 55, 4.5),
        _even(2, 60, 4),
        _even(3, 52, 4.51),
    ]
    ranking = Ranking(variants, 4)
    assert (ranking.chosen, ranking.variants) == (edge, [edge, exact, short, long])
    assert (Ranking(variants, None).chosen, Ranking(variants, 9).chosen) == (short, None)


def test_the_finding_has_the_figures_of_the_games_themselves():
    deck, rules = parse_deck(JUNIOR | {"per_colour": 10}), Rules(equal_turns=True)
    vary = {"per_colour": [6, 10]}
    result = balance(vary, 30, deck=parse_deck(JUNIOR), rules=rules, rounds=4, seed=3, skill=False)
    assert result.chosen is result.variants[1]
    played = {
        name: simulate([name] * 2, 30, deck=deck, rules=rules, seed=3).rows
        for name in ("greedy", "casual", "random")
    }
    lengths = {name: np.mean([row["rounds"] for row in rows]) for name, rows in played.items()}
    assert result.to_dict()["rounds_by_strategy"] == pytest.approx(lengths)
    for name, rounds in lengths.items():
        assert re.search(rf"{rounds:.1f} rounds with [a-z ]+ \({name}\)", result.summary)
    shared = {row["game"] for row in played["greedy"] if row["won"] == 0.5}
    assert shared
    assert f"{len(shared) / 30:.0%} of the games end in a shared win" in result.summary


@pytest.mark.parametrize(("wins", "difference"), [(56, 0.12), (52, 0.05)])
def test_the_games_that_would_do_are_enough_and_not_far_too_many(wins, difference):
    rng = np.random.default_rng(1)
    need = Ranking([_even(0, 50, 4), _even(1, wins, 4)], None).need
    assert need.difference == difference
    # By hand: 24 claims share a risk of 5%, and two unrelated gaps have a variance of 2.
    assert need.games == pytest.approx(2 * ((2.87 + 1.28) / need.difference) ** 2, rel=0.02)

    def told_apart(games):
        chances = enumerate([0.5, 0.5 + need.difference / 2])
        variants = [_made_up(name, chance, rng, games) for name, chance in chances]
        return not compare(variants)[0].as_fair

    assert np.mean([told_apart(need.games) for _ in range(600)]) > 0.75
    assert np.mean([told_apart(need.games // 3) for _ in range(100)]) < 0.4


def test_more_games_are_not_asked_for_when_they_would_show_nothing_that_matters():
    rng = np.random.default_rng(0)
    (tie,) = shortfall(Ranking([_made_up(n, 0.5, rng, 20_000) for n in range(2)], None))
    assert tie.startswith("The games are enough to show a difference of 5 points. They found none")
    assert not shortfall(Ranking([_made_up(0, 0.5, rng), _made_up(1, 0.9, rng)], None))


def test_the_junior_edition_of_the_manual(cli, tmp_path, monkeypatch):
    manual = (ROOT / "docs/guides/simulation.md").read_text(encoding="utf-8")
    _, *typed = shlex.split(re.search(r"^gotfive-solve .*junior-deck.*", manual, re.M)[0])
    page = tmp_path / "junior.html"
    monkeypatch.chdir(ROOT)
    run = cli(*typed, "--games", 60, "--jobs", 1, "--html", page)
    opening = "Got Five! Junior Fairest game of about 4 rounds: 10 tiles a colour, any first clue"
    for words in (run.text, _words(page.read_text(encoding="utf-8"))):
        assert words.startswith(opening)
        report, _, command = words.partition("To repeat it")
        assert "a deck of 40 tiles (green pink blue red)" in report
        assert "If you want one winner, take variant" in report
        assert (report.count("Too few games"), "=" in report) == (1, False)
        assert f"gotfive-solver {__version__}" in report
        assert "--games 60 --seed 0" in command
    assert page.read_text(encoding="utf-8").count("<circle") == 8


def test_the_command_in_the_report_repeats_it(cli, tmp_path):
    options = ["--vary=colours=3,4", "--title", "--html", f"--csv={tmp_path / 'a.csv'}", *QUICK]
    first = cli("--lang", "fr", "balance", *options, "--html", tmp_path / "a.html")
    command = first.out.splitlines()[-1].strip()
    assert command in _words((tmp_path / "a.html").read_text(encoding="utf-8"))
    assert "--seed 0" in command
    again = cli(*shlex.split(command.replace("\\", "\\\\"))[1:])
    assert (again.status, again.out) == (0, first.out)


def test_no_variant_of_the_length_is_chosen(cli):
    options = ["balance", "--vary", "colours=3,4,6", *QUICK]
    found = cli(*options, "--rounds", "20,5", "--json").json
    assert (found["chosen"], found["rounds_by_strategy"]) == (None, {})
    assert "of the 20.5 rounds wanted. The nearest: 6 colours." in found["summary"]
    assert "No game ended in a shared win" in found["summary"]
    assert found["deck"] == {"colours": JUNIOR["colours"], "tiles": 32}
    assert [v["deck"]["tiles"] for v in found["variants"]] == [24, 32, 48]
    free = cli(*options, "--json").json
    assert free["chosen"] == free["fairest"][0]["variant"]


@pytest.mark.parametrize("rounds", ["0", "-1", "four", "nan", "inf", ""])
def test_a_length_that_cannot_be_is_refused(rounds, cli):
    run = cli("balance", f"--rounds={rounds}")
    assert (run.status, "--rounds: expected a number from 1" in run.text) == (2, True)
    with pytest.raises(InvalidInput, match=r"^rounds: expected"):
        balance(rounds=rounds)


def test_every_key_that_can_be_varied_has_words_of_its_own():
    values = {"centre": 1, "draw": "blind", "clues": "interval+count", "opening": "count"}
    values |= {"equal_turns": True, "guesses": 2, "players": 2}
    values |= {"colours": 3, "per_colour": 6, "max_points": 2}
    assert set(values) == set(KEYS)
    result = balance({key: [value] for key, value in values.items()}, 1, deck=SMALL)
    assert (
        "1 tile face up at the start, blind draws, clues about a tile's place and counts of dots, "
        "first clue about counts of dots, last round played out, 2 guesses each, 2 players, "
        "3 colours, 6 tiles a colour, up to 2 dots on a tile"
    ) in _words(result.to_html())


def test_casual_players_have_no_skill_column(cli, tmp_path):
    for strategy, is_shown in [("greedy", True), ("casual", False)]:
        page, sheet = tmp_path / f"{strategy}.html", tmp_path / f"{strategy}.csv"
        run = cli("balance", "--strategy", strategy, *QUICK, "--html", page, "--csv", sheet)
        texts = [run.out, page.read_text(encoding="utf-8"), sheet.read_text(encoding="utf-8")]
        assert [bool(re.search(r"(?i)\bskill\b", text)) for text in texts] == [is_shown] * 3
    skill = balance(games=20, strategy="casual", deck=SMALL).variants[0].skill
    assert skill == simulate(["casual"] * 2, 20, deck=SMALL).wins[0] / 20


def test_the_users_words_stay_text(cli, tmp_path):
    deck = {"colours": ["<i>", "[red]"], "per_colour": 6}
    title, page = "<script>{x}</script>\x1b[2J \udcff", tmp_path / "a.html"
    run = cli("balance", "--deck", deck, "--games", 2, "--title", title, "--html", page)
    html = page.read_text(encoding="utf-8")
    assert (run.status, "\x1b" in run.out, "(<i> [red])" in run.text) == (0, False, True)
    assert not re.search("<script|<i>", html)
    assert _words(html).startswith("<script>{x}</script>")


@pytest.mark.parametrize(
    "command", ["balance --html", "balance --csv", "simulate --strategies greedy,greedy --csv"]
)
def test_nothing_else_is_written_under_the_name_of_a_pdf(command, cli, tmp_path):
    run = cli(*command.split(), tmp_path / "report.PDF", *QUICK)
    assert (run.status, run.out, list(tmp_path.iterdir())) == (2, "", [])
    assert f"{command.split()[-1]} doesn't write a PDF" in run.text


def test_a_row_for_each_seat_of_each_game(cli, tmp_path):
    games, sheet, table = [], tmp_path / "rows.csv", ["casual", "greedy", "casual"]
    how = {"deck": parse_deck(JUNIOR), "rules": Rules(equal_turns=True, guesses=2)}
    result = simulate(table, 30, on_game=games.append, **how)
    expected = []
    for number, game in enumerate(games, 1):
        events = json.loads(dump_game(game))["events"]
        winners = [event["player"] for event in events if event.get("correct")]
        for seat, player in enumerate(game.players, 1):
            own = [e for e in events if e["player"] == player.name]
            won = (player.name in winners) / len(winners)
            clues = sum(event["type"] in ("interval", "points") for event in own)
            wrong = sum(event.get("correct") is False for event in own)
            expected.append((number, seat, player.note, won, clues, wrong))
    keys = ("game", "seat", "strategy", "won", "clues", "wrong_guesses")
    assert [tuple(row[key] for key in keys) for row in result.rows] == expected
    assert any(row["wrong_guesses"] for row in result.rows)
    assert any(0 < row["won"] < 1 for row in result.rows)
    wins = [sum(row["won"] for row in result.rows if row["player"] == n) for n in (1, 2, 3)]
    assert wins == pytest.approx(result.wins)
    assert np.mean([row["rounds"] for row in result.rows]) == pytest.approx(result.mean_rounds)

    options = ["simulate", "--strategies", ",".join(table), *QUICK, "--games", 30, "--csv", sheet]
    options += ["--rule", "equal_turns=yes", "--rule", "guesses=2"]
    assert cli(*options).status == 0
    written = list(csv.DictReader(sheet.read_text().splitlines()))
    assert written == [{key: str(value) for key, value in row.items()} for row in result.rows]
    again = cli(*options)
    assert (again.status, again.out, "exists already" in again.err) == (2, "", True)


def test_the_rows_of_a_bot_that_fails_are_kept_and_its_name_is_no_formula(cli, tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "from gotfive_solver import bot\n"
        "greedy, deals = bot('greedy'), set()\n"
        "def ask(view):\n"
        "    deals.add(view.centre)\n"
        "    return greedy.ask(view) if len(deals) < 3 else 1 / 0\n"
        "moves = {'draw': greedy.draw, 'ask': staticmethod(ask), 'guess': greedy.guess}\n"
        "Bot = type('=1+1', (), moves)\n"
    )
    run = cli("simulate", "--strategies", f"{file}:Bot,greedy", "--csv", tmp_path / "rows.csv")
    rows = csv.DictReader((tmp_path / "rows.csv").read_text().splitlines())
    assert run.status == 2
    assert [row["strategy"] for row in rows] == ["'=1+1", "greedy", "greedy", "'=1+1"]
