"""A daily puzzle's time in the app, by a clock that moves only when the test says so."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.app.iphone import SHARE_SHEET
from tests.app.test_streak import figures, solve

_FAKE_CLOCK = """
  localStorage.fakeTime ??= START;
  Date.now = () => Number(localStorage.fakeTime);
  let isHidden = false;
  Object.defineProperty(document, "hidden", { get: () => isHidden });
  window.wait = (seconds, hidden) => {
    isHidden = hidden;
    document.dispatchEvent(new Event("visibilitychange"));
    localStorage.fakeTime = Date.now() + seconds * 1000;
    isHidden = false;
    document.dispatchEvent(new Event("visibilitychange"));
  };
"""


@pytest.fixture
def begin(hosting, handsets):
    def at(time):
        handset = handsets(timezone_id="UTC")
        start = datetime.fromisoformat(f"2026-12-21T{time}Z").timestamp() * 1000
        handset.context.add_init_script(SHARE_SHEET + _FAKE_CLOCK.replace("START", str(start)))
        phone = handset.open(hosting.address).up()
        phone.tap("Today's puzzle", exact=False)
        phone.sees("Daily #355")
        return phone

    return at


def _wait(phone, minutes, is_hidden=False):
    phone.page.evaluate("([seconds, hidden]) => wait(seconds, hidden)", [minutes * 60, is_hidden])


def _restart(phone):
    phone.page.reload()
    phone.up()


def _shared(phone):
    phone.tap("Share the result")
    return phone.page.evaluate("shared[0].text").splitlines()


def test_only_the_time_on_screen_counts_and_a_restart_keeps_it(begin, hosting):
    phone = begin("09:00")
    clock = phone.screen.locator("time")
    expect(clock).to_be_hidden()
    phone.tap("Show or hide the clock")
    _wait(phone, 4)
    _restart(phone)
    expect(clock).to_have_text("4:00")
    _wait(phone, 5, is_hidden=True)
    _wait(phone, 12)
    expect(clock).to_have_text("16:00")
    for _ in range(2):
        phone.tap("Hint")
        phone.close()
        _restart(phone)
    phone.send("new", mode="puzzle", difficulty="easy", seed=1)
    _wait(phone, 7)
    phone.home()
    phone.choose("Today's puzzle", exact=False)
    _wait(phone, 0.5)
    solve(phone, 21)
    assert _shared(phone)[1:] == [
        "🟩🟩🟩🟩🟨",
        "⏱ 16:30  💡 1 hint  ❌ 0 wrong guesses",
        "🔥 1 day in a row",
        f"{hosting.address}#day=2026-12-21",
    ]


def test_midnight_is_announced_and_a_restart_after_it_keeps_the_streak(begin):
    phone = begin("23:55")
    _wait(phone, 6)
    phone.sees("A new daily puzzle is out")
    _restart(phone)
    solve(phone, 21)
    assert figures(phone) == ["1", "1", "1"]
    phone.home()
    phone.sees("It is waiting for you. 1 day in a row.", "#panel")


def test_showing_all_that_could_go_asks_first_and_counts_as_shown(begin):
    phone = begin("09:00")
    for reply in ("Cancel", "Show it"):
        phone.tap("Check")
        if reply == "Cancel":
            phone.choose("Check")
        phone.choose("Show all that could go")
        phone.sees("will then not count for your streak", "#panel")
        phone.choose(reply)
    phone.sees("Cross off 1, 3, 4", "#panel")
    phone.close()
    solve(phone, 21)
    assert figures(phone) == ["0", "0", "0"]
    assert "👀 with the solution shown" in _shared(phone)
