import pytest

from gotfive_solver import InvalidInput, parse_game
from gotfive_solver._formats.read import read_as
from gotfive_solver._formats.read_options import ReadOptions
from tests.files import solo

CLEAN = """type,tile,gap,slot,match,tiles
interval,30,2,,,
points,12,,3,yes,
seen,,,,,47 53
"""
EVENTS = parse_game(
    solo(
        {"type": "interval", "tile": 30, "gap": 2},
        {"type": "points", "tile": 12, "slot": 3, "match": True},
        {"type": "seen", "tiles": [47, 53]},
    )
).events


def _read(text):
    return parse_game(text, "Ana", colours="gpbro")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_separators_and_encodings(separator, encoding):
    typed = "Énigme, la tuile\n\n" + CLEAN
    typed = typed.replace(",", separator).replace("\n", "\r\n")
    assert _read(typed.encode(encoding)).events == EVENTS


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.upper(),
        CLEAN.replace("30", "3.0E+01"),
        "sep=,\n" + CLEAN,
        CLEAN.replace("\n", ",,\n,,,,\n"),
        CLEAN.replace("30", "30.0").replace("yes", "1.0"),
        CLEAN.replace(",", ";").replace("30", "30,0").replace("47 53", "47,53"),
        CLEAN.replace("47 53", '"[47, 53]"'),
        CLEAN.replace(",", " , "),
        CLEAN.replace("2,,,", "pink<blue,-,FALSE,n/a").replace(",3,", ",blue,"),
        CLEAN.replace("gap", "Gap (0-5)").replace("match", "Match?"),
        CLEAN.replace("seen", "# a comment\ntype,tile,gap,slot,match,tiles\nseen"),
        "Type;Tuile;Case;Réponse\nIntervalle;30;;après rose\nPoints;12;bleu;VRAI\nVues;47 53;;",
        "| tile | type | answer | slot |\n|--|--|--|--|\n|30|i|2||\n|12|p|y|3|\n|47 53|seen|||",
    ],
)
def test_as_spreadsheets_are_saved(typed):
    assert _read(typed).events == EVENTS


def test_an_unknown_column_is_ignored_with_a_warning(cli, tmp_path):
    (file := tmp_path / "clues").write_text("Time,type,tile,gap\n9:30,interval,30,2\n")
    run = cli("possible", file, "--colours", "gpbro", "--json")
    assert (run.status, run.json["player"]) == (0, "Me")
    assert 'column "Time" is not a key' in run.err
    with pytest.warns(UserWarning, match="Time"):
        assert _read(file.read_bytes()).events == EVENTS[:1]
    assert "--colours" in cli("possible", file).text


@pytest.mark.parametrize(
    ("clean", "typed", "words"),
    [
        ("match", "macth", 'row 2, column "macth": unknown column; did you mean "match"?'),
        ("gap", "gpa", 'did you mean "gap"'),
        ("gap", "gap number", 'did you mean "gap"'),
        ("type", "what", 'row 2: the key "type" is missing'),
        ("tiles", "Tuile", "given twice"),
        ("30,2", "30,7", 'row 3, column "gap": expected a number from 0 to 5'),
        ("30,2", "30,", 'row 3, column "gap": the answer'),
        ("30,2,", "30,2,4", 'row 3, column "slot": a row of the type "interval" has none'),
        ("12,", "12.5,", 'row 4, column "tile": expected a whole number'),
        ("points", "pionts", 'row 4, column "type": unknown type'),
        ("47 53", "47,53", "row 5: it has more cells than the header"),
        ("47 53", "47 61", 'row 5, column "tiles": there is no tile 61'),
        ("yes", '"yes', "row 4: a cell's quotes are not closed"),
        ("seen,,,,,47 53", "draw,30", "already face up (row 3)"),
        ("seen,,,,,47 53", "seen,1\n" * 10_000, "over the limit of 10,000"),
    ],
    ids=lambda value: value[:20],
)
@pytest.mark.filterwarnings("ignore:column")
def test_refusals_give_the_row_and_the_column(clean, typed, words):
    with pytest.raises(InvalidInput) as raised:
        _read("A title\n" + CLEAN.replace(clean, typed))
    assert [words in error.message for error in raised.value.errors] == [True]


def test_every_error_in_one_run():
    with pytest.raises(InvalidInput) as raised:
        _read(CLEAN.replace("30,2", "61,2").replace("3,yes", "0,maybe"))
    errors = raised.value.to_dict()["errors"]
    assert [(error["row"], error["column"]) for error in errors] == [(2, 2), (3, 4), (3, 5)]


def test_whose_rack_is_given():
    sheet = "player,type,tile\nBen,draw,30\n{},draw,31"
    assert parse_game(sheet.format(""), colours="gpbro").me == "Me"
    assert parse_game(sheet.format("Ana"), "ana", colours="gpbro").me == "Ana"
    with pytest.warns(UserWarning, match="taken to be Ben's"):
        assert parse_game(sheet.format("Ana"), colours="gpbro").names == ("Ben", "Ana")
    with pytest.raises(InvalidInput, match="no player"):
        parse_game(sheet.format("Ana"), "Zoe", colours="gpbro")


def test_nought_is_no():
    assert _read(CLEAN.replace("yes", "0")).events[1].answer is False


def test_a_rack_under_review_gives_only_its_colours():
    options = ReadOptions(tiles=(55, 1, 2, 3, 4), is_rack_kept=False)
    player = read_as(CLEAN, options).player()
    assert (player.colours[-1], player.tiles) == ("orange", None)
    assert read_as("colours orbpg", options).player().colours[0] == "orange"
