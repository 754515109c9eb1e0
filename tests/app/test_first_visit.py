"""Arriving: by a link, on a bad connection, in a browser that can't run it."""

import pytest
from playwright.sync_api import expect

from gotfive_solver import load_game
from gotfive_solver._browser.links import fragment_of
from gotfive_solver._game.view import redacted
from tests.files import EXAMPLES


def forget_missing_files(phone):
    """The browser itself reports each file that the test withheld."""
    phone.errors[:] = [error for error in phone.errors if "404" not in error]


def test_it_can_be_installed(hosting, handset):
    phone = handset.open(hosting.address).kept()
    session = handset.context.new_cdp_session(phone.page)
    assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    manifest = session.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], hosting.address)
    assert phone.page.locator("#app-progress").evaluate("bar => bar.value") == 1


def test_a_link_asks_before_it_opens(hosting, handsets):
    sharer = handsets().open(hosting.address).open_example()
    sharer.more("Share a link")
    expect(sharer.panel.locator(".app-code svg")).to_be_visible()
    link = sharer.panel.locator("input").input_value()
    sharer.close()
    sharer.draw(13)

    for _ in range(2):
        sharer.page.goto(link)
        sharer.sees("The game in hand stays in My games", "#panel")
        sharer.close()
        sharer.sees("draws 13", "#last")
    sharer.page.goto(link[:-9])
    sharer.sees("damaged or cut short", "#panel")

    friend = handsets(locale="fr-FR").open(link).up()
    friend.sees("Une partie partagée", "#panel")
    friend.choose("L'ouvrir")
    friend.sees("9 mains possibles")
    friend.page.reload()
    friend.up().more("Ouvrir un lien")
    friend.panel.locator("input").fill(f" {link} ")
    friend.choose("L'ouvrir")
    friend.sees("Ana, Ben, Chloé", "#panel")


@pytest.mark.parametrize("missing", [".wasm", "first-", "pyodide.asm.js", "runtime.js"])
def test_a_failed_download_can_be_tried_again(hosting, handset, missing):
    hosting.withheld = missing
    phone = handset.open(hosting.address).until("python", "failed")
    expect(phone.page.locator("#app-failure p:visible")).to_contain_text("could not be downloaded")
    hosting.withheld = None
    phone.button("Try again", "#app-failure").tap()
    phone.up().sees("Help at the table")
    forget_missing_files(phone)


def test_the_later_libraries_are_not_needed_for_a_game_and_are_waited_for(hosting, handset):
    hosting.withheld = "later-"
    link = fragment_of(redacted(load_game(EXAMPLES / "state.json")))
    phone = handset.open(f"{hosting.address}#{link}").until("offline", "lost")
    phone.choose("Open it")
    phone.tap("Later", "#app-not-kept")
    phone.draw(13)
    phone.tap("Advice")
    phone.sees("could not be downloaded", "#toast")
    hosting.withheld = None
    phone.tap("Advice")
    phone.sees("%", "#panel")
    forget_missing_files(phone)


def test_news_waits_for_a_panel_to_close_and_so_moves_none_of_its_buttons(hosting, handset):
    link = fragment_of(redacted(load_game(EXAMPLES / "state.json")))
    phone = handset.open(f"{hosting.address}#{link}").kept()
    phone.sees("Open it", "#panel")
    assert phone.panel.locator("#panel-toast").text_content() == ""
    phone.close()
    phone.sees("Ready to use offline")


def test_no_webassembly(hosting, handset):
    handset.context.add_init_script("delete window.WebAssembly")
    phone = handset.open(hosting.address).until("python", "failed")
    expect(phone.page.locator("#app-failure p:visible")).to_contain_text("needs WebAssembly")
    expect(phone.button("Try again", "#app-failure")).to_be_visible()


def test_the_guided_game_is_offered_first_until_one_has_played(hosting, handsets):
    newcomer = handsets().open(hosting.address).up()
    newcomer.touch(newcomer.screen.locator(".choice.first"))
    for _ in range(7):
        newcomer.touch(newcomer.screen.locator(":is([data-next], .dock button):enabled"))
    newcomer.choose("Where does 47", exact=False)
    newcomer.touch(newcomer.screen.locator("[data-next]"))
    newcomer.tap("Play on")
    newcomer.sees("The bot drew 9, and asked with 38.")
    newcomer.page.reload()
    newcomer.up().home()
    newcomer.sees("Learn to play", "#panel .choices > .plain")
    newcomer.choose("My games", exact=False)
    newcomer.sees("Learn to play", ".app-game")
