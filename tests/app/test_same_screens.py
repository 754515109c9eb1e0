"""The same taps give the same screens in the app as under `serve`."""

from playwright.sync_api import expect

from tests.app.app_phone import AppPhone
from tests.browser import solo_game
from tests.browser.serving import LiveServer

# Left out: what the app adds, and the one entry that only a server has.
_SCREEN = """() => ["screen", "panel-body"].map((id) => {
  const copy = document.getElementById(id).cloneNode(true);
  copy.querySelectorAll("[data-host], [data-open=seats]").forEach((part) => part.remove());
  return copy.innerHTML.replace(/\\s+/g, " ");
})"""


class Recording(AppPhone):
    screens = None

    def touch(self, target):
        super().touch(target)
        if self.screens is not None:
            expect(self.page.locator(".review > .quiet:only-child")).to_have_count(0)
            self.screens.append(self.page.evaluate(_SCREEN))


def screens_of(phone, way):
    phone.new_game(way, ["Ana", "Ben"])
    phone.screens = []
    for stage in solo_game.STAGES:
        stage(phone)
    phone.more("Rules")
    return phone.screens


def test_a_whole_game(hosting, handsets, tmp_path):
    server, guest = LiveServer(tmp_path / "game.json"), handsets()
    try:
        served = screens_of(guest.open(server.link, Recording), "Just me")
        guest.close()
    finally:
        server.stop()
    # Otherwise "Ready to use offline" may appear on any screen of the game.
    ready = handsets().open(hosting.address, Recording).up().kept()
    in_the_app = screens_of(ready, "Help at the table")
    assert len(set(map(tuple, served))) > 30
    for here, there in zip(in_the_app, served, strict=True):
        assert here == there
