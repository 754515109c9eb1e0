"""Times `serve` in Chromium, from a tap on one phone until all four show the new screen."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.games import table_game
from benchmarks.measure import PROGRAM, Row, at_most, import_seconds
from gotfive_solver import dump_game
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import tiles_shown
from gotfive_solver._game.view import first_events
from tools.chromium import CHROMIUM, QUIET

TAPS = 20
_WATCH = """() => {
  new MutationObserver(() => (window.updated = Date.now()))
    .observe(document.getElementById("screen"), { childList: true, subtree: true });
}"""
_TAP = """() => {
  const key = document.querySelector("#panel button.main");
  return [Date.now(), key.click()][0];
}"""


def _seat(browser: Browser, link: str, game: Game) -> list[Page]:
    pages: list[Page] = []
    for name in game.names:
        page = browser.new_page(viewport={"width": 360, "height": 680}, locale="en")
        page.goto(link)
        page.get_by_role("button", name=f"I am {name}").click()
        page.get_by_role("button", name="Yes, the same order").press("Enter")
        for seated in pages:
            seated.get_by_role("button", name="Approve", exact=True).press("Enter")
        page.wait_for_selector(".play")
        page.evaluate(_WATCH)
        pages.append(page)
    return pages


def _waits(pages: list[Page], game: Game) -> Iterator[float]:
    """Times the tap that asks each clue, which changes the asker's whole sheet."""
    racked = {tile for player in game.players for tile in player.tiles or ()}
    shown = {*racked, *game.centre, *(tile for event in game.events for tile in tiles_shown(event))}
    face_down = [tile for tile in game.deck.numbers if tile not in shown]
    for turn, tile in enumerate(face_down[:TAPS]):
        page = pages[turn % len(pages)]
        page.locator(f"[data-tile='{tile}']").press("Enter")
        drawn, question = page.locator(f"[data-key='pool {tile}']"), page.locator("#panel .main")
        held = page.get_by_role("heading", name="Waiting for another player")
        drawn.or_(held).wait_for()
        if held.count():
            witness = pages[(turn + 1) % len(pages)]
            witness.locator("main").get_by_text("Tap it too").wait_for()
            witness.locator(f"[data-tile='{tile}']").press("Enter")
        drawn.press("Enter")
        question.wait_for()
        page.wait_for_timeout(300)
        tapped = page.evaluate(_TAP)
        page.wait_for_timeout(700)
        updates = [page.evaluate("window.updated") for page in pages]
        if min(updates) < tapped:
            raise RuntimeError("a seat was not updated")
        yield (max(updates) - tapped) / 1000


def rows() -> Iterator[Row]:
    game = first_events(table_game(0, 4), 2)
    with TemporaryDirectory(dir=".") as folder, sync_playwright() as playwright:
        (path := Path(folder, "game.json")).write_text(dump_game(game))
        serve = [*PROGRAM, "serve", str(path), "--port", "0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                links = (re.search(r"http\S+", line) for line in server.stdout or ())
                link = next(filter(None, links))[0]
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
                waits = list(_waits(_seat(browser, link, game), game))
                browser.close()
            finally:
                server.terminate()
    yield at_most("a tap to four seats updated / the import", median(waits), import_seconds(), 0.2)
