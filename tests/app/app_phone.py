"""The app in Chromium, with a profile on disk that outlasts the browser."""

import json
import os
import signal
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.browser.phone import Phone
from tests.files import EXAMPLES
from tools.chromium import CHROMIUM, QUIET

_SLOW = 90_000  # Python takes long to start on a busy machine.


class AppPhone(Phone):
    def until(self, state, value):
        """The app's script says how things stand in attributes of the document."""
        expect(self.page.locator("html")).to_have_attribute(f"data-{state}", value, timeout=_SLOW)
        return self

    def up(self):
        return self.until("python", "up")

    def kept(self):
        return self.until("offline", "current")

    def open_example(self):
        self.up().open_file((EXAMPLES / "state.json").read_bytes())
        self.sees("9 hands left")
        return self

    def downloaded(self, tap):
        with self.page.expect_download() as download:
            tap()
        return json.loads(download.value.path().read_text(encoding="utf-8"))

    def my_games(self):
        self.more("My games")
        self.sees("My games", "#panel-title")
        return self.panel.locator(".app-game")


class Handset:
    def __init__(self, engine, profile, **options):
        self._engine, self.profile, self._options = engine, profile, options
        self._context = None
        self.tabs, self.requests = [], []

    @property
    def context(self):
        if self._context is None:
            options = {"viewport": {"width": 320, "height": 568}, "locale": "en", **self._options}
            self._context = self._engine.launch_persistent_context(
                self.profile,
                executable_path=CHROMIUM,
                args=QUIET,
                has_touch=True,
                **options,
            )
            self._context.on("request", lambda request: self.requests.append(request.url))
        return self._context

    @property
    def errors(self):
        return [error for tab in self.tabs for error in tab.errors]

    def open(self, address, kind=AppPhone):
        self.tabs.append(kind(self.context, address))
        return self.tabs[-1]

    def kill(self):
        """Every process of this browser at once, as a phone does, with no time to write."""
        session = self.context.browser.new_browser_cdp_session()
        for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
            with suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)
        self.close()

    def close(self):
        context, self._context = self._context, None
        with suppress(Error):
            if context:
                context.close()
