"""A clue of one's own, by commands only: balanced, generated, printed and played."""

import json
import runpy
import sys
from html import unescape

import pytest

from gotfive_solver import InvalidInput, parse_game
from gotfive_solver._cli.commands import COMMANDS
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._text.languages import plain
from gotfive_solver._text.message import ENGLISH, tr
from tests.app.database import MemoryDatabase
from tests.app.test_app import Tab
from tests.files import EXAMPLES
from tests.serving import RACKS, Device, Server, actions_in

FILE = EXAMPLES / "my_clues.py"
NEAR = ("--clue", f"{FILE}:Near")
BOTH = (*NEAR, f"--clue={FILE}:Parity")
RULE = ("--rule", "clues=interval+near+parity")
ASKED = "How many of my tiles are within 10 of 46?"
SET_UP = "players Ana Ben\ncolours gpbro\ntiles Ben 4 16 28 42 50\ncentre 6 12 18 24 35\n"
GAME = {
    "rules": {"clues": ["interval", "near"]},
    "players": [{"name": "Ana", "colours": "gpbro"}],
    "events": [{"type": "near", "tile": 46, "answer": 1}],
}
KIND = """\
import os
from dataclasses import dataclass
from gotfive_solver import Question

@dataclass(frozen=True)
class Near(Question):
    kind = "near"
    {line}

    def answer(self, deck, hand):
        return {answer}
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def own(tmp_path):
    """Writes a kind, and gives the option that loads it."""

    def write(line="", answer="sum(n > self.tile for n in hand)"):
        (tmp_path / "mine.py").write_text(KIND.format(line=line, answer=answer), encoding="utf-8")
        return "--clue", "mine.py:Near"

    return write


def test_it_is_balanced(cli):
    vary = "clues=interval+points,interval+near"
    run = cli("balance", *NEAR, "--vary", vary, "--games", 6, "--jobs", 1, "--json")
    assert run.status == 0
    assert [v["settings"]["clues"][1] for v in run.json["variants"]] == ["points", "near"]


def test_it_is_generated_checked_and_printed(cli, tmp_path):
    made = cli("generate", *NEAR, "--kinds", "interval+near", "--seed", 1, "--csv", "near.csv")
    assert made.status == 0
    rows = [line.split(",") for line in (tmp_path / "near.csv").read_text().splitlines()]
    clue = next(dict(zip(rows[0], row, strict=True)) for row in rows if "near" in row)
    assert cli("check", "near.csv", *NEAR).status == 0
    assert "add --clue FILE.py:Class" in cli("check", "near.csv").text
    for code, sentence in {
        "en": "How many of my tiles are within 10 of {tile}? Answer: {answer}.",
        "fr": "Combien de mes tuiles sont à 10 ou moins de {tile} ? Réponse : {answer}.",
    }.items():
        out = tmp_path / f"{code}.html"
        assert cli("booklet", "near.csv", *NEAR, "--out", out, "--lang", code).status == 0
        assert sentence.format(**clue) in " ".join(unescape(out.read_text("utf-8")).split())


def test_it_is_played_repaired_and_resumed(cli, pipe, tmp_path):
    lines = "46 near 46 1\n41 near 41\n30 parity 30 pink y\nundo\nredo\n9 i 9\n57 near 57 5\n"
    pipe(f"{SET_UP}{lines}repair 1\nhint\nadvise\nwhy 10\nreview\n")
    run = cli("play", "game.json", *BOTH, *RULE)
    assert run.status == 0, run.text
    assert f'the answer to "{ASKED}" is 1' in run.text
    assert 'Answer Ben: the answer to "How many of my tiles are within 10 of 41?" is 2' in run.text
    assert "the answer for 57 was 4, not 5" in run.text
    saved = (tmp_path / "game.json").read_text()
    assert "my_clues" not in saved

    pipe("undo\n")
    refused = cli("play", "game.json")
    assert (refused.status, "add --clue FILE.py:Class" in refused.text) == (2, True)
    assert (tmp_path / "game.json").read_text() == saved
    assert cli("play", "game.json", *BOTH).status == 0
    assert json.loads((tmp_path / "game.json").read_text())["events"][-1]["answer"] == 5


@pytest.mark.parametrize(
    ("line", "said"),
    [("near 46 y", "with a number"), ("parity 46 pink 2", "with yes or no")],
)
def test_an_answer_of_the_wrong_sort_is_refused(cli, pipe, line, said):
    pipe(f"{SET_UP}46 {line}\n")
    run = cli("play", *BOTH, *RULE)
    assert (run.status, f"that clue is answered {said}" in run.text) == (2, True)


def test_it_is_practised(cli, pipe, tmp_path):
    start = ("practice", "game.json", *BOTH, *RULE, "--seed", 3, "--opponents", "greedy")
    pipe("green\n")
    cli(*start)
    game = json.loads((tmp_path / "game.json").read_text())
    tile, rack = game["events"][-1]["tile"], game["players"][0]["tiles"]
    pipe(f"near {tile}\nhint\nadvise\n")
    run = cli(*start)
    assert run.status == 0, run.text
    assert f'of {tile}?" is {sum(abs(n - tile) <= 10 for n in rack)}' in run.text


def test_it_is_served_with_a_button_for_each_answer(tmp_path, own):
    own('asks = "<b>Above</b> {tile}?"')
    server = Server(tmp_path, "game.json", "--clue", "mine.py:Near", "--rule", "clues=near")
    try:
        with server.client() as client:
            ana = Device(client, server.host_key)
            assert 'value="near"' in ana.get("panel/new?mode=solo")["html"]
            form = {"clues": ["near"], "guesses": "1"}
            ana.do("new", mode="solo", names=["Ana", "Ben"], **form)
            ana.do("colours", colours=["green", "pink", "blue", "red", "orange"])
            ana.do("start")
            panel = ana.open("clue?tile=57")
            assert "<b>Above" not in panel["html"]
            # Only 58, 59 and 60 are above it.
            assert [a["event"]["answer"] for a in actions_in(panel)] == [0, 1, 2, 3]
            ana.press(panel, '57?" is 2')
            assert "<b>Above" not in ana.state["html"]
    finally:
        server.kill()
    event = json.loads((tmp_path / "game.json").read_text())["events"][-1]
    assert (event["type"], event["answer"]) == ("near", 2)


def test_the_page_quotes_a_question_once(own):
    own('asks = "Above {tile}?"')
    question = runpy.run_path("mine.py")["Near"](46)
    best = words_of(question).asked(question, None)
    advice = tr("{asked}; {best} would have told more", asked="", best=best)
    assert 'Asking "Above 46?" would' in plain(ENGLISH).say(advice)


def test_workers_load_it_and_play_the_same_games(cli, own, tmp_path):
    """Each process leaves its mark. The second file must not meet the first one's workers."""
    match = ("simulate", "--strategies", "random,random", "--rule", "clues=interval+near")
    for number, answer in enumerate(["hand[0] > self.tile", "sum(n > self.tile for n in hand)"]):
        clue = own(f"open(f'{number}-{{os.getpid()}}.pid', 'w').close()", answer)
        spread = cli(*match, *clue, "--games", 60, "--jobs", 2, "--json", "--save", number)
        assert len(list(tmp_path.glob(f"{number}-*.pid"))) > 1
    assert spread.json == cli(*match, *clue, "--games", 60, "--jobs", 1, "--json").json


def test_nothing_outlasts_the_command(cli):
    path = list(sys.path)
    assert cli("possible", GAME, *NEAR, "--engine", "count").status == 0
    assert sys.path == path
    assert cli("possible", GAME).status == 2
    with pytest.raises(InvalidInput, match="give its class in `rules`"):
        parse_game(GAME)


def test_the_phone_app_says_that_it_cannot_open_the_game():
    said = Tab(MemoryDatabase()).ask("open", json.dumps(GAME).encode())["error"]
    assert ("this app can't open the game" in said, "--clue" in said) == (True, False)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_offers_it(cli, command):
    assert "--clue FILE.py:Class" in cli(command, "--help").text


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("5", "expected a file and a class"),
        ("mine.py", "name the class too"),
        ("gone.py:Near", "gone.py"),
        ("mine.py:Nearr", 'did you mean "Near"'),
        ("mine.py:os", "a class that derives from Question"),
    ],
)
def test_a_wrong_option_is_explained(cli, own, typed, said):
    own()
    run = cli("possible", GAME, "--clue", typed)
    assert (run.status, said in run.text, "--clue: " in run.text) == (2, True, True)


@pytest.mark.parametrize(
    ("line", "answer", "said"),
    [
        ("def oops(", "1", "mine.py, line 8: SyntaxError"),
        ("raise SystemExit", "1", "mine.py, line 8: SystemExit"),
        ('kind = "undo"', "1", '"undo" is a word of `play`'),
        ('asks = "Near {number}?"', "1", 'has "{number}", but only {tile} can'),
        ('asks = "Near {tile.real}?"', "1", 'has "{tile.real}", but'),
        ('asks = "Near {tile?"', "1", 'has "{", but'),
        ('asks = "Is {slot} near?"', "1", "needs the field `slot: int`"),
        ("asks = 3", "1", "must be a question in quotes"),
        ("", "size", "failed at mine.py, line 11: NameError: name 'size' is not defined"),
        ("", "hand", "must return a bool or an int, not tuple"),
    ],
)
def test_a_faulty_kind_gives_one_line(cli, own, line, answer, said):
    run = cli("possible", GAME, *own(line, answer))
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert said in run.text


def test_a_failure_in_a_worker_gives_one_line(cli, own):
    clue = own(answer="1 // (self.tile - 30)")
    match = ("--strategies", "random,random", "--rule", "clues=near", "--games", 60, "--jobs", 2)
    run = cli("simulate", *match, *clue, "--json")
    assert run.status == 2
    assert "failed at mine.py, line 11: ZeroDivisionError" in run.json["message"]


def test_a_failure_names_no_tile_of_the_hand(cli, own):
    game = {**GAME, "players": [{"name": "Ana", "tiles": RACKS["Ana"]}]}
    run = cli("possible", game, *own(answer="{}[hand[-1]]"))
    assert run.text.endswith("mine.py, line 11: KeyError")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('asks = {"fr": "Près de {tile} ?"}', '"Près de 46 ?" is 1'),
        ('asks = "[b]\\x1b{tile}"', '"[b]\\x1b46" is 1'),
        ('asks = "How many?"', '"How many?" with 46 is 1'),
        ('asks = "Tile {slot} and {tile}?"; slot: int', '"Tile 2 and 46?" (pink) is 1'),
    ],
)
def test_the_question_is_shown_as_it_was_written(cli, pipe, own, line, said):
    pipe(f"{SET_UP}46 near 46 {'pink' * ('slot' in line)} 1\n")
    assert said in cli("play", *own(line), "--rule", "clues=near").text


def test_a_kind_that_no_option_names_is_said_to_be_unused(cli):
    advice = "To play with it, add --rule clues=interval+near"
    assert advice in cli("generate", *NEAR).text
    assert advice not in cli("generate", *NEAR, "--kinds", "interval+near", "--seed", 1).text
