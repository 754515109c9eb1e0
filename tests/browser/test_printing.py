"""Booklets and cards, printed to PDF."""

import re
from dataclasses import replace

import pytest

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
    ("size", "millimetres", "pages"), [("poker", [63, 88], 1), ("tarot", [70, 120], 3)]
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
    assert cards == [[*millimetres, True]] * 9
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format=paper))) == pages
