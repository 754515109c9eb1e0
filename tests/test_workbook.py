import io
import sys
import zipfile

import pytest
from openpyxl import Workbook

from gotfive_solver import InvalidInput, load_game, parse_deck, parse_game, possible
from gotfive_solver._formats.read import load_cards
from gotfive_solver._formats.which_format import form_of
from tests.files import EXAMPLES, SHEETS

_SHEET, _TEXTS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
_CONTENT = "content.xml"
_SHARING = "".join(f'<row r="{n}"><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(9, 200))


def _changed(name, *changes):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(SHEETS / name) as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for part in old.namelist():
            data = old.read(part)
            for _, before, after in (change for change in changes if change[0] == part):
                assert before.encode() in data
                data = data.replace(before.encode(), after.encode())
            new.writestr(part, data)
    return out.getvalue()


@pytest.mark.parametrize("name", ["cards.xlsx", "cards.ods"])
def test_cards_and_tiles_are_found_on_their_own_sheets(name):
    data = (SHEETS / name).read_bytes()
    assert load_cards(SHEETS / name) == load_cards(EXAMPLES / "cards.csv")
    assert parse_deck(data) == parse_deck({})
    assert form_of(data) == "spreadsheet"


def _book(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def _refusals(source, **options):
    with pytest.raises(InvalidInput) as refusal:
        parse_game(source, colours="gpbro", **options)
    return [error.message for error in refusal.value.errors]


_NEVER = "its formula was never calculated; recalculate the workbook, and save it"


@pytest.mark.parametrize(
    ("name", "errors"),
    [
        ("failed.xlsx", ['row 3, column "player": its formula gives #DIV/0!']),
        ("failed.ods", ['row 3, column "player": its formula gives #DIV/0!']),
        ("failed-lookup.xlsx", ['row 4, column "player": its formula gives #N/A']),
        ("prefixed-tags.xlsx", ['row 4, column "player": its formula gives #REF!']),
        (
            "na-answer.xlsx",
            [f'row 3, column "{key}": its formula gives #N/A' for key in ("type", "tile", "gap")],
        ),
        ("uncomputed.xlsx", [f'row 3, column "player": {_NEVER}']),
        (
            "uncalculated.xlsx",
            [f'row 2, column "gap": {_NEVER}', f'row 3, column "match": {_NEVER}'],
        ),
    ],
)
def test_a_formula_with_no_value_is_not_an_empty_cell(name, errors):
    assert _refusals((SHEETS / name).read_bytes()) == errors


def test_an_ods_formula_that_was_never_calculated_or_fails_in_another_language():
    three = (
        'office:value-type="float" office:value="3" calcext:value-type="float"><text:p>3</text:p>'
    )
    bare = _changed("merged-player.ods", (_CONTENT, three, 'table:formula="of:=1+2">'))
    failed = 'calcext:value-type="error"><text:p>#N.v.t.</text:p>'
    assert _refusals(bare, player="Ana") == [f'row 4, column "gap": {_NEVER}']
    assert _refusals(_changed("merged-player.ods", (_CONTENT, three, failed)), player="Ana") == [
        'row 4, column "gap": its formula gives #ERROR!'
    ]


def test_a_zero_that_was_calculated_is_read():
    calculated = _changed("uncalculated.xlsx", ("xl/workbook.xml", ' fullCalcOnLoad="1"', ""))
    assert [event.answer for event in parse_game(calculated, colours="gpbro").events] == [0, False]


def test_a_merged_name_holds_for_each_of_its_rows():
    near = _changed("far-prefixed.xlsx", (_SHEET, '"BZ1048576"><x:v>1</x:v>', '"BZ1048576">'))
    for data in ((SHEETS / "merged-player.ods").read_bytes(), near):
        game = parse_game(data, "Ana", colours="gpbro")
        assert [event.player for event in game.events] == ["Ana", "Ben", "Ben", "Ana"]
        assert possible(game).hands == 264


@pytest.mark.parametrize("name", ["hidden.xlsx", "hidden.ods"])
def test_what_is_hidden_and_a_name_that_became_a_date_are_warned_of(name, cli):
    """The files also have formulas that give 0, an empty text, and #N/A in an ignored column."""
    run = cli("convert", SHEETS / name)
    clues = [(event["tile"], event["gap"]) for event in run.json["events"]]
    assert clues == [(46, 5), (30, 1), (12, 0), (41, 4)]
    assert [line.split(f"{name}: ")[1] for line in run.err.splitlines()] == [
        'sheet "Old": it is hidden, and is left out',
        'column "own" is not a key, and is ignored',
        "hidden, and read all the same: row 3 and column E",
        'row 2, column "card": "2026-03-04" looks like a name that became a date',
    ]


def test_a_rounding_error_is_not_a_fraction():
    assert load_game(SHEETS / "nearly-whole.xlsx", colours="gpbro").events[0].tile == 57


def test_a_strict_workbook_is_read():
    usual, strict = "schemas.openxmlformats.org/{}/2006/", "purl.oclc.org/ooxml/{}/"
    changes = [
        (part, usual.format(space), strict.format(space))
        for part, space in [
            (_SHEET, "spreadsheetml"),
            ("xl/workbook.xml", "spreadsheetml"),
            ("xl/workbook.xml", "officeDocument"),
        ]
    ]
    assert parse_game(_changed("nearly-whole.xlsx", *changes), colours="gpbro").events[0].tile == 57


def test_every_tab_of_a_card_set_is_checked(cli):
    run = cli("check", SHEETS / "two-tabs.xlsx", "--json")
    assert [(row["card"], row["solvable"]) for row in run.json] == [("1", True), ("3", False)]
    assert (run.status, run.err) == (1, "")


def test_each_tab_has_its_own_numbers_rules_and_places(cli, tmp_path):
    header, card = ["card", "colours", "type", "tile", "gap"], [1, "gpbro", "interval", 30]
    (path := tmp_path / "cards.xlsx").write_bytes(
        _book(
            Notes=[["type", "tile"], ["draw", 4]],
            Easy=[header, [*card, 2]],
            Hard=[["rule guesses=2"], [*header, "by"], [*card, 3], [2, "gpbro", "interval", 99, 1]],
        )
    )
    hard = cli("convert", path, "--card", "hard 1")
    assert (hard.json["rules"], hard.json["events"][0]["gap"]) == ({"guesses": 2}, 3)
    assert 'only the sheets "Easy" and "Hard" are read, and not "Notes"' in hard.err
    assert 'sheet "Hard", column "by" is not a key' in hard.err
    assert "rules" not in cli("convert", path, "--card", 1).json
    error = cli("convert", path, "--card", 2, "--json").json
    assert error["message"].startswith('sheet "Hard", card "2", row 4, column "tile": there is no')
    assert (error["sheet"], error["card"], error["row"]) == ("Hard", "2", 4)


def test_a_tab_with_a_blank_name_still_tells_its_cards_apart(tmp_path):
    rows = [["card", "colours", "type", "tile"], [1, "gpbro", "draw", 30]]
    (path := tmp_path / "cards.xlsx").write_bytes(_book(**{"Easy": rows, " ": rows}))
    assert list(load_cards(path)) == ["1", "? 1"]


def test_a_far_cell_matters_only_on_a_sheet_that_is_read():
    assert load_game(SHEETS / "far-on-other-sheet.xlsx", colours="gpbro").events[0].tile == 30
    assert _refusals((SHEETS / "far-prefixed.xlsx").read_bytes()) == [
        'sheet "Game": its cells reach row 1048576 and column BZ, which is over the limit of 2 MB'
    ]


def test_a_vast_merge_or_run_of_empty_rows_costs_nothing():
    vast = '</sheetData><mergeCells><mergeCell ref="E1:XFD1048576"/></mergeCells>'
    merged = _changed("nearly-whole.xlsx", (_SHEET, "</sheetData>", vast))
    empty = (
        '<table:table-row table:number-rows-repeated="999999999">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row></table:table>'
    )
    padded = _changed("merged-player.ods", (_CONTENT, "</table:table>", empty))
    assert len(parse_game(merged, colours="gpbro").events) == 1
    assert len(parse_game(padded, "Ana", colours="gpbro").events) == 4


_REPEATED = '<table:table-row table:number-rows-repeated="300000">'


@pytest.mark.parametrize(
    "changes",
    [
        ["failed.xlsx", (_SHEET, "</sheetData>", " " * 21_000_000 + "</sheetData>")],
        ["failed.xlsx", (_SHEET, "</sheetData>", "<row/>" * 1_000_000 + "</sheetData>")],
        [
            "failed.xlsx",
            (_SHEET, "</sheetData>", _SHARING + "</sheetData>"),
            (_TEXTS, "player", "a" * 30_000),
        ],
        ["merged-player.ods", (_CONTENT, "<table:table-row>", _REPEATED)],
        ["failed.ods", (_CONTENT, "<text:p>", '<text:p><text:s text:c="999999999"/>')],
    ],
    ids=["markup", "tags", "shared text", "repeated rows", "spaces"],
)
def test_a_small_file_that_stands_for_too_much_is_refused(changes):
    assert _refusals(_changed(*changes)) == [
        "once unpacked, the workbook is larger than the limit of 2 MB"
    ]


def test_a_damaged_workbook():
    whole = (SHEETS / "cards.xlsx").read_bytes()
    broken = _changed("failed.xlsx", (_SHEET, "</sheetData>", "<"))
    for data in (whole[:-40], broken, b"\xd0\xcf\x11\xe0 an older kind"):
        with pytest.raises(InvalidInput, match="save the sheet as CSV"):
            parse_game(data)


def test_where_the_library_is_missing_as_in_the_app(monkeypatch):
    monkeypatch.delitem(sys.modules, "gotfive_solver._formats.workbook.ods", raising=False)
    monkeypatch.setitem(sys.modules, "odfdo", None)
    with pytest.raises(InvalidInput, match="can't be read here; save the sheet as CSV"):
        load_game(SHEETS / "cards.ods")
