"""Builds the manual for its place beside the phone app."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from tools.site.downloads import HERE, BuildFailed

MANUAL = "manual"


def manual_files() -> dict[str, bytes]:
    """Each file of the manual, by its path in the site."""
    with TemporaryDirectory() as scratch:
        try:
            config = load_config(str(HERE.parents[1] / "mkdocs.yml"), site_dir=scratch)
            config.extra["is_beside_the_app"] = True
            build(config)
        except MkDocsException as error:
            raise BuildFailed("the manual has a fault, which `make docs` shows") from error
        files = (file for file in Path(scratch).rglob("*") if file.is_file())
        return {f"{MANUAL}/{f.relative_to(scratch).as_posix()}": f.read_bytes() for f in files}
