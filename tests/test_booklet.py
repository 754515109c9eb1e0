import re
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from gotfive_solver import InvalidInput, booklet, check, generate, load_game, parse_deck, parse_game
from tests.files import CASES, EXAMPLES, case


def _text(page):
    return " ".join(re.sub(r"<style.*</style>|<[^>]*>", " ", page, flags=re.S).split())


def test_a_booklet_of_ones_own_files(cli, tmp_path):
    (own := tmp_path / "own.txt").write_text("note My <first>\ntiles 1 2 3 4 5\ni 6\ni 6")
    out = tmp_path / "booklet.html"
    arguments = ["booklet", own, EXAMPLES / "designer.json", "--out", out, "--title", "A & B"]
    assert cli(*arguments, "--per-page", 2).status == 0
    text = _text(out.read_text(encoding="utf-8"))
    for words in ("A &amp; B", "My &lt;first&gt;", "Clue 1 put 6 after orange.", "Puzzle 2 (hard)"):
        assert words in text
    assert "clue 1 leave green 1, pink 2, blue 3, red 4 and orange 5. One hand is left" in text
    assert not re.search(r"(?i)event \d|gap \d|slot \d|Clue 2 put 6", text)
    assert "exists already" in cli(*arguments).text


def test_what_the_clues_dont_solve_is_refused(cli, tmp_path):
    out, lucky = tmp_path / "booklet.html", CASES / "lucky-guess.json"
    run = cli("booklet", CASES / "one-clue.json", lucky, "--out", out)
    assert (run.status, out.exists()) == (1, False)
    assert "lucky-guess.json Error: its clues leave 8 hands" in run.text
    with pytest.raises(InvalidInput, match="8 hands"):
        booklet([load_game(lucky)])


def test_a_right_guess_makes_no_puzzle_easier():
    game = case("designer")
    result = check(parse_game(game))
    game["events"].append({"type": "guess", "player": result.player, "tiles": result.solution})
    assert result.difficulty == "hard"
    assert "Puzzle 1 (hard)" in booklet([parse_game(game)])


def test_colour_names_stay_text():
    page = booklet([generate(1, deck=parse_deck({"colours": ["<img>", '"b', "c"]}))])
    assert "<img>" not in page
    assert "&lt;img&gt;" in page


def test_a_puzzle_too_long_for_its_share_of_a_page():
    puzzle = replace(generate(1), note="word " * 900)
    assert 'class="puzzle"' in booklet([puzzle])
    with pytest.raises(InvalidInput, match="too long for 4"):
        booklet([puzzle], per_page=4)


@pytest.fixture(scope="module")
def tab():
    if not (path := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("no Chromium to print with")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield browser.new_page()
        browser.close()


@pytest.fixture(scope="module")
def crowded():
    return [
        load_game(EXAMPLES / "designer.json"),
        replace(generate(9, clues=12), note="A long note, with MANY WIDE WORDS. " * 3),
        generate(1, clues=8, kinds="points"),
        load_game(EXAMPLES / "solved.json"),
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
