"""Whole games, tapped in at the size of the smallest phone."""

import json

from playwright.sync_api import expect

from gotfive_solver._rules.rules import Rules
from tests.browser import solo_game
from tests.files import EXAMPLES
from tests.serving import CENTRE, RACKS


def test_one_player_from_set_up_to_got_five(serve, phone):
    ana = phone(serve().link)
    ana.new_game("Just me", ["Ana", "Ben"])
    for stage in solo_game.STAGES:
        stage(ana)
    expect(ana.screen.locator(".review .plot").first).to_be_attached()

    with ana.page.expect_download() as download:
        ana.more("Download the game file")
    assert json.loads(download.value.path().read_text())["events"][-1]["correct"]
    ana.tap("Rematch")
    ana.sees("Only your colours are needed")


def test_three_players_are_set_up_in_23_taps_and_offered_again(serve, phone):
    server = serve()
    ana = phone(server.link)
    ana.new_game("Just me", [], "3")
    for colour in ("green", "pink", "blue", "red"):
        ana.tap(colour, "#task")
    for tiles in (RACKS["Ben"], RACKS["Chloé"], CENTRE):
        ana.pick(tiles, "#task")
    ana.tap("Start the game")
    ana.sees("hands left")
    game = server.page.game
    assert (ana.taps, game.names) == (23, ("You", "Rival 1", "Rival 2"))
    assert [list(game.players[2].tiles), list(game.centre)] == [RACKS["Chloé"], CENTRE]
    ana.send("rename", player="Rival 2", name="Chloé")
    ana.home()
    ana.choose("Just me")
    ana.choose("The same players again", exact=False)
    ana.choose("Set up")
    ana.choose("Leave it")
    ana.sees("Your colours", "#task")
    assert server.page.game.names == ("You", "Rival 1", "Chloé")


def test_there_is_a_name_box_for_each_player_and_a_spare_after_the_last_name(serve, phone):
    ana = phone(serve().link)
    ana.tap("Just me")
    boxes = ana.panel.locator(".names input:visible")
    for players in (4, 3, 2):
        ana.option(str(players))
        expect(boxes).to_have_count(players)
    boxes.last.fill("Ben")
    expect(boxes).to_have_count(3)
    boxes.last.fill("Cleo")
    boxes.nth(2).blur()
    expect(ana.panel.locator("[name=players]:checked")).to_have_value("3")


def test_the_house_rules_offer_only_what_they_accept(serve, phone):
    server = serve()
    ana = phone(server.link)
    ana.tap("Just me")
    ana.touch(ana.panel.locator("summary"))
    clue, opening = (
        ana.panel.locator(f"label:has([name^={name}][value=count])")
        for name in ("clues", "opening")
    )
    expect(opening.locator("input")).to_be_disabled()
    for control in (clue, opening, clue):
        ana.touch(control)
    ana.panel.locator("[name=centre]").fill("58")
    ana.choose("Set up")
    ana.sees("Tiles in the starting pool: ", "#panel-toast")
    ana.panel.locator("[name=centre]").fill("6")
    ana.choose("Set up")
    assert server.page.game.rules == Rules(centre=6)
    ana.tap("House rules")
    ana.option("Blind")
    ana.choose("Done")
    ana.sees("Draws are blind")
    assert server.page.game.rules == Rules(centre=6, draw="blind")


def test_three_phones_from_an_empty_server_through_a_restart(serve, phone):
    server = serve()
    computer = phone(server.link)
    computer.sees("Help at the table")
    ana, ben, chloe = phones = [phone(server.invitation) for _ in RACKS]
    ana.new_game("The whole table", list(RACKS))
    ben.tap("I am Ben")
    ana.tap("Approve")
    chloe.tap("I am Chloé")
    ana.tap("Approve")
    chloe.sees("Waiting for Ben to approve")
    ben.tap("Approve")
    for reader, owner in zip(phones, ["Ben", "Chloé", "Ana"], strict=True):
        reader.sees(f"Tap {owner}'s tiles")
        reader.pick(RACKS[owner], "#task")
    for owner in phones:
        owner.tap("Yes, the same order")
    for reader in phones:
        reader.tap("Confirm")
    ben.sees("Ana enters the starting pool")
    ana.pick(CENTRE, "#task")
    chloe.tap("Yes: start the game")
    for player in phones:
        player.sees("Your turn: tap the tile" if player is ana else "Ana draws: tap the tile")
    assert sum(player.taps for player in phones) == 36

    ben.draw(30, witness=chloe)
    chloe.ask(30, "Where does 30 stand?")
    for player in phones:
        player.sees("Ana's clue: 30 stands between pink and blue", "#last")
    ben.page.reload()
    ana.draw(41)
    server.stop()
    expect(ben.page.locator("#stale")).to_be_visible()
    server.start()
    for player in phones:
        expect(player.page.locator("#stale")).to_be_hidden()
    ben.tap("Undo draw 41")
    ana.sees("Ben changed the log. Removed: Ben draws 41")
    ben.tap("Guess")
    ben.pick(RACKS["Ben"])
    ben.choose("Guess (it is final)")
    ben.choose("Yes, that is the guess")
    ana.sees("Ben has won")
    ben.tap("Rematch")
    ben.sees("Set-up", "#verdict")
    ana.sees("A rematch is being set up")
    ana.sees("Ana's game", "details[open]")
    ana.tap("Join the rematch")
    ana.sees("Tap Ben's tiles")


def test_a_file_by_keyboard_in_french_on_a_laptop(serve, phone):
    laptop = phone(serve().link, locale="fr-FR", viewport={"width": 1280, "height": 720})
    laptop.open_file((EXAMPLES / "state.json").read_bytes())
    laptop.sees("9 mains possibles")
    laptop.key(1).focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        laptop.page.keyboard.press(key)
    laptop.sees("Ben pioche 13", "#spoken")
    expect(laptop.key(13)).to_be_focused()
    laptop.more("English")
    laptop.sees("9 hands left")
