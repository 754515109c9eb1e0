"""The site as files."""

import base64
import hashlib
import json
import re
import shutil
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.app.conftest import need
from tools.site.build import SERVICE_WORKER, build
from tools.site.downloads import HERE, BuildFailed, Downloads, fetch
from tools.site.manual import MANUAL


def test_the_service_worker_lists_every_file_by_its_hash(site):
    listing = re.match(r"const RELEASE = (.*?);", (site / SERVICE_WORKER).read_text(), re.S)
    hashes = {
        file.relative_to(site).as_posix(): hashlib.sha256(file.read_bytes()).digest()
        for file in site.rglob("*.*")
        if file.name != SERVICE_WORKER and not file.is_relative_to(site / MANUAL)
    }
    expected = {name: f"sha256-{base64.b64encode(hash).decode()}" for name, hash in hashes.items()}
    assert json.loads(listing[1])["files"] == expected


@pytest.mark.parametrize(
    ("pins", "pattern", "complaint"),
    [
        ("package-lock.json", r"(?<=sha512-)....", "EINTEGRITY"),
        ("wheels.txt", r"(?<=sha256:)....", "DO NOT MATCH"),
    ],
)
def test_a_download_with_another_hash_stops_the_build(tmp_path, pins, pattern, complaint):
    need("node", "npm")
    copy = shutil.copytree(HERE, tmp_path / "pins")
    (copy / pins).write_text(re.sub(pattern, "0000", (HERE / pins).read_text(), count=1))
    with pytest.raises(BuildFailed, match=complaint):
        fetch(copy, tmp_path / "cache")
    assert not [kept for kept in (tmp_path / "cache").iterdir() if kept.is_dir()]


@pytest.mark.parametrize("script", ["pyodide.asm.mjs", "pyodide.mjs"])
def test_a_pyodide_that_would_crash_ios_18_stops_the_build(tmp_path, monkeypatch, script):
    need("node", "npm")
    changed = Downloads(tmp_path)
    shutil.copytree(fetch().pyodide, changed.pyodide)
    code = (changed.pyodide / script).read_text(encoding="utf-8")
    (changed.pyodide / script).write_text(code.replace("iPad|iPhone|iPod", "x"), encoding="utf-8")
    monkeypatch.setattr("tools.site.build.fetch", lambda: changed)
    with pytest.raises(BuildFailed, match=f"{script} .* iOS 18"):
        build(tmp_path / "site")


def test_a_folder_of_other_things_is_not_replaced(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(BuildFailed, match="something other"):
        build(tmp_path)
    assert (tmp_path / "thesis.txt").read_text() == "mine"


def test_only_the_sites_files_are_served(hosting, site):
    opener = build_opener(ProxyHandler({}))
    assert opener.open(hosting.address).read() == (site / "index.html").read_bytes()
    with pytest.raises(HTTPError, match="404"):
        opener.open(f"{hosting.address}../{site.name}/index.html")
