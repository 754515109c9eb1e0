"""The page speaks as players do: of dots and of questions, and of no numbered slot or gap."""

import io
import json
import re
import sys
from html import unescape

import pytest

from gotfive_solver import Contradiction, InvalidInput, parse_game, possible, walkthrough, why
from gotfive_solver._design.difficulty import DIFFICULTY_NAMES
from gotfive_solver._design.puzzles import seeded_puzzle
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.kind_words import describe_gap, describe_slot
from gotfive_solver._text.languages import named_language, plain
from gotfive_solver._text.message import listed, tr_n
from gotfive_solver._text.pronouns import rewordings
from tests.files import case
from tests.serving import PANELS, RACKS, Alone, any_move, deal, phones_for, words_of
from tools.catalogues import messages

FRENCH = named_language("fr")
JARGON = re.compile(r"\b(gap|slot|event|entry|entries|espace|case|événement|saisies?)\b", re.I)


def test_each_plain_form_rewords_a_message_in_both_languages():
    assert rewordings("en", "plain").keys() == rewordings("fr", "plain").keys() <= messages().keys()


@pytest.mark.parametrize("code", ["en", "fr"])
def test_reasons_and_repairs_have_no_jargon(code):
    with pytest.raises(Contradiction) as raised:
        possible(parse_game(case("slip")), engine="count")
    clash, solved = raised.value, parse_game(case("solved"))
    said = [clash.message, *clash.clash, *(repair.description for repair in clash.repairs)]
    said += [*walkthrough(solved).steps, *walkthrough(solved).answers]
    said += [step for number in range(1, 61) for step in why(solved, number).steps]
    language = named_language(code)
    assert any(JARGON.search(language.say(text)) for text in said)
    assert not [words for words in map(plain(language).say, said) if JARGON.search(words)]
    assert plain(plain(language)) is plain(language)


@pytest.mark.parametrize("code", ["en", "fr"])
@pytest.mark.parametrize(
    "file",
    [
        "i 30 2",
        "type,tile\ndraw,30",
        "card,colours,type,tile\n1,gpbro,draw,30\n2,gpbro,draw,30",
        "card,colours,player,type,tile,gap\n1,gpbro,Ana,interval,30,2\n,,,draw,12,",
    ],
)
def test_the_page_names_no_argument_when_it_refuses_a_file(file, code):
    with pytest.raises(InvalidInput) as refusal:
        parse_game(file)
    argument, language = re.compile(r"\w=|load_cards"), named_language(code)
    assert argument.search(language.say(refusal.value.message))
    assert not argument.search(plain(language).say(refusal.value.message))


def _all_words(player):
    """What can be read or heard on a device's screen, and in each panel that it can open."""
    more = ["review?best=1", *(f"retry?index={index}&best=1" for index in range(4))]
    more += [f"clue?tile={tile}" for tile in (player.page.game.pool if player.page.game else ())]
    replies = [player.state, *(player.get(f"panel/{target}") for target in [*PANELS, *more])]
    html = " ".join(reply.get(key) or "" for reply in replies for key in ("html", "said", "error"))
    spoken = re.findall('(?:aria-label|title|placeholder|alt)="([^"]*)"', html)
    return " ".join([words_of(html), *map(unescape, spoken)])


def _found(pattern, words):
    return {words[max(m.start() - 30, 0) : m.end() + 30] for m in re.finditer(pattern, words)}


def _practice(moves, language="en", **rules):
    """Each of its own clues is about the dots of its lowest tile."""
    player = Alone(language=named_language(language))
    player.do("new", mode="practice", bots=1, bot="expert", seed="3", **rules)
    table = player.page.table
    while moves and not table.state.is_over:
        moves -= 1
        any_move(player)
    return player


def _at_a_shared_table():
    phones = phones_for(RACKS)
    deal(phones, RACKS)
    phones["Ana"].do("draw", tile=30)
    phones["Ana"].clue("Ana", 30, "points", slot=1)
    return phones["Ben"]


EVERY_KIND = ["interval", "points", "higher", "count"]
DEVICES = {
    "home": Alone,
    "to ask": lambda: _practice(1),
    "to ask any kind": lambda: _practice(1, clues=EVERY_KIND, opening="points"),
    "reviewed": lambda: _practice(200),
    "reviewed with no estimate": lambda: _practice(200, clues=EVERY_KIND),
    "shared": _at_a_shared_table,
    "puzzle": lambda: Alone(seeded_puzzle(3, "hard")),
    "puzzle with counts": lambda: Alone(seeded_puzzle(1, "tricky")),
    **{
        name: lambda name=name: Alone(parse_game(case(name)), "solo")
        for name in ("mid-game", "slip", "solved", "lost-by-a-slip")
    },
}


@pytest.mark.parametrize("device", DEVICES)
def test_on_the_page_a_tile_has_dots_and_no_clue_is_an_interval(device):
    words = _all_words(DEVICES[device]())
    assert "dots" in words
    assert not _found(r"(?i)\b(points?|intervals?|centre)\b", words)


def test_the_page_shows_a_clue_as_the_question_that_is_asked():
    player = _practice(1)
    tile = player.page.game.pool[0]
    offered = player.panel(f"clue?tile={tile}")
    assert f"Where does {tile} stand?" in offered
    assert f"Same dots as {tile}?" in offered
    assert re.match(r". \d+ •+ Ask: (Where does|Same dots as) \d+[a-z ]*\?", player.panel("advice"))
    assert f'asking "Same dots as {tile} on the ' in _practice(200).panel("review?best=1")


@pytest.mark.parametrize(
    ("code", "level", "clue"),
    [("en", "Your level of help", "Your clue"), ("fr", "Votre niveau d'aide", "Votre indice")],
)
def test_the_page_calls_a_puzzles_player_you(code, level, clue):
    puzzle = seeded_puzzle(3, "hard")
    player = Alone(puzzle, language=named_language(code))
    said = [
        _all_words(player),
        player.do("help", level="everything", sure=True)["said"],
        _all_words(player),
    ]
    assert said[1].startswith(level)
    assert clue in player.panel("log")
    for tiles in ([1, 2, 3, 4, 5], possible(puzzle, engine="count").solution):
        said += [player.guess("Solver", tiles)["said"], _all_words(player)]
    assert player.state["screen"] == "over"
    assert not _found("Solver", " ".join(said))
    assert parse_game(player.get("download")["file"]).names == ("Solver",)


WITHOUT_BENS_TILES = {"players": [{"name": "Ana", "colours": "gpbro"}, {"name": "Ben"}]}
CAVEAT = "Enter the tiles of Ben too, and the advice can tell you when to risk a guess."


def test_play_gives_a_caveat_once_and_asks_for_the_pool_each_time(cli, tmp_path, monkeypatch):
    (path := tmp_path / "game.json").write_text(json.dumps(WITHOUT_BENS_TILES))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"advise\n30\nadvise\n")))
    text = cli("play", path).text
    assert (text.count(CAVEAT), text.count("may miss a better clue")) == (1, 2)
    assert CAVEAT in cli("advise", path, "--json").json["notes"]


def test_the_page_folds_a_caveat_away():
    html = Alone(parse_game(WITHOUT_BENS_TILES), "solo").get("panel/advice")["html"]
    shown, *_, folded = map(words_of, html.split("<details>"))
    assert (CAVEAT in shown, "may miss a better clue" in shown) == (False, True)
    assert folded == f"How sure is this? {CAVEAT}"


@pytest.mark.parametrize(
    ("colour", "words"),
    [
        ("blue", "bleue"),
        ("green", "verte"),
        ("orange", "orange"),
        ("Violet", "violette"),
        ("bleu clair", "bleu clair"),
        ("teal", "teal"),
    ],
)
def test_a_french_colour_agrees_with_its_tile(colour, words):
    assert plain(FRENCH).say(describe_slot((colour,), 1)) == f"tuile {words}"


def test_french_colours_agree_in_a_list_and_elide():
    colours = listed(map(colour_name, ["green", "pink", "blue"]))
    only = "Only {colours} can have {points}"
    said = FRENCH.say(tr_n(only, only, 3, colours=colours, points="un point"))
    assert said == "Seules vos tuiles verte, rose et bleue peuvent avoir un point"
    assert "entre le bleu et l'orange" in FRENCH.say(describe_gap(("blue", "orange"), 1))


@pytest.mark.parametrize("grade", DIFFICULTY_NAMES)
def test_a_grade_can_be_typed_as_french_prints_it(grade, cli, tmp_path, monkeypatch):
    french = FRENCH.say(DIFFICULTY_NAMES[grade])
    made = cli("generate", "--seed", 1, "--difficulty", french)
    assert made.json["note"] == f"Seed 1, {grade}"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"quit\n")))
    cli("practice", path := tmp_path / "puzzle.json", "--seed", 1, "--puzzle", french.upper())
    assert json.loads(path.read_text())["note"] == made.json["note"]
