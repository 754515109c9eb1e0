"""A week of daily puzzles in the app, with a gap, a flight, and a restart each day."""

import json
from datetime import datetime

from playwright.sync_api import expect

from tests.app.app_phone import Handset
from tests.app.days import solution
from tests.app.iphone import SHARE_SHEET
from tests.browser.looks import faults


def solve(phone, day):
    phone.tap("Guess")
    phone.pick(solution(day))
    phone.touch(phone.panel.locator(".submit .main"))
    phone.sees("Solved!")


def figures(phone):
    """The streak, the best streak and the days solved."""
    return phone.screen.locator(".tally").last.locator("dd").all_inner_texts()[:3]


def test_a_streak(hosting, engine, tmp_path):
    handsets = []

    def next_morning(utc, zone="Europe/Paris"):
        if handsets:
            handsets[-1].kill()
        handsets.append(Handset(engine, tmp_path / "profile", timezone_id=zone))
        handsets[-1].context.add_init_script(SHARE_SHEET)
        time = datetime.fromisoformat(f"2026-12-{utc}Z").timestamp() * 1000
        handsets[-1].context.add_init_script(f"Date.now = () => {time}")
        return handsets[-1].open(hosting.address).up()

    try:
        phone = next_morning("21T08:00")
        phone.sees("Unofficial")
        phone.tap("A puzzle", exact=False)
        phone.choose("Today's puzzle", exact=False)
        phone.sees("Daily #355 · easy")
        first, second, *others = solution(21)
        phone.touch(phone.key(second))
        phone.tap("Undo", exact=False)
        phone.option("Favourite", "#screen")
        phone.touch(phone.key(first))
        phone.tap("Hint")
        phone.choose("Tell me more")
        phone.kept()

        phone = next_morning("21T09:00")
        expect(phone.screen.locator(".favourite")).to_have_text(str(first))
        assert faults(phone, "daily") == []
        phone.tap("Guess")
        phone.pick([second, *others])
        phone.touch(phone.panel.locator(".submit .main"))
        phone.tap("Share the result")
        assert "1 hint  ❌ 0 wrong guesses\n🔥 1 day" in phone.page.evaluate("shared[0].text")

        # It is still the 21st in Paris.
        phone = next_morning("21T20:00", "Pacific/Auckland")
        phone.tap("Today's puzzle", exact=False)
        phone.sees("22 December")
        solve(phone, 22)
        assert figures(phone) == ["2", "2", "2"]

        phone = next_morning("22T08:00", "Pacific/Honolulu")
        assert figures(phone) == ["2", "2", "2"]

        phone = next_morning("24T08:00")
        assert figures(phone) == ["0", "2", "2"]
        assert faults(phone, "solved") == []
        phone.tap("Past days")
        expect(phone.button("25 December, not out yet", "#panel")).to_be_disabled()
        assert faults(phone, "calendar") == []
        phone.choose("23 December, not played")
        solve(phone, 23)
        phone.tap("Today's puzzle", exact=False)
        solve(phone, 24)
        assert figures(phone) == ["1", "2", "4"]

        expect(phone.my_games()).to_have_count(4)
        backup = phone.downloaded(lambda: phone.choose("Download a backup"))
        assert [day["is_on_time"] for day in backup["puzzles"]] == [True, True, False, True]
        backup["puzzles"][2]["is_on_time"] = True
        file = {"name": "b.json", "mimeType": "text/plain", "buffer": json.dumps(backup).encode()}
        phone.page.set_input_files("[data-upload]", file)
        phone.sees("Daily puzzles added: 1", "body")
        assert figures(phone) == ["4", "4", "4"]
    finally:
        handsets[-1].close()
    assert [error for handset in handsets for error in handset.errors] == []
