import json
from itertools import product

import jsonschema
import pytest

from gotfive_solver import InvalidInput, dump_game, load_game, parse_deck, parse_game, possible
from tests import brute
from tests.files import CASES, EXAMPLES, ROOT, case, solo

CLEAN = """{
  "me": "Chloé",
  "players": [
    {"name": "Chloé", "colours": ["green", "pink", "blue", "red", "orange"]},
    {"name": "Ben", "tiles": [4, 16, 28, 42, 50]}
  ],
  "centre": [6, 12, 18, 24, 35],
  "events": [
    {"type": "draw", "tile": 30, "note": "a // b, ] /* c"},
    {"type": "interval", "tile": 30, "gap": 2},
    {"type": "points", "player": "Ben", "tile": 12, "slot": 3, "match": true}
  ]
}"""
COLOUR_LIST = '["green", "pink", "blue", "red", "orange"]'
NOT_GAMES = {CASES / "expected.json", EXAMPLES / "junior-deck.json"}
SAMPLES = sorted({*CASES.glob("*.json"), *EXAMPLES.glob("*.json")} - NOT_GAMES)
FORMATS = sorted((ROOT / "tests" / "formats").glob("*.json"))


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [
        *product(["utf-8", "utf-8-sig", "utf-16"], ["\n", "\r\n", "\r"]),
        *product(["cp1252"], ["\n", "\r\n"]),
        ("mac-roman", "\r"),
    ],
)
def test_encodings(encoding, newline):
    typed = ("// Noël\n" + CLEAN).replace("\n", newline)
    assert parse_game(typed.encode(encoding)) == parse_game(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"centre"', '/* "a" \n , */ "centre"'),
        ("35]", "35, // last\n]"),
        ("true}", "true,},"),
        ('"centre": ', '\u00a0" CENTER ":\u00a0'),
        ('"colours"', '"Colors"'),
        ('"me": "Chloé"', '"me": " CHLOE\u0301 "'),
        ('"me": "Chloé"', '"me": null, "deck": null, "version": "1"'),
        ('"me": "Chloé"', '"deck": {"per_colour": 12, "colors": "gpbro"}'),
        ('"player": "Ben"', '"player": "ben "'),
        (COLOUR_LIST, '["Vert", "rose ", "bleu", "ROUGE", "orange"]'),
        (COLOUR_LIST, '"g p b r o"'),
        (COLOUR_LIST, '"GPBRO"'),
        (COLOUR_LIST, '"v rs b rg o"'),
        (COLOUR_LIST, '"vrsbrgo"'),
        (COLOUR_LIST, '"green, pink,blue, red, orange"'),
        ("30", '" 30"'),
        ("30", "30.0"),
        ("true", '"Oui"'),
        ("true", '"yes"'),
        ('"interval"', '" Sort"'),
        ('"points"', '"compare"'),
        ("true", "True"),
        ("true", "TRUE"),
        ('"me": "Chloé"', "me: 'Chloé', deck: None"),
        ('"Ben"', "\u201cBen\u201d"),
        ('"Ben"', "\u2018Ben\u2019"),
        ('"Ben"', "«\u00a0Ben\u00a0»"),
        ('"a // b, ] /* c"', "'a // b, ] /* c'"),
        ('"orange"', '"Yellow"'),
        (COLOUR_LIST, '"gpbry"'),
        (COLOUR_LIST, '"vert rose bleu rouge jaune"'),
        ('"gap": 2', '"gap": "pink < blue"'),
        ('"gap": 2', '"gap": "r<b"'),
        ('"gap": 2', '"gap": "après rose"'),
        ('"slot": 3', '"slot": "Blue"'),
        (CLEAN, f"```json\n{CLEAN}\n```\n"),
        (CLEAN, f"Here it is:\n\n```\n{CLEAN}\n```\nEnjoy."),
    ],
)
def test_as_people_type_it(clean, typed):
    assert clean in CLEAN
    assert parse_game(CLEAN.replace(clean, typed)) == parse_game(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed", "path", "words"),
    [
        ('"centre"', '"centr"', "/centr", 'did you mean "centre"'),
        ('"centre"', '"seen"', "/seen", 'in "events", write {"type": "seen", "tiles": ...}'),
        ('"gap": 2', '"gap": 2, "GAP": 2', "/events/1/gap", "given twice"),
        ('"centre"', '"center": [], "centre"', "/centre", "given twice"),
        ('"tile": 12', '"tile": true', "/events/2/tile", "a whole number, not true"),
        ('"tile": 12', '"tile": 12.5', "/events/2/tile", "a whole number"),
        ('"tile": 12', '"tile": NaN', "/events/2/tile", "a whole number"),
        ('"tile": 12', '"tile": ' + "9" * 5000, "/events/2/tile", "a whole number"),
        ('"tile": 12', '"tile": 61', "/events/2/tile", "there is no tile 61"),
        ('"tile": 12', '"tile": null', "/events/2/tile", '"tile" is missing'),
        (COLOUR_LIST, '"vrbro"', "/players/0/colours", '"r" could be pink or red'),
        ('"orange"', '"purple"', "/players/0/colours", "deck.colours"),
        ('"orange"', '"red"', "/players/0/colours", "red is there twice"),
        ('"me": "Chloé"', '"version": 5, "future": 1', "/version", "newer"),
        ('"me": "Chloé"', '"me": "Zoe"', "/me", "Chloé and Ben"),
        ('"me": "Chloé"', '"note": "\\ud800"', "/note", "broken character"),
        ('"name": "Ben"', '"name": "Ben"}, {"name": "ben"', "/players/2/name", "two players"),
        ('"gap": 2', '"gap": 6', "/events/1/gap", "from 0 to 5"),
        (', "gap": 2', "", "/events/1/gap", "can't be worked out"),
        ('"slot": 3', '"slot": 0', "/events/2/slot", "from 1 to 5"),
        ("true", "false", "/events/2/match", "doesn't agree"),
        ("true", "1", "/events/2/match", "true or false"),
        ('"draw"', '"drw"', "/events/0/type", 'did you mean "draw"'),
        ('w", "tile": 30', 'w", "tile": 16', "/events/0/tile", "event 1: tile 16 is in Ben's rack"),
        ('w", "tile": 30', 'w", "tile": 6', "/events/0/tile", "already face up (centre)"),
        ("[6,", "[16,", "/centre/0", "Ben's rack"),
        ("[4, 16", "[1, 16", "/players/1/tiles/1", "two green tiles"),
        ("[4, 16", "[16", "/players/1/tiles", "5 tiles, not 4"),
        ('"Ben", "tiles"', '"Ben", "colours": "gpbro", "tiles"', "/players/1/colours", "order"),
        ("35],", "35]", "", "line 8, column 3: a comma"),
        ('"centre"', "'centre", "", "line 7, column 3: a closing quote"),
        ('"draw"', "draw", "", "line 9, column 14: expected a value"),
        ('"Ben", "tiles"', "'B' 'en', tiles", "", "line 5, column 18: a comma"),
        ('"gap": 2', '"gap": "pink<red"', "/events/1/gap", "not a gap of Chloé's rack"),
        ('"gap": 2', '"gap": "2 3"', "/events/1/gap", "expected a gap"),
        ('"slot": 3', '"slot": "r"', "/events/2/slot", "pink or red"),
        ('"centre"', '/* "centre"', "", "never closed"),
        ("[6, 12, 18, 24, 35]", "[,]", "", "line 7"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_place_and_the_cause(clean, typed, path, words):
    assert clean in CLEAN
    with pytest.raises(InvalidInput) as raised:
        parse_game(CLEAN.replace(clean, typed))
    assert raised.value.path == path
    assert words in raised.value.message


def _tiles(count, colours):
    return [{"number": n, "colour": f"c{n % colours}", "points": 1} for n in range(count)]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (b" " * 2_200_000, "2 MB"),
        (solo(*[{"type": "seen", "tiles": [1]}] * 10_001), "10,001 events"),
        ({"players": [{"name": str(n)} for n in range(9)]}, "9 players"),
        (solo(deck={"colours": list("abcdefghijk")}), "11 colours"),
        (solo(deck={"tiles": _tiles(11, 11)}), "11 colours"),
        (solo(deck={"per_colour": 10**8}), "limit of 1,000"),
        (solo(deck={"tiles": _tiles(1001, 2)}), "limit of 1,000"),
        ("[" * 33 + "]" * 33, "nested"),
        ("[" * 1_000_000, "nested"),
        ("{a:" * 100_000, "nested"),
        (b"PK\x03\x04\x14", "save the sheet as CSV"),
        ({"players": [{"name": "x" * 61}]}, "60 characters"),
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0", "not text"),
        (CLEAN.encode("utf-16")[:-1], "not text"),
        ("[]", "expected an object"),
        ({"players": [{"name": "Ana"}]}, "no player has"),
        ({"players": [{"name": n, "colours": "gpbro"} for n in "AB"]}, 'in "me"'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_limits_and_other_refusals(source, words):
    with pytest.raises(InvalidInput, match=words):
        parse_game(source)


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (lambda: load_game(0), "path"),
        (lambda: parse_game(EXAMPLES / "state.json"), "source"),
        (lambda: parse_game(CLEAN, 1), "player"),
        (lambda: parse_game(CLEAN, colours=5), "colours"),
        (lambda: parse_game(CLEAN, tiles="1 2 3 4 5"), "tiles"),
        (lambda: load_game(EXAMPLES / "state.json", deck={}), "deck"),
        (lambda: parse_deck(None), "source"),
        (lambda: dump_game(solo()), "game"),
    ],
)
def test_a_wrong_type_names_its_argument(call, argument):
    with pytest.raises(InvalidInput, match=f"^{argument}: expected"):
        call()


def test_me_defaults():
    ben = {"name": "Ben", "tiles": [4, 16, 28, 42, 50]}
    assert parse_game({"players": [ben, {"name": "Ana", "colours": "gpbro"}]}).me == "Ana"
    assert parse_game({"players": [{"name": "Ana"}, ben]}).me == "Ben"


def test_a_set_with_other_colour_names():
    deck = {"colours": ["red", "blue", "yellow", "green", "purple"]}
    assert possible(parse_game(solo(colours="rbygp", deck=deck))).hands == 4368


def test_a_deck_that_names_yellow_keeps_it():
    assert parse_deck({"colours": "green pink blue red yellow"}).colours[-1] == "yellow"


def test_a_deck_alone_or_in_a_game():
    game = case("small-deck")
    deck = parse_game(game).deck
    assert (
        parse_deck(game) == parse_deck(game["deck"]) == parse_deck({"deck": game["deck"]}) == deck
    )


@pytest.mark.parametrize("path", FORMATS, ids=lambda path: path.name)
def test_frozen_formats_open_whole(path):
    game, saved = load_game(path), json.loads(path.read_bytes())
    assert json.loads(dump_game(game)) == saved | {"version": 4}
    assert brute.without_checklist(possible(game)) == brute.possible(saved, "Ana")


@pytest.mark.parametrize("path", SAMPLES + FORMATS, ids=lambda path: path.name)
def test_samples_round_trip_and_fit_the_schema(path, cli):
    schema, game = cli("schema").json, load_game(path)
    assert parse_game(dump_game(game)) == game
    jsonschema.validate(json.loads(path.read_bytes()), schema)
    jsonschema.validate(json.loads(dump_game(game)), schema)


@pytest.mark.parametrize("game", [{}, solo(centr=[]), solo({"type": "points", "tile": 1})])
def test_the_schema_catches_slips(game, cli):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(game, cli("schema").json)


def test_quotes_inside_other_quotes_are_text():
    typed = """{players: [{name: 'd\u2019Ana', colours: 'gpbro'}], note: 'it\\'s "so" d'or'}"""
    game = parse_game(typed)
    assert (game.me, game.note) == ("d\u2019Ana", """it's "so" d'or""")


def test_every_error_in_one_run_and_only_check_gives_the_true_answers(cli):
    file = CASES / "invalid" / "four-errors.json"
    errors = cli("check", file, "--json").json["errors"]
    assert [(error["path"], error.get("value")) for error in errors] == [
        ("/events/0/gap", 1),
        ("/events/1/gap", 2),
        ("/events/2/tile", None),
        ("/events/3/match", True),
    ]
    assert "the true one is: 10 stands between blue and pink" in errors[0]["message"]
    blind = cli("possible", file, "--json")
    assert (blind.status, len(blind.json["errors"])) == (2, 4)
    assert "true one" not in blind.out
    assert "value" not in blind.out


def _paths(source, key="path"):
    with pytest.raises(InvalidInput) as raised:
        parse_game(source)
    return [error[key] for error in raised.value.to_dict()["errors"]]


def test_faults_of_every_stage_are_listed_and_none_twice():
    game = {
        "centr": [],
        "players": [
            {"name": "Ana", "colours": "gpbro"},
            {"name": "Ben", "tiles": [1, 2, 3, 4, 99]},
        ],
        "events": [
            {"type": "draw", "tile": 61},
            {"type": "points", "tile": "x", "slot": 9, "match": True},
            {"type": "interval", "player": "Ben", "tile": 30},
            {"type": "draw", "tiel": 5},
        ],
    }
    assert _paths(game) == [
        "/centr",
        "/players/1/tiles/4",
        "/events/0/tile",
        "/events/1/tile",
        "/events/1/slot",
        "/events/3/tiel",
    ]


def test_a_typed_path_resolves_in_the_file_as_it_was_typed():
    typed = CLEAN.replace('"centre": [6', '"center": [16').replace('"gap": 2', '"GAP ": 9')
    typed = typed.replace('"slot": 3, ', "")
    assert _paths(typed) == ["/centre/0", "/events/1/gap", "/events/2/slot"]
    assert _paths(typed, "typed_path") == ["/center/0", "/events/1/GAP ", "/events/2"]


def test_a_guessed_format_is_shown_a_file_that_opens():
    with pytest.raises(InvalidInput) as raised:
        load_game(CASES / "invalid" / "guessed-format.json")
    assert "gotfive-solve init" in raised.value.message
    assert parse_game(raised.value.message.partition("whole one is: ")[2]).names == ("Ana",)


def test_a_rack_from_the_command_line(cli):
    game = solo({"type": "points", "tile": 12, "slot": "blue", "match": True}, colours="orbpg")
    assert cli("convert", game, "--colours", "bgpro").json["events"][0]["slot"] == 1
    assert "not in the order" in cli("possible", game, "--tiles", "1,7,33,44,55").text
    assert "--tiles: a rack has 5 tiles" in cli("possible", game, "--tiles", "1,6,3,4,5").text
    assert "--colours: " in cli("hands", game, "--colours", "gp").text
    bare = {"players": [{"name": "Ana"}, {"name": "Ben"}]}
    converted = cli("convert", bare, "--player", "ben", "--tiles", "1 7 33 44 55").json
    assert (converted["me"], converted["players"][1]["tiles"]) == ("Ben", [1, 7, 33, 44, 55])


def test_why_takes_several_numbers(cli):
    file = EXAMPLES / "state.json"
    alone = [cli("why", file, number, "--json").json for number in (27, 17, 31)]
    assert cli("why", file, "27,17", 31, "--json").json == alone
    assert (
        cli("why", file, 27, 17).out == cli("why", file, 27).out + "\n" + cli("why", file, 17).out
    )


def test_clues_at_the_top_are_taken_for_events():
    with pytest.raises(InvalidInput) as refusal:
        parse_game({"players": [{"name": "Ana", "colours": "gpbro"}], "clues": []})
    assert refusal.value.message == 'the file: unknown key "clues"; did you mean "events"?'
    assert refusal.value.path == "/clues"


@pytest.mark.parametrize(
    "file", [{}, {"version": 1, "events": []}, {"players": None}, {"clues": []}]
)
def test_a_file_with_no_players_is_shown_the_smallest_whole_one(file):
    with pytest.raises(InvalidInput) as refusal:
        parse_game(file)
    smallest = parse_game(refusal.value.message.partition("The smallest whole one is: ")[2])
    assert (smallest.names, smallest.events) == (("Ana",), ())
