"""A card set that is written back with its fixes, or checked without its deck."""

import csv
import io
import sys

import pytest

from gotfive_solver import check, load_cards
from tests.files import CASES, EXAMPLES

OWN = """Club night;;;;;;;;
rule guesses=2;;;;;;;;
Artist;Carte;Titre;Solution;Type;Tuile;Réponse;Tuiles;
Zoé;A;'=Short;11 28 35 39 47;interval;7;0;;007
;;;;interval;23;1;;
Li;B;Broken;1 2 3;interval;7;0;;
;C;No solution yet;;;;;;
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def _rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=";"))


@pytest.mark.parametrize("source", [EXAMPLES / "cards.csv", CASES / "sheets/two-tabs.xlsx"])
def test_every_card_keeps_its_clues_and_becomes_solvable(cli, source):
    assert cli("check", source, "--complete", "--csv", "done.csv").status == 0
    before, after = load_cards(source), load_cards("done.csv")
    assert list(before) == list(after)
    for old, new in zip(before.values(), after.values(), strict=True):
        assert (new.note, new.events[: len(old.events)]) == (old.note, old.events)
        assert len(new.events) - len(old.events) == len(check(old).completion or ())
        assert check(new).solution == old.player().hand


def test_the_authors_columns_titles_and_broken_cards_are_kept(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(OWN.encode())))
    run = cli("check", "-", "--complete", "--csv", "done.csv")
    assert (run.status, "more clues on 1 card" in run.err) == (2, True)
    title, rule, header, first, *_, broken, empty = _rows("done.csv")
    assert (title[0], rule[0], header[:3]) == (
        "Club night",
        "rule guesses=2",
        ["Artist", "Carte", "Titre"],
    )
    assert ("gap" in header, "match" in header) == (False, False)
    assert (first[:3], first[8], broken[:4], empty[1]) == (
        ["Zoé", "A", "'=Short"],
        "'007",
        ["Li", "B", "Broken", "1 2 3"],
        "C",
    )
    assert cli("check", "done.csv", "--card", "A").status == 0


@pytest.mark.parametrize(
    ("deck", "size"),
    [({"per_colour": 10}, "50 tiles in 5"), ({"colours": list("abcd")}, "48 tiles in 4")],
)
def test_a_sheet_without_its_deck_says_so_once(cli, tmp_path, deck, size):
    assert (
        cli("generate", "--deck", deck, "--count", 2, "--seed", 1, "--csv", "set.csv").status == 0
    )
    with_deck, without = cli("check", "set.csv", "--deck", deck), cli("check", "set.csv")
    assert (with_deck.status, "Warning" in with_deck.err) == (0, False)
    assert (without.status, without.text.count(f"made for a deck of {size}")) == (2, 1)


def test_solutions_that_are_all_of_another_size_mean_another_deck(cli, tmp_path):
    (tmp_path / "set.csv").write_text("card,solution,type,tile\n1,1 2 3 4,seen,9\n2,5 6 7 8,seen,9")
    assert "every solution has 4 tiles" in cli("check", "set.csv").text


def test_one_card_is_mended_in_the_whole_set_and_true_stays_an_answer(cli, tmp_path):
    text = (EXAMPLES / "cards.csv").read_text().replace(",yes,", ",VRAI,")
    (tmp_path / "set.csv").write_text(text)
    assert cli("check", "set.csv", "--card", 3, "--complete", "--csv", "done.csv").status == 0
    assert [check(game).solvable for game in load_cards("done.csv").values()] == [True] * 3
    assert "VRAI" not in (tmp_path / "done.csv").read_text()


def test_a_card_that_lost_its_first_row_is_missed(cli, tmp_path):
    rows = (EXAMPLES / "cards.csv").read_text().splitlines(keepends=True)
    (tmp_path / "set.csv").write_text("".join(row for row in rows if "Warm-up" not in row))
    assert "there is no card 2; if its first row was deleted" in cli("check", "set.csv").text


def test_a_mended_card_is_not_said_to_fail(cli):
    text = cli("check", EXAMPLES / "cards.csv", "--complete", "--csv", "done.csv").text
    assert "fixed 3 =One short now solvable, with: points 1 5 yes" in text
    assert "FAIL" not in text
