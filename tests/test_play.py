import io
import json
import random
import re
import subprocess
import sys
import time
from datetime import date

import pytest

from gotfive_solver import load_game, parse_game, possible
from gotfive_solver._cli.play import report
from gotfive_solver._design.daily_puzzle import puzzle_of_the_day
from tests import brute
from tests.files import EXAMPLES, PROGRAM, case

TABLE = {
    "players": [{"name": "Ana", "colours": "gpbro"}, {"name": "Ben", "tiles": [4, 16, 28, 42, 50]}],
    "centre": [6, 12, 18, 24, 35],
}


@pytest.fixture
def play(cli, tmp_path, monkeypatch):
    """Pipes lines into `play`. The result has the file as they left it."""
    monkeypatch.chdir(tmp_path)

    def run(*lines, game=TABLE, options=()):
        path = tmp_path / "game.json"
        if game:
            path.write_text(json.dumps(game))
            (tmp_path / ".game.json.table").unlink(missing_ok=True)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        result = cli("play", path, *options)
        result.file = json.loads(path.read_text())
        result.events = [" ".join(map(str, e.values())) for e in result.file.get("events", [])]
        return result

    return run


@pytest.mark.parametrize(
    ("lines", "events"),
    [
        (["draw 30", "d 41", "53"], ["draw Ana 30", "draw Ben 41", "draw Ana 53"]),
        (
            ["30 i 30 2", "41 p 12 3"],
            ["draw Ana 30", "interval Ana 30 2", "draw Ben 41", "points Ben 12 3"],
        ),
        (
            ["i 30 pink<blue", "I 6 <g", "interval 59 r < o"],
            ["interval Ana 30 2", "interval Ana 6 0", "interval Ana 59 4"],
        ),
        (["p 12 blue y", "points 6 1 no"], ["points Ana 12 3 True", "points Ana 6 1 False"]),
        (["pioche 30", "intervalle 30 rose<bleu"], ["draw Ana 30", "interval Ana 30 2"]),
        (["p 12 rg oui", "vu 47"], ["points Ana 12 4 True", "seen Ana [47]"]),
        (
            ["Ben: i 41", "ben:30", "seen 47, 53"],
            ["interval Ben 41", "draw Ben 30", "seen Ana [47, 53]"],
        ),
        (["guess 1 7 33 44 55 no"], ["guess Ana [1, 7, 33, 44, 55] False"]),
        (["30", "turn Ana", "41"], ["draw Ana 30", "draw Ana 41"]),
        (["41", "30 i 30", "undo"], ["draw Ana 41"]),
        (["30 i 30 2", "undo", "redo"], ["draw Ana 30", "interval Ana 30 2"]),
        (["30 i 30 2", "edit 2 i 30 3", "delete 1"], ["interval Ana 30 3"]),
        (["30", "41", "edit 2 43"], ["draw Ana 30", "draw Ben 43"]),
        (["17 i 17", "2"], ["draw Ana 17", "interval Ana 17 2"]),
        (["p 12 blue", "y", "2"], ["points Ana 12 3 True", "draw Ben 2"]),
        (["30", "41 i 41", "2"], ["draw Ana 30", "draw Ben 41", "interval Ben 41", "draw Ana 2"]),
        (["30", "quit", "41"], ["draw Ana 30"]),
    ],
)
def test_lines(play, lines, events):
    run = play(*lines)
    assert (run.status, run.events) == (0, events)
    assert "Refused" not in run.err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("61", "there is no tile 61"),
        ("16", "tile 16 is in Ben's rack"),
        ("6", "already face up"),
        ("30 i 30", "needs its answer"),
        ("30 i 30 9", "a gap is 0 to 5"),
        ("i 30 pink<red", "not a gap of Ana's rack"),
        ("p 12 6 y", "a slot is 1 to 5"),
        ("p 12 3 maybe", "p TILE SLOT y/n"),
        ("p 12 n", "p TILE SLOT y/n"),
        ("Ben: i 41 1", "41 stands between blue and pink (gap 3)"),
        ("Zoe: 30", "there is no player"),
        ("guess 1 2 3 n", "5 tiles, not 3"),
        ("udno", 'did you mean "undo"'),
        ("undo", "nothing to undo"),
        ("delete 1", "there is no event 1"),
        ("tiles Ana 4 2 3 11 10", "Ana's colours are not in the order of their tiles"),
        ("i 1 5", "The line is refused"),
    ],
)
def test_a_refused_line_changes_nothing_and_play_goes_on(play, line, words):
    run = play(line, "53")
    assert words in run.text
    assert (run.status, run.events) == (2, ["draw Ana 53"])


def test_what_a_line_shows(play):
    text = play("30 i 30 2", "41 i 41").text
    assert "Event 2: Ana's clue: 30 stands between pink and blue (gap 2)" in text
    assert "Just ruled out: 3 8 9 10" in text
    assert "Pool: 6 12 18 24 35 495 hands left" in text
    assert "Answer Ben: 41 stands between blue and pink (gap 3)" in text


@pytest.mark.parametrize("game", [TABLE, {"players": TABLE["players"]}])
def test_a_deleted_draw_points_to_the_clue_that_still_has_its_tile(play, game):
    run = play("30 i 30 2", "33 i 33", "log", "delete 3", "53", game=game)
    before, after = run.text.split(" 4. ")
    assert "not in the pool" not in before
    assert after.count("uses 33, which was not in the pool") == 1


def test_a_skipped_clue_is_pointed_out_once_with_the_line_that_adds_it(play):
    run = play("30 i 30 2", "41", "53", "seen 9", "insert 4 Ben: i 41")
    assert run.text.count("isn't entered") == 1
    assert "Ben's clue isn't entered. To add it, type `insert 4 Ben:` and the clue." in run.text
    assert [event["type"] for event in run.file["events"][2:5]] == ["draw", "interval", "draw"]


def test_a_clue_that_looks_like_the_drawers(play):
    assert "If it was Ben's" in play("30", "41", "i 41 3").text
    assert "If it was" not in play("30", "i 30 3", "41", "i 41 4").text


def test_the_set_up_understands_what_people_say(play):
    run = play("help", "2", "Ana and Ben", "gpbro", "quit", "4 16 28 42 50", game=None)
    assert run.file["players"][1:] == [{"name": "Ben"}]
    assert "give their names" in run.err


def test_an_opponents_draw_can_solve_it(play):
    game = case("solved")
    *game["events"], draw = game["events"][:39]
    assert draw["player"] != "Ana"
    before, after = play(str(draw["tile"]), game=game).text.split("Event 39: ")
    assert "Got five!" not in before
    assert "Got five! 30 31 39 42 58" in after
    assert "check each line below" in after


def test_a_slip_in_the_set_up_asks_that_question_again(play):
    lines = ["Ana Ben", "gpbr", "gpbro", "4 16", "50 42 28 16 4", "6 12 18 24 35", "b", "30"]
    run = play(*lines, game=None)
    assert run.err.count("Refused") == 2
    assert "each colour has 2 crosses, one for the centre and one for each opponent" in run.text
    assert (run.file["me"], run.events) == ("Ana", ["draw Ben 30"])


def test_what_is_skipped_can_be_added_later(play):
    later = ["players Ana Ben", "tiles Ben 4 16 28 42 50", "centre 6 12 18 24 35", "colours gpbro"]
    run = play("", "orbpg", "", *later, game=None)
    assert run.err == ""
    assert "1,366 hands left" in run.text


def test_a_rematch_starts_clean_in_a_new_file(play, tmp_path):
    run = play("30", "new", "orbpg")
    (path,) = tmp_path.glob("game-*.json")
    rematch = load_game(path)
    assert path.name in run.out
    assert run.events == ["draw Ana 30"]
    assert (rematch.names, rematch.events, rematch.centre) == (("Ana", "Ben"), (), ())
    assert rematch.player("Ben").tiles is None


def test_an_ambiguous_colour_is_never_guessed(play):
    run = play("p 12 r y", options=["--lang", "fr"])
    assert "rose ou rouge" in run.text
    assert run.events == []
    assert play("p 12 r y").events == ["points Ana 12 4 True"]


def test_a_contradictory_file_can_be_repaired(play):
    run = play("repair 1", game=case("slip"))
    assert "Got five! 30 31 39 42 58" in run.text


def test_own_tiles_in_the_file_are_never_shown(play):
    game, lines = brute.random_game(2, turns=4), ["log", "show", "advise", "undo", "review"]
    assert play(*lines, game=game).out == play(*lines, game=brute.blind(game)).out


def test_a_failed_analysis_does_not_end_the_game(play, monkeypatch):
    monkeypatch.setattr(report, "show_state", lambda *_: 1 / 0)
    run = play("30", "41")
    assert "The game goes on" in run.err
    assert len(run.events) == 2


def test_a_file_that_does_not_parse_is_left_alone(cli, tmp_path):
    (path := tmp_path / "game.json").write_text("{oops")
    assert cli("play", path).status == 2
    assert path.read_text() == "{oops"


def test_a_game_that_cannot_be_saved_moves_elsewhere(cli, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    lines = f"Ana\ngpbro\n\n30\nsave {tmp_path / 'other.json'}\n41\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    run = cli("play", tmp_path / "file" / "game.json")
    assert "NOT SAVED" in run.err
    assert (run.status, len(load_game(tmp_path / "other.json").events)) == (0, 2)


@pytest.mark.parametrize("seed", range(4))
def test_a_kill_leaves_every_acknowledged_line(seed, tmp_path):
    (path := tmp_path / "game.json").write_text(json.dumps(TABLE))
    (lines := tmp_path / "lines").write_text("seen 47\n" * 2000)
    rng = random.Random(seed)
    with (
        lines.open() as typed,
        subprocess.Popen([*PROGRAM, "play", path], stdin=typed, stdout=subprocess.PIPE) as process,
    ):
        wanted = f"Event {rng.randint(1, 30)}:".encode()
        last = next(line for line in process.stdout if line.startswith(wanted))
        time.sleep(rng.random() / 50)
        process.kill()
        echoes = [line for line in [last, *process.stdout] if line.startswith(b"Event ")]
    acknowledged = int(echoes[-1].split()[1].rstrip(b":"))
    assert len(load_game(path).events) - acknowledged in (0, 1)


@pytest.mark.parametrize(
    ("lines", "events"),
    [
        (
            ["30", "53", "insert 2 Ben: 41 i 41"],
            ["draw Ana 30", "draw Ben 41", "interval Ben 41", "draw Ben 53"],
        ),
        (["30 i 30 2", "insert 3 41"], ["draw Ana 30", "interval Ana 30 2", "draw Ben 41"]),
        (["33 i 33 2", "edit 1 38"], ["draw Ana 38", "interval Ana 38 2"]),
        (["i 30 4", "i 35 2", "keep"], ["interval Ana 30 4", "interval Ana 35 2"]),
        (["i 30 2", "i 35 2", "edit 1 i 30 4"], ["interval Ana 30 4", "interval Ana 35 2"]),
        (["p 12 blue y", "colours gbpro by colour"], ["points Ana 12 2 True"]),
        (["p 12 blue y", "couleurs gbpro par position"], ["points Ana 12 3 True"]),
        (["p 12 blue y", "colours gbpro"], ["points Ana 12 3 True"]),
        (["pool 6 8 15"], ["pool Ana [6, 8, 15]"]),
        (
            ["entries light", "30", "41 i 41 3"],
            ["seen Ana [30]", "seen Ana [41]", "interval Ana 41 3"],
        ),
    ],
)
def test_mending_lines(play, lines, events):
    assert play(*lines).events == events


def test_a_pipe_can_repair_the_line_that_was_refused(play):
    run = play("i 30 4", "i 35 2", "repair 1", "keep")
    assert (len(run.events), "hands left" in run.text.split("Event 2: ")[1]) == (2, True)
    assert "no line has just been refused" in run.err


def test_racks_swap(play):
    run = play("players Ana Ben Cleo", "tiles Cleo 3 10 22 39 56", "swap b c")
    assert [player.get("tiles", [0])[0] for player in run.file["players"]] == [0, 3, 4]


def test_a_pipe_is_told_when_a_line_with_an_answer_goes_to_an_opponent(play):
    assert "put down to Ben. If it was yours" in play("30 i 30 2", "41 i 41 3").text


def test_guess_yes_means_the_one_hand_left(play):
    assert (
        play("guess yes", game=case("solved")).events[-1] == "guess Ana [30, 31, 39, 42, 58] True"
    )
    run = play("guess yes")
    assert (run.events, "without its numbers" in run.text) == (["guess Ana True"], True)
    assert "give your real tiles" in play("guess no", game=case("solved")).text


def test_undo_goes_back_through_the_set_up(play):
    lines = ["Ana Bne", "undo", "Ana Ben", "orbpg", "undo", "gpbro", "3 10 22 39 56", "undo"]
    run = play(*lines, "4 16 28 42 50", "", "undo", "6 12 18 24 35", "", game=None)
    assert (run.err, parse_game(run.file)) == ("", parse_game({**TABLE, "entries": "all"}))


def test_the_way_of_playing_is_chosen_in_the_set_up(play):
    run = play("entries light", "Ana Ben", "level hints", "gpbro", "", "", "30", game=None)
    assert (run.err, run.events, run.file["players"][0]["help"]) == ("", ["seen Ana [30]"], "hints")


@pytest.mark.parametrize("level", ["hints", "none"])
def test_below_everything_nothing_shows_the_deduction(play, level):
    """One answer leaves many hands, one leaves one, and one none. Only the rack may differ."""

    def shown(gap):
        text = play("seen 10", f"i 11 {gap}", "cross 7", "log", options=["--level", level]).out
        return [
            line
            for line in text.splitlines()
            if "11" not in line.split() and "[?]" not in line and "orange" not in line
        ]

    assert shown(1) == shown(4) == shown(5)
    assert not any("%" in line or "hand" in line for line in shown(1))


def test_asking_again_tells_more(play):
    text = play("i 13 2", "hint", "hint", "hint", "cross 1", "hint", "check", "check").text
    for words in [
        "Look at green",
        "your clue with 13 say",
        "cross off 21,",
        "crossed off too much",
        "Put back 1.",
    ]:
        _, found, text = text.partition(words)
        assert found


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-8-sig", "cp1252"])
def test_a_pipe_in_any_encoding(encoding, cli, tmp_path, monkeypatch):
    lines = "Chloé Ben\r\ngpbro\r\n\r\n\r\n\r\n30\r\n".encode(encoding)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines)))
    assert cli("play", tmp_path / "game.json").err == ""
    game = load_game(tmp_path / "game.json")
    assert (game.names, len(game.events)) == (("Chloé", "Ben"), 1)


def test_advice_asks_what_is_in_a_pool_that_cannot_be_right(play):
    before, after = play("30", "41", "53", "advise", "pool 6 12 18 41 53", "advise").text.split(
        "Event 4"
    )
    assert ("What is in the pool?" in before, "What is in the pool?" in after) == (True, False)


def test_the_real_tiles_show_which_entry_was_wrong(play):
    text = play(
        "seen 10", "i 11 5", "guess no", "review 1 7 8 9 15", game={"players": TABLE["players"][:1]}
    ).text
    assert "in truth, 11 stands" in text


def test_a_transcript_can_be_piped_into_a_new_game(play):
    transcript = EXAMPLES / "transcript.txt"
    run = play(*transcript.read_text().splitlines(), game=None)
    assert (parse_game(run.file), run.err) == (load_game(transcript), "")


def test_a_piped_transcript_needs_no_players(play):
    run = play("colours gpbro", "i 30 2", game=None)
    assert (run.events, run.err) == (["interval Me 30 2"], "")


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("line", ["help", "help more"])
def test_help_fits_24_lines_with_its_prompts(play, line, language):
    def height(*lines):
        game = {**TABLE, "rules": {"clues": ["interval", "points", "higher", "count"]}}
        return len(play(*lines, game=game, options=["--lang", language]).out.splitlines())

    assert 10 < height(line) - height() <= 22


def test_the_answer_to_say_aloud_comes_last(play):
    assert play("30 i 30 2", "41 i 41").out.splitlines()[-1].startswith("Answer Ben: 41 stands")


@pytest.mark.parametrize(
    ("rules", "lines", "events"),
    [
        ({}, ["Ben won"], ["guess Ben True"]),
        ({}, ["30", "cross 7", "undo"], ["draw Ana 30"]),
        (
            {"clues": ["higher", "count"]},
            ["30 higher 30 pink", "y", "count 12", "2"],
            ["draw Ana 30", "higher Ana 30 2 True", "count Ana 12 2"],
        ),
        ({"opening": "none"}, ["30", "41 i 41"], ["draw Ana 30", "draw Ben 41", "interval Ben 41"]),
    ],
)
def test_lines_under_rules(play, rules, lines, events):
    run = play(*lines, game={**TABLE, "rules": rules})
    assert (run.events, "Refused" in run.err) == (events, False)


def test_a_set_up_with_no_centre_asks_for_none(play):
    options = ["--rule", "centre=0", "--rule", "clues=count"]
    run = play("Ana Ben", "gpbro", "4 16 28 42 50", "Ben", "30", "help", game=None, options=options)
    assert (run.file["rules"], run.events) == ({"centre": 0, "clues": ["count"]}, ["draw Ben 30"])
    assert "30 count 12 2" in run.text
    assert "p 12" not in run.text


def test_a_game_that_has_begun_keeps_its_rules(play):
    assert play(options=["--rule", "centre=5"]).status == 0
    run = play("30", options=["--rule", "guesses=2"])
    assert (run.status, run.events, "other rules" in run.err) == (2, [], True)


def test_a_count_stands_beside_the_rack(play):
    run = play("count 12 2", "higher 18 pink n", options=["--level", "none"])
    assert "18 lower" in run.text
    assert run.out.splitlines()[-9].strip() == "2 tiles have the same dots as 12"


def test_a_last_guess_can_be_passed(play):
    lines = ["30 i 30 2", "41 i 41", "Ben won", "pass"]
    run = play(*lines, game={**TABLE, "rules": {"equal_turns": True}})
    assert (run.events[-1], run.status) == ("pass Ana", 0)
    assert "game is over" not in run.out.split("Ana makes no last guess")[0]
    assert run.out.endswith("The game is over: Ben has won.\n")
    assert "no last guess is awaited" in play("pass").err


def test_a_player_who_is_out_is_warned_of(play):
    game = {**TABLE, "players": [*TABLE["players"], {"name": "Cleo"}]}
    run = play("Ben out", "Ben won", game=game)
    assert run.out.splitlines()[-1] == "Ben is out, after a wrong guess."


@pytest.fixture
def practice(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(options, *lines):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        return cli("practice", *options.split())

    return run


def test_practice_says_you_or_your_name(practice):
    assert "You draw" in practice("--seed 1", "blue").text
    assert "Vous piochez" in practice("--seed 1 --lang fr", "bleu").text
    assert practice("--seed 1 --name Zoé", "blue", "new", "blue").text.count("Zoé draws") == 2


def test_practice_under_house_rules(practice):
    run = practice(
        "game.json --seed 1 --rule draw=blind --rule clues=count --rule centre=0", "", "log"
    )
    (draw,) = load_game("game.json").events
    assert (run.err, "any colour" in run.text) == ("", False)
    assert "the same dots as" in practice("game.json", f"count {draw.tile}").text


def test_a_past_days_puzzle_is_named_and_remembered(practice):
    day = "--puzzle 2026-12-01"
    hand = " ".join(map(str, possible(puzzle_of_the_day(date(2026, 12, 1))).solution))
    first = practice(day, "hint", "guess 1 2 3 4 5", f"guess {hand}").text
    assert re.search(r"Daily #\d+ · \w+ · 1st December 2026.*1 hint, 1 wrong guess", first)
    assert not set(hand.split()) & set(first.split("To share")[1].split())
    assert "1 hint, 1 wrong guess" in practice(day).text
    for typed, words in [("2999-01-01", "not out yet"), ("1/12", "not a date"), ("x", "today")]:
        assert words in practice(f"--puzzle {typed}").err


def test_a_supposition_in_a_terminal(practice):
    lines = ["suppose", "suppose green 6", "cross 2", "suppose", "supposer 11", "cross 11", "quit"]
    run = practice("game.json --puzzle fiendish --seed 4103", *lines)
    assert "Puzzle 4103 · fiendish" in run.text
    assert run.err.count("suppose one number") == 1
    assert re.search(r"green +- +6\? +- .*\n +pink +- +7 ", run.out)
    assert load_game("game.json").player().crossed == (11,)
    left = practice("game.json", "suppose 6", "cross 2", "suppose 7", "hint", "quit")
    assert "you are supposing 6; take that back first" in left.err
    assert "This leaves out your supposition" in left.text
    assert re.search(r"green +- +6\? .*\n +pink +- +7 ", practice("game.json").out)
    assert "only in a puzzle" in practice("--seed 1", "suppose 6").err
    assert "nothing to suppose" in practice("game.json --level everything", "suppose 7").err
    assert "Only green, blue and red" in practice("--puzzle easy", "help counting").text
    assert "needs a count" in practice("--puzzle tricky --rule clues=interval").err


def test_mistakes_and_what_could_go_are_two_requests(play):
    text = play("i 13 2", "cross 1", "check", "check", "check").text
    assert ("Put back 1." in text, "Cross off" in text) == (True, False)
    text = play("i 13 2", "cross 1", "check more").text
    assert ("Put back" in text, "Cross off" in text) == (False, True)


def test_below_everything_why_gives_no_hand_away(play):
    text = play("why 7", options=["--level", "hints"]).text
    assert "Nothing rules out 7." in text
    assert "hands have it" not in text
