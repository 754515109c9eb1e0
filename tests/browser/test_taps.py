"""A tap does what it was aimed at, once: with touch events, hurried fingers and a slow network."""

import json

import pytest
from playwright.sync_api import expect

from gotfive_solver import hands
from tests.files import case
from tests.serving import CENTRE, RACKS

DRAW = {"type": "draw", "player": "Ana", "tile": 30}
CLUE = {"type": "interval", "player": "Ana", "tile": 30}
NOT_BENS = 58
"""The order of his colours rules it out, so he may enter it with no witness."""


@pytest.fixture
def alone(serve, phone):
    def start(*events):
        players = [{"name": "Ana", "colours": "gpbro"}, {"name": "Ben", "tiles": RACKS["Ben"]}]
        server = serve(json.dumps({"players": players, "centre": CENTRE, "events": events}))
        ana = phone(server.link)
        ana.sees("hands left")
        return server, ana

    return start


@pytest.fixture
def together(serve, phone):
    def start(*events):
        players = [{"name": name, "tiles": RACKS[name]} for name in ("Ana", "Ben")]
        server = serve(json.dumps({"players": players, "centre": CENTRE, "events": events}))
        server.page.seating.started = True
        ana, ben = phone(server.invitation), phone(server.invitation)
        for each, name in ((ana, "Ana"), (ben, "Ben")):
            each.tap(f"I am {name}")
            each.choose("Yes, the same order")
        ana.tap("Approve")
        for each in (ana, ben):
            each.sees("hands left")
        return server, ana, ben

    return start


def _over_a_key(phone, button):
    """A spot on a button of the panel, with the key of a face-down tile beneath it."""
    return phone.page.evaluate(
        """(button) => [...document.querySelectorAll("[data-tile]:not(.seen)")]
          .map((key) => key.getBoundingClientRect())
          .map((box) => [box.x + box.width / 2, box.y + box.height / 2])
          .find((spot) => document.elementFromPoint(...spot).closest(`#panel ${button}`))""",
        button,
    )


@pytest.mark.parametrize("delay", [100, 330, 450])
def test_a_second_tap_does_not_reach_the_keys_beneath(alone, delay):
    server, ana = alone(DRAW)
    ana.touch(ana.in_pool(30))
    spot = _over_a_key(ana, "[data-do]")
    ana.hold_clock()
    ana.jab(spot, after=0)
    ana.sees("Ana's clue", "#last")
    ana.settle()
    ana.jab(spot, after=delay)
    ana.settle()
    assert server.tiles == [30, 30]
    ana.jab(spot, after=700)
    ana.sees("Ben draws", "#last")


def test_a_double_tap_on_close_or_on_undo_counts_once(alone):
    server, ana = alone(DRAW, {**CLUE, "gap": 2}, {"type": "draw", "player": "Ben", "tile": 41})
    ana.more("Rematch")
    undo = ana.spot_of(ana.screen.locator(".undo"))
    cancel = undo[0], ana.spot_of(ana.button("Cancel", "#panel"))[1]
    ana.hold_clock()
    for delay in (0, 400):
        ana.jab(cancel, after=delay)
        expect(ana.panel).to_be_hidden()
        ana.settle()
    assert server.tiles == [30, 30, 41]
    for delay in (1000, 400):
        ana.jab(cancel, after=delay)
        ana.sees("Ana's clue", "#last")
        ana.settle()
    assert server.tiles == [30, 30]


def test_a_tap_on_a_panel_that_another_phone_has_just_closed(together):
    server, ana, ben = together(DRAW)
    ana.touch(ana.in_pool(30))
    spot = _over_a_key(ana, "button")
    ana.hold_clock()
    ben.ask(30, "Where does 30 stand?")
    expect(ana.panel).to_be_hidden()
    ana.jab(spot, after=400)
    ana.sees("that tap didn't count", "#toast")
    assert server.tiles == [30, 30]


def test_an_open_clue_panel_keeps_its_owner(together):
    _, ana, ben = together(DRAW)
    ana.touch(ana.in_pool(6))
    ben.ask(30, "Where does 30 stand?")
    ben.draw(NOT_BENS)
    ana.sees(f"Ben draws {NOT_BENS}", "#last")
    ana.sees("Ana's clue", "#panel-title")
    ana.choose("Where does 6 stand?")
    ana.sees("It is Ben's turn, not Ana's", "#panel-title")


def test_news_leaves_each_review_as_folded_as_it_was(together):
    _, ana, ben = together(DRAW, CLUE)
    ben.send("enter", event={"type": "guess", "player": "Ben", "tiles": RACKS["Ben"]})
    ben.choose("Yes", exact=False)
    ana.sees("Ben has won")
    for green in (11, 21):
        ben.send("centre", tiles=[green, *CENTRE[1:]])
    ana.sees("Before that")
    expect(ana.screen.locator("details[open] > summary")).to_have_text(["Ana's game"])


def test_two_people_undo_one_draw(together):
    server, ana, ben = together(DRAW, CLUE, {"type": "draw", "player": "Ben", "tile": 41})
    undo = ben.spot_of(ben.button("Undo draw 41"))
    ben.hold_clock()
    ana.tap("Undo draw 41")
    ben.sees("Ana changed the log")
    ben.jab(undo, after=400)
    ben.sees("that tap didn't count", "#toast")
    assert server.tiles == [30, 30]


def test_quick_draws_on_a_slow_network_all_count_in_order(alone):
    server, ana = alone()
    spots = [ana.spot_of(ana.key(tile)) for tile in (30, 31, 36)]
    ana.slow_down(600)
    ana.page.evaluate(
        """new MutationObserver(() => {
          window.most = Math.max(window.most ?? 0, document.querySelectorAll(".pending").length);
        }).observe(document.body, { subtree: true, attributes: true })"""
    )
    ana.hold_clock()
    for spot in spots:
        ana.jab(spot, after=200)
    ana.sees("Ana draws 36", "#last")
    assert server.tiles == [30, 31, 36]
    assert ana.page.evaluate("most") > 1


def test_a_question_holds_up_the_taps_behind_it(together):
    server, ana, _ = together(DRAW)
    spots = [ana.spot_of(ana.key(tile)) for tile in (59, 60)]
    ana.slow_down(600)
    ana.hold_clock()
    for spot in spots:
        ana.jab(spot, after=200)
    ana.jab(ana.spot_of(ana.button("Ana drew 59, not 30", "#panel")), after=1000)
    ana.sees("Ana drew 60, not 30", "#panel")
    ana.sees("You tapped 59")
    assert server.tiles == [30]


def test_a_refusal_goes_once_the_table_has_moved_on(together):
    _, ana, ben = together()
    ana.touch(ana.key(30))
    ana.ask(6, "Where does 6 stand?")
    ana.sees("still waits", "#panel-toast")
    ana.close()
    ana.send("enter", event={**CLUE, "tile": 6})
    refusal = ana.page.locator("#screen .toast.refusal")
    expect(refusal).to_be_visible()
    ben.draw(30)
    expect(refusal).to_be_hidden()


def test_a_question_closes_once_its_answer_is_refused(together):
    _, ana, _ = together()
    ana.send("free", seat="Ben", replies=["free"])
    ana.touch(ana.key(RACKS["Ana"][0]))
    ana.choose("Yes, I see it")
    expect(ana.page.locator("#screen .toast.refusal")).to_contain_text("rack")
    expect(ana.panel).to_be_hidden()


def test_a_greyed_key_says_why_and_back_closes_its_panel(alone):
    server, ana = alone(DRAW)
    address = ana.page.url
    for _ in range(2):
        ana.touch(ana.key(16))
        ana.sees("16 is in Ben's rack", "#panel")
        ana.close()
    ana.touch(ana.key(30))
    ana.choose("It is another tile: correct it")
    ana.page.go_back()
    expect(ana.panel).to_be_hidden()
    assert (ana.page.url, server.tiles) == (address, [30])
    ana.page.go_back()
    ana.choose("Back to the game", exact=False)
    ana.page.reload()
    ana.more("Français")
    ana.sees("pioche")
    ana.page.go_back()
    ana.sees("Accueil", "#panel-title")
    ana.page.go_back()
    assert ana.page.url == "about:blank"


def test_news_does_not_wipe_what_is_being_picked(together):
    _, ana, ben = together()
    ana.tap("Guess")
    ana.pick([21, 27])
    ben.draw(NOT_BENS)
    ana.sees(f"draws {NOT_BENS}", "#last")
    expect(ana.panel.locator("span.seen", has_text=str(NOT_BENS))).to_be_visible()
    expect(ana.panel.locator(".picker :checked")).to_have_count(2)


def test_each_reading_of_a_rack_starts_blank(serve, phone):
    ana = phone(serve().invitation)
    ana.new_game("The whole table", ["Ana", "Ben"])
    for last in (50, 55):
        ana.pick([*RACKS["Ben"][:4], last], "#task")
        ana.sees("once more")
        expect(ana.screen.locator(".picker :checked")).to_have_count(0)


def test_the_cross_tool_stays_in_hand_and_marks_no_draw(alone):
    server, ana = alone()
    ana.more("Level of help")
    ana.choose("Hints", exact=False)
    ana.option("Cross", "#screen")
    for tile in (1, 11, 1):
        ana.touch(ana.key(tile))
    assert (server.page.game.player().crossed, server.tiles) == ((11,), [])


def test_news_changes_no_pick_of_a_guess_and_the_guess_is_read_back(together):
    clues = [{**CLUE, "tile": tile} for tile in (6, 12, 35)]
    server, ana, ben = together(*clues, {**CLUE, "type": "points", "tile": 24, "slot": 4})

    def picks():
        return sorted(
            ana.panel.locator(".picker :checked").evaluate_all("a => a.map(i => +i.value)")
        )

    hand = next(h for h in hands(server.page.game, "Ana") if set(h[2:4]) - set(RACKS["Ana"]))
    ana.visit(f"guess?hand={'+'.join(map(str, hand))}")
    offered = picks()
    ana.pick([20 if offered[-1] == 60 else 60])
    chosen = picks()
    gone = next(tile for tile in offered[2:4] if tile not in RACKS["Ana"])
    ana.send("draw", tile=gone)
    ben.draw(gone)
    expect(ana.panel.locator("span.seen", has_text=str(gone))).to_be_visible()
    assert picks() == chosen != offered
    ana.choose("Guess (it is final)")
    ana.sees(f"Is your guess {' '.join(map(str, chosen))}?", "#panel")
    ana.sees(f"{gone} is in sight", "#panel")
    assert server.tiles[-1] == gone


def test_the_same_delete_from_two_phones_removes_one_event(together):
    server, ana, ben = together(DRAW, CLUE, {"type": "draw", "player": "Ben", "tile": 41})
    for each in (ana, ben):
        each.tap("Log")
        each.choose("Ana's clue", exact=False)
    ana.choose("Delete")
    expect(ben.panel).to_be_hidden()
    ben.sees("has just been changed", "#toast")
    assert server.tiles == [30, 41]


def test_a_rack_in_mid_entry_stays_that_players(serve, phone):
    server = serve()
    ana, ben = phone(server.invitation), phone(server.invitation)
    ana.new_game("The whole table", list(RACKS))
    ana.pick(RACKS["Ben"], "#task")
    ana.sees("Tap Chloé's tiles")
    ana.pick(RACKS["Chloé"][:2], "#task")
    ben.tap("I am Ben")
    ana.tap("Approve")
    ben.sees("Tap Chloé's tiles")
    ana.sees("Tap Chloé's tiles")
    ana.pick(RACKS["Chloé"][2:], "#task")
    ben.sees("Tap Ana's tiles")
    assert list(server.page.seating.racks["Chloé"].tiles) == RACKS["Chloé"]


def test_a_hint_offers_to_put_cross_in_hand_and_undo_takes_the_cross_back(alone):
    server, ana = alone(DRAW, {**CLUE, "gap": 2})
    ana.more("Level of help")
    ana.choose("Hints", exact=False)
    ana.tap("Hint")
    ana.close()
    expect(ana.screen.get_by_label("Draw", exact=True)).to_be_checked()
    ana.tap("Hint")
    ana.choose("Switch to Cross")
    expect(ana.screen.locator("#due")).to_be_hidden()
    expect(ana.screen.locator("#other-tool")).to_be_visible()
    ana.touch(ana.key(31))
    assert (server.page.game.player().crossed, server.tiles) == ((31,), [30, 30])
    ana.tap("Undo cross 31")
    assert (server.page.game.player().crossed, server.tiles) == ((), [30, 30])


def test_why_stays_in_hand_until_the_player_moves_the_switch(alone):
    server, ana = alone(DRAW, {**CLUE, "gap": 2})
    ana.option("Why", "#screen")
    for tile in (31, 33):
        ana.touch(ana.key(tile))
        ana.sees(str(tile), "#panel-title")
        ana.close()
    ana.page.reload()
    expect(ana.screen.get_by_text("Tap a number to learn why")).to_be_visible()
    ana.more("Level of help")
    ana.choose("Hints", exact=False)
    expect(ana.screen.get_by_label("Cross", exact=True)).to_be_checked()
    assert server.tiles == [30, 30]
    ana.option("Draw", "#screen")
    ana.draw(41)
    assert server.tiles == [30, 30, 41]


def test_the_checklist_keeps_its_ticks(serve, phone):
    ana = phone(serve(json.dumps(case("solved"))).link)
    ana.tap("Guess")
    ana.option("Your colours")
    ana.close()
    ana.tap("Guess")
    expect(ana.panel.locator(".checklist :checked")).to_have_count(1)


def test_a_whole_turn_by_keyboard_with_each_change_announced_once(alone):
    server, ana = alone()
    ana.page.evaluate(
        """() => {
          window.heard = [];
          const region = document.getElementById("spoken");
          const note = () => heard.push(...region.textContent.split(". "));
          new MutationObserver(note).observe(region, { childList: true });
        }"""
    )

    def press(*keys):
        for key in keys:
            ana.page.keyboard.press(key)
            ana.settle()

    def tab_to(selector):
        for _ in range(30):
            if ana.page.evaluate("wanted => document.activeElement.matches(wanted)", selector):
                return
            press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    tab_to("[data-tile]")
    press("ArrowRight", "ArrowRight", "Enter")
    tab_to("[data-key='pool 11']")
    press("Enter")
    tab_to("#panel .gaps button:nth-of-type(3)")
    press("Enter")
    ana.sees("Ben draws", "#spoken")
    expect(ana.screen.locator("[data-tile]:focus")).to_have_count(1)
    press("ArrowLeft", "ArrowLeft", "ArrowDown", "Enter")
    ana.sees("Ben asks", "#spoken")
    heard = ana.page.evaluate("heard")
    assert (server.tiles, len(heard)) == ([11, 11, 2], len(set(heard)))
    assert sum("11 stands between pink and blue" in words for words in heard) == 1
    tab_to("[data-open=log]")
    press("Enter", "Escape")
    expect(ana.screen.locator("[data-open=log]")).to_be_focused()
    assert ana.page.evaluate("heard") == heard
