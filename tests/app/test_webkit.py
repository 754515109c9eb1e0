"""The app in WebKit, the engine of every iPhone browser, with an iPhone's user agent."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.app.conftest import need
from tests.app.days import solution
from tests.app.iphone import INSTALLED, IPHONE, SHARE_SHEET
from tests.browser.test_readers import CUT_OFF
from tests.serving import CENTRE, RACKS

# Selenium's, about itself.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

_PLACES = ("lib/*/webkit*gtk-*", "lib*/webkit*gtk-*")
# A click with no pointer counts as a key press, which the page never takes for a slip.
_TAP = """
  const [selector, words] = arguments;
  if (document.querySelector("body.busy, .opening")) return false;
  const layer = document.querySelector("dialog[open]") ?? document;
  const says = (control) => `${control.ariaLabel} ${control.textContent}`.includes(words);
  const control = [...layer.querySelectorAll(selector)].find(says);
  control?.click();
  return Boolean(control);
"""
# WebKit gives its driver no console, so the page's errors are gathered once it has loaded.
_WATCH = """
  const note = (error) => {
    sessionStorage.errors = JSON.stringify([...JSON.parse(sessionStorage.errors ?? "[]"), error]);
  };
  console.error = (...parts) => note(parts.join(" "));
  addEventListener("error", (event) => note(event.message ?? event.target.outerHTML), true);
  addEventListener("unhandledrejection", (event) => note(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
"""


@pytest.fixture
def display():
    need("Xvfb", "WebKitWebDriver")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def webkit(display, tmp_path):
    program = max(path for place in _PLACES for path in Path("/usr").glob(f"{place}/MiniBrowser"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    options.add_argument(f"--user-agent={IPHONE}")
    settings = {**os.environ, "DISPLAY": display, "HOME": str(tmp_path)}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=settings)
    with webdriver.WebKitGTK(options=options, service=service) as browser:
        phone = WebKitPhone(browser)
        yield phone
        browser.execute_script("console.error('the last line')")
        assert phone.errors() == ["the last line"]


class WebKitPhone:
    def __init__(self, browser):
        self.browser = browser

    def open(self, address):
        self.browser.get(address)
        self.browser.execute_script(_WATCH)

    def errors(self):
        return self.browser.execute_script("return JSON.parse(sessionStorage.errors ?? '[]')")

    def until(self, script, *arguments):
        wait = WebDriverWait(self.browser, 90, poll_frequency=0.1)
        wait.until(lambda browser: browser.execute_script(script, *arguments), str(arguments))

    def tap(self, words, selector="button"):
        self.until(_TAP, selector, words)

    def sees(self, words):
        self.until("return document.body.innerText.includes(arguments[0])", words)

    def enter(self, row, tiles):
        self.tap("Enter", f"section[aria-label='{row}'] button")
        for tile in tiles:
            self.tap("", f".picker [value='{tile}']")
        self.until("return !document.querySelector('dialog[open]')")


def test_a_short_game_that_goes_on_offline(hosting, webkit):
    webkit.open(hosting.address)
    webkit.tap("Help at the table")
    webkit.tap("Set up")
    webkit.tap("Enter", "section[aria-label='You'] button")
    for colour in ("green", "pink", "blue", "red"):
        webkit.tap(colour)
    webkit.enter("Rival 1", RACKS["Ben"])
    webkit.enter("Starting pool", CENTRE)
    webkit.tap("Start the game")
    webkit.sees("1,366 hands left")
    webkit.tap("", "[data-tile='30']")
    webkit.tap("", "[data-key='pool 30']")
    webkit.tap("between pink and blue")
    webkit.sees("30 stands between pink and blue")

    webkit.until("return document.documentElement.dataset.offline === 'current'")
    hosting.stop()
    webkit.open(hosting.address)
    webkit.sees("30 stands between pink and blue")
    webkit.tap("Advice")
    webkit.sees("The figures")
    webkit.tap("", "[data-close]")
    webkit.tap("Guess")
    for tile in RACKS["Ana"]:
        webkit.tap("", f".picker [value='{tile}']")
    webkit.tap("It was right")
    webkit.sees("You have won")


def test_a_daily_puzzle_from_safari_to_the_home_screen(hosting, webkit):
    run = webkit.browser.execute_script
    webkit.open(hosting.address)
    assert run("return navigator.userAgent") == IPHONE
    run("Date.now = () => Date.UTC(2026, 11, 21, 12)")
    run("if (navigator.storage) navigator.storage.persist = async () => false")
    run("location.hash = 'day%3D2026-12-21/?fbclid=IwAR0'")
    webkit.tap("Open it")
    webkit.sees("Daily #355")
    webkit.sees("Add to Home Screen")
    webkit.tap("OK", "#app-at-risk button")

    run("document.body.style.width = '320px'; document.documentElement.style.fontSize = '200%'")
    assert run(f"return ({CUT_OFF})()") == []
    run(INSTALLED + SHARE_SHEET)
    webkit.tap("Guess")
    for tile in solution(21):
        webkit.tap("", f".picker [value='{tile}']")
    webkit.tap("", ".submit .main")
    webkit.tap("Share the result")
    webkit.until("return shared[0]?.text.includes('1 day in a row')")
    webkit.tap("", "[data-open=menu]")
    webkit.tap("", "#panel summary")
    webkit.tap("Download the game file")
    webkit.until("return shared[1]?.files[0].name === 'game.json'")

    webkit.open(hosting.address)
    webkit.until("return document.documentElement.dataset.python === 'up'")
    webkit.sees("Solved!")
