"""Nothing is lost to a discarded tab, a second tab, or storage that fails."""

import json
import re

from playwright.sync_api import expect

# Holds Python back until the test lets it start.
_HOLD = """{
  const post = Worker.prototype.postMessage, held = [];
  Worker.prototype.postMessage = function (message) { held.push([this, message]); };
  window.release = () => {
    Worker.prototype.postMessage = post;
    for (const [worker, message] of held) worker.postMessage(message);
  };
}"""
_SPY = """{
  window.asked = [];
  navigator.storage.persist = async () => asked.push("persist");
  navigator.wakeLock.request = async () => {
    asked.push("awake");
    return { released: false, async release() { this.released = asked.push("asleep"); } };
  };
}"""


def last_tiles(game, count):
    return [event["tile"] for event in game["events"][-count:]]


def test_the_last_screen_takes_taps_before_python_is_up(hosting, handset):
    handset.open(hosting.address).open_example().kept().page.close()
    handset.context.add_init_script(_HOLD)
    phone = handset.open(hosting.address)
    phone.sees("9 hands left")
    for tile in (13, 9):
        phone.key(tile).tap()
    phone.sees("Starting", "#app-start")
    assert "13" not in phone.screen.locator("#last").inner_text()
    phone.page.evaluate("release()")
    phone.up().settle()
    game = phone.downloaded(lambda: phone.more("Download the game file"))
    assert last_tiles(game, 2) == [13, 9]


def test_two_tabs_follow_each_other(hosting, handset):
    one = handset.open(hosting.address).open_example()
    other = handset.open(hosting.address).up()
    one.draw(13)
    other.sees("draws 13", "#last")
    other.draw(9)
    one.sees("draws 9", "#last")
    assert last_tiles(one.downloaded(lambda: one.more("Download the game file")), 2) == [13, 9]

    other.touch(other.my_games())
    other.choose("Delete")
    other.sees("Delete this game?", "#panel")
    other.choose("Delete")
    for tab in (one, other):
        tab.sees("Help at the table")


def test_the_list_resumes_and_exports(hosting, handset):
    handset.context.add_init_script(_SPY)
    phone = handset.open(hosting.address).open_example()
    phone.more("Rematch")
    phone.sees("Set-up")
    phone.page.wait_for_function("() => asked.length === 3")
    assert sorted(phone.page.evaluate("asked")) == ["asleep", "awake", "persist"]

    games = phone.my_games()
    expect(games).to_contain_text(["0 moves", "13 moves"])
    expect(games.last).to_contain_text(re.compile(r"\d+(st)? [A-Z][a-z]+ 20\d\d, \d\d:\d\d"))
    phone.touch(games.last)
    assert len(phone.downloaded(lambda: phone.choose("Download the game file"))["events"]) == 13
    phone.choose("Resume")
    phone.sees("9 hands left")
    phone.page.reload()
    phone.up().sees("9 hands left")


def test_full_storage(hosting, handset):
    session = handset.context.new_cdp_session(handset.context.new_page())
    origin = {"origin": hosting.address.removesuffix(hosting.prefix)}
    session.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
    phone = handset.open(hosting.address).up()
    phone.sees("could not be kept for use offline", "#app-not-kept")
    phone.tap("Later", "#app-not-kept")
    phone.open_example().sees("NOT SAVED: this browser's storage is full")
    phone.draw(13)
    assert last_tiles(phone.downloaded(lambda: phone.tap("Download")), 1) == [13]

    session.send("Storage.overrideQuotaForOrigin", origin)
    phone.draw(9)
    expect(phone.screen).not_to_contain_text("NOT SAVED")
    handset.kill()
    handset.open(hosting.address).up().kept().sees("draws 9", "#last")


def test_blocked_storage(hosting, handset):
    (handset.profile / "Default").mkdir(parents=True)
    settings = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (handset.profile / "Default" / "Preferences").write_text(json.dumps(settings))
    phone = handset.open(hosting.address).up()
    expect(phone.screen.get_by_text("needs the network to start")).to_be_visible(timeout=60_000)
    phone.open_example().sees("NOT SAVED: this browser's storage is blocked")
    phone.draw(13)

    asked = []
    phone.page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    phone.more("Français")
    assert asked == ["A game is NOT SAVED, and this would lose it. Go on?"]
    phone.close()
    assert last_tiles(phone.downloaded(lambda: phone.tap("Download")), 1) == [13]
