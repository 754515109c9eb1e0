"""Python's files as two archives: what the first screen and a tap import, and all the rest."""

from __future__ import annotations

import gzip
import io
import json
import shutil
import tarfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from tools.site.downloads import HERE, PYTHON_VERSION, Downloads, run

LIBRARY = f"lib/python{PYTHON_VERSION}"
_OTHER_HOSTS = ("__main__.py", "_cli", "_server", "_disk", "static", "typst", "__pycache__")
_UNUSED_FOLDERS = {"tests", "testing", "f2py", "_examples", "_pyinstaller"}


class Packs(NamedTuple):
    first: bytes
    later: bytes


def make_packs(package: Path, downloads: Downloads) -> Packs:
    with TemporaryDirectory() as scratch:
        library = Path(scratch, LIBRARY)
        own = library / "site-packages" / package.name
        _unzip(downloads.pyodide / "python_stdlib.zip", library)
        for wheel in downloads.wheels:
            _unzip(wheel, own.parent)
        shutil.copytree(package, own, ignore=shutil.ignore_patterns(*_OTHER_HOSTS))
        # Bytecode belongs to one version of Python, so Pyodide itself must write it.
        script = (HERE / "run_in_pyodide.mjs", downloads.pyodide, HERE / "precompile.py", library)
        first_modules = set(json.loads(run("node", *script)))
        files = {path for path in library.rglob("*") if path.is_file()}
        modules = {path: _module_name(path.relative_to(library)) for path in files}
        first = {path for path in files if own in path.parents or modules[path] in first_modules}
        listing = own / "_browser" / "later_modules.txt"
        listing.write_text("\n".join(sorted(modules[path] for path in files - first)))
        return Packs(_pack({listing, *first}, scratch), _pack(files - first, scratch))


def licences(downloads: Downloads) -> str:
    """The notices that must travel with what the site carries."""
    version = json.loads((downloads.pyodide / "package.json").read_bytes())["version"]
    notices = [
        f"Pyodide {version} is under the Mozilla Public License 2.0; its source is that of the npm "
        "package `pyodide`. It holds CPython, under the Python Software Foundation License, "
        "copyright (c) 2001 Python Software Foundation."
    ]
    for wheel in downloads.wheels:
        with ZipFile(wheel) as archive:
            notices += [
                f"{name}\n\n{archive.read(name).decode()}"
                for name in archive.namelist()
                if ".dist-info/" in name and "LICENSE" in name
            ]
    return f"\n\n{'-' * 80}\n".join(notices)


def _unzip(archive_path: Path, folder: Path) -> None:
    with ZipFile(archive_path) as archive:
        archive.extractall(folder, [name for name in archive.namelist() if _is_needed(name)])


def _is_needed(name: str) -> bool:
    runs = name.endswith((".py", "wasm32-emscripten.so"))
    return runs and _UNUSED_FOLDERS.isdisjoint(PurePosixPath(name).parts)


def _module_name(path: Path) -> str:
    parts = (*path.parent.parts, path.name.partition(".")[0])
    return ".".join(part for part in parts if part not in ("site-packages", "__init__"))


def _pack(files: Iterable[Path], root: str) -> bytes:
    """A gzipped tar without dates or owners, so that the same files give the same bytes."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path in sorted(files):
            entry = tarfile.TarInfo(path.relative_to(root).as_posix())
            entry.size = path.stat().st_size
            archive.addfile(entry, io.BytesIO(path.read_bytes()))
    return gzip.compress(packed.getvalue(), mtime=0)
