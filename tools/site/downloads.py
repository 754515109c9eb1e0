"""Pyodide and the wheels, fetched by npm and pip against pinned hashes, and kept for next time."""

from __future__ import annotations

import hashlib
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

HERE = Path(__file__).parent
CACHE = HERE.parent.parent / "build" / "downloads"
PYTHON_VERSION = "3.14"
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
_NPM_PINS = ("package.json", "package-lock.json")
_WHEEL_PINS = "wheels.txt"
# The second is the start of a WebAssembly module in Base64.
_USES_OF_WASM_GC = {"pyodide.asm.mjs": "function getPyEMTrampolinePtr", "pyodide.mjs": '"AGFzbQ'}
_GUARD_WITHIN = 300


class BuildFailed(Exception):
    pass


@dataclass(frozen=True)
class Downloads:
    folder: Path

    @property
    def pyodide(self) -> Path:
        return self.folder / "node_modules" / "pyodide"

    @property
    def wheels(self) -> list[Path]:
        return sorted(self.folder.glob("*.whl"))


def run(program: str, *arguments: object, folder: Path | None = None) -> str:
    if not (path := shutil.which(program)):
        raise BuildFailed(f"{program} is not on PATH; the site is built with Node.js and npm")
    done = subprocess.run([path, *map(str, arguments)], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise BuildFailed(f"{program} failed:\n{(done.stdout + done.stderr)[-4000:]}")
    return done.stdout


def fetch(pins: Path = HERE, cache: Path = CACHE) -> Downloads:
    """The folder is named after the pins, and appears only once all of it has passed its checks."""
    pinned = b"".join((pins / name).read_bytes() for name in (*_NPM_PINS, _WHEEL_PINS))
    folder = cache / hashlib.sha256(pinned).hexdigest()[:12]
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "lock"), TemporaryDirectory(dir=cache) as scratch:
        if not folder.exists():
            (partial := Path(scratch, "partial")).mkdir()
            _fetch_into(partial, pins)
            partial.rename(folder)
    return Downloads(folder)


def check_iphone_guard(pyodide: Path) -> None:
    """On iOS 18, wasm-gc crashes the tab. A script that uses it must first look for an iPhone."""
    for name, start in _USES_OF_WASM_GC.items():
        _, is_found, code = (pyodide / name).read_text(encoding="utf-8").partition(start)
        if not is_found or "iPhone" not in code[:_GUARD_WITHIN]:
            raise BuildFailed(
                f"this Pyodide's {name} does not keep wasm-gc off iPhones, which crashes iOS 18; "
                "pin one that does"
            )


def _fetch_into(folder: Path, pins: Path) -> None:
    for name in _NPM_PINS:
        shutil.copy(pins / name, folder)
    run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=folder)
    run(
        sys.executable,
        *("-m", "pip", "download", "--require-hashes", "--no-deps", "--only-binary=:all:"),
        *(f"--platform={platform}" for platform in _PLATFORMS),
        f"--python-version={PYTHON_VERSION}",
        f"--requirement={pins / _WHEEL_PINS}",
        f"--dest={folder}",
    )
