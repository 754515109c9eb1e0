"""The manual beside the app, as `make site` builds them."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.app.conftest import need
from tests.files import ROOT


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    need("node", "npm")
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "tools.site", "--out", folder], cwd=ROOT, check=True)
    return folder


def follow(phone, words):
    with phone.page.context.expect_page() as opened:
        phone.touch(phone.screen.get_by_role("link", name=words))
    return opened.value


def test_the_app_leads_to_the_manual_and_back(hosting, handset):
    phone = handset.open(hosting.address).up().kept()
    assert not [path for path in hosting.asked if "manual" in path]

    manual = follow(phone, "Read the manual")
    expect(manual.locator("h1")).to_contain_text("gotfive-solver")
    assert manual.evaluate("navigator.serviceWorker.controller !== null")
    manual.locator(".md-header__button[for=__search]").tap()
    manual.get_by_role("textbox", name="Search").press_sequentially("bleed")
    manual.locator(".md-search-result__link[href*='guides/printing.html']").first.tap()
    expect(manual.locator("h1")).to_contain_text("Printing")
    manual.get_by_role("link", name="Open the app").tap()
    expect(manual).to_have_url(hosting.address)
    assert all(address.startswith(hosting.address) for address in handset.requests)


def test_in_french_it_leads_to_the_quick_start(hosting, handsets):
    phone = handsets(locale="fr").open(hosting.address).up()
    manual = follow(phone, "Lire le démarrage rapide")
    expect(manual.locator("h1")).to_contain_text("Démarrage rapide")
