import re

import numpy as np
import pytest

import gotfive_solver as g
from gotfive_solver import (
    Clue,
    Draw,
    Guess,
    Interval,
    InvalidInput,
    Points,
    Seen,
    load_game,
    parse_game,
    possible,
)
from tests.files import EXAMPLES, solo

GAME = parse_game(solo(centre=[6, 12, 18, 24, 35]))


def test_with_events_gives_what_the_file_would():
    events = [Draw("ana", np.int64(30)), Clue("Ana", Points(12, 3), True), Seen("Ana", [47])]
    typed = [
        {"type": "draw", "tile": 30},
        {"type": "points", "tile": 12, "slot": 3, "match": True},
        {"type": "seen", "tiles": [47]},
    ]
    assert GAME.with_events(*events) == parse_game(solo(*typed, centre=[6, 12, 18, 24, 35]))
    assert (GAME.events, GAME.with_events(*events).pool) == ((), (6, 18, 24, 35, 30))


@pytest.mark.parametrize(
    ("event", "path"),
    [
        (Draw("Zoe", 30), "/events/1/player"),
        (Draw("Ana", 6), "/events/1/tile"),
        (Draw("Ana", True), "/events/1/tile"),
        (Clue("Ana", Interval(30)), "/events/1/gap"),
        (Clue("Ana", Interval(30), 6), "/events/1/gap"),
        (Clue("Ana", Points(12, 0), True), "/events/1/slot"),
        (Clue("Ana", Points(12, 1), 2), "/events/1/match"),
        (Clue("Ana", 30, 2), "/events/1"),
        (Guess("Ana", (1, 2), False), "/events/1/tiles"),
        (Seen("Ana", 7), "/events/1/tiles"),
        ({"type": "draw", "tile": 30}, "/events/1"),
    ],
)
def test_with_events_checks_as_the_reader_does(event, path):
    with pytest.raises(InvalidInput) as raised:
        GAME.with_events(Draw("Ana", 1), event)
    assert raised.value.path == path


def test_a_notebook_shows_the_sheet():
    html = possible(load_game(EXAMPLES / "state.json"), engine="count")._repr_html_()
    cells = re.findall(r'<td title="([^"]+)"[^>]*>(.*?)</td>', html)
    assert (len(cells), "9 hands left" in html) == (60, True)
    assert cells[1] == ("seen", "<s>6</s>")
    assert cells[7] == ("certain", "<b>36</b><br><small>100%</small>")
    assert cells[12] == ("possible", "<b>2</b><br><small>33%</small>")
    named = parse_game({"players": [{"name": "<img>", "colours": "gpbro"}]})
    assert "<img>" not in possible(named, engine="count")._repr_html_()


_GAME = g.load_game(EXAMPLES / "state.json")


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("game", lambda: g.possible("state.json")),
        ("game", lambda: g.build_model({"players": []})),
        ("player", lambda: g.possible(_GAME, 1)),
        ("after", lambda: g.hands(_GAME, after="3")),
        ("limit", lambda: g.hands(_GAME, limit=2.5)),
        ("number", lambda: g.why(_GAME, "27")),
        ("engine", lambda: g.walkthrough(_GAME, engine=1)),
        ("crossed", lambda: g.hint(_GAME, crossed=4)),
        ("seconds", lambda: g.check(_GAME, seconds="10")),
        ("game", lambda: g.check_any_hand(None)),
        ("deck", lambda: g.generate(deck={"per_colour": 8})),
        ("rules", lambda: g.generate(rules={"centre": 0})),
    ],
)
def test_a_wrong_type_is_refused_by_the_arguments_name(name, call):
    with pytest.raises(g.InvalidInput, match=f"^{name}: expected"):
        call()


def test_an_error_names_an_argument_and_not_a_flag(cli):
    game = {"players": [{"name": "Ana", "colours": "gpbro"}]}
    large = {"deck": {"per_colour": 200}, **game}
    calls = {
        "pool: there is no tile 99": lambda: g.advise(parse_game(game), pool=[99]),
        "tiles: a rack has 5 tiles": lambda: parse_game(game, tiles=[1, 2]),
        "colours: a rack has 5 colours": lambda: parse_game(game, colours="gp"),
        "in the file or in tiles=": lambda: g.complete(parse_game(game)),
        'use engine="count"': lambda: possible(parse_game(large), engine="cp-sat"),
        "use limit= with": lambda: g.hands(parse_game(large)),
    }
    assert "use --limit with" in cli("hands", large).text
    assert "use --engine count" in cli("possible", large, "--engine", "cp-sat").text
    for words, call in calls.items():
        with pytest.raises(g.GotFiveError) as raised:
            call()
        assert (words in raised.value.message, "--" in raised.value.message) == (True, False)
