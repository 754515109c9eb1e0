"""A table of several devices: secrets, seats, and entries that cross."""

import re

import pytest

from gotfive_solver import load_game, parse_game
from gotfive_solver._page import shared_taps
from tests.files import CASES, EXAMPLES
from tests.serving import CENTRE, COLOURS, PANELS, RACKS, Device, read_racks, words_of


def _all_that_ana_hears(table, own_tiles):
    ana, ben, chloe = table.start({**RACKS, "Ana": own_tiles})

    def event(kind, player, **fields):
        return {"event": {"type": kind, "player": player, **fields}}

    steps = [
        (ana, "draw", {"tile": 33}),
        (ben, "draw", {"tile": 30}),
        (chloe, "draw", {"tile": 30}),
        (ana, "retile", {"old": 30, "new": 44}),
        (ana, "centre", {"tiles": [1, *CENTRE[1:]]}),
        (ana, "rack", {"player": "Ben", "tiles": [4, 7, 16, 28, 50], "replies": ["reread"]}),
        (chloe, "witness", {"player": "Ana", "tiles": [7], "agrees": False}),
        (ana, "enter", event("interval", "Ana", tile=30, gap=4)),
        (ben, "draw", {"tile": own_tiles[0]}),
        (ana, "draw", {"tile": 16}),
        (ana, "draw", {"tile": 41, "sure": True}),
        (chloe, "enter", event("points", "Ben", tile=12, slot=3)),
        (ana, "undo", {"step": "15"}),
        (ana, "rack", {"player": "Ana", "tiles": RACKS["Ana"], "sure": True}),
        (ana, "confirm", {"player": "Ana", "tiles": RACKS["Ana"]}),
        (ana, "rack", {"player": "Ana", "tiles": RACKS["Ana"]}),
        (ana, "retile", {"old": 1, "new": 21}),
        (ana, "colours", {"colours": COLOURS}),
        (ana, "swap", {"player": "Ana", "other": "Ben"}),
        (ana, "swap", {"player": "Chloé", "other": "Ben", "sure": True}),
        (ana, "centre", {"tiles": [26, *CENTRE[1:]], "sure": True}),
        (ana, "rack", {"player": "Ben", "tiles": [9, *RACKS["Ben"][1:]], "sure": True}),
        (ana, "enter", {**event("interval", "Ben", tile=46), "number": 4, "sure": True}),
        (ana, "enter", {**event("draw", "Ben", tile=51), "before": 3, "sure": True}),
        (ana, "delete", {"number": 3}),
        (ana, "first", {"player": "Ben"}),
        (ana, "rename", {"player": "Ben", "name": "Bo"}),
        (ana, "real", {"tiles": RACKS["Ana"]}),
        (ana, "help", {"level": "hints"}),
        (ana, "cross", {"tile": 1}),
        (ana, "enter", event("guess", "Ana", tiles=RACKS["Ana"])),
        (ana, "enter", {**event("guess", "Ana", tiles=[21, 27, 43, 49, 60]), "sure": True}),
    ]
    for place, (device, do, fields) in enumerate(steps):
        device.attempt(do, **fields)
        # A third of the panels after each step, in rotation.
        for path in ("state", "download", *(f"panel/{name}" for name in PANELS[place % 3 :: 3])):
            ana.get(path)
    assert "You are out" in ana.text
    assert {status for status, _, _ in ana.heard} == {200, 400}
    return ana.heard, table.page.seating.notices


def test_a_seat_hears_the_same_bytes_whatever_its_tiles(tables):
    def table():
        made = tables()
        made.page.seating.invite_key, made.page.started_at = "the same link", 0
        return made

    first = _all_that_ana_hears(table(), RACKS["Ana"])
    assert first == _all_that_ana_hears(table(), [11, 17, 38, 54, 60])
    assert first != _all_that_ana_hears(table(), [11, 17, 23, 54, 60])


def test_an_unread_notice_gives_way_after_a_turn_and_is_left_off_the_end(table):
    ana, ben, chloe = table.start()
    ana.do("draw", tile=30)
    ana.do("retile", old=30, new=31)
    ana.clue("Ana", 31)
    assert "Ana changed the log" in chloe.text
    ben.do("draw", tile=47)
    asked = chloe.attempt("draw", tile=53)
    assert "Enter Ben's clue first" in words_of(asked["html"])
    chloe.press(asked, "Enter the draw anyway")
    assert ("Ben's clue isn't entered" in chloe.text, "changed" in chloe.text) == (True, False)
    assert "Ana changed the log" in chloe.panel("alerts")
    ben.guess("Ben", RACKS["Ben"])
    assert ("changed" in chloe.text, "Ana changed the log" in chloe.panel("log")) == (False, True)


def test_a_notice_from_just_before_the_winning_guess_is_still_shown(table):
    ana, ben, chloe = table.start()
    ana.do("draw", tile=30)
    ana.do("retile", old=30, new=31)
    ben.guess("Ben", RACKS["Ben"])
    assert ("Ben has won" in chloe.text, "Ana changed the log" in chloe.text) == (True, True)


def test_every_undo_and_edit_is_in_view_of_all(table):
    ana, ben, _ = table.start()
    ana.do("draw", tile=30)
    ana.do("retile", old=30, new=31)
    ana.press(ana.state, "Undo")
    ana.do("delete", number=1)
    ana.do("centre", tiles=[11, *CENTRE[1:]])
    assert ben.panel("alerts").count("Ana changed the log") == 4
    assert "changed" not in table.join().text + ana.text


def test_a_rack_needs_a_second_opponent(table):
    ana, ben, chloe = table.seat(*RACKS)
    assert "your own tiles" in ana.attempt("rack", player="Ana", tiles=RACKS["Ana"])["error"]
    mistyped = [1, 7, 33, 44, 60]
    read_racks(table.devices, RACKS | {"Ana": mistyped})
    for do in ("repeat", "confirm"):
        ben.do(do, player="Ana", tiles=mistyped)
    assert "Ana's rack is not confirmed" in ben.attempt("start")["error"]
    chloe.do("rack", player="Ana", tiles=RACKS["Ana"])
    assert "read Ana's rack differently" in ana.text
    assert "Ana's rack is not confirmed" in ben.attempt("start")["error"]
    ben.do("confirm", player="Ana", tiles=RACKS["Ana"])
    assert "Ben's rack is not confirmed" in ben.attempt("start")["error"]


def test_with_two_players_a_rack_is_entered_twice_blind(table):
    ana, ben = table.seat("Ana", "Ben")
    for _double_tap in range(2):
        ben.do("rack", player="Ana", tiles=RACKS["Ana"])
    assert "once more" in ben.text
    shown = ben.state["html"] + ben.get("panel/rack?seat=0")["html"]
    assert not re.search(r"<input[^>]*\schecked", shown)
    ben.do("repeat", player="Ana", tiles=RACKS["Ana"])
    assert "Ana enters Ben's rack" in ben.text
    for do in ("rack", "repeat"):
        ana.do(do, player="Ben", tiles=RACKS["Ben"])
    for device in (ana, ben):
        assert 'role="img" aria-label="33 (blue' not in ben.state["html"]
        device.press(device.state, "Yes, the same order")
    assert 'role="img" aria-label="33 (blue' in ben.state["html"]


def test_a_rack_is_read_again_in_mid_game(table):
    ana, ben, chloe = table.start()
    ana.do("draw", tile=30)
    ana.clue("Ana", 30)
    asked = ben.attempt("rack", player="Ana", tiles=[1, 7, 23, 44, 55])
    assert list(table.page.game.player("Ana").tiles) == RACKS["Ana"]
    ben.witnessed(ben.press(asked, "Yes, correct it"))
    for device in (ana, chloe):
        assert "must move: Ana's clue: 30 stands between blue and red" in device.panel("alerts")
    assert "23" not in ana.panel("alerts") + ana.panel("log")


def test_the_newest_notice_leads_and_none_is_dismissed_unread(table):
    ana, ben, chloe = table.start()
    ana.do("draw", tile=30)
    ana.press(ana.state, "Undo draw 30")
    ben.do("help", level="hints")
    assert "Help for Ben: hints. Ana changed the log. Removed: Ana draws 30" in chloe.text
    ben.press(ben.state, "OK")
    assert "changed the log" not in ben.text
    ana.do("draw", tile=30)
    ana.press(ana.state, "Undo draw 30")
    ben.do("help", level="none")
    assert ("Help for Ben" in chloe.text, "changed the log" in chloe.text) == (True, False)
    whole = chloe.press(chloe.state, "Read")
    assert "Help for Ben: none. Before that Ana changed the log" in words_of(whole["html"])
    chloe.press(whole, "OK")
    assert "Help for Ben" not in chloe.state["html"]


def test_entries_out_of_turn_are_asked_about(table):
    ana, ben, _ = table.start()
    early = ana.attempt("enter", event={"type": "interval", "player": "Ana", "tile": 6})
    assert "draw isn't entered yet" in words_of(early["html"])
    ana.do("draw", tile=30)
    asked = ben.attempt("draw", tile=60)
    assert table.events == 1
    ben.witnessed(ben.press(asked, "Ana drew 60, not 30"))
    assert [event.tile for event in table.page.game.events] == [60]


def test_the_same_entry_twice_is_one_entry(table):
    ana, ben, chloe = table.start()
    seen = ana.state
    for device in (ana, ana, ben):
        device.do("draw", seen=seen, tile=30)
    assert "moved on" in chloe.attempt("draw", seen=seen, tile=31)["error"]
    seen = ana.state
    for device in (ana, ben):
        device.do("enter", seen=seen, event={"type": "interval", "player": "Ana", "tile": 30})
    assert table.events == 2


def test_two_people_undo_one_entry(table, monkeypatch):
    monkeypatch.setattr(shared_taps, "_SECONDS_TO_NOTICE_AN_UNDO", 600)
    ana, ben, chloe = table.start()
    ana.do("draw", tile=30)
    ana.clue("Ana", 30)
    ana.do("draw", tile=41)
    seen = ben.state
    ana.press(ana.state, "Undo draw 41")
    assert "moved on" in ben.press(seen, "Undo draw 41")["error"]
    asked = chloe.press(chloe.state, "Undo")
    assert ("Ana has just undone" in asked["html"], table.events) == (True, 2)
    chloe.press(asked, "Undo that too")
    assert table.events == 1


def test_a_guess_is_final_and_the_last_one_left_wins(table):
    ana, ben, chloe = table.start()
    assert "their own guess" in ana.guess("Ben", CENTRE)["error"]
    ana.guess("Ana", CENTRE)
    assert '"do": "undo"' not in ana.state["html"]
    assert "A guess is final" in ana.attempt("undo", step=ana.state["revision"])["error"]
    assert "A guess is final" in ana.attempt("delete", number=1)["error"]
    assert ("You are out" in ana.text, 'data-open="guess' in ana.state["html"]) == (True, False)
    assert "Ana is out" in ben.text
    assert parse_game(ana.get("download")["file"]).player("Ana").tiles is None
    ben.guess("Ben", CENTRE)
    assert "Chloé wins as the last one left" in ana.text
    assert "The game is over" in chloe.attempt("draw", tile=30)["error"]
    assert list(parse_game(ana.get("download")["file"]).player("Ana").tiles) == RACKS["Ana"]
    assert "you" not in ana.panel("review?seat=1").lower().split()


def test_a_guess_for_a_player_with_no_phone_is_read_back(table):
    ana, ben, _ = table.start()
    ana.do("free", seat="Chloé", sure=True)
    asked = ben.guess("Chloé", RACKS["Chloé"])
    assert ("Does Chloé guess 3 10 22 39 56?" in asked["html"], table.events) == (True, 0)
    ben.press(asked, "Yes")
    assert "Ben entered Chloé's guess" in ana.text
    assert "Chloé has won" in ana.text


def test_a_seat_is_taken_once_and_the_whole_table_approves(table):
    ana, ben, chloe = table.start()
    second_browser = table.join()
    assert "is taken" in second_browser.attempt("claim", seat="Chloé")["error"]
    assert "Only the host" in ben.attempt("free", seat="Chloé", sure=True)["error"]
    ana.do("free", seat="Chloé", sure=True)
    assert all("Ana freed Chloé's seat" in device.text for device in (ben, chloe))
    assert "take a seat" in chloe.get("download")["error"]
    second_browser.do("claim", seat="Chloé")
    ana.press(ana.state, "Approve")
    assert "waits for the approval of Ben" in ana.text
    assert "Waiting for Ben to approve" in second_browser.text
    assert all(
        second_browser.get(f"panel/{name}") == {} for name in PANELS[PANELS.index("options") :]
    )
    ben.press(ben.get("panel/alerts"), "Refuse")
    assert "Ben refused" in second_browser.text
    assert "your own seat" in ana.attempt("claim", seat="Chloé")["error"]


def test_the_computer_that_sets_up_takes_no_seat(table):
    computer, ana = table.join(host=True), table.join()
    computer.do("new", mode="shared", names=["Ana", "Ben"])
    assert computer.state["screen"] == "lobby"
    ana.do("claim", seat="Ana")
    assert "Use Just me instead" in ana.text


def test_a_lost_hosts_phone_loses_its_powers_to_a_player(table):
    ana, ben, _ = table.start()
    ben.do("free", seat="Ana", sure=True)
    assert "Only the host" in ana.attempt("free", seat="Ben", sure=True)["error"]
    assert "Only the host" in ana.attempt("rematch", sure=True)["error"]
    ben.do("free", seat="Chloé", sure=True)


def test_a_player_in_the_wrong_seat_moves_and_the_table_is_warned(table):
    ana, ben, chloe = table.start()
    for device in (ben, chloe):
        device.press(device.press(device.get("panel/seats"), "Leave it"), "Free it")
    ben.do("claim", seat="Chloé")
    assert "has seen Chloé's own rack" in ana.text
    ana.press(ana.state, "Approve")
    assert ben.state["screen"] == "play"


def test_a_seat_moves_to_another_browser_once(table):
    ana, ben, _ = table.start()
    link = ben.press(ben.get("panel/seats"), "Move to another browser")["html"]
    key = link.split('data-copy="#')[1].split('"')[0]
    assert key not in ana.get("panel/move").get("html", "") + ana.state["html"]
    table.client.post("/internal/join", json={"key": key, "token": ana.token})
    assert (table.page.seating.held, ben.state["screen"]) == (list(RACKS), "play")
    new = Device(table.client, key)
    assert (new.state["screen"], ben.state["screen"]) == ("play", "lobby")
    assert "Ben moved to another browser" in ana.text
    assert table.client.post("/internal/join", json={"key": key}).status_code == 401


def test_a_move_link_is_no_way_round_the_table_for_a_browser_that_saw_the_rack(table):
    _, ben, chloe = table.start()
    chloe.do("free", seat="Chloé", sure=True)
    key = ben.attempt("move")["html"].split('data-copy="#')[1].split('"')[0]
    table.client.post("/internal/join", json={"key": key, "token": chloe.token})
    assert (ben.state["screen"], chloe.state["screen"]) == ("play", "lobby")


def test_a_game_for_one_is_on_one_phone(table):
    computer, phone, other = table.join(host=True), table.join(), table.join()
    computer.post("open", (CASES / "slip.json").read_bytes())
    assert "Seats" not in computer.panel("menu")
    phone.press(phone.state, "Continue here")
    assert [d.state["screen"] for d in (computer, phone, other)] == ["lobby", "play", "lobby"]
    assert "Only the host" in other.post("open", b"{}")["error"]
    computer.press(computer.press(computer.state, "Continue here"), "Free it")
    assert [d.state["screen"] for d in (computer, phone, other)] == ["play", "lobby", "lobby"]


def test_ending_a_running_game_asks_and_tells_the_table(table):
    ana, ben, _ = table.start()
    ana.do("draw", tile=30)
    assert "Only the host" in ben.attempt("rematch", sure=True)["error"]
    assert "ends for everyone" in ana.panel("open")
    asked = ana.attempt("rematch")
    assert ben.state["screen"] == "play"
    ana.press(asked, "End it")
    assert "moved on" in ana.press(asked, "End it")["error"]
    assert "Set-up Ben" in ben.text
    assert "Ana ended the game" in ben.text
    assert (len(load_game(table.path).events), table.events) == (1, 0)
    ana.post("open", (EXAMPLES / "custom-deck.json").read_bytes())
    ana.do("claim", seat="Ana")
    assert "5 hands left" in ana.text


def test_a_refused_file_unseats_nobody(table):
    ana, ben, _ = table.start()
    before = ben.state
    assert "Line 1" in ana.post("open", b"{oops")["error"]
    assert ben.state == before


def test_a_renamed_player_keeps_their_seat_and_each_level_of_help_is_seen(table):
    ana, ben, _ = table.start()
    ana.do("rename", player="Ben", name="Bo")
    ben.do("help", level="hints")
    assert "Bo Has a phone · help: hints" in ana.panel("seats")
    ana.press(ana.state, "Undo")
    assert table.page.seating.held == list(RACKS)


def test_names_stay_text(table):
    name = "<img src=x onerror='a\"'>{{7*7}}"
    ana, other = table.start({"Ana": RACKS["Ana"], name: RACKS["Ben"]})
    other.do("draw", tile=30)
    other.press(other.state, "Undo")
    for html in [ana.state["html"], *(ana.get(f"panel/{p}").get("html", "") for p in PANELS)]:
        assert "<img" not in html
    assert name in ana.text


@pytest.mark.parametrize("seats", ["", "[]", '{"devices": {"a": {"seat": 3}}}', '{"mode": "x"}'])
def test_a_damaged_seats_file_loses_only_the_seats(tables, seats):
    table = tables()
    table.start()
    table.page.close()
    table.path.with_name(f".{table.path.name}.seats").write_text(seats)
    again = tables(table.path)
    assert "I am Chloé" in again.join().text
