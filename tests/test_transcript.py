import json

import pytest

from gotfive_solver import InvalidInput, dump_game, parse_game
from gotfive_solver._formats.which_format import form_of
from tests import brute

SET_UP = "players Ana Ben\ncolours gpbro  # from the low end\ntiles Ben 4 16 28 42 50\n"


def _events(*lines, start=SET_UP):
    game = json.loads(dump_game(parse_game(start + "\n".join(lines))))
    return [" ".join(map(str, event.values())) for event in game["events"]]


def _errors(text, **keywords):
    with pytest.raises(InvalidInput) as raised:
        parse_game(text, **keywords)
    return raised.value.to_dict()["errors"]


@pytest.mark.parametrize(
    ("line", "event"),
    [
        ("ben 51", "draw Ben 51"),
        ("BEN draws 51", "draw Ben 51"),
        ("b: 51", "draw Ben 51"),
        ("reveal 13", "draw Ana 13"),
        ("ben i 27", "interval Ben 27"),
        ("i 27 between pink and blue", "interval Ana 27 2"),
        ("i 27 g p", "interval Ana 27 1"),
        ("i 27 after green", "interval Ana 27 1"),
        ("i 27 before green", "interval Ana 27 0"),
        ("i 27 in gap 3", "interval Ana 27 3"),
        ("i 27 après jaune", "interval Ana 27 5"),
        ("i 29 entre rouge et orange", "interval Ana 29 4"),
        ("p 15 on orange no", "points Ana 15 5 False"),
        ("p 15 sur le bleu oui", "points Ana 15 3 True"),
        ("dots 15 yellow y", "points Ana 15 5 True"),
        ("p 15 r y", "points Ana 15 4 True"),
        ("Got Five! 1 7 33 44 55 no", "guess Ana [1, 7, 33, 44, 55] False"),
        ("pool 6 12", "pool Ana [6, 12]"),
    ],
)
def test_the_words_that_people_type(line, event):
    assert _events(line) == [event]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("be 51", "unknown word"),
        ("i 27 2 3", "i TILE GAP"),
        ("i 27 between green and blue", "not a gap of Ana's rack"),
        ("i 27 blue pink", "not a gap of Ana's rack"),
        ("ben p 12 y", "p TILE SLOT"),
        ("p 12 r oui", "pink or red"),
        ("repair 1", "there is no repair 1"),
        ("redo", "nothing to redo"),
        ("new", "one game"),
        ("16", "Ben's rack"),
        ("ben i 30 1", "doesn't agree"),
        ("tiles 1 2 3", "one of each colour; none of these is red or orange"),
    ],
)
def test_a_refusal_gives_the_line(line, words):
    (error,) = _errors(SET_UP + "\n" + line)
    assert (error["line"], error["message"][:7]) == (5, "line 5:")
    assert words in error["message"]


@pytest.mark.parametrize(
    "lines",
    [
        "players Ana Rose",
        "players Ana Lars Georg",
        "note A rose, non?",
        "players Ana Rose\ntiles Rose 4 16 28 42 50\nRose 41\nedit 1 Rose: 43",
        "colours g p b r o",
    ],
)
def test_names_and_notes_leave_r_red(lines):
    assert _events("p 30 r y", start=f"{lines}\ncolours gpbro\n")[-1].endswith("30 4 True")


@pytest.mark.parametrize(
    "text", ["couleurs gpbro\np 30 r n", "colours vrsbrgo\np 30 r n", "colours gpbro\np 30 r o"]
)
def test_r_is_refused_once_a_keyword_is_french(text):
    assert "pink or red" in _errors(text)[0]["message"]


def test_lines_that_only_look_change_nothing():
    assert _events("sheet", "why not 36", "pool", "pourquoi pas 3", "log", "quit") == []


def test_every_error_in_one_run_and_a_bad_turn_still_passes():
    errors = _errors(SET_UP + "30 i 30 9\n41 i 41\n41\nfoo")
    assert [error["line"] for error in errors] == [4, 6, 7]
    assert "already face up (line 5)" in errors[1]["message"]


def test_a_clue_with_no_answer_is_in_the_way_of_a_rack():
    assert _errors("i 28\n" + SET_UP)[0]["line"] == 1


def test_corrections_act_as_in_play():
    lines = ["30 i 30 2", "41 i 41", "undo", "undo", "redo", "43", "edit 2 i 30 3", "undo", "redo"]
    assert _events(*lines, "insert 1 seen 5", "turn Ana", "9") == [
        "seen Ana [5]",
        "draw Ana 30",
        "interval Ana 30 3",
        "draw Ben 43",
        "draw Ana 9",
    ]


def test_one_player_with_their_real_rack():
    game = parse_game("note A first try #1\ntiles 55 1 7 33 44\ni 30\ncross 2 3\nuncross 3")
    assert (game.names, game.player().hand) == (("Me",), (1, 7, 33, 44, 55))
    assert (game.note, game.player().crossed) == ("A first try #1", (2,))
    assert _errors("tiles 1 7 33 44 55\ncolours orbpg")[0]["line"] == 2
    assert _errors("i 30 2")[0]["message"].endswith("or colours=")


def test_a_rack_that_is_given_comes_before_the_files():
    assert parse_game("colours gpbro\np 12 green y", colours="orbpg").events[0].question.slot == 5
    game = parse_game("players Ana Ben\ncolours gpbro\nben i 30", "Ben", tiles=[1, 7, 33, 44, 55])
    assert (game.me, game.player("Ben").hand) == ("Ana", (1, 7, 33, 44, 55))


def _lines(game):
    yield "players " + " ".join(player["name"] for player in game["players"])
    for player in game["players"]:
        yield " ".join(map(str, ["tiles", player["name"], *player["tiles"]]))
    yield " ".join(map(str, ["centre", *game["centre"]]))
    for event in game["events"]:
        values = [value for key, value in event.items() if key not in ("type", "player")]
        yield " ".join(map(str, [event["player"], event["type"], *values])).translate(_NO_BRACKETS)


_NO_BRACKETS = str.maketrans("[]", "  ")


@pytest.mark.parametrize("seed", range(12))
def test_a_transcript_gives_the_game_that_its_json_does(seed):
    game = parse_game(brute.random_game(seed))
    text = "\r\n".join(_lines(json.loads(dump_game(game))))
    read = parse_game(text.encode("utf-16"), deck=game.deck)
    assert (read.events, read.centre) == (game.events, game.centre)
    assert [p.hand for p in read.players] == [p.hand for p in game.players]


def test_limits():
    assert "line 4: over the limit" in _errors(SET_UP + "seen" + " 1" * 10_001)[0]["message"]
    assert "limit of 10,000" in _errors(SET_UP + "seen 1\n" * 10_050)[0]["message"]
    edits = _errors(SET_UP + "seen 1\n" * 5_000 + "undo\nredo\n" * 5_000)
    assert "too many corrections" in edits[0]["message"]


@pytest.mark.parametrize(
    ("data", "form"),
    [
        (b"# type,tile\n// c\n30 i 30 2", "transcript"),
        (b"note the type of tile matters\ntiles Ben 4,16", "transcript"),
        (b"```\ncolours gpbro\n```", "transcript"),
        (b"[draft]\nType;Tuile", "spreadsheet"),
        (b'# c\n{"note": "a,type,tile,b"}', "json"),
        (b'"players": []', "json"),
        (b"", "json"),
    ],
)
def test_forms_are_told_by_content(data, form):
    assert form_of(data) == form


@pytest.mark.parametrize(("language", "word"), [("en", '"undo"'), ("fr", "annuler")])
def test_a_typo_is_offered_a_word_of_the_language_shown(language, word, cli, tmp_path):
    for typo in ("udno", "anuler"):
        (file := tmp_path / typo).write_text(typo)
        assert word in cli("convert", file, "--lang", language).text


def test_a_new_line_ends_what_can_be_redone():
    assert _errors(SET_UP + "30\nundo\n31\nredo")[0]["line"] == 7
