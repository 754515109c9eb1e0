import pytest

from gotfive_solver import InvalidInput, load_game, parse_deck, parse_game
from gotfive_solver._formats.read import read_as
from gotfive_solver._formats.read_options import ReadOptions
from tests.files import ROOT, SHEETS, solo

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
        CLEAN.replace("tile,", '"tile\nnumber",').replace("type", '"Type of\nclue"'),
        CLEAN.replace("\n", ",FALSE\n").replace("tiles,FALSE", "tiles,correct") + ",,,,FALSE\n",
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
@pytest.mark.filterwarnings("ignore:.*a comment")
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
        ("gap", "gap found", 'did you mean "gap"'),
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


@pytest.mark.parametrize(
    ("name", "warning"),
    [
        ("hash-row.csv", ""),
        ("hash-header.csv", 'column "# turn" is not a key'),
        ("na-player.csv", ""),
        ("tick-boxes.csv", "row 6: a total"),
        ("mac.csv", ""),
    ],
)
def test_no_entry_is_lost_or_invented(name, warning, cli):
    run = cli("possible", SHEETS / name, "--colours", "gpbro", "--json")
    assert (run.json["hands"], run.json["player"]) == (198, "Hélène" if "mac" in name else "Me")
    assert warning in run.err
    assert bool(run.err) == bool(warning)


def test_a_failed_formula_is_refused_by_its_cell():
    with pytest.raises(InvalidInput) as raised:
        load_game(SHEETS / "broken-formula.csv", colours="gpbro")
    messages = [error.message for error in raised.value.errors]
    assert messages == ['row 3, column "type": its formula gives #REF!']


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("player,type,tile\n#NAME?,draw,30", 'row 2, column "player": its formula gives #NAME?'),
        ("type,tile\n#REF!,", 'row 2, column "type"'),
        ("type,tile,gap\n# interval,30,2", 'row 2, column "type": unknown type'),
        ("draw,30\ntype,tile\ndraw,31", "row 1: this entry is above the header"),
        ('"A\ntitle"\n"tile\nnumber",type\n61,draw', 'row 3, column "tile number"'),
    ],
)
def test_what_might_be_an_entry_is_refused_and_not_skipped(text, words):
    with pytest.raises(InvalidInput) as raised:
        _read(text)
    assert words in raised.value.message


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("type,tile\n// draw 31\ndraw,30", "row 2: a comment"),
        ("player,type,tile\nAna,draw,30\nAna.,draw,31", '"Ana" and "Ana." are taken for two'),
        ('type,tile,note\ndraw,30,"\ndraw,31,"', "row 2: a cell's quotes take in lines"),
    ],
)
def test_doubts_are_warned_of(text, warning):
    with pytest.warns(UserWarning, match=warning):
        assert _read(text).events[0].tile == 30


@pytest.mark.parametrize(("cell", "name"), [("-", "Ana"), ("NA", "Ana"), ("Nan", "Nan")])
def test_a_blank_is_no_player(cell, name):
    assert _read(f"player,type,tile\n,draw,9\n{cell},draw,30").events[1].player == name


@pytest.mark.parametrize("notes", [('"5 inch', "b"), ('"', '"'), ('"Hi" she said', 'a"')])
def test_a_lone_quotation_mark_in_a_tsv(notes):
    for line in ("{2}\t{0}\t{1}\n", "{0}\t{1}\t{2}\n"):
        rows = [("type", "tile", "note"), ("draw", 30, notes[0]), ("draw", 31, notes[1])]
        events = _read("".join(line.format(*row) for row in rows)).events
        assert tuple(event.note for event in events) == notes


@pytest.mark.filterwarnings("ignore:column")
def test_the_extension_decides_between_two_forms(tmp_path):
    def read(name, text):
        (tmp_path / name).write_text(text)
        return load_game(tmp_path / name, colours="gpbro").events

    both = (SHEETS / "hash-header.csv").read_text().replace(",", "\t")
    assert len(read("a.TSV", both)) == len(read("a", both)) == 2
    with pytest.warns(UserWarning, match="read as a transcript"):
        assert len(read("a.txt", both)) == 4
    assert len(read("a.txt", CLEAN.replace(",", "\t"))) == 3
    assert len(read("a.csv", "30 i 30 2")) == 2
    with pytest.raises(InvalidInput, match="no row is a header"):
        read("a.csv", "1,interval,30,2")


def test_the_boxed_tiles_in_any_order_are_the_boxed_deck():
    header, *rows = (ROOT / "seeds" / "tiles.csv").read_text().splitlines()
    assert parse_deck("\n".join([header, *rows])) is parse_deck({})
    assert parse_deck("\n".join([header, *reversed(rows)])) is parse_deck({})


@pytest.mark.parametrize(
    "source",
    [
        "Tuile;Couleur\n5;moon\n1;sun",
        "number,colour,points\n1,sun,\n5,moon,-",
        {"tiles": [{"number": 1, "colour": "sun"}, {"number": 5, "colour": "moon"}]},
    ],
)
def test_a_deck_with_no_points(source):
    deck = parse_deck(source)
    assert (deck.colours, deck.points) == (("sun", "moon"), {1: 0, 5: 0})


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("1,sun,1\n1,moon,2", 'row 3, column "number": 1 is listed twice'),
        ("1,sun,1\n2,moon,", 'row 3, column "points": the key "points" is missing'),
        ("1,#REF!,1", 'row 2, column "colour": its formula gives'),
        ("", "the list is empty"),
    ],
)
def test_a_fault_in_a_deck_names_its_cell(rows, words):
    with pytest.raises(InvalidInput) as raised:
        parse_deck("number,colour,points\n" + rows)
    assert words in raised.value.message


def test_a_colour_with_a_full_stop_is_warned_of():
    with pytest.warns(UserWarning, match='"sun" and "sun." are taken for two colours'):
        parse_deck("number,colour\n1,sun\n2,sun.")


def test_a_blank_player_among_named_answers_needs_the_player(cli):
    path = SHEETS / "blank-player.csv"
    refused = cli("possible", path, "--colours", "gpbro", "--json")
    assert (refused.status, refused.json["row"], refused.json["column"]) == (2, 4, 1)
    assert refused.json["message"].endswith("say who you are with --player")
    game = load_game(path, "Ben", colours="gpbro")
    assert [event.player for event in game.events] == ["Ana", "Ben", "Ben", "Ana"]


@pytest.mark.parametrize("named", ["Ben,draw,12,", "Ben,seen,12,", "me,interval,12,1"])
def test_a_blank_player_is_me_where_no_opponent_has_an_answer(named):
    game = parse_game(f"player,type,tile,gap\n{named}\n,interval,30,2", colours="gpbro")
    assert (game.me.title(), game.events[1].player) == ("Me", game.me)


@pytest.mark.parametrize("failure", ["#N/A", "#n/a", "#N/D", "#NV"])
def test_a_failed_look_up_is_not_an_empty_cell(failure):
    with pytest.raises(InvalidInput, match=f'row 3, column "type": its formula gives {failure}'):
        parse_game(f"type,tile,gap\ninterval,30,2\n{failure},,", colours="gpbro")


@pytest.mark.parametrize(("typed", "gap"), [("2.9999999999999996", 3), ("4.4e-16", 0), ("1,0", 1)])
def test_a_calculated_number_is_the_whole_one_that_it_shows_as(typed, gap):
    assert (
        parse_game(f"type;tile;gap\ninterval;30;{typed}", colours="gpbro").events[0].answer == gap
    )


def test_a_true_fraction_is_refused():
    with pytest.raises(InvalidInput, match='column "tile": expected a whole number'):
        parse_game("type,tile,gap\ninterval,56.999,2", colours="gpbro")


def test_a_look_up_of_ones_own_may_fail_beside_the_empty_rows():
    with pytest.warns(UserWarning, match='column "shade" is not a key'):
        game = parse_game("type,tile,gap,shade\ninterval,30,2,dark\n,,,#N/A", colours="gpbro")
    assert len(game.events) == 1
