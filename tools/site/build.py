"""Puts the site together. Each folder is named after its contents, so releases can't mix."""

from __future__ import annotations

import base64
import hashlib
import io
import json
import shutil
from collections.abc import Mapping, Sequence
from importlib import resources
from pathlib import Path
from zipfile import ZipFile

import gotfive_solver
from gotfive_solver._browser.host import AppHost
from gotfive_solver._page.host import Host
from gotfive_solver._page.screens import shell
from gotfive_solver._text.languages import language_codes, named_language
from tools.site.downloads import BuildFailed, Downloads, check_iphone_guard, fetch
from tools.site.icons import GREEN, icon
from tools.site.manual import manual_files
from tools.site.packs import LIBRARY, licences, make_packs

PACKAGE = Path(gotfive_solver.__file__).parent
SERVICE_WORKER = "service-worker.js"
_MANIFEST_ICONS = (192, 512)
_APPLE_ICON = 180
# The worker's own scripts, and those that are not modules.
_NOT_PRELOADED = ("worker.js", "runtime.js", "old-browser.js", "too-old-for-app.js", "text-size.js")

Files = dict[str, bytes]


class ShellHost(AppHost):
    """Renders only the empty document, and so has no storage."""

    def __init__(self, static_url: str = "", preloaded: Sequence[str] = ()) -> None:
        self.static_url, self.preloaded = static_url, preloaded


def build(out: Path, package: Path = PACKAGE, *, with_manual: bool = False) -> None:
    """The app links to the manual, so only a test or a benchmark may leave the manual out."""
    if out.exists() and any(out.iterdir()) and not (out / SERVICE_WORKER).exists():
        raise BuildFailed(f"{out} holds something other than an earlier build")
    downloads = fetch()
    check_iphone_guard(downloads.pyodide)
    # The service worker lists only the app's files, so a phone never downloads the manual unasked.
    files = _site(package, downloads) | (manual_files() if with_manual else {})
    shutil.rmtree(out, ignore_errors=True)
    for name, data in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(data)


def _site(package: Path, downloads: Downloads) -> Files:
    python, release = _python(package, downloads)
    folders = (
        Path(str(resources.files(package)), "static")
        for package in (Host.package, ShellHost.package)
    )
    scripts = {path.name: path.read_bytes() for at in folders for path in sorted(at.glob("*.*"))}
    release |= {"name": _digest(python | scripts), "languages": language_codes()}
    scripts["release.js"] = f"export default {json.dumps(release)};\n".encode()
    folder, scripts_in_folder = _in_folder("scripts", scripts)
    preloaded = [name for name in scripts if name.endswith(".js") and name not in _NOT_PRELOADED]
    files = python | scripts_in_folder | _shells(ShellHost(f"{folder}/", preloaded)) | _manifest()
    files["licences.txt"] = licences(downloads).encode()
    return {SERVICE_WORKER: _service_worker(package, files), **files}


def _python(package: Path, downloads: Downloads) -> tuple[Files, dict[str, object]]:
    """The files that the worker loads, and what it must know of them."""

    def original(name: str) -> bytes:
        return (downloads.pyodide / name).read_bytes()

    # Pyodide insists on a zip of the standard library, which is in the archives instead.
    ZipFile(empty_zip := io.BytesIO(), "w").close()
    folder, files = _in_folder(
        "pyodide",
        {
            # Not every host knows that .mjs is JavaScript.
            "pyodide.js": original("pyodide.mjs"),
            "pyodide.asm.js": original("pyodide.asm.mjs"),
            "pyodide.asm.wasm": original("pyodide.asm.wasm"),
            "empty.zip": empty_zip.getvalue(),
        },
    )
    paths = {"wasm": f"{folder}/pyodide.asm.wasm"}
    for name, pack in make_packs(package, downloads)._asdict().items():
        # Not .gz, which some hosts would unpack on the way.
        _, placed = _in_folder(name, {"python.pack": pack})
        (paths[name],) = placed
        files |= placed
    lock = {"info": json.loads(original("pyodide-lock.json"))["info"], "packages": {}}
    sized = {name: {"path": path, "size": len(files[path])} for name, path in paths.items()}
    return files, {"pyodide": folder, "library": f"/{LIBRARY}", "lock": lock, **sized}


def _shells(host: ShellHost) -> Files:
    return {
        f"{'index' if code == 'en' else code}.html": shell(host, named_language(code)).encode()
        for code in language_codes()
    }


def _manifest() -> Files:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in _MANIFEST_ICONS
        for use in ("any", "maskable")
    ]
    manifest = {
        "name": "Got Five! assistant",
        "short_name": "Got Five!",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": GREEN,
        "theme_color": GREEN,
        "icons": icons,
    }
    images = {f"icon-{size}.png": icon(size) for size in (_APPLE_ICON, *_MANIFEST_ICONS)}
    return {"manifest.webmanifest": json.dumps(manifest, indent=2).encode(), **images}


def _service_worker(package: Path, files: Files) -> bytes:
    hashes = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
        for name, data in sorted(files.items())
    }
    release = json.dumps({"name": _digest(files), "files": hashes}, indent=2)
    source = (package / "_browser" / "service_worker.js").read_bytes()
    return f"const RELEASE = {release};\n\n".encode() + source


def _in_folder(kind: str, files: Files) -> tuple[str, Files]:
    folder = f"{kind}-{_digest(files)}"
    return folder, {f"{folder}/{name}": data for name, data in files.items()}


def _digest(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(f"{name} {len(data)} ".encode() + data)
    return digest.hexdigest()[:12]
