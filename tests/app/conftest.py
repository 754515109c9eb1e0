import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from tests.app.app_phone import Handset
from tests.app.hosting import Hosting
from tests.browser.phone import chromium
from tools.site.build import build


def need(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"this test of the phone app needs {' and '.join(missing)} on PATH")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built once a run: pytest-xdist's workers share the folder above their own.

    With SITE set to a folder that is already built, that one is used.
    """
    if built := os.environ.get("SITE"):
        return Path(built)
    need("node", "npm")
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "site"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            build(folder)
    return folder


@pytest.fixture
def hosting(site):
    hosting = Hosting(site)
    yield hosting
    hosting.stop()


@pytest.fixture(scope="module")
def engine():
    with chromium() as browser:
        browser.close()
        yield browser.browser_type


@pytest.fixture
def handsets(engine, tmp_path):
    """Makes phones. None may end with an error on its console."""
    made = []

    def make(**options):
        made.append(Handset(engine, tmp_path / f"profile-{len(made)}", **options))
        return made[-1]

    yield make
    for handset in made:
        handset.close()
    assert [error for handset in made for error in handset.errors] == []


@pytest.fixture
def handset(handsets):
    return handsets()
