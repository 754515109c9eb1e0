"""The page on one device, with no server: as a phone runs it."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest

from gotfive_solver import Contradiction, InvalidInput, hands, load_game, parse_game, possible
from gotfive_solver._game.record import Clue, Draw, Seen
from gotfive_solver._game.view import view_of
from gotfive_solver._limits import MAX_BYTES
from gotfive_solver._page.requests import Request
from gotfive_solver._rules.questions import Interval, Points
from gotfive_solver._text.languages import named_language
from tests.files import CASES, EXAMPLES, case
from tests.rated import dealt_games
from tests.serving import CENTRE, COLOURS, PANELS, RACKS, Alone, words_of


def started(names=("Ana", "Ben"), **choices):
    ana = Alone()
    ana.do("new", mode="solo", names=names, **choices)
    ana.do("colours", colours=COLOURS)
    for name in names[1:]:
        ana.do("rack", player=name, tiles=RACKS[name])
    ana.do("centre", tiles=CENTRE)
    ana.do("start")
    return ana


def test_a_game_loads_nothing_that_a_phone_lacks():
    script = """
import sys
from gotfive_solver._table.store import Store
from gotfive_solver._page.requests import Request
from gotfive_solver._page.host import Host
from gotfive_solver._page.page import Page
from gotfive_solver import load_game
page = Page(type("Phone", (Host,), {"new_store": lambda self: Store()})())
page.begin(load_game(sys.argv[1]))
def loaded_by(*targets):
    assert all(page.handle(Request(target)).data["html"] for target in targets)
    heavy = {"numpy", "segno", "ortools", "pydantic", "starlette", "filelock"}
    print(sorted(heavy.intersection(sys.modules)))
loaded_by("state", "panel/guess", "panel/tile?tile=31", "panel/steps", "panel/menu")
loaded_by("panel/advice")
"""
    run = subprocess.run([sys.executable, "-c", script, CASES / "solved.json"], capture_output=True)
    assert run.stdout.decode().split() == ["[]", "['numpy']"], run.stderr


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    "name", ["mid-game", "slip", "solved", "designer", "small-deck", "narrowest", "lost-by-a-slip"]
)
def test_every_panel_of_every_game(name, language):
    player = Alone(parse_game(case(name)), language=named_language(language))
    shown = [player.get(f"panel/{panel}") for panel in PANELS]
    assert [reply for reply in shown if "error" in reply] == []
    assert sum("html" in reply for reply in shown) > 20


def test_the_advice_opens_at_every_moment_of_a_game():
    said = ""
    for game in dealt_games("greedy", "random", games=8):
        for name, after in product(game.names, range(len(game.events))):
            said += Alone(view_of(game, name, after), "solo").panel("advice")
    kinds = ("Draw ", "Ask: ", "Guess now", "Risk a guess", "Playing on pays", "Get advice again")
    assert [kind for kind in kinds if kind not in said] == []
    assert "this help too" not in said


def test_one_device_has_no_seats():
    ana = started()
    assert "whole table" not in ana.panel("home") + Alone().text
    assert "Seats" not in ana.panel("menu")
    assert ana.attempt("new", mode="shared", names=["A", "B"], sure=True)["error"]


@pytest.mark.parametrize(
    "action",
    [
        {"do": "draw", "tile": 61},
        {"do": "draw", "tile": [1]},
        {"do": "draw"},
        {"do": "enter", "event": {"type": "points", "tile": 6, "slot": 9, "match": True}},
        {"do": "enter", "event": {"type": "interval", "tile": 6}},
        {"do": "enter", "event": 3, "number": 1},
        {"do": "enter", "event": {"type": "guess", "tiles": [1, 99]}},
        {"do": "delete", "number": 0},
        {"do": "rack", "player": "Zoe", "tiles": RACKS["Ben"]},
        {"do": "rack", "player": "Ben", "tiles": [1, 2]},
        {"do": "rename", "player": "Ben", "name": "ana"},
        {"do": "colours", "colours": ["green"] * 5},
        {"do": "colour", "colour": "green"},
        {"do": "mend", "number": 1},
        {"do": "new", "mode": "solo", "names": ["A", "a"], "sure": True},
        {"do": "new", "mode": "practice", "bot": "casual", "bots": 1, "seed": "x", "sure": True},
        {"do": "nothing"},
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action):
    ana = started()
    before = ana.state
    assert ana.attempt(**action)["error"]
    assert ana.state == before


def test_a_refused_file_changes_nothing():
    ana = started()
    before, store = ana.state, ana.page.store
    practice = {**case("designer"), "version": 2, "seed": 1}
    for data in (b"{oops", b" " * (MAX_BYTES + 1), json.dumps(practice).encode()):
        assert ana.post("open", data)["error"]
    too_long = replace(ana.page.game, note="x" * MAX_BYTES)
    with pytest.raises(InvalidInput, match="limit"):
        ana.page.begin(too_long)
    assert (ana.state, ana.page.store) == (before, store)


def test_a_new_game_asks_before_it_leaves_one_and_keeps_no_deck_unasked():
    ana = Alone(parse_game(case("small-deck")))
    deck = ana.page.game.deck
    asked = ana.attempt("new", mode="solo", same_deck="yes")
    assert "Leave this game?" in asked["html"]
    assert ana.state["screen"] != "setup"
    ana.press(asked, "Leave it")
    assert (ana.page.game.deck, ana.page.game.names) == (deck, ("You", "Rival 1"))
    ana.do("new", mode="solo", names=["", "", "Cy", ""])
    assert (len(ana.page.game.deck.tiles), len(ana.page.game.names)) == (60, 3)


def test_taps_on_the_last_screen_and_undo_survive_a_restart():
    ana = started()
    ana.do("draw", tile=30)
    ana.do("draw", tile=41)
    ana.press(ana.state, "Undo draw 41")
    last_screen, store = ana.state, ana.page.store
    again = Alone()
    again.page.resume(parse_game(store.text), store)
    assert again.state["html"] == last_screen["html"]
    again.press(last_screen, "Redo draw 41")
    again.do("draw", seen=last_screen, tile=43)
    assert [event.tile for event in again.page.game.events] == [30, 41, 43]
    assert "moved on" in again.press(last_screen, "Undo")["error"]


def test_a_clash_offers_every_repair_and_keeping_it():
    ana = started()
    ana.clue("Ana", 35, gap=5)
    asked = ana.attempt("enter", event={"type": "interval", "tile": 24, "gap": 0})
    assert len(ana.page.game.events) == 1
    ana.press(asked, "Keep it all")
    with pytest.raises(Contradiction) as clash:
        possible(ana.page.game)
    assert asked["html"].count(" left)") == len(clash.value.repairs) > 3
    assert "Something doesn't fit" in ana.text
    assert "state" in ana.press(ana.press(ana.state, "Mend"), ", not ")
    assert "hands left" in ana.text


def test_a_greyed_key_says_why_and_corrects_the_tile_everywhere():
    ana = started()
    ana.do("draw", tile=30)
    ana.clue("Ana", 30, gap=2)
    assert "16 is in Ben's rack" in words_of(ana.attempt("draw", tile=16)["html"])
    greyed = ana.attempt("draw", tile=30)
    assert "30 is among your clues" in words_of(greyed["html"])
    said = ana.press(ana.press(greyed, "It is another tile"), "31")["said"]
    assert "Changed to" in said
    assert ana.page.game.events == (Draw("Ana", 31), Clue("Ana", Interval(31), 2))


def test_a_new_colour_order_shows_the_rack_both_ways():
    ana = started()
    ana.clue("Ana", 12, "points", slot=1, match=True)
    asked = ana.attempt("colours", colours=["pink", "green", *COLOURS[2:]])
    assert asked["html"].count('class="rack"') == 2
    ana.press(asked, "with their colours")
    assert ana.page.game.events[0].question == Points(12, 2)


def test_a_forgotten_turn_is_inserted_and_players_are_mended():
    ana = started(tuple(RACKS))
    ana.do("draw", tile=30)
    ana.do("enter", event={"type": "draw", "player": "Chloé", "tile": 43})
    ana.press(ana.press(ana.get("panel/event?number=2"), "Insert a draw"), "41")
    pad = ana.press(ana.get("panel/event?number=3"), "Insert a clue")
    ana.press(ana.press(pad, "41"), "Where does 41 stand?")
    assert ana.page.game.events[1:3] == (Draw("Ben", 41), Clue("Ben", Interval(41)))
    ana.press(ana.press(ana.get("panel/players"), "Swap two"), "Swap the racks of Ben and Chloé")
    ana.do("rename", player="Ana", name="Anna")
    assert list(ana.page.game.player("Ben").tiles) == RACKS["Chloé"]
    assert "Anna draws 30" in ana.panel("log")


def test_an_edit_panel_marks_the_current_value():
    ana = started()
    ana.clue("Ana", 12, "points", slot=3, match=False)
    html = ana.get("panel/clue?tile=12&number=1")["html"]
    (marked,) = re.findall(r'aria-label="([^"]*)"\s+aria-pressed="true"', html)
    assert re.match("no, 12 .* the blue tile", marked)


def test_light_entries_take_a_tap_for_a_tile_and_two_for_my_clue():
    ana = started(light="yes")
    ana.do("draw", tile=41)
    ana.do("draw", tile=30)
    clue = ana.attempt("draw", tile=30)
    assert "Ben" not in clue["html"]
    ana.press(clue, "between pink and blue")
    assert ana.page.game.events[1:] == (Seen("Ana", (30,)), Clue("Ana", Interval(30), 2))
    assert "draws" not in ana.text
    asked = ana.press(ana.state, "Advice")["html"]
    assert ("have left the pool?" in asked, asked.count(" checked")) == (True, 6)
    ana.do("enter", event={"type": "pool", "tiles": [6, 12, 18, 24, 41]})
    assert "pool?back" not in ana.get("panel/advice")["html"]


def test_a_gamble_is_not_drawn_like_a_solution():
    game = load_game(EXAMPLES / "state.json")
    hand = "+".join(map(str, next(iter(hands(game)))))
    html = Alone(game).get(f"panel/guess?hand={hand}")["html"]
    assert "one of 9 hands, so its chance is 11%" in html
    assert ('"unsure"' in html, "checklist" in html) == (True, False)
    ana = Alone(parse_game(case("solved")))
    solved = ana.get("panel/guess")
    assert ('"unsure"' in solved["html"], "gamble" in solved["html"]) == (False, False)
    corrections = re.findall(r'<li>.*?data-open="([^"]*)"', solved["html"], re.S)
    assert len(corrections) > len(possible(ana.page.game).checklist)
    assert all(ana.panel(target.replace("&amp;", "&")) for target in corrections)


def test_the_real_tiles_name_the_wrong_entry():
    ana = Alone(parse_game(case("lost-by-a-slip")))
    assert "Turn your rack round" in ana.press(ana.state, "Where was the slip?")["html"]
    assert "6 was in the starting pool" in words_of(
        ana.attempt("real", tiles=[2, 3, 4, 6, 10])["html"]
    )
    assert "The colours are pink" in words_of(ana.attempt("real", tiles=[2, 3, 4, 5, 11])["html"])
    ana.press(ana.attempt("real", tiles=[1, 2, 3, 4, 10]), "Mend")
    assert ana.page.game.events[1].answer == 4
    again, store = Alone(), ana.page.store
    again.page.resume(parse_game(store.text), store)
    assert "now fits your real rack" in again.panel("real")
    assert "gamble" not in again.panel("real")
    assert all(ana.attempt("real", tiles=tiles)["error"] for tiles in ([1, "x"], [1, 2], [99] * 5))


def test_with_nothing_face_down_nobody_is_told_to_draw():
    game = {"deck": {"per_colour": 3}, "centre": [11, 12, 13, 14, 15]}
    players = [{"name": "Ana", "colours": "gpbro"}, {"name": "Ben", "tiles": [6, 7, 8, 9, 10]}]
    assert "Nothing to draw. Ana asks" in Alone(parse_game({**game, "players": players})).text


def test_a_request_that_is_no_action():
    page = started().page
    bodies = (b"{", b"[" * 100_000, b'{"action": {"do": 1}}', b"\xff")
    assert {page.handle(Request("do", body)).status for body in bodies} == {400}
