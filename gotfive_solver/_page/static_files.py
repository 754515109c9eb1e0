"""The files that a host serves side by side under its `static_url`."""

from __future__ import annotations

from importlib.resources import files
from pathlib import Path

from gotfive_solver._page.host import Host


def static_files(host: Host) -> dict[str, Path]:
    folders = [Path(str(files(package)), "static") for package in (Host.package, host.package)]
    return {path.name: path for folder in folders for path in sorted(folder.glob("*.*"))}
