"""PDFs, measured as a print shop would."""

import io
import re
import shlex
import shutil
import sys
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import pytest
from pypdf import PdfReader

from gotfive_solver import (
    InvalidInput,
    booklet_pdf,
    check,
    generate,
    load_cards,
    load_deck,
    parse_game,
)
from gotfive_solver._present import pdf
from tests.files import EXAMPLES, ROOT
from tests.own_kind import EVERY_KIND

MM = 25.4 / 72
THIRTY = EXAMPLES / "thirty-cards.csv"
# Unicode has given this no meaning, so no computer has a font for it.
UNDRAWABLE = "\u0378"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Words(NamedTuple):
    text: str
    x: float
    y: float
    points: float


def _pages(source):
    return PdfReader(io.BytesIO(source) if isinstance(source, bytes) else source).pages


def _words(page):
    found = []

    def visit(text, matrix, text_matrix, font, size):
        if text := text.strip("\u2068\u2069 \n"):
            x, y = ((matrix[i] + text_matrix[i]) * MM for i in (4, 5))
            found.append(Words(text, x, y, size))

    page.extract_text(visitor_text=visit)
    return found


def _text(pages):
    return " ".join(re.sub("[\u2068\u2069]", "", " ".join(p.extract_text() for p in pages)).split())


def _size(box):
    return [round(box.width * MM, 1), round(box.height * MM, 1)]


def _cuts(page):
    """Where the cut marks are, in millimetres: from the left, and from the foot of the page."""
    across, up, path = set(), set(), []

    def visit(operator, operands, matrix, _):
        if operator in (b"m", b"l", b"c", b"re"):
            x, y = map(float, operands[-2:])
            path.append(((matrix[4] + matrix[0] * x) * MM, (matrix[5] + matrix[3] * y) * MM))
        elif operator in (b"S", b"f", b"B", b"n"):
            if len(path) == 2:
                (x, y), (end_x, end_y) = path
                if round(abs(end_y - y), 1) == 3:
                    across.add(round(x, 3))
                if round(abs(end_x - x), 1) == 3:
                    up.add(round(y, 3))
            path.clear()

    page.extract_text(visitor_operand_before=visit)
    return sorted(across), sorted(up)


def _by_piece(front, page):
    """The words within each piece that is cut along the front's marks, seen from `page`'s side."""
    across, up = _cuts(front)
    pieces = {}
    for text, x, y, _ in _words(page):
        x = x if page is front else page.mediabox.width * MM - x
        place = sum(cut < x for cut in across), sum(cut < y for cut in up)
        pieces.setdefault(place, []).extend(text.replace("\u2069", "").split())
    return pieces


@pytest.fixture(scope="module")
def four():
    return dict(list(load_cards(THIRTY).items())[10:14])


@pytest.mark.parametrize(("paper", "page_size"), [("a4", [210, 297]), ("letter", [215.9, 279.4])])
@pytest.mark.parametrize(("cards", "size"), [("poker", (63, 88)), ("tarot", (70, 120))])
def test_cards_are_cut_to_size_and_backs_lie_behind_them(four, cards, size, paper, page_size):
    front, back, *_ = _pages(booklet_pdf(four, cards=cards, paper=paper, backs=True))
    assert _size(front.mediabox) == _size(back.mediabox) == page_size
    for cuts, length in zip(_cuts(front), size, strict=True):
        assert {round(b - a, 1) for a, b in pairwise(cuts)} == {length}
    across, _ = _cuts(front)
    assert across[0] == pytest.approx(page_size[0] - across[-1], abs=0.01)
    fronts = {place: words[0] for place, words in _by_piece(front, front).items()}
    assert fronts == {place: words[-1] for place, words in _by_piece(front, back).items()}
    assert list(fronts.values())[:4] == ["Rules", "11", "12", "13"]


def test_the_form_for_print_shops(four):
    pages = _pages(booklet_pdf(four, cards="poker", backs=True, bleed=3))
    assert len(pages) == 10
    for page in pages:
        assert (_size(page.mediabox), _size(page.trimbox)) == ([69, 94], [63, 88])
        assert [round(side * MM, 1) for side in page.trimbox[:2]] == [3, 3]
        assert all(6 < x < 63 and 6 < y < 88 for _, x, y, _ in _words(page))
        fonts = [font["/DescendantFonts"][0] for font in page["/Resources"]["/Font"].values()]
        assert fonts
        assert all({"/FontFile2", "/FontFile3"} & set(font["/FontDescriptor"]) for font in fonts)


def test_type_is_one_size_from_card_to_card():
    def sizes(*puzzles):
        pages = _pages(booklet_pdf(puzzles, cards="poker", bleed=0))[1:]
        return {w.points for page in pages for w in _words(page) if w.text.startswith("Numbers")}

    bare, crowded = parse_game("tiles 1 2 3 4 5\ni 6"), generate(9, clues=12)
    assert sizes(bare) != sizes(crowded) == sizes(bare, crowded)


@pytest.mark.parametrize("title", ["#panic()", "*a* _b_ $ \\", '"]) <x> @y // z', "Ёж Ωμέγα"])
def test_titles_stay_text(title):
    puzzles = [replace(generate(1), note=title)]
    cards = booklet_pdf(puzzles, title=title, cards="poker", backs=True)
    assert _text(_pages(cards)).count(title) == 3
    assert _text(_pages(booklet_pdf(puzzles, title=title))).count(title) == 3


def test_a_long_word_breaks_within_its_card():
    page = _pages(booklet_pdf([replace(generate(1), note="W" * 50)], cards="poker", bleed=0))[1]
    lines = re.findall("W+", page.extract_text())
    assert (len("".join(lines)), len(lines) > 2) == (50, True)


def test_a_hebrew_title_ends_on_its_left():
    page = _pages(booklet_pdf([replace(generate(1), note="חידה!")], cards="poker", bleed=0))[1]
    # The page is drawn from left to right: the number, the title, the grade.
    assert re.search(r"1\W*!\W*[א-ת]{4}\W*medium", _text([page]))


@pytest.mark.parametrize("title", [UNDRAWABLE, "\ue000"])
def test_a_title_with_no_font_is_refused(cli, tmp_path, title):
    sheet = THIRTY.read_text(encoding="utf-8").replace("The open gate", title)
    (path := tmp_path / "set.csv").write_text(sheet[: sheet.index("\n4,")], encoding="utf-8")
    run = cli("booklet", path, "--out", tmp_path / "b.html", "--key", tmp_path / "k.pdf")
    assert (run.status, list(tmp_path.iterdir())) == (2, [path])
    assert "set.csv, card 2 Error: no font on this computer" in run.text
    with pytest.raises(InvalidInput, match="no font"):
        booklet_pdf([generate(1)], title=title)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("per_page", [1, 2, 4])
def test_a_booklet_fills_its_pages(four, per_page, language):
    made = booklet_pdf(four, per_page=per_page, language=language, paper="letter", key=False)
    assert len(_pages(made)) == 4 // per_page


def test_a_clue_of_ones_own_is_in_words():
    events = [{"type": "interval", "tile": 6}, {"type": "total", "tile": 50}]
    game = {"players": [{"name": "Ana", "tiles": [1, 2, 3, 4, 5]}], "events": events}
    for page in _pages(booklet_pdf([parse_game(game, rules=EVERY_KIND)], cards="poker", bleed=0)):
        assert re.search(r"(?i)total\b.* 50\b.* no\.", _text([page]))


def test_the_commands_of_the_manual_make_thirty_cards(cli):
    shutil.copytree(EXAMPLES, "examples")
    manual = (ROOT / "docs/guides/printing.md").read_text(encoding="utf-8")
    for command in re.findall(r"^gotfive-solve (.*)", manual, re.M):
        assert cli(*shlex.split(command)).status == 0, command
    assert (len(_pages("cards.pdf")), len(_pages("shop.pdf"))) == (8, 62)
    cards, key, grades = _text(_pages("cards.pdf")), _text(_pages("key.pdf")), Counter()
    for number, game in load_cards(THIRTY).items():
        result = check(game)
        grades[result.difficulty] += 1
        assert f"{number} {game.note} {result.difficulty}" in cards
        tiles = r"\D+".join(map(str, result.solution))
        assert re.search(rf"Puzzle {number} \(\w+\) {re.escape(game.note)}\D+{tiles}\D+1\. ", key)
    assert grades["tricky"] + grades["fiendish"] == 24
    junior_tiles = set(map(int, re.findall(r"\d+", _text(_pages("kit.pdf")[:3]))))
    assert junior_tiles == set(range(1, 41))


def test_a_card_asks_a_clue_of_ones_own_in_its_words(cli):
    near = ("--clue", f"{EXAMPLES / 'my_clues.py'}:Near")
    cli("generate", *near, "--kinds", "interval+near", "--seed", 1, "--csv", "near.csv")
    assert cli("booklet", "near.csv", *near, "--cards", "poker", "--out", "near.pdf").status == 0
    assert "How many of my tiles are within 10 of 44? Answer: 3." in _text(_pages("near.pdf"))


def test_a_kit_has_every_tile_with_its_colour_behind_it(cli, tmp_path):
    junior = '{"colours": ["green", "pink", "blue", "red"], "per_colour": 8}'
    (path := tmp_path / "junior.json").write_text(junior)
    assert cli("kit", "--deck", path, "--out", tmp_path / "kit.pdf").status == 0
    front, back, *pad = _pages(tmp_path / "kit.pdf")
    backs, deck = _by_piece(front, back), load_deck(path)
    made = [(*words, *backs[place]) for place, words in _by_piece(front, front).items()]
    assert made == [
        (colour.upper(), str(number), "•" * points, colour.upper(), "?")
        for number, colour, points in deck.tiles
    ]
    assert _text(pad).count("P 2 6 10 14 18 22 26 30") == 8


def test_a_kit_without_a_deck_is_only_sheets(cli, tmp_path):
    cli("kit", "--out", tmp_path / "pad.PDF", "--paper", "letter", "--lang", "fr")
    pages = _pages(tmp_path / "pad.PDF")
    assert [_size(page.mediabox) for page in pages] == [[215.9, 279.4]] * 2
    assert _text(pages).count("Vos tuiles") == _text(pages).count("50 55 60") == 6
    run = cli("kit", "--out", tmp_path / "pad.html")
    assert (run.status, "--out: expected a name that ends in .pdf" in run.text) == (2, True)


def test_generate_writes_a_pdf_under_that_name(cli, tmp_path):
    cli("generate", "--seed", 1, "--html", tmp_path / "puzzles.pdf")
    assert "Puzzle 1 (medium)" in _text(_pages(tmp_path / "puzzles.pdf"))


@pytest.mark.parametrize(
    "command",
    [
        ["booklet", EXAMPLES / "solved.json", "--out", "b.html", "--key"],
        ["generate", "--csv", "set.csv", "--html"],
        ["kit", "--out"],
    ],
)
def test_without_the_extra_it_says_how_to_get_it(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "typst", None)
    pdf._compiler.cache_clear()
    run = cli(*command, "out.pdf")
    assert (run.status, 'pip install ".[pdf]"' in run.text) == (2, True)
    assert list(tmp_path.iterdir()) == []


def test_balance_leads_to_a_kit_of_its_deck_and_rules(cli):
    junior = ("--vary", "colours=4", "--vary", "per_colour=9", "--vary", "equal_turns=yes")
    run = cli("balance", *junior, "--games", 2, "--jobs", 1, "--save-deck", "deck.json")
    assert cli(*re.search(r"To print it: gotfive-solve (.*)", run.err)[1].split()).status == 0
    tiles, *_, rules = _pages("kit.pdf")
    assert set(map(int, re.findall(r"\d+", _text([tiles])))) == set(range(1, 37))
    assert "all who guess right share the win" in _text([rules])


def test_a_mistyped_extension_is_said_to_be_html(cli):
    assert (
        "cards.pfd is HTML" in cli("booklet", EXAMPLES / "solved.json", "--out", "cards.pfd").text
    )
