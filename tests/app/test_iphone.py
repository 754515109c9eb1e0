"""The traps of iPhones and of hosts, in Chromium made to pass for an iPhone."""

import json
import shutil
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from gotfive_solver import load_game
from gotfive_solver._browser.links import fragment_of
from gotfive_solver._game.view import redacted
from tests.app.hosting import Hosting
from tests.app.iphone import INSTALLED, IPHONE, LOSE_THE_DATABASE, SHARE_SHEET
from tests.app.test_links import ARRIVALS
from tests.browser.looks import hidden_in_the_hand
from tests.browser.test_in_the_hand import NAMES, RULES
from tests.files import EXAMPLES
from tests.serving import COLOURS

_REFUSES_TO_PERSIST = "navigator.storage.persist = async () => false;"


@pytest.fixture
def iphone(handsets):
    return handsets(user_agent=IPHONE)


def test_the_installed_app_gives_files_to_the_share_sheet(hosting, iphone):
    iphone.context.add_init_script(INSTALLED + SHARE_SHEET + _REFUSES_TO_PERSIST)
    phone, downloads = iphone.open(hosting.address).open_example(), []
    phone.page.on("download", downloads.append)
    phone.more("Download the game file")
    phone.page.wait_for_function("() => shared.length === 1")
    assert len(json.loads(phone.page.evaluate("shared[0].files[0].text()"))["events"]) == 13

    phone.page.evaluate("refusal = 'NotAllowedError'")
    phone.touch(phone.my_games())
    phone.choose("Download the game file")
    phone.tap("Save...", "#app-file-ready")
    phone.page.wait_for_function("() => shared.length === 2")
    expect(phone.page.locator(".app-banner:visible")).to_have_count(0)
    assert downloads == []


def test_safari_warns_once_that_it_deletes_games(hosting, iphone):
    iphone.context.add_init_script(_REFUSES_TO_PERSIST)
    phone = iphone.open(hosting.address).up()
    warning = phone.page.locator("#app-at-risk")
    expect(warning).to_be_hidden()
    phone.open_example()
    expect(warning.get_by_text("Add to Home Screen")).to_be_visible()
    phone.tap("OK", "#app-at-risk")
    phone.page.reload()
    phone.up().draw(13)
    phone.until("at-risk", "ios")
    expect(warning).to_be_hidden()
    phone.my_games()
    expect(phone.panel.get_by_text("Add to Home Screen")).to_be_visible()


def test_a_lost_database_comes_back_with_the_last_tap(hosting, iphone):
    iphone.context.add_init_script(INSTALLED)
    phone = iphone.open(hosting.address).open_example()
    phone.page.workers[0].evaluate(LOSE_THE_DATABASE)
    with phone.page.expect_event("load"):
        phone.key(13).tap()
    phone.up().sees("13", "#last")
    expect(phone.screen).not_to_contain_text("NOT SAVED")
    phone.page.evaluate("localStorage.clear()")
    iphone.kill()
    phone = iphone.open(hosting.address).up()
    phone.sees("13", "#last")
    expect(phone.my_games()).to_have_count(1)


@pytest.mark.parametrize(
    ("agent", "script"),
    [
        (IPHONE, "delete window.DecompressionStream"),
        ("Mozilla/5.0 Firefox/113.0", "window.Worker = function () {}"),
        ("Mozilla/5.0 (Linux; Android 9) Chrome/111.0.0.0 Mobile Safari/537.36", ""),
    ],
    ids=["Safari 16.3", "Firefox 113", "Chrome 111"],
)
def test_an_old_browser_is_told_so_before_the_download(hosting, handsets, agent, script):
    handset = handsets(user_agent=agent)
    handset.context.add_init_script(script)
    phone = handset.open(hosting.address).until("python", "failed")
    expect(phone.page.locator("p:visible", has_text="too old")).to_contain_text("Safari 16.4")
    assert not [path for path in hosting.asked if "pyodide" in path]


def test_another_sites_service_worker_does_not_stop_ours(site, tmp_path, handset):
    shutil.copytree(site, tmp_path / "host" / "app")
    (tmp_path / "host" / "index.html").write_text('<link rel="icon" href="data:,">')
    (tmp_path / "host" / "other.js").write_text("onfetch = (e) => e.respondWith(fetch(e.request))")
    hosting = Hosting(tmp_path / "host", prefix="/")
    try:
        other = handset.open(hosting.address).page
        other.evaluate("navigator.serviceWorker.register('other.js')")
        other.evaluate("navigator.serviceWorker.ready")
        handset.open(f"{hosting.address}app/").kept()
    finally:
        hosting.stop()
    handset.open(f"{hosting.address}app/").up().sees("Help at the table")


def test_links_open_as_they_arrive(hosting, iphone):
    link = f"{hosting.address}#{fragment_of(redacted(load_game(EXAMPLES / 'state.json')))}"
    phone = iphone.open(link.replace("=", "%3D") + "?fbclid=IwAR0").up()
    phone.sees("Ana, Ben, Chloé", "#panel")
    for arrival in ARRIVALS.values():
        for pasted, words in ((link, "Ana, Ben, Chloé"), (link[:-9], "cut short")):
            phone.close()
            phone.more("Open a link")
            phone.panel.locator("input").fill(arrival(pasted))
            phone.choose("Open it")
            phone.sees(words, "#panel")


def test_python_is_told_that_an_ipad_has_a_touch_screen(hosting, handset):
    """An iPad calls itself a Mac, and Pyodide has only this to know it by."""
    handset.context.add_init_script(
        "Object.defineProperty(navigator, 'maxTouchPoints', { value: 7 })"
    )
    (worker,) = handset.open(hosting.address).up().page.workers
    assert worker.evaluate("navigator.maxTouchPoints") == 7


def test_the_apps_own_panels_fit_in_the_hand(hosting, handsets):
    found = []
    for locale in ("en", "fr"):
        handset = handsets(user_agent=IPHONE, locale=locale, reduced_motion="reduce")
        phone = handset.open(hosting.address).up()
        found += hidden_in_the_hand(phone, f"app-{locale}-first")
        phone.send("new", mode="solo", names=NAMES, **RULES)
        phone.send("colours", colours=COLOURS)
        phone.send("start")
        link = fragment_of(redacted(load_game(EXAMPLES / "state.json")))
        links = (
            f"link?link={quote(hosting.address + '#' + end)}" for end in (link, "day=2026-01-01")
        )
        for number, panel in enumerate(["home", "menu", "share", "paste", *links, "games"]):
            phone.visit(panel)
            phone.settle()
            found += hidden_in_the_hand(phone, f"app-{locale}-{number}")
        phone.page.locator(".app-game").press("Enter")
        expect(phone.panel.locator(".app-game")).to_have_count(0)
        found += hidden_in_the_hand(phone, f"app-{locale}-game")
    assert not found, "\n".join(found)
