import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

from gotfive_solver import InvalidInput, parse_game, possible
from gotfive_solver._formats.read import load_cards, read_as, read_games
from gotfive_solver._formats.read_options import ReadOptions
from gotfive_solver._formats.write_sheet import dump_cards, dump_rows, escaped, unescaped
from tests.files import EXAMPLES, SHEETS

FILE = EXAMPLES / "cards.csv"
TEXT = FILE.read_text()


def _cards(text, **options):
    return read_games(text, ReadOptions(**options))


def test_a_card_set():
    cards = load_cards(FILE)
    assert [(name, game.note, possible(game).hands) for name, game in cards.items()] == [
        ("1", "The long way round", 1),
        ("2", "Warm-up", 1),
        ("3", "=One short", 2),
    ]
    assert cards["2"].player().hand == (15, 33, 34, 36, 42)


@pytest.mark.parametrize(
    ("clean", "typed", "words"),
    [
        ("interval,30,1", "interval,30,2", 'card "2", row 9, column "gap": the answer'),
        ("interval,30,1", "interval,33,1", 'card "2", row 9, column "tile"'),
        ("15 33 34", "15 33", 'card "2", row 8, column "solution": a rack has 5 tiles'),
        ("15 33 34 36 42", "#REF!", 'card "2", row 8, column "solution": its formula'),
        ("15 33 34 36 42", "", 'card "2", row 8, column "solution": the card has no solution'),
        (",,,interval,41", ",,1 2 3 4 5,interval,41", 'row 10, column "solution": it differs'),
    ],
)
def test_one_bad_card_hides_no_other(clean, typed, words, tmp_path):
    text, sound = TEXT.replace(clean, typed), _cards(TEXT)
    cards = _cards(text)
    assert words in cards["2"].message
    assert cards["2"].to_dict()["card"] == "2"
    assert (cards["1"], cards["3"]) == (sound["1"], sound["3"])
    (tmp_path / "set.csv").write_text(text)
    with pytest.raises(InvalidInput, match=words):
        load_cards(tmp_path / "set.csv")


def test_a_card_whose_name_is_lost_joins_no_other():
    assert "row 8" in _cards(TEXT.replace("2,Warm", ",Warm"))["1"].message
    assert "row 8" in _cards(TEXT.replace("2,Warm", "#REF!,Warm"))["#REF!"].message
    assert "row 2" in _cards(TEXT.replace("1,The", ",The"))["?"].message


def test_a_name_on_every_row_and_a_row_for_the_title_alone():
    text = (
        "Carte;Titre;Couleurs;type;tile;gap;match\nA;One;gpbro;;;;FAUX\na;;gpbro;i;30;2\nB;;orbpg"
    )
    cards = _cards(text)
    assert [(name, len(game.events)) for name, game in cards.items()] == [("A", 1), ("B", 0)]
    assert cards["B"].player().colours[0] == "orange"


def test_choosing_a_card():
    assert read_as(TEXT, ReadOptions(card=" 3")).note == "=One short"
    assert read_as(TEXT, ReadOptions(card="2", colours="obrgp")).player().hand[0] == 15
    with pytest.raises(InvalidInput, match="with load_cards"):
        parse_game(TEXT)
    with pytest.raises(InvalidInput, match='there is no card "4"; the cards are "1", "2" and "3"'):
        read_as(TEXT, ReadOptions(card="4"))
    with pytest.raises(InvalidInput, match="not a set of cards"):
        read_as("colours gpbro", ReadOptions(card="4"))
    with pytest.raises(InvalidInput, match="not a set of cards"):
        load_cards(EXAMPLES / "clues.csv")


@pytest.mark.filterwarnings("ignore:column")
def test_with_a_rack_and_no_card_the_sheet_is_one_game():
    assert len(_cards(TEXT, colours="gpbro")[None].events) == 17


@pytest.mark.parametrize(
    "title",
    ["=One short", "'=a", "'Tis", "+1", "-", "@a", "007", "1/2", "#REF!", 'é, "b"\nc', " a"],
)
def test_a_set_comes_back_as_it_was_written(title):
    cards = {title.strip().replace("\n", " "): replace(load_cards(FILE)["3"], note=title)}
    text = dump_cards(cards)
    assert _cards(text.encode()) == cards
    assert not any(cell[:1] in set("=+-@") for row in csv.reader(io.StringIO(text)) for cell in row)


@settings(max_examples=200, derandomize=True, database=None)
@given(st.text("'=-a1/0 #A", max_size=5))
def test_any_text_can_be_told_from_its_guard(text):
    assert unescaped(escaped(text)) == text


def test_only_text_is_guarded():
    assert dump_rows(["a", "b", "c", "d"], [[-1, "-1", None, "12"]]) == "a,b,c,d\n-1,'-1,,12\n"


@pytest.mark.parametrize("typed", ["1", "1.0", "1.00E+00"])
def test_a_card_whose_number_was_written_with_a_decimal_point(typed, cli):
    path = SHEETS / "cards-float-names.csv"
    assert list(load_cards(path)) == ["1", "2", "3"]
    assert cli("convert", path, "--card", typed).json["note"] == "The long way round"


@pytest.mark.parametrize(
    ("name", "is_a_date"),
    [
        *((date, True) for date in ("04/03/2026", "4-Mar", "04-févr.", "Mar-04", "01:02:00")),
        *((name, False) for name in ("3-4", "1.2", "Marble-12", "'04/03/2026")),
    ],
)
def test_a_name_that_became_a_date_is_warned_of(name, is_a_date, cli, pipe):
    pipe(f"card,colours,type,tile,gap\n{name},gpbro,interval,30,2")
    run = cli("convert", "-")
    assert (run.status, "looks like a name that became a date" in run.err) == (0, is_a_date)


def test_a_failed_formula_hides_whose_row_it_is_or_spoils_a_title(cli, pipe):
    sheet = "card,title,colours,type,tile,gap\n1,#REF!,gpbro,interval,30,2\n{},,,interval,12,1"
    pipe(sheet.format("#N/A"))
    refused = cli("convert", "-", "--card", 1)
    assert refused.status == 2
    assert 'Error: row 3, column "card": its formula gives #N/A' in refused.err
    pipe(sheet.format(""))
    read = cli("convert", "-")
    assert (read.status, 'row 2, column "title": its formula gives #REF!' in read.err) == (0, True)
