import pytest

from tests.browser.phone import Phone, chromium
from tests.browser.serving import LiveServer


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def serve(tmp_path):
    """Starts a server, on a game's text if one is given."""
    servers = []

    def start(game=None):
        if game is not None:
            (tmp_path / "game.json").write_text(game, encoding="utf-8")
        servers.append(LiveServer(tmp_path / "game.json"))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def phone(browser):
    """Opens a link in a browser of its own. No phone may end with an error on its console."""
    phones = []

    def open_link(link, before=None, **options):
        size = {"viewport": {"width": 320, "height": 568}, "locale": "en"}
        context = browser.new_context(**{"has_touch": True, **size, **options})
        if before:
            context.add_init_script(before)
        phones.append(Phone(context, link))
        return phones[-1]

    yield open_link
    # Chromium itself reports each request made while the server was down.
    errors = [error for each in phones for error in each.errors if "net::ERR_" not in error]
    for each in phones:
        each.page.context.close()
    assert errors == []
