"""A page in Chromium, used as a careful player uses it."""

import json
import os
from contextlib import contextmanager
from functools import cached_property

import pytest
from playwright.sync_api import expect, sync_playwright

from tools.chromium import CHROMIUM, QUIET

expect.set_options(timeout=20_000)

# The page tells a tap from a slip by its clock. Putting that forward saves the wait, and holding
# it makes a delay exact on a busy machine.
_CLOCK = """{
  const now = performance.now.bind(performance);
  window.clock = { ahead: 0, held: null, hold: () => (clock.held = now()) };
  performance.now = () => (clock.held ?? now()) + clock.ahead;
}"""
_PRESS = """(dataset) => {
  const button = document.body.appendChild(document.createElement("button"));
  Object.assign(button.dataset, dataset);
  button.click();
  button.remove();
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        path = CHROMIUM or playwright.chromium.executable_path
        if not os.path.exists(path):
            advice = "install Chromium, or run `.venv/bin/playwright install chromium`"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(
                f"no browser for the page's tests: {advice}"
            )
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


class Phone:
    def __init__(self, context, link):
        self.page, self.errors, self.taps = context.new_page(), [], 0
        self.page.add_init_script(_CLOCK)
        self.page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.goto(link)
        self.screen, self.panel = self.page.locator("#screen"), self.page.locator("#panel")

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def settle(self):
        expect(self.page.locator("body.busy, .opening")).to_have_count(0)

    def touch(self, target):
        """A tap after a good look, and then a wait for its answer."""
        expect(target).to_be_visible()
        self.page.evaluate("addEventListener('pointerup', () => clock.ahead += 1000, {once: true})")
        target.tap()
        self.taps += 1
        self.settle()

    def hold_clock(self):
        self.page.evaluate("clock.hold(); clock.ahead += 1000")

    def spot_of(self, target):
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def jab(self, spot, after):
        """A tap on whatever is there by now, some milliseconds on by the held clock."""
        self.page.evaluate(f"clock.ahead += {after}")
        self.page.touchscreen.tap(*spot)

    def slow_down(self, milliseconds):
        self.devtools.send("Network.enable")
        speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
        conditions = {"offline": False, "latency": milliseconds, **speeds}
        self.devtools.send("Network.emulateNetworkConditions", conditions)

    def button(self, name, within="#screen", exact=True):
        return self.page.locator(within).get_by_role("button", name=name, exact=exact).first

    def tap(self, name, within="#screen", exact=True):
        self.touch(self.button(name, within, exact))

    def choose(self, name, exact=True):
        self.tap(name, "#panel", exact)

    def option(self, words, within="#panel"):
        self.touch(self.page.locator(within).locator("label", has_text=words).first)

    def more(self, name):
        self.touch(self.screen.locator("[data-open=menu]"))
        expect(self.panel.locator(".menu")).to_be_visible()
        if not self.button(name, "#panel").count():
            self.touch(self.panel.locator("summary"))
        self.choose(name)

    def home(self):
        self.touch(self.screen.locator(".bar [data-open=home]"))

    def visit(self, panel):
        """By the panel's address, for a test that is not about the way there."""
        self.page.evaluate(_PRESS, {"open": panel})
        expect(self.panel).to_be_visible()

    def send(self, do, **fields):
        """As a button would, whatever its words are in this language."""
        self.page.evaluate(_PRESS, {"do": json.dumps({"do": do, **fields})})
        self.settle()

    def close(self):
        self.touch(self.panel.locator(".close"))

    def sees(self, words, within="#screen"):
        expect(self.page.locator(within)).to_contain_text(words)

    def key(self, tile):
        return self.screen.locator(f"[data-tile='{tile}']")

    def in_pool(self, tile):
        return self.screen.locator(f"[data-key='pool {tile}']")

    def pick(self, tiles, within="#panel"):
        """A first entry is sent as its last tile is tapped."""
        for tile in tiles:
            self.touch(self.page.locator(within).locator(f".picker label:has([value='{tile}'])"))

    def enter(self, row, tiles):
        self.tap("Enter", f"section[aria-label='{row}']")
        self.pick(tiles)
        expect(self.panel).to_be_hidden()

    def new_game(self, way, names, *options):
        self.tap(way, exact=False)
        for number, name in enumerate(names, 1):
            field = self.panel.get_by_label(f"player {number}")
            if not field.evaluate("field => field === document.activeElement"):
                self.touch(field)
            field.fill(name)
        for words in options:
            self.option(words)
        self.touch(self.panel.locator(".submit button"))

    def new_game_in_panel(self, way, *options, seed):
        self.choose(way, exact=False)
        for words in options:
            self.option(words)
        self.panel.locator("[name=seed]").fill(str(seed))
        self.touch(self.panel.locator(".submit button"))

    def colours(self, *colours):
        """All but the last, which follows."""
        for colour in colours:
            self.choose(colour)

    def draw(self, tile, witness=None):
        self.touch(self.key(tile))
        if witness:
            witness.sees("Tap it too")
            witness.touch(witness.key(tile))
        self.sees(str(tile), "#last")

    def ask(self, tile, answer):
        self.touch(self.in_pool(tile))
        self.choose(answer, exact=False)

    def open_file(self, data):
        self.touch(self.screen.locator("[data-open=menu]"))
        self.touch(self.panel.locator("summary"))
        self.touch(self.panel.locator("[data-open=open]"))
        file = {"name": "game.json", "mimeType": "text/plain", "buffer": data}
        self.page.set_input_files("[data-upload]", file)
        self.settle()
