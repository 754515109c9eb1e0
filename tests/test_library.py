import inspect
import json
import re
import typing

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


def _classes_in(hint):
    if isinstance(hint, type):
        yield hint
    for inner in hint if isinstance(hint, list) else typing.get_args(hint):
        yield from _classes_in(inner)


def test_every_class_in_a_public_signature_is_exported():
    public = {name: getattr(g, name) for name in g.__all__}
    functions = [each for each in public.values() if inspect.isfunction(each)]
    functions += [g.Bot.draw, g.Bot.ask, g.Bot.guess, g.Game.with_events, g.Question.answer]
    functions += [each.__init__ for each in (g.Rules, g.Clue, g.Draw, g.Guess, g.Seen)]
    hints = [h for each in functions for h in typing.get_type_hints(each, None, public).values()]
    ours = {c for c in _classes_in(hints) if c.__module__.startswith("gotfive_solver")}
    assert {g.Bot, g.RackModel} <= ours <= set(public.values())


def test_hands_can_be_looped_over():
    found = g.hands(_GAME, limit=2, engine="count")
    assert list(found) == list(found) == [(2, 35, 36, 38, 39), (2, 35, 36, 38, 49)]


def test_hands_lists_a_model_with_its_added_constraints():
    rack = g.build_model(_GAME)
    assert g.hands(rack) == g.hands(_GAME)
    rack.model.add(rack.slots[0] > 2)
    left = tuple(hand for hand in g.hands(_GAME) if hand[0] > 2)
    assert (g.hands(rack).list, g.hands(rack).hands) == (left, 6)
    assert (g.hands(rack, limit=2).list, g.hands(rack, limit=0).hands) == (left[:2], 6)
    for wrong in ({"player": "Ben"}, {"after": 1}, {"engine": "count"}, {"limit": -1}):
        with pytest.raises(InvalidInput):
            g.hands(rack, **wrong)
    rack.model.add(rack.slots[0] > 30)
    with pytest.raises(g.Contradiction, match="added to the model"):
        g.hands(rack)


def test_a_game_has_winners_only_once_it_is_over():
    racks = {"Ana": (1, 2, 3, 4, 5), "Ben": (6, 7, 8, 9, 10)}
    players = [{"name": name, "tiles": tiles} for name, tiles in racks.items()]
    ana, ben = (Guess(name, tiles) for name, tiles in racks.items())
    boxed = parse_game({"players": players})
    equal = parse_game({"players": players, "rules": {"equal_turns": True}})
    games = [
        boxed,
        boxed.with_events(ana),
        boxed.with_events(Guess("Ana", (), False)),
        equal.with_events(ana),
        equal.with_events(ana, g.Pass("Ben")),
        equal.with_events(ana, ben),
    ]
    assert [(game.is_over, game.winners) for game in games] == [
        (False, ()),
        (True, ("Ana",)),
        (True, ("Ben",)),
        (False, ()),
        (True, ("Ana",)),
        (True, ("Ana", "Ben")),
    ]


def test_a_game_as_a_dict_is_its_file():
    game = load_game(EXAMPLES / "designer.json")
    assert game.to_dict() == json.loads(g.dump_game(game))
    assert parse_game(game.to_dict()) == game


def test_advice_gives_its_question_only_when_the_move_is_a_clue():
    assert g.advise(_GAME).question == Interval(18)
    drawing = g.advise(_GAME, after=12)
    assert (drawing.move["type"], drawing.question) == ("draw", None)
    assert g.advise(load_game(EXAMPLES / "solved.json")).question is None


@pytest.mark.parametrize(
    "kinds",
    ["Interval, higher", ["interval", "higher"], (Interval, g.Higher), [Interval, "higher"]],
)
def test_kinds_of_clue_are_named_in_any_form(kinds):
    typed, designer = "interval+higher", load_game(EXAMPLES / "designer.json")
    assert g.Rules(clues=kinds).clues == g.Rules(clues=typed).clues == (Interval, g.Higher)
    assert g.generate(1, "easy", kinds=kinds) == g.generate(1, "easy", kinds=typed)
    assert g.check(designer, "Ben", kinds=kinds) == g.check(designer, "Ben", kinds=typed)
    assert g.complete(designer, "Ben", kinds=kinds) == g.complete(designer, "Ben", kinds=typed)
    (variant,) = g.balance({"clues": [kinds]}, 1, skill=False).variants
    assert variant.settings == {"clues": ["interval", "higher"]}


@pytest.mark.parametrize("kinds", ["", [], "interval+nope", ["nope"], [int], [3], 3, "count+count"])
def test_kinds_that_are_not_kinds_are_refused(kinds):
    with pytest.raises(InvalidInput, match=r"^kinds"):
        g.check(_GAME, kinds=kinds)
    with pytest.raises(InvalidInput, match=r"^kinds"):
        g.generate(kinds=kinds)
    with pytest.raises(InvalidInput, match="clues"):
        g.Rules(clues=kinds)
