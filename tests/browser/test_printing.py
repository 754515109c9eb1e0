"""Booklets and cards, printed to PDF."""

import io
import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

from gotfive_solver import (
    booklet,
    dump_game,
    generate,
    load_game,
    parse_deck,
)
from tests.files import EXAMPLES


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture(scope="module")
def crowded():
    return [
        load_game(EXAMPLES / "designer.json"),
        replace(generate(9, clues=12), note="A long note, with MANY WIDE WORDS. " * 3),
        generate(1, clues=8, kinds="points"),
        generate(1, clues=6, kinds="interval+points+higher+count"),
        generate(1, deck=parse_deck({"colours": list("abcdefg"), "per_colour": 16})),
        *(generate(seed, "easy") for seed in range(3)),
    ]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("per_page", [1, 2, 4])
def test_no_sheet_splits_across_pages(tab, crowded, per_page, language):
    tab.set_content(booklet(crowded, language=language, title="A title " * 9, per_page=per_page))
    spilling = """[...document.querySelectorAll(".puzzle, .rack")]
        .filter(part => part.scrollWidth > part.clientWidth + 1).length"""
    assert tab.evaluate(spilling) == 0
    tab.evaluate('document.querySelector(".solutions").remove()')
    for paper in ("A4", "Letter"):
        pages = re.findall(rb"/Type\s*/Page\b", tab.pdf(format=paper))
        assert len(pages) == len(crowded) // per_page + 1


@pytest.mark.parametrize(
    ("size", "millimetres", "pages"), [("poker", [63, 88], 2), ("tarot", [70, 120], 3)]
)
def test_cards_have_their_real_size(cli, tab, crowded, tmp_path, size, millimetres, pages):
    files = [tmp_path / f"{number}.json" for number in range(9)]
    for file, puzzle in zip(files, [*crowded, crowded[1]], strict=True):
        file.write_text(dump_game(puzzle), encoding="utf-8")
    cli("booklet", *files, "--cards", size, "--out", tmp_path / "c.html", "--lang", "fr")
    tab.set_content((tmp_path / "c.html").read_text(encoding="utf-8"))
    cards = tab.evaluate("""[...document.querySelectorAll(".card")].map(card => {
        const box = card.getBoundingClientRect(), mm = 25.4 / 96;
        const margins = [...card.querySelectorAll("*")].map(part => part.getBoundingClientRect())
            .map(part => Math.min(box.right - part.right, box.bottom - part.bottom) * mm);
        return [Math.round(box.width * mm), Math.round(box.height * mm), Math.min(...margins) > 3];
    })""")
    # Each of the two decks has a rules card.
    assert cards == [[*millimetres, True]] * 11
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format=paper))) == pages


def test_backs_mirror_their_fronts(tab, crowded):
    tab.set_content(booklet(crowded[:4], cards="poker", backs=True))
    fronts, backs = tab.evaluate("""[...document.querySelectorAll(".cards")].map(page =>
        [...page.querySelectorAll(".card")].map(card => card.getBoundingClientRect())
            .map(box => [Math.round(box.left), Math.round(innerWidth - box.right)]))""")
    assert (len(fronts), fronts) == (5, [margins[::-1] for margins in backs])


def test_a_bleed_gives_one_card_to_a_larger_page(tab, crowded):
    tab.set_content(booklet(crowded[:2], cards="poker", backs=True, bleed=3))
    pages = PdfReader(io.BytesIO(tab.pdf(prefer_css_page_size=True))).pages
    sizes = [[round(side * 25.4 / 72) for side in page.mediabox[2:]] for page in pages]
    assert sizes == [[69, 94]] * 6
