import os
import shutil

import pytest
from filelock import FileLock

from tests.app.hosting import Hosting
from tools.site.build import build


def need(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"this test of the phone app needs {' and '.join(missing)} on PATH")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built once a run: pytest-xdist's workers share the folder above their own."""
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
