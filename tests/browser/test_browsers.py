"""Tabs, blocked storage, old browsers and lost networks."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import Phone
from tests.files import EXAMPLES

NO_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError"); },
});"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def server(serve):
    return serve((EXAMPLES / "state.json").read_text())


def test_two_tabs_both_hear_the_news_and_a_hidden_one_does_not_poll(server, phone):
    spy = """const sent = fetch; window.asked = [];
    fetch = (url, options) => (asked.push(options.cache), sent(url, options));"""
    one = phone(server.link, before=spy)
    one.sees("9 hands left")
    other = Phone(one.page.context, server.link)
    other.draw(13)
    one.sees("draws 13")
    one.page.evaluate(HIDE, True)
    assert set(one.page.evaluate("asked.splice(0)")) == {"no-store"}
    other.draw(14)
    assert one.page.evaluate("asked") == []
    expect(one.page.locator("#stale")).to_be_hidden()
    one.page.evaluate(HIDE, False)
    one.sees("draws 14")


def test_a_seat_outlasts_a_reload_with_storage_blocked(server, phone):
    ana = phone(server.invitation, before=NO_STORAGE)
    ana.tap("Continue here")
    ana.page.reload()
    ana.draw(13)
    ana.more("Français")
    ana.sees("pioche 13")


def test_it_works_without_what_came_after_the_oldest_browsers(server, phone):
    gone = "delete AbortSignal.timeout; delete HTMLFormElement.prototype.requestSubmit;"
    ana = phone(server.link, before=gone)
    ana.more("Set-up")
    ana.tap("Change", "#panel section[aria-label='Ana']")
    ana.colours("pink", "orange", "green", "blue")
    ana.sees("Who starts?", "#panel")


def test_an_older_browser_is_told_so(server, phone):
    ana = phone(server.link, before="delete window.HTMLDialogElement;")
    expect(ana.page.locator("#too-old")).to_be_visible()
    expect(ana.screen).to_be_hidden()


def test_a_seat_moves_to_another_browser_by_its_link(server, phone):
    scanner = phone(server.invitation, permissions=["clipboard-read", "clipboard-write"])
    scanner.tap("Continue here")
    scanner.more("Use another device")
    scanner.choose("Move to another browser")
    scanner.choose("Copy the link")
    scanner.sees("Copied", "#panel")
    phone(scanner.page.evaluate("navigator.clipboard.readText()")).draw(13)
    scanner.sees("is open on another device")


def test_a_phone_that_loses_the_network_says_so_and_catches_up(server, phone):
    ana = phone(server.link)
    ana.sees("9 hands left")
    ana.page.context.set_offline(True)
    expect(ana.page.locator("#stale")).to_be_visible()
    ana.touch(ana.key(14))
    ana.sees("That tap got no answer", "#toast")
    ana.page.context.set_offline(False)
    expect(ana.page.locator("#stale")).to_be_hidden()
    ana.draw(13)
    expect(phone(server.address).page.locator("#no-link")).to_be_visible()
