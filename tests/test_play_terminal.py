"""`play` through a real pseudo-terminal."""

import json
import os
import re
import shlex

import pexpect
import pytest

from gotfive_solver import Clue, Draw, Interval, load_game, possible
from tests.files import PROGRAM
from tests.test_play import TABLE

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


@pytest.fixture
def terminal(tmp_path):
    children = []

    def start(*arguments, command="play", **variables):
        environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", **variables}
        child = pexpect.spawn(
            PROGRAM[0],
            [*PROGRAM[1:], command, *arguments],
            cwd=tmp_path,
            env=environment,
            encoding="utf-8",
            timeout=60,
        )
        children.append(child)
        return child

    yield start
    for child in children:
        child.close(force=True)


def _talk(child, *steps):
    """Each step is what must show, in order, then what to type. Styles may part the words."""
    for *shown, typed in steps:
        for words in shown:
            child.expect(r"(?:\x1b\[[0-9;]*m|\s)+".join(map(re.escape, words.split())))
        child.send(typed + "\r")


def _finish(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


def test_a_whole_game_in_english(terminal, tmp_path):
    child = terminal()
    _talk(
        child,
        ("Players in turn order", "Ana Ben"),
        ("Your colours", "gpbro"),
        ("Ben's tiles", "50 42 28 16 4"),
        ("in the centre", "6 12 18 24 35"),
        ("Who starts", ""),
        ("Ana to draw", "30 i 30 4"),
        ("Ben to draw", "41 p 12 3"),
        ("Ana to draw", "53 i 35 2"),
        ("Enter drops the line", ""),
        ("The line is dropped", "Ana to draw", "\x1b[A"),
    )
    _talk(child, ("Enter drops the line", "repair"))
    child.expect(r"(\d+)\. event 2: 30 stands between pink and blue")
    _talk(
        child,
        ("Enter drops the line", child.match[1]),
        ("Event 2 is now", "Ben to draw", "oops\x03i 47 5"),
        ("Event 7", "Ben to draw", "p 6 blue y"),
        ("Event 8", "Ben to draw", "i 3 2"),
        ("Event 9", "Ben to draw", "seen 40 44"),
        ("Got five! 1 2 38 39 45", "Ben to draw", "gue\t 1 2 38 39 45 y"),
        ("Game over", "quit"),
    )
    assert _finish(child) == 0
    (path,) = tmp_path.glob("game-*.json")
    assert possible(load_game(path), after=10, engine="count").solution == (1, 2, 38, 39, 45)


def test_the_table_asks_before_it_assumes(terminal, tmp_path):
    child = terminal("game.json")
    _talk(
        child,
        ("Players in turn order", "Ana Ben"),
        ("Your colours", "gpbro"),
        ("Ben's tiles", "50 42 28 16 4"),
        ("in the centre", "6 12 18 24 35"),
        ("Who starts", ""),
        ("Ana to draw", "30 p 12 blue y"),
        ("Ben to draw", "41 i 41 3"),
        ("Whose clue is this?", "Which?", "1"),
        ("Event 4: Ana's clue", "Ben to draw", "16"),
        ("recorded elsewhere", "Its number", "22"),
        ("a tile that could be there", "Its number", "21"),
        ("Ben's rack", "Ana to draw", "colours gbpro"),
        ("stay in their places", "go with their colours", "Which?", "2"),
        ("Ana to draw", "i 35 4"),
        ("Enter drops the line", "repair"),
        ("4. every gap", "Enter drops the line", "keep"),
        ("No hand fits", "to draw", "quit"),
    )
    assert _finish(child) == 0
    game = load_game(tmp_path / "game.json")
    assert (len(game.events), game.events[1].question.slot, game.player("Ben").tiles[1]) == (
        6,
        2,
        21,
    )


def test_a_whole_game_in_french(terminal, tmp_path):
    child = terminal("partie.json", LANG="fr_FR.UTF-8", PYTHONUTF8="1")
    _talk(
        child,
        ("Joueurs", "Chloé Ben"),
        ("Vos couleurs", "v r b rg o"),
        ("rose ou rouge", "rose"),
        ("Tuiles de Ben", "50 42 28 16 4"),
        ("centre", "6 12 18 24 35"),
        ("Qui commence", ""),
        ("Chloé pioche", "30 i 30 rose<bleu"),
        ("Ben pioche", "41 p 12 3"),
        ("Répondez à Ben", "53 p 6 bleu oui"),
        ("Ben pioche", "47 i 35"),
        ("Chloé pioche", "3 i 3 2"),
        ("Ben pioche", "annuler"),
        ("supprimé", "refaire"),
        ("Ben pioche", "i 47 5"),
        ("Ben pioche", "40"),
        ("Chloé pioche", "44"),
        ("Got five! 1 2 38 39 45", "annonce 1 2 38 39 45 oui"),
        ("Partie terminée", "quitter"),
    )
    assert _finish(child) == 0
    assert '"green", "pink"' in (tmp_path / "partie.json").read_text(encoding="utf-8")


def test_the_output_can_be_sent_to_a_file(tmp_path):
    line = f"{shlex.join(PROGRAM)} play game.json > shown.txt"
    with pexpect.spawn("sh", ["-c", line], cwd=tmp_path, encoding="utf-8", timeout=60) as child:
        _talk(
            child,
            ("Players", "Ana"),
            ("Your colours", "gpbro"),
            ("centre", ""),
            ("Ana to draw", "quit"),
        )
        assert _finish(child) == 0
    assert "4,368 hands left" in (tmp_path / "shown.txt").read_text(encoding="utf-8")


def test_a_reply_is_never_taken_for_a_draw(terminal, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(TABLE))
    child = terminal("game.json")
    _talk(
        child,
        ("Ana to draw", "17 i 17"),
        ("Which gap?", "9"),
        ("a gap is 0 to 5", "Which gap?", "2"),
        ("Ben to draw", "delete"),
        ("Refused", "Ben to draw", "2"),
        ("Has 2 just been turned up?", "n"),
        ("Nothing is recorded", "Ben to draw", "edit 2"),
        ("What should event 2 be?", "i 17"),
        ("Which gap?", "1"),
        ("Ben to draw", "Ana: p 12 blue"),
        ("The answer?", ""),
        ("The line is dropped", "Ben to draw", "61"),
        ("Has 61 just been turned up?", "y"),
        ("no tile 61", "Ben to draw", "41"),
        ("Ana to draw", "quit"),
    )
    assert _finish(child) == 0
    events = (Draw("Ana", 17), Clue("Ana", Interval(17), 1), Draw("Ben", 41))
    assert load_game(tmp_path / "game.json").events == events


def test_a_pasted_transcript_is_read_line_by_line(terminal, tmp_path):
    lines = "# Friday\rplayers Ana Ben\rcolours gpbro\rcentre 6 12 18 24 35\r30 i 30 2"
    child = terminal("game.json")
    _talk(child, ("Players in turn order", f"\x1b[200~{lines}\x1b[201~"), ("Ben to draw", "quit"))
    assert _finish(child) == 0
    game = load_game(tmp_path / "game.json")
    assert (game.names, game.events[-1]) == (("Ana", "Ben"), Clue("Ana", Interval(30), 2))


def test_each_technique_is_taught_the_first_time_that_it_is_needed(terminal):
    taught = []
    for grade in ("hard", "tricky", "fiendish", "fiendish"):
        child = terminal("--puzzle", grade, command="practice")
        child.expect("Puzzle>")
        taught.append([title for title in ("Counting", "Supposing") if title in child.before])
        child.send("quit\r")
        assert _finish(child) == 0
    assert taught == [[], ["Counting"], ["Supposing"], []]
