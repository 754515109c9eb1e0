"""House rules on the page: alone, at a shared table and in practice."""

import re

import pytest

from gotfive_solver import check, parse_game
from gotfive_solver._game.record import Clue, Draw, Guess, Pass
from gotfive_solver._page.page import Page
from gotfive_solver._rules.questions import Count, Higher, Interval
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from tests.serving import CENTRE, COLOURS, PANELS, RACKS, Alone, deal, seat_all, words_of

FORM = {
    "centre": "",
    "draw": "chosen",
    "clues": ["interval", "points"],
    "opening": "any",
    "guesses": "1",
}


def _alone(**rules):
    ana = Alone()
    ana.do("new", mode="solo", names=["Ana", "Ben"], **FORM | rules)
    ana.do("colours", colours=COLOURS)
    ana.do("rack", player="Ben", tiles=RACKS["Ben"])
    return ana


def _shared(table, **rules):
    devices = {name: table.join() for name in RACKS}
    seat_all(devices, **FORM | rules)
    deal(devices, RACKS)
    return devices.values()


def test_the_untouched_form_is_the_boxed_game_and_a_server_may_start_from_other_rules():
    ana = _alone()
    assert ana.page.game.rules == BOXED_RULES
    ana.page = Page(ana.page.host, rules=Rules(centre=0, equal_turns=True))
    form = ana.open("new?mode=solo")["html"]
    assert re.search(
        r'house-rules" open.*"equal_turns"\s+value="yes" checked.*value="0"', form, re.S
    )
    ana.do("new", mode="solo")
    ana.do("rematch")
    assert ana.page.game.rules == Rules(centre=0, equal_turns=True)


@pytest.mark.parametrize(
    ("rules", "label"),
    [
        ({"centre": "58"}, "Tiles in the starting pool"),
        ({"centre": "x"}, "Tiles in the starting pool"),
        ({"clues": []}, "Clues"),
        ({"opening": "count"}, "The first turn may ask"),
    ],
)
@pytest.mark.parametrize("mode", ["solo", "practice"])
def test_impossible_rules_are_refused_in_the_forms_own_words(rules, label, mode):
    ana = Alone()
    error = ana.attempt("new", mode=mode, bot=["casual"], bots=1, **FORM | rules)["error"]
    assert error.startswith(f"{label}: ")
    assert ana.page.game is None


def test_a_centre_of_another_size():
    assert "Starting pool" not in _alone(centre="0").text
    ana = _alone(centre="7")
    assert 'type="checkbox"' in ana.open("centre")["html"]
    assert "these colours" in ana.attempt("centre", tiles=CENTRE)["error"]
    ana.do("centre", tiles=[*CENTRE, 11, 17])
    ana.do("start")
    ana.do("draw", tile=30)
    ana.clue("Ana", 11, gap=2)
    ana.do("centre", tiles=[*CENTRE, 21, 17])
    assert [event.tile for event in ana.page.game.events] == [30, 21]


def test_higher_and_count_are_tapped_in_shown_and_corrected():
    ana = _alone(clues=["higher", "count"], opening="count")
    ana.do("centre", tiles=CENTRE)
    ana.do("start")
    assert ("Higher" in ana.panel("clue?tile=12"), "Where does" in ana.panel("clue?tile=12")) == (
        False,
        False,
    )
    ana.press(ana.open("clue?tile=12"), "2 tiles have")
    ana.press(ana.open("clue?tile=35"), "no, the pink tile is lower")
    assert re.search(r"35↓.*12 ••• \(2\)", ana.text)
    ana.press(ana.press(ana.open("event?number=1"), "Change the question"), "3 tiles have")
    asked = [(clue.question, clue.answer) for clue in ana.page.game.events]
    assert asked == [(Count(12), 3), (Higher(35, 2), False)]
    assert [panel for panel in PANELS if "error" in ana.get(f"panel/{panel}")] == []


def test_a_shared_table_keeps_the_opening_and_gives_a_second_guess(table):
    ana, ben, _ = _shared(table, opening="points", guesses="2")
    ana.do("draw", tile=30)
    event = {"type": "interval", "player": "Ana", "tile": 30}
    assert "may only ask: Dots" in ana.attempt("enter", event=event)["error"]
    ben.guess("Ben", CENTRE)
    assert "have 1 guess left" in ben.text
    ben.guess("Ben", [1, 2, 3, 4, 5])
    assert "You are out" in ben.text


def _pass(device, player):
    return device.attempt("enter", event={"type": "pass", "player": player}, sure=True)


def test_no_guess_passes_for_one_player_asks_before_my_own_and_can_be_undone():
    lines = "rule equal_turns=yes\nplayers Ana Ben Cy\ncolours gpbro\nentries light\nBen won"
    ana = Alone(parse_game(lines), "solo")
    ana.press(ana.state, "No guess from Cy")
    asked = ana.press(ana.state, "No guess")
    assert ("No last guess from Ana?" in asked["html"], ana.state["screen"]) == (True, "play")
    ana.press(asked, "No guess")
    assert ana.page.game.events[1:] == (Pass("Cy"), Pass("Ana"))
    assert ana.state["screen"] == "over"
    ana.press(ana.state, "Undo")
    assert ana.page.game.events == (Guess("Ben", (), True), Pass("Cy"))
    assert "Last guesses: Ana" in ana.text


def test_with_equal_turns_the_racks_stay_hidden_until_the_last_guesses(table):
    ana, ben, chloe = _shared(table, equal_turns="yes")
    ana.do("draw", tile=30)
    ana.clue("Ana", 30)
    ana.guess("Ana", RACKS["Ana"])
    assert "You guessed right" in ana.text
    for name, tile in (("Ben", 41), ("Chloé", 43)):
        assert "No last guess" in _pass(ben, "Ben")["error"]
        ana.do("draw", tile=tile)
        ana.clue(name, tile)
    assert "Last guesses: Ben and Chloé" in ben.text
    assert "their own guess" in _pass(ben, "Chloé")["error"]
    assert "Last guesses: Ben and Chloé" in ben.attempt("draw", tile=45)["error"]
    chloe.press(chloe.press(chloe.state, "No guess"), "No guess")
    assert "No last guess" in chloe.guess("Chloé", RACKS["Chloé"])["error"]
    assert parse_game(ben.get("download")["file"]).player("Ben").tiles is None
    assert (ben.state["screen"], ben.panel("review")) == ("play", "")
    ben.guess("Ben", RACKS["Ben"])
    assert re.search("Ana.* Ben share the win", chloe.text)
    assert check(parse_game(chloe.get("download")["file"])).legal


def _play_on(player):
    state, table = player.state, player.page.table
    for words in ("No guess", "Play on", "Draw a tile"):
        if words in state["html"]:
            reply = player.press(state, words)
            return reply if "state" in reply else player.press(reply, words)
    if table.phase == "draw":
        return player.do("colour", colour=table.state.drawable[0])
    panel = player.open(f"clue?tile={table.game.pool[0]}")
    return player.press(panel, str(table.game.pool[0]))


@pytest.mark.parametrize(
    "rules",
    [
        {"centre": "0", "draw": "blind", "opening": "none"},
        {"equal_turns": "yes", "guesses": "2", "clues": ["interval", "higher", "count"]},
    ],
)
def test_practice_is_played_to_its_end(rules):
    player = Alone()
    player.do("new", mode="practice", bot="cautious", bots=2, seed="3", **FORM | rules)
    while player.state["screen"] == "play":
        assert parse_game(player.get("download")["file"]).player().tiles is None
        assert "state" in _play_on(player)
    assert check(player.page.game).legal
    again, store = Alone(), player.page.store
    again.page.resume(parse_game(store.text), store)
    assert again.state["screen"] == "over"
    assert "error" not in again.get("panel/review")
    again.do("rematch")
    assert again.page.game.rules == player.page.game.rules != BOXED_RULES


def test_a_forgotten_rule_is_added_in_mid_game_and_undone():
    ana = _alone()
    ana.do("centre", tiles=CENTRE)
    ana.do("start")
    ana.do("draw", tile=30)
    ana.do(
        "enter",
        event={"type": "guess", "player": "Ana", "tiles": [1, 7, 33, 44, 45], "correct": False},
    )
    events = ana.page.game.events
    assert ana.state["screen"] == "over"
    assert '"do": "rules"' in ana.press(ana.open("rules"), "Change the house rules")["html"]
    error = ana.attempt("rules", **FORM | {"centre": "58"})["error"]
    assert error.startswith("Tiles in the starting pool: ")
    said = ana.do("rules", **FORM | {"centre": "6", "guesses": "2"})["said"]
    assert said == "6 tiles start face up. A player is out after 2 wrong guesses."
    assert (ana.state["screen"], ana.page.game.events) == ("play", events)
    assert "the pool starts with these colours" in ana.panel("setup")
    ana.press(ana.state, "Undo")
    assert (ana.state["screen"], ana.page.game.rules) == ("over", BOXED_RULES)


def test_a_shared_table_is_told_of_new_rules_until_someone_has_guessed(table):
    ana, ben, _ = _shared(table, equal_turns="yes")
    seen, form = ben.state, ben.open("house")
    for _ in range(2):
        ana.do("rules", seen=seen, **FORM | {"guesses": "2"})
    assert table.page.game.rules == Rules(guesses=2)
    assert ben.text.count("Ana changed the house rules. A player is out after 2 wrong") == 1
    assert "html" not in ben.refresh(form)
    assert "moved on" in ben.attempt("rules", seen=seen, **FORM | {"draw": "blind"})["error"]
    ben.guess("Ben", CENTRE)
    assert "the rules are final" in ana.attempt("rules", **FORM)["error"]
    assert (ana.panel("house"), "Change the house rules" in ana.panel("rules")) == ("", False)


def test_a_practice_game_keeps_its_rules():
    ana = Alone()
    ana.do("new", mode="practice", bots=1, bot="casual")
    assert ana.attempt("rules", **FORM | {"guesses": "2"})["error"]
    assert (ana.panel("house"), ana.page.game.rules) == ("", BOXED_RULES)


def test_a_win_at_the_second_guess_is_not_taken_for_a_slip():
    ana = _alone(guesses="2")
    ana.do("centre", tiles=CENTRE)
    ana.do("start")
    for tiles in ([1, 2, 3, 9, 10], RACKS["Ana"]):
        guess = {"type": "guess", "player": "Ana", "tiles": tiles, "correct": tiles == RACKS["Ana"]}
        ana.do("enter", event=guess)
    assert ("You have won!" in ana.text, "slip" in ana.text) == (True, False)


@pytest.mark.parametrize("opening", ["any", "none"])
def test_a_skipped_clue_is_pointed_out_and_can_be_added(opening):
    ana = _alone(opening=opening)
    ana.do("centre", tiles=CENTRE)
    ana.do("start")
    for tile in (30, 47):
        ana.do("draw", tile=tile)
    assert ("Ana's clue isn't entered." in ana.text) == (opening == "any")
    ana.do("draw", tile=53)
    assert "Ben's clue isn't entered." in ana.text
    ana.press(ana.press(ana.press(ana.state, "Add it"), "12 (pink"), "Where does 12 stand?")
    assert ana.page.game.events[2:] == (Clue("Ben", Interval(12)), Draw("Ana", 53))
    assert re.findall(r"(\w+)'s clue isn't entered", ana.text) == ["Ana"] * (opening == "any")


def test_a_skipped_clue_is_pointed_out_until_the_pool_is_put_right():
    ana = _alone()
    ana.do("centre", tiles=CENTRE)
    ana.do("start")
    ana.do("draw", tile=30)
    for name, tile, answer in (("Ben", 47, {}), ("Ana", 38, {"gap": 3})):
        ana.do("draw", tile=tile)
        ana.clue(name, tile, **answer)
    assert "Ana's clue isn't entered." in ana.text
    ana.do("enter", event={"type": "pool", "tiles": CENTRE})
    assert "isn't entered" not in ana.text


def test_a_clue_that_is_entered_late_goes_back_to_its_own_turn():
    ana = Alone()
    ana.do("new", mode="solo", names=list(RACKS))
    ana.do("colours", colours=COLOURS)
    for name in ("Ben", "Chloé"):
        ana.do("rack", player=name, tiles=RACKS[name])
    ana.do("centre", tiles=CENTRE)
    ana.do("start")
    ana.do("draw", tile=30)
    ana.clue("Ana", 30, gap=2)
    for tile in (47, 53):
        ana.do("draw", tile=tile)
    ana.clue("Chloé", 6)
    assert "Ben's clue isn't entered." in ana.text
    for panel in ("log", "pool"):
        pad = ana.press(ana.open(panel), "Add Ben's clue, after drawing 47")["html"]
        lit = re.findall(r'class="possible"[^>]*>(\d+)<', pad)
        assert sorted(map(int, lit)) == sorted([*CENTRE, 47])
        assert "Ben's clue: which tile?" in words_of(pad)
    assert '"before"' not in ana.open("clue?tile=53&seat=1")["html"]  # It was still face down.
    ana.press(ana.open("clue?tile=47&seat=1"), "Where does 47 stand?")
    assert ana.page.game.events[3] == Clue("Ben", Interval(47))
    assert ("Ana draws: tap the tile" in ana.text, "isn't entered" in ana.text) == (True, False)


def test_a_game_with_a_pass_still_opens_after_equal_turns_is_switched_off():
    ana = _alone(equal_turns="yes")
    ana.do("start")
    for event in ({"type": "guess", "player": "Ben", "correct": True}, {"type": "pass"}):
        ana.do("enter", event=event, sure=True)
    ana.do("rules", **FORM)
    assert (ana.state["screen"], ana.page.game.events[-1]) == ("over", Pass("Ana"))
    assert parse_game(ana.page.store.text) == ana.page.game
