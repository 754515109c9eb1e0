"""The page in real Chromium, at the size of a phone."""

import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.files import EXAMPLES, case
from tests.serving import CENTRE, RACKS, Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome")
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not os.path.exists(path):
            advice = "install Chromium, or run `.venv/bin/playwright install chromium`"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(
                f"no browser for the page's tests: {advice}"
            )
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.kill()


class Phone:
    def __init__(self, context, link):
        self.page, self.errors = context.new_page(), []
        self.page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(link)
        self.panel = self.page.locator("#panel")

    def tap(self, name, within="#screen", exact=True):
        self.page.locator(within).get_by_role("button", name=name, exact=exact).tap()
        # Any sooner, and the next tap on the same spot would count as half of a double tap.
        self.page.wait_for_timeout(300)

    def choose(self, name, exact=True):
        self.tap(name, "#panel", exact)

    def sees(self, words, within="#screen"):
        expect(self.page.locator(within)).to_contain_text(words)

    def pick(self, tiles, then="Done"):
        for tile in tiles:
            self.panel.get_by_role("radio", name=str(tile), exact=True).tap()
        self.choose(then)
        expect(self.panel).to_be_hidden()

    def enter(self, row, tiles, button="Enter"):
        self.tap(button, f"section[aria-label='{row}']")
        self.pick(tiles)

    def draw(self, tile):
        self.page.locator(f"#screen [data-key='pad {tile}']").tap()
        self.sees(f"draws {tile}", "#last")

    def ask(self, tile, answer):
        self.page.locator(f"[data-open='clue?tile={tile}']").tap()
        self.choose(answer, exact=False)

    def look(self, name):
        """Nothing may spill sideways. With SCREENSHOTS set to a folder, the screen is kept."""
        spilling = """[...document.querySelectorAll("html, .page, .knowledge, nav, #panel-body")]
            .filter((box) => box.scrollWidth > box.clientWidth).length"""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"))
        assert not self.page.evaluate(spilling)


@pytest.fixture
def phone(browser):
    contexts = []

    def open_link(link, **options):
        size = {"viewport": {"width": 360, "height": 680}, "device_scale_factor": 2}
        contexts.append(browser.new_context(**{"has_touch": True, **size, **options}))
        return Phone(contexts[-1], link)

    yield open_link
    for context in contexts:
        context.close()


def _new_game(host, mode, names):
    host.page.get_by_role("radio", name=mode).tap()
    host.page.get_by_role("radio", name=str(len(names)), exact=True).tap()
    for number, name in enumerate(names, 1):
        host.page.get_by_label(f"player {number}").fill(name)
    host.look("new")
    host.tap("Set up")


def test_one_player_from_set_up_to_got_five(server, phone):
    ana = phone(server.link)
    _new_game(ana, "Just me", ["Ana", "Ben"])
    ana.tap("Enter", "section[aria-label='Ana']")
    for colour in ("green", "pink", "blue"):
        ana.choose(colour)
    ana.look("colours")
    ana.choose("red")
    ana.enter("Ben", RACKS["Ben"])
    ana.enter("centre", CENTRE)
    ana.sees("each colour has 2 crosses")
    ana.look("setup")
    ana.tap("Start the game")
    ana.sees("1,366 hands left")

    ana.draw(30)
    ana.ask(30, "(gap 4)")
    ana.draw(47)
    ana.ask(12, "slot 3 (blue)")
    ana.sees("Ben's clue: yes, 12 has the same points", "#last")
    ana.draw(53)
    ana.ask(35, "(gap 2)")
    ana.sees("2 entries can't all hold", "#panel")
    ana.look("clash")
    ana.choose("Event 2: 30 stands between pink and blue", exact=False)
    ana.sees("35 stands between pink and blue", "#last")
    ana.look("play")
    ana.tap("31, ruled out")
    ana.sees("your green tile can't be 31", "#panel")
    ana.look("why")
    ana.choose("Close")
    ana.tap("Advice")
    ana.sees("Opponents, over the hands", "#panel")
    ana.look("advice")
    ana.choose("Close")

    ana.draw(40)
    ana.draw(3)
    ana.page.locator("[data-open='clue?tile=3']").tap()
    ana.sees("Ana's clue", "#panel")
    ana.look("clue")
    ana.choose("(gap 2)", exact=False)
    ana.draw(43)
    ana.draw(59)
    ana.tap("Log")
    ana.look("log")
    ana.choose("Ana draws 59", exact=False)
    ana.look("event")
    ana.choose("Change the tile or the player")
    ana.choose("44 (red", exact=False)
    ana.ask(47, "(gap 5)")
    ana.sees("Got five! 1 2 38 39 45")
    ana.sees("against the real ones")
    ana.look("solved")
    ana.tap("Undo")
    ana.sees("hands left")
    ana.ask(47, "(gap 5)")
    ana.tap("Guess")
    ana.look("guess")
    ana.choose("It was right")
    ana.sees("Ana has won")

    ana.tap("More")
    ana.look("menu")
    with ana.page.expect_download() as download:
        ana.choose("Download the game file")
    assert json.loads(download.value.path().read_text())["events"][-1]["correct"]
    ana.tap("Rematch")
    ana.sees("Only your colours are needed")
    assert ana.errors == []


def test_three_seats_with_a_reload_and_a_restart(server, phone):
    ana = phone(server.link)
    _new_game(ana, "The whole table", list(RACKS))
    ana.sees("No phone yet")
    (seats,) = server.folder.glob(".*.seats")
    invitation = f"{server.address}/#{json.loads(seats.read_bytes())['invite_key']}"
    ben, chloe = phone(invitation, color_scheme="dark"), phone(invitation)
    ben.sees("I am Ben")
    ben.look("lobby")
    ben.tap("I am Ben")
    ana.sees("asks for Ben's seat")
    ana.look("claim")
    ana.tap("Approve")
    chloe.tap("I am Chloé")
    ana.tap("Approve")
    chloe.sees("Waiting for the table")
    ben.tap("Approve")
    phones = {"Ana": ana, "Ben": ben, "Chloé": chloe}
    for owner, first, second in [("Ana", ben, chloe), ("Ben", chloe, ana), ("Chloé", ana, ben)]:
        first.enter(owner, RACKS[owner])
        second.sees("Compare these")
        second.look("confirm")
        second.tap("Confirm")
    ana.enter("centre", CENTRE)
    chloe.tap("Start the game")

    ben.draw(30)
    chloe.ask(30, "Where does 30 stand?")
    for player in phones.values():
        player.sees("Ana's clue: 30 stands between pink and blue", "#last")
    ben.page.reload()
    ben.sees("Ben: ", "#verdict")
    ana.page.locator("#screen [data-key='pad 41']").dblclick()
    ben.sees("Ben draws 41", "#last")
    assert [player.errors for player in phones.values()] == [[], [], []]

    server.kill()
    expect(ben.page.locator("#stale")).to_be_visible()
    ben.look("stale")
    server.start()
    for player in phones.values():
        expect(player.page.locator("#stale")).to_be_hidden()
    ben.page.locator("[data-open='clue?tile=12']").tap()
    ben.sees("over which tile", "#panel")
    ben.look("question")
    ben.choose("slot 3 (blue)")
    chloe.sees("Ben's clue: yes", "#last")
    chloe.tap("Undo")
    ana.sees("Chloé changed the log. Event 4 is removed")
    ben.look("dark")
    ben.tap("Guess")
    ben.look("picker")
    ben.pick(RACKS["Ben"], then="Guess (it is final)")
    for name, player in phones.items():
        player.sees("Ben has won")
        player.sees(f"{name}'s game", "details[open]")
        # Chromium itself reports each request made while the server was down.
        assert [error for error in player.errors if "net::ERR_" not in error] == []
    ana.look("over")


def test_a_file_by_keyboard_in_french_on_a_laptop(server, phone):
    laptop = phone(server.link, locale="fr-FR", viewport={"width": 1280, "height": 720})
    laptop.tap("Plus")
    laptop.page.set_input_files("[data-upload]", EXAMPLES / "state.json")
    laptop.sees("9 mains possibles")
    laptop.look("laptop")
    laptop.page.locator("[data-key='pad 1']").focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        laptop.page.keyboard.press(key)
    laptop.sees("Ben pioche 13", "#spoken")
    expect(laptop.page.locator("[data-key='pad 13']")).to_be_focused()
    laptop.page.set_viewport_size({"width": 360, "height": 680})
    laptop.look("french")
    laptop.tap("Plus")
    laptop.choose("English")
    laptop.sees("9 hands left")
    assert laptop.errors == []


@pytest.mark.parametrize("name", ["crowded", "largest"])
def test_a_crowded_rack_and_a_large_deck_fit_a_phone(server, phone, name):
    clues = [{"type": "interval", "tile": 10 * gap + 1} for gap in range(6)]
    clues += [{"type": "points", "tile": 52 + n, "slot": 1 + n} for n in range(5)]
    crowded = {"players": [{"name": "Ana", "tiles": [6, 17, 28, 39, 50]}], "events": clues}
    game = crowded if name == "crowded" else case("largest-deck")
    ana = phone(server.link)
    ana.tap("More")
    file = {"name": "game.json", "mimeType": "text/plain", "buffer": json.dumps(game).encode()}
    ana.page.set_input_files("[data-upload]", file)
    expect(ana.page.locator(".sheet").first).to_be_visible()
    ana.look(name)


def test_a_phone_that_loses_the_network_says_so_and_catches_up(tmp_path, phone):
    shutil.copy(EXAMPLES / "state.json", tmp_path)
    server = Server(tmp_path, "state.json")
    try:
        ana = phone(server.link)
        ana.tap("I am Ana")
        ana.sees("9 hands left")
        ana.look("serve")
        ana.page.context.set_offline(True)
        expect(ana.page.locator("#stale")).to_be_visible()
        ana.page.context.set_offline(False)
        expect(ana.page.locator("#stale")).to_be_hidden()
        ana.draw(13)
        expect(phone(server.address).page.locator("#no-link")).to_be_visible()
    finally:
        server.kill()
