import re
from dataclasses import replace

import pytest

from gotfive_solver import (
    InvalidInput,
    booklet,
    check,
    generate,
    load_cards,
    load_game,
    parse_deck,
    parse_game,
)
from tests.files import CASES, EXAMPLES, case
from tests.own_kind import EVERY_KIND


def _text(page):
    return " ".join(re.sub(r"<style.*</style>|<[^>]*>", " ", page, flags=re.S).split())


def test_a_booklet_of_ones_own_files(cli, tmp_path):
    (own := tmp_path / "own.txt").write_text("note My <first>\ntiles 1 2 3 4 5\ni 6\ni 6")
    out = tmp_path / "booklet.html"
    arguments = ["booklet", own, EXAMPLES / "designer.json", "--out", out, "--title", "A & B"]
    assert cli(*arguments, "--per-page", 2).status == 0
    text = _text(out.read_text(encoding="utf-8"))
    for words in ("A &amp; B", "My &lt;first&gt;", "6 is higher than all", "Puzzle 2 (hard)"):
        assert words in text
    assert "clue with 6 leave: green 1 pink 2 blue 3 red 4 orange 5 One hand is left" in text
    assert not re.search(r"(?i)event \d|gap \d|slot \d", text)
    assert text.count("6 is higher than all") == 1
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


def test_control_characters_never_reach_the_page():
    page = booklet([replace(generate(1), note="a\x1b[2J\x00b\u202ec")], title="t\x07")
    assert "a[2Jbc" in page
    assert not re.search("[\x00\x07\x1b\u202e]", page)


@pytest.fixture
def card_set(tmp_path):
    """The example's two finished cards, of efforts 35 and 13."""
    text = (EXAMPLES / "cards.csv").read_text(encoding="utf-8")
    (path := tmp_path / "set.csv").write_text(text[: text.index("3,=One")])
    return path


def test_cards_and_their_key_are_apart_and_agree(cli, card_set, tmp_path):
    out, key = tmp_path / "cards.html", tmp_path / "key.html"
    run = cli(
        "booklet", card_set, "--cards", "poker", "--sort", "effort", "--out", out, "--key", key
    )
    cards, solutions = (_text(path.read_text(encoding="utf-8")) for path in (out, key))
    assert run.status == 0
    assert re.search("2 Warm-up easy .* 1 The long way round hard", cards)
    assert re.search(r"2 \(easy\) Warm-up .* 15 33 34 36 42.* 1 \(hard\) The long", solutions)
    # The rules card comes first, and lists every number.
    assert not {"15", "33", "34", "36", "42"} & set(cards[cards.index("2 Warm-up") :].split())


def test_a_booklet_with_a_key_has_no_solutions(cli, card_set, tmp_path):
    cli("booklet", card_set, "--out", tmp_path / "b.html", "--key", tmp_path / "k.html")
    assert "olution" not in _text((tmp_path / "b.html").read_text(encoding="utf-8"))
    run = cli("booklet", card_set, "--out", tmp_path / "c.html", "--key", tmp_path / "c.html")
    assert (run.status, (tmp_path / "c.html").exists()) == (2, False)


def test_an_unfinished_card_is_named(cli, tmp_path):
    run = cli("booklet", EXAMPLES / "cards.csv", "--out", tmp_path / "b.html")
    assert (run.status, "cards.csv, card 3 Error: its clues leave 2" in run.text) == (1, True)


def test_each_kind_of_clue_is_pictured_and_worded():
    lines = "tiles 1 2 3 4 5\ni 6\np 7 pink\np 16 blue\nhigher 8 red\ncount 17"
    text = _text(booklet([parse_game(lines)]))
    assert "G P ≠ P 7 •• B = G 16 • R ▼ B 8 •• O G 6 •• P 17 • \u00d75" in text.upper()
    for words in ("pink tile doesn&#39;t have 2 dots", "red tile is lower than 8", "Exactly 5 of"):
        assert words in text


def test_the_rules_card_has_the_goal_the_tiles_and_only_the_sets_kinds(card_set):
    text = _text(booklet(load_cards(card_set), cards="poker"))
    rules = text[: text.index("1 The long way round")]
    for words in ("Find the numbers", "p 2 7 12 17 22", "• •• •••", "same dots", "41 is between"):
        assert words in rules
    assert "Exactly" not in rules
    assert "Exactly" in _text(booklet([generate(1, "tricky")], cards="poker"))


def test_a_deck_too_large_for_the_rules_card_is_left_to_the_sheet():
    puzzle = parse_game("tiles 1 2 3 4 5\ni 6", deck=parse_deck({"per_colour": 40}))
    assert "Your sheet lists all the tiles" in booklet([puzzle], cards="poker")


def test_cards_share_one_size_of_type():
    def sizes(*puzzles):
        return set(re.findall(r'"card" style="font-size:([\d.]+)', booklet(puzzles, cards="poker")))

    bare, crowded = parse_game("tiles 1 2 3 4 5\ni 6"), generate(9, clues=12)
    assert sizes(bare) != sizes(crowded) == sizes(bare, crowded)


def test_a_clue_of_ones_own_is_in_words_on_its_card():
    events = [{"type": "interval", "tile": 6}, {"type": "total", "tile": 50}]
    game = {"players": [{"name": "Ana", "tiles": [1, 2, 3, 4, 5]}], "events": events}
    text = _text(booklet([parse_game(game, rules=EVERY_KIND)], cards="poker"))
    assert re.search(r"(?i)1 easy .* total\b.* 50\b.* no\.", text)


def test_the_key_gives_each_consequence_of_a_supposition_a_line():
    page = booklet([generate(1, "fiendish")], key=True)
    assert re.search(r"<li>Suppose that \w+ is \d+\.\s*<ul>\s*<li>", page)
    assert re.search(r"<li>So cross off \d+: [^<]*</li>\s*</ul>", page)


def test_renumbering_is_said(cli, card_set, tmp_path):
    def said(*files):
        (out := tmp_path / "out.html").unlink(missing_ok=True)
        return cli("booklet", *files, "--out", out).text

    assert 'have the number "1", so all the cards are renumbered' in said(card_set, card_set)
    assert "no card number, so all" in said(card_set, EXAMPLES / "solved.json")
    assert "renumbered" not in said(card_set) + said(*[EXAMPLES / "solved.json"] * 2)


def test_the_library_does_what_the_command_does(cli, card_set, tmp_path):
    out, key = tmp_path / "cards.html", tmp_path / "key.html"
    options = {"cards": "tarot", "sort": "effort", "paper": "letter", "bleed": 2.5, "title": "T"}
    typed = (f"--{name}={value}" for name, value in options.items())
    cli("booklet", card_set, *typed, "--backs", "--out", out, "--key", key)
    for path, is_key in ((out, False), (key, True)):
        made = booklet(load_cards(card_set), backs=True, key=is_key, **options)
        assert made == path.read_text(encoding="utf-8")
    assert "olution" not in _text(booklet(load_cards(card_set), key=False))
    with pytest.raises(InvalidInput, match="card 3: its clues leave 2"):
        booklet(load_cards(EXAMPLES / "cards.csv"))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--backs", "--backs is only for cards: add --cards poker"),
        ("--bleed 0", "--bleed is only for cards"),
        ("--cards poker --bleed -1", "--bleed: expected a number from 0 to 20"),
        ("--cards poker --bleed nan", "--bleed: expected a number from 0 to 20"),
        ("--cards poker --bleed wide", "--bleed: expected a number"),
    ],
)
def test_bad_options_are_refused(cli, card_set, tmp_path, options, words):
    run = cli("booklet", card_set, *options.split(), "--out", tmp_path / "out.html")
    assert (run.status, words in run.text, (tmp_path / "out.html").exists()) == (2, True, False)


@pytest.mark.parametrize("name", ["cards", "paper", "sort", "bleed", "backs", "key"])
def test_a_bad_keyword_is_named(name):
    with pytest.raises(InvalidInput, match=f"{name}: expected"):
        booklet([generate(1)], **{name: "huge"})
