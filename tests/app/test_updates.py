"""From one build to the next."""

import shutil

from playwright.sync_api import expect

from tests.app.test_streak import figures, solve
from tools.site.build import PACKAGE, build

NEWS = "Made by the next release"


def next_release(folder):
    package = shutil.copytree(PACKAGE, folder / PACKAGE.name)
    with (package / "_browser" / "templates" / "host" / "menu.html").open("a") as menu:
        menu.write(f"<p>{NEWS}</p>")
    build(folder / "site", package)
    return folder / "site"


def is_new(phone):
    phone.touch(phone.screen.locator("[data-open=menu]"))
    phone.sees("My games", "#panel")
    menu = phone.panel.inner_text()
    phone.close()
    return NEWS in menu


def test_a_release_waits_for_the_player_and_keeps_games_and_streak(hosting, handset, tmp_path):
    handset.context.add_init_script("Date.now = () => Date.UTC(2026, 11, 21, 12)")
    phone = handset.open(f"{hosting.address}#day=2026-12-21").up()
    phone.choose("Open it")
    solve(phone, 21)
    phone.open_example().kept()
    phone.draw(13)
    hosting.folder = next_release(tmp_path)

    # Half of a release is never offered.
    hosting.withheld = "first-"
    phone.page.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((done) => (installing ? (installing.onstatechange = done) : done()));
    }""")
    phone.page.reload()
    assert not is_new(phone.up().kept())

    hosting.withheld, hosting.asked = None, []
    handset.close()
    phone = handset.open(hosting.address).until("offline", "outdated").up()
    assert not [path for path in hosting.asked if "/pyodide-" in path or "/later-" in path]
    phone.tap("Later", "#app-update")

    hosting.stop()
    handset.close()
    phone, other = (handset.open(hosting.address).up() for _ in range(2))
    phone.tap("Later", "#app-update")
    assert not is_new(phone)
    phone.page.reload()
    with other.page.expect_navigation(), phone.page.expect_navigation():
        phone.button("Update", "#app-update").tap()
    for tab in (phone, other):
        tab.up().kept().sees("Ben draws 13", "#last")
        expect(tab.page.locator("#app-update")).to_be_hidden()
        assert is_new(tab)
    expect(phone.my_games()).to_have_count(2)
    phone.touch(phone.panel.locator(".app-game").last)
    phone.choose("Review")
    assert figures(phone)[1:] == ["1", "1"]
    names = phone.page.evaluate("caches.keys()")
    assert len([name for name in names if "release" in name]) == 1
