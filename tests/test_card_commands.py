"""A set of cards, through `check`, `generate` and the commands that take one card."""

import csv
import io
import sys

import pytest

from gotfive_solver import check, load_cards, load_game
from tests.files import EXAMPLES, ROOT

CARDS = EXAMPLES / "cards.csv"


def _rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


@pytest.fixture
def faulty(tmp_path):
    """Card 4 can't be read. Card 5 is card 2 with a clue more."""
    lines = CARDS.read_text(encoding="utf-8").splitlines()
    twin = [lines[7].replace("2,Warm-up", "5,Again"), *lines[8:12], ",,,interval,2,0,,,"]
    (path := tmp_path / "set.csv").write_text(
        "\n".join([*lines, "4,Bad,2 4 26 35 48,interval,99,1,,,", *twin])
    )
    return path


def test_one_bad_card_hides_no_other(cli, faulty):
    run = cli("check", faulty, "--json")
    assert run.status == 2
    verdicts = [(row["card"], row.get("solvable"), row["same_solution_as"]) for row in run.json]
    assert verdicts == [
        ("1", True, []),
        ("2", True, ["5"]),
        ("3", False, []),
        ("4", None, []),
        ("5", True, ["2"]),
    ]
    text = cli("check", faulty).text
    for words in ("the clue with 2 is needless", "same solution as card 2", "add: points 1 5 yes"):
        assert words in text
    assert "row 19" in text


def test_rows_for_a_spreadsheet_by_effort(cli, faulty, tmp_path):
    cli("check", faulty, "--csv", out := tmp_path / "rows.csv", "--sort", "effort")
    rows = _rows(out)
    assert [row["card"] for row in rows] == ["2", "5", "1", "3", "4"]
    assert (rows[1]["needless"], rows[3]["title"]) == ("2", "'=One short")
    assert "99" in rows[4]["error"]
    assert "exists already" in cli("check", faulty, "--csv", out).text


def test_generated_cards_come_back(cli, tmp_path):
    path = tmp_path / "set.csv"
    run = cli("generate", "--seed", 1, "--difficulty", "easy,hard", "--csv", path)
    assert (run.status, run.out) == (0, "")
    grades = {name: check(card).difficulty for name, card in load_cards(path).items()}
    assert grades == {"1": "easy", "2": "hard"}
    assert cli("check", path).status == 0


def test_steps_of_an_unfinished_card(cli):
    assert "rules out 16 21: 2 hands left" in cli("check", CARDS, "--card", 3, "--steps").text
    rows = cli("check", CARDS, "--steps", "--json").json
    assert rows[2]["steps"][-1]["ruled_out"] == [16, 21]


def test_a_walkthrough_lists_no_clue_again(cli):
    text = cli("check", CARDS, "--card", 2, "--walkthrough").text
    assert "How I get there" in text
    assert text.count("event 1: My clue") == 1


@pytest.mark.parametrize(
    "command",
    [["possible"], ["hands"], ["why"], ["hint"], ["convert"], ["check", "--minimise"]],
    ids=" ".join,
)
def test_other_commands_take_one_card(cli, command):
    assert "--card" in cli(*command, CARDS).err
    assert cli(*command, CARDS, "--card", 2).status == 0


def test_rules_choose_the_clues_that_finish_it(cli):
    run = cli("check", CARDS, "--card", 3, "--rule", "clues=higher", "--json")
    assert [clue["type"] for clue in run.json["completion"]] == ["higher"]
    for option in (["--rule", "centre=x"], ["--kinds", "x"]):
        assert cli("check", CARDS, *option).err.startswith(f"Error: {option[0]}: ")


def test_a_deck_from_a_spreadsheet(cli):
    seeded = ["generate", "--seed", 1]
    assert cli(*seeded, "--deck", ROOT / "seeds" / "tiles.csv").out == cli(*seeded).out


@pytest.mark.parametrize("command", ["play", "practice"])
def test_a_card_is_played_in_a_file_of_its_own(cli, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"cross 1")))
    assert cli(command, CARDS, "--card", 2).status == 0
    (path,) = tmp_path.glob("game-*.json")
    assert (len(load_game(path).events), load_game(path).player().crossed) == (5, (1,))
