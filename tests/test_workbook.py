import io
import sys
import zipfile

import pytest

from gotfive_solver import InvalidInput, load_game, parse_deck, parse_game
from gotfive_solver._formats.read import load_cards
from gotfive_solver._formats.which_format import form_of
from tests.files import EXAMPLES, SHEETS

_SHEET, _TEXTS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
_FAR_CELL = '<row r="900000"><c r="CA900000"><v>1</v></c></row></sheetData>'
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


@pytest.mark.parametrize("name", ["failed.xlsx", "failed.ods", "uncomputed.xlsx"])
def test_a_formula_with_no_value_is_not_an_empty_cell(name):
    with pytest.raises(InvalidInput, match='row 3, column "player": its formula gives #'):
        load_game(SHEETS / name, colours="gpbro")


@pytest.mark.parametrize(
    "changes",
    [
        ["failed.xlsx", (_SHEET, "</sheetData>", " " * 21_000_000 + "</sheetData>")],
        ["failed.xlsx", (_SHEET, "</sheetData>", _FAR_CELL)],
        [
            "failed.xlsx",
            (_SHEET, "</sheetData>", _SHARING + "</sheetData>"),
            (_TEXTS, "player", "a" * 30_000),
        ],
        [
            "failed.ods",
            (
                "content.xml",
                "<table:table-row ",
                '<table:table-row table:number-rows-repeated="300000" ',
            ),
        ],
    ],
    ids=["markup", "far cell", "shared text", "repeated rows"],
)
def test_too_large_a_workbook_never_reaches_the_library(changes, monkeypatch):
    monkeypatch.setattr("python_calamine.CalamineWorkbook", None)
    with pytest.raises(InvalidInput, match="once unpacked"):
        parse_game(_changed(*changes), colours="gpbro")


def test_a_damaged_workbook():
    whole = (SHEETS / "cards.xlsx").read_bytes()
    broken = _changed("failed.xlsx", (_SHEET, "</sheetData>", "<"))
    for data in (whole[:-40], broken, b"\xd0\xcf\x11\xe0 an older kind"):
        with pytest.raises(InvalidInput, match="save the sheet as CSV"):
            parse_game(data)


def test_where_the_library_is_missing_as_in_the_app(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(InvalidInput, match="can't be read here; save the sheet as CSV"):
        load_game(SHEETS / "cards.ods")
